#pragma once

#include <cstdint>
#include <span>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/grid/walk_grid.h"
#include "wend/query/astar_query.h"

namespace wend {

/// How a search on a grid ended.
enum class GridResult : std::uint8_t {
    NotDone,          ///< The query has not run to its end.
    Found,            ///< The path leads to the goal.
    StartOutside,     ///< The start is not a cell of the grid.
    GoalOutside,      ///< The goal is not a cell of the grid.
    StartBlocked,     ///< The start is a blocked cell, or too near one for the body.
    GoalBlocked,      ///< The goal is a blocked cell, or too near one for the body.
    StartForbidden,   ///< The start has a tag that this TraverseLogic forbids.
    GoalForbidden,    ///< The goal has a tag that this TraverseLogic forbids.
    Unreachable,      ///< No route exists under this TraverseLogic.
    DataChanged,      ///< The grid changed between slices. Run the query again.
    Cancelled,        ///< Cancel() stopped it.
    InvalidCost,      ///< The TraverseLogic gave a multiplier that is zero, negative or NaN.
    InvalidLogic,     ///< The TraverseLogic prices triangles, which a grid lacks. Use a per-tag one.
    NotBound,         ///< Call BindToGrid() first.
    MissingUserData,  ///< The TraverseLogic declares UserData. Call SetTraverseLogicUserData().
};

/// The result's name in snake case.
WEND_API const char* ToString(GridResult result);

/// How a route on a grid is searched.
enum class GridSearch : std::uint8_t {
    AStar,         ///< The cheapest route over 8 neighbours. It never cuts a blocked or forbidden corner.
    BreadthFirst,  ///< The fewest moves over 4 neighbours. Multipliers count only in the reported cost.
};

/// The part of GridQuery that does not depend on the policy.
class GridQueryBase : public IQuery {
public:
    /// Sets the grid, which must outlive the query's use of it. A search in progress starts over.
    void BindToGrid(const WalkGrid* grid) {
        grid_ = grid;
        if (GetStatus() == QueryStatus::Running) Restart();
    }
    /// What BindToGrid() set.
    [[nodiscard]] const WalkGrid* GetGrid() const { return grid_; }

    /// Sets the ends of the path. GridLayout::CellAt() gives the cell of a position.
    void Initialize(GridCell from, GridCell to) {
        from_ = from;
        to_ = to;
        path_.Clear();
        cells_.clear();
        MarkReady();
    }
    /// The start that Initialize() set.
    [[nodiscard]] GridCell GetStartCell() const { return from_; }
    /// The goal that Initialize() set.
    [[nodiscard]] GridCell GetDestCell() const { return to_; }
    /// Sets how to search, from the next start on. The default is GridSearch::AStar.
    void SetSearch(GridSearch search) { search_ = search; }
    /// What SetSearch() set.
    [[nodiscard]] GridSearch GetSearch() const { return search_; }

    /// How it ended.
    [[nodiscard]] WEND_API GridResult GetResult() const;
    /// Every cell of the route, with both ends, after Found; else empty.
    [[nodiscard]] std::span<const GridCell> GetCells() const { return cells_; }
    /// The same route through the cells' centres, with a point only at the ends and where it turns. For a
    /// body that needs an even number of cells, it runs through their corners toward +X and +Z.
    [[nodiscard]] const Path& GetPath() const { return path_; }

private:
    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override { return Search(steps, memory); }
    WEND_API QueryStatus Search(std::uint64_t& steps, WorkingMemory& memory);

    const WalkGrid* grid_ = nullptr;
    GridCell from_;
    GridCell to_;
    GridSearch search_ = GridSearch::AStar;
    detail::SearchTicket ticket_;
    GridResult result_ = GridResult::NotDone;
    detail::Vector<GridCell> cells_;
    Path path_;
};

/// Finds a route from cell to cell under a simple or per-tag policy. A move costs its length times the
/// mean of the two cells' multipliers. It can be sliced, queued and batched like any query. A body that
/// SetBody() makes wider than a cell is a square, which keeps off blocked cells and the rim.
template <TraverseLogic Logic = DefaultTraverseLogic>
class GridQuery : public QueryWithLogic<Logic, GridQueryBase> {
    static_assert(detail::KindOf<Logic>() != detail::LogicKind::PerTriangle,
                  "a grid has no triangles: use a simple or a per-tag TraverseLogic");
};

}  // namespace wend
