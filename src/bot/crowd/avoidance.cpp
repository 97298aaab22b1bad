#include "bot/crowd/avoidance.h"

#include <algorithm>
#include <optional>

namespace wend::detail {
namespace {
/// Foresight keeps bots this much further apart than they need be.
constexpr float kComfort = 1.1F;
/// A dodge also keeps clear of those within this many radii that the bot was not heading for.
constexpr float kBystanderRadii = 4;
/// Bots that overlap by more than this share of their radii move apart.
constexpr float kToleratedOverlap = 0.03F;
/// The share of a dodge that falls to the bot of lower priority.
constexpr float kLowPriorityShare = 0.9F;
/// A bot that makes less than this share of its wish for kImpededSeconds starts to push.
constexpr float kImpededSpeedShare = 0.4F;
constexpr float kImpededSeconds = 0.25F;
constexpr float kPushSeconds = 0.75F;
/// How many bots deep a push reaches.
constexpr std::uint16_t kMostHops = 24;
/// The claim of a push worsens by this factor with each bot that passes it on, so that it stays local.
constexpr float kHopPenalty = 1.1F;
/// A bot passes a push on if it gives way at less than this share of what is asked.
constexpr float kHemmedInSpeedShare = 0.6F;
constexpr float kHemmedInSeconds = 0.4F;
/// Where one of two bots is pushing, they may overlap by this share of their radii, as people turn their
/// shoulders. It nearly halves the time that a crowd takes through a door.
constexpr float kSqueeze = 0.16F;
/// How much a bot goes to the side for each step: when it gives way, and when it pushes against
/// oncoming or settled bots.
constexpr float kSidestep = 0.8F;
constexpr float kVeer = 1.5F;
/// How far a bot with no room at its side goes with the push, for each step away from the pusher.
constexpr float kBackStep = 2;
/// A bot that gives way at less than this share of its speed is pinned.
constexpr float kPinnedSpeedShare = 0.1F;
/// A bot that has been pinned for this long turns the tables, and its claim becomes this share of its
/// pusher's. So clear a lead lets a whole queue back off before the other can answer in kind.
constexpr float kUpsetSeconds = 1;
constexpr float kUpsetFactor = 0.25F;
/// A lead that has got the bot nowhere by then lapses, so that others may try.
constexpr float kLongestLeadSeconds = 12;
/// After being barred for this long, a bot tries the other way round.
constexpr float kOtherSideSeconds = 1;
/// An idle bot that has been cornered for this long pushes its way out, for about as long.
constexpr float kCorneredSeconds = 3;
/// How long a bot that stepped aside waits and then tries to get back.
constexpr float kAwaySeconds = 0.5F + kReturnSeconds;

/// A direction of its own for each slot, so that bots on one spot fan out.
Vec2f SpreadDirection(std::uint32_t slot) {
    constexpr double kGoldenAngle = 2.399963229728653;
    return Vec2d{std::cos(slot * kGoldenAngle), std::sin(slot * kGoldenAngle)}.Narrow();
}

Vec2f WithLength(Vec2f vector, float length) {
    const float present = Length(vector);
    return present > 1e-12F ? vector * (length / present) : Vec2f{};
}

bool IsInTheWay(Vec2f wish, Vec2f toward) {
    constexpr float kLeastCosine = 0.15F;
    return Dot(wish, toward) > kLeastCosine * Length(wish);
}

/// A timer that runs up while something holds, and down while it does not.
void Count(float& timer, bool holds, float seconds) {
    constexpr float kLongest = 4;
    timer = std::clamp(timer + (holds ? seconds : -seconds), 0.0F, kLongest);
}

Vec2f AtMost(Vec2f vector, float length) {
    return Dot(vector, vector) > length * length ? WithLength(vector, length) : vector;
}

}  // namespace

Avoidance::Avoidance(BotRecord& bot, std::uint32_t slot, const Crowd& crowd, float seconds)
    : bot_(bot),
      memory_(bot.avoidance),
      self_(crowd.AgentAt(slot)),
      crowd_(crowd),
      slot_(slot),
      seconds_(seconds),
      wish_(bot.wish) {
    memory_.touchesArrived = memory_.touchesSettled = memory_.isGoalTaken = memory_.isInCrowd = false;
    if (bot.settings.avoidance.mode != AvoidanceMode::Full) return;
    Neighbours neighbours;
    crowd.FindNeighbours(slot, bot, neighbours);
    pushReach_ = 0.25F * self_.radius + 2 * bot.settings.maxSpeed * seconds;
    rank_ = self_.rank.hops == 0 ? self_.rank : RankOf(slot, bot);

    std::array<Other, Neighbours::kMost> others;
    const Other* pusher = nullptr;
    for (std::size_t index = 0; index < neighbours.count; ++index) {
        const Other& other = others[index] = Look(neighbours.nearest[index]);
        if (other.gap > pushReach_) continue;
        Touch(other);

        if (!IsPushedBy(other)) continue;
        pusher = &other;
        rank_ = other.agent->rank;
    }
    if (memory_.pushingSeconds > 0 && !memory_.isBreakingOut) Veer();
    if (pusher != nullptr) GiveWay(*pusher);
    if (separation_ != Vec2f{})
        wish_ = AtMost(wish_ + AtMost(separation_, 1) * (2 * bot.settings.maxSpeed), bot.settings.maxSpeed);

    const Vec2f wish = wish_;
    for (std::size_t index = 0; index < memory_.obstacleCount; ++index)
        ForeseeObstacle(crowd.ObstacleAt(memory_.obstacles[index]));
    ForeseeAll({others.data(), neighbours.count});
    if (fixtures_.size() > 1 && wish_ != wish) FindGapAmongFixtures(wish);
}

void Avoidance::ForeseeAll(std::span<Other> others) {
    const bool isInContact = isYielding_ || memory_.pushingSeconds > 0 || separation_ != Vec2f{};
    // Most bots are on no collision course, and need no bounds at all.
    bool hasThreat = isThreatened_;
    std::size_t count = 0;
    for (const Other other : others) {
        const bool isThreat = IsOnCourseFor(other);
        hasThreat |= isThreat;
        others[count] = other;
        count += static_cast<std::size_t>(isThreat || other.gap < kBystanderRadii * self_.radius);
    }
    if (!hasThreat) return;
    // Where bounds conflict the later ones are dropped, so the nearest go first.
    const std::span<Other> near = others.first(count);
    for (auto next = near.begin(); next != near.end(); ++next) {
        std::iter_swap(next, std::ranges::min_element(next, near.end(), {}, &Other::gap));
        if (!isInContact || !next->reacts) Foresee(*next);
    }
}

bool Avoidance::IsOnCourseFor(const Other& other) const {
    const Agent& agent = *other.agent;
    const float radii = self_.radius + agent.radius;
    const Vec2f closing = wish_ - agent.velocity;
    const float reach = Dot(closing, other.toward) * std::min(self_.horizon, agent.horizon);
    const float miss = Cross(closing, other.toward) * (other.gap + radii);
    const float room = kComfort * radii;
    return std::min(reach - std::max(0.0F, other.gap + radii - room),
                    room * room * Dot(closing, closing) - miss * miss) > 0;
}

Avoidance::Other Avoidance::Look(const Neighbour& neighbour) const {
    constexpr float kSameSpot = 1e-4F;
    const Agent& agent = crowd_.AgentAt(neighbour.slot);
    const float distance = neighbour.gap + self_.radius + agent.radius;
    const Vec2f toward = distance > kSameSpot
                             ? (agent.position - self_.position).Narrow() * (1 / distance)
                             : WithLength(SpreadDirection(neighbour.slot) - SpreadDirection(slot_), 1);
    return {&agent, toward, neighbour.gap, (agent.avoidedGroups & self_.groups) != 0};
}

bool Avoidance::SharesGoalWith(const Agent& other) const {
    return Length(other.goal - self_.goal) <= std::min(self_.radius, other.radius);
}

bool Avoidance::IsPushedBy(const Other& other) const {
    const Agent& agent = *other.agent;
    if (!agent.isPushing || !other.reacts || (self_.isSettled && SharesGoalWith(agent))) return false;
    const bool outranks = agent.rank.owner != slot_ && agent.rank.hops < kMostHops && agent.rank.Beats(rank_);
    return outranks && IsInTheWay(agent.wish, -other.toward);
}

void Avoidance::Veer() {
    if (meetsOncoming_ || memory_.touchesSettled)
        wish_ = WithLength(wish_ - LeftOf(wish_) * kVeer, Length(wish_));
}

void Avoidance::Touch(const Other& other) {
    const Agent& agent = *other.agent;
    const float radii = self_.radius + agent.radius;
    const float squeeze = other.reacts && (self_.isPushing || agent.isPushing) ? kSqueeze : 0;
    // Bots that were put on one spot press outward, or those around them would cage them in.
    const bool maySqueeze = squeeze > 0 ? self_.rank.hops != 0 || self_.rank.Beats(agent.rank)
                                        : other.reacts && memory_.isSeparating;
    contacts_.push_back(
        {-other.toward, -std::max(other.gap + (maySqueeze ? kSqueeze * radii : 0), 0.0F) / (2 * seconds_)});
    const float overlap = -other.gap / radii;
    if (overlap > kToleratedOverlap + squeeze)
        separation_ = separation_ - other.toward * std::min(1.0F, 4 * overlap);
    memory_.isInCrowd = memory_.isInCrowd || other.reacts;
    if (!IsInTheWay(bot_.wish, other.toward)) return;
    hasSomeoneAhead_ = true;
    meetsOncoming_ = meetsOncoming_ || Dot(agent.wish, bot_.wish) < 0;
    memory_.touchesArrived = memory_.touchesArrived || agent.isSettled;
    if (!agent.isSettled || !SharesGoalWith(agent)) return;
    memory_.touchesSettled = true;
    if (Length(agent.position.Narrow() - self_.goal) < agent.radius / 2) memory_.isGoalTaken = true;
}

void Avoidance::GiveWay(const Other& pusher) {
    isYielding_ = memory_.isInCrowd = true;
    ++rank_.hops;
    rank_.claim *= kHopPenalty;
    toPusher_ = pusher.toward;
    const Vec2f away = -pusher.toward;
    const Vec2f push = push_ = pusher.agent->wish;
    const float speed = std::min(bot_.settings.maxSpeed, Length(push));
    const bool isCornered = memory_.hemmedInSeconds > 0 && memory_.touchesWall;
    if (!isCornered && Dot(wish_, away) >= 0.5F * Dot(push, away)) return;
    // With no room at its side, as in a passage, it backs off ahead of the pusher instead.
    const Vec2f aside = isCornered
                            ? WithLength(push, kBackStep)
                            : WithLength(LeftOf(push), Cross(push, away) >= 0 ? kSidestep : -kSidestep);
    // Fading in with nearness keeps the bot from bouncing at the edge of the pusher's reach.
    constexpr float kFadeRate = 8;
    const float urgency = std::clamp(kFadeRate * (1 - pusher.gap / pushReach_), 0.0F, 1.0F);
    wish_ = wish_ * (1 - urgency) + WithLength(away + aside, speed * urgency);
}

void Avoidance::Foresee(const Other& other) {
    const Agent& agent = *other.agent;
    const float horizon = std::min(self_.horizon, agent.horizon);
    float share = 1;
    if (other.reacts) {
        // Bots at rest leave each other alone, and those that have settled stay put for latecomers.
        if (!self_.isUnderway && (!agent.isUnderway || (self_.isSettled && SharesGoalWith(agent)))) return;
        share = 0.5F;
        if (agent.isSettled && SharesGoalWith(agent)) share = 1;
        if (self_.isUnderway && agent.isUnderway && agent.rank.priority != rank_.priority)
            share = agent.rank.priority > rank_.priority ? kLowPriorityShare : 1 - kLowPriorityShare;
    }
    const float radii = self_.radius + agent.radius;
    AddForesight(Silhouette::OfDisc(other.toward, other.gap + radii, kComfort * radii), agent.velocity,
                 agent.wish, horizon, share);
}

void Avoidance::ForeseeObstacle(const ObstacleShape& shape) {
    const Vec2f toCentre = (Vec2d::Of(shape.centre) - self_.position).Narrow();
    const Vec2f across = LeftOf(shape.axis);
    const Vec2f offset = shape.OffsetFrom(self_.position);
    const float distance = Length(offset);
    const float radius = self_.radius + shape.radius;
    Vec2f toward = WithLength(offset, 1);
    if (toward == Vec2f{}) {
        // From inside, the way out is through the nearest side.
        const bool isEndNearer = shape.halfExtents.x - std::fabs(Dot(toCentre, shape.axis)) <
                                 shape.halfExtents.z - std::fabs(Dot(toCentre, across));
        const Vec2f axis = isEndNearer ? shape.axis : across;
        toward = Dot(toCentre, axis) >= 0 ? axis : -axis;
    }
    if (distance - radius <= pushReach_)
        contacts_.push_back({-toward, -std::max(distance - radius, 0.0F) / seconds_});
    if (distance < radius * (1 - kToleratedOverlap)) {
        wish_ = -toward * bot_.settings.maxSpeed;
        isInsideObstacle_ = true;
        return;
    }
    const float grown = std::min(distance, shape.radius + kComfort * self_.radius);
    Silhouette body = Silhouette::OfDisc(toward, distance, grown);
    for (const Vec2f sign : {Vec2f{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        const Vec2f corner =
            toCentre + shape.axis * (sign.x * shape.halfExtents.x) + across * (sign.z * shape.halfExtents.z);
        const Silhouette part = Silhouette::OfDisc(WithLength(corner, 1), Length(corner), grown);
        if (Dot(part.left, toward) < Dot(body.left, toward) && Cross(toward, part.left) > 0)
            body.left = part.left;
        if (Dot(part.right, toward) < Dot(body.right, toward) && Cross(toward, part.right) < 0)
            body.right = part.right;
    }
    AddForesight(body, shape.velocity, shape.velocity, self_.horizon, 1);
}

void Avoidance::AddForesight(const Silhouette& body, Vec2f velocity, Vec2f wish, float horizon, float share) {
    const Vec2f closing = self_.velocity - velocity;
    const bool isThreat = body.IsHitBy(wish_ - velocity, horizon);
    isThreatened_ = isThreatened_ || isThreat;
    // The course is the same sum for both bots, with its sign changed, so they choose the same side.
    Vec2f course = closing + (self_.wish - wish) * 0.5F;
    const bool isStanding =
        share == 1 && Length(wish) + Length(velocity) < kImpededSpeedShare * Length(wish_);
    // If the nearer way round something that stands still is shut, try the other.
    if (isStanding && memory_.barredSeconds > kOtherSideSeconds)
        course = body.Pass(wish_).normal == LeftOf(body.left) ? body.right : body.left;
    const HalfPlane bound = isThreat ? body.Pass(course) : body.Miss(closing, horizon);
    if (isThreat && isStanding && !memory_.isInCrowd)
        wish_ = (bound.normal == LeftOf(body.left) ? body.left : body.right) * Length(wish_);
    if (isStanding) fixtures_.push_back({body, horizon, foresight_.size()});
    foresight_.push_back(TakeShare(bound, self_.velocity, velocity, share));
}

void Avoidance::FindGapAmongFixtures(Vec2f wish) {
    if (memory_.barredSeconds > kOtherSideSeconds || isInsideObstacle_) return;
    // Leaning to the way that it is going keeps the bot from dithering between two gaps.
    const Vec2f favoured = wish + self_.velocity;
    const float speed = Length(wish);
    std::optional<Vec2f> best;
    for (const Fixture& passed : fixtures_) {
        for (const Vec2f tangent : {passed.body.right, passed.body.left}) {
            if (best && Dot(tangent * speed, favoured) <= Dot(*best, favoured)) continue;
            const auto isInTheWay = [&](const Fixture& other) {
                return &other != &passed && other.body.IsHitBy(tangent * speed, other.horizon);
            };
            if (std::ranges::none_of(fixtures_, isInTheWay)) best = tangent * speed;
        }
    }
    if (!best) return;
    wish_ = *best;
    for (const Fixture& fixture : fixtures_)
        foresight_[fixture.bound] = fixture.body.Miss(wish_, fixture.horizon);
}

Vec2f Avoidance::Choose() const {
    VelocitySolver solver(wish_, bot_.settings.maxSpeed);
    for (const HalfPlane& contact : contacts_) {
        if (!solver.Add(contact)) return {};
    }
    if (isThreatened_) {
        for (const HalfPlane& bound : foresight_) solver.Add(bound);
    }
    return solver.Best();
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
    hasHitWall_ = true;
    contacts_.push_back({normal, -distance / seconds_});
}

void Avoidance::ReviseClaim(bool isSlow) {
    memory_.leadSeconds += seconds_;
    if ((!isYielding_ && memory_.pushingSeconds == 0) || memory_.leadSeconds > kLongestLeadSeconds) {
        memory_.leadSeconds = 0;
        memory_.claimScale = 1;
        memory_.upsets = 0;
    }
    const bool isPinned = isSlow && isYielding_ && rank_.hops == 1 && bot_.IsUnderway();
    memory_.pinnedSeconds = std::max(0.0F, memory_.pinnedSeconds + (isPinned ? seconds_ : -seconds_));
    // Each upset doubles the wait for the next, which gives the other side more time to get through.
    if (!isPinned || memory_.pinnedSeconds < std::ldexp(kUpsetSeconds, memory_.upsets)) return;
    // Claims cannot outbid each other for ever. At the limit the leader keeps its lead until that lapses.
    constexpr float kLeastClaim = 1e-12F;
    if (rank_.claim < kLeastClaim) return;
    memory_.claimScale = std::min(1.0F, kUpsetFactor * rank_.claim / bot_.RemainingInPlan());
    memory_.pinnedSeconds = memory_.leadSeconds = 0;
    ++memory_.upsets;
}

void Avoidance::WatchForCorner() {
    if (memory_.isBreakingOut) {
        memory_.isBreakingOut = memory_.pushingSeconds > 0 && !bot_.IsFollowing();
        memory_.secondsToReturn = 0;
        return;
    }
    const bool isCornered = !bot_.IsFollowing() && isYielding_ && rank_.hops == 1 && hasHitWall_;
    if (!isCornered || memory_.barredSeconds < kCorneredSeconds) return;
    // Out along one wall, and along the other if that was not enough.
    BreakOut& breakOut = bot_.detail->breakOut;
    breakOut.goesLeft = !breakOut.goesLeft;
    breakOut.wish = WithLength(toPusher_ + LeftOf(toPusher_) * (breakOut.goesLeft ? 1.0F : -1.0F),
                               bot_.settings.maxSpeed);
    breakOut.rank = {kUpsetFactor * rank_.claim, slot_, rank_.priority};
    memory_.isBreakingOut = true;
    memory_.pushingSeconds = kCorneredSeconds;
    memory_.barredSeconds = 0;
}

void Avoidance::Remember() {
    memory_.borrowedRank = isYielding_ ? rank_ : Rank{};
    const bool isHemmedIn =
        isYielding_ && Dot(bot_.motion.velocity, wish_) < kHemmedInSpeedShare * Dot(wish_, wish_);
    memory_.hemmedInSeconds =
        isHemmedIn ? kHemmedInSeconds : std::max(0.0F, memory_.hemmedInSeconds - seconds_);
    // Along a wall the push goes on as it came. Bent at each bot of a zigzag, it would soon point at the
    // walls.
    memory_.borrowedWish = isYielding_ && hasHitWall_ ? push_ : wish_;
    memory_.touchesWall = hasHitWall_;
    memory_.isSeparating = separation_ != Vec2f{};
    const bool isImpeded =
        bot_.IsUnderway() && bot_.motion.isDeflected &&
        Dot(bot_.motion.velocity, bot_.wish) < kImpededSpeedShare * Dot(bot_.wish, bot_.wish);
    Count(memory_.impededSeconds, isImpeded, seconds_);
    if (memory_.impededSeconds >= kImpededSeconds) {
        memory_.impededSeconds = kImpededSeconds;
        memory_.pushingSeconds = kPushSeconds;
    } else if (!hasSomeoneAhead_ || !bot_.IsUnderway()) {
        memory_.pushingSeconds = std::max(0.0F, memory_.pushingSeconds - seconds_);
    }

    const bool isSlow = Length(bot_.motion.velocity) < kPinnedSpeedShare * bot_.settings.maxSpeed;
    const bool isBarred = bot_.IsUnderway() ? isImpeded && !memory_.isInCrowd : isYielding_;
    Count(memory_.barredSeconds, isSlow && isBarred, seconds_);
    ReviseClaim(isSlow);
    const bool isInDebt = isYielding_ || memory_.lostGround > 0;
    const float gained = isInDebt ? Dot(bot_.motion.velocity, WithLength(bot_.wish, seconds_)) : 0;
    memory_.lostGround = bot_.IsUnderway() ? std::max(0.0F, memory_.lostGround - gained) : 0;

    if (!bot_.IsUnderway() && (isYielding_ || isThreatened_) && separation_ == Vec2f{}) {
        if (memory_.secondsToReturn <= 0) memory_.post = self_.position.Narrow();
        memory_.secondsToReturn = kAwaySeconds;
    }
    WatchForCorner();
}

}  // namespace wend::detail
