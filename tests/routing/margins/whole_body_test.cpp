// The rule that the whole body clears forbidden ground, for paths and rays.
#include <set>

#include "routing/margins/margin_scenes.h"
#include "support/seed_count.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(WholeBody);

const Prices kNoFire{{{"fire", kNever}, {"water", kNever}}};
constexpr float kBodyRadius = 0.4F;

RayCanGoQuery<Allowing> BodyRay(const Database& database, Vec3f from, Vec3f to) {
    auto ray = Bound<RayCanGoQuery<Allowing>>(database, &kNoFire);
    ray.SetBody({.radius = kBodyRadius});
    ray.SetKeepBodyOffForbiddenGround(true);
    ray.SetComputeCostMode(ComputeCostMode::Along3dAxis);
    Ask(ray, from, to);
    return ray;
}

AStarQuery<Allowing> BodySearch(const Database& database, Vec3f from, Vec3f to) {
    auto search = Prepared<Allowing>(database, from, to, &kNoFire);
    search.SetBody({.radius = kBodyRadius});
    search.SetKeepBodyOffForbiddenGround(true);
    return search;
}

FoundPath BodyPath(const Database& database, Vec3f from, Vec3f to, float margin = 0) {
    auto search = BodySearch(database, from, to);
    search.SetMargin(margin);
    search.PerformQueryBlocking();
    const Path& path = search.GetPath();
    EXPECT_TRUE(PassesRays<Allowing>(database, path, &kNoFire));
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        if (path.IsLink(edge)) continue;
        EXPECT_EQ(
            BodyRay(database, path.Points()[edge].position, path.Points()[edge + 1].position).GetResult(),
            RayResult::Clear);
    }
    return {search.GetResult(), path};
}

TEST_P(WholeBody, PassesBetweenFireAndAWallOnlyIfItsRadiusFits) {
    const Placement& at = GetParam();
    for (const float margin : {0.0F, 1.0F}) {
        for (const double gap : {0.38, 0.45}) {
            const Database database(
                SceneBuilder(at).Floor({0, 0, 20, 10}).Paint({9, gap, 11, 11}, "fire").Build());
            const FoundPath path = BodyPath(database, at.At(3, 5), at.At(17, 5), margin);
            EXPECT_EQ(path.result, gap < kBodyRadius ? PathResult::WayTooTight : PathResult::Found);
            EXPECT_GE(LeastDistance(at, {9, gap, 11, 11}, *path), kBodyRadius - 0.005);
        }
    }
}

TEST_P(WholeBody, GoesRoundTwoFiresThatAreTooNearTogether) {
    const Placement& at = GetParam();
    for (const double gap : {0.0, 0.78, 0.86}) {
        const Rect south{9, 3, 11, 10};
        const Rect north{gap == 0 ? 11.0 : 9.0, 10 + gap, 13, 17};
        const Database database(
            SceneBuilder(at).Floor({0, 0, 20, 20}).Paint(south, "fire").Paint(north, "fire").Build());
        const FoundPath path = BodyPath(database, at.At(3, 11), at.At(17, 9));
        ASSERT_TRUE(path) << gap;
        EXPECT_EQ(path->Length() > 18, gap < 2 * kBodyRadius) << gap;
        EXPECT_GE(std::min(LeastDistance(at, south, *path), LeastDistance(at, north, *path)),
                  kBodyRadius - 0.005);
    }
}

TEST_P(WholeBody, NamesTheEndThatItDoesNotFit) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 20, 10}).Paint({9, 3, 11, 7}, "fire").Build());
    EXPECT_EQ(BodyPath(database, at.At(8.7, 5), at.At(17, 5)).result, PathResult::StartTooTight);
    EXPECT_EQ(BodyPath(database, at.At(3, 5), at.At(11.3, 5)).result, PathResult::GoalTooTight);
    EXPECT_EQ(BodyPath(database, at.At(8.59, 5), at.At(11.41, 5)).result, PathResult::Found);

    for (const double x : {8.7, 9.5}) {
        auto search = BodySearch(database, at.At(x, 5), at.At(11.1, 5));
        search.SetLeaveForbiddenGround(true);
        search.SetClosestDistance(1);
        search.PerformQueryBlocking();
        ASSERT_EQ(search.GetResult(), PathResult::Partial);
        EXPECT_LT(Distance(search.GetPath().Points().back().position, at.At(11.4, 5)), 0.01F);
        const Path onward(search.GetPath().Points().subspan(search.GetEscapeEdgeCount()));
        EXPECT_GE(LeastDistance(at, {9, 3, 11, 7}, onward, 0.8F), kBodyRadius - 0.005);
    }
}

TEST_P(WholeBody, TakesNoLinkThatLandsBesideAFire) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 10, 10})
                                .Floor({12, 0, 22, 10})
                                .Paint({12.5, 2.2, 14, 3}, "fire")
                                .Link({at.At(9, 2), at.At(13, 2)})
                                .Link({at.At(9, 8), at.At(13, 8)})
                                .Build());
    const FoundPath path = BodyPath(database, at.At(2, 2), at.At(20, 2));
    ASSERT_TRUE(path);
    EXPECT_NEAR(path->Length(), 2 * std::sqrt(85.0) + 4, 0.02);
}

