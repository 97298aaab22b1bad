#include "bake/ledge_view.h"

namespace wend::detail {

void Section::Add(const LocalFacet& facet, float z) {
    if (z < facet.bounds.min.z || z > facet.bounds.max.z) return;
    Cut cut{{HUGE_VALF, 0, 0}, {-HUGE_VALF, 0, 0}, facet.number};
    for (std::size_t k = 0; k < 3; ++k) {
        // Both triangles at an edge compute the same point, so no gap opens between them.
        const auto [low, high] =
            std::ranges::minmax({facet.corners[k], facet.corners[(k + 1) % 3]}, {}, &Vec3f::z);
        if (z < low.z || z > high.z || low.z == high.z) continue;
        const Vec3f point = Lerp(low, high, (z - low.z) / (high.z - low.z));
        if (point.x < cut.near.x) cut.near = point;
        if (point.x > cut.far.x) cut.far = point;
    }
    if (cut.near.x < cut.far.x) cuts_.push_back(cut);
}

std::optional<Section::Floor> Section::FloorAt(float x, float lowest, float highest) const {
    std::optional<Floor> best;
    for (const Cut& cut : cuts_) {
        if (x < cut.near.x || x > cut.far.x) continue;
        const float y = Lerp(cut.near, cut.far, (x - cut.near.x) / (cut.far.x - cut.near.x)).y;
        if (y >= lowest && y <= highest && (!best || y > best->y)) best = {y, cut.number};
    }
    return best;
}

}  // namespace wend::detail
