#include "wend/io/grid_file.h"

#include <gtest/gtest.h>

#include <string>

#include "support/path_checks.h"
#include "support/public_data.h"
#include "wend/grid/grid_query.h"
#include "wend/io/queries.h"

namespace wend::test {
namespace {

struct StaysDryOnGrids : SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag) { return !tag.Is("water"); }
};

class PublicGrid : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Every, PublicGrid,
                         testing::Values("arena", "Berlin_0_256", "brc202d", "dustwallowkeys", "Aurora"),
                         [](const auto& named) { return named.param; });

TEST_P(PublicGrid, HasThePublishedLengths) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const std::string path = DataPath("grids/" + GetParam() + ".map");
    const Result<WalkGrid> grid = ReadWalkGrid(path);
    const auto rows = ReadQueries(path + ".scen");
    ASSERT_TRUE(grid && rows);
    GridQuery<StaysDryOnGrids> query;
    query.BindToGrid(&*grid);
    int refused = 0;
    for (const QueryRecord& row : *rows) {
        query.Initialize(grid->GetLayout().CellAt(row.from), grid->GetLayout().CellAt(row.to));
        query.PerformQueryBlocking();
        if (query.GetResult() >= GridResult::StartBlocked && query.GetResult() <= GridResult::GoalForbidden) {
            ++refused;
        } else {
            ASSERT_NEAR(query.GetPath().Cost(), row.expected.value_or(-1), 0.01)
                << ToString(query.GetResult());
        }
    }
    EXPECT_EQ(refused, GetParam() == "dustwallowkeys" ? 10 : 0);
}

TEST(GridFile, FeedsADatabaseThatHasThePublishedAnyAngleLengths) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    Result<WalkGrid> grid = ReadWalkGrid(DataPath("grids/arena.map"));
    const auto rows = ReadQueries(DataPath("meshes/arena.csv"));
    Database database;
    ASSERT_TRUE(grid && rows && grid->BindToDatabase(&database));
    database.Update();
    for (const QueryRecord& row : *rows) {
        EXPECT_NEAR(CheckedPath(database, row.from, row.to)->Cost(), row.expected.value_or(-1), 0.01);
    }
}

TEST(GridFile, NamesAFileThatIsMissing) {
    const Error error = ReadWalkGrid("no/such.map").GetError();
    EXPECT_EQ(error.code, ErrorCode::FileAccess);
    EXPECT_NE(error.message.find("no/such.map"), std::string::npos);
}

}  // namespace
}  // namespace wend::test
