// Margins on seeded worlds, against brute force and the oracle.
#include "routing/margins/margin_scenes.h"
#include "support/one_way_world.h"
#include "support/oracle/trial_verdict.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(SeededMargins);

/// How much nearer to the margin a point could get by going straight away from its nearest border.
float RoomLeftUnused(const FloorPlan& plan, Vec2f point, float margin) {
    const float clearance = plan.Clearance(point);
    if (clearance >= margin) return 0;
    const FloorPlan::Side side = std::ranges::min(
        plan.borders, {}, [&](FloorPlan::Side border) { return FloorPlan::DistanceTo(border, point); });
    const Vec2f along = side.b - side.a;
    const Vec2f nearest =
        side.a + along * std::clamp(Dot(point - side.a, along) / Dot(along, along), 0.0F, 1.0F);
    if (clearance < 1e-4F) return margin;
    const Vec2f away = (point - nearest) * (1 / clearance);
    constexpr float kStride = 0.02F;
    float gain = 0;
    while (clearance + gain < margin &&
           plan.Clearance(point + away * (gain + kStride)) > clearance + gain + kStride - 0.002F)
        gain += kStride;
    return gain;
}

/// By how much the path falls short of the room that there is. It is to regain a third of a metre of that for
/// each metre from an end or from a narrower place.
float WorstShortfall(const FloorPlan& plan, const Path& path, float margin) {
    const std::vector<Vec2f> samples = SamplesOf(path);
    std::vector<float> room;
    room.reserve(samples.size());
    for (const Vec2f sample : samples)
        room.push_back(std::min(margin, plan.Clearance(sample) + RoomLeftUnused(plan, sample, margin)));
    if (room.empty()) return 0;
    room.front() = plan.Clearance(samples.front());
    room.back() = plan.Clearance(samples.back());
    for (int pass = 0; pass < 2; ++pass) {
        for (std::size_t index = 1; index < room.size(); ++index)
            room[index] = std::min(room[index], room[index - 1] + kSampleSpacing / 3);
        std::ranges::reverse(room);
    }
    float worst = 0;
    for (std::size_t index = 0; index < room.size(); ++index)
        worst = std::max(worst, room[index] - plan.Clearance(samples[index]));
    return worst;
}

TEST_P(SeededMargins, UseTheRoomThatThereIs) {
    const Prices prices{{{"water", kNever}}};
    int found = 0;
    for (std::uint64_t seed = 0; seed < SeedCount(6); ++seed) {
        Storeys storeys(seed, 6, GetParam());
        const FloorPlan plan(storeys.database, GetParam().shift.y, prices);
        const float margin = std::array{0.25F, 0.6F, 1.5F}[seed % 3];
        for (int trip = 0; trip < 4; ++trip) {
            SCOPED_TRACE(testing::Message() << seed << ":" << trip);
            const Vec3f from = storeys.floors[0].RandomPoint(prices);
            const Vec3f to = storeys.floors[0].RandomPoint(prices);
            if (!FindPath<Allowing>(storeys.database, from, to, &prices)) continue;
            ++found;
            const Path path = PathWithMargins<Allowing>(storeys.database, from, to, margin, margin, &prices);
            EXPECT_LT(storeys.floors[0].CostOf(path, prices), HUGE_VAL);
            EXPECT_LE(WorstShortfall(plan, path, margin), 0.021F + 0.05F * margin);
        }
    }
    EXPECT_GT(found, 8);
}

TEST_P(SeededMargins, AreTheSameForAnySizeOfSlice) {
    const Prices prices{{{"water", kNever}, {"mud", 4.0F}}};
    Patchwork world(7, 7, true, GetParam());
    const Database database(world.Build());
    for (int trip = 0; trip < 12; ++trip) {
        const Vec3f from = world.RandomPoint(prices);
        auto search = Prepared<PricedByTag>(database, from, world.RandomPoint(prices), &prices);
        search.SetMargin(0.7F);
        search.SetBody({.radius = 0.3F});
        search.SetKeepBodyOffForbiddenGround(trip % 2 == 1);
        search.PerformQueryBlocking();
        const Path whole = search.GetPath();
        const std::uint64_t steps = search.GetStepCount();
        search.Restart();
        while (!search.IsFinished()) search.Advance(1 + trip);
        EXPECT_EQ(search.GetPath(), whole);
        EXPECT_EQ(search.GetStepCount(), steps);
    }
}

TEST_P(SeededMargins, BreakNoOneWayRule) {
    for (int seed = 0; seed < static_cast<int>(SeedCount(16)); ++seed) {
        OneWayWorld world(seed, GetParam());
        const Database database(world.Build());
        for (int trip = 0; trip < 6; ++trip) {
            SCOPED_TRACE(testing::Message() << seed << ":" << trip);
            const Vec3f from = world.RandomPoint();
            const Vec3f to = world.RandomPoint();
            if (FindPath<OneWayLogic>(database, from, to, &world.prices))
                PathWithMargins<OneWayLogic>(database, from, to, 0.5F, 0.5F, &world.prices);
        }
    }
}

class MarginsOnAnyGround : public testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(Every, MarginsOnAnyGround,
                         testing::Range(std::size_t{0}, oracle::kFamilyNames.size()),
                         [](const auto& family) { return std::string(oracle::kFamilyNames[family.param]); });

TEST_P(MarginsOnAnyGround, CloseNoRouteAndLieOnTheGround) {
    constexpr std::size_t kTrips = 8;
    for (std::uint64_t seed = 0; seed < SeedCount(6); ++seed) {
        const oracle::TrialWorld world =
            MakeTrialWorld(static_cast<oracle::Family>(GetParam()), seed, kTrips);
        const std::unique_ptr<oracle::Subject> subject = oracle::Subject::Make(world, seed);
        for (std::size_t trip = 0; trip < kTrips; ++trip) {
            SCOPED_TRACE(testing::Message() << seed << ":" << trip);
            const oracle::Answer taut = subject->Ask({.trip = trip});
            const float margin = std::array{0.1F, 0.5F, 2.0F}[trip % 3];
            const oracle::Answer moved = subject->Ask({.trip = trip, .margin = margin});
            ASSERT_EQ(moved.result, taut.result);
            if (taut.result != PathResult::Found) continue;
            const oracle::Verdict verdict =
                Judge(world, *subject, world.trips[trip], moved, taut.path.Cost());
            EXPECT_FALSE(verdict.leavesGround);
            EXPECT_LE(verdict.statedGap, 0.003);
            EXPECT_LE(verdict.heightGap, subject->ClimbHeight() + 0.005);
            EXPECT_EQ(verdict.failedRays, 0);
        }
    }
}

}  // namespace
}  // namespace wend::test
