#include "routing/barred_search.h"

#include <algorithm>
#include <utility>

#include "core/maths/elementary.h"
#include "walk/own_side.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

/// How far apart the points of an edge are, in lattice units.
constexpr double kSpacing = 1.5 * kUnitsPerMetre;
constexpr int kMostSpaces = 12;
/// More than this gains no speed, and weighted estimates could overflow.
constexpr float kMostWeight = 100;

}  // namespace

void BarredSearch::Begin(const Rules& rules, const Upkeep& upkeep, std::span<const Barrier> barriers,
                         const Location& start, const Location& goal, float tolerance) {
    start_ = start;
    goal_ = goal;
    tolerance_ = std::min(tolerance, kMostWeight - 1);
    hasBegun_ = false;
    bestCost_ = HUGE_VALF;
    barriers_.Assign(barriers);
    nodes_.clear();
    nodesOfEdge_.Clear();
    bypassesOfFace_.Clear();
    open_.Clear();
    stops_.Begin();
    goalFaces_ = FacesOfGoal(rules, goal);
    guidance_.Begin(rules, upkeep);
    CostSurvey survey = guidance_.Survey();
    survey.uniform = 0;
    sawInvalidCost_ = survey.hasInvalid;
    if (!sawInvalidCost_) estimate_.Begin(rules, guidance_, survey, goal, 1);
}

PathResult BarredSearch::Run(const Rules& rules, ReadLog& log, std::uint64_t& steps) {
    if (sawInvalidCost_) return PathResult::InvalidCost;
    PolicyGround ground(rules, log);
    estimate_.Resume(rules);
    nodesOfEdge_.Fit(rules.Layer().edges.size());
    bypassesOfFace_.Fit(rules.Layer().faces.size());
    if (!std::exchange(hasBegun_, true)) {
        for (const std::uint32_t face : goalFaces_) log.Read(rules.Layer().faces[face]);
        AddOrigins(ground, start_, FacesOfStart(rules, start_), kNone);
    }
    while (steps > 0 && open_.LeastKey() < bestCost_) {
        const std::uint32_t number = open_.Pop();
        if (number % 2 == 1) {
            LeaveStop(ground, number / 2);
        } else if (!std::exchange(nodes_[number / 2].isLeft, true)) {
            LeaveNode(ground, number / 2);
        } else {
            continue;
        }
        --steps;
    }
    if (sawInvalidCost_ || ground.SawInvalidCost()) return PathResult::InvalidCost;
    if (open_.LeastKey() < bestCost_) return PathResult::NotDone;
    if (bestCost_ == HUGE_VALF) return PathResult::Unreachable;
    Trace(rules);
    return PathResult::Found;
}

void BarredSearch::AddOrigins(PolicyGround& ground, const Location& at, const FaceList& faces,
                              std::uint32_t stop) {
    const Rules& rules = ground.GetRules();
    for (const std::uint32_t face : faces) {
        const float multiplier = ground.FaceCost(face);
        if (multiplier == kForbidden) continue;
        nodes_.push_back({.at = EndInFace(*rules.mesh, rules.Layer(), at, face),
                          .face = face,
                          .entry = {kNone, multiplier},
                          .cost = stop != kNone ? stops_[stop].cost : 0,
                          .stop = stop});
        PushNode(rules, static_cast<std::uint32_t>(nodes_.size() - 1));
    }
}

/// Makes them on first use, with one on each side of each barrier, so that every part of the edge has some.
BarredSearch::NodeRange BarredSearch::NodesBeyond(PolicyGround& ground, std::uint32_t face,
                                                  std::uint32_t edge) {
    if (const NodeRange* known = nodesOfEdge_.Find(edge)) return *known;
    const float multiplier = ground.CostAcross(face, edge);
    if (multiplier == kForbidden) return nodesOfEdge_.Set(edge, {});

    const Mesh& mesh = *ground.GetRules().mesh;
    const FaceLayer& layer = ground.Layer();
    const Edge& side = layer.edges[edge];
    const Location right{kNone, side.from, mesh.HeightOf(layer, edge)};
    const Location left{kNone, layer.edges[side.twin].from, mesh.HeightOf(layer, side.twin)};
    const double length = Norm(left.plan - right.plan);
    const double inset = std::min(0.25, BarrierSet::kBerth / length);
    const auto begin = static_cast<std::uint32_t>(nodes_.size());
    const auto add = [&](double share) {
        const Location at{kNone, PointAlong(right.plan, left.plan, share),
                          Blend(right.y, left.y, static_cast<float>(share))};
        if (share > 0 && share < 1 && !barriers_.IsInPost(at))
            nodes_.push_back({.at = at, .face = side.neighbour, .entry = {edge, multiplier, share}});
    };
    const int spaces = std::min(kMostSpaces, 1 + static_cast<int>(length / kSpacing));
    for (int space = 0; space <= spaces; ++space) add(inset + (1 - 2 * inset) * space / spaces);
    shares_.clear();
    barriers_.AppendMeetings(right, left, shares_);
    for (const double share : shares_) {
        add(share - inset);
        add(share + inset);
    }
    return nodesOfEdge_.Set(edge, {begin, static_cast<std::uint32_t>(nodes_.size())});
}

