#include "bake/tile/cell_mesh.h"

#include "bake/tile/wall_cells.h"
#include "wend/core/detail/memory.h"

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
          mesh_(grid),
          walls_(grid, clearance, mesh_) {}

    WorkMesh Run() {
        grid_->ForEachFloor(grid_->cells, [&](std::uint32_t cell, int x, int z) { SortCell(cell, x, z); });
        Vector<CellPatch> patches;
        grid_->ForEachFloor(grid_->cells, [&](std::uint32_t cell, int x, int z) {
            if (isFree_[cell] != 0) patches.push_back(GrowPatch({cell, x, z}));
        });
        walls_.AddStrips();
        for (const CellPatch& patch : patches) Triangulate(patch);
        return mesh_.Take();
    }

private:
    [[nodiscard]] std::uint32_t Step(std::uint32_t cell, CellSide side) const {
        return grid_->Step(cell, side);
    }
    [[nodiscard]] float HeightOf(std::uint32_t floor) const { return grid_->floors[floor].y; }

    /// Notes a cell that is wholly free, and meshes one that a wall runs through.
    void SortCell(std::uint32_t cell, int x, int z) {
        const std::uint32_t right = Step(cell, kPlusX);
        const std::uint32_t ahead = Step(cell, kPlusZ);
        if (right == kNone || ahead == kNone) return;
        // On tight spiral stairs, the two ways to the diagonal neighbour can end on different floors.
        const std::uint32_t across = Step(right, kPlusZ);
        if (across == kNone || across != Step(ahead, kPlusX)) return;
        const Clearance& room = *clearance_;
        if (room.IsShut(cell) && room.IsShut(right) && room.IsShut(across) && room.IsShut(ahead)) return;
        if (room.IsFree(cell) && room.IsFree(right) && room.IsFree(across) && room.IsFree(ahead)) {
            isFree_[cell] = 1;
        } else {
            walls_.Add({{cell, right, across, ahead}, x, z});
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
        mesh_.VertexAtNode(patch.first, patch.x, patch.z);
        mesh_.VertexAtNode(rowEnd, patch.x + patch.width, patch.z);
        std::uint32_t row = Step(patch.first, kPlusZ);
        for (; RunLength(start, row, 0, patch.depth, patch.width) == patch.width; ++patch.depth) {
            rowEnd = TakeRow(row, patch.width);
            row = Step(row, kPlusZ);
        }
        mesh_.VertexAtNode(row, patch.x, patch.z + patch.depth);
        mesh_.VertexAtNode(Step(rowEnd, kPlusZ), patch.x + patch.width, patch.z + patch.depth);
        return patch;
    }

    /// Its outline has its own corners, and those of its neighbours that lie on its sides.
    void Triangulate(const CellPatch& patch) {
        outline_.clear();
        std::uint32_t corner = mesh_.Trace(patch.first, kPlusX, patch.width, outline_);
        corner = mesh_.Trace(corner, kPlusZ, patch.depth, outline_);
        const std::size_t opposite = outline_.size();
        corner = mesh_.Trace(corner, kMinusX, patch.width, outline_);
        mesh_.Trace(corner, kMinusZ, patch.depth, outline_);
        if (outline_.size() == 4) {
            mesh_.AddFromFirstCorner(outline_);
        } else {
            mesh_.AddFromCentre(outline_, opposite);
        }
    }

    const FloorGrid* grid_;
    const Clearance* clearance_;
    Vector<std::uint8_t> isFree_;  ///< All room, to be meshed and not yet in a patch.
    GridMesh mesh_;
    WallCells walls_;
    Vector<OutlineEdge> outline_;
};

}  // namespace

WorkMesh MeshCells(const FloorGrid& grid, const Clearance& clearance) {
    return CellMesher(grid, clearance).Run();
}

}  // namespace wend::detail
