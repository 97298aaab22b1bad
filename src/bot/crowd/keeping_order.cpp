// What a bot does about lanes, and about those near it that it goes by rank with.
#include <algorithm>

#include "bot/crowd/avoidance.h"
#include "bot/follow/pacing.h"

namespace wend::detail {
namespace {

/// Bots that are shoved to and fro seem to get on, so a long stall of its own counts too.
bool IsDeadlocked(const BotRecord& bot, bool isFirst) {
    const Headway& headway = bot.headway;
    // Squeezing through the others does not open a door that a player has shut.
    if (bot.turn.expectedWait == HUGE_VALF) return false;
    if (isFirst && headway.stillSeconds > kCrowd.deadlockSeconds) return true;
    const bool hasLongHadTurn =
        bot.turn.kind == Turn::Kind::Committed && bot.turn.seconds > kCrowd.deadlockSeconds;
    return headway.stalledSeconds > 4 * kCrowd.deadlockSeconds &&
           (hasLongHadTurn || (isFirst && headway.stillSeconds > kCrowd.deadlockSeconds / 2));
}

/// By how much a character that lags still closes in on another, whatever it is told now.
float GainByLag(const BotRecord& bot, const Other& other) {
    if (!IsLagging(bot)) return 0;
    const float retreat = LagOf(bot) * Dot(other.agent->velocity, other.toward);
    return std::max(0.0F, Dot(bot.pace.coast, other.toward) - retreat);
}

}  // namespace

void Avoidance::HeedLanes(const LaneMarks& lanes, std::span<const Other> others) {
    const bool isComingOut =
        bot_.IsUnderway() && (bot_.turn.kind == Turn::Kind::None || bot_.approach.toPassage < 0);
    const auto isWaitingAhead = [&](const Other& other) {
        return other.agent->isQueuing && !QueuesWith(*other.agent) &&
               other.gap < kCrowd.bystanderRadii * self_.radius &&
               Dot(ownWish_, other.toward) > 0.5F * Length(ownWish_);
    };
    if (isComingOut && std::ranges::any_of(others, isWaitingAhead))
        wish_ = ownWish_ = FollowExit(bot_, lanes, ownWish_).value_or(ownWish_);
    if (bot_.turn.kind == Turn::Kind::Committed || self_.standsItsGround) return;

    const bool isConcerned =
        bot_.turn.kind != Turn::Kind::None || bot_.encounter.ClearsLane() ||
        bot_.rest.phase != Rest::Phase::AtPost || std::ranges::any_of(others, [this](const Other& other) {
            return IsAtPassage(*other.agent) || (other.agent->isUnderway && !self_.isUnderway);
        });
    if (!isConcerned) return;
    const LaneDuty duty = FindLaneDuty(bot_, lanes, ownWish_, seconds_);
    if (duty.kind == LaneDuty::Kind::None) return;
    wish_ = ownWish_ = duty.velocity;
    met_.leadersStill = duty.holdersStill;
    met_.isDisturbed = duty.kind != LaneDuty::Kind::KeepOut || bot_.rest.phase != Rest::Phase::AtPost;
    met_.isForcedAlong = duty.kind == LaneDuty::Kind::GoAlong;
    if (duty.kind != LaneDuty::Kind::KeepOut) met_.toLaneEnd = duty.toEnd;
}

void Avoidance::Notice(const Other& other) {
    const Agent& agent = *other.agent;
    if (IsOncoming(other)) {
        met_.oncomingSeconds = 0;
    } else if (agent.isUnderway && Dot(bot_.wish, other.toward) > 0 && Dot(agent.wish, bot_.wish) > 0) {
        met_.oncomingSeconds = std::min(met_.oncomingSeconds, agent.oncomingSeconds + elapsed_);
    }
}

void Avoidance::FindPlaceInKnot(std::span<const Other> others) {
    bool outranksAll = true;
    bool isInvited = false;
    for (const Other& other : others) {
        met_.seesTraffic |= other.agent->isUnderway;
        if (!other.reacts || !other.agent->isUnderway) continue;
        isInvited |=
            other.agent->standsItsGround && other.gap < self_.radius && IsInTheWay(bot_.wish, other.toward);
        isFirstAround_ &= !IsLaterThan(*other.agent);
        outranksAll &= other.agent->rank >= self_.rank;
    }
    isForcing_ = bot_.IsUnderway() && !bot_.turn.IsHeld() &&
                 (bot_.encounter.isForcing || isInvited || IsDeadlocked(bot_, isFirstAround_ || outranksAll));
}

/// Some knots have no solution, such as two that have to change places in a closed pipe.
bool Avoidance::ForcesPast(const Other& other) {
    // Shrinking from one that squeezes by would only keep it in the way.
    if (other.agent->isForcing && !isForcing_) return true;
    if (!isForcing_ || !other.reacts) return false;
    met_.isForcing = met_.isForcing || (other.gap < 0 && Dot(other.toward, bot_.wish) > 0);
    return true;
}

void Avoidance::Touch(const Other& other) {
    const Agent& agent = *other.agent;
    const float pair = self_.radius + agent.radius;
    const bool goesByRank = other.goesByRank;
    const float overlap = -other.gap / pair;
    // Bots that were put on one spot press outward, or those around them would cage them in.
    const bool maySqueeze = goesByRank || (other.reacts && bot_.encounter.isSeparating);
    const float room = other.gap + (maySqueeze ? kCrowd.squeezePairs * pair : 0);
    if (room < 2 * bot_.settings.maxSpeed * seconds_)
        contacts_.push_back({-other.toward, -std::max(room, 0.0F) / (2 * seconds_)});
    const bool isLeaning = goesByRank && (self_.wish != Vec2f{} || agent.wish != Vec2f{});
    if (overlap > kCrowd.restingPairs + (isLeaning ? kCrowd.leanPairs : 0))
        separation_ = separation_ - other.toward * std::min(1.0F, 4 * overlap);
    if (!met_.isBehindQueue && QueuesWith(agent)) met_.isBehindQueue = true;
    if (other.gap < ReachOfPush(other) && IsPressedBy(other)) MakeRoom(other);

    met_.isAtKnot = met_.isAtKnot || agent.isInKnot;
    if (IsInTheWay(ownWish_, other.toward)) NoteInTheWay(other);
}

void Avoidance::NoteFixture() {
    met_.isBarred = met_.isBarred || bot_.headway.stalledSeconds > kCrowd.otherSideSeconds;
}

void Avoidance::NoteInTheWay(const Other& other) {
    const Agent& agent = *other.agent;
    const float pair = self_.radius + agent.radius;
    if (agent.isUnderway && IsLaterThan(agent)) leadersStill_ = std::min(leadersStill_, agent.stillSeconds);
    if (other.gap > 2 * kCrowd.spacingPairs * pair) return;
    hasSomeoneAhead_ = hasSomeoneAhead_ || other.reacts;
    if (!other.reacts && !agent.isUnderway) NoteFixture();
    meetsOncoming_ = meetsOncoming_ || (agent.isUnderway && Dot(agent.wish, ownWish_) < 0);
    // A vehicle that is parked on its goal will not make way, and is no reason to be stuck either.
    if (agent.isParked && Length(agent.position.Narrow() - bot_.task.pathEnd) <
                              (kCrowd.comfortPairs + kCrowd.restingPairs) * pair)
        met_.arrivals = Arrivals::OnItsGoal;
    if (agent.isUnderway || !other.reacts) return;
    Arrivals arrivals = Arrivals::WithOtherGoals;
    if (agent.isSettled && SharesGoalWith(agent))
        arrivals = IsOnGoal(agent) ? Arrivals::OnItsGoal : Arrivals::WithItsGoal;
    met_.arrivals = std::max(met_.arrivals, arrivals);
}

void Avoidance::KeepGap(const Other& other) {
    const Agent& agent = *other.agent;
    const float pair = self_.radius + agent.radius;
    // Two in their own lanes pass closely.
    const bool isOncoming = IsOncoming(other);
    if (isOncoming &&
        -Dot(RightHandOf(self_.way), other.toward) * (other.gap + pair) > (1 - kCrowd.leanPairs) * pair)
        return;
    const bool staysPut = IsOnGoal(agent);
    const bool leans = met_.IsPressed() ? !IsPressedBy(other)
                                        : !IsLaterThan(agent) && !staysPut && self_.role != Role::Resting;
    const float spacing =
        self_.isQueuing && agent.isQueuing && !isOncoming ? kCrowd.queuePairs : kCrowd.spacingPairs;
    const float free =
        other.gap + (leans ? kCrowd.leanPairs : (staysPut ? 0 : -spacing)) * pair - GainByLag(bot_, other);
    const float speed = std::max(free, 0.0F) / std::max(kCrowd.gapSeconds, 2 * seconds_) +
                        kCrowd.trustedShare * std::max(0.0F, Dot(agent.velocity, other.toward));
    if (speed < bot_.settings.maxSpeed) gaps_.push_back({-other.toward, -speed});
}

/// Those who come to a mouth from all sides fall into a file before they get there.
void Avoidance::Merge(const Other& other) {
    const Agent& agent = *other.agent;
    const float pair = self_.radius + agent.radius;
    if (agent.toMouth < 0 || !IsLaterThan(agent) || Dot(self_.way, agent.way) < 0 || other.gap > pair) return;
    const Passage& passage = bot_.detail->narrows.passages[bot_.approach.passage];
    const Post& mouth = bot_.detail->narrows.posts[passage.firstPost];
    if (mouth.isAbreast || (mouth.kind == Post::Kind::Ground && mouth.width >= pair)) return;
    const float free = self_.toMouth - agent.toMouth - kCrowd.mergePairs * pair;
    wish_ = AtMost(wish_, std::max(0.0F, free / kCrowd.gapSeconds + Length(agent.velocity)));
    leadersStill_ = std::min(leadersStill_, agent.stillSeconds);
}

}  // namespace wend::detail
