#include "bake/tile/cell_mesh.h"

#include "bake/tile/cut_cell.h"

namespace wend::detail {
namespace {

/// Cells that lie in one plane. A cell also stands for the corner at its low x and z.
struct CellPatch {
    std::uint32_t first = 0;
    int x = 0;
    int z = 0;
    int width = 1;
    int depth = 1;
};

class CellMesher {
public:
    CellMesher(const FloorGrid& grid, const Clearance& clearance)
        : grid_(&grid),
          clearance_(&clearance),
          isFree_(grid.floors.size()),
          vertexOf_(grid.floors.size(), kNone),
          firstCutOf_(2 * grid.floors.size(), kNone) {}

    WorkMesh Run() {
        grid_->ForEachFloor(grid_->cells, [&](std::uint32_t cell, int x, int z) { SortCell(cell, x, z); });
        std::vector<CellPatch> patches;
        grid_->ForEachFloor(grid_->cells, [&](std::uint32_t cell, int x, int z) {
            if (isFree_[cell] != 0) patches.push_back(GrowPatch({cell, x, z}));
        });
        leaving_.resize(mesh_.vertices.size(), kNoEdges);
        for (const CellPatch& patch : patches) Triangulate(patch);
        return std::move(mesh_);
    }

private:
    struct OutlineEdge {
        std::uint32_t from;
        CellSide direction;
    };

    static constexpr std::array<std::uint32_t, 4> kNoEdges{kNone, kNone, kNone, kNone};

    [[nodiscard]] std::uint32_t Step(std::uint32_t cell, CellSide side) const { return grid_->Step(cell, side); }
    [[nodiscard]] float HeightOf(std::uint32_t floor) const { return grid_->floors[floor].y; }
    [[nodiscard]] Point NodeAt(int x, int z) const { return {x * grid_->cellUnits, z * grid_->cellUnits}; }

    /// Notes a cell that is wholly free, and meshes one that a wall runs through.
    void SortCell(std::uint32_t cell, int x, int z) {
        const std::uint32_t right = Step(cell, kPlusX);
        const std::uint32_t ahead = Step(cell, kPlusZ);
        if (right == kNone || ahead == kNone) return;
        // On tight spiral stairs, the two ways to the diagonal neighbour can end on different floors.
        const std::uint32_t across = Step(right, kPlusZ);
        if (across == kNone || across != Step(ahead, kPlusX)) return;
        const CellCorners corners{cell, right, across, ahead};
        const Clearance& room = *clearance_;
        if (room.IsShut(cell) && room.IsShut(right) && room.IsShut(across) && room.IsShut(ahead)) return;
        if (room.IsFree(cell) && room.IsFree(right) && room.IsFree(across) && room.IsFree(ahead)) {
            isFree_[cell] = 1;
        } else {
            AddCutCell(corners, x, z, CutCellToRoom(*grid_, room, corners));
        }
    }

    /// Between the heights of the corners, and within what those allow that have a share in it.
    [[nodiscard]] float HeightInCell(const CellCorners& corners, Point offset) const {
        const auto units = static_cast<float>(grid_->cellUnits);
        const float x = static_cast<float>(offset.x) / units;
        const float z = static_cast<float>(offset.z) / units;
        const std::array shares{(1 - x) * (1 - z), x * (1 - z), x * z, (1 - x) * z};
        const auto alongX = [&](std::size_t from, std::size_t to) {
            return std::lerp(HeightOf(corners[from]), HeightOf(corners[to]), x);
        };
        float lowest = -HUGE_VALF;
        float highest = HUGE_VALF;
        for (std::size_t k = 0; k < 4; ++k) {
            if (shares[k] == 0) continue;
            lowest = std::max(lowest, grid_->floors[corners[k]].lowest);
            highest = std::min(highest, grid_->floors[corners[k]].highest);
        }
        const float y = std::lerp(alongX(0, 1), alongX(3, 2), z);
        return lowest <= highest ? std::clamp(y, lowest, highest) : (lowest + highest) / 2;
    }

