#pragma once

#include <array>
#include <optional>

#include "bake/level/level_survey.h"
#include "bake/tile/height_samples.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The heights at which a finished mesh may lie outside a patch. They are measured on the level and not on
/// the mesh, so errors do not add up from one patch to the next. Each side is measured when it is first asked
/// about.
class NearbyHeights {
public:
    NearbyHeights(const LevelGeometry& level, const BakePlan& plan, const LatticeRectangle& frame);

    /// Makes the ground under a triangle known, as far as it is near the frame. Call it before Fits().
    void Cover(const Facet& facet);
    /// True if the part of the triangle that is outside the frame is over known ground, and stays near that.
    bool Fits(const Facet& facet);

private:
    struct Side {
        Box3f beyond;  ///< All that lies outside the frame on this side.
        Box3f known;
        bool isMeasured = false;
        std::optional<HeightSamples> heights;  ///< None if there is no ground.
    };

    void Measure(Side& side);

    const LevelGeometry* level_;
    BakePlan plan_;
    Box3f near_;
    std::array<Side, 4> sides_;
    std::optional<Vector<std::uint32_t>> triangles_;  ///< Those of the level that bear on any side.
};

}  // namespace wend::detail
