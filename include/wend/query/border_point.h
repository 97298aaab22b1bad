#pragma once

#include "wend/core/vec.h"
#include "wend/navdata/nav_tag.h"

namespace wend {

/// A point of a wall, or of a border that the policy does not let one cross.
struct BorderPoint {
    Vec3f position{};  ///< Where it is, on the mesh.
    Vec3f normal{};    ///< Of unit length and level. It points away from the border, to the open side.
    const NavTag* tag = nullptr;  ///< What lies beyond. Null at a wall. Good until the next update.
};

}  // namespace wend
