#include "bot/driving/traffic.h"

#include <algorithm>

#include "bot/driving/curve_place.h"
#include "bot/driving/making_way.h"
#include "bot/driving/oncoming_walkers.h"
#include "bot/driving/tracks.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// In seconds: how long the later of two stands before it looks for a way round, and how long anyone else
/// does.
constexpr float kLaterPatience = 0.5F;
constexpr float kOthersPatience = 2;
/// The pause between two searches round others grows by this with each, up to the longest.
constexpr float kPauseGrowth = 0.4F;
constexpr float kLongestPause = 4;
constexpr float kLongestPauseAtFixture = 20;
/// Giving way ends if nobody gets on for this long.
constexpr float kVainYieldSeconds = 5;
/// The earlier of two gives way only after so many searches that failed.
constexpr std::uint32_t kFailuresOfEarlier = 3;
/// A search heeds what stands within this many times the vehicle's sight, so that it is not led back and
/// forth between two ways that are both shut.
constexpr double kSearchSights = 8;
/// The same for the tracks of those that come the other way.
constexpr double kTrackSights = 1.25;
/// The same for the walkers that it gives way to.
constexpr double kWalkerSights = 2;
/// The same for the parked vehicles that it asks to make way.
constexpr double kParkedSights = 2;
/// Walkers that jostle seldom make a search fail. After so many that did not free it, there is no way round.
constexpr std::uint32_t kSearchesRoundWalkers = 2;
/// Slower than this, in metres a second, is standing.
constexpr float kStandingSpeed = 0.05F;
/// With its goal taken, it settles for a place within this many of its radii, beside its turning radius.
constexpr double kSettlingRadii = 10;

CurveObstacle BodyOf(const ObstacleShape& shape) {
    return {shape.centre, shape.axis, shape.halfExtents, shape.radius, shape.bottom, shape.top};
}

/// How much of its curve a vehicle with the right of way has to itself.
double ClaimOf(const BotRecord& bot) {
    return WayToStop(bot) + SpeedOnCurve(bot) * 2 * bot.settings.avoidance.timeHorizon;
}

}  // namespace

Traffic::Kind Traffic::KindOf(std::uint32_t slot) const {
    const BotRecord& other = bots_[slot];
    const Agent& agent = crowd_.AgentAt(slot);
    if (other.Drives() && other.IsDriving() && other.settings.maxSpeed > 0) return Kind::Vehicle;
    if ((agent.avoidedGroups & bot_.settings.avoidance.groups) != 0 && other.settings.maxSpeed > 0)
        return Kind::Walker;
    const bool waitsAtDoor = other.IsFollowing() && other.task.isAtHoldPoint && other.Drives();
    return Length(agent.velocity) > kStandingSpeed || waitsAtDoor ? Kind::Mover : Kind::Fixture;
}

template <class Visit>
void Traffic::ForEachOther(double range, const Visit& visit) const {
    const Vec2d here = bot_.stance.position;
    crowd_.ForEachAround(here.Narrow(), static_cast<float>(range), [&](std::uint32_t slot) {
        const Agent& agent = crowd_.AgentAt(slot);
        if (slot == slot_ || !bots_[slot].detail ||
            (agent.groups & bot_.settings.avoidance.avoidedGroups) == 0)
            return;
        const Stance& stance = bots_[slot].stance;
        visit(slot, KindOf(slot),
              SweptBy(stance.position, stance.position, stance.y, {agent.radius, agent.top - agent.bottom}),
              agent.velocity);
    });
    for (const ObstacleShape& shape : crowd_.Obstacles()) {
        if (shape.database != bot_.detail->database || !MayBeWithin(BodyOf(shape), here, range)) continue;
        visit(kNone, Length(shape.velocity) > kStandingSpeed ? Kind::Mover : Kind::Fixture, BodyOf(shape),
              shape.velocity);
    }
}

