#pragma once

#include <algorithm>
#include <tuple>

#include "wend/navdata/detail/nav_data_storage.h"
#include "wend/navdata/nav_data.h"

// What stitching and fitting must agree on where sectors meet.
namespace wend::detail {

/// Ground of two sectors that is this close in height is one floor: it is stitched where it meets, and
/// must not overlap.
inline float JoinHeight(const NavData& first, const NavData& second) {
    constexpr float kLeast = 0.05F;
    return std::max(kLeast, std::min(first.GetAgentShape().climb, second.GetAgentShape().climb));
}

/// Orders sectors by place, and not by when they came. They do not overlap, so their first triangles differ.
inline auto PlaceOrderOf(const NavDataStorage& stored) {
    return std::tuple(stored.From(0).plan, stored.From(1).plan, stored.From(2).plan, stored.From(0).y);
}

}  // namespace wend::detail
