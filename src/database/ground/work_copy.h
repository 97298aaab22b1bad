#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "database/ground/cell_selection.h"
#include "mesh/live_mesh.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// An editable copy of the stored triangles of some cells, stitched across sectors.
///
/// A ring of their neighbours' triangles is copied too, and thrown away afterwards. It makes a cut at the
/// rim come out as it would in the whole mesh, so a cell's shape does not depend on what else is rebuilt.
class WorkCopy {
public:
    /// `cells` are ascending. The mesh's cells must be indexed.
    WorkCopy(const LiveMesh& mesh, std::span<const std::uint32_t> cells);

    /// Its triangles begin with the ids of their stored tags.
    WorkMesh& Work() { return work_; }
    /// The cells that it has triangles of, those of the ring included.
    [[nodiscard]] const std::vector<std::uint32_t>& CellsWithRing() const { return cellsWithRing_; }
    /// The box around its cells, without the ring.
    [[nodiscard]] const PlanBox& Reach() const { return reach_; }

    /// The cell that a triangle of Work() belongs to; kNone in the ring.
    [[nodiscard]] std::uint32_t CellOf(std::uint32_t triangle) const {
        return OriginOf(3 * triangle).isRing ? kNone : OriginOf(3 * triangle).cell;
    }
    /// Whether the stored triangle that a triangle of Work() is a piece of reaches into a box.
    [[nodiscard]] bool SourceReachesInto(std::uint32_t triangle, const Box3f& box) const {
        const Origin& origin = OriginOf(3 * triangle);
        return StoredTriangleReachesInto(Access::GetStorage(mesh_.sectors[origin.sector].data),
                                         origin.triangle, box);
    }

    /// The cells of the ring whose live triangles do not fit the rim as it now is. Ascending.
    /// `isAsStored` tells which cells are known to have just their stored triangles.
    [[nodiscard]] std::vector<std::uint32_t> FindMisfits(const std::vector<bool>& isAsStored) const;

    using SurfaceOfTag = FunctionRef<std::uint32_t(std::uint32_t tag)>;
    using TakeCell = FunctionRef<void(std::uint32_t cell, const CellGeometry&)>;
    /// Hands over each of the cells. Walls get the kind `wall`.
    void Deliver(WallKind wall, SurfaceOfTag surfaceOf, TakeCell take) const;

private:
    /// Where the pieces with one WorkTriangle::source come from.
    struct Origin {
        std::uint32_t cell = 0;
        std::uint32_t sector = 0;
        std::uint32_t triangle = 0;  ///< Its number in the sector's NavData.
        bool isRing = false;
    };
    /// A triangle with the corner that is to come first.
    struct Piece {
        std::uint32_t cell = 0;
        std::uint32_t firstEdge = 0;
    };

    void CopyTriangles(const SectorSelection& selection);
    void CopyVertices(const SectorSelection& selection, std::uint32_t firstTriangle);
    void StitchSectors();
    [[nodiscard]] const Origin& OriginOf(std::uint32_t edge) const {
        return origins_[work_.triangles[edge / 3].source];
    }
    [[nodiscard]] bool HasLiveTwin(std::uint32_t edge, std::uint32_t cell) const;
    [[nodiscard]] std::vector<Piece> OrderPieces() const;
    [[nodiscard]] CellGeometry::Corner CornerAt(std::uint32_t edge) const;
    [[nodiscard]] std::uint32_t TwinInCell(std::uint32_t edge, std::span<const std::uint32_t> numbers,
                                           WallKind wall) const;

    const LiveMesh& mesh_;
    std::vector<std::uint32_t> cells_;
    std::vector<std::uint32_t> cellsWithRing_;
    PlanBox reach_;
    bool isStitched_ = false;
    std::vector<Origin> origins_;
    WorkMesh work_;  // A vertex's `source` is its number among all stored vertices.
};

}  // namespace wend::detail
