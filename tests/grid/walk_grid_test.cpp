#include "wend/grid/walk_grid.h"

#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <numbers>
#include <vector>

#include "core/random.h"
#include "support/allocations.h"
#include "support/path_checks.h"
#include "support/scene_builder.h"
#include "wend/grid/grid_query.h"

namespace wend::test {
namespace {

struct GridCosts {
    float mud = 1;
    float water = HUGE_VALF;

    [[nodiscard]] float Of(const NavTag& tag) const {
        if (tag.Is("water")) return water;
        return tag.Is("mud") ? mud : 1;
    }
};

template <class Mode = LogicDoNotUseCanEnterNavTag>
struct PricesCells : TraverseLogicWithCostPerNavTag<Mode> {
    using UserData = const GridCosts;
    static bool CanTraverseNavTag(const GridCosts* costs, const NavTag& tag, float* costMultiplier) {
        *costMultiplier = costs->Of(tag);
        return true;
    }
};

struct WadesInByMud : PricesCells<LogicDoUseCanEnterNavTag> {
    static bool CanEnterNavTag(const GridCosts* /*costs*/, const NavTag& from, const NavTag& to,
                               const Vec3f& /*at*/) {
        return !from.Is("ground") || !to.Is("water");
    }
};

/// `#` is blocked, `m` mud and `w` water.
WalkGrid DrawGrid(const std::vector<std::string>& rows, float cellSize = 1, Vec3f origin = {}) {
    WalkGrid grid = *WalkGrid::Create(
        {static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), cellSize, origin});
    for (int row = 0; row < grid.GetLayout().height; ++row) {
        for (int column = 0; column < grid.GetLayout().width; ++column) {
            const char kind = rows[row][column];
            if (kind == '.') continue;
            EXPECT_TRUE(kind == '#' ? grid.SetBlocked({column, row}, true)
                                    : grid.SetTag({column, row}, kind == 'm' ? "mud" : "water"));
        }
    }
    return grid;
}

template <class Logic = PricesCells<>>
GridQuery<Logic> SearchGrid(const WalkGrid& grid, GridCell from, GridCell to, const GridCosts& costs,
                            GridSearch search = GridSearch::AStar) {
    GridQuery<Logic> query;
    query.BindToGrid(&grid);
    query.SetTraverseLogicUserData(&costs);
    query.SetSearch(search);
    query.Initialize(from, to);
    query.PerformQueryBlocking();
    return query;
}

/// Infinite if the move is not allowed. Breadth first, each move counts as 1.
double PriceMove(const WalkGrid& grid, const GridCosts& costs, GridSearch search, GridCell a, GridCell b) {
    const auto price = [&](GridCell cell) {
        return grid.IsBlocked(cell) ? HUGE_VAL : costs.Of(grid.GetTag(cell));
    };
    const double length = std::hypot(a.column - b.column, a.row - b.row);
    if (length > (search == GridSearch::AStar ? 1.5 : 1) ||
        std::isinf(price(a) + price(b) + price({a.column, b.row}) + price({b.column, a.row})))
        return HUGE_VAL;
    return search == GridSearch::AStar ? length * (price(a) + price(b)) / 2 : 1;
}

/// The cost to every cell, by relaxing moves for as long as that helps.
std::vector<double> FloodCosts(const WalkGrid& grid, const GridCosts& costs, GridSearch search,
                               GridCell from) {
    const int width = grid.GetLayout().width;
    std::vector<double> least(static_cast<std::size_t>(width) * grid.GetLayout().height, HUGE_VAL);
    least[from.row * width + from.column] = 0;
    std::vector<GridCell> waiting{from};
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        const GridCell a = waiting[next];
        for (int move = 0; move < 9; ++move) {
            const GridCell b{a.column + move % 3 - 1, a.row + move / 3 - 1};
            const double cost = least[a.row * width + a.column] + PriceMove(grid, costs, search, a, b);
            if (std::isinf(cost) || cost >= least[b.row * width + b.column] - 1e-9) continue;
            least[b.row * width + b.column] = cost;
            waiting.push_back(b);
        }
    }
    return least;
}

GridCell RandomCell(const WalkGrid& grid, detail::Random& random) {
    return {static_cast<int>(random.Below(grid.GetLayout().width)),
            static_cast<int>(random.Below(grid.GetLayout().height))};
}

void Scatter(WalkGrid& grid, detail::Random& random, int count) {
    for (int index = 0; index < count; ++index) {
        const GridCell cell = RandomCell(grid, random);
        const std::uint32_t kind = random.Below(6);
        EXPECT_TRUE(kind < 3 ? grid.SetBlocked(cell, kind != 0)
                             : grid.SetTag(cell, kind == 3 ? "water" : "mud"));
    }
}

