#pragma once

#include "mesh/locate.h"
#include "wend/core/detail/memory.h"
#include "wend/query/detail/ray_walk.h"

namespace wend::detail {

/// The part of a ray that one face carries.
struct RayPiece {
    std::uint32_t face = kNone;
    double begin = 0;  ///< From 0 at the ray's start to 1 at its end.
    double end = 0;    ///< Equal to `begin` where the ray only passes through, as around a vertex.
    float multiplier = 1;
};

/// SweepRay(), and the faces that the ray went through, in order, in place of what `pieces` held.
Walk TraceRay(const Rules& rules, const Ray& ray, Vector<RayPiece>& pieces);

/// The face that a ray is in at this share of its way; kNone unless the whole ray arrives.
std::uint32_t FaceOnRay(const Rules& rules, const Ray& ray, double share);

/// Whether a ray that arrived at `end` is on the floor of a destination at height `y`. It is not if that
/// is out of reach, or if another floor there is nearer to it.
bool IsOnFloorOf(const LiveMesh& mesh, const Location& end, float y, const HookingTolerance& tolerance);

/// Where a query stands: a location, and the multiplier of its face, which may be unusable.
struct Footing {
    Location location;
    std::uint32_t face = kNone;
    float cost = kForbidden;
};

/// Moves a location on forbidden ground over to allowed ground within the slack, if there is any.
Footing FindFooting(const Rules& rules, const Location& location);

}  // namespace wend::detail
