#include "bot/crowd/avoidance.h"

#include <algorithm>

#include "bot/passages/approach.h"

namespace wend::detail {
namespace {

/// A direction of its own for each slot, so that bots on one spot fan out.
Vec2f SpreadDirection(std::uint32_t slot) {
    constexpr double kGoldenAngle = 2.399963229728653;
    return Vec2d{std::cos(slot * kGoldenAngle), std::sin(slot * kGoldenAngle)}.Narrow();
}

bool IsInTheWay(Vec2f wish, Vec2f toward) {
    constexpr float kLeastCosine = 0.15F;
    const float ahead = Dot(wish, toward);
    return ahead > 0 && ahead * ahead > kLeastCosine * kLeastCosine * Dot(wish, wish);
}

/// Whether a bot is at a passage, where nobody dodges.
bool IsAtPassage(const Agent& agent) {
    return agent.role == Role::Holder || agent.role == Role::Clearing || agent.role == Role::Sidestepping ||
           agent.role == Role::Held;
}

/// Bots that are shoved to and fro seem to get on, so a long stall of its own counts too.
bool IsDeadlocked(const BotRecord& bot, bool isFirst) {
    const Headway& headway = bot.headway;
    if (isFirst && headway.stillSeconds > kCrowd.deadlockSeconds) return true;
    const bool hasLongHadTurn =
        bot.turn.kind == Turn::Kind::Committed && bot.turn.seconds > kCrowd.deadlockSeconds;
    return headway.stalledSeconds > 4 * kCrowd.deadlockSeconds &&
           (hasLongHadTurn || (isFirst && headway.stillSeconds > kCrowd.deadlockSeconds / 2));
}

}  // namespace

Avoidance::Avoidance(BotRecord& bot, std::uint32_t slot, const Crowd& crowd, const LaneMarks& lanes,
                     float seconds)
    : bot_(bot),
      self_(crowd.AgentAt(slot)),
      crowd_(crowd),
      slot_(slot),
      seconds_(seconds),
      elapsed_(bot.encounter.ageSeconds + seconds),
      isGlancing_(!MayKeepChoice()) {
    if (!isGlancing_) {
        wish_ = bot.motion.isDeflected ? bot.encounter.chosen : bot.wish;
        return;
    }
    met_.oncomingSeconds = bot.encounter.oncomingSeconds + elapsed_;
    wish_ = ownWish_ = WishAmongNarrows(bot, seconds);
    if (bot.settings.avoidance.mode != AvoidanceMode::Full) return;
    Neighbours neighbours;
    crowd.FindNeighbours(slot, bot, neighbours);
    for (std::size_t index = 0; index < neighbours.count; ++index)
        others_[index] = Look(neighbours.nearest[index]);
    const std::span others(others_.data(), otherCount_ = neighbours.count);
    met_.safeSeconds = neighbours.range / (2 * crowd.GreatestSpeed());
    met_.hasCompany = !others.empty();
    if (!lanes.IsEmpty()) HeedLanes(lanes, others);
    if (bot.headway.stalledSeconds > kCrowd.waitingSeconds || !self_.isUnderway || bot.encounter.isForcing)
        FindPlaceInKnot(others);

    const float reach = self_.radius + bot.settings.maxSpeed * std::max(2 * seconds, kCrowd.gapSeconds);
    const bool isAtNarrows = self_.way != Vec2f{} || self_.isQueuing;
    for (Other& other : others) {
        if (isAtNarrows) Notice(other);
        if (other.gap > reach) continue;
        other.goesByRank = GoesByRank(other);
        if (self_.toMouth > 0 && !isForcing_) Merge(other);
        if (!ForcesPast(other)) Touch(other);
    }
    FormIntent();
    for (const Other& other : others) {
        if (other.goesByRank && !isForcing_) KeepGap(other);
    }
    // Nobody overtakes in the other lane.
    if (const std::optional<LaneEdge> edge =
            gaps_.empty() || met_.IsPressed() ? std::nullopt : FindLaneEdge(bot))
        gaps_.push_back({-edge->outward, -std::max(edge->distance, 0.0F) / kCrowd.gapSeconds});
    for (std::size_t index = 0; index < bot.surroundings.obstacleCount; ++index)
        AvoidObstacle(crowd.ObstacleAt(bot.surroundings.obstacles[index]));
    Foresee(others);
}

bool Avoidance::MayKeepChoice() const {
    const Encounter& before = bot_.encounter;
    if (before.safeSeconds < elapsed_ + seconds_ || crowd_.IsGlanceDue(self_.position) ||
        bot_.surroundings.obstacleCount != 0)
        return false;
    constexpr float kSlightChange = 0.2F;
    const float speed = bot_.settings.maxSpeed;
    if (!bot_.motion.isDeflected)
        return !bot_.turn.IsHeld() && Length(bot_.wish - before.chosen) <= kSlightChange * speed;
    // One that is about to stop has to steer in each tick.
    return bot_.IsUnderway() &&
           (bot_.course.aim.exitSpeed > 0 || Length(bot_.OffsetTo(bot_.course.aim.point)) > speed);
}

/// Until it would lean on somebody. That leaves the rest of the squeeze for what the other does meanwhile.
float Avoidance::SafeSeconds() const {
    float rate = 0;
    for (const Other& other : std::span(others_).first(otherCount_)) {
        const float room =
            other.gap + (other.reacts ? kCrowd.leanPairs * (self_.radius + other.agent->radius) : 0);
        const float closing = std::max(Dot(chosen_, other.toward), Dot(bot_.motion.velocity, other.toward));
        const float receding = other.reacts ? kCrowd.trustedShare * Dot(other.agent->velocity, other.toward)
                                            : -crowd_.GreatestSpeed();
        rate = std::max(rate, (closing - receding) / std::max(room, 1e-3F));
    }
    return std::min(met_.safeSeconds, 1 / rate);
}

void Avoidance::FindPlaceInKnot(std::span<const Other> others) {
    bool outranksAll = true;
    for (const Other& other : others) {
        met_.seesTraffic |= other.agent->isUnderway;
        if (!other.reacts || !other.agent->isUnderway) continue;
        isFirstAround_ &= !IsLaterThan(*other.agent);
        outranksAll &= other.agent->rank >= self_.rank;
    }
    isForcing_ = bot_.IsUnderway() && !bot_.turn.IsHeld() &&
                 (bot_.encounter.isForcing || IsDeadlocked(bot_, isFirstAround_ || outranksAll));
}

void Avoidance::FormIntent() {
    const Encounter& before = bot_.encounter;
    const float maxSpeed = bot_.settings.maxSpeed;
    // Bearing right sorts a jam into lanes, and leads round those who have settled.
    if ((meetsOncoming_ && self_.isJammed) || (met_.arrivals == Arrivals::WithItsGoal && self_.isUnderway &&
                                               self_.stillSeconds > kCrowd.waitingSeconds))
        wish_ = WithLength(wish_ + RightHandOf(wish_) * kCrowd.veer, Length(wish_));
    // One that backs out of a passage does so along that, and not along the push.
    if (met_.IsPressed() && (!met_.isForcedAlong || before.pinnedSeconds > kCrowd.noChoiceSeconds)) {
        // It keeps only what does not take it back into those who press it.
        const Vec2f away = WithLength(room_, 1);
        const Vec2f kept = Dot(wish_, away) > 0 ? wish_ * (1 - met_.pressure) : Vec2f{};
        wish_ = kept + away * (met_.pressure * roomSpeed_);
    }
    if (met_.IsPressed() || met_.ClearsLane() || before.IsPressed() || before.ClearsLane())
        wish_ = before.intent + (wish_ - before.intent) * std::min(1.0F, elapsed_ / kCrowd.reactionSeconds);
    constexpr float kNoSpeed = 1e-4F;
    if (Dot(wish_, wish_) < kNoSpeed * kNoSpeed && wish_ != bot_.wish) wish_ = {};
    met_.intent = wish_;
    if (separation_ != Vec2f{}) wish_ = AtMost(wish_ + AtMost(separation_, 1) * (2 * maxSpeed), maxSpeed);
}

Other Avoidance::Look(const Neighbour& neighbour) const {
    constexpr float kSameSpot = 1e-4F;
    const Agent& agent = crowd_.AgentAt(neighbour.slot);
    const float distance = neighbour.gap + self_.radius + agent.radius;
    const Vec2f toward = distance > kSameSpot
                             ? (agent.position - self_.position).Narrow() * (1 / distance)
                             : WithLength(SpreadDirection(neighbour.slot) - SpreadDirection(slot_), 1);
    return {&agent, toward, neighbour.gap, (agent.avoidedGroups & self_.groups) != 0, false};
}

bool Avoidance::SharesGoalWith(const Agent& other) const {
    return !other.isQueuing && Length(other.goal - bot_.task.pathEnd) <= std::min(self_.radius, other.radius);
}

bool Avoidance::IsOnGoal(const Agent& other) const {
    return other.isSettled && SharesGoalWith(other) &&
           Length(other.position.Narrow() - bot_.task.pathEnd) < other.radius / 2;
}

bool Avoidance::QueuesWith(const Agent& other) const {
    if (!other.isQueuing || std::min(bot_.approach.toNarrows, bot_.approach.toPassage) == HUGE_VALF)
        return false;
    return Length(other.goal - bot_.approach.mouth) <= 2 * (self_.radius + other.radius) &&
           Dot(self_.way, other.way) >= 0;
}

bool Avoidance::IsOncoming(const Other& other) const {
    constexpr float kAcross = 0.3F;
    const Agent& agent = *other.agent;
    return agent.isUnderway && Dot(self_.way, agent.way) < kAcross && Dot(self_.way, other.toward) > 0 &&
           Dot(agent.way, other.toward) < 0;
}

bool Avoidance::GoesByRank(const Other& other) const {
    const Agent& agent = *other.agent;
    if (!other.reacts) return false;
    if (self_.isJammed || agent.isJammed ||
        (self_.role == Role::Resting && bot_.wish != Vec2f{} && !agent.isUnderway) || self_.pressure > 0 ||
        IsAtPassage(self_) || IsAtPassage(agent))
        return true;
    if (agent.isInFile || self_.isInFile) return true;
    return self_.isUnderway && agent.isUnderway && self_.way != Vec2f{} &&
           (QueuesWith(agent) || (bot_.approach.toNarrows < 0 && agent.way != Vec2f{}));
}

bool Avoidance::IsLaterThan(const Agent& other) const {
    // In a file, the one in front is the earlier, wherever each joined it.
    if (other.role == self_.role && self_.heading != Vec2f{} && other.heading != Vec2f{}) {
        constexpr float kClearly = 0.3F;
        const Vec2f offset = (other.position - self_.position).Narrow();
        const float ahead = Dot(offset, self_.heading + other.heading);
        if (ahead * ahead > kClearly * kClearly * Dot(offset, offset)) return ahead > 0;
    }
    return other.rank != self_.rank ? other.rank < self_.rank : &other < &self_;
}

bool Avoidance::IsPressedBy(const Other& other) const {
    const Agent& agent = *other.agent;
    if (!other.reacts) return IsInTheWay(agent.wish, -other.toward);
    // One that slides along a wall leans in another direction than it wishes.
    const bool leans =
        other.gap < -kCrowd.restingPairs * (self_.radius + agent.radius) && agent.wish != Vec2f{};
    if (!leans && !IsInTheWay(agent.wish, -other.toward)) return false;
    // The one on a shared goal stays put for latecomers, and one that goes back to its post presses nobody.
    if (self_.isSettled && !bot_.task.isShort && SharesGoalWith(agent)) return false;
    // One that is hemmed in needs room from all but the first of those around it.
    if (agent.pressure > 0) return IsLaterThan(agent) || self_.role >= Role::Held || !isFirstAround_;
    return agent.role != Role::Resting && IsLaterThan(agent) && other.goesByRank;
}

/// Room is made sooner for one that will not wait for it, or is being driven on itself.
float Avoidance::ReachOfPush(const Other& other) const {
    const Agent& agent = *other.agent;
    if (!self_.isUnderway && !agent.isUnderway && other.reacts && !SharesGoalWith(agent))
        return kCrowd.restingPairs * (self_.radius + agent.radius);
    const bool isDriven = agent.pressure > 0 || (!other.reacts && self_.way != Vec2f{});
    return kCrowd.spacingPairs * (self_.radius + agent.radius) +
           (isDriven ? (other.reacts ? 1.0F : 3.0F) * kCrowd.gapSeconds *
                           std::max(0.0F, -Dot(agent.velocity, other.toward))
                     : 0);
}

float Avoidance::ShareOfDodge(const Other& other) const {
    const Agent& agent = *other.agent;
    if (!other.reacts) return 1;
    // One that goes back to its post walks round those who rest, unless they have taken that.
    if (!self_.isUnderway && !agent.isUnderway && bot_.wish != Vec2f{})
        return self_.role == Role::Returning &&
                       Length(agent.position.Narrow() - bot_.rest.post.Plan()) > self_.radius + agent.radius
                   ? 1
                   : 0;
    if (!self_.isUnderway && (!agent.isUnderway || (self_.isSettled && SharesGoalWith(agent)))) return 0;
    if (agent.isSettled && SharesGoalWith(agent)) return 1;
    if (self_.isUnderway && agent.isUnderway && agent.priority != self_.priority)
        return agent.priority > self_.priority ? kCrowd.lowPriorityShare : 1 - kCrowd.lowPriorityShare;
    // The smaller body makes more of it.
    const float own = self_.radius * self_.radius;
    return 1 - own / (own + agent.radius * agent.radius);
}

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
    if (bot_.turn.kind == Turn::Kind::Committed) return;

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

/// Some knots have no solution, such as two that have to change places in a closed pipe.
bool Avoidance::ForcesPast(const Other& other) {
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
    if (!IsInTheWay(ownWish_, other.toward)) return;
    if (agent.isUnderway && IsLaterThan(agent)) leadersStill_ = std::min(leadersStill_, agent.stillSeconds);
    if (other.gap > 2 * kCrowd.spacingPairs * pair) return;
    hasSomeoneAhead_ = hasSomeoneAhead_ || other.reacts;
    met_.isBarred = met_.isBarred || (!other.reacts && !agent.isUnderway &&
                                      bot_.headway.stalledSeconds > kCrowd.otherSideSeconds);
    meetsOncoming_ = meetsOncoming_ || (agent.isUnderway && Dot(agent.wish, ownWish_) < 0);
    if (agent.isUnderway || !other.reacts) return;
    Arrivals arrivals = Arrivals::WithOtherGoals;
    if (agent.isSettled && SharesGoalWith(agent)) {
        arrivals = IsOnGoal(agent) ? Arrivals::OnItsGoal : Arrivals::WithItsGoal;
    }
    met_.arrivals = std::max(met_.arrivals, arrivals);
}

void Avoidance::MakeRoom(const Other& other) {
    const Agent& agent = *other.agent;
    const Vec2f away = -other.toward;
    const float speed = std::max(Dot(agent.wish, away), other.gap < 0 ? Length(agent.wish) / 2 : 0);
    // It is getting out of the way already.
    if (Dot(ownWish_, away) >= speed / (other.reacts ? 2.0F : 1.0F) && Dot(self_.velocity, away) > 0) return;
    const float roomSpeed =
        std::min(bot_.settings.maxSpeed,
                 std::max(kCrowd.roomRadiiPerSecond * self_.radius, 2 * Dot(agent.velocity, away)));
    const float need = std::min(1.0F, 2 * speed / std::max(roomSpeed, 1e-3F));
    // A push fades as it is passed on, so that no ring of bots keeps one up.
    const float most = agent.pressure > 0 ? agent.pressure - kCrowd.fading : 1;
    const float urgency = std::min(std::min(1.0F, 1 - other.gap / ReachOfPush(other)) * need, most);
    if (urgency <= 0) return;
    // Of two that meet squarely or in lanes, each goes to its right. In a passage there is no side to go to.
    constexpr float kRightBias = 0.02F;
    const Vec2f right = RightHandOf(WithLength(agent.wish, 1));
    Vec2f aside = right * (Dot(right, away) > kRightBias ? kCrowd.sidestep : -kCrowd.sidestep);
    if (IsOncoming(other)) aside = RightHandOf(self_.way);
    // One that rests rolls round the other, rather than be driven before it.
    if (!self_.isUnderway && agent.isUnderway && other.reacts && !SharesGoalWith(agent))
        aside = LeftOf(away) * std::copysign(kCrowd.roll, Dot(LeftOf(away), aside));
    if (self_.role == Role::Holder && self_.heading != Vec2f{} && Dot(self_.heading, away) < -0.5F &&
        (!other.reacts || agent.pressure > 0))
        aside = -self_.heading;
    roomSpeed_ = std::max(roomSpeed_, roomSpeed);
    away_ += away * urgency;
    room_ += WithLength(away + aside, urgency);
    met_.pressure = std::max(met_.pressure, urgency);
    if (agent.isUnderway) met_.leadersStill = std::min(met_.leadersStill, agent.stillSeconds);
}

void Avoidance::KeepGap(const Other& other) {
    const Agent& agent = *other.agent;
    const float pair = self_.radius + agent.radius;
    // Two in their own lanes pass closely.
    const bool isOncoming = IsOncoming(other);
    if (isOncoming && Cross(self_.way, other.toward) * (other.gap + pair) > (1 - kCrowd.leanPairs) * pair)
        return;
    const bool staysPut = IsOnGoal(agent);
    const bool leans = met_.IsPressed() ? !IsPressedBy(other)
                                        : !IsLaterThan(agent) && !staysPut && self_.role != Role::Resting;
    const float spacing =
        self_.isQueuing && agent.isQueuing && !isOncoming ? kCrowd.queuePairs : kCrowd.spacingPairs;
    const float free = other.gap + (leans ? kCrowd.leanPairs : (staysPut ? 0 : -spacing)) * pair;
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
    if (mouth.kind == Post::Kind::Ground && mouth.width >= pair) return;
    const float free = self_.toMouth - agent.toMouth - kCrowd.mergePairs * pair;
    wish_ = AtMost(wish_, std::max(0.0F, free / kCrowd.gapSeconds + Length(agent.velocity)));
    leadersStill_ = std::min(leadersStill_, agent.stillSeconds);
}

Foresight& Avoidance::GetForesight() {
    if (!foresight_) foresight_.emplace(self_, wish_, bot_.encounter.pinnedSeconds > kCrowd.otherSideSeconds);
    return *foresight_;
}

void Avoidance::AvoidObstacle(const ObstacleShape& shape) {
    const Vec2f offset = shape.OffsetFrom(self_.position);
    const float distance = Length(offset);
    const float radius = self_.radius + shape.radius;
    const Vec2f toward = distance > 0 ? offset * (1 / distance) : -shape.WayOutFrom(self_.position);
    if (distance - radius <= 2 * bot_.settings.maxSpeed * seconds_)
        contacts_.push_back({-toward, -std::max(distance - radius, 0.0F) / seconds_});
    if (distance < radius * (1 - kCrowd.restingPairs)) {
        separation_ = -toward;
        wish_ = -toward * bot_.settings.maxSpeed;
        foresight_.reset();
    } else if (separation_ == Vec2f{}) {
        GetForesight().Add(shape, toward, distance);
    }
}

void Avoidance::Foresee(std::span<Other> others) {
    const bool isInContact = met_.IsPressed() || separation_ != Vec2f{};
    // Most bots are on no collision course, and need no bounds at all.
    bool hasThreat = IsThreatened();
    std::size_t count = 0;
    for (Other& other : others) {
        const bool isThreat = Foresight::IsOnCourse(self_, wish_, other);
        if (!isThreat && other.gap >= kCrowd.bystanderRadii * self_.radius) continue;
        if (other.reacts ? isInContact || isForcing_ || GoesByRank(other)
                         : met_.IsPressed() && self_.role == Role::Holder)
            continue;
        hasThreat |= isThreat;
        dodgesBots_ |= isThreat && other.reacts;
        std::swap(others[count++], other);
    }
    if (!hasThreat) return;
    Foresight& foresight = GetForesight();
    const std::span<Other> near = others.first(count);
    for (auto next = near.begin(); next != near.end(); ++next) {
        std::iter_swap(next, std::ranges::min_element(next, near.end(), {}, &Other::gap));
        if (const float share = ShareOfDodge(*next); share > 0) foresight.Add(*next, share);
    }
    foresight.FindGapAmongFixtures();
    wish_ = foresight.Wish();
}

Vec2f Avoidance::Choose() {
    return chosen_ = Solve();
}

Vec2f Avoidance::Solve() const {
    VelocitySolver solver(wish_, bot_.settings.maxSpeed);
    for (const Bounds* bounds : {&contacts_, &gaps_}) {
        for (const HalfPlane& bound : *bounds) {
            if (!solver.Add(bound)) return {};
        }
    }
    if (IsThreatened()) {
        for (const HalfPlane& bound : foresight_->GetBounds()) solver.Add(bound);
    }
    const Vec2f best = solver.Best();
    const bool onlyShuffles = self_.role >= Role::Queuing && !gaps_.empty() && !met_.IsPressed() &&
                              !met_.ClearsLane() && separation_ == Vec2f{} &&
                              (leadersStill_ != HUGE_VALF || self_.role == Role::Resting) &&
                              Dot(best, wish_) < kCrowd.shuffleShare * Dot(wish_, wish_);
    return onlyShuffles ? Vec2f{} : best;
}

Vec2f Avoidance::KeepClear(Vec2f velocity) const {
    if (contacts_.empty()) return velocity;
    VelocitySolver solver(velocity, Length(velocity));
    for (const HalfPlane& contact : contacts_) {
        if (!solver.Add(contact)) return {};
    }
    return solver.Best();
}

void Avoidance::AddWall(Vec2f normal, float distance) {
    contacts_.push_back({normal, -distance / seconds_});
    // One that is pressed against a wall slides out along it, however squarely it is pressed.
    if (away_ == Vec2f{} || met_.isForcedAlong || Dot(wish_, normal) >= 0) return;
    const Vec2f along = LeftOf(normal);
    wish_ = along * std::copysign(Length(wish_), Dot(along, std::exchange(away_, {})));
}

void Avoidance::Remember() {
    Encounter& before = bot_.encounter;
    if (!isGlancing_) {
        before.ageSeconds = elapsed_;
        return;
    }
    if (!IsNeeded()) chosen_ = bot_.wish;
    met_.chosen = chosen_;
    met_.safeSeconds =
        separation_ == Vec2f{} && !isForcing_ && !met_.IsPressed() && !met_.ClearsLane() ? SafeSeconds() : 0;
    const Vec2f wanted = met_.intent;
    const Vec2f velocity = bot_.motion.velocity;
    const bool isImpeded =
        bot_.motion.isDeflected && Dot(chosen_, wanted) < kCrowd.jammedShare * Dot(wanted, wanted);
    met_.isSeparating = separation_ != Vec2f{};
    met_.isJammed =
        (self_.isUnderway || self_.role == Role::Returning) &&
        (isImpeded ? hasSomeoneAhead_ || leadersStill_ != HUGE_VALF || (IsThreatened() && dodgesBots_)
                   : before.isJammed && hasSomeoneAhead_);
    // Dodging those who dodge and come back can go on for ever.
    met_.isJammed =
        met_.isJammed || (self_.isUnderway && (dodgesBots_ || before.isJammed) && met_.hasCompany &&
                          bot_.headway.stalledSeconds > kCrowd.otherSideSeconds);
    if (isImpeded) met_.leadersStill = std::min(met_.leadersStill, leadersStill_);
    met_.isDisturbed = met_.isDisturbed ||
                       ((met_.IsPressed() || IsThreatened()) && !met_.isSeparating && bot_.wish == Vec2f{}) ||
                       met_.IsPressed();

    // It is pinned by what cannot make way, or by a wall as it tries to.
    constexpr float kLongestPinned = 4;
    const bool isSlow = Length(velocity) < kCrowd.shuffleShare * bot_.settings.maxSpeed;
    const bool makesWay = !self_.isUnderway || met_.ClearsLane() || bot_.turn.IsHeld();
    const bool isPinned =
        isSlow &&
        (makesWay ? met_.IsPressed() : isImpeded && !hasSomeoneAhead_ && met_.leadersStill == HUGE_VALF);
    met_.pinnedSeconds =
        std::clamp(before.pinnedSeconds + (isPinned ? elapsed_ : -elapsed_), 0.0F, kLongestPinned);
    bot_.encounter = met_;
}

}  // namespace wend::detail
