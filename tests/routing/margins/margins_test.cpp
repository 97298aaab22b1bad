// Margins in scenes whose answers can be worked out by hand.
#include "routing/margins/margin_scenes.h"
#include "support/allocations.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Margins);

TEST_P(Margins, RoundACornerAsAStringRoundADiskWould) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 40, 40}).Hole({-1, 20, 20, 41}).Build());
    for (const float margin : {0.1F, 0.5F, 1.0F, 3.0F}) {
        const Path path = PathWithMargins(database, at.At(10, 15), at.At(25, 30), margin, margin);
        const double toCorner = std::sqrt(125.0);
        const double arc = std::acos(0.8) + 2 * std::asin(margin / toCorner);
        const double best = 2 * std::sqrt(125.0 - margin * margin) + margin * arc;
        EXPECT_NEAR(path.Length(), best, 0.015 + 0.02 * std::sqrt(margin)) << margin;
        const float clearance = LeastClearance(FloorPlan(database, at.shift.y, {}), path);
        EXPECT_GE(clearance, margin);
        EXPECT_LE(clearance, margin + 0.04);
        EXPECT_LE(path.Points().size(), margin < 3 ? 7U : 9U);
        EXPECT_LE(SharpestTurnInDegrees(path), margin < 0.5F ? 46 : 33);
    }
}

TEST_P(Margins, LeaveAPathWithRoomAsItWas) {
    const Placement& at = GetParam();
    const Database database(PillarRoom(at));
    EXPECT_EQ(PathWithMargins(database, at.At(2, 3), at.At(18, 5), 1.5F, 1.5F),
              *FindPath(database, at.At(2, 3), at.At(18, 5)));
}

TEST_P(Margins, GoRoundACornerThatTheTautPathOnlyComesNear) {
    const Placement& at = GetParam();
    const Database database(PillarRoom(at));
    const Path path = PathWithMargins(database, at.At(2, 7.8), at.At(18, 7.7), 1, 1);
    EXPECT_GE(LeastDistance(at, {8, 8, 12, 12}, path), 1);
    EXPECT_LT(path.Length(), 16.2);
}

TEST_P(Margins, TakeTheMiddleOfANarrowDoor) {
    const Placement& at = GetParam();
    for (const double width : {0.02, 0.3, 1.0}) {
        const Database database(SceneBuilder(at)
                                    .Floor({0, 0, 22, 20})
                                    .Hole({10, -1, 12, 10})
                                    .Hole({10, 10 + width, 12, 21})
                                    .Build());
        for (const float margin : {0.6F, 2.0F, 1000.0F}) {
            const Path path = PathWithMargins(database, at.At(5, 4), at.At(17, 4), margin, margin);
            EXPECT_GE(LeastClearance(FloorPlan(database, at.shift.y, {}), path), 0.47 * width - 0.003)
                << width << " " << margin;
            if (margin < 3) {
                EXPECT_LT(path.Length(), 17.7 + 3 * margin);
            }
        }
    }
}

TEST_P(Margins, EaseAwayFromEndsThatAreAgainstAWall) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 2000, 20}).Build());
    const Path path = PathWithMargins(database, at.At(5, 0.01), at.At(1900, 0.3), 1, 1);
    EXPECT_LT(Distance(path.Points().front().position, at.At(5, 0.01)), 0.002F);
    EXPECT_LT(Distance(path.Points().back().position, at.At(1900, 0.3)), 0.002F);
    EXPECT_GE(LeastClearance(FloorPlan(database, at.shift.y, {}), path, 1.8F), 1);
    EXPECT_EQ(path.Points().size(), 4U);
    EXPECT_LT(SharpestTurnInDegrees(path), 40);
}

TEST_P(Margins, AreApartForWallsAndForGround) {
    const Placement& at = GetParam();
    const Prices prices{{{"fire", kNever}}};
    const Database database(
        SceneBuilder(at).Floor({0, 0, 30, 20}).Hole({8, -1, 10, 12}).Paint({18, 8, 20, 21}, "fire").Build());
    for (const auto& [walls, ground] : {std::pair(0.0F, 1.0F), {1.0F, 0.0F}, {0.3F, 2.0F}}) {
        const Path path =
            PathWithMargins<Allowing>(database, at.At(3, 3), at.At(26, 16), walls, ground, &prices);
        EXPECT_NEAR(LeastDistance(at, {8, -1, 10, 12}, path), walls + 0.02, 0.03);
        EXPECT_NEAR(LeastDistance(at, {18, 8, 20, 21}, path), ground + 0.02, 0.03);
    }
}

