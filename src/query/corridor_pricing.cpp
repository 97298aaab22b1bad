#include "query/corridor_pricing.h"

#include "wend/query/detail/ray_walk.h"

namespace wend::detail {
namespace {

/// A bend that lies within the slack of an end of its gate goes onto that end. Any other goes onto the
/// gate or to its cheaper side, so that a route along a border is on the side that it pays for.
Location RoundBend(const Rules& rules, const Gate& gate, double along) {
    const Point edge = gate.left - gate.right;
    const double fromEnd = std::min(along, 1 - along);
    if (fromEnd * fromEnd * static_cast<double>(Dot(edge, edge)) < kSlack * kSlack)
        along = along < 0.5 ? 0 : 1;
    Point at = PointAlong(gate.right, gate.left, along);
    const std::int32_t toCheaper = gate.before < gate.after ? 1 : -1;
    if (toCheaper * Orient(gate.right, gate.left, at) < 0) {
        if (std::abs(edge.x) > std::abs(edge.z)) {
            at.z += edge.x > 0 ? toCheaper : -toCheaper;
        } else {
            at.x += edge.z > 0 ? -toCheaper : toCheaper;
        }
    }
    const Mesh& mesh = *rules.mesh;
    const std::uint32_t beyond = mesh.TriangleEdge(rules.Layer(), rules.Layer().edges[gate.edge].twin);
    const float rightY = mesh.corners[mesh.triangles.edges[beyond].twin].y;
    return {beyond / 3, at, rightY + (mesh.corners[beyond].y - rightY) * static_cast<float>(along)};
}

/// What a segment saves by having its end `near` on the cheaper side of a border, as a share of its length.
double SavingAt(const Gate* gate, Point near, Point far, float multiplier) {
    if (gate == nullptr) return 0;
    const auto here = static_cast<double>(Orient(gate->right, gate->left, near));
    const auto there = static_cast<double>(Orient(gate->right, gate->left, far));
    return here * there < 0 ? (multiplier - std::min(gate->before, gate->after)) * here / (here - there) : 0;
}

/// Whether an edge of the face may run along part of the segment, with cheaper ground beyond it.
bool MayRunAlongEdge(const FaceLayer& layer, std::uint32_t index, Point from, Point to, double band) {
    const Face& face = layer.faces[index];
    Point before = layer.edges[face.EndEdge() - 1].from;
    for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); before = layer.edges[edge++].from) {
        const Point corner = layer.edges[edge].from;
        const auto side = static_cast<double>(Orient(from, to, corner));
        if (std::fabs(side) <= band && corner != from && corner != to) return true;
        if (IsNearSegment(before, corner, from, 2 * kSlack) && IsNearSegment(before, corner, to, 2 * kSlack))
            return true;
    }
    return false;
}

}  // namespace

void AppendCorridorBackwards(const Rules& rules, const BentCorridor& corridor, Route& route) {
    const FaceLayer& layer = rules.Layer();
    const Gate* endGate = nullptr;
    const auto append = [&](const Location& start, const Gate* startGate) {
        const Location& end = route.back().location;
        const float multiplier = startGate != nullptr ? startGate->after : corridor.firstMultiplier;
        const double saving = SavingAt(startGate, start.plan, end.plan, multiplier) +
                              SavingAt(endGate, end.plan, start.plan, multiplier);
        RoutePoint point{start, {}, static_cast<float>((multiplier - saving) * LengthBetween(start, end))};

        // What a transition hides is left to rays, and so are ends of the corridor that lie on a border.
        point.isEstimate =
            rules.ChecksTransitions() ||
            (startGate == nullptr &&
             IsNearCheaperGround(rules, rules.FaceOf(start.triangle), start.plan, multiplier)) ||
            (endGate == nullptr && IsNearCheaperGround(rules, corridor.lastFace, end.plan, multiplier));
        if (!point.isEstimate && multiplier > corridor.leastMultiplier) {
            const double band = 2 * SlackAt(start.plan) * Norm(end.plan - start.plan);
            const Gate* gate = startGate != nullptr ? startGate + 1 : corridor.gates.data();
            const Gate* const last = endGate != nullptr ? endGate : std::to_address(corridor.gates.end());
            for (; gate <= last && !point.isEstimate; ++gate) {
                const bool isPastGates = gate == std::to_address(corridor.gates.end());
                point.isEstimate = MayRunAlongEdge(layer, isPastGates ? corridor.lastFace : gate->face,
                                                   start.plan, end.plan, band);
                if (isPastGates) break;
            }
        }
        if (startGate != nullptr && start.plan == startGate->right)
            point.vertex = layer.edges[startGate->edge].vertex;
        if (startGate != nullptr && start.plan == startGate->left)
            point.vertex = layer.edges[layer.edges[startGate->edge].twin].vertex;
        route.push_back(point);
    };

    for (auto bend = corridor.bends.rbegin(); bend != corridor.bends.rend(); ++bend) {
        const Gate& gate = corridor.gates[bend->gate];
        const Location location = RoundBend(rules, gate, bend->along);
        if (location.plan == corridor.start.plan) continue;
        if (location.plan != route.back().location.plan) append(location, &gate);
        endGate = &gate;
    }
    append(corridor.start, nullptr);
}

}  // namespace wend::detail
