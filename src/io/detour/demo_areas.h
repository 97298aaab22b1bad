#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "wend/navdata/nav_tag.h"

// The areas and flags that RecastDemo, and the many games that began as it, give their polygons.
namespace wend::detail {

inline constexpr std::array kDemoAreaNames{"ground", "water", "road", "door", "grass", "jump"};

/// The flags of ground in an area: 1 is to walk, 2 to swim and 4 a door.
constexpr int DemoFlagsOf(int area) {
    if (area == 1) return 2;
    return area == 3 ? 1 | 4 : 1;
}

/// Has the same user values as a tag that is imported from Detour.
inline NavTag DemoAreaTag(int area, int flags) {
    const std::string name =
        area < std::ssize(kDemoAreaNames) ? kDemoAreaNames[area] : "area" + std::to_string(area);
    return {name, {}, 0, {flags, area}};
}

/// The area of a tag that has both the name and the number of one of RecastDemo's.
inline std::optional<int> DemoAreaOf(const NavTag& tag) {
    const std::int32_t area = tag.GetUserValues()[1];
    if (area < 0 || area >= std::ssize(kDemoAreaNames) || tag.GetName() != kDemoAreaNames[area])
        return std::nullopt;
    return area;
}

}  // namespace wend::detail