void ExpectCheapestRoutes(const WalkGrid& grid, const GridCosts& costs, GridSearch search,
                          detail::Random& random) {
    const auto isAllowed = [&](GridCell cell) {
        return !grid.IsBlocked(cell) && !grid.GetTag(cell).Is("water");
    };
    GridCell from = RandomCell(grid, random);
    while (!isAllowed(from)) from = RandomCell(grid, random);
    const std::vector<double> least = FloodCosts(grid, costs, search, from);
    for (int trip = 0; trip < 25; ++trip) {
        const GridCell to = RandomCell(grid, random);
        const double best = least[to.row * grid.GetLayout().width + to.column];
        const auto query = SearchGrid(grid, from, to, costs, search);
        ASSERT_EQ(query.GetResult() == GridResult::Found, best < HUGE_VAL) << ToString(query.GetResult());
        if (std::isinf(best)) continue;
        const std::span<const GridCell> cells = query.GetCells();
        EXPECT_TRUE(cells.front() == from && cells.back() == to);
        double walked = 0;
        double priced = 0;
        for (std::size_t index = 1; index < cells.size(); ++index) {
            walked += PriceMove(grid, costs, search, cells[index - 1], cells[index]);
            priced += PriceMove(grid, costs, GridSearch::AStar, cells[index - 1], cells[index]);
        }
        EXPECT_NEAR(walked, best, 1e-5);
        EXPECT_NEAR(query.GetPath().Cost(), priced * grid.GetLayout().cellSize, 1e-3);
    }
}

TEST(GridQuery, FindsWhatAFloodFindsWithEqualAndUnequalCosts) {
    detail::Random random(4);
    for (const auto [width, height] : {GridCell{70, 45}, {64, 32}, {33, 97}, {1, 40}, {100, 2}}) {
        WalkGrid grid = *WalkGrid::Create({width, height, 0.5F, {-7, 2, 11}});
        for (int round = 0; round < 5; ++round) {
            Scatter(grid, random, width * height * round / 16);
            for (const float mud : {1.0F, 4.0F, 0.3F})
                ExpectCheapestRoutes(grid, {mud}, GridSearch::AStar, random);
            ExpectCheapestRoutes(grid, {4}, GridSearch::BreadthFirst, random);
        }
    }
}

TEST(GridQuery, GivesAPathWithAPointAtEachTurn) {
    const WalkGrid grid = DrawGrid({".m..", "###.", "###."}, 2, {10, 1, 20});
    const Path path = SearchGrid(grid, {0, 0}, {3, 2}, {3}).GetPath();
    const std::vector<PathPoint> points{
        {.position = {11, 1, 21}, .cost = 10}, {.position = {17, 1, 21}, .cost = 4}, {{17, 1, 25}}};
    EXPECT_EQ(path, Path(points));
    EXPECT_EQ(SearchGrid(grid, {3, 1}, {3, 1}, {}).GetPath().Points().size(), 2U);
    EXPECT_EQ(grid.GetLayout().CellAt({17.9F, 50, 22}), (GridCell{3, 1}));
    for (const float x : {9.9F, 18.0F, 1e30F, NAN})
        EXPECT_FALSE(grid.GetLayout().Contains(grid.GetLayout().CellAt({x, 0, 21})));
}

TEST(GridQuery, ObeysOneWayBorders) {
    const WalkGrid grid = DrawGrid({".ww", ".ww", ".ww", ".mw"});
    const GridCosts costs{1, 1};
    EXPECT_NEAR(SearchGrid<WadesInByMud>(grid, {0, 0}, {1, 0}, costs).GetPath().Cost(),
                5 + std::numbers::sqrt2, 1e-5);
    EXPECT_NEAR(SearchGrid<WadesInByMud>(grid, {1, 0}, {0, 0}, costs).GetPath().Cost(), 1, 1e-5);
}

