#pragma once

#include <cstdint>
#include <optional>

#include "wend/core/vec.h"
#include "wend/navdata/nav_tag.h"

namespace wend {

/// How a bot moves along a link when the game leaves that to it.
enum class LinkTraversalKind : std::uint8_t {
    Linear,  ///< In a straight line at the bot's speed.
    Jump,    ///< On a parabola that peaks above the higher end.
    Ladder,  ///< Lines up, climbs vertically and steps off.
};

/// A way between two places that does not follow the mesh: a ladder, a jump, a teleporter.
struct LinkDesc {
    Vec3f from{};         ///< Where a bot enters.
    Vec3f to{};           ///< Where it comes out.
    NavTag tag = "link";  ///< What policies judge it by.
    bool twoWay = false;  ///< Whether it may also be taken backwards.
    /// Its cost before the policy's multiplier; zero or more. By default, its length.
    std::optional<float> cost{};
    LinkTraversalKind traversal = LinkTraversalKind::Linear;  ///< How bots move along it.
    std::uint32_t capacity = 0;  ///< How many bots may be on it at once; 0 for any number.

    /// True if all parts are equal.
    friend bool operator==(const LinkDesc&, const LinkDesc&) = default;
};

}  // namespace wend
