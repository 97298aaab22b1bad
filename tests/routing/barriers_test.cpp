// Searches that may not cross barriers, against databases in which those places are really walled up.
#include <gtest/gtest.h>

#include <vector>

#include "routing/search_scenes.h"
#include "support/allocations.h"
#include "support/one_way_world.h"
#include "support/path_checks.h"
#include "support/slope_tolls.h"

namespace wend::test {
namespace {

using detail::Barrier;

WEND_PLACED_SUITE(Barriers);

template <class Logic = DefaultTraverseLogic>
AStarQuery<Logic> BarredSearch(const Database& database, Vec3f from, Vec3f to,
                               const std::vector<Barrier>& barriers, UserDataOf<Logic>* userData = nullptr) {
    AStarQuery<Logic> search = Prepared<Logic>(database, from, to, userData);
    detail::SetBarriers(search, barriers);
    return search;
}

bool Crosses(const Path& path, const Barrier& barrier) {
    const auto straddles = [](Vec3f a, Vec3f b, Vec3f p, Vec3f q) {
        return Cross((b - a).Plan(), (p - a).Plan()) * Cross((b - a).Plan(), (q - a).Plan()) < 0;
    };
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        const Vec3f from = path.Points()[edge].position;
        const Vec3f to = path.Points()[edge + 1].position;
        if (!path.IsLink(edge) && straddles(from, to, barrier.left, barrier.right) &&
            straddles(barrier.left, barrier.right, from, to))
            return true;
    }
    return false;
}

template <class Logic = DefaultTraverseLogic>
FoundPath BarredPath(const Database& database, Vec3f from, Vec3f to, const std::vector<Barrier>& barriers,
                     UserDataOf<Logic>* userData = nullptr) {
    auto search = BarredSearch<Logic>(database, from, to, barriers, userData);
    search.PerformQueryBlocking();
    EXPECT_TRUE(PassesRays<Logic>(database, search.GetPath(), userData));
    for (const Barrier& barrier : barriers) EXPECT_FALSE(Crosses(search.GetPath(), barrier));
    return {search.GetResult(), search.GetPath()};
}

void ExpectAsGood(const FoundPath& barred, const FoundPath& walled) {
    ASSERT_EQ(barred.result, walled.result);
    EXPECT_GE(barred->Cost(), walled->Cost() - 0.1);
    EXPECT_LE(barred->Cost(), 1.04 * walled->Cost() + 0.1);
}

/// Two rooms, and a wall from x = 10 on with doors at z = 4 to 5 and 14 to 15. Its jambs may be bevelled.
SceneBuilder Rooms(const Placement& at, double thickness, double bevel = 0, double tile = 0, double y = 0) {
    SceneBuilder scene(at);
    const double east = 10 + thickness;
    scene.Floor({0, 0, 10, 20}, {}, y, tile).Floor({east, 0, east + 10, 20}, {}, y, tile);
    for (const double z : {4, 14}) {
        const double middle = 10 + thickness / 2;
        if (bevel == 0) scene.Floor({10, z, east, z + 1}, {}, y);
        for (const double x : {10.0, east}) {
            if (bevel > 0)
                scene.Polygon({{x, z - bevel, y}, {middle, z, y}, {middle, z + 1, y}, {x, z + 1 + bevel, y}});
        }
    }
    return scene;
}

Barrier Across(const Placement& at, double x, double z, double y = 0) {
    return {at.At(x, z, y), at.At(x, z + 1, y)};
}

TEST_P(Barriers, SendARouteThroughTheOtherDoorAsAWallWould) {
    struct Door {
        double thickness, bevel, tile, barrierX;
    };
    const Placement& at = GetParam();
    detail::Random random(1);
    const Prices prices;
    for (const Door door : {Door{2, 0, 0, 11}, Door{2, 0, 0, 10}, Door{2, 0, 2.5, 12},
                            Door{0.01, 0, 0, 10.005}, Door{1, 0.4, 0, 10.5}, Door{1, 0.4, 2, 10.5}}) {
        SceneBuilder scene = Rooms(at, door.thickness, door.bevel, door.tile);
        const Database open(scene.Build());
        const double x = door.barrierX;
        const Database walled(scene.Hole({x - 0.01, 3.9, x + 0.01, 5.1}).Build());
        std::vector<std::pair<Vec3f, Vec3f>> trips{{at.At(x - 0.03, 4.5), at.At(x + 0.03, 4.5)},
                                                   {at.At(x + 0.03, 4.5), at.At(2, 2)},
                                                   {at.At(10, 1), at.At(10, 9)},
                                                   {at.At(10, 1), at.At(10 + door.thickness, 9)}};
        for (int trip = 0; trip < 12; ++trip) {
            trips.emplace_back(at.At(random.Between(0, 9.9F), random.Between(0, 20)),
                               at.At(random.Between(12.1F, 20), random.Between(0, 20)));
        }
        for (const auto& [from, to] : trips) {
            const FoundPath best = CheckedPath(walled, from, to);
            ExpectAsGood(BarredPath(open, from, to, {Across(at, x, 4)}), best);
            ExpectAsGood(BarredPath<PricedByTriangle>(open, to, from, {Across(at, x, 4)}, &prices), best);
        }
        EXPECT_EQ(BarredPath(open, at.At(2, 2), at.At(18, 2), {Across(at, x, 4), Across(at, x, 14)}).result,
                  PathResult::Unreachable);
    }
}

TEST_P(Barriers, DivideThePolygonAndTheEdgesThatTheyLieAcross) {
    const Placement& at = GetParam();
    const Database hall(SceneBuilder(at).Floor({0, 0, 30, 1}).Floor({0, 1, 30, 3}, "grass").Build());
    const auto across = [&](double x) { return Barrier{at.At(x, 0.01), at.At(x + 0.1, 2.99)}; };
    const std::vector<Barrier> barriers{across(13), across(14)};
    EXPECT_EQ(BarredPath(hall, at.At(12.9, 0.5), at.At(13.2, 0.5), barriers).result, PathResult::Unreachable);
    EXPECT_EQ(BarredPath(hall, at.At(1, 0), at.At(29, 0), barriers).result, PathResult::Unreachable);
    for (const double x : {12.5, 13.5, 14.5})
        EXPECT_NEAR(BarredPath(hall, at.At(x, 0.5), at.At(x, 2.5), barriers)->Cost(), 2, 0.01);
}

TEST_P(Barriers, LeaveOtherStoreysAlone) {
    const Placement& at = GetParam();
    Database database(Rooms(at, 1).Build());
    ASSERT_TRUE(database.AddNavData(Rooms(at, 1, 0, 0, 2).Build()));
    database.Update();
    const auto cost = [&](double y) {
        auto search = BarredSearch(database, at.At(5, 4.5, y), at.At(16, 4.5, y), {Across(at, 10.5, 4, 2)});
        search.PerformQueryBlocking();
        return search.GetPath().Cost();
    };
    EXPECT_NEAR(cost(0), 11, 0.01);
    EXPECT_NEAR(cost(2), 1 + 2 * std::hypot(5, 9.5), 0.01);
}

TEST_P(Barriers, AreWalkedRoundOverDearGroundButNotOverForbiddenGround) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 20, 1}).Floor({0, 1, 20, 5}, "mud").Build());
    const auto path = [&](float mud) {
        const Prices prices{{{"mud", mud}}};
        return BarredPath<PricedByTag>(database, at.At(7, 0.5), at.At(13, 0.5), {Across(at, 10, 0)}, &prices);
    };
    EXPECT_NEAR(path(3)->Cost(), 2 * std::hypot(3, 0.5), 0.4);
    EXPECT_EQ(path(kNever).result, PathResult::Unreachable);
}

