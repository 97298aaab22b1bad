#include "walk/route_tracer.h"

namespace wend::detail {

RoutePlace RouteTracer::Locate(Vec3f position, TriangleId triangle) const {
    if (!IsInRange(position)) return {position};
    if (rules_.mesh->IsLive(triangle)) return {position, {triangle.index, ToLattice(position), position.y}};
    return {position, Hook(Live(*rules_.mesh), position, {.sideways = 0})};
}

RouteLeg RouteTracer::Walk(const RoutePlace& from, Vec3f to) {
    spans_.clear();
    RouteLeg leg{{to}};
    if (from.ground && IsInRange(to)) {
        if (Trace(rules_, from, leg)) return leg;
        // On a one-way border the last leg may have ended on the side that does not lead on.
        const bool startsOnOtherSide = from.isWalkedTo && Trace(rules_, {from.position, from.ground}, leg);
        if (startsOnOtherSide || Trace({rules_.mesh, &kLogicTable<DefaultTraverseLogic>}, from, leg))
            return {{to, leg.end.ground}};
    }
    return {Locate(to)};
}

bool RouteTracer::Trace(const Rules& rules, const RoutePlace& from, RouteLeg& leg) {
    const Point target = ToLattice(leg.end.position);
    const Ray ray{rules.FaceOf(from.ground.triangle), ToLattice(from.position), target, true,
                  from.isWalkedTo};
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
    leg.end.ground = LocateInFace(*rules.mesh, rules.Layer(), walk.face, target);
    leg.end.isWalkedTo = true;
    leg.cost = static_cast<float>(walk.cost * Distance(from.position, leg.end.position));
    return true;
}

}  // namespace wend::detail
