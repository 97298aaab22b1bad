#include "routing/corridor.h"

#include <algorithm>

namespace wend::detail {
namespace {

/// How precisely crossings are placed, in lattice units.
constexpr double kSlidingPrecision = 4;
/// Sliding ignores the gates between borders, so it alternates with pulling taut until they agree.
constexpr int kMostSettlingPasses = 8;

/// The multiplier of a face that the search went through. User data that changed between slices may have
/// made it unusable, and then any number keeps the arithmetic finite.
float CostOfCrossed(const Rules& rules, std::uint32_t face) {
    const float multiplier = rules.FaceCost(face);
    return IsUsable(multiplier) ? multiplier : 1;
}

/// The right and left bounds of a funnel through one gate. Rounding can put a start just behind its first
/// gate, and it then sees the gate end-on.
std::pair<Vec2d, Vec2d> FirstView(Vec2d right, Vec2d left) {
    if (Cross(right, left) >= 0) return {right, left};
    const Vec2d nearer = Dot(left, left) < Dot(right, right) ? left : right;
    return {nearer, nearer};
}

}  // namespace

void CorridorRefiner::Trace(const PointSearch& search, const Rules& rules, std::uint32_t reference,
                            std::uint32_t face, const Location& end, int rounds, Route& route) {
    rules_ = &rules;
    const LiveMesh& mesh = Live(*rules.mesh);
    route.assign(1, {end});
    for (end_ = end;;) {
        gates_.clear();
        const std::uint32_t lastFace = face;
        float multiplier = CostOfCrossed(rules, face);
        while (!PointSearch::IsOrigin(reference)) {
            const PointCrossing crossing = search.Crossing(reference);
            reference = crossing.from;
            if (crossing.face == face) continue;
            const FaceLayer& layer = rules.Layer();
            const bool isAlike =
                !rules.IsPerTriangle() && layer.faces[face].surface == layer.faces[crossing.face].surface;
            Gate gate = MakeGate(crossing.face, crossing.edge,
                                 isAlike ? multiplier : CostOfCrossed(rules, crossing.face), crossing.along);
            gate.after = std::exchange(multiplier, gate.before);
            gates_.push_back(gate);
            face = crossing.face;
        }
        std::ranges::reverse(gates_);
        const PointOrigin& origin = search.Origin(reference);
        start_ = origin.location;
        firstMultiplier_ = multiplier;
        Refine(rounds);
        AppendCorridorBackwards(rules, {start_, firstMultiplier_, leastMultiplier_, lastFace, gates_, bends_},
                                route);
        if (origin.stop == kNone) break;

        reference = search.Stops()[TraceLinksBack(mesh, search.Stops(), origin.stop, route)].parent;
        end_ = route.back().location;
        face = rules.FaceOf(end_.triangle);
    }
    std::ranges::reverse(route);
}

Gate CorridorRefiner::MakeGate(std::uint32_t face, std::uint32_t edge, float before, double along) const {
    const FaceLayer& layer = rules_->Layer();
    const Edge& side = layer.edges[edge];
    return {face, edge, side.from, layer.edges[side.twin].from, before, before, along};
}

void CorridorRefiner::Refine(int rounds) {
    triedVertices_.clear();
    Settle();
    for (int round = 0; round < rounds && TryOtherSides(); ++round) Settle();
}

/// Drops each visit to a face that is left by the edge it was entered by, unless it is the cheaper one.
void CorridorRefiner::DropDetours() {
    std::size_t kept = 0;
    for (const Gate& gate : gates_) {
        const bool turnsBack = kept > 0 && rules_->Layer().edges[gate.edge].twin == gates_[kept - 1].edge;
        if (turnsBack && gate.before >= gate.after) {
            --kept;
        } else {
            gates_[kept++] = gate;
        }
    }
    gates_.resize(kept);
}

double CorridorRefiner::Settle() {
    DropDetours();
    bool hasBorders = false;
    for (Gate& gate : gates_) {
        if (!gate.IsBorder()) continue;
        hasBorders = true;
        const double gap = SlidingSolver::kEndGap / Norm(gate.left - gate.right);
        gate.along = std::clamp(gate.along, gap, 1 - gap);
    }
    double least = PullTaut();
    if (!hasBorders) return least;

    bestBends_ = bends_;
    earlierBends_.clear();
    for (int pass = 0; pass < kMostSettlingPasses; ++pass) {
        Slide();
        earlierBends_.swap(bends_);
        if (const double cost = PullTaut(); cost <= least) {
            least = cost;
            bestBends_ = bends_;
        }
        if (std::ranges::equal(bends_, earlierBends_, {}, &Bend::gate, &Bend::gate)) break;
    }
    bends_.swap(bestBends_);
    for (const Bend& bend : bends_) gates_[bend.gate].along = bend.along;
    return least;
}

/// Finds the bends of the shortest line between each border crossing and the next, and returns its cost.
double CorridorRefiner::PullTaut() {
    bends_.clear();
    Vec2d apex;
    std::uint32_t first = 0;
    for (std::uint32_t index = 0; index < gates_.size(); ++index) {
        if (!gates_[index].IsBorder()) continue;
        const Bend crossing{index, gates_[index].along};
        PullRunTaut(std::exchange(apex, PositionOf(crossing)), first, index, PositionOf(crossing));
        bends_.push_back(crossing);
        first = index + 1;
    }
    PullRunTaut(apex, first, static_cast<std::uint32_t>(gates_.size()), Fine(end_.plan));

    double cost = 0;
    double multiplier = firstMultiplier_;
    Vec2d from;
    for (const Bend& bend : bends_) {
        cost += multiplier * Length(PositionOf(bend) - from);
        from = PositionOf(bend);
        multiplier = gates_[bend.gate].after;
    }
    return cost + multiplier * Length(Fine(end_.plan) - from);
}

/// The funnel algorithm, through the gates from `first` up to `end`.
void CorridorRefiner::PullRunTaut(Vec2d apex, std::uint32_t first, std::uint32_t end, Vec2d target) {
    Vec2d left;
    Vec2d right;
    std::uint32_t leftGate = kNone;
    std::uint32_t rightGate = kNone;
    for (std::uint32_t index = first; index <= end; ++index) {
        const Vec2d nextLeft = (index < end ? Fine(gates_[index].left) : target) - apex;
        const Vec2d nextRight = (index < end ? Fine(gates_[index].right) : target) - apex;
        if (leftGate == kNone) {
            const bool holdsApex = Cross(nextRight, nextLeft) <= 0 && Dot(nextRight, nextLeft) <= 0;
            if (holdsApex) continue;
            std::tie(right, left) = FirstView(nextRight, nextLeft);
            leftGate = rightGate = index;
            continue;
        }
        const bool turnsLeft = Cross(left, nextRight) > 0;
        if (turnsLeft || Cross(right, nextLeft) < 0) {
            index = turnsLeft ? leftGate : rightGate;
            bends_.push_back({index, turnsLeft ? 1.0 : 0.0});
            apex = PositionOf(bends_.back());
            leftGate = kNone;
            continue;
        }
        if (Cross(right, nextRight) >= 0) std::tie(right, rightGate) = std::pair(nextRight, index);
        if (Cross(left, nextLeft) <= 0) std::tie(left, leftGate) = std::pair(nextLeft, index);
    }
}

/// Slides each run of border crossings between two fixed bends, unless the pass before did just that.
void CorridorRefiner::Slide() {
    chain_.assign(1, {.multiplier = firstMultiplier_});
    std::size_t earlier = 0;
    bool isNew = earlierBends_.empty();
    for (std::size_t index = 0; index <= bends_.size(); ++index) {
        const bool isEnd = index == bends_.size();
        const std::uint32_t number = isEnd ? kNone : bends_[index].gate;
        for (; earlier < earlierBends_.size() && earlierBends_[earlier].gate < number; ++earlier)
            isNew = true;
        const bool wasThere =
            isEnd || (earlier < earlierBends_.size() && earlierBends_[earlier].gate == number);
        earlier += wasThere ? 1 : 0;
        if (!isEnd && gates_[number].IsBorder()) {
            const Gate& gate = gates_[number];
            const Vec2d rail = Fine(gate.left) - Fine(gate.right);
            const double length = Length(rail);
            chain_.push_back(
                {Fine(gate.right), rail * (1 / length), length, gate.along * length, gate.after});
            continue;
        }
        const Slider fixed{.origin = isEnd ? Fine(end_.plan) : PositionOf(bends_[index]),
                           .multiplier = isEnd ? 1 : gates_[number].after};
        if (chain_.size() > 1 && (isNew || !wasThere)) {
            chain_.push_back(fixed);
            solver_.Solve(chain_, kSlidingPrecision);
            for (std::size_t inner = 1; inner + 1 < chain_.size(); ++inner) {
                gates_[bends_[index + inner + 1 - chain_.size()].gate].along =
                    chain_[inner].along / chain_[inner].length;
            }
        }
        chain_.assign(1, fixed);
        isNew = !wasThere;
    }
}

/// The edge that starts at the end of the gate where this crossing is; null if it is at neither.
const Edge* CorridorRefiner::EndAt(const Gate& gate, double along) const {
    const std::vector<Edge>& edges = rules_->Layer().edges;
    if (std::min(along, 1 - along) * Norm(gate.left - gate.right) > 2 * kSlidingPrecision) return nullptr;
    return &edges[along < 0.5 ? gate.edge : edges[gate.edge].twin];
}

/// Whether a route that touches the start of `corner` crosses this neighbouring gate there too.
bool CorridorRefiner::IsCrossedAt(const Gate& gate, const Edge& corner) const {
    if (!gate.IsBorder()) return gate.right == corner.from || gate.left == corner.from;
    const Edge* end = EndAt(gate, gate.along);
    return end != nullptr && end->vertex == corner.vertex;
}

/// Moves the corridor to the other side of each vertex in open ground that the route touches. The route
/// stays as it is, so settling it again can only make it cheaper. Returns false if there is none.
bool CorridorRefiner::TryOtherSides() {
    otherGates_.clear();
    std::uint32_t copied = 0;
    const std::size_t triedBefore = triedVertices_.size();
    for (const Bend& bend : bends_) {
        const Edge* corner = bend.gate >= copied ? EndAt(gates_[bend.gate], bend.along) : nullptr;
        if (corner == nullptr || (rules_->mesh->vertices[corner->vertex].flags & Vertex::kOnWall) != 0)
            continue;
        // A vertex may be tried again once, since its neighbours may have moved since.
        if (std::ranges::count(triedVertices_, corner->vertex) >= 2) continue;
        std::uint32_t first = bend.gate;
        std::uint32_t last = bend.gate;
        while (first > copied && IsCrossedAt(gates_[first - 1], *corner)) --first;
        while (last + 1 < gates_.size() && IsCrossedAt(gates_[last + 1], *corner)) ++last;
        otherGates_.insert(otherGates_.end(), gates_.begin() + copied, gates_.begin() + first);
        if (GoAround(first, last, corner->from)) {
            triedVertices_.push_back(corner->vertex);
        } else {
            otherGates_.insert(otherGates_.end(), gates_.begin() + first, gates_.begin() + last + 1);
        }
        copied = last + 1;
    }
    if (triedVertices_.size() == triedBefore) return false;
    otherGates_.insert(otherGates_.end(), gates_.begin() + copied, gates_.end());
    gates_.swap(otherGates_);
    return true;
}

/// Appends the gates that pass the vertex on the other side from gates `first` to `last`, if it is allowed.
bool CorridorRefiner::GoAround(std::uint32_t first, std::uint32_t last, Point vertex) {
    const FaceLayer& layer = rules_->Layer();
    const Gate& entry = gates_[first];
    const bool wasOnRight = entry.right == vertex;
    const std::uint32_t target = layer.edges[gates_[last].edge].neighbour;
    const std::size_t size = otherGates_.size();
    float multiplier = entry.before;
    for (Spoke spoke{entry.face, wasOnRight ? entry.edge : layer.faces[entry.face].Next(entry.edge)};
         spoke.face != target;) {
        const std::uint32_t edge = wasOnRight ? LeftEdge(layer, spoke) : spoke.edge;
        Gate gate = MakeGate(spoke.face, edge, multiplier, wasOnRight ? 1 : 0);
        multiplier = gate.after = rules_->CostAcross(spoke.face, edge);
        if (!IsUsable(multiplier)) {
            otherGates_.resize(size);
            return false;
        }
        otherGates_.push_back(gate);
        spoke = wasOnRight ? TurnLeft(layer, spoke) : TurnRight(layer, spoke);
    }
    return true;
}

}  // namespace wend::detail
