#include "bake/floors/upward_facets.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

class StrideGauge {
public:
    StrideGauge(const BakePlan& plan, const SquareRange& cells, Vector<Facet> upward)
        : plan_(&plan), upward_(std::move(upward)), bins_(PlanBins::Over(cells, plan.cellSize, upward_)) {}

    [[nodiscard]] bool IsStriddenOver(const Facet& facet) const {
        const HeightPlane plane = facet.Plane();
        const double scale =
            plan_->halfStride / Sqrt(plane.slopeX * plane.slopeX + plane.slopeZ * plane.slopeZ);
        const auto middle = [](const std::array<double, 3>& at) { return (at[0] + at[1] + at[2]) / 3; };
        const double x = middle(facet.x);
        const double y = middle(facet.y);
        const double z = middle(facet.z);
        // A pebble on a floor is passed over, and need not shape the mesh.
        if (Top(x, z, y - plan_->step, y, true)) return false;
        const auto topAt = [&](double side) {
            return Top(x + side * scale * plane.slopeX, z + side * scale * plane.slopeZ, y - plan_->step,
                       y + plan_->headroom, false);
        };
        const std::optional<double> above = topAt(1);
        const std::optional<double> below = topAt(-1);
        if (!above || !below) return false;
        const auto [lowest, highest] = std::minmax({*above, *below, y});
        return highest - lowest <= 2 * plan_->halfStride * plan_->gradient;
    }

private:
    [[nodiscard]] std::optional<double> Top(double x, double z, double lowest, double highest,
                                            bool onlyFloors) const {
        std::optional<double> top;
        for (const std::uint32_t index : bins_.Under(x, z)) {
            const std::optional<double> y = upward_[index].HeightOver(x, z);
            if (y && *y >= lowest && *y <= highest &&
                (!onlyFloors || upward_[index].FacesUp(plan_->minNormalY)))
                top = std::max(top, y);
        }
        return top;
    }

    const BakePlan* plan_;
    Vector<Facet> upward_;
    PlanBins bins_;
};

}  // namespace

UpwardFacets SortUpwardFacets(const BakePlan& plan, const SquareRange& cells, std::span<const Facet> facets) {
    UpwardFacets sorted;
    Vector<Facet> small;
    for (const Facet& facet : facets) {
        if (facet.FacesUp(plan.minNormalY)) {
            sorted.walkable.push_back(facet);
        } else if (facet.FacesUp(kLeastUpwardNormal)) {
            (plan.MayBeGround(facet) ? small : sorted.steep).push_back(facet);
        }
    }
    if (small.empty()) return sorted;
    Vector<Facet> upward = sorted.walkable;
    upward.insert(upward.end(), small.begin(), small.end());
    upward.insert(upward.end(), sorted.steep.begin(), sorted.steep.end());
    const StrideGauge gauge(plan, cells, std::move(upward));
    for (const Facet& facet : small)
        (gauge.IsStriddenOver(facet) ? sorted.walkable : sorted.steep).push_back(facet);
    return sorted;
}

}  // namespace wend::detail
