#pragma once

#include <optional>
#include <span>

#include "bake/level/bake_plan.h"
#include "bake/level/plan_bins.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Of surfaces this near in height, the one that comes later in the level is on top.
inline constexpr double kCoplanarHeight = 5e-4;

/// A line in the level along which the tag underfoot may change.
struct MaterialBorder {
    Vec3f from;
    Vec3f to;

    [[nodiscard]] Box3f Bounds() const {
        Box3f box{from, from};
        box.Include(to);
        return box;
    }
};

/// The upward-facing triangles of the level over a block of cells.
class TileSurface {
public:
    /// All `facets` must face up.
    TileSurface(const BakePlan& plan, const SquareRange& cells, Vector<Facet> facets);

    /// The tag of the top surface of the floor at this place, if it has one.
    [[nodiscard]] std::optional<std::uint32_t> TagAt(double x, double y, double z) const;
    /// The edges of patches of one tag that have another tag nearby, and the lines along which surfaces
    /// with different tags pass through each other.
    [[nodiscard]] Vector<MaterialBorder> FindBorders() const;

private:
    [[nodiscard]] bool HasOtherTagNear(const MaterialBorder& edge, std::uint32_t tag) const;
    void AddPiercings(std::uint32_t facet, Vector<std::uint32_t>& lastMetBy,
                      Vector<MaterialBorder>& borders) const;

    Vector<Facet> facets_;
    Vector<Box3f> bounds_;
    float floorReach_;
    float widestCrack_;
    PlanBins bins_;
};

}  // namespace wend::detail
