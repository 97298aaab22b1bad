#include "bot/driving/tracks.h"

#include <algorithm>

#include "bot/driving/curve_place.h"
#include "bot/follow/steering.h"
#include "core/maths/elementary.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// The points of a track begin this many turning radii apart, and each gap is wider than the last by a
/// factor.
constexpr double kFirstGap = 0.125;
constexpr double kGapGrowth = 1.08;

/// At most how far the curve is from the chord between two points of a track.
double StrayOf(const BotRecord& bot, const TrackPoint& from, const TrackPoint& to) {
    const double length = to.ahead - from.ahead;
    const double chord = Length(to.position - from.position);
    return std::min(CarArc{1.0 / bot.TurnRadius(), length}.Bulge(),
                    Sqrt(std::max(0.0, length * length - chord * chord)) / 2);
}

}  // namespace

double SightOf(const BotRecord& bot) {
    const BotSettings& settings = bot.settings;
    return 2.0 * BrakingDistance(bot) + 3.0 * bot.TurnRadius() + 4.0 * settings.radius +
           2.0 * settings.maxSpeed * std::max(settings.avoidance.timeHorizon, bot.detail->drive->lastSeconds);
}

void LayTrack(BotRecord& bot) {
    Drive& drive = *bot.detail->drive;
    drive.track.clear();
    if (drive.curve.IsEmpty() || !bot.CanWalk() || bot.settings.avoidance.mode == AvoidanceMode::Off) return;
    const double end =
        std::min(EndOfWay(bot), drive.along + (WantsToMove(bot) ? SightOf(bot) : WayToStop(bot)));
    if (end <= drive.along) return;
    drive.track.push_back({PoseOf(bot).position, bot.stance.y, 0});
    double gap = kFirstGap * ChassisOf(bot).turnRadius;
    double runEnd = 0;
    for (double distance = drive.along; distance < end; gap *= kGapGrowth) {
        if (distance >= runEnd) runEnd = RunAt(drive.curve, distance).end;
        distance = std::min({distance + gap, runEnd, end});
        const float y = bot.UsesMesh() ? drive.curve.Sample(distance).position.y : bot.stance.y;
        drive.track.push_back({PoseAt(drive.curve, distance).position, y, distance - drive.along});
    }
}

std::optional<double> FindContact(const BotRecord& bot, const CurveObstacle& obstacle, double range) {
    constexpr int kHalvings = 12;
    constexpr double kRounding = 1e-3;
    const std::span<const TrackPoint> track = bot.detail->drive->track;
    const double room = bot.settings.radius + ChassisOf(bot).pad / 2;
    for (std::size_t index = 1; index < track.size() && track[index - 1].ahead < range; ++index) {
        const TrackPoint& from = track[index - 1];
        const TrackPoint& to = track[index];
        if (!MayBeWithin(obstacle, from.position, room + to.ahead - from.ahead) ||
            !IsLevelWith(obstacle, from.y, bot.settings.height))
            continue;
        // The chords get shorter as it comes nearer, so what only they touch never stops it.
        const double least =
            std::min(room, GapTo(obstacle, from.position) - kRounding) - StrayOf(bot, from, to);
        if (GapTo(obstacle, from.position, to.position) >= least) continue;
        double clear = 0;
        double share = 0.5;
        for (int halving = 0; halving < kHalvings; ++halving, share /= 2) {
            const Vec2d further = from.position + (to.position - from.position) * (clear + share);
            if (GapTo(obstacle, from.position, further) >= room) clear += share;
        }
        return Blend(from.ahead, to.ahead, clear);
    }
    return std::nullopt;
}

CurveObstacle SweptBy(Vec2d from, Vec2d to, float y, const Body& body) {
    const double length = Length(to - from);
    return {.centre = ((from + to) * 0.5).Narrow(),
            .axis = length > 0 ? ((to - from) * (1 / length)).Narrow() : Vec2f{1, 0},
            .halfExtents = {static_cast<float>(length / 2), 0},
            .radius = body.radius,
            .bottom = y,
            .top = y + body.height};
}

bool AreOnCollisionCourse(const BotRecord& bot, const BotRecord& other) {
    constexpr double kHeadOn = -0.5;
    const std::span<const TrackPoint> own = bot.detail->drive->track;
    const std::span<const TrackPoint> theirs = other.detail->drive->track;
    const double sight = std::max(SightOf(bot), SightOf(other));
    const double pair = bot.settings.radius + other.settings.radius;
    for (std::size_t mine = 1; mine < own.size(); ++mine) {
        const Vec2d way = own[mine].position - own[mine - 1].position;
        for (std::size_t its = 1; its < theirs.size() && own[mine - 1].ahead + theirs[its - 1].ahead < sight;
             ++its) {
            const Vec2d otherWay = theirs[its].position - theirs[its - 1].position;
            if (Dot(way, otherWay) >= kHeadOn * Length(way) * Length(otherWay) ||
                std::fabs(own[mine].y - theirs[its].y) > bot.settings.height)
                continue;
            const double stray =
                StrayOf(bot, own[mine - 1], own[mine]) + StrayOf(other, theirs[its - 1], theirs[its]);
            if (DistanceBetweenChords(own[mine - 1].position, own[mine].position, theirs[its - 1].position,
                                      theirs[its].position) < pair - stray)
                return true;
        }
    }
    return false;
}

void AppendTracks(const BotRecord& bot, double length, Vector<CurveObstacle>& obstacles) {
    constexpr double kShiftRadii = 0.06;
    const Drive& drive = *bot.detail->drive;
    const double shift = kShiftRadii * bot.settings.radius;
    const double stray = ChassisOf(bot).pad * 2;
    const double end = std::min(drive.curve.Length(), drive.along + length);
    const double piece = Sqrt(8 * stray * ChassisOf(bot).turnRadius);
    for (double from = drive.along; from < end;) {
        const CurvePoint start = drive.curve.Sample(from);
        const double straightEnd =
            start.curvature == 0 ? drive.curve.Points()[drive.curve.IndexAt(from) + 1].distance : from;
        const double to = std::min({std::max(from + piece, straightEnd), RunAt(drive.curve, from).end, end});
        // Moved toward its driver's right, it leaves the side open on which the two keep right.
        const Vec2d aside = LeftOf(Vec2d::Of(start.facing)) * (start.isReverse ? -shift : shift);
        const Body body{static_cast<float>(bot.settings.radius + shift + stray), bot.settings.height};
        obstacles.push_back(SweptBy(Vec2d::Of(start.position) + aside,
                                    PoseAt(drive.curve, to).position + aside, start.position.y, body));
        obstacles.back().isTrack = true;
        from = to;
    }
}

}  // namespace wend::detail
