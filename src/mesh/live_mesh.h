#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/box_tree.h"
#include "core/ownership.h"
#include "core/range_allocator.h"
#include "mesh/cell_geometry.h"
#include "mesh/link_table.h"
#include "mesh/patch_table.h"
#include "navdata/meshing/convex_merge.h"
#include "wend/core/result.h"
#include "wend/database/detail/mesh.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

struct LiveSector {
    NavData data;
    std::uint32_t firstCell = 0;  ///< Stored cell c is the live cell firstCell + c.
    std::uint32_t cellCount = 0;  ///< Zero in an unused slot.
    std::uint32_t firstStoredVertex = 0;
    std::vector<std::uint32_t> tagIds;      ///< For each tag of `data`, its id here.
    std::vector<std::uint32_t> patchParts;  ///< What PatchTable::AddSector() gave.
};

/// What is kept of a cell beside the Cell that inline code reads.
struct CellDetail {
    /// A polygon edge of this cell that leads into another, and the island that it belongs to.
    struct Bridge {
        std::uint32_t island = 0;
        std::uint32_t edge = 0;
    };

    std::uint32_t sector = kNone;  ///< kNone in an unused slot.
    Box3f bounds;                  ///< Of its stored triangles.
    PlanBox reach;                 ///< Holds its triangles whatever edits do to them.
    float lowest = 0;              ///< Of its live triangles, which a seam may have raised or lowered.
    float highest = 0;
    BoxTree triangleTree;
    std::uint32_t firstPolygonEdge = 0;
    std::uint32_t polygonEdgeCount = 0;
    std::vector<std::uint32_t> linkNodes;  ///< The link nodes whose ground is in this cell.
    /// For each polygon, which connected piece of the cell it belongs to.
    std::vector<std::uint32_t> islandOfPolygon;
    std::uint32_t islandCount = 0;
    std::vector<Bridge> bridges;
    bool needsAnalysis = true;              ///< Its polygons or link nodes have changed.
    std::int32_t bridgesGained = 0;         ///< Rim edges joined, less those parted, since the last analysis.
    std::vector<std::uint32_t> innerWalls;  ///< Holds every triangle edge that is a kInnerWall.
};

/// The mesh, with its spatial index and the operations that keep all its parts in step. It knows cells
/// and surfaces, and leaves what goes into them to its callers.
///
/// A change is any number of AddSector(), RemoveSector(), SetCell(), SetSurfaceTag() and SetLinkNodes()
/// calls, then Commit(). Nothing may query the mesh in between.
class LiveMesh : public Mesh {
public:
    LiveMesh() : Mesh{.owner = MakeOwnerMark(this)} {}

    /// The dense id of a tag. The tag stays at one address for the life of the mesh.
    std::uint32_t InternTag(const NavTag& tag);
    [[nodiscard]] const NavTag& GetTag(std::uint32_t id) const { return tags_[id]; }
    /// The id of a tag that has been interned.
    [[nodiscard]] std::uint32_t FindTag(const NavTag& tag) const {
        WEND_ASSERT(tagIds_.contains(tag), "the tag has not been interned");
        return tagIds_.find(tag)->second;
    }
    [[nodiscard]] std::size_t TagCount() const { return tags_.size(); }
    /// The surface of ground with this tag and no volumes over it.
    std::uint32_t PlainSurface(std::uint32_t tagId);
    std::uint32_t AddSurface(Surface surface);
    /// The surface must have no triangles.
    void RemoveSurface(std::uint32_t surface);
    /// Retags a surface. `holders` are the cells that may have triangles of it.
    void SetSurfaceTag(std::uint32_t surface, std::uint32_t tagId, std::span<const std::uint32_t> holders);

    /// Adds a sector whose cells are still empty, and returns its slot. `data` has triangles.
    std::uint32_t AddSector(const NavData& data);
    void RemoveSector(std::uint32_t slot);
    [[nodiscard]] const LiveSector& SectorOf(std::uint32_t cell) const {
        return sectors[cellDetails[cell].sector];
    }
    [[nodiscard]] const StoredCell& StoredCellOf(std::uint32_t cell) const {
        return Access::GetStorage(SectorOf(cell).data).cells[cell - SectorOf(cell).firstCell];
    }
    /// The stored triangles of a cell, on plain surfaces.
    CellGeometry StoredGeometry(std::uint32_t cell);
    /// Replaces a cell's triangles. Commit() joins its rim to edges that have the same ends.
    void SetCell(std::uint32_t cell, const CellGeometry& geometry);
    /// Says which link nodes have their ground in a cell, in an order that does not depend on ids. A
    /// cell loses them when it is set again. Their `ground` must be up to date.
    void SetLinkNodes(std::uint32_t cell, std::vector<std::uint32_t> nodes);
    /// Finishes a change, and returns the cells that were set or removed in it.
    std::vector<std::uint32_t> Commit();

