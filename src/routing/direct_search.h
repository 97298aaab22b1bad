#pragma once

#include "core/memory/heap_bytes.h"
#include "routing/goal_seeker.h"
#include "routing/refining/corridor_refiner.h"
#include "routing/refining/route_finisher.h"
#include "wend/query/path_result.h"

namespace wend::detail {

/// Whether the best route is likely to be hardly longer than it is in plan, so that cones are worth a try.
bool MayBeGentle(const Mesh& mesh, const Guidance& guidance, const Location& start, const Location& goal,
                 float tolerance);

/// A search over the faces themselves between two allowed locations, by cones where costs are equal and the
/// way is nearly level, and else by points.
class DirectSearch {
public:
    /// About the least that the route can cost. It ends the search that was under way.
    float Estimate(const Rules& rules, const Guidance& guidance, const Location& start, const Location& goal);
    void Begin(const Rules& rules, ReadLog& log, const Guidance& guidance, const Location& start,
               const Location& goal, float tolerance);
    /// Sets `route` once it is Found.
    PathResult Run(const Rules& rules, ReadLog& log, const Guidance& guidance, std::uint64_t& steps,
                   Route& route);
    /// Since Begin(). A slice may take a few more than it is given.
    [[nodiscard]] std::uint64_t StepsTaken() const { return taken_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(state_, cones_, points_, refiner_, finisher_);
    }

private:
    [[nodiscard]] Rules AsSearched(const Rules& rules) const {
        return isBackward_ ? rules.Reversed() : rules;
    }
    [[nodiscard]] const Location& Origin() const { return isBackward_ ? goal_ : start_; }
    [[nodiscard]] const Location& Target() const { return isBackward_ ? start_ : goal_; }
    void Start(const Rules& forward, ReadLog& log, const Guidance& guidance);
    PathResult RunCones(const Rules& rules, ReadLog& log, const Guidance& guidance, std::uint64_t& steps,
                        Route& route);
    PathResult RunPoints(const Rules& rules, ReadLog& log, const Guidance& guidance, std::uint64_t& steps,
                         Route& route);
    /// False if its slopes may take the route over the tolerance.
    bool FinishCones(const Rules& rules, Route& route);

    Location start_;
    Location goal_;
    float tolerance_ = 0;
    std::uint64_t taken_ = 0;
    bool isBackward_ = false;    ///< The point search runs from the goal to the start.
    bool isConfirming_ = false;  ///< The point search has a route, and rules out those that are much cheaper.
    CostSurvey survey_;
    GoalState state_;
    ConeSearch cones_;
    PointSearch points_;
    CorridorRefiner refiner_;
    RouteFinisher finisher_;
};

}  // namespace wend::detail
