#include "wend/query/ray_query.h"

#include <algorithm>

#include "core/maths/standard_floats.h"
#include "query/scratch.h"
#include "routing/refining/route.h"
#include "walk/body_sweep.h"
#include "walk/ground_profile.h"
#include "walk/standing.h"
#include "wend/core/detail/arithmetic.h"

namespace wend {
namespace detail {

bool IsOnFloorOf(const LiveMesh& mesh, const Location& end, float y, const HookingTolerance& tolerance) {
    constexpr float kPlainlySame = 0.1F;
    const float rise = end.y - y;
    if (rise > tolerance.up + kSlack / kUnitsPerMetre || -rise > tolerance.down + kSlack / kUnitsPerMetre)
        return false;
    if (std::fabs(rise) <= kPlainlySame) return true;
    const Location nearest = Hook(mesh, ToMetres(end.plan, y), {tolerance.up, tolerance.down, 0});
    return !nearest || std::fabs(nearest.y - end.y) <= kPlainlySame;
}

Footing FindFooting(const Rules& rules, const Location& location) {
    Footing footing{location, rules.FaceOf(location.triangle)};
    footing.cost = rules.FaceCost(footing.face);
    if (footing.cost != kForbidden) return footing;
    double least = HUGE_VAL;
    for (const std::uint32_t triangle : FacesAt(Live(*rules.mesh), rules.mesh->triangles, location)) {
        const float cost = rules.FaceCost(rules.FaceOf(triangle));
        if (!IsUsable(cost)) continue;
        const Location moved = NearestInTriangle(*rules.mesh, triangle, location.plan);
        if (Norm(moved.plan - location.plan) >= least) continue;
        least = Norm(moved.plan - location.plan);
        footing = {moved, rules.FaceOf(triangle), cost};
    }
    return footing;
}

}  // namespace detail

namespace {

/// From the corner of a ramp, one line in plan can lead onto two floors. This is a face on the floor of `to`
/// in which the ray can end, if there is one.
std::uint32_t FaceOnFloorOf(const detail::Rules& rules, detail::Ray ray, Vec3f to,
                            const HookingTolerance& hooking) {
    const detail::LiveMesh& mesh = detail::Live(*rules.mesh);
    const detail::Location end = detail::Hook(mesh, to, {hooking.up, hooking.down, 0});
    if (!end) return detail::kNone;
    for (const std::uint32_t face : detail::FacesAt(mesh, rules.Layer(), end)) {
        ray.toFace = face;
        if (detail::WalkRayCompiled(rules, ray).outcome == detail::WalkOutcome::Arrived) return face;
    }
    return detail::kNone;
}

}  // namespace

const char* ToString(RayResult result) {
    switch (result) {
        case RayResult::NotDone: return "not_done";
        case RayResult::Clear: return "clear";
        case RayResult::Blocked: return "blocked";
        case RayResult::WrongFloor: return "wrong_floor";
        case RayResult::StartOutside: return "start_outside";
        case RayResult::StartForbidden: return "start_forbidden";
        case RayResult::InvalidCost: return "invalid_cost";
        case RayResult::InvalidInput: return "invalid_input";
        case RayResult::NotBound: return "not_bound";
        case RayResult::MissingUserData: return "missing_user_data";
        case RayResult::StartTooTight: return "start_too_tight";
        case RayResult::HeadroomUnknown: return "headroom_unknown";
    }
    return "unknown";
}

RayResult RayQueryBase::Shoot(WorkingMemory& memory) {
    cost_ = 0;
    arrival_ = from_;
    normal_ = {};
    arrivalTriangle_ = {};
    hitTag_ = nullptr;
    const auto lack = CheckSetUp<RayResult>(detail::IsInRange(from_) && detail::IsInRange(to_));
    if (lack != RayResult::NotDone) return lack;
    const detail::Rules rules = GetRules();
    const detail::Point asked = detail::ToLattice(from_);
    const detail::Point target = detail::ToLattice(to_);
    detail::Location start =
        detail::Hook(rules, from_, GetStartTriangle(), GetHookingTolerance(), target - asked);
    if (!start) return WhyNoFloor(*rules.mesh, from_, GetHookingTolerance(), RayResult::StartOutside);

    // A start within the slack of the mesh stays where it is, so that the segment is the one asked for.
    if (start.plan != asked && detail::Norm(start.plan - asked) <= detail::SlackAt(asked) + 1)
        start.plan = asked;
    detail::Ray ray{rules.FaceOf(start.triangle),
                    start.plan,
                    target,
                    costMode_ != ComputeCostMode::Off,
                    start.hasSide,
                    detail::FaceToEndIn(rules, to_, GetDestTriangle(), GetHookingTolerance())};
    detail::GroundProfile* profile = costMode_ == ComputeCostMode::AlongSurface
                                         ? &detail::Access::GetScratch(memory).Get<detail::GroundProfile>()
                                         : nullptr;
    const detail::RayWalker walker = rules.logic == logicOfWalker_ ? walker_ : &detail::WalkRayCompiled;
    const auto shoot = [&] { return profile != nullptr ? profile->Trace(rules, ray) : walker(rules, ray); };
    detail::Walk walk = shoot();
    if (EndsOnOtherFloor(rules, ray, walk, to_.y, GetHookingTolerance())) {
        ray.toFace = detail::kNone;
        walk = shoot();
    }
    RayResult result = Conclude(rules, start, walk);
    if (result == RayResult::WrongFloor && ray.toFace == detail::kNone &&
        (walk.grazed || detail::IsByCorner(*rules.mesh, start))) {
        ray.toFace = FaceOnFloorOf(rules, ray, to_, GetHookingTolerance());
        if (ray.toFace != detail::kNone) result = Conclude(rules, start, shoot());
    }
    if (result == RayResult::StartForbidden || result == RayResult::InvalidCost) return result;
    if (keepsBodyOff_) result = StopBodyAtForbiddenGround(rules, start, ray, result, memory);
    if (profile == nullptr || result == RayResult::StartTooTight) return result;
    const double cost = profile->Cost(rules);
    if (cost < 0) return RayResult::InvalidCost;
    cost_ = static_cast<float>(cost);
    return result;
}

/// Takes the place of `result` if the body touches such ground sooner. The profile is then that of the part
/// before it.
RayResult RayQueryBase::StopBodyAtForbiddenGround(const detail::Rules& rules, const detail::Location& start,
                                                  const detail::Ray& ray, RayResult result,
                                                  WorkingMemory& memory) {
    detail::Scratch& scratch = detail::Access::GetScratch(memory);
    const std::optional<detail::BodySweep::Touch> touch = scratch.Get<detail::BodySweep>().Find(rules, ray);
    if (!touch) return result;
    const detail::Ray part{ray.face, ray.from, detail::PointAlong(ray.from, ray.to, touch->stop), true,
                           ray.continues};
    auto& profile = scratch.Get<detail::GroundProfile>();
    const detail::Walk walk = profile.Trace(rules, part);
    const detail::Location end = detail::LocateInFace(*rules.mesh, rules.Layer(), walk.face, part.to);
    arrival_ = end.Position();
    arrivalTriangle_ = rules.mesh->IdOf(end.triangle);
    const Vec2f away = detail::ToMetres(part.to - touch->border.plan);
    const float distance = std::max(Length(away), detail::kMetresPerUnit);
    normal_ = {away.x / distance, 0, away.z / distance};
    hitTag_ = touch->tag;
    if (costMode_ == ComputeCostMode::Along3dAxis) {
        const double rise = checksFloor_ ? (to_.y - from_.y) * touch->stop : end.y - start.y;
        const detail::Location onAxis{end.triangle, end.plan, start.y + static_cast<float>(rise)};
        cost_ = detail::CostOfEdge(rules, walk.cost, start, onAxis);
    }
    return touch->share > 0 ? RayResult::Blocked : RayResult::StartTooTight;
}

RayResult RayQueryBase::Conclude(const detail::Rules& rules, const detail::Location& start,
                                 const detail::Walk& walk) {
    if (walk.outcome == detail::WalkOutcome::StartForbidden) return RayResult::StartForbidden;
    if (walk.outcome == detail::WalkOutcome::InvalidCost) return RayResult::InvalidCost;
    const detail::LiveMesh& mesh = detail::Live(*rules.mesh);
    const detail::FaceLayer& layer = rules.Layer();
    const detail::Point target = detail::ToLattice(to_);

    detail::Location end;
    if (walk.edge == detail::kNone) {
        end = detail::LocateInFace(mesh, layer, walk.face, walk.reached == 1 ? target : start.plan);
    } else {
        const detail::Edge& edge = layer.edges[walk.edge];
        const detail::Point along = layer.edges[layer.faces[walk.face].Next(walk.edge)].from - edge.from;
        const auto length = static_cast<float>(detail::Norm(along));
        normal_ = {static_cast<float>(-along.z) / length, 0, static_cast<float>(along.x) / length};
        if (!edge.IsWall()) hitTag_ = &mesh.TagOf(layer.faces[edge.neighbour]);
        const detail::Point hit = detail::PointAlong(start.plan, target, walk.reached);
        end = detail::NearestInTriangle(mesh, mesh.TriangleEdge(layer, walk.edge) / 3, hit);
    }
    arrival_ = end.Position();
    arrivalTriangle_ = {end.triangle, mesh.cells[layer.faces[walk.face].cell].generation, mesh.owner};

    const bool isBlocked = walk.outcome == detail::WalkOutcome::Blocked;
    if (costMode_ == ComputeCostMode::Along3dAxis && walk.reached > 0) {
        const double rise = checksFloor_ ? to_.y - from_.y : (end.y - start.y) / walk.reached;
        const double run = detail::Norm(target - start.plan) / detail::kUnitsPerMetre;
        const float slopeCost = rules.SlopeCost(run, rise);
        if (slopeCost == detail::kInvalidCost) return RayResult::InvalidCost;
        cost_ = static_cast<float>(walk.cost * slopeCost * detail::Sqrt(run * run + rise * rise));
    }
    if (isBlocked) return RayResult::Blocked;
    const bool isOnFloor = !checksFloor_ || detail::IsOnFloorOf(mesh, end, to_.y, GetHookingTolerance());
    return isOnFloor ? RayResult::Clear : RayResult::WrongFloor;
}

float RayQueryBase::MeasureReach() const {
    const detail::StandardFloats floats;
    return floats.Settled(PlanDistance(from_, arrival_));
}

}  // namespace wend
