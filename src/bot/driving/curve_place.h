#pragma once

#include "bot/state/bot_record.h"

// Where a vehicle is on its curve, and how far it may go.
namespace wend::detail {

/// Where it is. A character that lags is steered by where it would come to rest, which answers at once.
inline CarPose PoseOf(const BotRecord& bot) {
    const bool isOwn = bot.control.updatesPosition && !bot.stance.isMisplaced;
    return CarPose::Of(
        isOwn ? bot.stance.position
              : Vec2d::Of(bot.stance.reported) + Vec2d::Of(bot.pace.coast) + bot.detail->drive->roundedOff,
        bot.motion.facing);
}

inline Chassis ChassisOf(const BotRecord& bot) {
    return Chassis::Of(bot.TurnRadius(), bot.settings.radius, bot.settings.margin);
}

/// A part of a curve that is driven in one gear.
struct GearRun {
    double begin = 0;
    double end = 0;
    bool isReverse = false;
};
/// At a change of gear, the run that follows.
GearRun RunAt(const Curve& curve, double distance);

/// Where on its curve a bot that is on course and has a hold point waits.
double HoldDistance(const BotRecord& bot);

/// How far along its curve it has to stop for its own reasons: the end, a hold point, or what an edit has
/// shut.
double EndOfWay(const BotRecord& bot);

/// Whether it goes on along its curve, and does not merely brake there.
bool WantsToMove(const BotRecord& bot);
/// Its speed in the gear that it is in; zero if it has no curve.
float SpeedOnCurve(const BotRecord& bot);

/// How far it goes if it brakes now.
double WayToStop(const BotRecord& bot);

/// Whether a pose is so near to another that a vehicle can steer from one onto the other's curve.
bool IsWithinSteering(const BotRecord& bot, const CarPose& pose, const CarPose& other);

/// Whether the two differ only by rounding.
bool IsSamePose(const CarPose& pose, const CarPose& other);

}  // namespace wend::detail