template <class Visit>
void Traffic::ForEachOncomingWalker(const Visit& visit) const {
    ForEachOther(kWalkerSights * SightOf(bot_),
                 [&](std::uint32_t slot, Kind kind, const CurveObstacle& body, Vec2f /*velocity*/) {
                     if (kind == Kind::Walker && IsComingToward(bot_, bots_[slot])) visit(slot, body);
                 });
}

bool Traffic::GoesAfter(std::uint32_t slot) const {
    const AvoidanceSettings& own = bot_.settings.avoidance;
    const AvoidanceSettings& other = bots_[slot].settings.avoidance;
    if (other.mode != AvoidanceMode::Full || (other.avoidedGroups & own.groups) == 0) return true;
    return own.priority != other.priority ? own.priority < other.priority : slot < slot_;
}

/// How far short of a body a vehicle has to stop to get round it without backing up.
double Traffic::RoomToSwerve(const CurveObstacle& body) const {
    const double pair = bot_.settings.radius + body.radius + std::max(body.halfExtents.x, body.halfExtents.z);
    const double radius = 1.2 * bot_.TurnRadius();
    return std::min(radius, Sqrt(pair * pair + 2 * radius * pair) - pair + bot_.settings.radius / 2);
}

void Traffic::Limit(const Hindrance& hindrance, double standOff) {
    const double room = std::max(0.0, hindrance.contact - standOff);
    if (room > road_.room || (room == road_.room && hindrance.contact >= nearest_.contact)) return;
    road_.room = room;
    nearest_ = hindrance;
}

/// Keeps out of the ground that something is about to sweep. Once it is in there, going on is the better way
/// out.
void Traffic::KeepOffMover(const CurveObstacle& body, Vec2f velocity, Kind kind, std::uint32_t slot) {
    const Vec2d from = Vec2d::Of(body.centre);
    const Vec2d to = from + Vec2d::Of(velocity) * bot_.settings.avoidance.timeHorizon;
    const CurveObstacle swept =
        SweptBy(from, to, body.bottom, {body.radius + Length(body.halfExtents), body.top - body.bottom});
    if (GapTo(swept, bot_.stance.position) <= bot_.settings.radius) return;
    if (const std::optional<double> contact = FindContact(bot_, swept)) Limit({kind, slot, *contact}, 0);
}

/// Whether it stands in the way of a vehicle that is not merely queuing behind it.
bool Traffic::HoldsUp(const BotRecord& other) const {
    constexpr float kSameWay = 0.7F;
    const Vec2d here = bot_.stance.position;
    const bool isBehind = Dot(other.wish, bot_.wish) > kSameWay * Length(other.wish) * Length(bot_.wish) &&
                          Dot((other.stance.position - here).Narrow(), bot_.wish) < 0;
    return !isBehind && !other.detail->drive->road.hasFixtureAhead &&
           other.detail->drive->road.stoodSeconds > kLaterPatience &&
           FindContact(other,
                       SweptBy(here, here, bot_.stance.y, {bot_.settings.radius, bot_.settings.height}));
}

/// Where another vehicle is about to park, if it gets there first.
std::optional<CurveObstacle> Traffic::PlaceToBeTaken(std::uint32_t slot) const {
    const BotRecord& other = bots_[slot];
    const Drive& its = *other.detail->drive;
    const double left = its.curve.Length() - its.along;
    if (its.stage != Drive::Stage::OnCourse || left > SightOf(other)) return std::nullopt;
    const Vec3f end = its.curve.Points().back().position;
    const double away = Length(bot_.OffsetTo(end)) + bot_.settings.radius + other.settings.radius;
    const bool hasClaimedIt = GoesAfter(slot) && left < ClaimOf(other);
    if (!hasClaimedIt && left * bot_.settings.maxSpeed > away * other.settings.maxSpeed) return std::nullopt;
    // As a track it is only dear, since there may be no way round.
    CurveObstacle place =
        SweptBy(Vec2d::Of(end), Vec2d::Of(end), end.y, {other.settings.radius, other.settings.height});
    place.isTrack = true;
    return place;
}

