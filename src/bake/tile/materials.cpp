#include "bake/tile/materials.h"

#include <numeric>

#include "bake/floors/tile_surface.h"
#include "bake/tile/height_samples.h"
#include "core/maths/ordering.h"
#include "navdata/meshing/cut.h"
#include "navdata/meshing/mesh_editor.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

constexpr std::uint32_t kNoTagYet = kNone - 1;

/// Gives the mesh this tag if all the facets have it.
bool PaintIfUniform(WorkMesh& mesh, std::span<const Facet> facets, std::uint32_t tag) {
    if (std::ranges::any_of(facets, [&](const Facet& facet) { return facet.tag != tag; })) return false;
    for (WorkTriangle& triangle : mesh.triangles) triangle.tag = tag;
    return true;
}

/// A cut from its lower end to its higher, with the line that it lies on.
struct LinedCut {
    std::pair<Point, std::int64_t> line;
    SegmentCut cut;
};

/// Joins cuts that continue or overlap one another on one floor. Cutting is slow, and the border of a
/// finely divided floor comes in many pieces.
Vector<SegmentCut> MergeCollinear(Vector<LinedCut> pieces) {
    Sort(pieces, {}, [](const LinedCut& piece) {
        const auto& [from, to, bottom, top] = piece.cut;
        return std::tuple(piece.line.first.x, piece.line.first.z, piece.line.second, from.x, from.z, bottom,
                          top, to.x, to.z);
    });
    Vector<SegmentCut> merged;
    Vector<SegmentCut> open;
    for (std::size_t k = 0; k < pieces.size(); ++k) {
        const SegmentCut& cut = pieces[k].cut;
        std::erase_if(open, [&](const SegmentCut& earlier) {
            const bool hasEnded = pieces[k].line != pieces[k - 1].line || earlier.to < cut.from;
            if (hasEnded) merged.push_back(earlier);
            return hasEnded;
        });
        const auto same = std::ranges::find_if(open, [&](const SegmentCut& earlier) {
            return earlier.bottom <= cut.top && cut.bottom <= earlier.top;
        });
        if (same == open.end()) {
            open.push_back(cut);
        } else {
            *same = {same->from, std::max(same->to, cut.to), std::min(same->bottom, cut.bottom),
                     std::max(same->top, cut.top)};
        }
    }
    merged.insert(merged.end(), open.begin(), open.end());
    return merged;
}

void CutAlongBorders(WorkMesh& mesh, std::span<const MaterialBorder> borders,
                     FunctionRef<bool(const Box3f&)> mayTouch, float floorReach) {
    Vector<LinedCut> pieces;
    for (const MaterialBorder& border : borders) {
        const Box3f box = border.Bounds();
        const Point from = std::min(ToLattice(border.from), ToLattice(border.to));
        const Point to = std::max(ToLattice(border.from), ToLattice(border.to));
        if (from == to || !mayTouch(box)) continue;
        const std::int32_t steps = std::gcd(to.x - from.x, to.z - from.z);
        const Point direction{(to.x - from.x) / steps, (to.z - from.z) / steps};
        pieces.push_back({{direction, Cross(direction, from)},
                          {from, to, box.min.y - floorReach, box.max.y + floorReach}});
    }
    CutSegments(mesh, MergeCollinear(std::move(pieces)));
}

/// The tag under the middle of a triangle, or nearer its corners if there is a crack in the middle.
std::uint32_t TagUnder(const WorkMesh& mesh, std::uint32_t triangle, const TileSurface& surface) {
    // A triangle that is no wider than the rounding of a border may be on its wrong side.
    constexpr double kSliverUnits = 2;
    const std::uint32_t longest = LongestEdge(mesh, triangle);
    const double length = Norm(mesh.ToPoint(longest) - mesh.FromPoint(longest));
    if (static_cast<double>(mesh.DoubleArea(triangle)) < kSliverUnits * length) return kNoTagYet;

    const Facet facet = MeshFacet(mesh, triangle);
    for (const std::array<double, 3>& weight :
         {std::array{0.333, 0.334, 0.333}, {0.6, 0.21, 0.19}, {0.19, 0.6, 0.21}, {0.21, 0.19, 0.6}}) {
        const auto mix = [&](const std::array<double, 3>& at) {
            return at[0] * weight[0] + at[1] * weight[1] + at[2] * weight[2];
        };
        if (const auto tag = surface.TagAt(mix(facet.x), mix(facet.y), mix(facet.z))) return *tag;
    }
    return kNoTagYet;
}

/// Gives each triangle that has no tag that of a neighbour, across its longest edge if it can.
void SpreadTags(WorkMesh& mesh, Vector<std::uint32_t> untagged, std::uint32_t lastResort) {
    for (std::size_t edgesToTry = 1; edgesToTry <= 3 && !untagged.empty();) {
        const auto borrowsTag = [&](std::uint32_t triangle) {
            const std::uint32_t longest = LongestEdge(mesh, triangle);
            const std::array edges{longest, NextEdge(longest), PreviousEdge(longest)};
            std::uint32_t& tag = mesh.triangles[triangle].tag;
            for (std::size_t k = 0; k < edgesToTry && tag == kNoTagYet; ++k) {
                if (mesh.Twin(edges[k]) != kNone) tag = mesh.triangles[mesh.Twin(edges[k]) / 3].tag;
            }
            return tag != kNoTagYet;
        };
        if (std::erase_if(untagged, borrowsTag) == 0) ++edgesToTry;
    }
    for (const std::uint32_t triangle : untagged) mesh.triangles[triangle].tag = lastResort;
}

}  // namespace

bool PaintMaterials(WorkMesh& mesh, const BakePlan& plan, const SquareRange& cells, const FloorIndex& ground,
                    std::span<const Facet> facets) {
    const double leastNormal = std::min<double>(kLeastUpwardNormal, plan.minNormalY);
    Vector<Facet> upward;
    std::ranges::copy_if(facets, std::back_inserter(upward),
                         [&](const Facet& facet) { return facet.FacesUp(leastNormal); });
    std::uint32_t firstTag = upward.front().tag;
    if (PaintIfUniform(mesh, upward, firstTag)) return false;
    const auto mayTouch = [&](const Box3f& box) {
        return ground.MayTouch(Grown(box, static_cast<float>(plan.cellSize), plan.floorReach));
    };
    std::erase_if(upward, [&](const Facet& facet) { return !mayTouch(facet.Bounds()); });
    if (!upward.empty()) firstTag = upward.front().tag;
    if (PaintIfUniform(mesh, upward, firstTag)) return false;

    const TileSurface surface(plan, cells, std::move(upward));
    CutAlongBorders(mesh, surface.FindBorders(), mayTouch, plan.floorReach);
    Vector<std::uint32_t> untagged;
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        if (mesh.triangles[triangle].IsRemoved()) continue;
        mesh.triangles[triangle].tag = TagUnder(mesh, triangle, surface);
        if (mesh.triangles[triangle].tag == kNoTagYet) untagged.push_back(triangle);
    }
    SpreadTags(mesh, std::move(untagged), firstTag);
    return true;
}

}  // namespace wend::detail
