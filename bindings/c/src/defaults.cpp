// The defaults of the structs that can grow. They come from C++'s own wherever it has one.
#include "bot_settings.h"
#include "wend/bake/bake_settings.h"
#include "wend/world/world.h"

namespace wend::c {

template <>
WendVolumeDesc Default() {
    return {.structSize = sizeof(WendVolumeDesc)};
}

template <>
WendObstacleDesc Default() {
    const BoxObstacle box;
    return {.structSize = sizeof(WendObstacleDesc),
            .halfExtents = ToC(box.halfExtents),
            .radius = CylinderObstacle().radius,
            .height = box.height};
}

template <>
WendLinkDesc Default() {
    return {.structSize = sizeof(WendLinkDesc),
            .cost = WEND_AUTO,
            .arcHeight = WEND_AUTO,
            .hookingRadius = WEND_AUTO,
            .maxRadius = HUGE_VALF,
            .maxHeight = HUGE_VALF,
            .tag = {.name = "link"}};
}

template <>
WendLevel Default() {
    return {.structSize = sizeof(WendLevel)};
}

template <>
WendBakeSettings Default() {
    const BakeSettings usual;
    return {.structSize = sizeof(WendBakeSettings),
            .threads = 1,
            .agent = ToC(usual.agent),
            .minIslandArea = usual.minIslandArea,
            .maxJumpHeight = usual.generatedLinks.maxJumpHeight,
            .linkSpacing = usual.generatedLinks.spacing};
}

template <>
WendPolicyDesc Default() {
    return {.structSize = sizeof(WendPolicyDesc), .canJump = 1, .canClimb = 1};
}

template <>
WendDatabaseSettings Default() {
    const DatabaseSettings usual;
    return {sizeof(WendDatabaseSettings), ToC(usual.useLandmarks), usual.maxPreparedBytes};
}

template <>
WendBudget Default() {
    const WorldBudget usual;
    return {sizeof(WendBudget), 0, usual.database.editSteps, usual.database.upkeepSteps, usual.queries.steps};
}

template <>
WendPathOptions Default() {
    return {.structSize = sizeof(WendPathOptions),
            .hooking = ToC(HookingTolerance()),
            .tolerance = detail::PathRequest().tolerance};
}

template <>
WendRayOptions Default() {
    return {.structSize = sizeof(WendRayOptions),
            .hooking = ToC(HookingTolerance{.sideways = 0}),
            .costMode = WEND_COST_ALONG_3D_AXIS};
}

template <>
WendPointOptions Default() {
    return {.structSize = sizeof(WendPointOptions), .hooking = ToC(HookingTolerance{.sideways = 5})};
}

template <>
WendWorldSettings Default() {
    const WorldSettings usual;
    return {sizeof(WendWorldSettings), usual.threads, usual.queue.maxActiveQueries};
}

template <>
WendBotDesc Default() {
    return {.structSize = sizeof(WendBotDesc), .facing = {1, 0, 0}};
}

template <>
WendBotSettings Default() {
    return ToC(BotSettings());
}

template <>
WendFollowerSettings Default() {
    return ToC(FollowerSettings());
}

template <>
WendNavigatorSettings Default() {
    return ToC(NavigatorSettings());
}

}  // namespace wend::c

using namespace wend::c;

WendResult wend_default_volume_desc(WendVolumeDesc* desc, size_t size) {
    return Give(Default<WendVolumeDesc>(), desc, size, "desc");
}

WendResult wend_default_obstacle_desc(WendObstacleDesc* desc, size_t size) {
    return Give(Default<WendObstacleDesc>(), desc, size, "desc");
}

WendResult wend_default_link_desc(WendLinkDesc* desc, size_t size) {
    return Give(Default<WendLinkDesc>(), desc, size, "desc");
}

WendResult wend_default_level(WendLevel* level, size_t size) {
    return Give(Default<WendLevel>(), level, size, "level");
}

WendResult wend_default_bake_settings(WendBakeSettings* settings, size_t size) {
    return Give(Default<WendBakeSettings>(), settings, size, "settings");
}

WendResult wend_default_policy_desc(WendPolicyDesc* desc, size_t size) {
    return Give(Default<WendPolicyDesc>(), desc, size, "desc");
}

WendResult wend_default_database_settings(WendDatabaseSettings* settings, size_t size) {
    return Give(Default<WendDatabaseSettings>(), settings, size, "settings");
}

WendResult wend_default_budget(WendBudget* budget, size_t size) {
    return Give(Default<WendBudget>(), budget, size, "budget");
}

WendResult wend_default_path_options(WendPathOptions* options, size_t size) {
    return Give(Default<WendPathOptions>(), options, size, "options");
}

WendResult wend_default_ray_options(WendRayOptions* options, size_t size) {
    return Give(Default<WendRayOptions>(), options, size, "options");
}

WendResult wend_default_point_options(WendPointOptions* options, size_t size) {
    return Give(Default<WendPointOptions>(), options, size, "options");
}

WendResult wend_default_world_settings(WendWorldSettings* settings, size_t size) {
    return Give(Default<WendWorldSettings>(), settings, size, "settings");
}

WendResult wend_default_bot_desc(WendBotDesc* desc, size_t size) {
    return Give(Default<WendBotDesc>(), desc, size, "desc");
}

WendResult wend_default_bot_settings(WendBotSettings* settings, size_t size) {
    return Give(Default<WendBotSettings>(), settings, size, "settings");
}

WendResult wend_default_follower_settings(WendFollowerSettings* settings, size_t size) {
    return Give(Default<WendFollowerSettings>(), settings, size, "settings");
}

WendResult wend_default_navigator_settings(WendNavigatorSettings* settings, size_t size) {
    return Give(Default<WendNavigatorSettings>(), settings, size, "settings");
}