TEST(GridQuery, NamesEachFailure) {
    const WalkGrid grid = DrawGrid({".#w", "#.m"});
    const auto result = [&](GridCell from, GridCell to, float mud = 1) {
        return std::string(ToString(SearchGrid(grid, from, to, {mud}).GetResult()));
    };
    EXPECT_EQ(result({-1, 0}, {0, 0}), "start_outside");
    EXPECT_EQ(result({0, 0}, {0, INT32_MAX}), "goal_outside");
    EXPECT_EQ(result({1, 0}, {0, 0}), "start_blocked");
    EXPECT_EQ(result({0, 0}, {1, 0}), "goal_blocked");
    EXPECT_EQ(result({2, 0}, {0, 0}), "start_forbidden");
    EXPECT_EQ(result({0, 0}, {2, 0}), "goal_forbidden");
    EXPECT_EQ(result({0, 0}, {1, 1}), "unreachable");
    for (const float bad : {0.0F, -2.0F, NAN}) EXPECT_EQ(result({1, 1}, {2, 1}, bad), "invalid_cost");
    GridQuery<> unbound;
    unbound.Initialize({}, {});
    unbound.PerformQueryBlocking();
    EXPECT_EQ(unbound.GetResult(), GridResult::NotBound);
}

TEST(GridQuery, IsTheSameInSlicesAndNoticesAChange) {
    detail::Random random(9);
    WalkGrid grid = *WalkGrid::Create({80, 80});
    Scatter(grid, random, 900);
    for (const GridCosts costs : {GridCosts{1, 1}, GridCosts{3, 2}}) {
        ASSERT_TRUE(grid.SetBlocked({3, 3}, false) && grid.SetBlocked({75, 70}, false));
        auto query = SearchGrid(grid, {3, 3}, {75, 70}, costs);
        const Path whole = query.GetPath();
        ASSERT_EQ(query.GetResult(), GridResult::Found);
        const std::size_t allocations = AllocationCount();
        for (query.Restart(); !query.IsFinished();) query.Advance(3);
        EXPECT_EQ(AllocationCount(), allocations);
        EXPECT_EQ(query.GetPath(), whole);

        query.Restart();
        query.Advance(3);
        ASSERT_TRUE(grid.SetBlocked({75, 70}, true));
        query.Advance(3);
        EXPECT_EQ(query.GetResult(), GridResult::DataChanged);
    }
}

TEST(WalkGrid, RefusesBadLayoutsAndCells) {
    for (const GridLayout& bad : {GridLayout{0, 5},
                                  {5, -1},
                                  {9000, 5},
                                  {5, 5, 0},
                                  {5, 5, NAN},
                                  {5, 5, HUGE_VALF},
                                  {5, 5, 1, {6e5F, 0, 0}}}) {
        EXPECT_FALSE(WalkGrid::Create(bad));
    }
    WalkGrid grid = DrawGrid({".m"});
    const std::uint64_t revision = grid.GetRevision();
    EXPECT_EQ(grid.SetBlocked({2, 0}, true).GetError().code, ErrorCode::OutsideArea);
    EXPECT_EQ(grid.SetTag({0, -1}, "mud").GetError().code, ErrorCode::OutsideArea);
    EXPECT_TRUE(grid.SetTag({1, 0}, "mud"));
    EXPECT_EQ(grid.GetRevision(), revision);
    EXPECT_TRUE(grid.SetBlocked({1, 0}, true));
    EXPECT_GT(grid.GetRevision(), revision);
    EXPECT_TRUE(grid.GetTag({1, 0}).Is("mud"));
}

TEST(GridFeed, GivesAnyAnglePathsThatFollowBlockedCells) {
    for (const float radius : {0.0F, 0.25F}) {
        WalkGrid grid = *WalkGrid::Create({70, 70, 1, {-20.3F, 4, 100.7F}});
        Database database;
        ASSERT_TRUE(grid.BindToDatabase(&database, radius));
        database.Update();
        const auto cost = [&] {
            return CheckedPath(database, Vec3f{2, 0, 2} + grid.GetLayout().origin,
                               Vec3f{62, 0, 27} + grid.GetLayout().origin)
                ->Cost();
        };
        EXPECT_NEAR(cost(), 65, 0.01);

        for (int row = 0; row < 42; ++row) ASSERT_TRUE(grid.SetBlocked({32, row}, true));
        EXPECT_TRUE(database.HasPendingEdits());
        database.Update();
        EXPECT_NEAR(
            cost(),
            std::hypot(30 - radius, 40 + radius) + 1 + 2 * radius + std::hypot(29 - radius, 15 + radius),
            0.01);

        // The two halves of the wall touch only at a corner.
        for (int row = 42; row < 70; ++row) ASSERT_TRUE(grid.SetBlocked({31, row}, true));
        database.Update();
        EXPECT_EQ(cost(), 0);
        EXPECT_TRUE(database.Validate());
    }
}