TEST(WholeBodyInAField, OfHundredsOfTightGapsTakesFewSearches) {
    const auto field = [](bool hasOpening) {
        SceneBuilder scene({});
        scene.Floor({0, 0, 40, 60}, {}, 0, 10);
        for (int row = 0; row < (hasOpening ? 39 : 40); ++row) {
            for (int file = 0; file < 6; ++file)
                scene.Paint({15 + 1.5 * file, 0.25 + 1.5 * row, 16 + 1.5 * file, 1.25 + 1.5 * row}, "fire");
        }
        return scene.Build();
    };
    for (const bool hasOpening : {false, true}) {
        const Database database(field(hasOpening));
        auto search = BodySearch(database, {3, 0, 3}, {37, 0, 3});
        search.SetMaxSteps(40000);
        search.PerformQueryBlocking();
        EXPECT_EQ(search.GetResult(), hasOpening ? PathResult::Found : PathResult::WayTooTight);
    }
}

/// Whether a flood over a grid gets there with room to spare.
bool HasRoomyWay(const FloorPlan& walls, const FloorPlan& water, Vec2f from, Vec2f to) {
    constexpr float kPitch = 0.3F;
    const auto isRoomy = [&](Vec2f point) {
        return walls.Clearance(point) > 0.55F * kPitch &&
               water.Clearance(point) > kBodyRadius + 0.7F * kPitch;
    };
    std::set<std::pair<int, int>> seen{{0, 0}};
    std::vector<std::pair<int, int>> waiting{{0, 0}};
    while (!waiting.empty()) {
        const auto [x, z] = waiting.back();
        waiting.pop_back();
        const Vec2f point = from + Vec2f{static_cast<float>(x), static_cast<float>(z)} * kPitch;
        if (!isRoomy(point)) continue;
        if (Length(to - point) < kPitch) return isRoomy(to);
        for (const auto& next : {std::pair(x + 1, z), {x - 1, z}, {x, z + 1}, {x, z - 1}}) {
            if (seen.insert(next).second) waiting.push_back(next);
        }
    }
    return false;
}

TEST_P(WholeBody, FindsAWayAmongSeededPondsWheneverThereIsRoom) {
    const Placement& at = GetParam();
    int found = 0;
    for (std::uint64_t seed = 0; seed < SeedCount(8); ++seed) {
        detail::Random random(seed);
        SceneBuilder scene(at);
        scene.Floor({0, 0, 12, 8});
        const FloorPlan walls(Database(scene.Build()), at.shift.y, {});
        FloorPlan water = walls;
        water.borders.clear();
        for (int pond = 0; pond < 14; ++pond) {
            const double x = random.Between(2, 9);
            const double z = random.Between(-0.5F, 7.5F);
            const Rect rect{x, z, x + random.Between(0.2F, 1), z + random.Between(0.2F, 1.5F)};
            scene.Paint(rect, "water");
            const FloorPlan outline(Database(SceneBuilder(at).Floor(rect).Build()), at.shift.y, {});
            water.borders.insert(water.borders.end(), outline.borders.begin(), outline.borders.end());
        }
        const Vec3f from = at.At(1, random.Between(1, 7));
        const Vec3f to = at.At(11, random.Between(1, 7));
        const FoundPath path = BodyPath(Database(scene.Build()), from, to, seed % 2 == 0 ? 0 : 0.8F);
        found += path ? 1 : 0;
        EXPECT_TRUE(path || !HasRoomyWay(walls, water, from.Plan(), to.Plan())) << seed;
        EXPECT_GE(LeastClearance(water, *path), kBodyRadius - 0.006) << seed;
    }
    EXPECT_GE(found, 3);
}

TEST_P(WholeBody, StopsARayWhereItFirstTouches) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 20, 10}).Paint({9, 3, 11, 7}, "fire").Build());
    EXPECT_EQ(BodyRay(database, at.At(2, 2.59), at.At(18, 2.59)).GetResult(), RayResult::Clear);
    EXPECT_EQ(BodyRay(database, at.At(2, 0.01), at.At(18, 0.01)).GetResult(), RayResult::Clear);
    EXPECT_EQ(BodyRay(database, at.At(8.7, 5), at.At(2, 5)).GetResult(), RayResult::StartTooTight);

    const auto past = BodyRay(database, at.At(2, 2.76), at.At(18, 2.76));
    EXPECT_EQ(past.GetResult(), RayResult::Blocked);
    EXPECT_LT(Distance(past.GetArrivalPos(), at.At(9 - 0.32, 2.76)), 0.01F);
    EXPECT_NEAR(past.GetComputedCost(), 7 - 0.32, 0.01);
    EXPECT_TRUE(past.GetHitNavTag()->Is("fire"));
    EXPECT_LT(Length(past.GetHitNormal().Plan() - MoveAt(at, -0.8, -0.6)), 0.02F);

    const auto into = BodyRay(database, at.At(2, 5), at.At(18, 5));
    EXPECT_LT(Distance(into.GetArrivalPos(), at.At(8.6, 5)), 0.01F);
    EXPECT_EQ(BodyRay(database, into.GetArrivalPos(), at.At(2, 5)).GetResult(), RayResult::Clear);
}

}  // namespace
}  // namespace wend::test
