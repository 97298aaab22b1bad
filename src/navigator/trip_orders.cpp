// The goals and targets that a Trip is given.
#include <algorithm>
#include <utility>

#include "navigator/plan_failure.h"
#include "navigator/trip.h"

namespace wend::detail {

bool Trip::WouldEndTheSame(Vec3f goal, float reach) const {
    const Vec3f position = bot.GetPosition();
    const bool isSameGoal = Distance(goal, order_.goal) <= kSameGoal;
    if (status_.state == NavigatorState::Arrived && !route_.IsPartial()) {
        // In a crowd it arrives short of the goal, and may be jostled there.
        const float slack = Distance(status_.endedAt, order_.goal) + settings_.goalSlack;
        return isSameGoal ? Distance(position, goal) <= slack
                          : std::max(Distance(goal, order_.goal), Distance(position, goal)) <= reach;
    }
    const bool isWorldTheSame = !planning_.hasNewHope &&
                                DatabaseRevision() == planning_.asked.databaseRevision &&
                                planning_.planner->GetRevision() == planning_.asked.plannerRevision;
    return status_.state != NavigatorState::Idle && status_.failure != NavigationFailure::Stuck &&
           isSameGoal && isWorldTheSame && Distance(position, status_.endedAt) <= settings_.goalSlack;
}

void Trip::Begin(TripOrder order) {
    // Whoever gives a single order, or one from the callback, may be waiting for the next callback.
    const bool isStandingOrder = NoteOrder() && !status_.isCallingBack;
    if (!IsActive()) {
        if (isStandingOrder && WouldEndTheSame(order.goal, order.reach)) return;
        Enter(NavigatorState::Planning);
        Explain(NavigationFailure::None, {});
        ForgetRoute();
        ForgetErrands();
        ForgetSetbacks();
        RestartPlanning(order.goal);
    }
    Wake();
    order_ = std::move(order);
    PlanWhenDue();
}

void Trip::DropTarget() {
    order_.target = {};
}

void Trip::FollowTarget() {
    if (!order_.target) return;
    const std::shared_ptr<Navigator::Target> target = order_.target;
    const std::optional<Vec3f> position = (*target)();
    if (target != order_.target) return;
    if (!position || !IsInRange(*position)) {
        Fail(NavigationFailure::TargetLost, "the target was lost after " + DescribePlace(order_.goal));
        return;
    }
    order_.goal = *position;
    const bool isInReach = status_.state == NavigatorState::Moving && route_.end != RouteEnd::WayOff &&
                           !bot.IsTraversingLink() && !bot.GetHoldPoint() &&
                           Distance(bot.GetPosition(), order_.goal) <= order_.reach &&
                           bot.GetProgress().remainingDistance <= order_.reach + settings_.goalSlack;
    if (isInReach) Finish(NavigatorState::Arrived);
}

}  // namespace wend::detail
