#pragma once

#include "routing/corridor.h"
#include "routing/goal_seeker.h"

namespace wend::detail {

/// One search between two allowed locations, by cones where costs are equal and by points where not.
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
    void Finish(const Rules& rules);

    Location start_;
    Location goal_;
    float tolerance_ = 0;
    CostSurvey survey_;
    GoalState state_;
    ConeSearch cones_;
    PointSearch points_;
    CorridorRefiner refiner_;
    Route route_;
};

}  // namespace wend::detail
