#include "bake/patching.h"

#include "bake/joined_mesh.h"
#include "bake/tile/nearby_heights.h"
#include "navdata/link_shape.h"
#include "navdata/make_nav_data.h"
#include "navdata/meshing/compact.h"
#include "navdata/meshing/connect.h"
#include "navdata/meshing/cut.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/pinch.h"
#include "navdata/thinning/outline_corners.h"
#include "navdata/thinning/thinning.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {
namespace {

bool IsOnFrame(const LatticeRectangle& frame, Point point) {
    return frame.Holds(point) && frame.IsOnSide(point);
}

/// Whether a triangle passes within `reach` of a vertex in plan, on the same floor.
bool IsBeside(const WorkMesh& mesh, std::uint32_t triangle, const StoredVertex& vertex, double reach,
              float floorReach) {
    const Vec3f at = ToMetres(vertex.plan, vertex.y);
    if (const std::optional<double> y = MeshFacet(mesh, triangle).HeightOver(at.x, at.z))
        return std::abs(*y - vertex.y) <= floorReach;
    for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        if (SquaredDistanceToSegment(mesh.FromPoint(edge), mesh.ToPoint(edge), vertex.plan) <=
                reach * reach &&
            std::abs(HeightOnEdge(mesh, edge, vertex.plan) - vertex.y) <= floorReach) {
            return true;
        }
    }
    return false;
}

/// Whether two places on generated links are one, but for rounding and the sag of their edges.
bool IsSamePlace(Vec3f a, Vec3f b, float inPlan = 0.003F) {
    constexpr float kInHeight = 0.01F;
    return PlanDistance(a, b) <= inPlan + 2 * (SlackAt(ToLattice(a)) - kSlack) * kMetresPerUnit &&
           std::abs(a.y - b.y) <= kInHeight;
}

/// Whether all lanes of one link are lanes of another.
bool IsPartOf(const LinkDesc& part, const LinkDesc& whole) {
    return part.tag == whole.tag && part.arc == whole.arc &&
           std::ranges::all_of(std::array{0, 1}, [&](int side) {
               const Vec3f from = LinkEdge::From(part).At(side);
               const double share = std::clamp(LinkEdge::From(whole).ShareAt(from), 0.0, 1.0);
               return IsSamePlace(from, LinkEdge::From(whole).At(share)) &&
                      IsSamePlace(LinkEdge::To(part).At(side), LinkEdge::To(whole).At(share));
           });
}

/// The link that two make, if the second goes straight on from the side of the first.
std::optional<LinkDesc> Joined(const LinkDesc& first, const LinkDesc& second) {
    // Each link ends a little short of the end of its wall.
    constexpr float kWidestJoint = 0.015F;
    if (!IsSamePlace(LinkEdge::From(first).At(1), LinkEdge::From(second).At(0), kWidestJoint)) return {};
    LinkDesc whole = first;
    whole.fromSpan = LinkEdge::From(second).At(1) - LinkEdge::From(first).At(0);
    whole.toSpan = LinkEdge::To(second).At(1) - LinkEdge::To(first).At(0);
    whole.from = LinkEdge::From(first).At(0) + whole.fromSpan * 0.5F;
    whole.to = LinkEdge::To(first).At(0) + whole.toSpan * 0.5F;
    if (WidthOf(whole) > kMaxLinkWidth || !IsPartOf(first, whole) || !IsPartOf(second, whole)) return {};
    return whole;
}

/// Joins a part to those of `links` that it meets, or else adds it to them.
void AddJoined(LinkDesc part, Vector<LinkDesc>& links) {
    for (auto other = links.begin(); other != links.end();) {
        std::optional<LinkDesc> whole = Joined(part, *other);
        if (!whole) whole = Joined(*other, part);
        if (whole) part = *whole;
        other = whole ? links.erase(other) : other + 1;
    }
    links.push_back(std::move(part));
}

Result<WorkMesh> BakeAndDissolve(TileSet& tiles, const LatticeRectangle& frame, const BakePlan& plan,
                                 const BakeSettings& settings) {
    // A patch is over too soon for a share of the progress, but it can be cancelled.
    Result<WorkMesh> mesh = tiles.Bake(settings, 0);
    if (mesh) DissolveSeams(*mesh, plan, tiles, frame);
    return mesh;
}

