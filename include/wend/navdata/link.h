#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "wend/core/detail/arithmetic.h"
#include "wend/core/vec.h"
#include "wend/navdata/nav_tag.h"

namespace wend {

/// How a bot moves along a link when the game leaves that to it.
enum class LinkTraversalKind : std::uint8_t {
    Linear,  ///< In a straight line at the bot's speed.
    Jump,    ///< On a parabola that peaks above the higher end.
    Ladder,  ///< Lines up, climbs vertically and steps off.
};

/// The course of a jump that every bot follows, whatever its own settings. Both numbers are in metres, and
/// zero or more.
struct JumpArc {
    float height = 0;  ///< How far above the higher end it peaks.
    /// How much of the way in plan is level, at the higher end: a drop steps off before it falls.
    float stepOff = 0;

    /// True if all parts are equal.
    friend bool operator==(const JumpArc&, const JumpArc&) = default;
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
    /// Makes it wide: it may be entered anywhere from `from - fromSpan / 2` to `from + fromSpan / 2`.
    Vec3f fromSpan{};
    /// The same at `to`. A bot comes out as far along this edge as it entered along the other.
    Vec3f toSpan{};
    /// For a Jump, its course. By default each bot jumps by its own FollowerSettings.
    std::optional<JumpArc> arc{};
    /// Keeps its ends from hooking further sideways than this, for a way that is clear only where it was put.
    std::optional<float> hookingRadius{};
    float maxRadius = detail::kInfinity;  ///< No wider body takes it. Above zero.
    float maxHeight = detail::kInfinity;  ///< No taller body takes it. Above zero.

    /// True if an end has a span.
    [[nodiscard]] bool IsWide() const { return fromSpan != Vec3f{} || toSpan != Vec3f{}; }
    /// True if all parts are equal.
    friend bool operator==(const LinkDesc&, const LinkDesc&) = default;
};

}  // namespace wend