bool Traffic::HeedPlaceToBeTaken(std::uint32_t slot) {
    // The room to swerve has this much to spare.
    constexpr double kLeastShare = 0.85;
    const std::optional<CurveObstacle> place = PlaceToBeTaken(slot);
    const std::optional<double> contact = place ? FindContact(bot_, *place) : std::nullopt;
    if (!contact) return false;
    oncoming_ = slot;
    // One that may not back up has to keep the room to steer round, unless the other is waiting for it.
    const Vec2d end = Vec2d::Of(bot_.detail->drive->curve.Points().back().position);
    if (bot_.settings.mayReverse || GapTo(*place, end) < bot_.settings.radius ||
        bots_[slot].detail->drive->road.stoodSeconds > kLaterPatience)
        return false;
    const double standOff = RoomToSwerve(*place);
    if (*contact < kLeastShare * standOff) return true;
    Limit({Kind::Vehicle, slot, *contact}, standOff);
    return false;
}

void Traffic::HeedVehicle(std::uint32_t slot) {
    const BotRecord& other = bots_[slot];
    const bool goesFirst = HeedPlaceToBeTaken(slot);
    if (road_.stoodSeconds > 0 && (heldUp_ == kNone || slot == nearest_.slot) && HoldsUp(other))
        heldUp_ = slot;
    if (AreOnCollisionCourse(bot_, other)) {
        if (oncoming_ == kNone) oncoming_ = slot;
        return;
    }
    if (goesFirst || !GoesAfter(slot)) return;
    const std::span<const TrackPoint> track = other.detail->drive->track;
    const double claim = ClaimOf(other);
    const double range = WayToStop(bot_) + 2 * bot_.settings.maxSpeed * bot_.settings.avoidance.timeHorizon;
    Hindrance first{Kind::Vehicle, slot};
    for (std::size_t index = 1; index < track.size() && track[index - 1].ahead < claim; ++index) {
        const CurveObstacle swept = SweptBy(track[index - 1].position, track[index].position, track[index].y,
                                            {other.settings.radius, other.settings.height});
        if (GapTo(swept, bot_.stance.position) < bot_.settings.radius) return;
        first.contact = std::min(first.contact, FindContact(bot_, swept, range).value_or(HUGE_VAL));
    }
    // One that cannot stop in time goes first.
    if (first.contact != HUGE_VAL && first.contact >= WayToStop(bot_) / 2)
        Limit(first, bot_.settings.radius / 2);
}

void Traffic::Heed(std::uint32_t slot, Kind kind, const CurveObstacle& body, Vec2f velocity) {
    const Drive& drive = *bot_.detail->drive;
    const Vec2d here = drive.track[0].position;
    const bool coversGoal = kind == Kind::Fixture && drive.stage == Drive::Stage::OnCourse &&
                            IsLevelWith(body, drive.curve.Points().back().position.y, bot_.settings.height) &&
                            GapTo(body, Vec2d::Of(drive.curve.Points().back().position)) <
                                bot_.settings.radius + 2 * ChassisOf(bot_).pad;
    isGoalTaken_ = isGoalTaken_ || coversGoal;
    const Vec2d way = (drive.track[1].position - here) * (1 / drive.track[1].ahead);
    if (const std::optional<double> contact = FindContact(bot_, body)) {
        // One that may not back up cannot mend having come too near.
        const bool isLeaving = bot_.settings.mayReverse && Dot(Vec2d::Of(velocity), way) > kStandingSpeed;
        const double standOff = kind == Kind::Walker ? 0
                                : coversGoal         ? bot_.settings.radius / 8
                                                     : RoomToSwerve(body);
        Limit({kind, slot, *contact}, isLeaving ? standOff / 2 : standOff);
        if (kind == Kind::Fixture && !coversGoal && *contact < fixture_.contact)
            fixture_ = {kind, slot, *contact};
    }
    if (kind == Kind::Vehicle) HeedVehicle(slot);
    if (kind == Kind::Mover) KeepOffMover(body, velocity, kind, slot);
    if (kind == Kind::Fixture || slot == kNone || !IsLevelWith(body, bot_.stance.y, bot_.settings.height))
        return;
    // Both move in this tick, so each may close only half of the gap.
    const Vec2d offset = Vec2d::Of(body.centre) - here;
    const double gap = std::max(0.0, Length(offset) - body.radius - bot_.settings.radius);
    if (Dot(offset, way) > 0 && (kind == Kind::Vehicle || Dot(Vec2d::Of(velocity), offset) < 0))
        road_.longestStep = std::min(road_.longestStep, gap / 2 * Length(offset) / Dot(offset, way));
    if (road_.longestStep < road_.room && road_.longestStep < ChassisOf(bot_).pad / 16)
        Limit({kind, slot, 0}, 0);
}