TEST(GridFeed, ConnectsWhatTheGridConnectsAfterEveryChange) {
    detail::Random random(12);
    const GridCosts costs;
    for (const float radius : {0.0F, 0.2F}) {
        WalkGrid grid = *WalkGrid::Create({40, 36, 0.7F, {1000.1F, 0, -333.3F}});
        Database database({.useLandmarks = false});
        ASSERT_TRUE(grid.BindToDatabase(&database, radius));
        for (int round = 0; round < 8; ++round) {
            Scatter(grid, random, 170);
            database.Update();
            ASSERT_TRUE(grid.GetFeedStatus() && database.Validate())
                << database.Validate().GetError().message;
            for (int trip = 0; trip < 20; ++trip) {
                const auto onGrid =
                    SearchGrid(grid, RandomCell(grid, random), RandomCell(grid, random), costs);
                if (grid.IsBlocked(onGrid.GetStartCell()) || grid.IsBlocked(onGrid.GetDestCell())) continue;
                auto onMesh =
                    ExactSearch<PricesCells<>>(database, grid.GetLayout().CentreOf(onGrid.GetStartCell()),
                                               grid.GetLayout().CentreOf(onGrid.GetDestCell()), &costs);
                onMesh.SetHookingTolerance({.sideways = 0});
                onMesh.PerformQueryBlocking();
                EXPECT_STREQ(ToString(onMesh.GetResult()), ToString(onGrid.GetResult()));
                EXPECT_LE(onMesh.GetPath().Cost(), onGrid.GetPath().Cost() + 0.01);
            }
        }
    }
}

TEST(GridFeed, ReportsGroundThatIsTakenAndSurvivesEitherSideGoing) {
    auto database = std::make_unique<Database>();
    const SectorId inTheWay = *database->AddNavData(SceneBuilder(Placement{}).Floor({2, 0, 3, 1}).Build());
    WalkGrid grid = DrawGrid({"..."});
    EXPECT_EQ(grid.BindToDatabase(database.get(), 0.5F).GetError().code, ErrorCode::InvalidArgument);
    EXPECT_EQ(grid.BindToDatabase(database.get()).GetError().code, ErrorCode::SectorOverlap);
    EXPECT_EQ(grid.GetDatabase(), nullptr);

    ASSERT_TRUE(grid.SetBlocked({2, 0}, true) && grid.BindToDatabase(database.get()) &&
                grid.SetBlocked({2, 0}, false));
    database->Update();
    EXPECT_EQ(grid.GetFeedStatus().GetError().code, ErrorCode::SectorOverlap);
    ASSERT_TRUE(database->RemoveNavData(inTheWay));
    database->Update();
    EXPECT_TRUE(grid.GetFeedStatus());
    EXPECT_EQ(database->GetBounds(), (Box3f{{0, 0, 0}, {3, 0, 1}}));

    grid = DrawGrid({"."});
    database->Update();
    EXPECT_EQ(database->GetTriangleCount(), 0U);
    ASSERT_TRUE(grid.BindToDatabase(database.get()));
    database.reset();
    EXPECT_EQ(grid.GetDatabase(), nullptr);
    EXPECT_TRUE(grid.SetBlocked({0, 0}, true));
}

TEST(GridBodies, NeedAsManyCellsAsTheyAreWide) {
    WalkGrid grid = *WalkGrid::Create({.width = 12, .height = 12, .cellSize = 0.5F});
    // Gaps of one cell in row 3, and of two in rows 8 and 9.
    for (const int row : {0, 1, 2, 4, 5, 6, 7, 10, 11}) ASSERT_TRUE(grid.SetBlocked({6, row}, true));
    GridQuery<> search;
    search.BindToGrid(&grid);
    const auto run = [&](float radius, GridCell goal) {
        search.SetBody({.radius = radius});
        search.Initialize({2, 3}, goal);
        search.PerformQueryBlocking();
        return search.GetResult();
    };
    ASSERT_EQ(run(0.25F, {9, 3}), GridResult::Found);
    EXPECT_NEAR(search.GetPath().Length(), 3.5, 1e-4);
    // Its centre goes from corner (3, 4) by (5, 9) and (8, 9) to (10, 4).
    ASSERT_EQ(run(0.5F, {9, 3}), GridResult::Found);
    EXPECT_NEAR(search.GetPath().Length(), (9 + 4 * std::numbers::sqrt2) / 2, 1e-4);
    EXPECT_EQ(run(0.55F, {9, 3}), GridResult::Unreachable);
    EXPECT_EQ(run(0.55F, {7, 3}), GridResult::GoalBlocked);
    EXPECT_EQ(run(1e30F, {9, 3}), GridResult::StartBlocked);
}

}  // namespace
}  // namespace wend::test
