#pragma once

#include <array>
#include <memory>

#include "core/range_allocator.h"
#include "database/regions/chores.h"
#include "database/regions/region_plan.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// Stands for "none" among the numbers within a region, which are bytes.
inline constexpr std::uint8_t kNoByte = 0xFF;

constexpr std::uint32_t RoundUpToFour(std::uint32_t count) {
    return (count + 3) & ~3U;
}

/// A way out of a region: a polygon edge with evenly spaced points from end to end, or the one point where a
/// link node stands. The points of an edge are those of its twin, in the opposite order.
struct Portal {
    std::uint32_t edge = kNone;    ///< kNone at a link node.
    std::uint32_t twin = kNone;    ///< Or the link node.
    std::uint32_t beyond = kNone;  ///< The leaf across the edge, if its sector has regions yet.
    Point from;
    Point to;
    std::uint8_t firstPoint = 0;
    std::uint8_t pointCount = 1;

    [[nodiscard]] Point PointAt(std::uint32_t index) const {
        return index == 0 ? from : PointAlong(from, to, static_cast<double>(index) / (pointCount - 1));
    }
};

/// Live ground that a table can stand for. It is the same for every policy.
///
/// A parent numbers its own border points first. From FirstPivot() on come its pivots: the points that its
/// children share.
struct Region {
    std::uint32_t parent = kNone;
    std::array<std::uint32_t, 2> children{kNone, kNone};
    std::uint32_t sector = kNone;  ///< kNone in an unused slot.
    float spacing = 0;             ///< What the points in a leaf are meant to have between them, in metres.
    /// The same as it has come out, in any leaf within. Long edges and coarser neighbours make it more.
    float widestGap = 0;
    std::uint8_t pointCount = 0;
    std::uint8_t pivotCount = 0;
    std::uint8_t pointsOfFirstChild = 0;  ///< The border points of a parent begin with these.
    bool isSurveyed : 1 = false;  ///< All that follows is up to date, and it is not too large for a table.
    bool isLevel : 1 = true;
    bool isWideOpen : 1 = false;
    bool isGentle : 1 = true;
    /// Equal for leaves with the same ground and portals, and for parents that join their children alike.
    std::uint64_t shape = 0;
    Vector<Portal> portals;

    Vector<std::uint32_t> polygons;  ///< Of a leaf.
    /// For each point of a parent, its numbers in the two children.
    Vector<std::array<std::uint8_t, 2>> inChildren;

    [[nodiscard]] bool IsLeaf() const { return children[0] == kNone; }
    [[nodiscard]] std::uint32_t FirstPivot() const { return RoundUpToFour(pointCount); }
    [[nodiscard]] const Portal& PortalOf(std::uint32_t point) const {
        return *(std::ranges::upper_bound(portals, point, {}, &Portal::firstPoint) - 1);
    }
};

/// Keeps the regions of all sectors in step with the live mesh.
class RegionMap {
public:
    /// Marks what the mesh's changes have outdated. `outdate(region)` is told of each such region, also of
    /// those that are new or gone.
    void Notice(const LiveMesh& mesh, FunctionRef<void(std::uint32_t)> outdate);
    /// Surveys outdated regions and plans new sectors. Notice() must have seen the mesh as it is.
    void Advance(const LiveMesh& mesh, std::uint64_t& steps, FunctionRef<void(std::uint32_t)> outdate);

    [[nodiscard]] bool HasNoticed(const LiveMesh& mesh) const { return revision_ == mesh.shapeRevision; }
    [[nodiscard]] bool IsPending() const {
        return unplanned_ != 0 || !cells_.IsEmpty() || !surveys_.IsEmpty();
    }

    [[nodiscard]] const Region& operator[](std::uint32_t region) const { return regions_[region]; }
    [[nodiscard]] std::uint32_t Size() const { return static_cast<std::uint32_t>(regions_.size()); }
    /// Region::parent of a region in use, from an array that is small enough to stay in the cache.
    [[nodiscard]] std::uint32_t ParentOf(std::uint32_t region) const { return parents_[region]; }
    [[nodiscard]] std::uint32_t LeafCount() const { return leafCount_; }
    /// kNone if the polygon has not been given to a leaf since it changed.
    [[nodiscard]] std::uint32_t LeafOf(const Mesh& mesh, std::uint32_t polygon) const {
        const std::uint32_t cell = mesh.polygons.faces[polygon].cell;
        return isCellPlaced_[cell] != 0 ? places_[polygon] >> 8 : kNone;
    }
    /// Where a polygon of a surveyed leaf is in Region::polygons.
    [[nodiscard]] std::uint8_t PlaceOf(std::uint32_t polygon) const {
        return static_cast<std::uint8_t>(places_[polygon]);
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    struct Sector {
        NavData data;
        std::uint32_t firstCell = 0;
        std::uint32_t cellCount = 0;
        std::shared_ptr<const RegionPlan> plan;
        std::uint32_t firstRegion = 0;
        std::uint32_t regionCount = 0;  ///< How many of the plan's nodes have been made regions.
    };
    using Outdate = FunctionRef<void(std::uint32_t)>;

    void NoticeSector(const LiveMesh& mesh, std::uint32_t slot, Outdate outdate);
    /// The sector of a cell; null unless it has all its regions.
    [[nodiscard]] const Sector* PlannedSectorOf(const LiveMesh& mesh, std::uint32_t cell) const;
    void MarkCell(const LiveMesh& mesh, std::uint32_t cell, Outdate outdate);
    void MarkLeaf(std::uint32_t leaf, Outdate outdate);
    void Plan(const LiveMesh& mesh, std::uint64_t& steps, Outdate outdate);
    void AddRegion(std::uint32_t slot, Outdate outdate);
    std::uint64_t PlaceCell(const LiveMesh& mesh, std::uint32_t cell, Outdate outdate);
    std::uint64_t Survey(const LiveMesh& mesh, std::uint32_t index);
    bool SurveyPolygon(const LiveMesh& mesh, std::uint32_t index, std::uint32_t polygon);
    bool SurveyLeaf(const LiveMesh& mesh, std::uint32_t index);
    bool SurveyParent(Region& region);

    Vector<Region> regions_;
    Vector<std::uint32_t> parents_;
    RangeAllocator ranges_;
    Vector<Sector> sectors_;
    Vector<std::uint32_t> places_;  ///< For each polygon its leaf, and in the low byte its place there.
    Vector<std::uint8_t> isCellPlaced_;
    Chores cells_;
    Chores surveys_;
    Owned<RegionPlanner> planner_;
    std::uint32_t planning_ = kNone;  ///< The sector that is being given regions.
    std::uint32_t unplanned_ = 0;
    std::uint32_t leafCount_ = 0;
    std::uint64_t revision_ = 0;
    std::size_t bytes_ = 0;  ///< In plans, and in the regions' own vectors.
    Region scratch_;
};

}  // namespace wend::detail
