// Walkers of a flow field, who keep nothing but a position, stay on the right side of one-way borders.
#include <gtest/gtest.h>

#include "support/one_way_world.h"
#include "wend/query/field_queries.h"
#include "wend/query/move_on_nav_mesh_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(FieldWalkers);

class Walker {
public:
    Walker(const Database& database, const Prices& prices, Vec3f goal) {
        field.BindToDatabase(&database);
        field.SetTraverseLogicUserData(&prices);
        field.Initialize(goal);
        field.PerformQueryBlocking();
        move_.BindToDatabase(&database);
        move_.SetTraverseLogicUserData(&prices);
    }

    Vec3f Step(Vec3f at, float length, bool slides) {
        const FlowSample sample = field.Sample(at);
        const Vec2f step = sample.direction * std::min(sample.distance, length);
        if (!slides) return at + Vec3f{step.x, 0, step.z};
        move_.Initialize(at, step);
        move_.PerformQueryBlocking();
        return move_.GetArrivalPos();
    }

    FlowFieldQuery<OneWayLogic> field;

private:
    MoveOnNavMeshQuery<OneWayLogic> move_;
};

TEST_P(FieldWalkers, GoRoundAPondInShortSteps) {
    const Placement& here = GetParam();
    const Database database(
        SceneBuilder(here).Floor({0, 0, 30, 30}).Paint({10, 10, 20, 20}, "water").Build());
    const Prices prices{{}, {{"ground", "water"}}};
    Walker walker(database, prices, here.At(25, 14));
    TriangleFromPosQuery<> lookup;
    lookup.BindToDatabase(&database);
    for (int lane = 0; lane < 33; ++lane) {
        Vec3f at = here.At(5, 10 + lane * 10.0 / 32);
        for (int step = 0; step < 520; ++step) {
            at = walker.Step(at, 0.05F, false);
            lookup.Initialize(at);
            lookup.PerformQueryBlocking();
            ASSERT_FALSE(lookup.GetTriangle().GetNavTag().Is("water"))
                << "lane " << lane << ", step " << step;
        }
        EXPECT_LT(Distance(at, here.At(25, 14)), 0.01) << "lane " << lane;
    }
}

/// Whether a walker gets to the goal by fair steps, and without a detour.
::testing::AssertionResult Arrives(OneWayWorld& world, Walker& walker, Vec3f at, float length, bool slides) {
    // No metre costs less than a half.
    const float allowed = 2.2F * walker.field.GetCostAt(at) / length + 100;
    for (int step = 0; static_cast<float>(step) < allowed; ++step) {
        if (Distance(at, walker.field.GetDestPos()) < 0.01F) return ::testing::AssertionSuccess();
        const Vec3f last = std::exchange(at, walker.Step(at, length, slides));
        if (auto isFair = world.IsFairStep(*walker.field.GetDatabase(), {last}, {at}); !isFair) return isFair;
        if (!(walker.field.GetCostAt(at) <= 1.05F * walker.field.GetCostAt(last) + 0.1F))
            return ::testing::AssertionFailure() << "it slipped over at " << at.x << "," << at.z;
    }
    return ::testing::AssertionFailure() << "it is still at " << at.x << "," << at.z;
}

TEST_P(FieldWalkers, ArriveInRandomWorlds) {
    int sent = 0;
    for (int seed = 0; std::cmp_less(seed, SeedCount(8)); ++seed) {
        OneWayWorld world(seed, GetParam());
        const Database database(world.Build());
        for (int trip = 0; trip < 10; ++trip) {
            Walker walker(database, world.prices, world.RandomPoint());
            const Vec3f start = world.RandomPoint();
            const float length = std::array{0.05F, 0.13F, 0.5F}.at(world.random.Below(3));
            if (!walker.field.Sample(start)) continue;
            for (const bool slides : {false, true}) {
                EXPECT_TRUE(Arrives(world, walker, start, length, slides))
                    << "world " << seed << ", trip " << trip << ", slides " << slides;
                ++sent;
            }
        }
    }
    EXPECT_GE(sent, 40);
    RecordProperty("walkers", sent);
}

}  // namespace
}  // namespace wend::test
