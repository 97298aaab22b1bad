#include "database/ground/crowding.h"

#include <algorithm>
#include <cmath>

namespace wend::detail {
namespace {

/// Loads are in triangles that halving edges would make in the same time. Smaller tiles make edits quicker,
/// and give searches more faces.
constexpr std::uint64_t kMostLoad = 192;
constexpr std::uint64_t kCornerLoad = 5;
/// Dividing does not part outlines that lie on each other, so it stops at this size, in metres.
constexpr double kLeastTileForOutlines = 1;
/// The same for their sides, as a share of the outline's size.
constexpr std::int32_t kMostTilesAlongOutline = 8;

std::int32_t LongerSide(const PlanBox& box) {
    return std::max(box.max.x - box.min.x, box.max.z - box.min.z);
}

std::uint64_t LoadOfOutline(const Overlay& overlay, const PlanBox& box) {
    const bool countsSides = LongerSide(box) > LongerSide(overlay.reach) / kMostTilesAlongOutline;
    std::uint64_t load = 0;
    Point previous = overlay.prism.outline.back();
    for (const Point corner : overlay.prism.outline) {
        if (box.Overlaps({corner, corner})) {
            load += kCornerLoad;
        } else if (countsSides && box.Meets(previous, corner)) {
            ++load;
        }
        previous = corner;
    }
    return load;
}

/// About how many triangles the stored ones get within a box. Those that are fine enough get none.
std::uint64_t LoadOfLimit(const NavDataStorage& stored, const StoredCell& run, const PlanBox& box,
                          float maxEdgeLength) {
    const double limit = maxEdgeLength * kUnitsPerMetre;
    double load = 0;
    for (std::uint32_t edge = 3 * run.firstTriangle; run.Holds(edge / 3); edge += 3) {
        const Point a = stored.From(edge).plan;
        const Point b = stored.From(edge + 1).plan;
        const Point c = stored.From(edge + 2).plan;
        const auto longest = std::max({Dot(b - a, b - a), Dot(c - b, c - b), Dot(a - c, a - c)});
        if (static_cast<double>(longest) <= limit * limit || !box.Meets(a, b, c)) continue;
        PlanBox around = PlanBox::Between(a, b);
        around.Include(c);
        around = around.CommonWith(box);
        const Point size = around.max - around.min;
        const double twiceArea = std::min(static_cast<double>(Orient(a, b, c)), 2.0 * size.x * size.z);
        load += 2 * twiceArea / (limit * limit) + 2 * LongerSide(around) / limit;
    }
    return static_cast<std::uint64_t>(load);
}

}  // namespace

// No overlay lowers the load, so the first few may settle it.
bool IsCrowded(const LiveMesh& mesh, std::uint32_t home, const PlanBox& box,
               std::span<const Overlay* const> overlays, Effort& effort) {
    const NavDataStorage& stored = Access::GetStorage(mesh.SectorOf(home).data);
    const StoredCell& run = mesh.StoredCellOf(home);
    std::uint64_t outlines = 0;
    std::uint64_t limitsApart = 0;
    std::uint64_t limits = 0;
    PlanBox limited;
    float shortest = HUGE_VALF;
    for (const Overlay* overlay : overlays) {
        if (overlay->LimitsEdges()) {
            const PlanBox common = overlay->reach.CommonWith(box);
            if (common.IsEmpty()) continue;
            limited.Include(common.min);
            limited.Include(common.max);
            shortest = std::min(shortest, overlay->maxEdgeLength);
            limitsApart += LoadOfLimit(stored, run, common, overlay->maxEdgeLength);
            // Where boxes overlap, only the shortest length counts.
            limits = std::min(limitsApart, LoadOfLimit(stored, run, limited, shortest));
            effort.Spend(30 * std::uint64_t{run.triangleCount});
        } else if (LongerSide(box) > kLeastTileForOutlines * kUnitsPerMetre) {
            outlines += LoadOfOutline(*overlay, box);
            effort.Spend(8 * overlay->prism.outline.size());
        }
        if (outlines + limits > kMostLoad) return LongerSide(box) > 8 * TileMargin(box);
    }
    return false;
}

}  // namespace wend::detail
