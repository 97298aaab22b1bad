#pragma once

#include <vector>

#include "wend/core/vec.h"

namespace wend {

/// The space inside an outline, between two heights.
struct Prism {
    std::vector<Vec2f> outline{};  ///< Three or more corners, in either order. It must not cross itself.
    float bottom = 0;              ///< The lowest height inside.
    float top = 0;                 ///< The highest height inside.

    /// The prism that fills a box.
    static Prism FromBox(const Box3f& box) {
        return {{box.min.Plan(), {box.max.x, box.min.z}, box.max.Plan(), {box.min.x, box.max.z}},
                box.min.y,
                box.max.y};
    }
};

}  // namespace wend
