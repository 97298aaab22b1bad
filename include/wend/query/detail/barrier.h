#pragma once

#include <span>

#include "wend/core/vec.h"

namespace wend {
class AStarQueryBase;
}

namespace wend::detail {

/// A short line across a narrow place, from wall to wall, at the height of the floor there.
struct Barrier {
    Vec3f left;
    Vec3f right;
};

/// Keeps the search from walking across any of these, until it is given others. The list is copied, and a
/// search in progress starts over. Links and the way out of forbidden ground are not barred.
void SetBarriers(AStarQueryBase& search, std::span<const Barrier> barriers);

}  // namespace wend::detail
