#pragma once

#include <cstdint>
#include <vector>

#include "wend/core/export.h"
#include "wend/query/astar_query.h"

namespace wend {

/// What a policy refuses, or a body does not fit.
enum class ObstructionKind : std::uint8_t {
    Ground,      ///< Ground with this tag.
    Link,        ///< A link with this tag.
    Transition,  ///< The step into this tag from another.
    Narrow,      ///< Ground with this tag, where the body is too wide.
    Low,         ///< Ground with this tag, where the body is too tall.
    SmallLink,   ///< A link with this tag that only a smaller body can take.
};

/// Something that stands in the way to a goal.
struct Obstruction {
    ObstructionKind kind = ObstructionKind::Ground;  ///< What it is.
    NavTag tag{};                                    ///< The tag that is refused, or may not be entered.
    NavTag from{};                                   ///< For a transition, the tag that would be left.
    Vec3f place{};                                   ///< Where the way meets it.
    float width = 0;  ///< Of a narrow place, about how wide a body may be there.
};

/// Why a search failed.
struct Obstructions {
    /// Whether any route leads to the goal when everything is allowed, for the smallest body.
    bool isConnected = false;
    /// What stands in the way of the route that crosses the least forbidden ground, from start to goal. If it
    /// is the body that has no route, the places on a smaller body's route that it cannot pass.
    std::vector<Obstruction> inTheWay{};
};

/// Explains a failed search by running it again with the rules relaxed. It takes the database, the ends, the
/// policy, the body and the hooking tolerance from `search`, and ignores what is closed for it. It may search
/// the whole mesh twice, so it is for tools and debugging.
[[nodiscard]] WEND_API Obstructions FindObstructions(const AStarQueryBase& search);

}  // namespace wend