TEST_P(Margins, GiveUpEqualMetresWhereBothDoNotFit) {
    const Placement& at = GetParam();
    const Prices prices{{{"street", kNever}}};
    const Database database(SceneBuilder(at).Floor({0, 0, 30, 9}).Paint({10, 0.7, 20, 10}, "street").Build());
    const Path path = PathWithMargins<Allowing>(database, at.At(3, 5), at.At(27, 5), 0.4F, 0.8F, &prices);
    EXPECT_NEAR(LeastDistance(at, {10, 0.7, 20, 10}, path), 0.55, 0.02);
    EXPECT_NEAR(LeastDistance(at, {0, 0, 30, 9}, path), 0.15, 0.02);
}

TEST_P(Margins, KeepOffMuchDearerGroundOnly) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 40, 20}).Paint({15, 9, 25, 21}, "mud").Build());
    const auto distanceAt = [&](float multiplier) {
        const Prices prices{{{"mud", multiplier}}};
        const Path path = PathWithMargins<PricedByTag>(database, at.At(3, 10), at.At(37, 10), 1, 1, &prices);
        const Path same =
            PathWithMargins<PricedByTriangle>(database, at.At(3, 10), at.At(37, 10), 1, 1, &prices);
        EXPECT_NEAR(path.Cost(), path.Length(), 0.01);
        EXPECT_NEAR(path.Cost(), same.Cost(), 0.02);
        return LeastDistance(at, {15, 9, 25, 21}, path);
    };
    EXPECT_NEAR(distanceAt(4), 1.02, 0.02);
    EXPECT_NEAR(distanceAt(1.5F), 1.02, 0.02);
    EXPECT_LT(distanceAt(1.2F), 0.01);
}

TEST_P(Margins, DoNotPushAPathOntoGroundThatIsALittleDearer) {
    const Placement& at = GetParam();
    const Prices prices{{{"grass", 1.4F}}};
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 100, 30})
                                .Hole({8, -1, 10, 14})
                                .Paint({20, 12, 90, 31}, "grass")
                                .Build());
    const Path path = PathWithMargins<PricedByTag>(database, at.At(3, 5), at.At(96, 14), 1, 1, &prices);
    EXPECT_NEAR(path.Cost(), path.Length(), 0.05);
}

TEST_P(Margins, StillCrossAStreetThatHasToBeCrossed) {
    const Placement& at = GetParam();
    const Prices prices{{{"street", 4.0F}}};
    const Database database(StreetScene(at));
    const Path path = PathWithMargins<PricedByTag>(database, at.At(2, 2), at.At(38, 18), 0.5F, 0.5F, &prices);
    EXPECT_NEAR(path.Cost(), 53.492, 0.4);
    EXPECT_NEAR(path.Cost() - path.Length(), 3 * 4.06, 0.2);
}

TEST_P(Margins, KeepToTheMiddleOfARoad) {
    const Placement& at = GetParam();
    const Prices prices{{{"field", 5.0F}}};
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 30, 30}, "field")
                                .Paint({2, 4, 21, 5}, "road")
                                .Paint({20, 4, 21, 28}, "road")
                                .Build());
    const Path path = PathWithMargins<PricedByTag>(database, at.At(4, 4.5), at.At(20.5, 26), 1, 1, &prices);
    EXPECT_GE(LeastClearance(FloorPlan(database, at.shift.y, {{{"field", kNever}}}), path), 0.47);
}

