// Searches whose start or goal is off the mesh, forbidden or out of reach.
#include <gtest/gtest.h>

#include "routing/search_scenes.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(SearchEnds);

TEST_P(SearchEnds, LeavesForbiddenGroundByTheNearestExitThatLeadsOn) {
    const Placement& at = GetParam();
    const Database database(StreetScene(at));
    const Prices prices{{{"street", kNever}}};
    auto search = Prepared<Allowing>(database, at.At(10, 9), at.At(13, 4), &prices);
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::StartForbidden);

    search.SetLeaveForbiddenGround(true);
    search.PerformQueryBlocking();
    ExpectPoints({search.GetResult(), search.GetPath()}, {at.At(10, 9), at.At(10, 8), at.At(13, 4)});
    EXPECT_NEAR(search.GetPath().Cost(), 6, 0.02);
    EXPECT_EQ(search.GetEscapeEdgeCount(), 1U);

    search.Initialize(at.At(10, 9), at.At(13, 16));
    search.PerformQueryBlocking();
    ExpectPoints({search.GetResult(), search.GetPath()}, {at.At(10, 9), at.At(10, 12), at.At(13, 16)});
}

TEST_P(SearchEnds, LeavesForbiddenGroundThroughOtherForbiddenGroundOnlyWhenEnclosed) {
    const Placement& at = GetParam();
    const Prices prices{{{"fire", kNever}, {"lawn", kNever}, {"door", kNever}}};
    struct Case {
        NavTag west;
        NavTag east;
        PathResult result;
    };
    for (const Case& asked :
         {Case{"ground", "lawn", PathResult::Unreachable}, Case{"fire", "lawn", PathResult::Found},
          Case{"fire", {"door", "open"}, PathResult::StartForbidden},
          Case{"fire", {"door", "", 7}, PathResult::StartForbidden}}) {
        const Database database(SceneBuilder(at)
                                    .Floor({0, 0, 2, 4}, asked.west)
                                    .Floor({2, 0, 8, 4}, "fire")
                                    .Floor({8, 0, 9, 4}, asked.east)
                                    .Floor({9, 0, 14, 4})
                                    .Build());
        auto search = Prepared<Allowing>(database, at.At(7, 2), at.At(12, 2), &prices);
        search.SetLeaveForbiddenGround(true);
        search.PerformQueryBlocking();
        EXPECT_EQ(search.GetResult(), asked.result);
        EXPECT_NEAR(search.GetPath().Cost(), asked.result == PathResult::Found ? 5 : 0, 0.01);
    }
}

TEST_P(SearchEnds, SettlesForAPointNearAGoalThatCannotBeReached) {
    const Placement& at = GetParam();
    const Database database(StreetScene(at));
    const Prices prices{{{"street", kNever}}};
    struct Case {
        Vec3f goal;
        PathResult failure;
        float gap;
        Vec3f end;
    };
    for (const Case& asked : {Case{at.At(6, 9), PathResult::GoalForbidden, 1, at.At(6, 8)},
                              Case{at.At(6, 13), PathResult::Unreachable, 5, at.At(6, 8)},
                              Case{at.At(6, -2), PathResult::GoalOutside, 2, at.At(6, 0)}}) {
        auto search = Prepared<Allowing>(database, at.At(2, 5), asked.goal, &prices);
        for (const float distance : {0.0F, asked.gap - 0.1F}) {
            search.SetClosestDistance(distance);
            search.PerformQueryBlocking();
            EXPECT_EQ(search.GetResult(), asked.failure);
        }
        search.SetClosestDistance(asked.gap + 0.1F);
        search.PerformQueryBlocking();
        EXPECT_EQ(search.GetResult(), PathResult::Partial);
        ExpectPoints({search.GetResult(), search.GetPath()}, {at.At(2, 5), asked.end});
    }
}

TEST_P(SearchEnds, HooksEndsThatAreSlightlyOffTheMesh) {
    const Placement& at = GetParam();
    const Database database(PillarRoom(at));
    auto search = Prepared(database, at.At(-0.3, 2, 0.9), at.At(18, 2, -0.4));
    search.PerformQueryBlocking();
    ExpectPoints({search.GetResult(), search.GetPath()}, {at.At(0, 2), at.At(18, 2)});
    search.SetHookingTolerance({.sideways = 0.1F});
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::StartOutside);
    EXPECT_EQ(FindPath(database, at.At(2, 2), at.At(2, 2, 9)).result, PathResult::GoalOutside);
    ExpectPoints(FindPath(database, at.At(2, 2), at.At(2, 2)), {at.At(2, 2), at.At(2, 2)});
}

}  // namespace
}  // namespace wend::test