BarredSearch::NodeRange BarredSearch::BypassesIn(const Rules& rules, std::uint32_t face, float multiplier) {
    if (const NodeRange* known = bypassesOfFace_.Find(face)) return *known;
    const auto begin = static_cast<std::uint32_t>(nodes_.size());
    PlanBox box;
    const Face& shape = rules.Layer().faces[face];
    for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge)
        box.Include(rules.Layer().edges[edge].from);
    for (const Point bypass : barriers_.BypassesNear(box)) {
        if (!Holds(rules.Layer(), face, bypass)) continue;
        const Location at = LocateInFace(*rules.mesh, rules.Layer(), face, bypass);
        if (!barriers_.IsInPost(at)) nodes_.push_back({.at = at, .face = face, .entry = {kNone, multiplier}});
    }
    return bypassesOfFace_.Set(face, {begin, static_cast<std::uint32_t>(nodes_.size())});
}

void BarredSearch::PushNode(const Rules& rules, std::uint32_t index) {
    Node& node = nodes_[index];
    if (node.remaining < 0)
        node.remaining = estimate_.FromPoint(rules.Layer(), node.face, node.at, node.entry.multiplier);
    open_.Push(node.cost + (1 + tolerance_) * node.remaining, 2 * index);
}

void BarredSearch::PushStop(const Rules& rules, std::uint32_t stop) {
    if (stop == kNone) return;
    const Point at = ToLattice(Live(*rules.mesh).links.nodes[stops_[stop].node].position);
    open_.Push(stops_[stop].cost + estimate_.InTheAir(at), 2 * stop + 1);
}

/// The cost of the whole route, if it goes straight on to a point of the node's face. Barriers aside.
float BarredSearch::CostOfGoingOn(const Rules& rules, const Node& from, const Location& to) {
    const double run = Norm(to.plan - from.at.plan) / kUnitsPerMetre;
    const double rise = to.y - from.at.y;
    const float slopeCost = rules.SlopeCost(run, rise);
    sawInvalidCost_ = sawInvalidCost_ || slopeCost == kInvalidCost;
    if (sawInvalidCost_) return HUGE_VALF;
    return from.cost + from.entry.multiplier * slopeCost * static_cast<float>(Sqrt(run * run + rise * rise));
}

void BarredSearch::LeaveNode(PolicyGround& ground, std::uint32_t index) {
    const Rules& rules = ground.GetRules();
    const LiveMesh& mesh = Live(*rules.mesh);
    const FaceLayer& layer = ground.Layer();
    const Node from = nodes_[index];
    if (std::ranges::count(goalFaces_, from.face) != 0 && !barriers_.Stops(from.at, goal_)) {
        if (const float cost = CostOfGoingOn(rules, from, goal_); cost < bestCost_) {
            bestCost_ = cost;
            bestNode_ = index;
        }
    }
    mesh.ForEachLinkNode(layer, from.face, [&](std::uint32_t node) {
        const Location& at = mesh.links.nodes[node].ground;
        if (!barriers_.Stops(from.at, at))
            PushStop(rules, stops_.WalkTo(mesh, node, CostOfGoingOn(rules, from, at), index));
    });
    // Going along the entry and turning back can pay only on a border.
    const bool mayTurnBack =
        from.parent == kNone || nodes_[from.parent].entry.multiplier != from.entry.multiplier;
    const Face& face = layer.faces[from.face];
    for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
        if (layer.edges[edge].IsWall() || (!mayTurnBack && layer.edges[edge].twin == from.entry.edge))
            continue;
        Relax(rules, index, NodesBeyond(ground, from.face, edge));
    }
    Relax(rules, index, BypassesIn(rules, from.face, from.entry.multiplier));
}

