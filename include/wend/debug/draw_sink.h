#pragma once

#include <cstdint>
#include <string_view>

#include "wend/core/vec.h"
#include "wend/navdata/nav_tag.h"

namespace wend {

/// What a shape stands for. The sink chooses how that looks.
enum class DrawMeaning : std::uint8_t {
    Ground,     ///< A triangle of the mesh.
    Wall,       ///< A line where the mesh ends.
    TagBorder,  ///< A line between two tags. The tag reported is the one entered.
    Link,       ///< A line from where a link is entered to where it comes out. A wide link has a row.
    Path,       ///< A line that is walked, as part of a path or a ray.
    PathLink,   ///< A line of a path that takes a link.
    Start,      ///< The point where a path or a ray begins.
    Goal,       ///< The point where it ends, or was meant to.
    Hit,        ///< The point where a ray was stopped.
    Bot,        ///< A point with the bot's radius.
    Velocity,   ///< A line from a bot to where it would be in a second.
    Note,       ///< A point that only carries a label.
};

/// What is known about a shape. The tag and the label last only for the call.
struct DrawInfo {
    DrawMeaning meaning = DrawMeaning::Note;  ///< What it stands for.
    std::string_view label{};                 ///< The caller's name for the path, bot or note; may be empty.
    const NavTag* tag = nullptr;              ///< For ground, borders and links.
    bool refused = false;                     ///< The policy forbids this ground, link, or way over a border.
    float costMultiplier = 1;                 ///< What the policy charges for this ground or link.
};

/// Receives debug drawing. Implement it on an engine's debug renderer, or use SvgPicture.
class IDrawSink {
public:
    virtual ~IDrawSink() = default;

    /// A filled triangle, wound to face upward.
    virtual void DrawTriangle(Vec3f a, Vec3f b, Vec3f c, const DrawInfo& info) = 0;
    /// A line. Links, paths and velocities point from `from` to `to`. A border is entered toward
    /// (from.z - to.z, 0, to.x - from.x).
    virtual void DrawLine(Vec3f from, Vec3f to, const DrawInfo& info) = 0;
    /// A point. The radius is in metres, and zero for a marker that has no size in the world.
    virtual void DrawPoint(Vec3f at, float radius, const DrawInfo& info) = 0;
};

}  // namespace wend
