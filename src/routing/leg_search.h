#pragma once

#include "routing/goal_seeker.h"
#include "routing/refining/corridor_refiner.h"
#include "routing/refining/route_finisher.h"

namespace wend::detail {

/// One search between two allowed locations, by cones where costs are equal and the way is nearly level, and
/// else by points.
class LegSearch {
public:
    enum class Outcome : std::uint8_t { Paused, Found, Unreachable, InvalidCost };

    void Begin(const Rules& rules, ReadLog& log, const Upkeep& upkeep, const Location& start,
               const Location& goal, float tolerance);
    /// Adds the steps that it takes to `taken`.
    Outcome Run(const Rules& rules, ReadLog& log, const Upkeep& upkeep, std::uint64_t& steps,
                std::uint64_t& taken);
    /// After Found, the finished route.
    [[nodiscard]] const Route& GetRoute() const { return route_; }

private:
    void Start(const Rules& rules, ReadLog& log, const Upkeep& upkeep);
    Outcome RunCones(const Rules& rules, ReadLog& log, const Upkeep& upkeep, std::uint64_t& steps,
                     std::uint64_t& taken);
    Outcome RunPoints(const Rules& rules, ReadLog& log, std::uint64_t& steps, std::uint64_t& taken);
    /// False if its slopes may take the route over the tolerance.
    bool FinishCones(const Rules& rules);

    Location start_;
    Location goal_;
    float tolerance_ = 0;
    bool isConfirming_ = false;  ///< The point search has a route, and rules out those that are much cheaper.
    CostSurvey survey_;
    GoalState state_;
    ConeSearch cones_;
    PointSearch points_;
    CorridorRefiner refiner_;
    RouteFinisher finisher_;
    Route route_;
};

}  // namespace wend::detail