    /// Calls `visit(cell)` for the cells that may reach into `box`. Good after AddSector() and
    /// RemoveSector() only once IndexCells() or Commit() has run.
    template <class Visit>
    void ForEachCell(const PlanBox& box, const Visit& visit) const {
        cellTree_.ForEachOverlap(box, visit);
    }
    void IndexCells();
    /// Calls `visit(triangle)` for the triangles whose plan boxes overlap `box`, and perhaps a few more,
    /// leaving out cells that lie wholly outside the heights.
    template <class Visit>
    void ForEachTriangle(const PlanBox& box, float lowest, float highest, const Visit& visit) const {
        ForEachCell(box, [&](std::uint32_t cell) {
            const CellDetail& detail = cellDetails[cell];
            if (detail.lowest > highest || detail.highest < lowest) return;
            detail.triangleTree.ForEachOverlap(box, visit);
        });
    }
    /// Calls `visit(node)` for the link nodes that stand on a face.
    template <class Visit>
    void ForEachLinkNode(const FaceLayer& layer, std::uint32_t face, const Visit& visit) const {
        if ((layer.faces[face].flags & Face::kHasLinks) == 0) return;
        for (const std::uint32_t node : cellDetails[layer.faces[face].cell].linkNodes) {
            if (FaceOfTriangle(layer, links.nodes[node].ground.triangle) == face) visit(node);
        }
    }

    [[nodiscard]] std::uint32_t StoredVertexCount() const { return storedVertexRanges_.End(); }
    [[nodiscard]] std::size_t TriangleCount() const { return triangleCount_; }
    /// Whether no face is Face::kSloped.
    [[nodiscard]] bool IsLevel() const { return slopedCount_ == 0; }
    /// Whether all ground is at one height, too.
    [[nodiscard]] bool HasOneHeight() const { return IsLevel() && hasOneStorey_; }
    /// How far the ground of a cell may be from what is taken for it, in metres: its body's climb, within
    /// reason.
    [[nodiscard]] float HeightAllowance(std::uint32_t cell) const {
        return std::clamp(SectorOf(cell).data.GetAgentShape().climb, 0.02F, AgentShape{}.climb);
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

    std::vector<LiveSector> sectors;
    std::vector<CellDetail> cellDetails;
    LinkTable links;
    PatchTable patches{owner};
    std::uint64_t sectorAdditions = 0;  ///< How many sectors have ever been added.

private:
    void Reserve(std::size_t moreTriangles, std::size_t moreVertices);
    void ClearCell(std::uint32_t cell);
    void PlaceTriangles(std::uint32_t cell, const CellGeometry& geometry, const ConvexMerge& merge,
                        std::span<const std::uint32_t> placeOf);
    void PlacePolygons(std::uint32_t cell, const ConvexMerge& merge, std::span<const std::uint32_t> placeOf);
    void Touch(std::uint32_t cell);

    [[nodiscard]] std::uint32_t PolygonEdgeOf(std::uint32_t triangleEdge) const;
    void SetTwin(std::uint32_t triangleEdge, std::uint32_t twin);
    void JoinRims();
    void ReleaseVertex(std::uint32_t triangleEdge, std::uint32_t clearedCell = kNone);
    void AssignVertex(std::uint32_t triangleEdge);
    void AssignVertices();
    void CopyVerticesToPolygon(std::uint32_t polygon);

    std::deque<NavTag> tags_;
    std::unordered_map<NavTag, std::uint32_t, NavTagHash> tagIds_;
    std::vector<std::uint32_t> plainSurfaces_;
    std::vector<std::uint32_t> freeSurfaces_;

    RangeAllocator cellRanges_;
    RangeAllocator storedVertexRanges_;
    RangeAllocator triangleRanges_;
    RangeAllocator polygonRanges_;
    RangeAllocator polygonEdgeRanges_;
    std::vector<std::uint32_t> freeVertices_;
    std::size_t triangleCount_ = 0;
    std::size_t slopedCount_ = 0;
    bool hasOneStorey_ = true;
    std::uint32_t lastGeneration_ = 0;

    BoxTree cellTree_;
    bool isCellTreeStale_ = false;
    std::vector<std::uint32_t> rebuilt_;
    std::vector<std::uint32_t> touched_;
    std::vector<std::uint32_t> released_;  // Triangle edges that lost their vertex in this change.
};

/// Every Mesh is a LiveMesh.
inline const LiveMesh& Live(const Mesh& mesh) {
    return static_cast<const LiveMesh&>(mesh);
}

/// Recomputes the dead ends, islands and bridges of a cell, if they may have changed.
void AnalyseCell(LiveMesh& mesh, std::uint32_t cell);
/// Checks every rule that queries rely on.
Status ValidateLiveMesh(const LiveMesh& mesh);

}  // namespace wend::detail
