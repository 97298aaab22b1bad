#include "bake/floors/solid_insides.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Says exactly which nodes a triangle covers, so that a closed surface neither leaks at an edge nor counts
/// twice there. A node on an edge is taken as moved a little along x, and less along z.
class ExactCover {
public:
    explicit ExactCover(const Facet& facet)
        : corners_{ToLattice(facet.x[0], facet.z[0]), ToLattice(facet.x[1], facet.z[1]),
                   ToLattice(facet.x[2], facet.z[2])} {}

    /// 1 if it covers the point and faces up, -1 if it covers it and faces down, and otherwise 0.
    [[nodiscard]] int FacingAt(Point point) const {
        int sum = 0;
        for (std::size_t k = 0, before = 2; k < 3; before = k++) {
            const Point along = corners_[k] - corners_[before];
            std::int64_t side = Orient(corners_[before], corners_[k], point);
            if (side == 0) side = along.z != 0 ? -along.z : along.x;
            sum += static_cast<int>(side < 0) - static_cast<int>(side > 0);
        }
        return sum / 3;
    }

private:
    std::array<Point, 3> corners_;
};

/// The smallest shell so far that encloses a floor. A room goes before a solid of the same size.
struct Enclosure {
    float size = HUGE_VALF;
    bool isSolid = false;
    std::uint32_t shell = kNone;

    friend auto operator<=>(const Enclosure&, const Enclosure&) = default;
};

/// A room that is built into a solid, as a cellar into a block of terrain, is told by its ceiling: that is
/// no part of anything that goes on outside.
void SpareFloorsUnderCeilings(const FloorGrid& grid, std::span<const Facet> facets,
                              std::span<const Box3f> shellBounds, const FloorIndex& floors,
                              Vector<Enclosure>& enclosures) {
    constexpr float kFlush = 0.01F;
    for (const Facet& facet : facets) {
        if (facet.AreaNormal()[1] >= 0) continue;
        const Box3f own = facet.Bounds();
        const Box3f& whole = facet.shell == kNone ? own : shellBounds[facet.shell];
        const ExactCover cover(facet);
        floors.ForEachNear(facet, kMetresPerUnit, {-kMaxCoordinate, own.min.y},
                           [&](std::uint32_t floor, int x, int z) {
                               Enclosure& enclosure = enclosures[floor];
                               const Box3f solid = Grown(shellBounds[enclosure.shell], kFlush, kFlush);
                               const bool isBuried = facet.shell != enclosure.shell &&
                                                     own.max.y < solid.max.y - 2 * kFlush &&
                                                     solid.Contains(whole.min) && solid.Contains(whole.max);
                               if (isBuried && cover.FacingAt({x * grid.cellUnits, z * grid.cellUnits}) != 0)
                                   enclosure.isSolid = false;
                           });
    }
}

/// The enclosure of each floor, or none at all if no facet is the top or bottom of a shell.
Vector<Enclosure> FindEnclosures(const BakePlan& plan, const FloorGrid& grid, std::span<const Facet> facets,
                                 std::span<const Box3f> shellBounds, const FloorIndex& floors) {
    Vector<const Facet*> lids;
    for (const Facet& facet : facets) {
        if (facet.shell != kNone && facet.AreaNormal()[1] != 0) lids.push_back(&facet);
    }
    if (lids.empty()) return {};
    Sort(lids, {}, &Facet::shell);

    const double waist = plan.Waist();
    Vector<Enclosure> enclosures(grid.floors.size());
    Vector<int> windings(grid.floors.size());
    Vector<std::uint32_t> covered;
    for (std::size_t index = 0; index < lids.size(); ++index) {
        const Facet& facet = *lids[index];
        const Box3f& bounds = shellBounds[facet.shell];
        const ExactCover cover(facet);
        const HeightPlane plane = facet.Plane();
        const std::ranges::min_max_result<double> heights = std::ranges::minmax(facet.y);
        const std::array feet{bounds.min.y - waist, heights.max - waist};
        floors.ForEachNear(facet, kMetresPerUnit, feet, [&](std::uint32_t floor, int x, int z) {
            if (std::max(plane.At(x * grid.cellSize, z * grid.cellSize), heights.min) <
                grid.floors[floor].y + waist)
                return;
            if (windings[floor] == 0) covered.push_back(floor);
            windings[floor] += cover.FacingAt({x * grid.cellUnits, z * grid.cellUnits});
        });
        if (index + 1 < lids.size() && lids[index + 1]->shell == facet.shell) continue;
        const Vec3f size = bounds.max - bounds.min;
        for (const std::uint32_t floor : covered) {
            if (const int winding = std::exchange(windings[floor], 0); winding != 0)
                enclosures[floor] =
                    std::min(enclosures[floor], {size.x * size.y * size.z, winding > 0, facet.shell});
        }
        covered.clear();
    }
    return enclosures;
}

}  // namespace

void ShutInsideSolids(const BakePlan& plan, const FloorGrid& grid, std::span<const Facet> facets,
                      std::span<const Box3f> shellBounds, Clearance& clearance) {
    Vector<Enclosure> enclosures = FindEnclosures(plan, grid, facets, shellBounds, clearance.Unshut());
    if (std::ranges::none_of(enclosures, &Enclosure::isSolid)) return;
    FloorIndex inside = clearance.Unshut();
    for (std::uint32_t floor = 0; floor < enclosures.size(); ++floor) {
        if (!enclosures[floor].isSolid) inside.Remove(floor);
    }
    inside.Refresh();
    SpareFloorsUnderCeilings(grid, facets, shellBounds, inside, enclosures);
    for (std::uint32_t floor = 0; floor < enclosures.size(); ++floor) {
        if (enclosures[floor].isSolid) clearance.Shut(floor);
    }
}

}  // namespace wend::detail
