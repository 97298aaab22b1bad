#pragma once

#include "walk/ray_pieces.h"

// How the queries of the toolbox take up a position.
namespace wend::detail {

/// Whether a radius or a margin is one that the lattice can hold.
inline bool IsSoundSize(float metres) {
    return metres >= 0 && metres <= kMaxCoordinate;
}

/// Hooks a position onto allowed ground. Returns NotDone if that worked, and else why not.
template <class Outcome>
Outcome Stand(const Rules& rules, Vec3f position, const HookingTolerance& hooking, Footing& footing,
              Outcome outside = Outcome::StartOutside, Outcome forbidden = Outcome::StartForbidden) {
    const Location location = Hook(Live(*rules.mesh), position, hooking);
    if (!location) return outside;
    footing = FindFooting(rules, location);
    if (footing.cost == kInvalidCost) return Outcome::InvalidCost;
    return footing.cost == kForbidden ? forbidden : Outcome::NotDone;
}

/// Where the walk of a ray from `start` to `target` ended.
inline Location EndOfWalk(const Rules& rules, const Walk& walk, Point start, Point target) {
    const Point end = walk.reached == 1 ? target : PointAlong(start, target, walk.reached);
    if (walk.edge == kNone) return LocateInFace(*rules.mesh, rules.Layer(), walk.face, end);
    return NearestInTriangle(*rules.mesh, rules.mesh->TriangleEdge(rules.Layer(), walk.edge) / 3, end);
}

}  // namespace wend::detail
