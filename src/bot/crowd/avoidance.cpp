#include "bot/crowd/avoidance.h"

#include <algorithm>

#include "bot/passages/approach.h"

namespace wend::detail {

// It asks many small things about each neighbour, and the calls would cost as much as the answers.
[[gnu::flatten]] Avoidance::Avoidance(BotRecord& bot, std::uint32_t slot, const Crowd& crowd,
                                      const LaneMarks& lanes, float seconds)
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
    // In the open it stands rather than go backwards, for as long as the others get by like that.
    if (IsInTheOpen(self_) && Dot(wish_, ownWish_) < 0 && met_.leadersStill < kCrowd.waitingSeconds)
        wish_ = {};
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
    const bool isImpeded =
        bot_.motion.isDeflected && Dot(chosen_, wanted) < kCrowd.jammedShare * Dot(wanted, wanted);
    met_.isSeparating = separation_ != Vec2f{};
    met_.isJammed = IsJammed(isImpeded);
    if (isImpeded) met_.leadersStill = std::min(met_.leadersStill, leadersStill_);
    const bool hasDodged = IsThreatened() && !met_.isSeparating && bot_.wish == Vec2f{};
    met_.isDisturbed = met_.isDisturbed || hasDodged || met_.IsPressed();
    met_.pinnedSeconds = std::clamp(before.pinnedSeconds + (IsPinned(isImpeded) ? elapsed_ : -elapsed_), 0.0F,
                                    2 * kCrowd.noChoiceSeconds);
    before = met_;
}

bool Avoidance::IsJammed(bool isImpeded) const {
    if (!self_.isUnderway && self_.role != Role::Returning) return false;
    const bool wasJammed = bot_.encounter.isJammed;
    // Dodging those who dodge and come back can go on for ever.
    const bool isStalled =
        self_.isUnderway && met_.hasCompany && bot_.headway.stalledSeconds > kCrowd.otherSideSeconds;
    if (isStalled && (dodgesBots_ || wasJammed)) return true;
    if (!isImpeded) return wasJammed && hasSomeoneAhead_;
    return hasSomeoneAhead_ || leadersStill_ != HUGE_VALF || (IsThreatened() && dodgesBots_);
}

/// By what cannot make way, or by a wall as it tries to.
bool Avoidance::IsPinned(bool isImpeded) const {
    if (Length(bot_.motion.velocity) >= kCrowd.shuffleShare * bot_.settings.maxSpeed) return false;
    if (!self_.isUnderway || met_.ClearsLane() || bot_.turn.IsHeld()) return met_.IsPressed();
    return isImpeded && !hasSomeoneAhead_ && met_.leadersStill == HUGE_VALF;
}

}  // namespace wend::detail
