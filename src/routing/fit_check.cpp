#include "routing/fit_check.h"

#include <algorithm>

#include "walk/standing.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

bool MayBeTooBig(const Rules& rules) {
    if (Live(*rules.mesh).isBehind) return false;
    return rules.mesh->base != nullptr || std::ranges::any_of(rules.mesh->linkLimits, [&](const Body& limit) {
               return rules.body.radius > limit.radius || rules.body.height > limit.height;
           });
}

PathResult FitCheck::Begin(const Rules& rules, const DatabaseState& database, const Location& start,
                           const Location& goal, const HookingTolerance& hooking) {
    if (!MayBeTooBig(rules)) return PathResult::Unreachable;
    const Rules smallest = ForSmallestBody(rules);
    const DatabaseState& home = database.Home();
    Footing from;
    Footing to;
    if (Stand<PathResult>(smallest, start.Position(), hooking, from) != PathResult::NotDone ||
        Stand<PathResult>(smallest, goal.Position(), hooking, to) != PathResult::NotDone ||
        !home.upkeep.components.MayConnect(home.mesh, from.location.triangle, to.location.triangle))
        return PathResult::Unreachable;
    if (!search_) search_ = MakeOwned<Search>();
    search_->log.Begin(home.mesh);
    search_->log.Read(home.mesh.triangles.faces[from.location.triangle]);
    search_->log.Read(home.mesh.triangles.faces[to.location.triangle]);
    search_->leg.Begin(smallest, home.upkeep, from.location, to.location, 1, LegSearch::Want::Existence);
    return PathResult::NotDone;
}

PathResult FitCheck::Run(const Rules& rules, const DatabaseState& database, std::uint64_t& steps) {
    const DatabaseState& home = database.Home();
    // That there is no route stands in any case, so a change is no reason to search again.
    if (search_->log.HasChanged(home.mesh, rules.IsPerTriangle())) return PathResult::Unreachable;
    const PathResult result = search_->leg.Run(ForSmallestBody(rules), search_->log, home.upkeep, steps);
    if (result == PathResult::NotDone) return result;
    return result == PathResult::Found ? PathResult::WayTooTight : PathResult::Unreachable;
}

}  // namespace wend::detail
