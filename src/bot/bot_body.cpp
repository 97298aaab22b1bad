#include "bot/bot_body.h"

#include <algorithm>

#include "bot/follow/placement.h"

namespace wend::detail {
namespace {

constexpr float kWallRounding = 0.02F;

/// Zero would stand for the mesh's size.
float AskedSize(float given, float ofMesh) {
    constexpr float kPoint = 1e-9F;
    constexpr float kLargest = 1000;
    return given == ofMesh ? 0 : std::clamp(given, kPoint, kLargest);
}

/// Drops all that the bot knows by the numbers and addresses of a mesh that it is leaving.
void LeaveMesh(BotRecord& bot) {
    ForgetGround(bot);
    bot.stance.triangle = {};
    bot.stance.tag = {};
    bot.seenRevision = 0;
    bot.narrows = {};
    bot.course.DoubtSight();
    BotDetail& detail = *bot.detail;
    detail.sideTags.clear();
    detail.cells.clear();
    detail.narrows.cells.clear();
    detail.surveyedRevision = 0;
}

}  // namespace

BodyFit FitFor(const BotDetail& detail, const BotSettings& given) {
    BodyFit fit{.asked = {AskedSize(given.radius, kRadiusOfMesh), AskedSize(given.height, kHeightOfMesh)},
                .isOfBot = true,
                .real = {AgentShape{}.radius, AgentShape{}.height},
                .ground = detail.fit.ground};
    if (detail.database != nullptr)
        fit.Renew(*detail.database, detail.logic.InForce().kind == LogicKind::PerTriangle);
    return fit;
}

bool FitBody(BotRecord& bot) {
    BotDetail& detail = *bot.detail;
    BodyFit fit = FitFor(detail, detail.givenSettings);
    bot.settings = detail.givenSettings;
    if (fit.asked.radius == 0) bot.settings.radius = fit.real.radius;
    if (fit.asked.height == 0) bot.settings.height = fit.real.height;
    // Put or sent right beside a wall, it takes the nearest place that it fits. Any beyond the wall is
    // further.
    if (fit.ground)
        bot.settings.hooking.sideways =
            std::max(bot.settings.hooking.sideways, Access::GetMesh(*fit.ground).body.radius + kWallRounding);
    const bool changesMesh = fit.ground != detail.fit.ground;
    const bool changesSize = fit.real != detail.fit.real;
    if (changesMesh) LeaveMesh(bot);
    detail.fit = std::move(fit);
    return changesMesh || changesSize;
}

}  // namespace wend::detail
