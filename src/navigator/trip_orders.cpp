// The goals and targets that a Trip is given.
#include <algorithm>
#include <utility>

#include "bot/bot_access.h"
#include "core/describe_place.h"
#include "navigator/plan_failure.h"
#include "navigator/trip.h"

namespace wend::detail {
namespace {

/// A bot that is this near to a moving goal is with it, however small its reach.
constexpr float kInPlace = 0.25F;
/// It is so no longer once it is this far out of reach.
constexpr float kFallenBehind = 0.75F;

}  // namespace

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

void Trip::SetOff(Vec3f goal) {
    Enter(NavigatorState::Planning);
    Explain(NavigationFailure::None, {});
    ForgetRoute();
    ForgetErrands();
    ForgetSetbacks();
    RestartPlanning(goal);
}

void Trip::Begin(TripOrder order) {
    // Whoever gives a single order, or one from the callback, may be waiting for the next callback.
    const bool isStandingOrder = NoteOrder() && !status_.isCallingBack;
    if (!isStandingOrder || Distance(order.goal, bot.GetPosition()) > order.reach + kFallenBehind)
        chase_.isAlongside = false;
    if (!IsActive()) {
        if (isStandingOrder && WouldEndTheSame(order.goal, order.reach)) {
            if (order_.target) order_.target = std::move(order.target);
            order_.leader = std::move(order.leader);
            order_.place = order.place;
            return;
        }
        SetOff(order.goal);
    }
    Wake();
    order_ = std::move(order);
    PlanWhenDue();
}

void Trip::BeginAtPlace(std::shared_ptr<Navigator::Leader> leader, const Navigator::Pose& pose,
                        Vec2f offset) {
    // An order that is given again does not cut short a turn of the formation.
    const bool isRepeated = order_.leader && order_.place.offset == offset;
    Station place = isRepeated ? order_.place : Station{.offset = offset, .leaderAt = pose.position.Plan()};
    place.Turn(pose, isRepeated ? 0 : HUGE_VALF);
    Begin({.goal = FindPlace(*RecordOf(bot), pose.position, place),
           .leader = std::move(leader),
           .place = place});
}

void Trip::DropTarget(bool isForGood) {
    if (isForGood || status_.state != NavigatorState::Arrived || !chase_.track.IsNew(clock_.now))
        order_.target = {};
    chase_.isAlongside = false;
    if (!isForGood) return;
    order_.leader = {};
    chase_.track = {};
}

std::optional<Vec3f> Trip::LocateGoal() {
    const std::shared_ptr<Navigator::Target> target = order_.target;
    const std::shared_ptr<Navigator::Leader> leader = order_.leader;
    std::optional<Navigator::Pose> pose = Navigator::Pose{order_.goal};
    if (leader) {
        pose = (*leader)();
    } else if (target) {
        const std::optional<Vec3f> position = (*target)();
        pose = position ? std::optional(Navigator::Pose{*position}) : std::nullopt;
    }
    if (target != order_.target || leader != order_.leader) return std::nullopt;
    if (!IsSound(pose)) {
        if (target && !IsActive()) {
            order_.target = {};
        } else if (target && chase_.isAlongside) {
            Finish(NavigatorState::Arrived);
        } else {
            Fail(NavigationFailure::TargetLost, "the target was lost after " + DescribePlace(order_.goal));
        }
        return std::nullopt;
    }
    const BotRecord& record = *RecordOf(bot);
    Vec3f goal = pose->position;
    if (leader) {
        const auto elapsed =
            static_cast<float>(clock_.now - std::exchange(order_.place.turnedAt, clock_.now));
        order_.place.Turn(*pose,
                          std::min(elapsed, clock_.tick) * order_.place.TurnRate(record.settings.maxSpeed));
        goal = FindPlace(record, pose->position, order_.place);
    }
    chase_.track.Note(goal.Plan(), clock_.now, record.settings.maxSpeed);
    return goal;
}

void Trip::WatchAfterEnd() {
    const std::optional<Vec3f> place = LocateGoal();
    if (!place) return;
    if (order_.target && !IsGoalMoving()) {
        DropTarget(false);
        return;
    }
    if (order_.leader && WouldEndTheSame(*place, 0)) return;
    const bool wasInPlace = status_.state == NavigatorState::Arrived && !route_.IsPartial();
    SetOff(*place);
    order_.goal = *place;
    // Setting off with the leader is no leaving of the place.
    if (wasInPlace && IsGoalMoving()) KeepPace();
    chase_.isAlongside = wasInPlace && (order_.target || IsWithin(kInPlace));
    PlanWhenDue();
}

bool Trip::IsGoalMoving() const {
    return chase_.track.IsMoving(clock_.now);
}

bool Trip::IsWithin(float reach) const {
    if (status_.state != NavigatorState::Moving || route_.end == RouteEnd::WayOff || bot.IsTraversingLink() ||
        bot.GetHoldPoint() || Distance(bot.GetPosition(), order_.goal) > reach)
        return false;
    return route_.end == RouteEnd::Ahead ||
           bot.GetProgress().remainingDistance <= reach + settings_.goalSlack;
}

void Trip::FollowTarget() {
    const std::optional<Vec3f> goal = LocateGoal();
    if (!goal) return;
    order_.goal = *goal;
    if (Distance(bot.GetPosition(), *goal) > order_.reach + kFallenBehind) chase_.isAlongside = false;
    if (!IsGoalMoving()) {
        const float reach = order_.leader && chase_.isAlongside ? kInPlace : order_.reach;
        if (reach > 0 && IsWithin(reach)) Finish(NavigatorState::Arrived);
    } else if (!chase_.isAlongside && !route_.IsPartial() && IsWithin(std::max(order_.reach, kInPlace))) {
        chase_.isAlongside = true;
        CallBack();
    }
}

}  // namespace wend::detail
