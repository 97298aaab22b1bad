#include "bot/driving/curve_survey.h"

#include "bot/driving/curve_place.h"
#include "bot/follow/path_survey.h"
#include "bot/state/directions.h"
#include "walk/standing.h"

namespace wend::detail {
namespace {

/// A smaller rise in cost comes from walking the same arcs by other chords.
constexpr double kDearerCurve = 1.01;

/// Asking for less room than planning does keeps rounding from blocking a curve that was just found.
void BeginSweep(const BotRecord& bot, CarSweep& sweep) {
    Chassis chassis = ChassisOf(bot);
    chassis.pad /= 2;
    chassis.margin = 0;
    sweep.Begin({bot.rules, chassis});
}

/// The bot at a pose near its own.
CarPlace PlaceNear(const BotRecord& bot, const CarPose& pose, CarSweep& sweep) {
    const Rules rules = bot.stance.standing == Standing::Allowed ? bot.rules : WithoutPolicy(bot.rules);
    const MoveEnd end = MoveOnMesh(rules, {bot.stance.face, bot.stance.position, pose.position});
    CarPlace place = sweep.Stand({end.position, pose.facing},
                                 LocateInFace(*rules.mesh, rules.Layer(), end.face, end.position.Lattice()));
    const Drive& drive = *bot.detail->drive;
    if (drive.overlapUntil && drive.along >= *drive.overlapUntil) place.overlapLeft = 0;
    return place;
}

/// Drives as much of an arc as is clear, and returns that share.
double DriveUpToObstruction(CarSweep& sweep, CarPlace& place, const CarArc& arc) {
    const double precision = sweep.GetSetup().chassis.pad;
    double driven = 0;
    double share = 1;
    while (share * arc.Metres() > 2 * precision) {
        share /= 2;
        CarPlace further = place;
        CarFare fare;
        if (!sweep.Drive(further, arc.Part(share), fare)) continue;
        place = further;
        driven += share;
    }
    return driven;
}

void SurveyCurve(BotRecord& bot, CarSweep& sweep) {
    Drive& drive = *bot.detail->drive;
    const std::span<const CurvePoint> points = drive.curve.Points();
    CarPlace place = PlaceNear(bot, PoseAt(drive.curve, drive.along), sweep);
    if (!drive.overlapUntil) drive.overlapUntil = place.overlapLeft > 0 ? drive.curve.Length() : 0;
    if (place.overlapLeft > 0) place.overlapLeft = HUGE_VALF;
    drive.costs.resize(points.size(), HUGE_VALF);
    drive.clearUntil = HUGE_VAL;
    double before = 0;
    double now = 0;
    for (std::size_t index = drive.curve.IndexAt(drive.along); index + 1 < points.size(); ++index) {
        const double begin = std::max(drive.along, points[index].distance);
        const double length = points[index + 1].distance - begin;
        const CarArc arc{points[index].curvature, points[index].isReverse ? -length : length};
        if (begin > drive.along) place.pose = CarPose::Of(points[index]);
        if (place.overlapLeft == 0) drive.overlapUntil = std::min(*drive.overlapUntil, begin);
        CarPlace end = place;
        CarFare fare;
        if (!sweep.Drive(end, arc, fare)) {
            const NavTag* tag = sweep.GetObstruction();
            drive.clearUntil = begin + length * DriveUpToObstruction(sweep, place, arc);
            if (bot.IsFollowing() && drive.stage == Drive::Stage::OnCourse) {
                Block(
                    bot, Blockage::OnPath,
                    {.kind = BotEventKind::Blocked, .position = place.pose.position.At(place.y), .tag = tag});
            }
            return;
        }
        place = end;
        before += std::exchange(drive.costs[index], static_cast<float>(fare.cost));
        now += fare.cost;
    }
    bot.survey.Unblock();
    if (!bot.IsFollowing() || now <= kDearerCurve * before) return;
    bot.survey.isDearer = true;
    bot.Raise({.kind = BotEventKind::CostChanged,
               .position = bot.stance.reported,
               .cost = static_cast<float>(now)});
}

}  // namespace

void CheckCurve(BotRecord& bot, CarSweep& sweep) {
    Drive& drive = *bot.detail->drive;
    if (!bot.UsesMesh() || bot.stance.face == kNone || drive.curve.IsEmpty()) return;
    const Mesh& mesh = *bot.rules.mesh;
    const bool mayHaveOpened = drive.clearUntil != HUGE_VAL && bot.detail->surveyedRevision != mesh.revision;
    if (!bot.survey.isDue && !mayHaveOpened && !drive.readOnGround.HaveChanged(mesh) &&
        !drive.readAtHome.HaveChanged(mesh.Home()))
        return;
    BeginSweep(bot, sweep);
    SurveyCurve(bot, sweep);
    drive.readOnGround = sweep.ReadOnGround();
    drive.readAtHome = sweep.ReadAtHome();
    bot.detail->surveyedRevision = mesh.revision;
    bot.survey.isDue = false;
}

void WatchWalls(BotRecord& bot, CarSweep& sweep) {
    constexpr double kReachRadii = 3;
    constexpr double kStaleRadii = 0.1;
    Drive& drive = *bot.detail->drive;
    const double radius = bot.settings.radius;
    if (drive.toWallFrom && Length(*drive.toWallFrom - bot.stance.position) < kStaleRadii * radius) return;
    drive.toWall = {};
    if (!bot.UsesMesh() || bot.stance.face == kNone) return;
    BeginSweep(bot, sweep);
    const Vec2f toWall =
        sweep.FindWall(bot.stance.face, bot.stance.position, bot.stance.y, kReachRadii * radius).Narrow();
    // Walkers come nearer to a wall than the ground of a larger body does.
    const Mesh& mesh = *bot.rules.mesh;
    drive.toWall = WithLength(toWall, Length(toWall) + mesh.body.radius - mesh.Home().body.radius);
    drive.toWallFrom = bot.stance.position;
}

bool MayDrive(const BotRecord& bot, const CarArc& arc, CarSweep& sweep) {
    if (!bot.UsesMesh()) return true;
    BeginSweep(bot, sweep);
    CarPlace place = PlaceNear(bot, PoseOf(bot), sweep);
    CarFare fare;
    return sweep.Drive(place, arc, fare);
}

}  // namespace wend::detail
