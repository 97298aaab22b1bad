#include "wend/query/move_on_nav_mesh_query.h"

#include "query/move_on_mesh.h"
#include "query/standing.h"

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
    const Location location = LocateInFace(*rules.mesh, rules.Layer(), end.face, end.position.Lattice());
    arrival_ = end.position.At(location.y);
    arrivalTriangle_ = rules.mesh->IdOf(location.triangle);
    normal_ = {end.hitNormal.x, 0, end.hitNormal.z};
    return end.hasHit ? RayResult::Blocked : RayResult::Clear;
}

}  // namespace wend
