#include <gtest/gtest.h>

#include "support/scene_builder.h"
#include "wend/database/nav_graph.h"
#include "wend/profiles/amphibious.h"
#include "wend/profiles/key_holder.h"
#include "wend/profiles/pedestrian.h"
#include "wend/profiles/stealth.h"
#include "wend/profiles/table_driven.h"
#include "wend/profiles/vehicle.h"
#include "wend/world/world.h"

namespace wend::profiles {
namespace {

WEND_PLACED_SUITE(Profiles);

template <class Logic>
FoundPath Route(const Database& database, test::Rect ends, UserDataOf<Logic>* userData = nullptr) {
    const test::Placement& place = Profiles::GetParam();
    return FindPath<Logic>(database, place.At(ends.x0, ends.z0), place.At(ends.x1, ends.z1), userData);
}

TEST_P(Profiles, APedestrianCrossesOnlyAtTheCrosswalk) {
    const Database database(test::SceneBuilder(GetParam())
                                .Floor({0, 0, 40, 30}, "pavement")
                                .Paint({0, 10, 40, 20}, "street")
                                .Paint({34, 10, 38, 20}, "crosswalk")
                                .Build());
    EXPECT_NEAR(Route<Pedestrian>(database, {5, 5, 5, 25})->Cost(), 2 * std::hypot(29, 5) + 10, 0.05);
    EXPECT_NEAR(Route<Vehicle>(database, {2, 15, 39, 15})->Cost(), 37, 0.02);
    EXPECT_EQ(Route<Vehicle>(database, {2, 15, 5, 25}).result, PathResult::GoalForbidden);
}

TEST_P(Profiles, AVehicleTurnsOnTheProfilesCircleUnlessItHasItsOwn) {
    World world;
    world.CreateDatabase(test::SceneBuilder(GetParam()).Floor({0, 0, 60, 60}, "road").Build());
    for (const float own : {0.0F, 7.0F}) {
        const Result<Bot> bot = world.AddBot({.position = GetParam().At(30, 30),
                                              .profile = std::make_shared<VehicleProfile>(),
                                              .settings = {.turnRadius = own, .mayReverse = false},
                                              .facing = GetParam().At(1, 0) - GetParam().At(0, 0)});
        ASSERT_EQ(bot->RequestPathBlocking(GetParam().At(10, 31)), PathResult::Found);
        float sharpest = 0;
        for (const CurvePoint& point : bot->GetCurve().Points())
            sharpest = std::max(sharpest, std::fabs(point.curvature));
        EXPECT_NEAR(1 / sharpest, 1.1 * (own > 0 ? own : 4), 0.01);
    }
}

TEST_P(Profiles, AVehicleTakesNoLinkEvenIfItIsARoad) {
    Database database(
        test::SceneBuilder(GetParam()).Floor({0, 0, 9, 10}, "road").Floor({11, 0, 20, 10}, "road").Build());
    ASSERT_TRUE(database.GetNavGraph().AddLink({GetParam().At(8, 5), GetParam().At(12, 5), "road"}));
    database.Update();
    EXPECT_TRUE(Route<DefaultTraverseLogic>(database, {2, 5, 18, 5}));
    EXPECT_EQ(Route<Vehicle>(database, {2, 5, 18, 5}).result, PathResult::Unreachable);
}

TEST_P(Profiles, AnAmphibianEntersByTheRampAndLeavesAnywhere) {
    const Database database(test::SceneBuilder(GetParam())
                                .Floor({0, 0, 30, 10})
                                .Paint({10, 0, 13, 10}, "river")
                                .Paint({13, 0, 20, 10}, "water")
                                .Paint({9, 8, 10, 10}, "ramp")
                                .Build());
    EXPECT_NEAR(Route<Amphibious>(database, {5, 2, 15, 2})->Cost(), 2 * std::hypot(5, 6), 0.02);
    EXPECT_NEAR(Route<Amphibious>(database, {15, 2, 5, 2})->Cost(), 10, 0.02);
}

TEST_P(Profiles, AStealthyBotKeepsAwayFromAThreat) {
    Database database(test::SceneBuilder(GetParam()).Floor({0, 0, 40, 30}).Build());
    ThreatCostMap threats;
    threats.BindToDatabase(&database);
    const Threat guard{GetParam().At(20, 15), 8, 100};
    ASSERT_TRUE(threats.SetThreats({&guard, 1}));
    database.Update();

    // Two tangents to the circle, and the arc between them.
    const double around = 2 * std::sqrt(18 * 18 - 8 * 8) + 8 * 2 * std::asin(8.0 / 18);
    EXPECT_NEAR(Route<Stealth>(database, {2, 15, 38, 15}, &threats)->Length(), around, 1.2);
    EXPECT_NEAR(Route<Stealth>(database, {2, 15, 38, 15})->Length(), 36, 0.02);
}

TEST_P(Profiles, AKeyOpensItsOwnDoorAndNoOther) {
    const Database database(test::SceneBuilder(GetParam())
                                .Floor({0, 0, 30, 10})
                                .Paint({5, 0, 6, 10}, "door")
                                .Paint({10, 0, 11, 10}, "door_red")
                                .Paint({20, 0, 21, 10}, "door_blue")
                                .Build());
    KeyRing keys;
    EXPECT_TRUE(Route<KeyHolder>(database, {2, 5, 8, 5}));
    EXPECT_FALSE(Route<KeyHolder>(database, {2, 5, 15, 5}));
    keys.Add("red");
    EXPECT_TRUE(Route<KeyHolder>(database, {2, 5, 15, 5}, &keys));
    EXPECT_FALSE(Route<KeyHolder>(database, {2, 5, 25, 5}, &keys));
    keys.Remove("red");
    EXPECT_FALSE(Route<KeyHolder>(database, {2, 5, 15, 5}, &keys));
}

TEST_P(Profiles, ASafeAreaIsForbiddenUnlessPricedOrSwitchedOff) {
    const Database database(
        test::SceneBuilder(GetParam()).Floor({0, 0, 20, 10}).Paint({8, 0, 12, 10}, "safe_area").Build());
    CostTable table;
    EXPECT_FALSE(Route<TableDriven>(database, {2, 5, 18, 5}, &table));
    ASSERT_TRUE(table.SetCost("safe_area", 3));
    EXPECT_NEAR(Route<TableDriven>(database, {2, 5, 18, 5}, &table)->Cost(), 12 + 4 * 3, 0.03);
    ASSERT_TRUE(table.SetCost("safe_area", HUGE_VALF));
    EXPECT_FALSE(Route<TableDriven>(database, {2, 5, 18, 5}, &table));
    table.SetSafeAreasEnabled(false);
    EXPECT_NEAR(Route<TableDriven>(database, {2, 5, 18, 5}, &table)->Cost(), 16, 0.02);

    for (const float bad : {0.0F, -1.0F, NAN})
        EXPECT_EQ(table.SetCost("mud", bad).GetError().code, ErrorCode::InvalidCost);
    EXPECT_FALSE(table.GetCost("mud"));
}

TEST_P(Profiles, ATablesSlopeCostsAreHonouredOrRefusedButNeverIgnored) {
    const test::Placement& place = GetParam();
    const Database database(
        test::SceneBuilder(place).Polygon({{0, 0, 0}, {8, 0, 6}, {8, 4, 6}, {0, 4, 0}}).Build());
    const Vec3f low = place.At(2, 2, 1.5);
    const Vec3f high = place.At(6, 2, 4.5);
    CostTable table;
    const auto costOf = [&](Vec3f from, Vec3f to) {
        return WithPolicyFor(table, [&]<class Policy>(Policy) {
            EXPECT_EQ((std::is_same_v<Policy, TableDriven>), table.GetSlopeCosts().IsNone());
            return FindPath<Policy>(database, from, to, &table)->Cost();
        });
    };
    EXPECT_NEAR(costOf(low, high), 5, 0.02);
    EXPECT_NE(std::dynamic_pointer_cast<const NavigationProfile<TableDriven>>(MakeProfileFor(&table)),
              nullptr);

    ASSERT_TRUE(table.SetSlopeCosts({.uphill = 2, .downhill = 1}));
    for (const float bad : {-1.0F, NAN, INFINITY}) {
        EXPECT_EQ(table.SetSlopeCosts({.uphill = bad}).GetError().code, ErrorCode::InvalidCost);
        EXPECT_EQ(table.SetSlopeCosts({.downhill = bad}).GetError().code, ErrorCode::InvalidCost);
    }
    EXPECT_NEAR(costOf(low, high), 5 * 2.5, 0.05);
    EXPECT_NEAR(costOf(high, low), 5 * 1.75, 0.05);
    EXPECT_NE(std::dynamic_pointer_cast<const NavigationProfile<TableDrivenOnSlopes>>(MakeProfileFor(&table)),
              nullptr);
    EXPECT_EQ(FindPath<TableDriven>(database, low, high, &table).result, PathResult::InvalidCost);
    EXPECT_NEAR(FindPath<TableDrivenOnSlopes>(database, low, high)->Cost(), 5, 0.02);
}

TEST_P(Profiles, ATableDecidesWhoJumpsAndClimbs) {
    Database database(test::SceneBuilder(GetParam()).Floor({0, 0, 9, 10}).Floor({11, 0, 20, 10}).Build());
    const auto add = [&](const char* tag, float cost, LinkTraversalKind kind) {
        ASSERT_TRUE(database.GetNavGraph().AddLink(
            {GetParam().At(8, 5), GetParam().At(12, 5), tag, false, cost, kind}));
    };
    add("gap", 1, LinkTraversalKind::Jump);
    add("drop", 2, LinkTraversalKind::Linear);
    add("rungs", 3, LinkTraversalKind::Ladder);
    add("climb", 4, LinkTraversalKind::Linear);
    add("lift", 5, LinkTraversalKind::Linear);
    database.Update();

    CostTable table;
    EXPECT_NEAR(Route<TableDriven>(database, {2, 5, 18, 5}, &table)->Cost(), 12 + 1, 0.02);
    table.SetCanJump(false);
    EXPECT_NEAR(Route<TableDriven>(database, {2, 5, 18, 5}, &table)->Cost(), 12 + 3, 0.02);
    table.SetCanClimb(false);
    ASSERT_TRUE(table.SetCost("lift", 2));
    EXPECT_NEAR(Route<TableDriven>(database, {2, 5, 18, 5}, &table)->Cost(), 12 + 5 * 2, 0.02);
}

}  // namespace
}  // namespace wend::profiles
