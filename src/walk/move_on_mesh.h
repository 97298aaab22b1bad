#pragma once

#include <cmath>

#include "core/vec2d.h"
#include "wend/logic/detail/rules.h"

// Moving a point over the mesh, sliding along whatever it may not cross.
namespace wend::detail {

struct Move {
    std::uint32_t face = kNone;  ///< A face of Rules::Layer() within the slack of `from`.
    Vec2d from;
    Vec2d to;
    float costLimit = kForbidden;  ///< Ground with a higher multiplier is a wall too.
    bool slides = true;            ///< Otherwise it ends at the first wall.
    bool needsWayBack = false;     ///< A border that may not be crossed back is a wall too.
};

struct MoveEnd {
    std::uint32_t face = kNone;  ///< LocateInFace() gives the triangle and the height.
    Vec2d position;              ///< Exactly Move::to if nothing was in the way.
    bool hasHit = false;         ///< The rest describes the first thing that was.
    Vec2f hitNormal;             ///< Of unit length, pointing back at the mover.
    float hitDistance = 0;       ///< From Move::from to the line of the edge that was hit.
    float hitCost = kForbidden;  ///< The multiplier beyond; usable if only the move's limits stopped it.
};

/// Goes straight toward `to`. At a wall, forbidden ground or a forbidden transition, what is left of the
/// move is projected onto that edge. It only crosses real edges, so it never changes floors.
MoveEnd MoveOnMesh(const Rules& rules, const Move& move);

/// The same for a move without limits, which also gets through wherever its ray does. A ray finds the one
/// allowed way round a vertex. Unless `hasSide`, it may also set off on any side of a border that the start
/// is on.
MoveEnd MoveLikeRay(const Rules& rules, const Move& move, bool hasSide = true);

}  // namespace wend::detail