void Traffic::CountYielding(float seconds) {
    const Drive& drive = *bot_.detail->drive;
    if (!bot_.IsUnderway()) {
        road_.yieldedSeconds = 0;
    } else if (drive.stage == Drive::Stage::GivingWay) {
        if (road_.yieldsTo >= bots_.size() || !bots_[road_.yieldsTo].isVehicle)
            road_.yieldedSeconds += seconds;
    } else if (road_.yieldedSeconds > 0) {
        bool isAnyComing = false;
        ForEachOncomingWalker(
            [&](std::uint32_t /*slot*/, const CurveObstacle& /*body*/) { isAnyComing = true; });
        if (!isAnyComing) road_.yieldedSeconds = 0;
    }
}

/// Whether all that came toward it have gone by, or none of them gets on.
bool Traffic::HaveWalkersPassed() const {
    float leastStill = HUGE_VALF;
    ForEachOncomingWalker([&](std::uint32_t slot, const CurveObstacle& /*body*/) {
        leastStill = std::min(leastStill, bots_[slot].headway.stillSeconds);
    });
    const bool hasArrived = bot_.detail->drive->along >= bot_.detail->drive->curve.Length();
    return leastStill == HUGE_VALF ||
           (road_.stoodSeconds > kVainYieldSeconds && (!hasArrived || leastStill > kVainYieldSeconds));
}

/// Whether the one that it gives way to has gone by, or will never.
bool Traffic::HasBeenPassed() const {
    if (road_.yieldsTo >= bots_.size() || !bots_[road_.yieldsTo].detail) return true;
    const BotRecord& other = bots_[road_.yieldsTo];
    if (!other.isVehicle) return road_.HasTurn() || HaveWalkersPassed();
    if (!other.Drives() || !other.IsDriving()) return true;
    const Drive& its = *other.detail->drive;
    const bool hasArrived = bot_.detail->drive->along >= bot_.detail->drive->curve.Length();
    if (road_.stoodSeconds > kVainYieldSeconds && (!hasArrived || its.road.stoodSeconds > kVainYieldSeconds))
        return true;
    if (its.stage != Drive::Stage::OnCourse) return false;
    const double nearest = NearestDistance(its.curve, bot_.stance.position, its.along, its.curve.Length());
    return nearest == its.along && Length(other.stance.position - bot_.stance.position) >
                                       1.5 * (bot_.settings.radius + other.settings.radius);
}

/// The nearest of the oncoming walkers, if it is up against them and has found no way round.
std::uint32_t Traffic::ChooseWalkerToYieldTo() const {
    const bool isDue = road_.failures > 0 ? road_.failures % 2 == 1 : road_.searches >= kSearchesRoundWalkers;
    if (nearest_.kind != Kind::Walker || road_.stoodSeconds == 0 || !isDue) return kNone;
    if (road_.HasTurn() && road_.stoodSeconds < kCrowd.turnSeconds) return kNone;
    std::uint32_t nearest = kNone;
    double least = 3.0 * bot_.settings.radius;
    ForEachOncomingWalker([&](std::uint32_t slot, const CurveObstacle& body) {
        const double gap = GapTo(body, bot_.stance.position);
        if (gap >= least || !IsLevelWith(body, bot_.stance.y, bot_.settings.height)) return;
        least = gap;
        nearest = slot;
    });
    return nearest;
}