    std::uint32_t VertexInCell(const CellCorners& corners, int x, int z, Point offset) {
        const std::int32_t units = grid_->cellUnits;
        const bool isRight = offset.x == units;
        const bool isAhead = offset.z == units;
        const std::uint32_t floor = corners[isAhead ? 3 - std::size_t{isRight} : std::size_t{isRight}];
        const bool isOnColumn = offset.x % units == 0;
        const bool isOnRow = offset.z % units == 0;
        if (isOnColumn && isOnRow) return AddCorner(floor, x + int{isRight}, z + int{isAhead});

        const Point at = NodeAt(x, z) + offset;
        const auto add = [&] { return mesh_.AddVertex(at, HeightInCell(corners, offset)); };
        if (!isOnColumn && !isOnRow) return add();
        // The two cuts that a side can have are added one after the other.
        std::uint32_t& first = firstCutOf_[2 * std::size_t{floor} + std::size_t{isOnRow}];
        if (first == kNone) return first = add();
        if (mesh_.vertices[first].plan == at) return first;
        return first + 1 == mesh_.vertices.size() ? add() : first + 1;
    }

    void AddCutCell(const CellCorners& corners, int x, int z, const CutCell& outline) {
        std::array<std::uint32_t, CutCell::static_capacity> vertices{};
        for (std::size_t k = 0; k < outline.size(); ++k) vertices[k] = VertexInCell(corners, x, z, outline[k].offset);
        leaving_.resize(mesh_.vertices.size(), kNoEdges);
        const auto joinSide = [&](std::uint32_t edge, std::size_t k) {
            if (const std::optional<CellSide> side = outline[k].onward) JoinToNeighbour(edge, *side);
        };
        for (std::size_t k = 1; k + 1 < outline.size(); ++k) {
            const std::uint32_t edge = 3 * mesh_.AddTriangle({vertices[0], vertices[k], vertices[k + 1]}, 0);
            if (k == 1) {
                joinSide(edge, 0);
            } else {
                mesh_.Join(edge, edge - 1);
            }
            joinSide(edge + 1, k);
            if (k + 2 == outline.size()) joinSide(edge + 2, k + 1);
        }
    }

    /// The heights of a cell's corners: its own, along x, along z, and across.
    [[nodiscard]] std::array<float, 4> HeightsOf(std::uint32_t cell) const {
        const std::uint32_t right = Step(cell, kPlusX);
        return {HeightOf(cell), HeightOf(right), HeightOf(Step(cell, kPlusZ)), HeightOf(Step(right, kPlusZ))};
    }

    static bool AreEqual(const std::array<float, 4>& y) {
        return y[0] == y[1] && y[0] == y[2] && y[0] == y[3];
    }

    /// Whether the cell at (x, z) from a patch's first, whose corners are at `start`, is in its plane.
    /// Level ground never shares a patch with anything else, so it keeps its exact height.
    [[nodiscard]] bool Continues(const std::array<float, 4>& start, std::uint32_t cell, int x, int z) const {
        if (isFree_[cell] == 0) return false;
        const std::array<float, 4> y = HeightsOf(cell);
        if (AreEqual(start) || AreEqual(y)) return y == start;
        const GridFloor& floor = grid_->floors[cell];
        const float leeway = std::min(floor.y - floor.lowest, floor.highest - floor.y) / 4;
        const float alongX = start[1] - start[0];
        const float alongZ = start[2] - start[0];
        const float expected = start[0] + alongX * static_cast<float>(x) + alongZ * static_cast<float>(z);
        return std::max({std::abs(y[0] - expected), std::abs(y[1] - expected - alongX),
                         std::abs(y[2] - expected - alongZ), std::abs(y[3] - expected - alongX - alongZ)}) <=
               leeway;
    }

    /// How many cells of a row, from `cell` on and at most `limit`, continue the patch.
    [[nodiscard]] int RunLength(const std::array<float, 4>& start, std::uint32_t cell, int firstX, int z,
                                int limit) const {
        int x = firstX;
        for (; x < limit && Continues(start, cell, x, z); ++x) cell = Step(cell, kPlusX);
        return x;
    }

    /// Takes a row of cells, and returns the corner at its end.
    std::uint32_t TakeRow(std::uint32_t cell, int width) {
        for (int x = 0; x < width; ++x, cell = Step(cell, kPlusX)) isFree_[cell] = 0;
        return cell;
    }

