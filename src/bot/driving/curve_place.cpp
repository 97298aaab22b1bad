#include "bot/driving/curve_place.h"

#include <algorithm>

namespace wend::detail {

GearRun RunAt(const Curve& curve, double distance) {
    const std::span<const CurvePoint> points = curve.Points();
    if (points.size() < 2) return {};
    std::size_t first = std::min(curve.IndexAt(distance), points.size() - 2);
    std::size_t end = first + 1;
    const bool isReverse = points[first].isReverse;
    while (first > 0 && points[first - 1].isReverse == isReverse) --first;
    while (end + 1 < points.size() && points[end].isReverse == isReverse) ++end;
    return {points[first].distance, points[end].distance, isReverse};
}

double HoldDistance(const BotRecord& bot) {
    // The whole body has to stay out of a door that it has yet to ask about.
    return bot.detail->drive->marks[bot.detail->holdPoint] - (bot.awaitsDoor ? bot.settings.radius : 0);
}

double EndOfWay(const BotRecord& bot) {
    const Drive& drive = *bot.detail->drive;
    const std::uint32_t hold = bot.detail->holdPoint;
    const bool holds = drive.stage == Drive::Stage::OnCourse && hold != kNone;
    return std::max(drive.along,
                    std::min(drive.clearUntil, holds ? HoldDistance(bot) : drive.curve.Length()));
}

bool WantsToMove(const BotRecord& bot) {
    const Drive& drive = *bot.detail->drive;
    return bot.IsDriving() && (drive.stage != Drive::Stage::Loose || drive.errand != CurveErrand::None);
}

float SpeedOnCurve(const BotRecord& bot) {
    const Drive& drive = *bot.detail->drive;
    if (drive.curve.IsEmpty()) return 0;
    const bool backs = Dot(bot.motion.velocity, bot.motion.facing) < 0;
    return backs == drive.curve.Points()[drive.curve.IndexAt(drive.along)].isReverse
               ? Length(bot.motion.velocity)
               : 0;
}

double WayToStop(const BotRecord& bot) {
    // Braking is planned with a little to spare.
    constexpr double kSpare = 1.15;
    const double speed = SpeedOnCurve(bot);
    return kSpare * speed * speed / (2.0 * bot.settings.maxAcceleration);
}

bool IsWithinSteering(const BotRecord& bot, const CarPose& pose, const CarPose& other) {
    constexpr double kRadiusShare = 0.125;
    constexpr double kLeastCosine = 0.9;
    const double reach = std::max<double>(kRadiusShare * bot.TurnRadius(), bot.follower.arrivalTolerance);
    return Length(pose.position - other.position) <= reach && Dot(pose.facing, other.facing) >= kLeastCosine;
}

bool IsSamePose(const CarPose& pose, const CarPose& other) {
    constexpr double kSameFacing = 0.004;
    return Length(pose.position - other.position) <= SlackAt(pose.position.Lattice()) / kUnitsPerMetre &&
           Length(pose.facing - other.facing) <= kSameFacing;
}

}  // namespace wend::detail
