#include <gtest/gtest.h>

#include "core/random.h"
#include "support/stage.h"
#include "wend/wend.h"

namespace wend {
namespace {

using test::Must;

WEND_PLACED_SUITE(ReachabilityOnCostMaps);

/// Forbids the triangles whose centres lie in some strips across a corridor.
class Barriers final : public ITriangleCostMap {
public:
    explicit Barriers(const test::Stage& stage) : stage_(stage) {}

    void Recompute() override {
        meanwhile();
        Must(InitAndBrowseAllTrianglesInBox3f(GetDatabase()->GetBounds(), [&](NavTriangle triangle) {
            const auto strip = static_cast<std::size_t>(stage_.Local(triangle.GetCentre()).x / 4);
            if (isUp[strip]) Must(SetCostMultiplier(triangle, HUGE_VALF));
        }));
    }

    std::array<bool, 10> isUp{};
    std::function<void()> meanwhile = [] {};

private:
    const test::Stage& stage_;
};

struct ByTriangle : TraverseLogicWithCostPerTriangle<> {
    using UserData = const Barriers;
    static bool CanTraverseNavTriangle(UserData* map, NavTriangle triangle, float* multiplier) {
        *multiplier = map->GetCostMultiplier(triangle);
        return true;
    }
};

TEST_P(ReachabilityOnCostMaps, AgreesWithASearchAfterEveryKindOfChange) {
    test::Stage stage(GetParam(), test::SceneBuilder(GetParam()).Floor({0, 0, 40, 6}, {}, 0, 1).Build());
    Barriers map(stage);
    map.BindToDatabase(&stage.database);
    ReachabilityQuery<ByTriangle> reach;
    reach.BindToDatabase(&stage.database);
    reach.SetTraverseLogicUserData(&map);
    detail::Random random(3);
    int refusals = 0;
    const auto compare = [&] {
        for (int question = 0; question < 3; ++question) {
            const Vec3f from = stage.At(random.Between(0.5F, 39.5F), 3.3);
            const Vec3f to = stage.At(random.Between(0.5F, 39.5F), 2.7);
            reach.Initialize(from, to);
            reach.PerformQueryBlocking();
            ASSERT_EQ(reach.GetResult(), FindPath<ByTriangle>(stage.database, from, to, &map).result);
            refusals += static_cast<int>(reach.GetResult() == PathResult::Unreachable);
        }
    };
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        const std::uint32_t change = random.Below(6);
        SCOPED_TRACE("round " + std::to_string(round) + ", change " + std::to_string(change));
        if (random.Below(2) == 0) std::ranges::generate(map.isUp, [&] { return random.Below(5) == 0; });
        map.meanwhile = [&] {
            if (change == 0) compare();
        };
        if (change <= 1) map.RequestRecompute();
        if (change == 2) map.Recompute();
        if (change == 3) map.ClearCostMap();
        if (change == 4) map.BindToDatabase(&stage.database);
        if (change == 5)
            Must(stage.database.AddTagVolume(
                {stage.Around({round % 39 + 0.2, 0.2, round % 39 + 0.8, 0.8}), "dust"}));
        if (random.Below(2) == 0) compare();
        stage.database.Update();
        compare();
    }
    EXPECT_GT(refusals, 50);
}

/// A per-tag policy, which takes a link only if the map allows the ground where it lands.
struct ByLanding : SimpleTraverseLogic<> {
    using UserData = const Barriers;
    static bool CanTraverseNavGraphEdge(UserData* map, NavGraphEdge link, float* multiplier) {
        const Database& database = *map->GetDatabase();
        *multiplier = map->GetCostMultiplier(
            database.GetTriangle(database.GetNavGraph().GetLink(link.GetId()).to.triangle));
        return true;
    }
};

TEST_P(ReachabilityOnCostMaps, NoticesAMapThatDecidesAboutOneLinkOfMany) {
    test::SceneBuilder islands(GetParam());
    for (const double x : {0, 8, 16, 24}) islands.Floor({x, 0, x + 4, 4});
    for (const double x : {0, 8, 16}) islands.Link({GetParam().At(x + 3, 2), GetParam().At(x + 9, 2)});
    test::Stage stage(GetParam(), islands.Build());
    Barriers map(stage);
    map.BindToDatabase(&stage.database);
    ReachabilityQuery<ByLanding> reach;
    reach.BindToDatabase(&stage.database);
    reach.SetTraverseLogicUserData(&map);
    reach.Initialize(stage.At(1, 1), stage.At(26, 2));
    for (const bool isUp : {false, true, false}) {
        map.isUp[4] = isUp;
        map.RequestRecompute();
        stage.database.Update();
        reach.PerformQueryBlocking();
        EXPECT_EQ(reach.GetResult(), isUp ? PathResult::Unreachable : PathResult::Found);
    }
}

}  // namespace
}  // namespace wend