TEST_P(Margins, KeepOffAOneWayBorderUnlessTheyCrossIt) {
    using Logic = WithTransitions<PricedByTag>;
    const Placement& at = GetParam();
    const Prices prices{{}, {{"pit", "floor"}}};
    const Database database(
        SceneBuilder(at).Floor({0, 0, 30, 20}, "floor").Paint({10, 8, 20, 21}, "pit").Build());
    const Path past = PathWithMargins<Logic>(database, at.At(3, 12), at.At(27, 12), 1, 1, &prices);
    EXPECT_GE(LeastDistance(at, {10, 8, 20, 21}, past), 1);
    EXPECT_NEAR(PathWithMargins<Logic>(database, at.At(3, 12), at.At(15, 12), 1, 1, &prices).Length(), 12,
                0.01);
}

TEST_P(Margins, IgnoreTheWallsOfAnotherStorey) {
    const Placement& at = GetParam();
    // A ramp beside the route leads up to a gallery whose edge lies right over it.
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 4, 10})
                                .Floor({4, 0, 30, 6})
                                .Polygon({{4, 6.2, 0}, {8, 6.2, 3}, {8, 10, 3}, {4, 10, 0}})
                                .Floor({8, 4.6, 30, 10}, {}, 3)
                                .Build());
    EXPECT_EQ(PathWithMargins(database, at.At(2, 4.5), at.At(27, 4.5), 1, 1).Points().size(), 2U);
}

TEST_P(Margins, LeaveLinksAndEscapesAsTheyAre) {
    const Placement& at = GetParam();
    const Prices prices{{{"fire", kNever}}};
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 20, 20})
                                .Floor({23, 0, 43, 20})
                                .Paint({-1, -1, 3, 21}, "fire")
                                .Hole({8, -1, 10, 12})
                                .Hole({31, -1, 33, 12})
                                .Link({at.At(19.9, 4), at.At(23.1, 4)})
                                .Build());
    auto search = Prepared<Allowing>(database, at.At(2, 4), at.At(40, 4), &prices);
    search.SetLeaveForbiddenGround(true);
    search.SetMargin(1);
    search.PerformQueryBlocking();
    ASSERT_EQ(search.GetResult(), PathResult::Found);
    const std::span<const PathPoint> points = search.GetPath().Points();
    EXPECT_EQ(search.GetEscapeEdgeCount(), 1U);
    EXPECT_LT(Distance(points[1].position, at.At(3, 4)), 0.01F);
    const auto entry =
        std::ranges::find_if(points, [](const PathPoint& point) { return static_cast<bool>(point.link); });
    ASSERT_NE(entry, points.end());
    EXPECT_LT(Distance(entry[0].position, at.At(19.9, 4)), 0.01F);
    EXPECT_LT(Distance(entry[1].position, at.At(23.1, 4)), 0.01F);
    EXPECT_TRUE(PassesRays<Allowing>(database, Path(points.subspan(1)), &prices));
    EXPECT_GE(LeastDistance(at, {8, -1, 10, 12}, search.GetPath()), 1);
    EXPECT_GE(LeastDistance(at, {31, -1, 33, 12}, search.GetPath()), 1);
}

TEST_P(Margins, KeepOffClosedVolumesAndBehindBarriers) {
    const Placement& at = GetParam();
    Database database(SceneBuilder(at).Floor({0, 0, 30, 20}).Build());
    const Result<VolumeId> yard = database.AddTagVolume({PrismOver(at, {8, -1, 10, 12}), "yard"});
    database.Update();
    auto search = Prepared(database, at.At(3, 4), at.At(27, 16));
    search.SetClosedVolumes({&*yard, 1});
    const detail::Barrier barrier{at.At(20, 8), at.At(20, 20)};
    detail::SetBarriers(search, {&barrier, 1});
    search.SetMargin(1);
    search.PerformQueryBlocking();
    ASSERT_EQ(search.GetResult(), PathResult::Found);
    EXPECT_GE(LeastDistance(at, {8, -1, 10, 12}, search.GetPath()), 1);
    EXPECT_GE(LeastDistance(at, {19.995, 8, 20.005, 20}, search.GetPath()), 0.99);
}

