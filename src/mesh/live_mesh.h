#pragma once

#include <algorithm>
#include <boost/container/deque.hpp>
#include <cstdint>
#include <span>

#include "core/box_tree.h"
#include "core/memory/heap_bytes.h"
#include "core/ownership.h"
#include "core/range_allocator.h"
#include "mesh/array_growth.h"
#include "mesh/cell_layout.h"
#include "mesh/link_table.h"
#include "mesh/patch_table.h"
#include "mesh/sector_index.h"
#include "mesh/tag_table.h"
#include "mesh/tile_tree.h"
#include "wend/core/detail/memory.h"
#include "wend/core/result.h"
#include "wend/database/detail/mesh.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// What is kept of a cell's triangles beside the Cell that inline code reads.
struct CellContents {
    /// A polygon edge of this cell that leads into another, and the island that it belongs to.
    struct Bridge {
        std::uint32_t island = 0;
        std::uint32_t edge = 0;
    };

    float lowest = 0;  ///< Of its live triangles, which a seam may have raised or lowered.
    float highest = 0;
    BoxTree triangleTree;
    std::uint32_t firstPolygonEdge = 0;
    std::uint32_t polygonEdgeCount = 0;
    Vector<std::uint32_t> linkNodes;  ///< The link nodes whose ground is in this cell.
    /// For each polygon, which connected piece of the cell it belongs to.
    Vector<std::uint32_t> islandOfPolygon;
    std::uint32_t islandCount = 0;
    std::int32_t bridgesGained = 0;  ///< Rim edges joined, less those parted, since the last analysis.
    Vector<Bridge> bridges;
    Vector<std::uint32_t> innerWalls;  ///< Holds every triangle edge that is a kInnerWall.
    bool needsAnalysis = true;         ///< Its polygons or link nodes have changed.

    [[nodiscard]] std::size_t GetMemoryUsage() const;
};

/// A cell is a stored cell of a sector, or a tile of one. A stored cell that edits crowd is divided: it has
/// no faces of its own then, and its revision follows those of its tiles.
struct CellDetail : CellContents {
    std::uint32_t sector = kNone;  ///< kNone in an unused slot.
    std::uint32_t home = kNone;    ///< The stored cell that it is, or is a tile of.
    std::uint32_t tiles = kNone;   ///< The root of a divided cell's tree.
    Box3f bounds;                  ///< Of its stored ground.
    PlanBox reach;                 ///< Holds its triangles whatever edits do to them.
    PlanBox box;                   ///< The part of its home's reach that it stands for.
};

/// The triangles of a database's own mesh that lie under those of one cell of a larger body's.
struct BaseShares {
    struct Share {
        std::uint32_t triangle = 0;
        std::uint32_t generation = 0;
        float share = 1;  ///< Of the area of the triangle over it.
    };

    std::uint32_t generation = 0;  ///< Of the cell.
    Vector<std::uint32_t> starts;  ///< For each of its triangles the first share, and one more for the end.
    Vector<Share> shares;

    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(starts, shares); }
};

/// The mesh, with its spatial index. It knows cells and surfaces, and leaves what goes into them to its
/// callers.
///
/// A MeshChange gives cells new faces. Until it is done, the arrays also hold faces that no cell has, so all
/// faces are found by way of `cells`. After SetSurfaceTag(), Touch() or SetLinkNodes(), nothing may query the
/// mesh until Commit().
class LiveMesh : public Mesh {
public:
    LiveMesh() : Mesh{.owner = MakeOwnerMark(this)} {}

    /// The mesh of a larger body. Its generations are in the upper half of their range, from a place that
    /// follows from `salt`, so that the id of a triangle is of one mesh only.
    LiveMesh(const LiveMesh& home, const Body& size, std::uint32_t salt)
        : Mesh{.owner = home.owner, .body = size, .base = &home}, lastGeneration_(0x80000000U | salt >> 2U) {}

    [[nodiscard]] const NavTag& GetTag(std::uint32_t id) const { return tags[id]; }
    [[nodiscard]] std::uint32_t FindTag(const NavTag& tag) const { return tags.Find(tag); }
    [[nodiscard]] std::size_t TagCount() const { return tags.Size(); }
    /// The surface of ground with this tag and no volumes over it.
    std::uint32_t PlainSurface(std::uint32_t tagId);
    /// The surface holds the tag that it is given.
    std::uint32_t AddSurface(const NavTag& tag, std::uint32_t storedTag, Vector<VolumeId> volumes);
    /// The surface must have no triangles.
    void RemoveSurface(std::uint32_t surface);
    /// True if it had another tag. The cells that have triangles of it must then be touched.
    bool SetSurfaceTag(std::uint32_t surface, const NavTag& tag);

