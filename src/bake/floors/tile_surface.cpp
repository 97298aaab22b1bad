#include "bake/floors/tile_surface.h"

#include "bake/level/shared_edges.h"
#include "core/maths/elementary.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Whether an edge is not shared with a triangle of the same tag. Where different tags share an edge, only
/// the first of them has it.
bool IsOuterEdge(std::span<const Facet> facets, const SharedEdges& edges, std::uint32_t edge) {
    const auto has = [&](const auto& test) { return edges.AnyBeside(edge, test); };
    if (has([&](std::uint32_t other) { return other < edge; })) return false;
    return has([&](std::uint32_t other) { return facets[other / 3].tag != facets[edge / 3].tag; }) ||
           !has([&](std::uint32_t other) { return edges.AreOpposed(edge, other); });
}

/// The line along which one triangle passes through another, if it does.
std::optional<MaterialBorder> FindPiercing(const Facet& facet, const Facet& other) {
    const HeightPlane plane = other.Plane();
    std::array<double, 3> above{};
    for (std::size_t k = 0; k < 3; ++k) above[k] = facet.y[k] - plane.At(facet.x[k], facet.z[k]);
    if (std::ranges::min(above) > -kCoplanarHeight || std::ranges::max(above) < kCoplanarHeight) return {};

    std::array<std::array<double, 2>, 2> ends{};
    for (std::size_t k = 0, before = 2, found = 0; k < 3; before = k++) {
        if ((above[before] < 0) == (above[k] < 0)) continue;
        const double t = above[before] / (above[before] - above[k]);
        ends[found++] = {Blend(facet.x[before], facet.x[k], t), Blend(facet.z[before], facet.z[k], t)};
    }
    double enter = 0;
    double leave = 1;
    for (std::size_t k = 0; k < 3; ++k) {
        const double from = other.Inside(k, ends[0][0], ends[0][1]);
        const double to = other.Inside(k, ends[1][0], ends[1][1]);
        if (from < 0 && to < 0) return {};
        if (from < 0) enter = std::max(enter, from / (from - to));
        if (to < 0) leave = std::min(leave, from / (from - to));
    }
    if (enter >= leave) return {};
    const auto pointAt = [&](double t) {
        const double x = Blend(ends[0][0], ends[1][0], t);
        const double z = Blend(ends[0][1], ends[1][1], t);
        return Vec3f{static_cast<float>(x), static_cast<float>(plane.At(x, z)), static_cast<float>(z)};
    };
    return MaterialBorder{pointAt(enter), pointAt(leave)};
}

}  // namespace

TileSurface::TileSurface(const BakePlan& plan, const SquareRange& cells, Vector<Facet> facets)
    : facets_(std::move(facets)),
      floorReach_(plan.floorReach),
      widestCrack_(static_cast<float>(2 * plan.cellSize)),
      bins_(PlanBins::Over(cells, plan.cellSize, facets_)) {
    for (const Facet& facet : facets_) bounds_.push_back(facet.Bounds());
}

std::optional<std::uint32_t> TileSurface::TagAt(double x, double y, double z) const {
    std::optional<std::uint32_t> tag;
    double top = y - floorReach_;
    for (const std::uint32_t facet : bins_.Under(x, z)) {
        const std::optional<double> height = facets_[facet].HeightOver(x, z);
        if (!height || *height > y + floorReach_ || *height < top - kCoplanarHeight) continue;
        top = std::max(top, *height);
        tag = facets_[facet].tag;
    }
    return tag;
}

bool TileSurface::HasOtherTagNear(const MaterialBorder& edge, std::uint32_t tag) const {
    const Box3f reach = Grown(edge.Bounds(), widestCrack_, 2 * floorReach_);
    return bins_.AnyNear(reach, [&](std::uint32_t other) {
        return facets_[other].tag != tag && bounds_[other].Overlaps(reach);
    });
}

void TileSurface::AddPiercings(std::uint32_t facet, Vector<std::uint32_t>& lastMetBy,
                               Vector<MaterialBorder>& borders) const {
    // Of two triangles that pass through each other, one slopes. Both may, so the pair is taken once.
    const auto slopes = [&](std::uint32_t one) {
        return bounds_[one].max.y - bounds_[one].min.y > kCoplanarHeight;
    };
    if (!slopes(facet)) return;
    bins_.ForEachNear(bounds_[facet], [&](std::uint32_t other) {
        if (!bounds_[other].Overlaps(bounds_[facet]) || facets_[other].tag == facets_[facet].tag) return;
        if (std::exchange(lastMetBy[other], facet) == facet || (other < facet && slopes(other))) return;
        if (const auto piercing = FindPiercing(facets_[facet], facets_[other])) borders.push_back(*piercing);
    });
}

Vector<MaterialBorder> TileSurface::FindBorders() const {
    const SharedEdges edges(static_cast<std::uint32_t>(facets_.size()),
                            [&](std::uint32_t facet) { return facets_[facet]; });
    Vector<std::uint32_t> lastMetBy(facets_.size(), kNone);
    Vector<MaterialBorder> borders;
    for (std::uint32_t facet = 0; facet < facets_.size(); ++facet) {
        for (std::uint32_t k = 0; k < 3; ++k) {
            const MaterialBorder edge{facets_[facet].Corner(k), facets_[facet].Corner((k + 1) % 3)};
            if (IsOuterEdge(facets_, edges, 3 * facet + k) && HasOtherTagNear(edge, facets_[facet].tag))
                borders.push_back(edge);
        }
        AddPiercings(facet, lastMetBy, borders);
    }
    return borders;
}

}  // namespace wend::detail
