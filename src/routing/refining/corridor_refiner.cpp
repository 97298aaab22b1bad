#include "routing/refining/corridor_refiner.h"

#include <algorithm>

#include "logic/policy_ground.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// The multiplier of a face that the search went through. User data that changed between slices may have
/// made it unusable, and then any number keeps the arithmetic finite.
float CostOfCrossed(const Rules& rules, std::uint32_t face) {
    const float multiplier = rules.FaceCost(face);
    return IsUsable(multiplier) ? multiplier : 1;
}

}  // namespace

[[gnu::always_inline]] inline Gate CorridorRefiner::MakeGate(std::uint32_t face, std::uint32_t edge,
                                                             float before, double along) const {
    const LiveMesh& mesh = Live(*rules_->mesh);
    const FaceLayer& layer = rules_->Layer();
    const Edge& side = layer.edges[edge];
    Gate gate{face,   edge,  side.from, layer.edges[side.twin].from, corridor_.end.y, corridor_.end.y, before,
              before, false, along};
    if (mesh.HasOneHeight()) return gate;
    gate.rightY = mesh.HeightOf(layer, edge);
    gate.leftY = mesh.HeightOf(layer, side.twin);
    gate.isCrease = ((layer.faces[face].flags | layer.faces[side.neighbour].flags) & Face::kSloped) != 0;
    return gate;
}

void CorridorRefiner::Trace(const PointSearch& search, const Rules& rules, PointWay way, std::uint32_t face,
                            const Location& end, float tolerance, Route& route) {
    rules_ = &rules;
    route.assign(1, {end});
    for (corridor_.lastFace = face;;) {
        corridor_.end = route.back().location;
        const PointOrigin& origin = GatherGates(search, way);
        Refine(tolerance);
        AppendCorridorBackwards(rules, corridor_, leastMultiplier_, route);
        if (origin.stop == kNone) break;

        way = search.WayToStop(TraceLinksBack(Live(*rules.mesh), search.Stops(), origin.stop, route));
        corridor_.lastFace = rules.FaceOf(route.back().location.triangle);
    }
    std::ranges::reverse(route);
}

void CorridorRefiner::Append(const Rules& rules, const Location& start, std::uint32_t face,
                             std::span<const EdgeCrossing> crossings, float tolerance, Route& route) {
    rules_ = &rules;
    corridor_.start = start;
    corridor_.end = route.back().location;
    corridor_.gates.resize(crossings.size());
    float multiplier = corridor_.firstMultiplier = CostOfCrossed(rules, face);
    auto gate = corridor_.gates.begin();
    for (const EdgeCrossing& crossing : crossings) {
        *gate = MakeGate(face, crossing.edge, multiplier, crossing.along);
        multiplier = gate++->after = crossing.multiplier;
        face = rules.Layer().edges[crossing.edge].neighbour;
    }
    corridor_.lastFace = face;
    Refine(tolerance);
    AppendCorridorBackwards(rules, corridor_, leastMultiplier_, route);
}

/// Follows a way back from the corridor's last face to the origin that it comes from.
const PointOrigin& CorridorRefiner::GatherGates(const PointSearch& search, PointWay way) {
    const FaceLayer& layer = rules_->Layer();
    corridor_.gates.clear();
    std::uint32_t face = corridor_.lastFace;
    float multiplier = CostOfCrossed(*rules_, face);
    while (!PointSearch::IsOrigin(way.from)) {
        const PointCrossing crossing = search.Crossing(SlopesOf(*rules_), way, face);
        way = crossing.before;
        if (crossing.face == face) continue;
        const bool isAlike =
            !rules_->IsPerTriangle() && layer.faces[face].surface == layer.faces[crossing.face].surface;
        Gate gate = MakeGate(crossing.face, crossing.edge,
                             isAlike ? multiplier : CostOfCrossed(*rules_, crossing.face), crossing.along);
        gate.after = std::exchange(multiplier, gate.before);
        corridor_.gates.push_back(gate);
        face = crossing.face;
    }
    std::ranges::reverse(corridor_.gates);
    corridor_.firstMultiplier = multiplier;
    corridor_.start = search.Origin(way.from).location;
    return search.Origin(way.from);
}

void CorridorRefiner::Refine(float tolerance) {
    constexpr int kMostRounds = 48;
    triedVertices_.clear();
    double cost = Settle();
    // On hills a route touches vertices all along, and most often has little to gain beyond them.
    const double worthARound = (1e-5 + 0.05 * tolerance) * cost;
    for (int round = 0; round < kMostRounds; ++round) {
        const bool isHilly = corridor_.HasCreases();
        if (isHilly && !pricesSlopes_ && taut_.GainOfStraightening(*rules_, corridor_) <= worthARound) break;
        if (!TryOtherSides()) break;
        const double before = std::exchange(cost, Settle());
        if (isHilly && before - cost <= worthARound) break;
    }
    if (!pricesSlopes_ && !corridor_.HasCreases()) return;
    if (pricesSlopes_) {
        std::erase_if(corridor_.bends,
                      [&](const Bend& bend) { return !corridor_.gates[bend.gate].IsBorder(); });
    } else {
        taut_.PlaceCrossings(corridor_);
    }
    AddCreases(*rules_, corridor_, pricesSlopes_, otherBends_);
}