TEST_P(Barriers, HoldOnASlopeWhichStillHasItsPrice) {
    const Placement& at = GetParam();
    const SlopeTolls tolls{1, 2, 0};
    SceneBuilder scene(at);
    scene.Floor({0, 0, 4, 10}).Floor({12, 0, 16, 10}, {}, 4);
    const auto addRamp = [&](double z) {
        scene.Polygon({{4, z, 0}, {12, z, 4}, {12, z + 1, 4}, {4, z + 1, 0}});
    };
    addRamp(8);
    const Database walled(scene.Build());
    addRamp(1);
    const Database open(scene.Build());
    ExpectAsGood(
        BarredPath<PaysSlopeTolls>(open, at.At(1, 1), at.At(15, 1, 4), {Across(at, 9, 1, 2.5)}, &tolls),
        CheckedPath<PaysSlopeTolls>(walled, at.At(1, 1), at.At(15, 1, 4), &tolls));
}

TEST_P(Barriers, LeaveLinksOpenButNotTheWayToThem) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 10, 1})
                                .Floor({0, 3, 10, 4})
                                .Link({at.At(2, 0.5), at.At(2, 3.5)})
                                .Link({at.At(9, 0.5), at.At(9, 3.5)})
                                .Build());
    const FoundPath path = BarredPath(database, at.At(4, 0.5), at.At(4, 3.5), {Across(at, 3, 0)});
    EXPECT_NEAR(path->Cost(), 13, 0.01);
    EXPECT_EQ(path->EdgeCount(), 3U);
}

