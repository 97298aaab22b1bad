#include "wend/query/reachability_query.h"

#include "routing/zone_map.h"
#include "walk/standing.h"

namespace wend {

void ReachabilityQueryBase::Forget() {
    if (zones_) zones_->Forget();
}

PathResult ReachabilityQueryBase::Ask(std::uint64_t& steps) {
    PathResult result = CheckInput(detail::IsInRange(from_) && detail::IsInRange(to_));
    if (result != PathResult::NotDone) return result;
    const detail::Rules rules = GetRules();
    if (!zones_) zones_ = std::make_shared<detail::ZoneMap>();
    if (GetStatus() == QueryStatus::Ready)
        zones_->BeginQuestion(rules, detail::Access::GetState(*GetDatabase()));
    if (!zones_->IsCurrent(rules, detail::Access::GetState(*GetDatabase()))) {
        if (GetStatus() == QueryStatus::Running) return PathResult::DataChanged;
        zones_->Clear(rules, detail::Access::GetState(*GetDatabase()));
    }
    if (GetStatus() == QueryStatus::Ready) result = Pose(rules);
    return result == PathResult::NotDone ? zones_->Run(rules, steps) : result;
}

PathResult ReachabilityQueryBase::Pose(const detail::Rules& rules) {
    detail::Footing start;
    detail::Footing goal;
    auto result = detail::Stand<PathResult>(rules, {from_, GetStartTriangle()}, GetHookingTolerance(), start);
    if (result != PathResult::NotDone) return result;
    result = Stand(rules, {to_, GetDestTriangle()}, GetHookingTolerance(), goal, PathResult::GoalOutside,
                   PathResult::GoalForbidden);
    if (result != PathResult::NotDone) return result;
    const detail::DatabaseState& database = detail::Access::GetState(*GetDatabase());
    if (!database.upkeep.components.MayConnect(database.mesh, start.location.triangle,
                                               goal.location.triangle))
        return PathResult::Unreachable;
    zones_->Ask(rules, start.location, goal.location);
    return PathResult::NotDone;
}

}  // namespace wend
