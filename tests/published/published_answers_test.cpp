// Paths on other people's maps, against the lengths and costs that come with them.
#include <gtest/gtest.h>

#include "support/path_checks.h"
#include "support/public_data.h"
#include "support/scene_builder.h"
#include "wend/io/import.h"
#include "wend/io/queries.h"
#include "wend/query/prepare_costs.h"

namespace wend::test {
namespace {

struct PublishedSet {
    const char* name;
    const char* mesh;
    const char* queries;
};

class PublishedMap : public testing::TestWithParam<PublishedSet> {
protected:
    void SetUp() override {
        WEND_SKIP_WITHOUT_PUBLIC_DATA();
        const Result<NavData> data = ImportNavMesh(DataPath(GetParam().mesh));
        ASSERT_TRUE(data) << data.GetError().message;
        ASSERT_TRUE(database.AddNavData(*data));
        database.Update();
        const auto read = ReadQueries(DataPath(GetParam().queries));
        ASSERT_TRUE(read) << read.GetError().message;
        queries = *read;
        ASSERT_GE(queries.size(), 60U);
    }

public:
    Database database;
    std::vector<QueryRecord> queries;
};

std::string NameOf(const testing::TestParamInfo<PublishedSet>& set) {
    return set.param.name;
}

class ShortestLengths : public PublishedMap {};
INSTANTIATE_TEST_SUITE_P(
    Published, ShortestLengths,
    testing::Values(PublishedSet{"IronHarvest", "meshes/iron_harvest.mesh", "meshes/iron_harvest.csv"},
                    PublishedSet{"AuroraMesh", "meshes/aurora.mesh", "meshes/aurora.csv"},
                    PublishedSet{"AuroraMap", "grids/Aurora.map", "meshes/aurora.csv"},
                    PublishedSet{"ArenaMesh", "meshes/arena-merged.mesh", "meshes/arena.csv"},
                    PublishedSet{"ArenaMap", "grids/arena.map", "meshes/arena.csv"}),
    NameOf);

TEST_P(ShortestLengths, AreMatchedOnEveryRow) {
    ASSERT_TRUE(database.Validate());
    EXPECT_LE(database.GetMemoryUsage(), 10'000'000U);
    double excess = 0;
    for (const QueryRecord& query : queries) {
        SCOPED_TRACE(testing::Message() << "row " << &query - queries.data());
        const double expected = *query.expected;
        const FoundPath exact = CheckedPath(database, query.from, query.to);
        ASSERT_TRUE(exact) << ToString(exact.result);
        EXPECT_NEAR(exact->Length(), expected, 1e-4 * expected + 0.005);
        const double length = FindPath(database, query.from, query.to)->Length();
        EXPECT_LE(length, 1.02 * expected + 0.005);
        excess += expected > 0 ? length / expected - 1 : 0;
    }
    EXPECT_LE(excess / static_cast<double>(queries.size()), 0.002);
}

class BestKnownCosts : public PublishedMap {};
INSTANTIATE_TEST_SUITE_P(Published, BestKnownCosts,
                         testing::Values(PublishedSet{"IronHarvest", "weighted/iron_harvest_painted.obj",
                                                      "weighted/iron_harvest_painted.csv"},
                                         PublishedSet{"Aurora", "weighted/aurora_painted.obj",
                                                      "weighted/aurora_painted.csv"},
                                         PublishedSet{"Dustwallow", "grids/dustwallowkeys.map",
                                                      "weighted/dustwallowkeys_swamp4.csv"}),
                         NameOf);

TEST_P(BestKnownCosts, AreApproachedWithAndWithoutPreparation) {
    const Prices prices{{{"grass", 2.0F}, {"sand", 4.0F}, {"mud", 8.0F}, {"swamp", 4.0F}, {"water", kNever}}};
    const auto expectExcess = [&](float tolerance, double mean, double worst) {
        double total = 0;
        for (const QueryRecord& query : queries) {
            SCOPED_TRACE(testing::Message()
                         << "row " << &query - queries.data() << " at tolerance " << tolerance);
            const FoundPath path =
                CheckedPath<PricedByTag>(database, query.from, query.to, &prices, tolerance);
            ASSERT_TRUE(path) << ToString(path.result);
            const double excess = path->Cost() / *query.expected - 1;
            EXPECT_LE(excess, worst);
            total += std::max(excess, 0.0);
        }
        EXPECT_LE(total / static_cast<double>(queries.size()), mean);
    };
    for (const bool isPrepared : {false, true}) {
        if (isPrepared) {
            ASSERT_TRUE(PrepareCosts<PricedByTag>(database, &prices));
        }
        expectExcess(0.02F, 0.005, 0.04);
        expectExcess(0, 0.001, 0.01);
    }
}

}  // namespace
}  // namespace wend::test
