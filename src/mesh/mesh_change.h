#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>

#include "core/effort.h"
#include "core/memory/containers.h"
#include "mesh/live_mesh.h"
#include "mesh/rim_matcher.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Changes the sectors and cells of a LiveMesh, a slice at a time, while queries see the mesh as it was.
///
/// 1. The calls that name sectors and cells say what is to change. Each cell is named once at most.
/// 2. Build() puts the new faces into unused parts of the mesh's arrays, and joins them to each other.
/// 3. Show() swaps them for the old ones. That takes time only by their cells, and by the rim round them all.
/// 4. Clear() frees the old ones. The next change may then begin.
class MeshChange {
public:
    explicit MeshChange(LiveMesh& mesh) : mesh_(mesh) {}

    /// Returns the sector's slot. `data` has triangles.
    std::uint32_t AddSector(const NavData& data, std::shared_ptr<const BoxTree> cellTree,
                            std::shared_ptr<const StoredPatches> patches);
    /// Needed for each cell of a new sector, before anything else is done with them. They must all be set.
    void AddStoredCell(std::uint32_t slot, std::uint32_t cell);
    [[nodiscard]] LiveSector& GetArrival(std::uint32_t slot) { return mesh_.arrivals_[slot]; }
    /// Each of its cells and tiles must be removed. It must not have been added by this change.
    void RemoveSector(std::uint32_t slot);
    /// The sectors as they will be.
    const SectorIndex& IndexSectors(Effort& effort);
    /// Returns a new cell for a part of a stored one. It must be set or removed.
    std::uint32_t AddTile(std::uint32_t home, const PlanBox& box);
    /// Rims are joined to edges that have the same ends. A divided cell is set to no triangles.
    void SetCell(std::uint32_t cell, CellGeometry geometry, Effort& effort);
    /// Gives a cell its stored triangles. Their layout may be known already.
    void RestoreCell(std::uint32_t cell, const CellLayout* layout, Effort& effort);
    void RemoveCell(std::uint32_t cell);

    /// True when it is done.
    bool Build(Effort& effort);
    /// Commits the mesh, and appends the cells that were set or removed.
    void Show(Vector<std::uint32_t>& changed, Effort& effort);
    /// The surfaces of the old and new faces, with repeats. Good from Show() until Clear() is done.
    [[nodiscard]] const Vector<std::uint32_t>& GetSurfaces() const { return surfacesCounted_; }
    /// True when it is done.
    bool Clear(Effort& effort);

    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    enum class Stage : std::uint8_t { Grow, Place, Survey, Join, Finish, Built };

    /// What a cell is to have. After Show() it is what the cell had.
    struct Draft {
        std::uint32_t cell = 0;
        bool isRemoved = false;
        bool isTile = false;
        bool isStored = false;
        Cell ranges;
        CellContents contents;
        CellGeometry geometry;  ///< Until it is placed, as `merge` is.
        ConvexMerge merge;
        std::uint32_t endOfRim = 0;  ///< How many edges the matcher had after this draft's.
    };
    /// What the change has to do with a cell.
    struct Role {
        bool hasDraft : 1 = false;
        bool joinsLiveCell : 1 = false;
        bool hasOfferedInner : 1 = false;
        bool hasOfferedOuter : 1 = false;
    };
    /// A triangle edge, and what is to be across it: another, or a WallKind.
    struct Twins {
        std::uint32_t edge = 0;
        std::uint32_t twin = 0;
    };

    CellDetail& MakePlace(std::uint32_t cell);
    Draft& AddDraft(std::uint32_t cell);
    void Allocate(Draft& draft, CellLayout layout);
    bool Grow(Effort& effort);
    void Place(Draft& draft, Effort& effort);
    void PlaceTriangles(Draft& draft, const CellGeometry& geometry);
    void PlacePolygons(Draft& draft);
    void CountSurfaces(const Cell& ranges, std::int32_t sign);
    void SwapCells();
    void SwapSectors();
    void Free(Draft& old, Effort& effort);

    void OfferEdge(std::uint32_t edge, std::uint32_t wall, bool isLive);
    void OfferWalls(const Cell& ranges, bool isLive);
    void OfferRim(Draft& draft);
    void Survey(const Draft& draft, Effort& effort);
    void Join(std::size_t index, Effort& effort);
    void Finish(Draft& draft, Effort& effort);
    void PartFromOldCells();
    void JoinToLiveCells();
    [[nodiscard]] std::uint32_t CellOfEdge(std::uint32_t edge) const {
        return mesh_.triangles.faces[edge / 3].cell;
    }
    [[nodiscard]] std::uint32_t PolygonEdgeOf(std::uint32_t triangleEdge) const;
    void WriteTwin(std::uint32_t triangleEdge, std::uint32_t twin);
    void SetLiveTwin(std::uint32_t triangleEdge, std::uint32_t twin);
    void ReleaseEnds(std::uint32_t triangleEdge, bool keepsDrafted);
    void AssignVertex(std::uint32_t triangleEdge);
    void CopyVerticesToPolygon(std::uint32_t polygon);

    LiveMesh& mesh_;
    Vector<std::uint32_t> addedSectors_;
    Vector<std::uint32_t> removedSectors_;
    Vector<LiveSector> goneSectors_;
    std::optional<SectorIndex> sectorIndex_;  ///< Only in a change of sectors, and while it is up to date.

    Deque<Draft> drafts_;
    Vector<Role> roles_;                ///< By cell.
    Vector<std::uint32_t> neighbours_;  ///< The cells with a role and no draft.
    Stage stage_ = Stage::Grow;
    std::size_t cursor_ = 0;
    std::size_t newTriangles_ = 0;
    std::size_t newVertices_ = 0;
    std::int64_t triangleGain_ = 0;
    std::int64_t slopedGain_ = 0;
    Vector<std::int32_t> surfaceGains_;
    Vector<std::uint32_t> surfacesCounted_;

    RimMatcher rims_;
    Vector<Twins> partings_;
    Vector<Twins> joinings_;
    Vector<std::uint32_t> released_;  ///< Triangle edges that lost their vertex.
    std::tuple<ArrayGrowth<Edge>, ArrayGrowth<Corner>, ArrayGrowth<Vertex>, ArrayGrowth<std::uint32_t>>
        growth_;
    CellGeometry stored_;
    Vector<std::uint32_t> placeOf_;
};

}  // namespace wend::detail
