#pragma once

#include "walk/ray_pieces.h"
#include "walk/sides.h"

// How the queries of the toolbox take up a position.
namespace wend::detail {

/// Whether a radius or a margin is one that the lattice can hold.
inline bool IsSoundSize(float metres) {
    return metres >= 0 && metres <= kMaxCoordinate;
}

/// Rules on the same layer of faces under which everything is allowed.
inline Rules WithoutPolicy(const Rules& rules) {
    return {rules.mesh, rules.IsPerTriangle() ? &kLogicTable<TraverseLogicWithCostPerTriangle<>>
                                              : &kLogicTable<DefaultTraverseLogic>};
}

/// A position, with the triangle that says which side of a border it is on, if that is known.
struct SidedPosition {
    // NOLINTNEXTLINE(*-explicit-*): a bare position is one too.
    SidedPosition(Vec3f at, TriangleId side = {}) : position(at), triangle(side) {}

    Vec3f position;
    TriangleId triangle;
};

/// Whether a position that has no floor on this mesh would have one for a smaller body.
inline bool IsTooTightAt(const Mesh& mesh, Vec3f position, const HookingTolerance& hooking) {
    return mesh.base != nullptr && !Live(mesh).isBehind && Hook(Live(*mesh.base), position, hooking);
}

/// Why a position has no floor on this mesh: `outside`, unless that is for the size of the body.
template <class Outcome>
Outcome WhyNoFloor(const Mesh& mesh, Vec3f position, const HookingTolerance& hooking, Outcome outside) {
    if (!IsTooTightAt(mesh, position, hooking)) return outside;
    if constexpr (requires { Outcome::GoalTooTight; }) {
        if (outside == Outcome::GoalOutside) return Outcome::GoalTooTight;
    }
    return Outcome::StartTooTight;
}

/// Hooks a position onto allowed ground. Returns NotDone if that worked, and else why not.
template <class Outcome>
Outcome Stand(const Rules& rules, const SidedPosition& at, const HookingTolerance& hooking, Footing& footing,
              Outcome outside = Outcome::StartOutside, Outcome forbidden = Outcome::StartForbidden) {
    const Location location = Hook(rules, at.position, at.triangle, hooking);
    if (!location) return WhyNoFloor(*rules.mesh, at.position, hooking, outside);
    footing = FindFooting(rules, location);
    if (footing.cost == kInvalidCost) return Outcome::InvalidCost;
    return footing.cost == kForbidden ? forbidden : Outcome::NotDone;
}

/// Whether a ray missed its Ray::toFace, which is at height `y`, only by ending on another floor.
inline bool EndsOnOtherFloor(const Rules& rules, Ray ray, const Walk& walk, float y,
                             const HookingTolerance& hooking) {
    if (walk.outcome != WalkOutcome::Blocked || std::exchange(ray.toFace, kNone) == kNone) return false;
    const Walk bare = WalkRayCompiled(rules, ray);
    return bare.outcome == WalkOutcome::Arrived &&
           !IsOnFloorOf(Live(*rules.mesh), LocateInFace(*rules.mesh, rules.Layer(), bare.face, ray.to), y,
                        hooking);
}

/// Where the walk of a ray from `start` to `target` ended.
inline Location EndOfWalk(const Rules& rules, const Walk& walk, Point start, Point target) {
    const Point end = walk.reached == 1 ? target : PointAlong(start, target, walk.reached);
    if (walk.edge == kNone) return LocateInFace(*rules.mesh, rules.Layer(), walk.face, end);
    return NearestInTriangle(*rules.mesh, rules.mesh->TriangleEdge(rules.Layer(), walk.edge) / 3, end);
}

}  // namespace wend::detail
