#include "routing/refining/corridor_pricing.h"

#include <algorithm>
#include <utility>

#include "routing/refining/chord.h"
#include "wend/core/detail/memory.h"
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
    if (gate.IsBorder() && toCheaper * Orient(gate.right, gate.left, at) < 0) {
        if (std::abs(edge.x) > std::abs(edge.z)) {
            at.z += edge.x > 0 ? toCheaper : -toCheaper;
        } else {
            at.x += edge.z > 0 ? -toCheaper : toCheaper;
        }
    }
    const Mesh& mesh = *rules.mesh;
    const std::uint32_t beyond = mesh.TriangleEdge(rules.Layer(), rules.Layer().edges[gate.edge].twin);
    return {beyond / 3, at,
            along == 1 ? gate.leftY : gate.rightY + (gate.leftY - gate.rightY) * static_cast<float>(along)};
}

/// What a segment saves by having its end `near` on the cheaper side of a border, as a share of its length.
double SavingAt(const Gate* gate, Point near, Point far, float multiplier) {
    if (gate == nullptr || !gate->IsBorder()) return 0;
    const auto here = static_cast<double>(Orient(gate->right, gate->left, near));
    const auto there = static_cast<double>(Orient(gate->right, gate->left, far));
    return here * there < 0 ? (multiplier - std::min(gate->before, gate->after)) * here / (here - there) : 0;
}

/// Whether an edge of the face may run along part of the segment, with cheaper ground beyond it.
bool MayRunAlongEdge(const Rules& rules, std::uint32_t index, Point from, Point to, double band) {
    const FaceLayer& layer = rules.Layer();
    const Face& face = layer.faces[index];
    Point before = layer.edges[face.EndEdge() - 1].from;
    for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); before = layer.edges[edge++].from) {
        const Point corner = layer.edges[edge].from;
        // Round a vertex that is on no border, all ground has one cost. Both ends of a border are on one.
        if (!rules.IsPerTriangle() &&
            (rules.mesh->vertices[layer.edges[edge].vertex].flags & Vertex::kOnBorder) == 0)
            continue;
        const auto side = static_cast<double>(Orient(from, to, corner));
        if (std::fabs(side) <= band && corner != from && corner != to) return true;
        if (IsNearSegment(before, corner, from, 2 * kSlack) && IsNearSegment(before, corner, to, 2 * kSlack))
            return true;
    }
    return false;
}

/// A straight part of a corridor. A null gate stands for the corridor's own start or end.
struct CorridorLeg {
    Location start;
    const Gate* startGate = nullptr;
    Location end;
    const Gate* endGate = nullptr;
};

/// Whether a ray might price the leg otherwise than by its own multiplier and its two ends.
bool NeedsRay(const Rules& rules, const Corridor& corridor, float leastMultiplier, const CorridorLeg& leg,
              float multiplier) {
    if (rules.ChecksTransitions()) return true;
    if (leg.startGate == nullptr &&
        IsNearOtherCost(rules, rules.FaceOf(leg.start.triangle), leg.start.plan, CostBits::Of(multiplier)))
        return true;
    if (leg.endGate == nullptr &&
        IsNearOtherCost(rules, corridor.lastFace, leg.end.plan, CostBits::Of(multiplier)))
        return true;
    if (multiplier <= leastMultiplier) return false;

    const double band = 2 * SlackAt(leg.start.plan) * Norm(leg.end.plan - leg.start.plan);
    const auto isRisky = [&](std::uint32_t face) {
        return MayRunAlongEdge(rules, face, leg.start.plan, leg.end.plan, band);
    };
    const Gate* const first = leg.startGate != nullptr ? leg.startGate + 1 : corridor.gates.data();
    const Gate* const end = leg.endGate != nullptr ? leg.endGate + 1 : std::to_address(corridor.gates.end());
    return std::any_of(first, end, [&](const Gate& gate) { return isRisky(gate.face); }) ||
           (leg.endGate == nullptr && isRisky(corridor.lastFace));
}

RoutePoint PriceLeg(const Rules& rules, const Corridor& corridor, float leastMultiplier,
                    const CorridorLeg& leg) {
    const Gate* const gate = leg.startGate;
    const float multiplier = gate != nullptr ? gate->after : corridor.firstMultiplier;
    const double saving = SavingAt(gate, leg.start.plan, leg.end.plan, multiplier) +
                          SavingAt(leg.endGate, leg.end.plan, leg.start.plan, multiplier);
    RoutePoint point{leg.start,
                     {},
                     CostOfEdge(rules, multiplier - saving, leg.start, leg.end),
                     NeedsRay(rules, corridor, leastMultiplier, leg, multiplier)};
    const Vector<Edge>& edges = rules.Layer().edges;
    if (gate != nullptr && leg.start.plan == gate->right) point.vertex = edges[gate->edge].vertex;
    if (gate != nullptr && leg.start.plan == gate->left) point.vertex = edges[edges[gate->edge].twin].vertex;
    return point;
}

