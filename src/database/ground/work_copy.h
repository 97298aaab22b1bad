#pragma once

#include <cstdint>
#include <span>

#include "database/ground/cell_selection.h"
#include "mesh/live_mesh.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

class BorderCutter;
class TilePlan;

/// An edge of a cell that leads into another, which was not cut with it.
struct RimSide {
    WorkVertex from;
    WorkVertex to;
    std::uint32_t neighbour = 0;
    bool fitsStored = false;  ///< The neighbour has its twin, if that has its stored triangles.
};

/// An editable copy of the stored triangles of some cells, stitched across sectors.
///
/// A ring of their neighbours' triangles is copied too, and thrown away afterwards. It makes a cut at the
/// rim come out as it would in the whole mesh, so a cell's shape does not depend on what else is rebuilt.
class WorkCopy {
public:
    /// `cells` are ascending.
    WorkCopy(const LiveMesh& mesh, const SectorIndex& sectors, std::span<const std::uint32_t> cells);

    /// The same for one tile, from a copy of its home that is not divided yet.
    WorkCopy(WorkCopy ofHome, std::uint32_t tile);

    /// Cuts the borders of the tiles at and around its cells, and returns the overlays that may shape those.
    Vector<const Overlay*> Divide(const TilePlan& plan);
    /// Its triangles begin with the ids of their stored tags.
    WorkMesh& Work() { return work_; }

    /// The box around its cells, without the ring.
    [[nodiscard]] PlanBox Reach() const;
    /// The cell that a triangle of Work() belongs to; kNone in the ring.
    [[nodiscard]] std::uint32_t CellOf(std::uint32_t triangle) const {
        return OriginOf(3 * triangle).isRing ? kNone : OriginOf(3 * triangle).cell;
    }
    /// Whether the stored triangle that a triangle of Work() is a piece of reaches into an overlay's box,
    /// within the piece's tile.
    [[nodiscard]] bool SourceReachesInto(std::uint32_t triangle, const Overlay& overlay) const;

    /// The rim of one of its cells as it now is, ordered by where the sides start.
    [[nodiscard]] Vector<RimSide> FindRim(std::uint32_t cell) const;
    /// The ticks of Effort for copying, dividing and delivering.
    [[nodiscard]] std::uint64_t CountTicks() const;

    using SurfaceOfTag = FunctionRef<std::uint32_t(std::uint32_t tag)>;
    using TakeCell = FunctionRef<void(std::uint32_t cell, CellGeometry)>;
    /// Hands over each of the cells. Walls get the kind `wall`.
    void Deliver(WallKind wall, SurfaceOfTag surfaceOf, TakeCell take) const;

private:
    /// Where the pieces with one WorkTriangle::source come from.
    struct Origin {
        std::uint32_t cell = 0;  ///< kNone where it has not been divided down to the tiles.
        std::uint32_t home = 0;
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
    [[nodiscard]] bool IsNear(const PlanBox& box) const;
    void DivideNode(const TilePlan& plan, std::uint32_t index, BorderCutter& cutter,
                    Vector<std::uint32_t>& waiting);
    void RemoveFarFaces();
    [[nodiscard]] const Origin& OriginOf(std::uint32_t edge) const {
        return origins_[work_.triangles[edge / 3].source];
    }
    [[nodiscard]] bool FitsStored(std::uint32_t edge) const;
    [[nodiscard]] Vector<Piece> OrderPieces() const;
    [[nodiscard]] CellGeometry::Corner CornerAt(std::uint32_t edge) const;
    [[nodiscard]] std::uint32_t TwinInCell(std::uint32_t edge, std::span<const std::uint32_t> numbers,
                                           WallKind wall) const;

    const LiveMesh& mesh_;
    Vector<std::uint32_t> cells_;
    Vector<std::uint32_t> homesWithRing_;
    std::uint64_t ticks_ = 0;
    Vector<Origin> origins_;
    Vector<std::uint32_t> nodeOfSource_;  // Of the TilePlan, while it is divided.
    WorkMesh work_;                       // A vertex's `source` is its number among all stored vertices.
};

}  // namespace wend::detail
