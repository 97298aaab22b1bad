#pragma once

#include "core/memory/heap_bytes.h"
#include "routing/direct_search.h"
#include "routing/refining/link_slider.h"
#include "routing/regions/region_route.h"
#include "search/flood.h"

namespace wend::detail {

/// One search between two allowed locations. It takes region tables where they are quick and exact enough,
/// and else searches directly.
class LegSearch {
public:
    /// How much of an answer is wanted.
    enum class Want : std::uint8_t { Points, Cost, Existence };

    /// About up to what cost routes from a start are too short for tables. Infinite if there are none to use.
    static float ReachOfDirectSearch(const Rules& rules, const Guidance& guidance, const Location& start,
                                     float tolerance);

    void Begin(const Rules& rules, const Upkeep& upkeep, const Location& start, const Location& goal,
               float tolerance, Want want = Want::Points);
    /// Returns Found, Unreachable, InvalidCost, or NotDone if the steps ran out.
    PathResult Run(const Rules& rules, ReadLog& log, const Upkeep& upkeep, std::uint64_t& steps);
    /// After Begin(), whether it has tables to go by.
    [[nodiscard]] bool HasTables() const { return mayUseTables_; }
    /// Ends a search that has not run, as one that tables would have saved so many steps.
    void Abandon(std::uint64_t steps) const { guidance_.Report({.tables = steps}); }
    /// Since Begin(). The count is the same however the search is sliced.
    [[nodiscard]] std::uint64_t StepsTaken() const { return directSteps_ + otherSteps_; }
    /// After Found, the finished route, if one was wanted.
    [[nodiscard]] const Route& GetRoute() const { return route_; }
    /// After Found, unless only existence was asked about.
    [[nodiscard]] float GetCost() const { return cost_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(guidance_, direct_, regions_, regionRoute_, flood_, refiner_, finisher_, slider_,
                         route_);
    }

private:
    /// The direct search runs in Probe until it has had its allowance, and in Direct to its end.
    enum class Phase : std::uint8_t { Probe, Tables, Flood, Direct };

    void Plan(const Rules& rules);
    void BeginTables(const Rules& rules);
    PathResult RunDirect(const Rules& rules, ReadLog& log, std::uint64_t& steps);
    PathResult RunTables(const Rules& rules, ReadLog& log, std::uint64_t& steps);
    PathResult FinishTables(const Rules& rules);
    PathResult RunFlood(const Rules& rules, ReadLog& log, std::uint64_t& steps);
    void GiveUpTables(const Rules& rules, bool isReachable);
    void Report(const Rules& rules, PathResult outcome) const;

    Location start_;
    Location goal_;
    float tolerance_ = 0;
    Want want_ = Want::Points;
    Phase phase_ = Phase::Direct;
    bool mayUseTables_ = false;
    bool hasBegunDirect_ = false;
    std::uint32_t attempts_ = 0;
    std::uint64_t allowance_ = 0;
    std::uint64_t directSteps_ = 0;
    std::uint64_t otherSteps_ = 0;
    float cost_ = 0;
    /// What it costs to go from one of the tables' points to the next, at the start and at the goal.
    float coarseness_ = 0;

    Guidance guidance_;
    DirectSearch direct_;
    RegionSearch regions_;
    RegionRoute regionRoute_;
    Flood flood_;
    CorridorRefiner refiner_;
    RouteFinisher finisher_;
    LinkSlider slider_;
    Route route_;
};

}  // namespace wend::detail
