#include <gtest/gtest.h>

#include <limits>

#include "support/path_checks.h"
#include "support/scene_builder.h"
#include "wend/query/ray_cast_query.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Rays);

NavData TwoStoreys(const Placement& at) {
    return SceneBuilder(at)
        .Floor({0, 0, 20, 20})
        .Floor({0, 0, 20, 20}, "upper", 3)
        .Hole({6, 6, 14, 14}, 3)
        .Build();
}

TEST_P(Rays, AreBlockedOnlyIfTheyEnterTheMissingQuarterOfAnL) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 20, 10}, {}, 0, 10).Floor({0, 10, 10, 20}).Build());
    std::vector<std::pair<int, int>> points;
    for (int x = 0; x <= 20; x += 5) {
        for (int z = 0; z <= (x > 10 ? 10 : 20); z += 5) points.emplace_back(x, z);
    }
    int rays = 0;
    for (const auto& [x0, z0] : points) {
        for (const auto& [x1, z1] : points) {
            if (x0 == x1 && z0 == z1) continue;
            bool enters = false;
            for (int step = 0; step <= 600; ++step) {
                enters = enters || (600 * x0 + step * (x1 - x0) > 6000 && 600 * z0 + step * (z1 - z0) > 6000);
            }
            EXPECT_EQ(RayCanGo(database, at.At(x0, z0), at.At(x1, z1)), !enters)
                << x0 << "," << z0 << " to " << x1 << "," << z1;
            ++rays;
        }
    }
    EXPECT_EQ(rays, 420);
}

TEST_P(Rays, ArriveOnTheWrongFloor) {
    const Placement& at = GetParam();
    const Database database(TwoStoreys(at));
    EXPECT_EQ(PricedRay(database, at.At(2, 2), at.At(18, 18, 3)).GetResult(), RayResult::WrongFloor);
    EXPECT_EQ(PricedRay(database, at.At(2, 2), at.At(18, 18, 1.7)).GetResult(), RayResult::Clear);
    EXPECT_EQ(PricedRay(database, at.At(2, 2, 3), at.At(18, 18, 3)).GetResult(), RayResult::Blocked);
    const Database low(SceneBuilder(at).Floor({0, 0, 20, 20}).Floor({0, 0, 20, 20}, {}, 1.5).Build());
    EXPECT_EQ(PricedRay(low, at.At(2, 2), at.At(18, 18, 1.5)).GetResult(), RayResult::WrongFloor);
}

TEST_P(Rays, HookingNeverDropsAStoreyToSaveALittle) {
    const Placement& at = GetParam();
    const Database database(TwoStoreys(at));
    TriangleFromPosQuery<Allowing> floor;
    const Prices prices{{{"ground", kNever}}};
    floor.BindToDatabase(&database);
    floor.SetTraverseLogicUserData(&prices);
    const auto find = [&](Vec3f position, HookingTolerance tolerance) {
        floor.Initialize(position);
        floor.SetHookingTolerance(tolerance);
        floor.PerformQueryBlocking();
        return floor.GetResult();
    };
    ASSERT_EQ(find(at.At(10, 10, 3), {.down = 0.5F, .sideways = 5}), TriangleFromPosResult::Found);
    EXPECT_NEAR(Distance(floor.GetPosOnMesh(), at.At(10, 10, 3)), 4, 0.01);
    EXPECT_TRUE(floor.GetTriangle().GetNavTag().Is("upper"));
    ASSERT_EQ(find(at.At(6.1, 10, 3), {.down = 5}), TriangleFromPosResult::Found);
    EXPECT_LT(Distance(floor.GetPosOnMesh(), at.At(6, 10, 3)), 0.01F);
    EXPECT_EQ(find(at.At(10, 10, 3), {.down = 5}), TriangleFromPosResult::Forbidden);
    EXPECT_EQ(find(at.At(10, 10, 3), {}), TriangleFromPosResult::Outside);
    EXPECT_EQ(find(at.At(900, 10, 3), {kNever, kNever, kNever}), TriangleFromPosResult::Found);
    EXPECT_EQ(find(at.At(2, 2, 3), {.up = -1}), TriangleFromPosResult::InvalidInput);
}

