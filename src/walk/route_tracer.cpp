#include "walk/route_tracer.h"

#include "walk/sides.h"

namespace wend::detail {
namespace {

constexpr HookingTolerance kAnyHeight{2 * kMaxCoordinate, 2 * kMaxCoordinate, 0};

}  // namespace

RoutePlace RouteTracer::Locate(Vec3f position, TriangleId triangle) const {
    if (!IsInRange(position)) return {position};
    if (const Location ground = HookOnTriangle(*rules_.mesh, position, triangle, kAnyHeight))
        return {position, {ground.triangle, ToLattice(position), position.y, rules_.ChecksTransitions()}};
    return {position, Hook(Live(*rules_.mesh), position, {.sideways = 0})};
}

RouteLeg RouteTracer::Walk(const RoutePlace& from, Vec3f to, TriangleId triangle) {
    spans_.clear();
    RouteLeg leg{{to}};
    if (from.ground && IsInRange(to)) {
        if (Trace(rules_, RayOf(from, to, triangle), leg)) return leg;
        // Where two walls touch, the last leg may have ended on the side that does not lead on.
        const auto bareRay = [&](const Rules& rules) {
            return Ray{rules.FaceOf(from.ground.triangle), ToLattice(from.position), ToLattice(to), true};
        };
        const Rules open{rules_.mesh, &kLogicTable<DefaultTraverseLogic>};
        if (Trace(rules_, bareRay(rules_), leg) || Trace(open, bareRay(open), leg))
            return {{to, {leg.end.ground.triangle, leg.end.ground.plan, leg.end.ground.y}}};
    }
    return {Locate(to)};
}

Ray RouteTracer::RayOf(const RoutePlace& from, Vec3f to, TriangleId triangle) const {
    return {rules_.FaceOf(from.ground.triangle),
            ToLattice(from.position),
            ToLattice(to),
            true,
            from.ground.hasSide,
            FaceToEndIn(rules_, to, triangle, kAnyHeight)};
}

bool RouteTracer::Trace(const Rules& rules, const Ray& ray, RouteLeg& leg) {
    const detail::Walk walk = TraceRay(rules, ray, pieces_);
    if (walk.outcome != WalkOutcome::Arrived || walk.reached < 1) return false;

    for (const RayPiece& piece : pieces_) {
        if (piece.end <= piece.begin) continue;
        const std::uint32_t surface = rules.Layer().faces[piece.face].surface;
        const PatchId patch = rules.mesh->PatchOf(rules.Layer(), piece.face);
        if (!spans_.empty() && spans_.back().surface == surface && spans_.back().patch == patch &&
            spans_.back().multiplier == piece.multiplier) {
            spans_.back().end = piece.end;
        } else {
            spans_.push_back({surface, piece.begin, piece.end, piece.multiplier, patch});
        }
    }
    leg.end.ground = LocateInFace(*rules.mesh, rules.Layer(), walk.face, ray.to);
    leg.end.ground.hasSide = true;
    leg.multiplier = static_cast<float>(walk.cost);
    return true;
}

}  // namespace wend::detail