void BarredSearch::Relax(const Rules& rules, std::uint32_t from, NodeRange targets) {
    for (std::uint32_t next = targets.begin; next < targets.end; ++next) {
        Node& node = nodes_[next];
        if (node.isLeft) continue;
        const float cost = CostOfGoingOn(rules, nodes_[from], node.at);
        if (cost >= node.cost || barriers_.Stops(nodes_[from].at, node.at)) continue;
        node.cost = cost;
        node.parent = from;
        PushNode(rules, next);
    }
}

void BarredSearch::LeaveStop(PolicyGround& ground, std::uint32_t stop) {
    if (stops_.IsOutdone(stop)) return;
    const Rules& rules = ground.GetRules();
    const LiveMesh& mesh = Live(*rules.mesh);
    stops_.TakeLinks(mesh, rules.Layer(), ground, stop, [&](std::uint32_t next) { PushStop(rules, next); });
    const Location& landing = mesh.links.nodes[stops_[stop].node].ground;
    if (stops_[stop].link && landing) AddOrigins(ground, landing, {rules.FaceOf(landing.triangle)}, stop);
}

void BarredSearch::Trace(const Rules& rules) {
    route_.assign(1, {EndInFace(*rules.mesh, rules.Layer(), goal_, nodes_[bestNode_].face)});
    for (std::uint32_t node = bestNode_; node != kNone;) {
        for (walk_.clear(); node != kNone; node = nodes_[node].parent) walk_.push_back(node);
        std::ranges::reverse(walk_);
        AppendWalkBackwards(rules);
        if (const std::uint32_t stop = nodes_[walk_.front()].stop; stop != kNone)
            node = stops_[TraceLinksBack(Live(*rules.mesh), stops_, stop, route_)].parent;
    }
    std::ranges::reverse(route_);
}

/// Refining knows nothing of barriers. Where it would take the route over one, the route is pinned at the
/// node nearest to that, and the two pieces are refined apart. A single move is known to be clear.
void BarredSearch::AppendWalkBackwards(const Rules& rules) {
    pins_.assign(1, 0);
    for (std::size_t end = walk_.size(); !pins_.empty();) {
        const std::span<const std::uint32_t> nodes = std::span(walk_).first(end).subspan(pins_.back());
        RefinePiece(rules, nodes);
        if (nodes.size() > 1 && barriers_.Stops(piece_)) {
            const auto nearest = std::ranges::min_element(nodes.subspan(1), {}, [&](std::uint32_t node) {
                return barriers_.DistanceToNearest(nodes_[node].at);
            });
            pins_.push_back(pins_.back() + static_cast<std::size_t>(nearest - nodes.begin()));
            continue;
        }
        route_.insert(route_.end(), piece_.rbegin() + 1, piece_.rend());
        end = pins_.back();
        pins_.pop_back();
    }
}

/// Sets `piece_` to the best way through the faces of these nodes, from the first to where `route_` has got.
void BarredSearch::RefinePiece(const Rules& rules, std::span<const std::uint32_t> nodes) {
    const Node& first = nodes_[nodes.front()];
    Location from = first.at;
    if (!from) {
        from = LocateInFace(*rules.mesh, rules.Layer(), first.face, from.plan);
        if (rules.ChecksTransitions()) from = RoundToOwnSide(rules, from);
    }
    crossings_.clear();
    for (const std::uint32_t node : nodes.subspan(1)) {
        if (nodes_[node].entry.edge != kNone) crossings_.push_back(nodes_[node].entry);
    }
    piece_.assign(1,
                  {EndInFace(*rules.mesh, rules.Layer(), route_.back().location, nodes_[nodes.back()].face)});
    refiner_.Append(rules, from, first.face, crossings_, tolerance_, piece_);
    std::ranges::reverse(piece_);
    // A pin is on the far side of its edge, and the ray that prices the way there must know.
    piece_.back().location = route_.back().location;
    finisher_.FinishPriced(piece_, rules, tolerance_);
}

}  // namespace wend::detail
