// The part of RegionMap that finds a region's polygons and portals.
#include "core/memory/heap_bytes.h"
#include "database/regions/fingerprint.h"
#include "database/regions/region_map.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

constexpr float kMostSpacesOnPortal = 24;
/// Beyond these a table takes longer to make and to read than it saves. With padding they fit in a byte.
constexpr std::uint32_t kMostBorderPoints = 160;
constexpr std::uint32_t kMostPivots = 88;
/// A leaf may have more, since nothing smaller could stand in for it.
constexpr std::uint32_t kRoomOfLeaf = 240;

/// Returns false if there is no room for its points.
bool AddPortal(Region& region, Portal portal) {
    if (region.pointCount + portal.pointCount >
        static_cast<int>(region.polygons.empty() ? kMostBorderPoints : kRoomOfLeaf))
        return false;
    portal.firstPoint = region.pointCount;
    region.pointCount += portal.pointCount;
    region.portals.push_back(portal);
    return true;
}

/// The same for a portal of one of its children.
bool AddToParent(Region& parent, const Portal& portal, std::uint32_t side) {
    if (!AddPortal(parent, portal)) return false;
    for (std::uint8_t offset = 0; offset < portal.pointCount; ++offset)
        parent.inChildren.emplace_back(std::array{kNoByte, kNoByte})[side] =
            static_cast<std::uint8_t>(portal.firstPoint + offset);
    return true;
}

std::uint64_t ShapeOfLeaf(const LiveMesh& mesh, const RegionMap& map, std::uint32_t index,
                          const Region& leaf) {
    Fingerprint shape;
    shape.AddFloat(leaf.spacing);
    for (const std::uint32_t polygon : leaf.polygons) {
        const Face& face = mesh.polygons.faces[polygon];
        const std::uint32_t first = 3 * mesh.firstTriangleOfPolygon[polygon];
        shape.AddPair(face.edgeCount, mesh.triangleEdgeOfPolygonEdge[face.firstEdge] - first);
        for (std::uint32_t edge = first; edge < first + 3 * (face.edgeCount - 2U); ++edge) {
            const Edge& side = mesh.triangles.edges[edge];
            const std::uint32_t beyond = side.IsWall() ? kNone : mesh.polygonOfTriangle[side.neighbour];
            shape.AddPoint(side.from);
            shape.AddFloat(mesh.corners[edge].y, beyond != kNone && map.LeafOf(mesh, beyond) == index
                                                     ? map.PlaceOf(beyond)
                                                     : kNone);
        }
    }
    for (const Portal& portal : leaf.portals) {
        const std::uint32_t polygon =
            portal.edge == kNone ? mesh.polygonOfTriangle[mesh.links.nodes[portal.twin].ground.triangle]
                                 : mesh.polygons.edges[portal.twin].neighbour;
        shape.AddPoint(portal.from);
        shape.AddPoint(portal.to);
        shape.AddPair(portal.pointCount, map.PlaceOf(polygon));
        if (portal.edge == kNone)
            shape.Add(mesh.links.nodes[portal.twin].ground.triangle - mesh.firstTriangleOfPolygon[polygon]);
    }
    return shape.Get();
}

}  // namespace

std::uint64_t RegionMap::Survey(const LiveMesh& mesh, std::uint32_t index) {
    Region& region = regions_[index];
    if (!region.IsLeaf() && (surveys_.Has(region.children[0]) || surveys_.Has(region.children[1]))) return 1;
    surveys_.Remove(index);
    scratch_.portals.clear();
    scratch_.polygons.clear();
    scratch_.inChildren.clear();
    scratch_.pointCount = scratch_.pivotCount = 0;
    scratch_.isLevel = true;
    scratch_.spacing = scratch_.widestGap = region.spacing;
    region.isSurveyed = region.IsLeaf() ? SurveyLeaf(mesh, index) : SurveyParent(region);

    bytes_ -= HeapBytes(region.portals, region.polygons, region.inChildren);
    const auto keep = [&]<class List>(List& list, const List& found) {
        list = region.isSurveyed ? List(found) : List();
    };
    keep(region.portals, scratch_.portals);
    keep(region.polygons, scratch_.polygons);
    keep(region.inChildren, scratch_.inChildren);
    bytes_ += HeapBytes(region.portals, region.polygons, region.inChildren);
    region.pointCount = scratch_.pointCount;
    region.pivotCount = scratch_.pivotCount;
    region.widestGap = scratch_.widestGap;
    region.isLevel = scratch_.isLevel;
    region.shape = scratch_.shape;
    return 10 + 6 * scratch_.polygons.size() + 2 * scratch_.portals.size();
}