/// The bot that it should try to give way to now, if any.
std::uint32_t Traffic::ChooseWhomToYieldTo() const {
    if (const std::uint32_t walker = ChooseWalkerToYieldTo(); walker != kNone) return walker;
    // Every other search is for a way round, which may have opened.
    if (road_.failures % 2 == 0) return kNone;
    if (heldUp_ != kNone) {
        const bool isYielding = bots_[heldUp_].detail->drive->stage == Drive::Stage::GivingWay;
        return !isYielding && (GoesAfter(heldUp_) || road_.failures >= kFailuresOfEarlier) ? heldUp_ : kNone;
    }
    // The one ahead may need this one's place to back into.
    const std::uint32_t its =
        nearest_.kind == Kind::Vehicle ? bots_[nearest_.slot].detail->drive->road.yieldsTo : kNone;
    return its != slot_ ? its : kNone;
}

bool Traffic::HasWaitedEnough() const {
    if (nearest_.kind != Kind::Vehicle) return road_.stoodSeconds > kOthersPatience;
    const Drive& its = *bots_[nearest_.slot].detail->drive;
    return its.errand == CurveErrand::None &&
           std::min(road_.stoodSeconds, its.road.stoodSeconds) >
               (GoesAfter(nearest_.slot) ? kLaterPatience : kOthersPatience);
}

CurveErrand Traffic::ChooseErrand() {
    if (road_.pauseSeconds > 0) return CurveErrand::None;
    const bool isWaiting = road_.stoodSeconds > 0 && road_.isHeldByMover;
    if (isWaiting && !HasWaitedEnough()) return CurveErrand::None;
    if (const std::uint32_t other = ChooseWhomToYieldTo(); other != kNone) {
        road_.yieldsTo = other;
        return CurveErrand::GiveWay;
    }
    const bool mustSwerve = oncoming_ != kNone && bots_[oncoming_].detail->drive->errand == CurveErrand::None;
    return isWaiting || mustSwerve || (road_.hasFixtureAhead && !isGoalTaken_) ? CurveErrand::RoundOthers
                                                                               : CurveErrand::None;
}

double Traffic::SettlingReach() const {
    return kSettlingRadii * bot_.settings.radius + bot_.TurnRadius();
}

void Traffic::AskForWay() const {
    // With its goal taken, it makes no search that could fail.
    const bool hasNoWayRound =
        road_.failures > 0 || (isGoalTaken_ && road_.stoodSeconds > kCrowd.settleSeconds);
    if (!hasNoWayRound || fixture_.slot == kNone || !MakesWayFor(bots_[fixture_.slot], bot_)) return;
    const Drive& drive = *bot_.detail->drive;
    if (isGoalTaken_ && drive.curve.Length() - drive.along < SettlingReach() + road_.room) return;
    AskParkedToMakeWay(bots_, crowd_, slot_, kParkedSights * SightOf(bot_));
}

