#include "wend/data_policies/run_time_policy.h"

#include <gtest/gtest.h>

#include "support/scene_builder.h"
#include "wend/world/world.h"

namespace wend::profiles {
namespace {

/// A street from z = 10 to 20, with a crosswalk from x = 34 to 38.
class RunTimePolicies : public testing::TestWithParam<test::Placement> {
public:
    [[nodiscard]] FoundPath Across(const RunTimePolicy& policy) const {
        return WithPolicyFor(policy, [&](auto logic) {
            return FindPath<decltype(logic)>(database, GetParam().At(5, 5), GetParam().At(5, 25), &policy);
        });
    }

    const NavData ground = test::SceneBuilder(GetParam())
                               .Floor({0, 0, 40, 30}, "pavement")
                               .Paint({0, 10, 40, 20}, "street")
                               .Paint({34, 10, 38, 20}, "crosswalk")
                               .Build();
    Database database{ground};
    const double byCrosswalk = 2 * std::hypot(29, 5) + 10;
};
INSTANTIATE_TEST_SUITE_P(Every, RunTimePolicies, testing::ValuesIn(test::kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

float TwiceOnStreets(const NavTag& tag) {
    return tag.Is("street") ? 2 : 1;
}

TEST_P(RunTimePolicies, TheTableAndEveryCallbackAreMultiplied) {
    RunTimePolicy policy;
    EXPECT_NEAR(Across(policy)->Cost(), 20, 0.02);
    ASSERT_TRUE(policy.table.SetCost("street", 1.25F));
    EXPECT_NEAR(Across(policy)->Cost(), 10 + 12.5, 0.02);
    policy.priceTag = TwiceOnStreets;
    EXPECT_NEAR(Across(policy)->Cost(), 10 + 25, 0.02);
    policy.priceTriangle = [](NavTriangle triangle) { return TwiceOnStreets(triangle.GetNavTag()); };
    EXPECT_NEAR(Across(policy)->Cost(), 10 + 50, 0.02);
    policy.priceSlope = [](float /*risePerMetre*/) { return 3.0F; };
    EXPECT_NEAR(Across(policy)->Cost(), 3 * (10 + 50), 0.1);
}

TEST_P(RunTimePolicies, EveryMixKeepsToItsTransitions) {
    for (const int mix : {0, 1, 2, 3}) {
        RunTimePolicy policy;
        policy.canEnter = [](const NavTag& from, const NavTag& to, Vec3f /*at*/) {
            return !(from.Is("pavement") && to.Is("street"));
        };
        if ((mix & 1) != 0) policy.priceTriangle = [](NavTriangle /*triangle*/) { return 1.0F; };
        if ((mix & 2) != 0) policy.priceSlope = [](float /*risePerMetre*/) { return 1.0F; };
        // It enters the street from the crosswalk, and cuts across from there.
        EXPECT_NEAR(Across(policy)->Cost(), std::hypot(29, 5) + std::hypot(29, 15), 0.1) << mix;
    }
}

TEST_P(RunTimePolicies, NoCallbackReopensWhatTheTableForbidsOrMendsAnInvalidCost) {
    ASSERT_TRUE(database.GetNavGraph().AddLink(
        {.from = GetParam().At(5, 9), .to = GetParam().At(5, 21), .traversal = LinkTraversalKind::Jump}));
    database.Update();
    RunTimePolicy policy;
    ASSERT_TRUE(policy.table.SetCost("street", HUGE_VALF));
    policy.priceTag = [](const NavTag& tag) { return tag.Is("street") ? 0.0F : 1; };
    policy.priceLink = [](NavGraphEdge /*link*/) { return 2.0F; };
    EXPECT_NEAR(Across(policy)->Cost(), 8 + 2 * 12, 0.02);
    policy.table.SetCanJump(false);
    EXPECT_NEAR(Across(policy)->Cost(), byCrosswalk, 0.05);

    policy.priceTag = [](const NavTag& /*tag*/) { return -1.0F; };
    policy.priceTriangle = [](NavTriangle /*triangle*/) { return -1.0F; };
    EXPECT_EQ(Across(policy).result, PathResult::InvalidCost);
}

TEST_P(RunTimePolicies, ALogicThatItsPolicyHasOutgrownGivesNoAnswer) {
    RunTimePolicy policy;
    const PathResult result = WithPolicyFor(policy, [&](auto logic) {
        policy.canEnter = [](const NavTag& /*from*/, const NavTag& /*to*/, Vec3f /*at*/) { return false; };
        return FindPath<decltype(logic)>(database, GetParam().At(5, 5), GetParam().At(5, 25), &policy).result;
    });
    EXPECT_EQ(result, PathResult::InvalidCost);
}

TEST_P(RunTimePolicies, AProfileKeepsItsPolicyAlive) {
    World world;
    world.CreateDatabase(ground);
    // [profile]
    auto policy = std::make_shared<wend::profiles::RunTimePolicy>();
    policy->priceTag = [](const wend::NavTag& tag) { return tag.Is("street") ? HUGE_VALF : 1; };
    const auto profile = wend::profiles::MakeProfileFor(policy);
    // [/profile]
    policy.reset();
    const Result<Bot> bot = world.AddBot({.position = GetParam().At(5, 5), .profile = profile});
    ASSERT_EQ(bot->RequestPathBlocking(GetParam().At(5, 25)), PathResult::Found);
    EXPECT_GT(bot->GetPath().Cost(), byCrosswalk);
}

}  // namespace
}  // namespace wend::profiles