TEST_P(Margins, PassBetweenTwoDearCornersThatMeet) {
    const Placement& at = GetParam();
    const Prices prices{{{"mud", 8.0F}}};
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 40, 20})
                                .Paint({10, -1, 20, 10}, "mud")
                                .Paint({20, 10, 30, 21}, "mud")
                                .Build());
    const Path path = PathWithMargins<PricedByTag>(database, at.At(5, 5), at.At(35, 15), 0.5F, 0.5F, &prices);
    EXPECT_NEAR(path.Cost(), path.Length(), 0.05);
    EXPECT_GE(LeastDistance(at, {10, -1, 17, 10}, path), 0.5);
    EXPECT_GE(LeastDistance(at, {23, 10, 30, 21}, path), 0.5);
}

TEST_P(Margins, GoRoundAVeryThinWall) {
    const Placement& at = GetParam();
    const Database database(
        SceneBuilder(at).Floor({0, 0, 10, 12}).Floor({10.003, 0, 20, 12}).Floor({0, 12, 20, 20}).Build());
    const Path path = PathWithMargins(database, at.At(9.9, 2), at.At(10.1, 2), 1, 1);
    EXPECT_GE(LeastDistance(at, {9.995, 0, 10.005, 12}, path, 1.8F), 0.99);
}

TEST(Margin, HoldsFarFromTheOrigin) {
    const Placement far{"", 30, {100000, 0, -200000}};
    const Database database(PillarRoom(far));
    const Path path = PathWithMargins(database, far.At(2, 9), far.At(18, 9), 1, 1);
    EXPECT_NEAR(LeastDistance(far, {8, 8, 12, 12}, path), 1.01, 0.04);
}

TEST(Margin, ThatIsNegativeOrNoNumberIsInvalidInput) {
    const Database database(PillarRoom({}));
    auto search = Prepared(database, {2, 0, 10}, {18, 0, 10});
    for (const float bad : {-0.1F, NAN, HUGE_VALF, 1001.0F}) {
        search.SetMargins(bad, 0);
        search.PerformQueryBlocking();
        EXPECT_EQ(search.GetResult(), PathResult::InvalidInput);
        search.SetMargins(0, bad);
        search.PerformQueryBlocking();
        EXPECT_EQ(search.GetResult(), PathResult::InvalidInput);
    }
}

TEST(Margin, CountsInStepsButCostsNoRouteAtTheLimit) {
    const Database database(PillarRoom({}));
    auto search = Prepared(database, {2, 0, 9}, {18, 0, 9});
    search.PerformQueryBlocking();
    const Path taut = search.GetPath();
    const std::uint64_t stepsOfSearch = search.GetStepCount();
    search.SetMargin(1);
    search.PerformQueryBlocking();
    EXPECT_GT(search.GetStepCount(), stepsOfSearch + 10);
    search.SetMaxSteps(stepsOfSearch + 2);
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::Found);
    EXPECT_EQ(search.GetPath(), taut);
}

TEST(Margin, NoticesAnEditBetweenSlices) {
    Database database(PillarRoom({}));
    auto search = Prepared(database, {2, 0, 9}, {18, 0, 9});
    search.SetMargin(1);
    search.PerformQueryBlocking();
    const std::uint64_t steps = search.GetStepCount();
    search.Restart();
    search.Advance(steps / 2);
    ASSERT_FALSE(search.IsFinished());
    ASSERT_TRUE(database.AddTagVolume(TagVolume::Hole(PrismOver({}, {9, 5, 11, 7.5}))));
    database.Update();
    search.Advance(steps);
    EXPECT_EQ(search.GetResult(), PathResult::DataChanged);
}

TEST(Margin, AllocatesNothingWhenWarm) {
    const Prices prices{{{"fire", kNever}}};
    const Database database(
        SceneBuilder({}).Floor({0, 0, 30, 20}).Hole({8, 1, 10, 12}).Paint({8, 12.3, 10, 16}, "fire").Build());
    auto search = Prepared<Allowing>(database, {3, 0, 11}, {26, 0, 11}, &prices);
    search.SetMargin(1);
    search.SetBody({.radius = 0.4F});
    for (const bool isRule : {false, true}) {
        search.SetKeepBodyOffForbiddenGround(isRule);
        search.PerformQueryBlocking();
        const std::size_t before = AllocationCount();
        search.PerformQueryBlocking();
        EXPECT_EQ(AllocationCount(), before);
        EXPECT_EQ(search.GetResult(), PathResult::Found);
    }
}

}  // namespace
}  // namespace wend::test
