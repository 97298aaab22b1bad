#include "wend/query/path_tools.h"

#include <gtest/gtest.h>

#include "core/random.h"
#include "support/scene_builder.h"
#include "wend/database/nav_graph.h"
#include "wend/query/astar_query.h"
#include "wend/query/obstructions.h"
#include "wend/query/ray_can_go_query.h"

namespace wend {
namespace {

struct DislikesMud : TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag, float* costMultiplier) {
        if (tag.Is("mud")) *costMultiplier = 10;
        return !tag.Is("fire");
    }
};

class PathTools : public ::testing::TestWithParam<test::Placement> {
protected:
    static Vec3f At(double x, double z, double y = 0) { return GetParam().At(x, z, y); }
    static test::SceneBuilder Floor() {
        test::SceneBuilder builder(GetParam());
        builder.Floor({0, 0, 40, 20});
        return builder;
    }
    /// What the steps cost when each walk is asked of a ray; infinity if one is not clear.
    static double CostByRays(const Database& database, const PathSteps& steps) {
        RayCanGoQuery<DislikesMud> ray;
        ray.BindToDatabase(&database);
        ray.SetComputeCostMode(ComputeCostMode::Along3dAxis);
        double cost = 0;
        for (std::size_t index = 1; index < steps.size(); ++index) {
            ray.Initialize(steps[index - 1].position, steps[index].position);
            ray.PerformQueryBlocking();
            cost += ray.GetResult() == RayResult::Clear ? ray.GetComputedCost() : HUGE_VAL;
        }
        return cost;
    }
};
INSTANTIATE_TEST_SUITE_P(Every, PathTools, ::testing::ValuesIn(test::kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

TEST_P(PathTools, EveryEntryToALabelledTagIsAStepAndMaterialsAreNot) {
    test::SceneBuilder builder = Floor();
    builder.Paint({0, 0, 3, 20}, {"porch", "greet"});
    builder.Paint({5, 0, 8, 20}, "wood");
    builder.Paint({10, 0, 11, 20}, {"door", "open", 7});
    builder.Paint({20, 0, 21, 20}, {"door", "open", 7});
    Database database(builder.Build());
    const VolumeId gate = *database.AddTagVolume(
        {Prism{{At(30, 0).Plan(), At(31, 0).Plan(), At(31, 20).Plan(), At(30, 20).Plan()}, -50, 50},
         {"gate", "lift"}});
    database.Update();

    const PathSteps steps = ReadSteps(database, *FindPath(database, At(2, 5), At(38, 5)));
    ASSERT_EQ(steps.size(), 5U);
    EXPECT_TRUE(steps[0].IsPlainWalk() && steps[4].IsPlainWalk());
    for (const int index : {1, 2, 3}) {
        EXPECT_LT(Distance(steps[index].position, At(10 * index, 5)), 0.01);
        EXPECT_LT(Distance(steps[index].subject.place, At(10 * index + 0.5, 5)), 0.01);
        EXPECT_EQ(steps[index].label, index < 3 ? "open" : "lift");
        EXPECT_EQ(steps[index].subject.smartObjectId, index < 3 ? 7U : 0U);
        EXPECT_EQ(steps[index].subject.volume, index < 3 ? VolumeId{} : gate);
    }
}

TEST_P(PathTools, LinksLabelTheirEntriesAndSayHowTheirExitsAreReached) {
    test::SceneBuilder builder(GetParam());
    for (const double x : {0, 12, 24}) builder.Floor({x, 0, x + 9, 10});
    Database database(builder.Build());
    ASSERT_TRUE(
        database.GetNavGraph().AddLink({At(8, 5), At(13, 5), "gap", false, 2.0F, LinkTraversalKind::Jump}));
    ASSERT_TRUE(database.GetNavGraph().AddLink({At(20, 5), At(25, 5), {"rope", "swing"}}));
    database.Update();
    const Path path = *FindPath(database, At(2, 5), At(30, 5));

    const PathSteps steps = ReadSteps(database, path);
    ASSERT_EQ(steps.size(), 6U);
    EXPECT_EQ(steps[1].label, "gap");
    EXPECT_EQ(steps[2].action, StepAction::Jump);
    EXPECT_EQ(steps[3].label, "swing");
    EXPECT_EQ(steps[4].action, StepAction::Custom);
    EXPECT_TRUE(steps[2].link && steps[2].link == steps[1].subject.link);
    EXPECT_EQ(Simplify(database, Resample(steps, 0.6F)), steps);

    const std::vector<PathPiece> pieces = SplitIntoPieces(database, path);
    ASSERT_EQ(pieces.size(), 5U);
    EXPECT_EQ(pieces[1].tag->GetName(), "gap");
    EXPECT_EQ(pieces[1].cost, 2);
}

TEST_P(PathTools, PiecesShowWhereTheCostComesFrom) {
    test::SceneBuilder builder = Floor();
    builder.Paint({10, 0, 13, 20}, "mud");
    const Database database(builder.Build());
    const std::vector<Vec3f> line{At(2, 5), At(20, 5), At(50, 5)};

    const std::vector<PathPiece> pieces = SplitIntoPieces<DislikesMud>(database, Path::FromPositions(line));
    ASSERT_EQ(pieces.size(), 4U);
    EXPECT_NEAR(pieces[0].cost, 8, 0.02);
    EXPECT_NEAR(pieces[1].cost, 30, 0.05);
    EXPECT_EQ(pieces[1].costMultiplier, 10);
    EXPECT_NEAR(pieces[2].cost, 7, 0.02);
    EXPECT_EQ(pieces[3].tag, nullptr) << "the last edge leaves the mesh";
}

TEST_P(PathTools, SimplifyKeepsASlightTurnThatAvoidsSomething) {
    // The turn at (20, 10.5) is 3.2 degrees, and the straight line would run through the patch.
    const PathSteps bent{{At(2, 10)}, {At(20, 10.5)}, {At(38, 10)}};
    EXPECT_EQ(Simplify(bent).size(), 2U);
    for (const NavTag& tag :
         {NavTag("mud"), NavTag("fire"), NavTag("door", "open"), NavTag("hole"), NavTag("wood")}) {
        test::SceneBuilder builder = Floor();
        builder.Paint({19, 5, 21, 10.3}, tag);
        if (tag.Is("hole")) builder.Hole({19, 5, 21, 10.3});
        const Database database(builder.Build());
        EXPECT_EQ(Simplify<DislikesMud>(database, bent).size(), tag.Is("wood") ? 2U : 3U) << tag.GetName();
    }
}

TEST_P(PathTools, SimplifyNeverMakesARandomRouteImpassableOrDearer) {
    detail::Random random(5);
    test::SceneBuilder builder = Floor();
    for (int patch = 0; patch < 30; ++patch) {
        const double x = random.Between(4, 33);
        const double z = random.Between(0, 18);
        builder.Paint({x, z, x + random.Between(0.3F, 3), z + random.Between(0.3F, 2)},
                      patch % 2 == 0 ? "mud" : "fire");
    }
    const Database database(builder.Build());
    std::size_t pointCount = 0;
    std::size_t stepCount = 0;
    for (int trip = 0; trip < 40; ++trip) {
        const FoundPath path =
            FindPath<DislikesMud>(database, At(1, random.Between(1, 19)), At(39, random.Between(1, 19)));
        ASSERT_TRUE(path);
        const PathSteps fine = Resample(ReadSteps<DislikesMud>(database, *path), 0.6F);
        const PathSteps steps = Simplify<DislikesMud>(database, fine, nullptr, 45);
        EXPECT_LE(CostByRays(database, steps), path->Cost() * 1.001);
        pointCount += path->Points().size();
        stepCount += steps.size();
    }
    EXPECT_LE(stepCount, pointCount) << "what resampling added is gone again";
}

struct Wader : SimpleTraverseLogic<LogicDoUseCanEnterNavTag> {
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag) {
        return !tag.Is("fire") && !tag.Is("rope");
    }
    static bool CanEnterNavTag(void* /*userData*/, const NavTag& /*from*/, const NavTag& to,
                               const Vec3f& /*at*/) {
        return !to.Is("water");
    }
};

TEST_P(PathTools, ObstructionsNameGroundThatTouchesOnlyAtACorner) {
    const Database database(test::SceneBuilder(GetParam())
                                .Floor({0, 0, 10, 10})
                                .Floor({10, 10, 20, 20})
                                .Floor({10, 0, 20, 10}, "fire")
                                .Floor({0, 10, 10, 20}, "fire")
                                .Build());
    AStarQuery<Wader> search;
    search.BindToDatabase(&database);
    search.Initialize(At(2, 3), At(18, 15));
    const Obstructions found = FindObstructions(search);
    ASSERT_EQ(found.inTheWay.size(), 1U);
    EXPECT_EQ(found.inTheWay[0].tag.GetName(), "fire");
    EXPECT_LT(Distance(found.inTheWay[0].place, At(10, 10)), 0.02);
}

TEST_P(PathTools, ObstructionsNameWhatIsInTheWay) {
    test::SceneBuilder builder = Floor();
    builder.Paint({4, 2, 6, 8}, "fire");  // There is a way round this one.
    builder.Paint({10, 0, 12, 20}, "fire");
    builder.Paint({20, 0, 22, 20}, "water");
    builder.Hole({29, -1, 31, 21});
    builder.Hole({35, -1, 36, 21});
    Database database(builder.Build());
    ASSERT_TRUE(database.GetNavGraph().AddLink({At(28, 5), At(32, 5), "rope"}));
    database.Update();
    AStarQuery<Wader> search;
    search.BindToDatabase(&database);
    const auto explain = [&](double fromX, double toX) {
        search.Initialize(At(fromX, 5), At(toX, 5));
        const Obstructions found = FindObstructions(search);
        std::string text = found.isConnected ? "" : "apart";
        for (const Obstruction& one : found.inTheWay) {
            text += (one.kind == ObstructionKind::Transition ? one.from.GetName() + ">" : "") +
                    one.tag.GetName() + (one.kind == ObstructionKind::Link ? " link;" : ";");
        }
        return text;
    };
    EXPECT_EQ(explain(2, 8), "");
    EXPECT_EQ(explain(2, 15), "fire;");
    EXPECT_EQ(explain(15, 25), "ground>water;");
    EXPECT_EQ(explain(2, 33), "fire;ground>water;rope link;");
    EXPECT_EQ(explain(2, 38), "apart");
}

}  // namespace
}  // namespace wend