/// The directions from one spot that lead through some gates, in plan.
class Opening {
public:
    explicit Opening(Vec2d apex) : apex_(apex) {}

    void Narrow(Vec2d right, Vec2d left) {
        const Vec2d toRight = right - apex_;
        const Vec2d toLeft = left - apex_;
        // Gates that fan out from the apex are passed there, whatever the direction.
        if (std::min(Dot(toRight, toRight), Dot(toLeft, toLeft)) < 1) return;
        const bool isFirst = !std::exchange(isNarrowed_, true);
        if (isFirst || Cross(right_, toRight) > 0) right_ = toRight;
        if (isFirst || Cross(left_, toLeft) < 0) left_ = toLeft;
    }
    [[nodiscard]] bool Admits(Vec2d to) const {
        const Vec2d way = to - apex_;
        const double miss = std::max(Cross(way, right_), Cross(left_, way));
        return miss <= 0 || 16 * miss * miss <= Dot(way, way);
    }

private:
    Vec2d apex_;
    Vec2d right_;
    Vec2d left_;
    bool isNarrowed_ = false;
};

/// The gates of a corridor between two bends. The last may be the one after all, which stands for the end.
struct GateRun {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    bool mayBendAnywhere = false;
};

/// The furthest crossing of a run to which one straight edge can lead from `anchor`.
std::uint32_t ReachOfOneEdge(const Rules& rules, const Corridor& corridor, float heightAllowance,
                             const Spot& anchor, GateRun run) {
    const std::span<const Gate> gates = corridor.gates;
    const std::span<const Face> faces = rules.Layer().faces;
    const float multiplier = gates[run.first].before;
    Chord chord(rules, heightAllowance, anchor);
    Opening opening(anchor.plan);
    std::uint32_t reached = kNone;
    for (std::uint32_t index = run.first; index <= run.last; ++index) {
        const bool isEnd = index == gates.size();
        const Spot right = isEnd ? corridor.End() : corridor.Right(gates[index]);
        const Spot left = isEnd ? right : corridor.Left(gates[index]);
        if (index == run.last || run.mayBendAnywhere || gates[index].isCrease) {
            const Spot spot = isEnd ? right : right + (left - right) * gates[index].along;
            const Face& face = faces[isEnd ? corridor.lastFace : gates[index].face];
            const bool holds = chord.Extend(spot, multiplier, (face.flags & Face::kSloped) != 0);
            if (reached != kNone && !(holds && opening.Admits(spot.plan))) break;
            reached = index;
        }
        opening.Narrow(right.plan, left.plan);
    }
    return reached;
}

}  // namespace

void AddCreases(const Rules& rules, Corridor& corridor, bool mayBendAnywhere, Vector<Bend>& scratch) {
    const Vector<Gate>& gates = corridor.gates;
    const auto end = static_cast<std::uint32_t>(gates.size());
    scratch = corridor.bends;
    scratch.push_back({end});
    corridor.bends.clear();
    const LiveMesh& mesh = Live(*rules.mesh);
    const float allowance = mesh.HeightAllowance(mesh.triangles.faces[corridor.start.triangle].cell);
    Spot anchor;
    auto fixed = scratch.begin();
    for (std::uint32_t first = 0; first < end;) {
        const std::uint32_t reached =
            ReachOfOneEdge(rules, corridor, allowance, anchor, {first, fixed->gate, mayBendAnywhere});
        if (reached == end) break;
        if (reached == fixed->gate) ++fixed;
        corridor.bends.push_back({reached, gates[reached].along});
        anchor = corridor.Crossing(gates[reached]);
        first = reached + 1;
    }
}

void AppendCorridorBackwards(const Rules& rules, const Corridor& corridor, float leastMultiplier,
                             Route& route) {
    const Gate* endGate = nullptr;
    const auto append = [&](const Location& start, const Gate* startGate) {
        route.push_back(
            PriceLeg(rules, corridor, leastMultiplier, {start, startGate, route.back().location, endGate}));
    };

    // Bends that fall onto the start say only that it lies on a border.
    const auto isAtStart = [&](const Bend& bend) {
        return RoundBend(rules, corridor.gates[bend.gate], bend.along).plan == corridor.start.plan;
    };
    const auto firstBend = std::ranges::find_if_not(corridor.bends, isAtStart);
    const std::size_t sizeBefore = route.size();
    bool isOnSliver = false;  // Two borders were crossed at one point of the lattice.
    for (auto bend = corridor.bends.end(); bend != firstBend;) {
        const Gate& gate = corridor.gates[(--bend)->gate];
        const Location location = RoundBend(rules, gate, bend->along);
        if (location.plan != route.back().location.plan) {
            append(location, &gate);
            route.back().isEstimate |= std::exchange(isOnSliver, false);
        } else if (location.plan != gate.left && location.plan != gate.right) {
            isOnSliver = true;
            route.back().isEstimate |= route.size() > sizeBefore;
        }
        endGate = &gate;
    }
    append(corridor.start, nullptr);
    route.back().isEstimate |= isOnSliver || firstBend != corridor.bends.begin();
}

}  // namespace wend::detail
