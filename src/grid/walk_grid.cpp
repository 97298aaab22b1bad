#include "wend/grid/walk_grid.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/maths/standard_floats.h"
#include "grid/grid_cells.h"
#include "grid/grid_feed.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace {

constexpr std::int32_t kMostCellsAlongGrid = 8192;
constexpr float kLeastCellSize = 0.05F;
/// A margin, or what two margins leave of a cell, must be wider than the rounding of the mesh.
constexpr float kLeastStripWidth = 0.005F;

Error OutsideGrid(GridCell cell) {
    return {ErrorCode::OutsideArea, "the cell (" + std::to_string(cell.column) + ", " +
                                        std::to_string(cell.row) + ") is outside the grid"};
}

}  // namespace

GridCell GridLayout::CellAt(Vec3f position) const {
    const detail::StandardFloats floats;
    const auto along = [this](double offset, std::int32_t count) {
        const double index = std::floor(offset / cellSize);
        return index >= 0 ? static_cast<std::int32_t>(std::min<double>(index, count)) : -1;
    };
    return floats.Settled<GridCell>({along(static_cast<double>(position.x) - origin.x, width),
                                     along(static_cast<double>(position.z) - origin.z, height)});
}

Vec3f GridLayout::CentreOf(GridCell cell) const {
    const detail::StandardFloats floats;
    return floats.Settled<Vec3f>({static_cast<float>(origin.x + (cell.column + 0.5) * cellSize), origin.y,
                                  static_cast<float>(origin.z + (cell.row + 0.5) * cellSize)});
}

struct WalkGrid::State {
    explicit State(const GridLayout& layout = {}) : cells(layout) {}

    detail::GridCells cells;
    detail::GridFeed feed{cells};
};

WalkGrid::WalkGrid() : state_(detail::MakeOwned<State>()) {}

Result<WalkGrid> WalkGrid::Create(const GridLayout& layout) {
    const detail::StandardFloats floats;
    if (layout.width < 1 || layout.height < 1) {
        return Error{ErrorCode::InvalidArgument, "a grid needs at least one column and one row"};
    }
    if (layout.width > kMostCellsAlongGrid || layout.height > kMostCellsAlongGrid) {
        return Error{ErrorCode::LimitExceeded, "a grid has at most 8192 columns and 8192 rows"};
    }
    if (!(layout.cellSize >= kLeastCellSize))
        return Error{ErrorCode::InvalidArgument, "the cell size is under 0.05 m or NaN"};
    const Vec3f size =
        Vec3f{static_cast<float>(layout.width), 0, static_cast<float>(layout.height)} * layout.cellSize;
    if (!detail::IsInRange(layout.origin) || !detail::IsInRange(layout.origin + size)) {
        return Error{ErrorCode::InvalidArgument, "a corner of the grid is not finite or lies beyond 500 km"};
    }
    WalkGrid grid;
    grid.state_ = detail::MakeOwned<State>(layout);
    return grid;
}

WalkGrid::~WalkGrid() = default;

WalkGrid::WalkGrid(WalkGrid&& other) noexcept : WalkGrid() {
    *this = std::move(other);
}

WalkGrid& WalkGrid::operator=(WalkGrid&& other) noexcept {
    // Both change, so a search under way on either must see a new revision.
    const std::uint64_t revision = std::max(GetRevision(), other.GetRevision()) + 1;
    state_ = std::exchange(other.state_, detail::MakeOwned<State>());
    state_->cells.revision = other.state_->cells.revision = revision;
    return *this;
}

const GridLayout& WalkGrid::GetLayout() const {
    return state_->cells.Layout();
}

std::uint64_t WalkGrid::GetRevision() const {
    return state_->cells.revision;
}

Status WalkGrid::SetBlocked(GridCell cell, bool blocked) {
    const detail::StandardFloats floats;
    if (!GetLayout().Contains(cell)) return OutsideGrid(cell);
    if (state_->cells.Set(cell, state_->cells.TagIdOf(cell), blocked)) state_->feed.NoteChange(cell);
    return {};
}

bool WalkGrid::IsBlocked(GridCell cell) const {
    return state_->cells.OpenTagOf(cell) == detail::kNone;
}

Status WalkGrid::SetTag(GridCell cell, const NavTag& tag) {
    const detail::StandardFloats floats;
    if (!GetLayout().Contains(cell)) return OutsideGrid(cell);
    const bool isBlocked = IsBlocked(cell);
    if (state_->cells.Set(cell, state_->cells.InternTag(tag), isBlocked) && !isBlocked)
        state_->feed.NoteChange(cell);
    return {};
}

const NavTag& WalkGrid::GetTag(GridCell cell) const {
    return state_->cells.Tag(GetLayout().Contains(cell) ? state_->cells.TagIdOf(cell) : 0);
}

Status WalkGrid::BindToDatabase(Database* database, float agentRadius) {
    const detail::StandardFloats floats;
    const bool fits =
        agentRadius >= kLeastStripWidth && 2 * agentRadius <= GetLayout().cellSize - kLeastStripWidth;
    if (agentRadius != 0 && !fits) {
        return Error{ErrorCode::InvalidArgument,
                     "the agent's radius must be 0, or from 5 mm to under half a cell"};
    }
    Status status = state_->feed.Bind(database, agentRadius);
    if (status) state_->cells.fedRadius = database != nullptr ? agentRadius : 0;
    return status;
}

Database* WalkGrid::GetDatabase() const {
    return state_->feed.GetDatabase();
}

Status WalkGrid::GetFeedStatus() const {
    return state_->feed.GetStatus();
}

const detail::GridCells& WalkGrid::GetCells() const {
    return state_->cells;
}

std::size_t WalkGrid::GetMemoryUsage() const {
    return sizeof(State) + state_->feed.GetMemoryUsage();
}

}  // namespace wend
