#include "wend/query/move_on_nav_mesh_query.h"

#include "walk/move_on_mesh.h"
#include "walk/own_side.h"
#include "walk/standing.h"

namespace wend {
namespace detail {
namespace {

/// The arrival is the next move's start, and must be on the same side when it comes back bare.
Location RoundArrival(const Rules& rules, const Location& start, const Location& reached, bool isCreeping) {
    if (!rules.ChecksTransitions()) {
        // Such rays may start on any ground within the slack. One who was that near already is not pushed
        // back.
        constexpr int kBeyondSlack = 3;
        const Location deep = RoundToOwnSide(rules, reached, kBeyondSlack);
        const bool wasClear =
            deep.plan == reached.plan || RoundToOwnSide(rules, start, kBeyondSlack).plan == start.plan;
        return wasClear ? deep : RoundToOwnSide(rules, reached);
    }
    // Rounding would undo each step of one who creeps over a border that is open to it.
    const std::uint32_t face = rules.FaceOf(reached.triangle);
    if (isCreeping && FacesOpenFrom(rules.Layer(), rules, face, reached.plan).size() ==
                          FacesTouching(rules.Layer(), face, reached.plan).size())
        return reached;
    return RoundToOwnSide(rules, reached);
}

}  // namespace
}  // namespace detail

RayResult MoveOnNavMeshQueryBase::Slide() {
    using namespace detail;
    arrival_ = from_;
    arrivalTriangle_ = {};
    normal_ = {};
    RayResult failure = CheckInput(IsInRange(from_) && IsInRange(from_ + Vec3f{move_.x, 0, move_.z}));
    if (failure != RayResult::NotDone) return failure;
    const Rules rules = GetRules();
    Footing start;
    failure = Stand<RayResult>(rules, {from_, GetStartTriangle()}, GetHookingTolerance(), start);
    if (failure != RayResult::NotDone) return failure;

    // A start on the mesh is not rounded, so that moves of under a millimetre add up.
    const bool isOnMesh = start.location.hasSide || start.location.plan == ToLattice(from_);
    const Vec2d from = isOnMesh ? Vec2d::Of(from_) : Vec2d::Of(start.location.plan);
    const MoveEnd end =
        MoveLikeRay(rules, {start.face, from, from + Vec2d::Of(move_)}, start.location.hasSide);
    if (end.hasHit && end.hitCost == kInvalidCost) return RayResult::InvalidCost;
    const Location reached =
        LocateInFace(*rules.mesh, rules.Layer(), end.face, ToLattice(end.position.Narrow()));
    const bool isCreeping = !end.hasHit && Length(move_) * kUnitsPerMetre <= SlackAt(reached.plan);
    const Location location = RoundArrival(rules, start.location, reached, isCreeping);
    arrival_ = location.plan == reached.plan ? end.position.At(location.y) : location.Position();
    arrivalTriangle_ = rules.mesh->IdOf(location.triangle);
    normal_ = {end.hitNormal.x, 0, end.hitNormal.z};
    return end.hasHit ? RayResult::Blocked : RayResult::Clear;
}

}  // namespace wend
