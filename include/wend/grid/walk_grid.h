#pragma once

#include <cstdint>

#include "wend/core/detail/access.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/core/vec.h"
#include "wend/navdata/nav_tag.h"

namespace wend {

class Database;

namespace detail {
class GridCells;
}

/// A cell of a WalkGrid.
struct GridCell {
    std::int32_t column = 0;  ///< Along the X axis, from 0.
    std::int32_t row = 0;     ///< Along the Z axis, from 0.

    /// True if both parts are equal.
    friend constexpr bool operator==(GridCell, GridCell) = default;
};

/// The size and place of a WalkGrid.
struct GridLayout {
    std::int32_t width = 0;   ///< The number of columns, from 1 to 8,192.
    std::int32_t height = 0;  ///< The number of rows, from 1 to 8,192.
    float cellSize = 1;       ///< The side of a cell; at least 0.05 m.
    Vec3f origin{};           ///< The low corner of cell (0, 0), at the height of the floor.

    /// True if the cell is one of the grid's.
    [[nodiscard]] constexpr bool Contains(GridCell cell) const {
        return cell.column >= 0 && cell.column < width && cell.row >= 0 && cell.row < height;
    }
    /// The cell under a position, whatever its height. It is outside the grid if the position is.
    [[nodiscard]] WEND_API GridCell CellAt(Vec3f position) const;
    /// The middle of a cell.
    [[nodiscard]] WEND_API Vec3f CentreOf(GridCell cell) const;
};

/// Level ground as square cells, each blocked or open and with a tag. Search it with the queries in
/// grid_query.h, or bind it to a Database for any-angle paths and bots. Between edits any number of
/// threads may read it.
class WalkGrid {
public:
    /// A grid without cells.
    WEND_API WalkGrid();
    /// A grid of open, untagged cells.
    WEND_API static Result<WalkGrid> Create(const GridLayout& layout);
    WEND_API ~WalkGrid();
    /// Takes over the cells and the database of `other`, and leaves it without either.
    WEND_API WalkGrid(WalkGrid&& other) noexcept;
    /// Takes over the cells and the database of `other`, and leaves it without either.
    WEND_API WalkGrid& operator=(WalkGrid&& other) noexcept;

    /// Its size and place.
    [[nodiscard]] WEND_API const GridLayout& GetLayout() const;
    /// A number that grows whenever a cell changes.
    [[nodiscard]] WEND_API std::uint64_t GetRevision() const;
    /// The bytes that it holds. A database that it is bound to counts them too.
    [[nodiscard]] WEND_API std::size_t GetMemoryUsage() const;

    /// Blocks or opens a cell. It keeps its tag.
    WEND_API Status SetBlocked(GridCell cell, bool blocked);
    /// What SetBlocked() set; true outside the grid.
    [[nodiscard]] WEND_API bool IsBlocked(GridCell cell) const;
    /// Tags a cell.
    WEND_API Status SetTag(GridCell cell, const NavTag& tag);
    /// What SetTag() set; `ground` at first, and outside the grid. Good while the grid lives.
    [[nodiscard]] WEND_API const NavTag& GetTag(GridCell cell) const;

    /// Feeds the open cells to a database as ground, now and after every change, a chunk of 32 by 32
    /// cells at a time. It shows after Database::Update(). The ground keeps `agentRadius`, which is under
    /// half a cell, from blocked cells and the rim. Null, or destroying the grid, takes the ground away.
    WEND_API Status BindToDatabase(Database* database, float agentRadius = 0);
    /// What BindToDatabase() set; null once that database is destroyed.
    [[nodiscard]] WEND_API Database* GetDatabase() const;
    /// Why the database refuses a changed chunk, if it does: another sector lies where a cell was
    /// opened. The chunk has no ground meanwhile, and is offered again after each edit.
    WEND_API Status GetFeedStatus() const;

private:
    friend struct detail::Access;

    [[nodiscard]] const detail::GridCells& GetCells() const;

    struct State;
    detail::Owned<State> state_;
};

}  // namespace wend