/// Removes the vertices that only the cut along a patch's frame needed.
void DissolveJoint(WorkMesh& mesh, const LatticeRectangle& frame, const LevelFacets& facets,
                   const TileSet& tiles) {
    SplitPinchVertices(mesh);
    Vector<bool> isKept(mesh.vertices.size());
    for (std::size_t vertex = 0; vertex < isKept.size(); ++vertex)
        isKept[vertex] = !IsOnFrame(frame, mesh.vertices[vertex].plan);
    KeepOutlineCorners(mesh, kRoundingOnly, facets.plan->sector, isKept);
    NearbyHeights nearby(*facets.level, *facets.plan, frame);
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        const auto isFixed = [&](std::uint32_t vertex) -> bool { return isKept[vertex]; };
        if (!std::ranges::all_of(mesh.triangles[triangle].vertex, isFixed))
            nearby.Cover(MeshFacet(mesh, triangle));
    }
    const auto fits = [&](const WorkCorners& corners) {
        const Facet facet = MeshFacet(corners);
        return tiles.Fits(facet) && nearby.Fits(facet);
    };
    RemoveVertices(mesh, isKept, fits);
    ImproveShapes(mesh, fits);
}

}  // namespace

Result<WorkMesh> BakePatch(const LevelFacets& facets, const SquareRange& cells,
                           const BakeSettings& settings) {
    Result<TileSet> tiles = TileSet::PlanCells(facets, cells);
    if (!tiles) return tiles.GetError();
    return BakeAndDissolve(*tiles, facets.plan->RectangleOf(cells), *facets.plan, settings);
}

void JoinPatch(WorkMesh& mesh, const WorkMesh& patch, const LatticeRectangle& frame, const BakePlan& plan) {
    AppendMesh(patch, mesh);
    const auto stepLimit = [&](std::uint32_t /*wall*/, std::uint32_t /*other*/) { return plan.floorReach; };
    StitchWalls(mesh, stepLimit, [&](std::uint32_t wall) {
        return frame.IsOnSide(mesh.FromPoint(wall)) && frame.IsOnSide(mesh.ToPoint(wall));
    });
}

Status ReplaceWithPatch(WorkMesh& mesh, const LevelFacets& facets, const SquareRange& cells,
                        const BakeSettings& settings) {
    const BakePlan& plan = *facets.plan;
    const LatticeRectangle frame = plan.RectangleOf(cells);
    Result<TileSet> tiles = TileSet::PlanCells(facets, cells);
    if (!tiles) return tiles.GetError();
    Result<WorkMesh> patch = BakeAndDissolve(*tiles, frame, plan, settings);
    if (!patch) return patch.GetError();
    if (plan.sector) ClipToSector(*patch, *plan.sector);
    const LatticePrism column = WholeColumn(frame.min, frame.max);
    CutPrisms(mesh, std::array{PrismCut{&column, kHoleTag}});
    JoinPatch(mesh, *patch, frame, plan);
    Compact(mesh);
    DissolveJoint(mesh, frame, facets, *tiles);
    return {};
}

Vector<LinkDesc> ReplaceLinks(std::span<const LinkDesc> old, Vector<LinkDesc> patch,
                              const LatticeRectangle& frame) {
    Vector<LinkDesc> links;
    Vector<LinkDesc> replaced;
    for (const LinkDesc& link : old) {
        const ClippedLink clipped = ClipLink(link, frame.min, frame.max);
        (clipped.inside ? replaced : links).push_back(link);
        if (!clipped.inside) continue;
        for (const LinkDesc& part : clipped.outside) AddJoined(part, patch);
    }
    for (const LinkDesc& link : patch) {
        const auto same = std::ranges::find_if(
            replaced, [&](const LinkDesc& other) { return IsPartOf(link, other) && IsPartOf(other, link); });
        links.push_back(same != replaced.end() ? *same : link);
    }
    return links;
}

bool HasNewGround(const NavData& fresh, const NavData& old, const LatticeRectangle& inner,
                  const LatticeRectangle& outer, const BakePlan& plan) {
    const double reach = 0.08 * kUnitsPerMetre + (plan.wallDistance - plan.agent.radius) * kUnitsPerMetre;
    const WorkMesh before = AsWorkMesh(Access::GetStorage(old));
    const Box3f area = Grown(outer.Column(), static_cast<float>(reach * kMetresPerUnit), 0);
    Vector<std::pair<Box3f, std::uint32_t>> near;
    for (std::uint32_t triangle = 0; triangle < before.TriangleCount(); ++triangle) {
        const Box3f bounds = Grown(TriangleBounds(before, triangle),
                                   static_cast<float>(reach * kMetresPerUnit), plan.floorReach);
        if (bounds.Overlaps(area)) near.emplace_back(bounds, triangle);
    }
    return std::ranges::any_of(Access::GetStorage(fresh).vertices, [&](const StoredVertex& vertex) {
        if (!outer.Holds(vertex.plan) || (inner.Holds(vertex.plan) && !inner.IsOnSide(vertex.plan)))
            return false;
        const Vec3f at = ToMetres(vertex.plan, vertex.y);
        return std::ranges::none_of(near, [&](const auto& entry) {
            return entry.first.Overlaps({at, at}) &&
                   IsBeside(before, entry.second, vertex, reach, plan.floorReach);
        });
    });
}

}  // namespace wend::detail
