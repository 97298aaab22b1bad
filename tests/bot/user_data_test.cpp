#include <gtest/gtest.h>

#include "support/stage.h"
#include "wend/graph/graph_view.h"
#include "wend/wend.h"

// A policy never reads user data that is absent or of another type.
namespace wend {
namespace {

using test::Must;

struct NeedsKey : SimpleTraverseLogic<> {
    using UserData = const bool;
    static bool CanTraverseNavTag(UserData* hasKey, const NavTag& tag) { return *hasKey || !tag.Is("gate"); }
};

struct MayHaveKey : SimpleTraverseLogic<> {
    using UserData = const bool;
    static bool CanTraverseNavTag(UserData* hasKey, const NavTag& tag) {
        return !tag.Is("gate") || (hasKey != nullptr && *hasKey);
    }
};

class UserData : public testing::Test {
protected:
    static constexpr Vec3f kStart{2, 0, 2};
    static constexpr Vec3f kBeyondGate{18, 0, 2};

    template <class Query, class... Input>
    std::string ResultWithoutData(const Input&... input) {
        Query query;
        query.BindToDatabase(&stage_.database);
        query.Initialize(input...);
        query.PerformQueryBlocking();
        return ToString(query.GetResult());
    }
    Bot AddBot(BotDesc desc) {
        desc.position = kStart;
        desc.updatesPosition = true;
        return Must(stage_.world.AddBot(desc));
    }

    test::Stage stage_{
        test::kPlacements[0],
        test::SceneBuilder(test::kPlacements[0]).Floor({0, 0, 20, 4}).Paint({9, 0, 11, 4}, "gate").Build()};
    const bool key_ = true;
};

TEST_F(UserData, ThatWasNeverGivenIsNamedByEveryKindOfQuery) {
    const std::string missing = "missing_user_data";
    EXPECT_EQ(ResultWithoutData<AStarQuery<NeedsKey>>(kStart, kBeyondGate), missing);
    EXPECT_EQ(ResultWithoutData<RayCanGoQuery<NeedsKey>>(kStart, kBeyondGate), missing);
    EXPECT_EQ(ResultWithoutData<ReachabilityQuery<NeedsKey>>(kStart, kBeyondGate), missing);
    EXPECT_EQ(ResultWithoutData<TriangleFromPosQuery<NeedsKey>>(kStart), missing);
    EXPECT_EQ(ResultWithoutData<InsidePosFromOutsidePosQuery<NeedsKey>>(kStart), missing);
    EXPECT_EQ(ResultWithoutData<FlowFieldQuery<NeedsKey>>(kStart), missing);
    EXPECT_EQ(FindPath<NeedsKey>(stage_.database, kStart, kBeyondGate).result, PathResult::MissingUserData);
    EXPECT_EQ(PrepareCosts<NeedsKey>(stage_.database).GetError().code, ErrorCode::MissingUserData);
    EXPECT_EQ(MakeGraphView<NeedsKey>(stage_.database).GetError().code, ErrorCode::MissingUserData);

    const WalkGrid grid = *WalkGrid::Create({.width = 4, .height = 4});
    GridQuery<NeedsKey> onGrid;
    onGrid.BindToGrid(&grid);
    onGrid.Initialize({0, 0}, {3, 3});
    onGrid.PerformQueryBlocking();
    EXPECT_EQ(onGrid.GetResult(), GridResult::MissingUserData);
}

TEST_F(UserData, ThatIsNullOnPurposeReachesThePolicy) {
    EXPECT_EQ(FindPath<MayHaveKey>(stage_.database, kStart, kBeyondGate, nullptr).result,
              PathResult::Unreachable);
    const auto bare = std::make_shared<NavigationProfile<MayHaveKey>>();
    EXPECT_EQ(AddBot({.profile = bare, .userData = nullptr}).RequestPathBlocking(kBeyondGate),
              PathResult::Unreachable);
    EXPECT_EQ(AddBot({.profile = test::ProfileOf<MayHaveKey>(nullptr)}).RequestPathBlocking(kBeyondGate),
              PathResult::Unreachable);
    EXPECT_EQ(AddBot({.profile = bare}).RequestPathBlocking(kBeyondGate), PathResult::MissingUserData);
}

TEST_F(UserData, KeepsABotStillUntilItComes) {
    const Bot bot = AddBot({.profile = std::make_shared<NavigationProfile<NeedsKey>>()});
    Must(bot.FollowPath(*FindPath(stage_.database, kStart, kBeyondGate)));
    stage_.Run(1);
    EXPECT_EQ(bot.GetState(), BotState::MissingUserData);
    EXPECT_EQ(bot.GetPosition(), kStart);
    Must(bot.SetBotTraverseLogicUserData(&key_));
    EXPECT_TRUE(stage_.RunUntil(15, bot, BotState::Arrived));
}

TEST_F(UserData, MayFollowAnOrderBeforeTheNextUpdateAndIsElseTheReasonForFailing) {
    const auto profile = std::make_shared<NavigationProfile<NeedsKey>>();
    Navigator late(AddBot({.profile = profile}));
    Navigator never(AddBot({.profile = profile}));
    Must(late.MoveTo(kBeyondGate));
    Must(never.MoveTo(kBeyondGate));
    Must(late.GetBot().SetBotTraverseLogicUserData(&key_));
    stage_.Run(15);
    EXPECT_EQ(late.GetState(), NavigatorState::Arrived);
    EXPECT_EQ(never.GetFailure(), NavigationFailure::MissingUserData);
    EXPECT_NE(never.GetReason().find("declares UserData"), std::string::npos);
}

TEST_F(UserData, SetAfterPrepareSearchGoesToTheBotsPolicy) {
    const Bot bot = AddBot({.profile = test::ProfileOf<NeedsKey>(&key_)});
    AStarQuery<> search;
    search.Initialize(kStart, kBeyondGate);
    const auto resultWith = [&](auto* data) {
        Must(bot.PrepareSearch(search));
        search.SetTraverseLogicUserData(data);
        search.PerformQueryBlocking();
        return search.GetResult();
    };
    bool hasKey = false;
    int notAKey = 1;
    EXPECT_EQ(resultWith(&hasKey), PathResult::Unreachable);
    hasKey = true;
    EXPECT_EQ(resultWith(&hasKey), PathResult::Found);
    EXPECT_EQ(resultWith(&notAKey), PathResult::WrongUserData);

    AStarQuery<test::Allowing> typed;
    Must(bot.PrepareSearch(typed));
    EXPECT_EQ(typed.GetTraverseLogicUserData(), nullptr) << "the bot's data is no Prices";
}

}  // namespace
}  // namespace wend
