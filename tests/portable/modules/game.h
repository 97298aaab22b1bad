#pragma once

// What a game and its plugin both know. Each compiles a copy of its own, with its own addresses.

#include <memory>

#include "wend/navdata/nav_data_builder.h"
#include "wend/query/ray_can_go_query.h"
#include "wend/world/world.h"

#ifdef _WIN32
#define PLUGIN_API extern "C" __declspec(dllexport)
#else
#define PLUGIN_API extern "C" __attribute__((visibility("default")))
#endif

namespace game {

struct Keys {
    bool hasKey = false;
};

struct Purse {
    int coins = 0;
};

struct KeyHolder : wend::TraverseLogicWithCostPerNavTag<> {
    using UserData = const Keys;
    static bool CanTraverseNavTag(const Keys* keys, const wend::NavTag& tag, float* costMultiplier) {
        if (tag.Is("mud")) *costMultiplier = 3;
        return !tag.Is("gate") || keys->hasKey;
    }
};

inline constexpr wend::Vec3f kStart{1, 0, 2};
inline constexpr wend::Vec3f kGoal{19, 0, 2};
/// 13 m of plain ground, and 5 m of mud.
inline constexpr float kCostWithKey = 13 + 5 * 3;

inline wend::NavData MakeLane() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {20, 0, 0}, {20, 0, 4}, {0, 0, 4}});
    builder.PaintTag(wend::Prism::FromBox({{3, -1, -1}, {8, 1, 5}}), "mud");
    builder.PaintTag(wend::Prism::FromBox({{12, -1, -1}, {13, 1, 5}}), "gate");
    return *builder.Build();
}

/// What a plugin that shares the game's Wend offers. Each function runs the plugin's copy of Wend's
/// templates.
struct Plugin {
    std::shared_ptr<const wend::NavigationProfileBase> (*makeProfile)();
    wend::BotUserData (*wrapKeys)(const Keys* keys);
    wend::BotUserData (*wrapPurse)(const Purse* purse);
    /// Of a type that the game has too, under the same name, in an unnamed namespace.
    wend::BotUserData (*wrapSecret)();
    const Keys* (*readKeys)(const wend::Bot& bot);
    std::shared_ptr<wend::AStarQuery<KeyHolder>> (*makeSearch)();
    float (*shoot)(wend::RayCanGoQuery<KeyHolder>& ray, const Keys* keys);
    wend::VolumeId (*spillMud)(wend::Database& database);
    void (*countArrivals)(const wend::Bot& bot, int* count);
};

}  // namespace game
