#include "bake/tile/cell_mesh.h"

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

/// The order in which a patch's outline runs, with the inside on its left.
constexpr std::array<CellSide, 4> kOutlineSides{kPlusX, kPlusZ, kMinusX, kMinusZ};

class CellMesher {
public:
    CellMesher(const VoxelTile& tile, float heightTolerance)
        : tile_(&tile),
          slopeTolerance_(heightTolerance / 4),
          cornerHeights_(tile.cells.size()),
          isFree_(tile.cells.size()),
          vertexOf_(tile.cells.size(), kNone) {}

    WorkMesh Run() {
        ForEachCell(kTileCells + 1,
                    [&](std::uint32_t cell, int, int) { cornerHeights_[cell] = CornerHeight(cell); });
        ForEachCell(kTileCells,
                    [&](std::uint32_t cell, int, int) { isFree_[cell] = CanBeMeshed(cell) ? 1 : 0; });
        std::vector<CellPatch> patches;
        ForEachCell(kTileCells, [&](std::uint32_t cell, int x, int z) {
            if (isFree_[cell] != 0) patches.push_back(GrowPatch({cell, x, z}));
        });
        leaving_.assign(mesh_.vertices.size(), {kNone, kNone, kNone, kNone});
        for (const CellPatch& patch : patches) Triangulate(patch);
        return std::move(mesh_);
    }

private:
    struct OutlineEdge {
        std::uint32_t from;
        CellSide direction;
    };

    template <class Visit>
    void ForEachCell(int side, const Visit& visit) const {
        for (int z = 0; z < side; ++z) {
            for (int x = 0; x < side; ++x) {
                const auto [first, end] = tile_->Column(x, z);
                for (std::uint32_t cell = first; cell < end; ++cell) visit(cell, x, z);
            }
        }
    }

    [[nodiscard]] std::uint32_t Step(std::uint32_t cell, CellSide side) const {
        return tile_->cells[cell].neighbour[side];
    }

    /// Midway between the lowest and highest cell around the corner, which is exact on a plane.
    [[nodiscard]] float CornerHeight(std::uint32_t cell) const {
        const std::uint32_t left = Step(cell, kMinusX);
        float low = tile_->cells[cell].y;
        float high = low;
        for (const std::uint32_t other :
             {left, Step(cell, kMinusZ), left == kNone ? kNone : Step(left, kMinusZ)}) {
            if (other == kNone) continue;
            low = std::min(low, tile_->cells[other].y);
            high = std::max(high, tile_->cells[other].y);
        }
        return (low + high) / 2;
    }

    /// On tight spiral stairs, the two ways to the diagonal neighbour can end on different floors.
    [[nodiscard]] bool CanBeMeshed(std::uint32_t cell) const {
        const std::uint32_t right = Step(cell, kPlusX);
        const std::uint32_t ahead = Step(cell, kPlusZ);
        if (!tile_->cells[cell].isWalkable || right == kNone || ahead == kNone) return false;
        const std::uint32_t across = Step(right, kPlusZ);
        return across != kNone && across == Step(ahead, kPlusX) && Step(right, kMinusX) == cell &&
               Step(ahead, kMinusZ) == cell && Step(across, kMinusX) == ahead &&
               Step(across, kMinusZ) == right;
    }

    /// The heights of a cell's corners: its own, along x, along z, and across.
    [[nodiscard]] std::array<float, 4> HeightsOf(std::uint32_t cell) const {
        const std::uint32_t right = Step(cell, kPlusX);
        return {cornerHeights_[cell], cornerHeights_[right], cornerHeights_[Step(cell, kPlusZ)],
                cornerHeights_[Step(right, kPlusZ)]};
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
        const float alongX = start[1] - start[0];
        const float alongZ = start[2] - start[0];
        const float expected = start[0] + alongX * static_cast<float>(x) + alongZ * static_cast<float>(z);
        return std::max({std::abs(y[0] - expected), std::abs(y[1] - expected - alongX),
                         std::abs(y[2] - expected - alongZ), std::abs(y[3] - expected - alongX - alongZ)}) <=
               slopeTolerance_;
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
        patch.width = RunLength(start, Step(patch.first, kPlusX), 1, 0, kTileCells);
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

    void AddCorner(std::uint32_t cell, int x, int z) {
        if (vertexOf_[cell] != kNone) return;
        const Point offset{x * tile_->cellUnits, z * tile_->cellUnits};
        vertexOf_[cell] = mesh_.AddVertex(tile_->origin + offset, cornerHeights_[cell]);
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
        mesh_.Join(edge, leaving_[mesh_.To(edge)][(direction + 2) % 4]);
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
        const Point half{patch.width * tile_->cellUnits / 2, patch.depth * tile_->cellUnits / 2};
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

    const VoxelTile* tile_;
    float slopeTolerance_;
    std::vector<float> cornerHeights_;
    std::vector<std::uint8_t> isFree_;  ///< Walkable, in the tile proper and not yet in a patch.
    std::vector<std::uint32_t> vertexOf_;
    std::vector<std::array<std::uint32_t, 4>> leaving_;  ///< For each vertex, its outline edge by CellSide.
    std::vector<OutlineEdge> outline_;
    WorkMesh mesh_;
};

}  // namespace

WorkMesh MeshCells(const VoxelTile& tile, float heightTolerance) {
    return CellMesher(tile, heightTolerance).Run();
}

}  // namespace wend::detail
