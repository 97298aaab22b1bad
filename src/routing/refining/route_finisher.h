#pragma once

#include "core/memory/heap_bytes.h"
#include "routing/refining/route.h"
#include "walk/ground_profile.h"

namespace wend::detail {

/// Rounds each bend so that its position alone says which side of a border the route is on there.
void RoundBendsToOwnSides(Route& route, const Rules& rules);

/// The last steps from a route to a path: dropping needless points, adding those that keep it on the ground,
/// and pricing each edge as a ray would.
class RouteFinisher {
public:
    /// For a route that was found in plan, over ground with this one multiplier. Returns whether that ground
    /// is level, so that the route is as good as it was in plan.
    bool FinishUniform(Route& route, const Rules& rules, float multiplier);

    /// For a route whose edges come in priced and on the ground. Bends whose removal could save more than
    /// half the tolerance are put to a ray.
    void FinishPriced(Route& route, const Rules& rules, float tolerance);

    /// Replaces a finished route by the straight line between its ends, if that is clear and cheaper.
    void GoStraightIfCheaper(Route& route, const Rules& rules, const Location& from, const Location& to);

    /// What the straight walk between two locations costs along the ground. kForbidden if it is blocked.
    double CostOfWalk(const Rules& rules, const Location& from, const Location& to);
    /// Appends the finished points of that walk, but for the last.
    void AppendWalk(const Rules& rules, const Location& from, const Location& to, Route& route);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(profile_, draped_); }

private:
    float CostOfLevelRay(const Rules& rules, const Location& from, const Location& to);
    /// Appends to `draped_` the points that the last ray of `profile_` needs between its ends.
    void Drape(const Rules& rules, const Location& from, const Location& to);

    GroundProfile profile_;
    Route draped_;
};

}  // namespace wend::detail
