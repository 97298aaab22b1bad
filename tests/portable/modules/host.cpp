// A game that loads plugins as an engine does, with no symbols in common but those of a shared Wend.

#include <gtest/gtest.h>

#include "game.h"

#ifdef _WIN32
#include "core/system/windows_api.h"
#else
#include <dlfcn.h>
#endif

namespace game {
namespace {

/// The plugin stays loaded, since Wend may keep what it has made.
template <class Function>
Function* FindInPlugin(const char* file, const char* name) {
#ifdef _WIN32
    return reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(LoadLibraryA(file), name)));
#else
    void* const plugin = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    return plugin != nullptr ? reinterpret_cast<Function*>(dlsym(plugin, name)) : nullptr;
#endif
}

TEST(ClosedPlugin, FindsAPathWithItsOwnCopyOfWend) {
    const auto findCost = FindInPlugin<float(bool)>(CLOSED_PLUGIN, "FindCostAlongLane");
    ASSERT_NE(findCost, nullptr);
    EXPECT_NEAR(findCost(true), kCostWithKey, 0.01);
    EXPECT_EQ(findCost(false), -1);
}

}  // namespace
}  // namespace game

#ifdef SHARING_PLUGIN

namespace {

struct Secret {
    double value = 0;
};

}  // namespace

namespace game {
namespace {

class SharingPlugin : public testing::Test {
protected:
    void SetUp() override {
        const auto get = FindInPlugin<const Plugin*()>(SHARING_PLUGIN, "GetPlugin");
        ASSERT_NE(get, nullptr);
        plugin_ = get();
    }

    void ExpectWalksThroughGate(const wend::BotDesc& desc) {
        const wend::Result<wend::Bot> bot = world_.AddBot(desc);
        ASSERT_TRUE(bot) << bot.GetError().message;
        EXPECT_EQ(bot->GetBotTraverseLogicUserData().Get<const Keys>(), &keys_);
        EXPECT_EQ(plugin_->readKeys(*bot), &keys_);
        EXPECT_EQ(bot->RequestPathBlocking(kGoal), wend::PathResult::Unreachable);

        keys_.hasKey = true;
        ASSERT_EQ(bot->RequestPathBlocking(kGoal), wend::PathResult::Found);
        EXPECT_NEAR(bot->GetPath().Cost(), kCostWithKey, 0.01);
        plugin_->countArrivals(*bot, &arrivals_);
        ASSERT_TRUE(bot->SetUpdatePosition(true));
        for (int tick = 0; tick < 200; ++tick) ASSERT_TRUE(world_.Update(0.1F));
        EXPECT_EQ(arrivals_, 1);
    }

    const Plugin* plugin_ = nullptr;
    Keys keys_;
    int arrivals_ = 0;
    wend::World world_;
    wend::Database& database_ = world_.CreateDatabase(MakeLane());
};

TEST_F(SharingPlugin, ItsPolicyTakesTheGamesUserData) {
    ExpectWalksThroughGate({.position = kStart, .profile = plugin_->makeProfile(), .userData = &keys_});
}

TEST_F(SharingPlugin, ItsUserDataSuitsTheGamesPolicy) {
    ExpectWalksThroughGate({.position = kStart,
                            .profile = std::make_shared<wend::NavigationProfile<KeyHolder>>(),
                            .userData = plugin_->wrapKeys(&keys_)});
}

TEST_F(SharingPlugin, UserDataOfAnotherTypeIsStillRefused) {
    const Purse purse;
    for (const wend::BotUserData userData : {wend::BotUserData(&purse), plugin_->wrapPurse(&purse)}) {
        const auto bot =
            world_.AddBot({.position = kStart, .profile = plugin_->makeProfile(), .userData = userData});
        ASSERT_FALSE(bot);
        EXPECT_EQ(bot.GetError().code, wend::ErrorCode::WrongUserData);
    }
}

TEST_F(SharingPlugin, FileLocalTypesOfOneNameAreToldApart) {
    EXPECT_NE(plugin_->wrapSecret().Get<const void>(), nullptr);
    EXPECT_EQ(plugin_->wrapSecret().Get<const Secret>(), nullptr);
}

TEST_F(SharingPlugin, QueriesAreMadeOnOneSideAndRunOnTheOther) {
    keys_.hasKey = true;
    const auto search = plugin_->makeSearch();
    search->BindToDatabase(&database_);
    search->SetTraverseLogicUserData(&keys_);
    search->Initialize(kStart, kGoal);
    search->PerformQueryBlocking();
    EXPECT_EQ(search->GetTraverseLogicUserData(), &keys_);
    EXPECT_NEAR(search->GetPath().Cost(), kCostWithKey, 0.01);

    wend::RayCanGoQuery<KeyHolder> ray;
    ray.BindToDatabase(&database_);
    EXPECT_NEAR(plugin_->shoot(ray, &keys_), kCostWithKey, 0.01);
}

TEST_F(SharingPlugin, ItsEditsAndIdsAreTheGames) {
    keys_.hasKey = true;
    const wend::VolumeId mud = plugin_->spillMud(database_);
    database_.Update();
    EXPECT_NEAR(wend::FindPath<KeyHolder>(database_, kStart, kGoal, &keys_)->Cost(), kCostWithKey + 2 * 2,
                0.01);
    EXPECT_TRUE(database_.RemoveTagVolume(mud));
}

}  // namespace
}  // namespace game

#endif