/// Returns false if the leaf has no room for its portals.
bool RegionMap::SurveyPolygon(const LiveMesh& mesh, std::uint32_t index, std::uint32_t polygon) {
    bool fits = true;
    const Face& face = mesh.polygons.faces[polygon];
    scratch_.isLevel = scratch_.isLevel && (face.flags & Face::kSloped) == 0;
    for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
        const Edge& side = mesh.polygons.edges[edge];
        const std::uint32_t beyond = side.IsWall() ? index : LeafOf(mesh, side.neighbour);
        if (beyond == index && (side.IsWall() || mesh.polygons.faces[side.neighbour].surface == face.surface))
            continue;
        const Point to = mesh.polygons.edges[side.twin].from;
        const float length = static_cast<float>(Norm(to - side.from)) * kMetresPerUnit;
        scratch_.widestGap = std::max(scratch_.widestGap, length / kMostSpacesOnPortal);
        if (beyond == index) continue;
        // The finer leaf has its way, unless that would crowd the other's border.
        const auto [finer, coarser] =
            std::minmax(scratch_.spacing, regions_[beyond != kNone ? beyond : index].spacing);
        const float spaces =
            std::floor(std::min(length / std::max(finer, coarser / 2), kMostSpacesOnPortal)) + 1;
        scratch_.widestGap = std::max(scratch_.widestGap, length / spaces);
        fits = fits && AddPortal(scratch_, {edge, side.twin, beyond, side.from, to, 0,
                                            static_cast<std::uint8_t>(1 + spaces)});
    }
    mesh.ForEachLinkNode(mesh.polygons, polygon, [&](std::uint32_t node) {
        const Point at = mesh.links.nodes[node].ground.plan;
        fits = fits && AddPortal(scratch_, {.twin = node, .from = at, .to = at});
    });
    return fits;
}

bool RegionMap::SurveyLeaf(const LiveMesh& mesh, std::uint32_t index) {
    const Sector& sector = sectors_[regions_[index].sector];
    const std::uint32_t* first = &sector.plan->firstCellOfLeaf[index - sector.firstRegion];
    bool fits = true;
    const auto gather = [&](std::uint32_t number) {
        const Cell& cell = mesh.cells[number];
        for (std::uint32_t polygon = cell.firstPolygon;
             fits && polygon < cell.firstPolygon + cell.polygonCount; ++polygon) {
            if (places_[polygon] >> 8 != index) continue;
            places_[polygon] = index << 8 | static_cast<std::uint32_t>(scratch_.polygons.size());
            scratch_.polygons.push_back(polygon);
            fits = scratch_.polygons.size() < kNoByte;
        }
    };
    for (std::uint32_t at = first[0]; at < first[1]; ++at)
        mesh.ForEachCellOf(sector.firstCell + sector.plan->cellsOfLeaves[at], gather);
    if (!fits) return false;
    for (const std::uint32_t polygon : scratch_.polygons) fits = fits && SurveyPolygon(mesh, index, polygon);
    scratch_.shape = ShapeOfLeaf(mesh, *this, index, scratch_);
    return fits;
}

bool RegionMap::SurveyParent(Region& region) {
    const std::array children{&regions_[region.children[0]], &regions_[region.children[1]]};
    if (!children[0]->isSurveyed || !children[1]->isSurveyed) return false;
    scratch_.widestGap = std::max(children[0]->widestGap, children[1]->widestGap);
    std::array<std::array<std::uint8_t, 2>, kNoByte> pivots{};
    for (std::uint32_t side = 0; side < 2; ++side) {
        region.pointsOfFirstChild = scratch_.pointCount;
        const Vector<Portal>& others = children[1 - side]->portals;
        for (const Portal& portal : children[side]->portals) {
            const auto twin =
                portal.edge == kNone ? others.end() : std::ranges::find(others, portal.twin, &Portal::edge);
            if (twin == others.end() && !AddToParent(scratch_, portal, side)) return false;
            if (twin == others.end() || side == 1) continue;
            for (std::uint8_t offset = 0; offset < portal.pointCount; ++offset) {
                pivots[scratch_.pivotCount++] = {
                    static_cast<std::uint8_t>(portal.firstPoint + offset),
                    static_cast<std::uint8_t>(twin->firstPoint + twin->pointCount - 1 - offset)};
            }
        }
    }
    if (scratch_.pivotCount > kMostPivots) return false;
    scratch_.inChildren.resize(scratch_.FirstPivot(), {kNoByte, kNoByte});
    scratch_.inChildren.insert(scratch_.inChildren.end(), pivots.begin(),
                               pivots.begin() + scratch_.pivotCount);
    scratch_.inChildren.resize(scratch_.FirstPivot() + RoundUpToFour(scratch_.pivotCount),
                               {kNoByte, kNoByte});
    Fingerprint shape;
    for (const auto [first, second] : scratch_.inChildren) shape.AddPair(first, second);
    scratch_.shape = shape.Get();
    return true;
}

}  // namespace wend::detail
