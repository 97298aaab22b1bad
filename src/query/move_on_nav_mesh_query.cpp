#include "wend/query/move_on_nav_mesh_query.h"

#include "routing/border_sides.h"
#include "walk/move_on_mesh.h"
#include "walk/standing.h"

namespace wend {

RayResult MoveOnNavMeshQueryBase::Slide() {
    using namespace detail;
    arrival_ = from_;
    arrivalTriangle_ = {};
    normal_ = {};
    RayResult failure = CheckInput(IsInRange(from_) && IsInRange(from_ + Vec3f{move_.x, 0, move_.z}));
    if (failure != RayResult::NotDone) return failure;
    const Rules rules = GetRules();
    Footing start;
    failure = Stand<RayResult>(rules, from_, GetHookingTolerance(), start);
    if (failure != RayResult::NotDone) return failure;

    // A start on the mesh is not rounded, so that moves of under a millimetre add up.
    const bool isOnMesh = start.location.plan == ToLattice(from_);
    const Vec2d from = isOnMesh ? Vec2d::Of(from_) : Vec2d::Of(start.location.plan);
    const MoveEnd end = MoveOnMesh(rules, {start.face, from, from + Vec2d::Of(move_)});
    if (end.hasHit && end.hitCost == kInvalidCost) return RayResult::InvalidCost;
    const Location reached = LocateInFace(*rules.mesh, rules.Layer(), end.face, end.position.Lattice());
    // The arrival is the next move's start, and must not let that through what stopped this one.
    Location location = OnOwnSide(rules, reached, end.hitNormal);
    // A start that was on both sides already is not pushed back.
    if (location.plan != reached.plan &&
        Norm(reached.plan - start.location.plan) <= 2 * SlackAt(reached.plan) &&
        OnOwnSide(rules, start.location).plan != start.location.plan)
        location = reached;
    arrival_ = location.plan == reached.plan ? end.position.At(location.y) : location.Position();
    arrivalTriangle_ = rules.mesh->IdOf(location.triangle);
    normal_ = {end.hitNormal.x, 0, end.hitNormal.z};
    return end.hasHit ? RayResult::Blocked : RayResult::Clear;
}

}  // namespace wend
