// A tile game: routes from cell to cell, and any-angle paths over the same cells.

#include <algorithm>
#include <numbers>

#include "tutorial.h"
#include "wend/wend.h"

namespace {

struct Knight : wend::TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag, float* costMultiplier) {
        if (tag.Is("swamp")) *costMultiplier = 8;
        return true;
    }
};

void Print(const wend::WalkGrid& grid, std::span<const wend::GridCell> route) {
    for (wend::GridCell cell; cell.row < grid.GetLayout().height; ++cell.row) {
        for (cell.column = 0; cell.column < grid.GetLayout().width; ++cell.column) {
            char look = grid.GetTag(cell).Is("swamp") ? '~' : '.';
            if (grid.IsBlocked(cell)) look = '#';
            if (std::ranges::find(route, cell) != route.end()) look = 'o';
            std::putchar(look);
        }
        std::putchar('\n');
    }
}

}  // namespace

int main() {
    // [grid]
    wend::WalkGrid grid = tutorial::Check(wend::WalkGrid::Create({.width = 15, .height = 8, .cellSize = 1}));
    for (int row = 0; row < 6; ++row) tutorial::Check(grid.SetTag({7, row}, "swamp"));

    wend::GridQuery<Knight> search;
    search.BindToGrid(&grid);
    search.Initialize({0, 1}, {14, 1});
    search.PerformQueryBlocking();  // Then GetResult(), GetCells() and GetPath().
    // [/grid]
    Print(grid, search.GetCells());
    tutorial::Show("The cheapest route goes round the swamp", search.GetPath().Cost(),
                   4 + 10 * std::numbers::sqrt2);

    search.SetSearch(wend::GridSearch::BreadthFirst);
    search.PerformQueryBlocking();
    tutorial::Show("The fewest moves go through it", static_cast<double>(search.GetCells().size() - 1), 14);

    // [feed]
    wend::Database database;
    tutorial::Check(grid.BindToDatabase(&database));
    database.Update();
    const wend::Vec3f start = grid.GetLayout().CentreOf({0, 1});
    const wend::Vec3f goal = grid.GetLayout().CentreOf({14, 1});
    const wend::FoundPath before = wend::FindPath<Knight>(database, start, goal);

    tutorial::Check(grid.SetBlocked({7, 6}, true));
    database.Update();
    const wend::FoundPath after = wend::FindPath<Knight>(database, start, goal);
    // [/feed]
    tutorial::Show("At any angle", before->Cost(), 2 * std::hypot(6.5, 4.5) + 1);
    tutorial::Show("Past a new tower", after->Cost(), 2 * std::hypot(6.5, 5.5) + 1);

    search.Initialize({0, 1}, {7, 6});
    search.PerformQueryBlocking();
    std::printf("To the tower itself: %s\n", ToString(search.GetResult()));
    tutorial::Check(search.GetResult() == wend::GridResult::GoalBlocked, "a blocked goal is named");
}
