#include "bake/floors/barred_ground.h"

#include "bake/floors/tile_surface.h"
#include "core/maths/elementary.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

constexpr std::uint32_t kBarred = 1;

/// Keeps the body from the stretches of a border that have barred ground on top, on either side.
void KeepFromBorder(const MaterialBorder& border, const TileSurface& surface, const FloorGrid& grid,
                    Clearance& clearance) {
    constexpr double kAside = 0.002;
    const Facet edge = Facet::Through(border.from, border.to, border.to);
    const double alongX = edge.x[1] - edge.x[0];
    const double alongZ = edge.z[1] - edge.z[0];
    const double length = Hypot(alongX, alongZ);
    const int steps = static_cast<int>(std::ceil(4 * length / grid.cellSize));
    const auto isBarredAt = [&](int step) {
        const double t = (step + 0.5) / steps;
        return std::ranges::any_of(std::array{kAside / length, -kAside / length}, [&](double aside) {
            return surface.TagAt(edge.x[0] + alongX * t + alongZ * aside, Blend(edge.y[0], edge.y[1], t),
                                 edge.z[0] + alongZ * t - alongX * aside) == kBarred;
        });
    };
    // A border may be kilometres long, and only the steps near the grid matter.
    const double middle = ((grid.nodes.firstX * grid.cellSize - edge.x[0]) * alongX +
                           (grid.nodes.firstZ * grid.cellSize - edge.z[0]) * alongZ) /
                          (length * length) * steps;
    const double reach = 8.0 * (grid.nodes.lastX - grid.nodes.firstX + grid.nodes.lastZ - grid.nodes.firstZ);
    const auto end = static_cast<int>(std::clamp<double>(middle + reach, 0, steps));
    for (auto step = static_cast<int>(std::clamp<double>(middle - reach, 0, steps)); step < end; ++step) {
        const int first = step;
        while (step < end && isBarredAt(step)) ++step;
        if (step > first) clearance.KeepFromLedge(edge.PartOfEdge(1.0 * first / steps, 1.0 * step / steps));
    }
}

}  // namespace

void BarUnwalkableTags(const BakePlan& plan, const FloorGrid& grid, std::span<const Facet> facets,
                       Clearance& clearance) {
    if (std::ranges::none_of(facets, [&](const Facet& facet) { return plan.isUnwalkable[facet.tag]; }))
        return;
    Vector<Facet> upward;
    for (Facet facet : facets) {
        facet.tag = plan.isUnwalkable[facet.tag] ? kBarred : 0;
        if (facet.FacesUp(std::min<double>(kLeastUpwardNormal, plan.minNormalY))) upward.push_back(facet);
    }
    const TileSurface surface(plan, grid.nodes, upward);
    for (const MaterialBorder& border : surface.FindBorders()) {
        if (border.from.Plan() != border.to.Plan()) KeepFromBorder(border, surface, grid, clearance);
    }
    for (const Facet& facet : upward) {
        if (facet.tag != kBarred) continue;
        const Box3f near = Grown(facet.Bounds(), 0, plan.floorReach);
        clearance.Unshut().ForEachNear(
            facet, kOnTheEdge, {near.min.y, near.max.y}, [&](std::uint32_t floor, int x, int z) {
                if (surface.TagAt(x * grid.cellSize, grid.floors[floor].y, z * grid.cellSize) == kBarred)
                    clearance.Shut(floor);
            });
    }
}

}  // namespace wend::detail