/// A corridor can come onto slopes, or leave them, each time that it goes round a vertex.
double CorridorRefiner::Settle() {
    pricesSlopes_ = rules_->PricesSlopes() && corridor_.HasCreases();
    DropDetours();
    if (pricesSlopes_) return SettleOnSlopes();
    const double cost = taut_.Settle(corridor_);
    if (rules_->PricesSlopes()) taut_.PlaceCrossings(corridor_);
    return cost;
}

/// Starts from the better of the line as it is and the one that ignores the price of slopes.
double CorridorRefiner::SettleOnSlopes() {
    const double cost = SlopeLine::CostOf(*rules_, corridor_);
    otherGates_ = corridor_.gates;
    taut_.Settle(corridor_);
    taut_.PlaceCrossings(corridor_);
    if (SlopeLine::CostOf(*rules_, corridor_) > cost) corridor_.gates = otherGates_;
    return slopes_.Settle(*rules_, corridor_);
}

/// Drops each visit to a face that is left by the edge it was entered by, unless it is the cheaper one.
void CorridorRefiner::DropDetours() {
    std::size_t kept = 0;
    for (const Gate& gate : corridor_.gates) {
        const bool turnsBack =
            kept > 0 && rules_->Layer().edges[gate.edge].twin == corridor_.gates[kept - 1].edge;
        if (turnsBack && gate.before >= gate.after && !pricesSlopes_) {
            --kept;
        } else {
            if (&gate != &corridor_.gates[kept]) corridor_.gates[kept] = gate;
            ++kept;
        }
    }
    corridor_.gates.resize(kept);
}

/// The edge that starts at the end of the gate where this crossing is; null if it is at neither.
const Edge* CorridorRefiner::EndAt(const Gate& gate, double along) const {
    const Vector<Edge>& edges = rules_->Layer().edges;
    if (std::min(along, 1 - along) * Norm(gate.left - gate.right) > 2 * kSlidingPrecision) return nullptr;
    return &edges[along < 0.5 ? gate.edge : edges[gate.edge].twin];
}

/// Whether a route that touches the start of `corner` crosses this neighbouring gate there too.
bool CorridorRefiner::IsCrossedAt(const Gate& gate, const Edge& corner) const {
    if (!gate.IsBorder() && !pricesSlopes_) return gate.right == corner.from || gate.left == corner.from;
    const Edge* end = EndAt(gate, gate.along);
    return end != nullptr && end->vertex == corner.vertex;
}

/// Moves the corridor to the other side of each vertex in open ground that the route touches. The route
/// stays as it is, so settling it again can only make it cheaper. Returns false if there is none.
bool CorridorRefiner::TryOtherSides() {
    otherGates_.clear();
    std::uint32_t copied = 0;
    const std::size_t triedBefore = triedVertices_.size();
    for (const Bend& bend : corridor_.bends) {
        const Edge* corner = bend.gate >= copied ? EndAt(corridor_.gates[bend.gate], bend.along) : nullptr;
        if (corner == nullptr || (rules_->mesh->vertices[corner->vertex].flags & Vertex::kOnWall) != 0)
            continue;
        // A vertex may be tried again once, since its neighbours may have moved since.
        if (std::ranges::count(triedVertices_, corner->vertex) >= 2) continue;
        std::uint32_t first = bend.gate;
        std::uint32_t last = bend.gate;
        while (first > copied && IsCrossedAt(corridor_.gates[first - 1], *corner)) --first;
        while (last + 1 < corridor_.gates.size() && IsCrossedAt(corridor_.gates[last + 1], *corner)) ++last;
        otherGates_.insert(otherGates_.end(), corridor_.gates.begin() + copied,
                           corridor_.gates.begin() + first);
        if (GoAround(first, last, corner->from)) {
            triedVertices_.push_back(corner->vertex);
        } else {
            otherGates_.insert(otherGates_.end(), corridor_.gates.begin() + first,
                               corridor_.gates.begin() + last + 1);
        }
        copied = last + 1;
    }
    if (triedVertices_.size() == triedBefore) return false;
    otherGates_.insert(otherGates_.end(), corridor_.gates.begin() + copied, corridor_.gates.end());
    corridor_.gates = otherGates_;
    return true;
}

/// Appends the gates that pass the vertex on the other side from gates `first` to `last`, if it is allowed.
bool CorridorRefiner::GoAround(std::uint32_t first, std::uint32_t last, Point vertex) {
    const FaceLayer& layer = rules_->Layer();
    const Gate& entry = corridor_.gates[first];
    const bool wasOnRight = entry.right == vertex;
    const std::uint32_t target = layer.edges[corridor_.gates[last].edge].neighbour;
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