    CellPatch GrowPatch(CellPatch patch) {
        const std::array<float, 4> start = HeightsOf(patch.first);
        patch.width = RunLength(start, Step(patch.first, kPlusX), 1, 0, grid_->cells.lastX + 1 - patch.x);
        std::uint32_t rowEnd = TakeRow(patch.first, patch.width);
        AddCorner(patch.first, patch.x, patch.z);
        AddCorner(rowEnd, patch.x + patch.width, patch.z);
        std::uint32_t row = Step(patch.first, kPlusZ);
        for (; RunLength(start, row, 0, patch.depth, patch.width) == patch.width; ++patch.depth) {
            rowEnd = TakeRow(row, patch.width);
            row = Step(row, kPlusZ);
        }
        AddCorner(row, patch.x, patch.z + patch.depth);
        AddCorner(Step(rowEnd, kPlusZ), patch.x + patch.width, patch.z + patch.depth);
        return patch;
    }

    std::uint32_t AddCorner(std::uint32_t floor, int x, int z) {
        if (vertexOf_[floor] == kNone) vertexOf_[floor] = mesh_.AddVertex(NodeAt(x, z), HeightOf(floor));
        return vertexOf_[floor];
    }

    /// Lists the patch's corners and those of its neighbours that lie on its sides.
    void TraceOutline(const CellPatch& patch) {
        outline_.clear();
        std::uint32_t corner = patch.first;
        for (const CellSide side : kOutlineSides) {
            const int length = side == kPlusX || side == kMinusX ? patch.width : patch.depth;
            for (int step = 0; step < length; ++step, corner = Step(corner, side)) {
                if (vertexOf_[corner] != kNone) outline_.push_back({vertexOf_[corner], side});
            }
        }
    }

    void JoinToNeighbour(std::uint32_t edge, CellSide direction) {
        leaving_[mesh_.From(edge)][direction] = edge;
        mesh_.Join(edge, leaving_[mesh_.To(edge)][Opposite(direction)]);
    }

    void Triangulate(const CellPatch& patch) {
        TraceOutline(patch);
        if (outline_.size() == 4) {
            const std::uint32_t one =
                3 * mesh_.AddTriangle({outline_[0].from, outline_[1].from, outline_[2].from}, 0);
            const std::uint32_t two =
                3 * mesh_.AddTriangle({outline_[2].from, outline_[3].from, outline_[0].from}, 0);
            mesh_.Join(one + 2, two + 2);
            for (std::uint32_t k = 0; k < 4; ++k)
                JoinToNeighbour((k < 2 ? one : two) + k % 2, kOutlineSides[k]);
        } else {
            FanFromCentre(patch);
        }
    }

    void FanFromCentre(const CellPatch& patch) {
        const WorkVertex low = mesh_.vertices[outline_[0].from];
        const auto opposite = std::ranges::find(outline_, kMinusX, &OutlineEdge::direction);
        const Point half{patch.width * grid_->cellUnits / 2, patch.depth * grid_->cellUnits / 2};
        const std::uint32_t centre =
            mesh_.AddVertex(low.plan + half, (low.y + mesh_.vertices[opposite->from].y) / 2);
        const std::uint32_t first = mesh_.EdgeCount();
        for (std::size_t k = 0; k < outline_.size(); ++k) {
            const std::uint32_t to = outline_[(k + 1) % outline_.size()].from;
            const std::uint32_t edge = 3 * mesh_.AddTriangle({outline_[k].from, to, centre}, 0);
            JoinToNeighbour(edge, outline_[k].direction);
            if (k > 0) mesh_.Join(edge + 2, edge - 2);
        }
        mesh_.Join(first + 2, mesh_.EdgeCount() - 2);
    }

    const FloorGrid* grid_;
    const Clearance* clearance_;
    std::vector<std::uint8_t> isFree_;  ///< All room, to be meshed and not yet in a patch.
    std::vector<std::uint32_t> vertexOf_;
    std::vector<std::uint32_t> firstCutOf_;  ///< For each floor, a vertex on its side along z, and along x.
    std::vector<std::array<std::uint32_t, 4>> leaving_;  ///< For each vertex, its outline edge by CellSide.
    std::vector<OutlineEdge> outline_;
    WorkMesh mesh_;
};

}  // namespace

WorkMesh MeshCells(const FloorGrid& grid, const Clearance& clearance) {
    return CellMesher(grid, clearance).Run();
}

}  // namespace wend::detail