void Traffic::Direct(float seconds) {
    Drive& drive = *bot_.detail->drive;
    road_.room = road_.longestStep = HUGE_VAL;
    road_.wanted = CurveErrand::None;
    road_.pauseSeconds -= std::min(road_.pauseSeconds, seconds);
    if (bot_.settings.avoidance.mode == AvoidanceMode::Full && drive.track.size() >= 2) {
        ForEachOther(SightOf(bot_) + bot_.settings.radius, [&](const auto&... other) { Heed(other...); });
    }
    road_.hasFixtureAhead = fixture_.kind == Kind::Fixture;
    road_.isHeldByMover = nearest_.kind != Kind::Nothing && nearest_.kind != Kind::Fixture;
    road_.isHeldByWalker = nearest_.kind == Kind::Walker;
    road_.hasGoalTaken = isGoalTaken_ && nearest_.kind == Kind::Fixture &&
                         road_.stoodSeconds > kCrowd.settleSeconds &&
                         drive.curve.Length() - drive.along < SettlingReach();
    CountYielding(seconds);
    if (!bot_.IsFollowing()) road_.wanted = ChooseErrandOfParked(bots_, crowd_, slot_, seconds);
    if (!bot_.IsUnderway() || drive.errand != CurveErrand::None) return;
    if (drive.stage == Drive::Stage::GivingWay) {
        if (HasBeenPassed()) road_.wanted = CurveErrand::Course;
        return;
    }
    if (road_.stoodSeconds == 0) road_.yieldsTo = kNone;
    if (nearest_.kind == Kind::Nothing && oncoming_ == kNone) road_.searches = 0;
    if (drive.stage != Drive::Stage::OnCourse) return;
    AskForWay();
    road_.wanted = ChooseErrand();
    if (road_.wanted == CurveErrand::None) return;
    const bool mayChange = road_.isHeldByMover || oncoming_ != kNone || heldUp_ != kNone;
    const auto failures = static_cast<float>(road_.failures);
    road_.pauseSeconds =
        std::min(mayChange ? kLongestPause : kLongestPauseAtFixture,
                 kPauseGrowth * (static_cast<float>(++road_.searches) + failures * failures / 4));
}

void Traffic::ListWhatToYieldTo(Vector<CurveObstacle>& obstacles) const {
    if (bots_[road_.yieldsTo].isVehicle) {
        AppendTracks(bots_[road_.yieldsTo], HUGE_VAL, obstacles);
        return;
    }
    const std::uint32_t failures = bot_.IsFollowing() ? road_.failures : bot_.detail->drive->parking.searches;
    ForEachOncomingWalker([&](std::uint32_t slot, const CurveObstacle& body) {
        // A parked vehicle may have walkers on both sides, and then has to drive those on one side before it.
        if (bot_.IsFollowing()) obstacles.push_back(body);
        // If no place is off the paths of all, one that is off the first's lets the others go round.
        if (slot == road_.yieldsTo || failures < kFailuresOfEarlier)
            AppendWalkersTracks(bots_[slot], obstacles);
    });
}

void Traffic::ListObstacles(CurveErrand errand, Vector<CurveObstacle>& obstacles) const {
    if (bot_.settings.avoidance.mode != AvoidanceMode::Full) return;
    const double sight = SightOf(bot_);
    // Otherwise those that wait are left out. Meeting them is then a matter of who gives way.
    const bool heedsWaiting =
        errand == CurveErrand::GiveWay ||
        (errand == CurveErrand::RoundOthers && road_.isHeldByMover && road_.stoodSeconds > 0);
    ForEachOther(
        kSearchSights * sight, [&](std::uint32_t slot, Kind kind, const CurveObstacle& body, Vec2f velocity) {
            const bool hasBeenInWay = heedsWaiting && (kind != Kind::Walker || bot_.IsFollowing()) &&
                                      Length(velocity) <= kStandingSpeed &&
                                      MayBeWithin(body, bot_.stance.position,
                                                  kind == Kind::Walker ? 3 * bot_.settings.radius : sight);
            if (kind == Kind::Fixture || hasBeenInWay) obstacles.push_back(body);
            if (kind != Kind::Vehicle || errand == CurveErrand::GiveWay) return;
            const BotRecord& other = bots_[slot];
            if (const std::optional<CurveObstacle> place = PlaceToBeTaken(slot)) obstacles.push_back(*place);
            const double range = kTrackSights * std::max(sight, SightOf(other));
            const bool comesNearer =
                Dot(other.wish, (bot_.stance.position - other.stance.position).Narrow()) > 0 &&
                Dot(other.wish, bot_.wish) <= 0;
            if (MayBeWithin(body, bot_.stance.position, range) &&
                (comesNearer || AreOnCollisionCourse(bot_, other)))
                AppendTracks(other, range, obstacles);
        });
    if (errand == CurveErrand::GiveWay) ListWhatToYieldTo(obstacles);
}

}  // namespace wend::detail
