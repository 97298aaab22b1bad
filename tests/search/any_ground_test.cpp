// Every query that prices a route, against the oracle on every family of seeded worlds. To see a failure
// alone: wend_sweep --family NAME --query KIND --seed SEED:TRIP --verbose
#include <gtest/gtest.h>

#include <algorithm>

#include "support/oracle/oracle.h"
#include "support/oracle/trial_verdict.h"
#include "support/seed_count.h"

namespace wend::test::oracle {
namespace {

/// A way of asking, and the excess over the best cost that it is allowed.
struct Promise {
    QueryKind kind = QueryKind::Path;
    float tolerance = 0;
    double worstExcess = 0;
};

constexpr std::array<Promise, 5> kPromises{{{QueryKind::Path, 0.02F, 0.02},
                                            {QueryKind::Path, 0, 0.005},
                                            {QueryKind::Multi, 0, 0.02},
                                            {QueryKind::Range, 0, 0.02},
                                            {QueryKind::Flow, 0, 0.02}}};
constexpr double kMeanExcess = 0.002;

void ExpectKept(const Promise& promise, const Verdict& verdict, double climbHeight) {
    EXPECT_FALSE(verdict.disagreesOnReach);
    EXPECT_FALSE(verdict.leavesGround);
    EXPECT_LE(verdict.excess, promise.worstExcess);
    EXPECT_GE(verdict.excess, -0.003) << "the oracle missed a cheaper route";
    EXPECT_LE(verdict.quotedGap, 0.02);
    EXPECT_LE(verdict.statedGap, 0.003);
    EXPECT_LE(verdict.heightGap, climbHeight + 0.005);
    EXPECT_LE(verdict.excessOverRay, 1e-4);
    EXPECT_EQ(verdict.failedRays, 0);
    EXPECT_EQ(verdict.needlessPoints, 0);
}

class OnAnyGround : public testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(Every, OnAnyGround, testing::Range(std::size_t{0}, kFamilyNames.size()),
                         [](const auto& family) { return std::string(kFamilyNames[family.param]); });

TEST_P(OnAnyGround, RoutesAreCheapestAndLieOnTheGround) {
    constexpr std::size_t kTrips = 8;
    std::array<double, kPromises.size()> excessSums{};
    std::array<int, kPromises.size()> scored{};
    for (std::uint64_t seed = 0; seed < SeedCount(6); ++seed) {
        const TrialWorld world = MakeTrialWorld(static_cast<Family>(GetParam()), seed, kTrips);
        Oracle oracle(world.ground, world.rules);
        const std::unique_ptr<Subject> subject = Subject::Make(world, seed);
        for (std::size_t trip = 0; trip < kTrips; ++trip) {
            const double best = oracle.BestCost(world.trips[trip].from, world.trips[trip].to);
            for (std::size_t index = 0; index < kPromises.size(); ++index) {
                const Promise& promise = kPromises[index];
                SCOPED_TRACE(testing::Message()
                             << kQueryNames[static_cast<std::size_t>(promise.kind)] << " " << seed << ":"
                             << trip << ", tolerance " << promise.tolerance);
                const Answer answer = subject->Ask(QuestionFor(promise.kind, trip, promise.tolerance, best));
                const Verdict verdict = Judge(world, *subject, world.trips[trip], answer, best);
                ExpectKept(promise, verdict, subject->ClimbHeight());
                excessSums[index] += verdict.excess;
                scored[index] += verdict.isScored ? 1 : 0;
            }
        }
    }
    for (std::size_t index = 0; index < kPromises.size(); ++index) {
        SCOPED_TRACE(kQueryNames[static_cast<std::size_t>(kPromises[index].kind)]);
        ASSERT_GT(scored[index], 20);
        EXPECT_LE(excessSums[index] / scored[index], kMeanExcess);
    }
}

/// Trips from the sweep on which fronts meet, a route turns back along an edge or a corner belongs to two
/// floors.
TEST(OnAwkwardGround, RoutesAreCheapestAndLieOnTheGround) {
    struct Case {
        std::string_view family;
        std::uint64_t seed;
        std::size_t trip;
    };
    constexpr std::array<Case, 21> kCases{
        {{"hill_costs", 5, 15}, {"hill_costs", 22, 8}, {"fields", 12, 4},    {"fields", 139, 12},
         {"slivers", 4, 11},    {"slivers", 8, 17},    {"slivers", 315, 10}, {"roads", 2, 18},
         {"roads", 31, 0},      {"roads", 105, 12},    {"roads", 332, 7},    {"one_way", 83, 7},
         {"one_way", 336, 16},  {"links", 19, 18},     {"floors", 81, 2},    {"floors", 195, 10},
         {"slopes", 18, 2},     {"slopes", 269, 17},   {"mounds", 188, 7},   {"fields", 294, 6},
         {"slivers", 79, 10}}};
    for (const auto& [family, seed, trip] : kCases) {
        SCOPED_TRACE(testing::Message() << family << " " << seed << ":" << trip);
        const auto number = std::ranges::find(kFamilyNames, family) - kFamilyNames.begin();
        const TrialWorld world = MakeTrialWorld(static_cast<Family>(number), seed, 20);
        const double best =
            Oracle(world.ground, world.rules).BestCost(world.trips[trip].from, world.trips[trip].to);
        const std::unique_ptr<Subject> subject = Subject::Make(world, seed);
        for (const Promise& promise : std::span(kPromises).first(2)) {
            const Answer answer = subject->Ask(QuestionFor(promise.kind, trip, promise.tolerance, best));
            ExpectKept(promise, Judge(world, *subject, world.trips[trip], answer, best),
                       subject->ClimbHeight());
        }
    }
}

}  // namespace
}  // namespace wend::test::oracle
