#include "bake/materials.h"

#include "bake/height_samples.h"
#include "bake/tile_surface.h"
#include "navdata/cut.h"
#include "navdata/mesh_editor.h"

namespace wend::detail {
namespace {

constexpr std::uint32_t kNoTagYet = kNone - 1;

void CutAlongBorders(WorkMesh& mesh, std::span<const MaterialBorder> borders, float floorReach) {
    std::vector<SegmentCut> cuts;
    for (const auto& [from, to] : borders) {
        if (ToLattice(from) == ToLattice(to)) continue;
        cuts.push_back({ToLattice(from), ToLattice(to), std::min(from.y, to.y) - floorReach,
                        std::max(from.y, to.y) + floorReach});
    }
    CutSegments(mesh, cuts);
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
void SpreadTags(WorkMesh& mesh, std::vector<std::uint32_t> untagged, std::uint32_t lastResort) {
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

bool PaintMaterials(WorkMesh& mesh, const BakePlan& plan, const LatticeRectangle& frame,
                    std::span<const Facet> facets) {
    std::vector<Facet> upward;
    const double leastNormal = std::min<double>(kLeastUpwardNormal, plan.minNormalY);
    for (const Facet& facet : facets) {
        if (facet.FacesUp(leastNormal)) upward.push_back(facet);
    }
    const std::uint32_t firstTag = upward.front().tag;
    if (std::ranges::all_of(upward, [&](const Facet& facet) { return facet.tag == firstTag; })) {
        for (WorkTriangle& triangle : mesh.triangles) triangle.tag = firstTag;
        return false;
    }

    const TileSurface surface(plan, frame, std::move(upward));
    CutAlongBorders(mesh, surface.FindBorders(), plan.floorReach);
    std::vector<std::uint32_t> untagged;
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        if (mesh.triangles[triangle].IsRemoved()) continue;
        mesh.triangles[triangle].tag = TagUnder(mesh, triangle, surface);
        if (mesh.triangles[triangle].tag == kNoTagYet) untagged.push_back(triangle);
    }
    SpreadTags(mesh, std::move(untagged), firstTag);
    return true;
}

}  // namespace wend::detail