TEST_P(Rays, PriceASlopeAcrossSevenPiecesOfThreeTags) {
    // The ray runs 24 m along x and 6 m along z, and rises 8 m: 26 m in space, 13/12 for each metre of x.
    // Its pieces are 2, 3, 5, 1, 4, 6 and 3 m of x, at 1, 2, 5, 1, 5, 2 and 1: 69 in all.
    const Placement& at = GetParam();
    SceneBuilder scene(at);
    const std::array borders{0.0, 3.0, 6.0, 11.0, 12.0, 16.0, 22.0, 27.0};
    const std::array tags{"ground", "grass", "mud", "ground", "mud", "grass", "ground"};
    for (std::size_t piece = 0; piece < tags.size(); ++piece) {
        const double low = borders[piece];
        const double high = borders[piece + 1];
        scene.Polygon({{low, 0, low / 3}, {high, 0, high / 3}, {high, 10, high / 3}, {low, 10, low / 3}},
                      tags[piece]);
    }
    const Database database(scene.Build());
    const Prices prices{{{"grass", 2.0F}, {"mud", 5.0F}}};
    const Vec3f from = at.At(1, 2, 1.0 / 3);
    const Vec3f to = at.At(25, 8, 25.0 / 3);
    EXPECT_NEAR(PricedRay<PricedByTag>(database, from, to, &prices).GetComputedCost(), 69.0 * 13 / 12, 0.02);
    EXPECT_NEAR(PricedRay<PricedByTriangle>(database, to, from, &prices).GetComputedCost(), 69.0 * 13 / 12,
                0.02);
    EXPECT_NEAR(PricedRay(database, from, to).GetComputedCost(), 26, 0.01);
}

TEST_P(Rays, TakeTheCheaperSideOfABorder) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 40, 8}, {}, 0, 8)
                                .Floor({0, 8, 40, 12}, "street", 0, 8)
                                .Floor({0, 12, 40, 20})
                                .Build());
    const Prices prices{{{"street", 4.0F}}};
    EXPECT_NEAR(PricedRay<PricedByTag>(database, at.At(2, 2), at.At(38, 18), &prices).GetComputedCost(),
                68.942, 0.02);
    EXPECT_NEAR(PricedRay<PricedByTag>(database, at.At(2, 8), at.At(38, 8), &prices).GetComputedCost(), 36,
                0.02);
    EXPECT_NEAR(PricedRay<PricedByTag>(database, at.At(7, 12), at.At(2, 12), &prices).GetComputedCost(), 5,
                0.02);
    EXPECT_NEAR(PricedRay<PricedByTag>(database, at.At(2, 8.01), at.At(38, 8.01), &prices).GetComputedCost(),
                144, 0.02);
    const Prices barred{{{"street", kNever}}};
    EXPECT_TRUE(RayCanGo<Allowing>(database, at.At(2, 8), at.At(38, 8), &barred));
    EXPECT_EQ(PricedRay<Allowing>(database, at.At(2, 8.01), at.At(38, 8), &barred).GetResult(),
              RayResult::StartForbidden);
}

TEST_P(Rays, DoNotPassAWallThinnerThanTheSlack) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 10, 10}).Floor({10.004, 0, 20, 10}).Build());
    EXPECT_FALSE(RayCanGo(database, at.At(2, 5), at.At(18, 5)));
    EXPECT_FALSE(RayCanGo(database, at.At(10, 5), at.At(18, 5)));
    EXPECT_FALSE(RayCanGo(database, at.At(9.99, 1), at.At(10.02, 9)));
}