    /// The sector in a slot, or the one that a change is about to put there.
    [[nodiscard]] const LiveSector& SectorAt(std::uint32_t slot) const {
        return sectors[slot].cellCount != 0 ? sectors[slot] : arrivals_[slot];
    }
    [[nodiscard]] const LiveSector& SectorOf(std::uint32_t cell) const {
        return SectorAt(cellDetails[cell].sector);
    }
    /// That of its home.
    [[nodiscard]] const StoredCell& StoredCellOf(std::uint32_t cell) const {
        const LiveSector& sector = SectorOf(cell);
        return Access::GetStorage(sector.data).cells[cellDetails[cell].home - sector.firstCell];
    }
    /// The triangles of a stored cell, on plain surfaces.
    void ReadStoredGeometry(std::uint32_t cell, CellGeometry& geometry);
    /// Says which link nodes have their ground in a cell, in an order that does not depend on ids. A
    /// cell loses them when it is set again. Their `ground` must be up to date.
    void SetLinkNodes(std::uint32_t cell, Vector<std::uint32_t> nodes);
    /// Says that something about a cell has changed.
    void Touch(std::uint32_t cell);
    /// Gives the mesh a new revision, if any cell was touched.
    void Commit();

    [[nodiscard]] const SectorIndex& GetSectorIndex() const { return sectorIndex_; }
    /// Calls `visit(cell)` for the stored cells that may reach into `box`.
    template <class Visit>
    void ForEachStoredCell(const PlanBox& box, const Visit& visit) const {
        sectorIndex_.ForEachCell(box, visit);
    }
    /// Calls `visit(cell)` for the cells that have the faces of a stored cell: itself, or its tiles. It may
    /// leave out tiles that do not reach into `box`.
    template <class Visit>
    void ForEachCellOf(std::uint32_t home, const PlanBox& box, const Visit& visit) const {
        const CellDetail& detail = cellDetails[home];
        if (detail.tiles == kNone) {
            visit(home);
        } else if (const PlanBox common = box.CommonWith(detail.reach); !common.IsEmpty()) {
            tileTrees_.ForEachOverlap(detail.tiles, common.Grown(TileMargin(detail.reach)), visit);
        }
    }
    template <class Visit>
    void ForEachCellOf(std::uint32_t home, const Visit& visit) const {
        ForEachCellOf(home, cellDetails[home].reach, visit);
    }
    /// Calls `visit(cell)` for the cells with faces that may reach into `box`.
    template <class Visit>
    void ForEachCell(const PlanBox& box, const Visit& visit) const {
        ForEachStoredCell(box, [&](std::uint32_t home) { ForEachCellOf(home, box, visit); });
    }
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
    [[nodiscard]] bool HasOneHeight() const { return IsLevel() && sectorIndex_.HasOneStorey(); }
    /// How far the ground of a cell may be from what is taken for it, in metres: its body's climb, within
    /// reason.
    [[nodiscard]] float HeightAllowance(std::uint32_t cell) const {
        return HeightAllowanceFor(SectorOf(cell).data.GetAgentShape());
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

    Vector<LiveSector> sectors;
    static constexpr std::size_t kDetailsPerBlock = 16;
    /// In blocks, so that more cells never mean moving all that there are.
    boost::container::deque<CellDetail, HookAllocator<CellDetail>,
                            boost::container::deque_options_t<boost::container::block_size<kDetailsPerBlock>>>
        cellDetails;
    TagTable tags;
    LinkTable links;
    PatchTable patches{owner};
    /// In the mesh of a larger body, by cell, what lies under its triangles. It may be stale, short or empty.
    Vector<BaseShares> baseShares;
    /// In the mesh of a larger body: sectors of the database have yet to be fitted or shown, so ground that
    /// is missing may still come.
    bool isBehind = false;
    std::uint64_t sectorAdditions = 0;  ///< How many sectors have ever been added.

private:
    friend class MeshChange;

    /// The sectors that have a stored tag, and its surface once it has one.
    struct StoredTag {
        std::uint32_t sectorCount = 0;
        std::uint32_t surface = kNone;
    };

    /// For a sector. Returns the tag's id.
    std::uint32_t HoldStoredTag(const NavTag& tag);
    void ReleaseStoredTag(std::uint32_t id);

    Vector<StoredTag> storedTags_;  // By id.
    Vector<std::uint32_t> freeSurfaces_;

    RangeAllocator cellRanges_;
    RangeAllocator storedVertexRanges_;
    RangeAllocator triangleRanges_;
    RangeAllocator polygonRanges_;
    RangeAllocator polygonEdgeRanges_;
    Vector<std::uint32_t> freeVertices_;
    std::size_t triangleCount_ = 0;
    std::size_t slopedCount_ = 0;
    std::uint32_t lastGeneration_ = 0;

    Vector<LiveSector> arrivals_;  // By slot.
    SectorIndex sectorIndex_;
    TileTrees tileTrees_;
    Vector<std::uint32_t> touched_;
    // Links change the flags of faces, also while those are being moved.
    ArrayGrowth<Face> triangleGrowth_;
    ArrayGrowth<Face> polygonGrowth_;
};

/// Every Mesh is a LiveMesh.
inline const LiveMesh& Live(const Mesh& mesh) {
    return static_cast<const LiveMesh&>(mesh);
}

/// Recomputes the dead ends, islands and bridges of a cell, if they may have changed.
void AnalyseCell(LiveMesh& mesh, const Cell& ranges, CellContents& contents);
/// Checks every rule that queries rely on.
Status ValidateLiveMesh(const LiveMesh& mesh);

}  // namespace wend::detail