TEST_P(Barriers, AnywhereAmongOneWayBordersLeaveValidPaths) {
    for (int seed = 0; seed < static_cast<int>(SeedCount(12)); ++seed) {
        SCOPED_TRACE(seed);
        OneWayWorld world(seed, GetParam());
        const Database database(world.Build());
        for (int trip = 0; trip < 10; ++trip) {
            const Vec3f from = world.RandomPoint();
            const Vec3f to = world.RandomPoint();
            const FoundPath best = CheckedPath<OneWayLogic>(database, from, to, &world.prices);
            const FoundPath unhindered =
                BarredPath<OneWayLogic>(database, from, to, {Across(GetParam(), -9, 0)}, &world.prices);
            ASSERT_EQ(unhindered.result, best.result);
            EXPECT_LE(unhindered->Cost(), 1.1 * best->Cost() + 0.1);
            std::vector<Barrier> barriers;
            for (int count = 0; count < 4; ++count) {
                const Vec3f end = world.RandomPoint() + Vec3f{0.1F, 0, 0.07F};
                barriers.push_back(
                    {end, end + Vec3f{world.random.Between(-3, 3), 0, world.random.Between(-3, 3)}});
            }
            const FoundPath barred = BarredPath<OneWayLogic>(database, from, to, barriers, &world.prices);
            EXPECT_TRUE(!barred || barred->Cost() >= 0.995 * best->Cost());
        }
    }
}

TEST_P(Barriers, AnywhereOnHillsLeaveValidPaths) {
    const Placement& at = GetParam();
    const auto corner = [](double x, double z) {
        return std::array{x, z, std::sin(0.5 * x) * std::cos(0.4 * z)};
    };
    SceneBuilder scene(at);
    for (int x = 0; x < 16; x += 2) {
        for (int z = 0; z < 16; z += 2) {
            scene.Polygon({corner(x, z), corner(x + 2, z), corner(x + 2, z + 2)});
            scene.Polygon({corner(x, z), corner(x + 2, z + 2), corner(x, z + 2)});
        }
    }
    const Database database(scene.Build());
    const SlopeTolls tolls{1, 2, 0.5F};
    detail::Random random(2);
    const auto place = [&](double x, double z) { return at.At(x, z, corner(x, z)[2]); };
    for (std::uint64_t trip = 0; trip < SeedCount(15); ++trip) {
        const float x = random.Between(6, 10);
        const float z = random.Between(4, 10);
        const std::vector<Barrier> barriers{{place(x, z), place(x + random.Between(-1, 1), z + 2.5)}};
        const Vec3f from = place(random.Between(1, 4), z + random.Between(0, 2));
        const Vec3f to = place(random.Between(12, 15), z + random.Between(0, 2));
        EXPECT_TRUE(BarredPath(database, from, to, barriers));
        EXPECT_TRUE(BarredPath<PaysSlopeTolls>(database, from, to, barriers, &tolls));
    }
}

TEST_P(Barriers, HoldThroughEditsAndClosedVolumes) {
    const Placement& at = GetParam();
    Database database(Rooms(at, 1).Build());
    auto search = BarredSearch(database, at.At(5, 4.5), at.At(16, 4.5), {Across(at, 10.5, 4)});
    search.Advance(3);
    ASSERT_TRUE(database.AddTagVolume({PrismOver(at, {8, 4.3, 13, 4.6}), "grass"}));
    const Result<VolumeId> door = database.AddTagVolume({PrismOver(at, {10.2, 13, 10.8, 16}), "door"});
    database.Update();
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::DataChanged);
    search.PerformQueryBlocking();
    EXPECT_NEAR(search.GetPath().Cost(), 1 + 2 * std::hypot(5, 9.5), 0.01);
    search.SetClosedVolumes(std::array{*door});
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::Unreachable);
    detail::SetBarriers(search, {});
    search.PerformQueryBlocking();
    EXPECT_NEAR(search.GetPath().Cost(), 11, 0.01);
}

TEST(Barrier, ASearchCanBeSlicedAndLimitedAndAllocatesNothingOnceWarm) {
    const Placement& at = kPlacements[2];
    const Database database(Rooms(at, 1, 0, 2).Build());
    const std::vector<Barrier> barriers{Across(at, 10, 4)};
    auto search = BarredSearch(database, at.At(10, 1), at.At(16, 4.5), barriers);
    search.PerformQueryBlocking();
    const Path whole = search.GetPath();
    const std::uint64_t steps = search.GetStepCount();

    const std::size_t allocations = AllocationCount();
    detail::SetBarriers(search, barriers);
    for (search.Restart(); !search.IsFinished();) search.Advance(1);
    EXPECT_EQ(AllocationCount(), allocations);
    EXPECT_EQ(search.GetPath(), whole);
    EXPECT_EQ(search.GetStepCount(), steps);

    search.SetMaxSteps(steps / 2);
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::StepLimit);
    EXPECT_EQ(BarredPath(database, at.At(1, 1), at.At(2, 2), {{{NAN, 0, 0}, {}}}).result,
              PathResult::InvalidInput);
}

}  // namespace
}  // namespace wend::test