TEST_P(Rays, ACastSaysWhatItHit) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 10, 10}).Floor({10, 0, 20, 10}, "water").Build());
    const Prices prices{{{"water", kNever}, {"ground", 2.0F}}};
    RayCastQuery<PricedByTag> cast;
    cast.BindToDatabase(&database);
    cast.SetTraverseLogicUserData(&prices);
    cast.SetComputeCostMode(ComputeCostMode::Along3dAxis);
    const auto shoot = [&](double x, double z) {
        cast.Initialize(at.At(2, 2), (at.At(x, z) - at.At(2, 2)).Plan());
        cast.PerformQueryBlocking();
        return cast.GetResult();
    };
    ASSERT_EQ(shoot(18, 14), RayResult::Blocked);
    EXPECT_LT(Distance(cast.GetArrivalPos(), at.At(10, 8)), 0.01F);
    EXPECT_LT(Distance(cast.GetHitNormal(), at.At(0, 0) - at.At(1, 0)), 0.01F);
    EXPECT_NEAR(cast.GetDistance(), 10, 0.01);
    EXPECT_NEAR(cast.GetComputedCost(), 20, 0.02);
    ASSERT_NE(cast.GetHitNavTag(), nullptr);
    EXPECT_EQ(cast.GetHitNavTag()->GetName(), "water");
    EXPECT_TRUE(RayCanGo<PricedByTag>(database, cast.GetArrivalPos(), at.At(2, 2), &prices));

    ASSERT_EQ(shoot(2, -5), RayResult::Blocked);
    EXPECT_EQ(cast.GetHitNavTag(), nullptr);
    EXPECT_LT(Distance(cast.GetHitNormal(), at.At(0, 1) - at.At(0, 0)), 0.01F);
    ASSERT_EQ(shoot(-2, -2), RayResult::Blocked);
    EXPECT_LT(Distance(cast.GetArrivalPos(), at.At(0, 0)), 0.01F);
    ASSERT_EQ(shoot(5, 6), RayResult::Clear);
    EXPECT_NEAR(cast.GetDistance(), 5, 0.01);
    EXPECT_EQ(shoot(2, 2), RayResult::Clear);
}

TEST(Ray, NamesEveryBadInput) {
    const Database database(SceneBuilder({}).Floor({0, 0, 10, 10}).Build());
    EXPECT_EQ(PricedRay(database, {-0.1F, 0, 2}, {3, 0, 3}).GetResult(), RayResult::StartOutside);
    EXPECT_EQ(PricedRay(database, {1, 0, 2}, {std::numeric_limits<float>::quiet_NaN(), 0, 3}).GetResult(),
              RayResult::InvalidInput);
    RayCanGoQuery<> ray;
    ray.Initialize({}, {});
    EXPECT_EQ(ray.GetResult(), RayResult::NotDone);
    ray.PerformQueryBlocking();
    EXPECT_EQ(ray.GetResult(), RayResult::NotBound);
}

/// A policy from scratch, with untyped user data, that notes where it is asked about transitions.
struct NotesTransitions {
    using CanEnterNavTagMode = LogicDoUseCanEnterNavTag;
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& /*tag*/) { return true; }
    static bool CanEnterNavTag(void* userData, const NavTag& from, const NavTag& to, const Vec3f& at) {
        EXPECT_NE(from, to);
        static_cast<std::vector<Vec3f>*>(userData)->push_back(at);
        return true;
    }
};

TEST(Ray, AndSearchAskAboutTheMidpointOfABorder) {
    const Database database(SceneBuilder({}).Floor({0, 0, 10, 10}).Floor({10, 0, 20, 10}, "water").Build());
    std::vector<Vec3f> asked;
    EXPECT_TRUE(RayCanGo<NotesTransitions>(database, {2, 0, 1}, {18, 0, 2}, &asked));
    EXPECT_EQ(asked.size(), 1U);
    EXPECT_TRUE(FindPath<NotesTransitions>(database, {2, 0, 9}, {18, 0, 8}, &asked));
    EXPECT_GT(asked.size(), 1U);
    for (const Vec3f& at : asked) EXPECT_EQ(at, (Vec3f{10, 0, 5}));
}

}  // namespace
}  // namespace wend::test
