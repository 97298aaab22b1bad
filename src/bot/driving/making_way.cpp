#include "bot/driving/making_way.h"

#include <algorithm>

#include "bot/driving/curve_place.h"
#include "bot/driving/oncoming_walkers.h"
#include "bot/driving/tracks.h"
#include "bot/follow/resting.h"

namespace wend::detail {
namespace {

/// In seconds: how long a walker tries to get round it, and how long it waits for its own way to clear.
constexpr float kWalkersPatience = 2;
constexpr float kShuntingPatience = 5;
/// It looks round this often, in seconds. After a search it is that times their number squared, up to the
/// longest.
constexpr float kFirstShuntingPause = 0.5F;
constexpr float kLongestShuntingPause = 20;
/// After so many searches that did not bring it back, it stays where it is.
constexpr std::uint32_t kMostSearchesForPost = 5;
/// It does not go back while anyone within this many times its sight has yet to pass.
constexpr double kPassingSights = 2;

bool MayShunt(const BotRecord& bot) {
    return bot.CanWalk() && bot.settings.maxSpeed > 0 && bot.settings.avoidance.mode == AvoidanceMode::Full;
}

bool AreLevel(const BotRecord& bot, float feet, float height) {
    return bot.stance.y < feet + height && feet < bot.stance.y + bot.settings.height;
}

/// Whether it is too near to a place for the other to stand there.
bool Covers(const BotRecord& vehicle, Vec3f place, const BotRecord& other) {
    return AreLevel(vehicle, place.y, other.settings.height) &&
           Length(vehicle.OffsetTo(place)) <
               kCrowd.comfortPairs * (vehicle.settings.radius + other.settings.radius);
}

/// A walker that has tried in vain to get round it, if there is one.
std::uint32_t FindBarredWalker(std::span<const BotRecord> bots, const Crowd& crowd, const BotRecord& bot) {
    std::uint32_t barred = kNone;
    // One that foresees no way past stops well short.
    const float range = 2 * (bot.settings.radius + crowd.GreatestRadius()) +
                        crowd.GreatestSpeed() * bot.settings.avoidance.timeHorizon;
    crowd.ForEachAround(bot.stance.position.Narrow(), range, [&](std::uint32_t slot) {
        const BotRecord& walker = bots[slot];
        if (!walker.detail || walker.isVehicle) return;
        if (walker.headway.stillSeconds < kWalkersPatience &&
            walker.headway.verdict != Headway::Verdict::Stuck)
            return;
        const double pair = bot.settings.radius + walker.settings.radius;
        if (MakesWayFor(bot, walker) && AreLevel(bot, walker.stance.y, walker.settings.height) &&
            Length(walker.stance.position - bot.stance.position) <
                2 * pair + walker.settings.maxSpeed * walker.settings.avoidance.timeHorizon &&
            IsAboutToPass(walker, bot.stance.position, pair) &&
            !Covers(bot, walker.Points().back().position, walker))
            barred = std::min(barred, slot);
    });
    return barred;
}

/// Whether it would meet anyone on its way back, or shut the way again.
bool HasAnyoneYetToPass(std::span<const BotRecord> bots, const Crowd& crowd, const BotRecord& bot) {
    bool isFound = false;
    const auto range =
        static_cast<float>(kPassingSights * SightOf(bot) + Length(bot.OffsetTo(bot.rest.post)));
    crowd.ForEachAround(bot.stance.position.Narrow(), range, [&](std::uint32_t slot) {
        const BotRecord& other = bots[slot];
        if (isFound || !other.detail || !MakesWayFor(bot, other)) return;
        isFound = IsAboutToPass(other, bot.stance.position, ReachOfPullingAside(bot, other)) ||
                  IsAboutToPass(other, Vec2d::Of(bot.rest.post), bot.settings.radius + other.settings.radius);
    });
    return isFound;
}

CurveErrand ChooseErrandOfStanding(std::span<const BotRecord> bots, const Crowd& crowd, BotRecord& bot,
                                   std::uint32_t askedBy) {
    Drive& drive = *bot.detail->drive;
    const bool stillAsks =
        askedBy < bots.size() && bots[askedBy].detail && bots[askedBy].Drives() && bots[askedBy].IsUnderway();
    drive.road.yieldsTo = stillAsks ? askedBy : FindBarredWalker(bots, crowd, bot);
    if (drive.road.yieldsTo != kNone) return CurveErrand::GiveWay;
    if (bot.rest.phase == Rest::Phase::AtPost) {
        drive.parking.searches = 0;
    } else if (drive.parking.searches >= kMostSearchesForPost) {
        LeavePost(bot);
    } else if (!HasAnyoneYetToPass(bots, crowd, bot)) {
        return CurveErrand::ToPost;
    }
    return CurveErrand::None;
}

}  // namespace

bool MakesWayFor(const BotRecord& vehicle, const BotRecord& other) {
    return vehicle.Drives() && !vehicle.IsFollowing() && MayShunt(vehicle) &&
           (vehicle.settings.avoidance.avoidedGroups & other.settings.avoidance.groups) != 0;
}

void AskParkedToMakeWay(std::span<BotRecord> bots, const Crowd& crowd, std::uint32_t slot, double length) {
    const BotRecord& bot = bots[slot];
    const Drive& drive = *bot.detail->drive;
    const double end = std::min(drive.curve.Length(), drive.along + length);
    if (end <= drive.along) return;
    const auto range = static_cast<float>(end - drive.along) + bot.settings.radius + crowd.GreatestRadius();
    crowd.ForEachAround(bot.stance.position.Narrow(), range, [&](std::uint32_t other) {
        const BotRecord& parked = bots[other];
        if (!parked.detail || !MakesWayFor(parked, bot) ||
            Covers(parked, drive.curve.Points().back().position, bot))
            return;
        const double nearest = NearestDistance(drive.curve, parked.stance.position, drive.along, end);
        if (nearest > drive.along && Covers(parked, drive.curve.Sample(nearest).position, bot))
            parked.detail->drive->parking.askedBy = slot;
    });
}

CurveErrand ChooseErrandOfParked(std::span<BotRecord> bots, const Crowd& crowd, std::uint32_t slot,
                                 float seconds) {
    BotRecord& bot = bots[slot];
    Drive& drive = *bot.detail->drive;
    drive.parking.pauseSeconds -= std::min(drive.parking.pauseSeconds, seconds);
    if (bot.IsShunting() && drive.road.stoodSeconds > kShuntingPatience) EndShunting(bot, false);
    if (!MayShunt(bot) || bot.IsShunting() || drive.errand != CurveErrand::None ||
        drive.parking.pauseSeconds > 0 || bot.motion.velocity != Vec2f{})
        return CurveErrand::None;
    const CurveErrand errand =
        ChooseErrandOfStanding(bots, crowd, bot, std::exchange(drive.parking.askedBy, kNone));
    const float searches = errand == CurveErrand::None ? 1 : static_cast<float>(++drive.parking.searches);
    drive.parking.pauseSeconds = std::min(kLongestShuntingPause, kFirstShuntingPause * searches * searches);
    return errand;
}

void BeginShunting(BotRecord& bot, CurveErrand errand) {
    Drive& drive = *bot.detail->drive;
    drive.road.stoodSeconds = 0;
    drive.stage = errand == CurveErrand::ToPost ? Drive::Stage::Returning : Drive::Stage::GivingWay;
    if (bot.rest.phase == Rest::Phase::AtPost) TakePost(bot, bot.stance.position.At(bot.stance.y));
}

void EndShunting(BotRecord& bot, bool isThere) {
    Drive& drive = *bot.detail->drive;
    const Drive::Stage stage = std::exchange(drive.stage, Drive::Stage::Loose);
    drive.road.yieldsTo = kNone;
    if (!isThere) return;
    drive.parking = {};
    if (stage == Drive::Stage::Returning) LeavePost(bot);
}

}  // namespace wend::detail
