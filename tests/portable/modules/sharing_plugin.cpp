// A plugin that uses the same shared Wend as the game.

#include "game.h"
#include "wend/bot/signals.h"

namespace {

struct Secret {
    int value = 0;
};

constexpr Secret kSecret;

using game::KeyHolder;
using game::Keys;

constexpr game::Plugin kPlugin{
    .makeProfile = []() -> std::shared_ptr<const wend::NavigationProfileBase> {
        return std::make_shared<wend::NavigationProfile<KeyHolder>>();
    },
    .wrapKeys = [](const Keys* keys) { return wend::BotUserData(keys); },
    .wrapPurse = [](const game::Purse* purse) { return wend::BotUserData(purse); },
    .wrapSecret = [] { return wend::BotUserData(&kSecret); },
    .readKeys = [](const wend::Bot& bot) { return bot.GetBotTraverseLogicUserData().Get<const Keys>(); },
    .makeSearch = [] { return std::make_shared<wend::AStarQuery<KeyHolder>>(); },
    .shoot =
        [](wend::RayCanGoQuery<KeyHolder>& ray, const Keys* keys) {
            ray.SetTraverseLogicUserData(keys);
            ray.SetComputeCostMode(wend::ComputeCostMode::Along3dAxis);
            ray.Initialize(game::kStart, game::kGoal);
            ray.PerformQueryBlocking();
            return ray.GetResult() == wend::RayResult::Clear ? ray.GetComputedCost() : -1;
        },
    .spillMud =
        [](wend::Database& database) {
            return *database.AddTagVolume({wend::Prism::FromBox({{15, -1, -1}, {17, 1, 5}}), "mud"});
        },
    .countArrivals =
        [](const wend::Bot& bot, int* count) {
            bot.GetSignals()->Arrived.connect([count](const wend::BotEvent& /*event*/) { ++*count; });
        },
};

}  // namespace

PLUGIN_API const game::Plugin* GetPlugin() {
    return &kPlugin;
}
