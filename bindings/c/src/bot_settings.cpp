#include "bot_settings.h"

#include <utility>

namespace wend::c {

WendBotSettings ToC(const BotSettings& settings) {
    static_assert(static_cast<int>(AvoidanceMode::Off) == WEND_AVOIDANCE_OFF);
    return {.structSize = sizeof(WendBotSettings),
            .body = {settings.radius == kRadiusOfMesh ? 0 : settings.radius,
                     settings.height == kHeightOfMesh ? 0 : settings.height},
            .maxSpeed = settings.maxSpeed,
            .maxAcceleration = settings.maxAcceleration,
            .maxTurnRate = settings.maxTurnRate,
            .margin = ToC(settings.margin),
            .turnRadius = settings.turnRadius,
            .mayReverse = ToC(settings.mayReverse),
            .headsForUnloadedGoals = ToC(settings.headsForUnloadedGoals),
            .hooking = ToC(settings.hooking),
            .avoidance = static_cast<WendAvoidance>(settings.avoidance.mode),
            .priority = settings.avoidance.priority,
            .groups = settings.avoidance.groups,
            .avoidedGroups = settings.avoidance.avoidedGroups,
            .timeHorizon = settings.avoidance.timeHorizon};
}

WendResult FromC(const WendBotSettings& given, BotSettings& settings) {
    if (!std::in_range<std::int16_t>(given.priority))
        return Fail(WEND_ERROR_INVALID_ARGUMENT, {"'priority' is not between -32768 and 32767"});
    settings = {.radius = given.body.radius == 0 ? kRadiusOfMesh : given.body.radius,
                .height = given.body.height == 0 ? kHeightOfMesh : given.body.height,
                .maxSpeed = given.maxSpeed,
                .maxAcceleration = given.maxAcceleration,
                .maxTurnRate = given.maxTurnRate,
                .hooking = FromC(given.hooking),
                .avoidance = {.priority = static_cast<std::int16_t>(given.priority),
                              .groups = given.groups,
                              .avoidedGroups = given.avoidedGroups,
                              .timeHorizon = given.timeHorizon},
                .headsForUnloadedGoals = given.headsForUnloadedGoals != 0,
                .margin = UnlessAuto(given.margin),
                .turnRadius = given.turnRadius,
                .mayReverse = given.mayReverse != 0};
    return TakeEnum(given.avoidance, WEND_AVOIDANCE_OFF, "avoidance", settings.avoidance.mode);
}

WendFollowerSettings ToC(const FollowerSettings& settings) {
    return {.structSize = sizeof(WendFollowerSettings),
            .cornerDistance = settings.cornerDistance,
            .maxSwing = settings.maxSwing,
            .arrivalTolerance = settings.arrivalTolerance,
            .stuckSeconds = settings.stuckSeconds,
            .jumpHeight = settings.jumpHeight,
            .minJumpSeconds = settings.minJumpSeconds,
            .climbSpeed = settings.climbSpeed,
            .maxSideAcceleration = settings.maxSideAcceleration,
            .reverseSpeedShare = settings.reverseSpeedShare};
}

FollowerSettings FromC(const WendFollowerSettings& given) {
    return {.cornerDistance = given.cornerDistance,
            .maxSwing = given.maxSwing,
            .arrivalTolerance = given.arrivalTolerance,
            .stuckSeconds = given.stuckSeconds,
            .jumpHeight = given.jumpHeight,
            .minJumpSeconds = given.minJumpSeconds,
            .climbSpeed = given.climbSpeed,
            .maxSideAcceleration = given.maxSideAcceleration,
            .reverseSpeedShare = given.reverseSpeedShare};
}

WendNavigatorSettings ToC(const NavigatorSettings& settings) {
    return {.structSize = sizeof(WendNavigatorSettings),
            .closestDistance = settings.closest,
            .replanInterval = settings.replanInterval,
            .goalSlack = settings.goalSlack,
            .replansWhenDearer = ToC(settings.replanWhenDearer),
            .replanForGain = settings.replanForGain,
            .waitForRoute = settings.waitForRoute,
            .waitForSector = settings.waitForSector,
            .closeSeconds = settings.closeSeconds,
            .maxRetries = settings.maxRetries,
            .resampleSpacing = settings.resampleSpacing,
            .stopBefore = settings.stopBefore};
}

NavigatorSettings FromC(const WendNavigatorSettings& given) {
    return {.resampleSpacing = given.resampleSpacing,
            .stopBefore = given.stopBefore,
            .closest = given.closestDistance,
            .replanInterval = given.replanInterval,
            .goalSlack = given.goalSlack,
            .replanWhenDearer = given.replansWhenDearer != 0,
            .waitForRoute = given.waitForRoute,
            .closeSeconds = given.closeSeconds,
            .maxRetries = given.maxRetries,
            .waitForSector = given.waitForSector,
            .replanForGain = given.replanForGain};
}

}  // namespace wend::c
