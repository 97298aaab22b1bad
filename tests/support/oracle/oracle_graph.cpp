#include "support/oracle/oracle_graph.h"

#include <algorithm>

namespace wend::test::oracle {

PointGraph::PointGraph(const Gates& gates, Point goal, Sampler sampler, double margin)
    : gates_(gates), goal_(goal), sampler_(std::move(sampler)), ranges_(gates.Count()) {
    SearchForward(margin);
    open_ = {};
    if (limit_ != HUGE_VAL) SearchBackward();
}

PointGraph::Range PointGraph::PointsOn(std::size_t gate) {
    Range& range = ranges_[gate];
    if (range.first != kNone) return range;
    range.first = nodes_.size();
    for (const double share : gates_.IsEdge(gate) ? sampler_(gate) : std::vector<double>{0}) {
        const Stop stop{gate, share};
        nodes_.push_back({.stop = stop,
                          .entry = gates_.EntryOf(stop),
                          .estimate = gates_.LeastRate() * Norm(goal_ - gates_.ExitOf(stop))});
    }
    range.end = nodes_.size();
    return range;
}

/// Coming back over the same edge pays only if the other side is cheaper.
bool PointGraph::IsIdleReturn(std::size_t in, std::size_t out) const {
    return gates_.IsEdge(in) && gates_.GetGround().Twin(in) == out &&
           gates_[in].multiplier >= gates_[out].multiplier;
}

void PointGraph::SearchForward(double margin) {
    for (std::size_t gate = gates_.FirstEnd(); gate < gates_.Count(); ++gate) {
        if (gates_[gate].from != kNone) continue;
        const std::size_t point = PointsOn(gate).first;
        nodes_[point].cost[kForward] = 0;
        open_.emplace(nodes_[point].estimate, point);
    }
    while (!open_.empty() && open_.top().first <= limit_) {
        const auto [key, point] = open_.top();
        open_.pop();
        if (key > nodes_[point].cost[kForward] + nodes_[point].estimate) continue;
        if (gates_[nodes_[point].stop.gate].to == kNone) {
            limit_ = std::min(limit_, key * (1 + margin));
        } else {
            ExpandForward(point);
        }
    }
}

void PointGraph::ExpandForward(std::size_t point) {
    const Node from = nodes_[point];
    const Gate& in = gates_[from.stop.gate];
    const Point at = gates_.ExitOf(from.stop);
    const Rules& rules = gates_.GetRules();
    for (const std::size_t out : gates_.OutOf(in.to)) {
        if (IsIdleReturn(from.stop.gate, out)) continue;
        const Range range = PointsOn(out);
        const double paid = from.cost[kForward] + gates_[out].toll;
        for (std::size_t next = range.first; next < range.end; ++next) {
            Node& node = nodes_[next];
            if (node.cost[kForward] <= paid) continue;
            const double cost = paid + in.multiplier * rules.Effort(node.entry - at);
            if (cost >= node.cost[kForward]) continue;
            node.cost[kForward] = cost;
            node.parent[kForward] = point;
            open_.emplace(cost + node.estimate, next);
        }
    }
}

void PointGraph::SearchBackward() {
    for (std::size_t gate = gates_.FirstEnd(); gate < gates_.Count(); ++gate) {
        const std::size_t point = ranges_[gate].first;
        if (gates_[gate].to != kNone || point == kNone || nodes_[point].cost[kForward] > limit_) continue;
        nodes_[point].cost[kBackward] = 0;
        open_.emplace(0, point);
    }
    while (!open_.empty()) {
        const auto [key, point] = open_.top();
        open_.pop();
        if (key == nodes_[point].cost[kBackward] && gates_[nodes_[point].stop.gate].from != kNone)
            ExpandBackward(point);
    }
}

void PointGraph::ExpandBackward(std::size_t point) {
    const Node& to = nodes_[point];
    const Gate& out = gates_[to.stop.gate];
    const double paid = to.cost[kBackward] + out.toll;
    for (const std::size_t in : gates_.Into(out.from)) {
        if (IsIdleReturn(in, to.stop.gate)) continue;
        for (std::size_t before = ranges_[in].first; before < ranges_[in].end; ++before) {
            Node& node = nodes_[before];
            if (node.cost[kBackward] <= paid || node.cost[kForward] + paid > limit_) continue;
            const double cost =
                paid + gates_[in].multiplier * gates_.GetRules().Effort(to.entry - gates_.ExitOf(node.stop));
            if (cost >= node.cost[kBackward] || node.cost[kForward] + cost > limit_) continue;
            node.cost[kBackward] = cost;
            node.parent[kBackward] = point;
            open_.emplace(cost, before);
        }
    }
}

/// True if both searches took the leg between a point and its parent. A route that merely detours to touch
/// the point has no such leg.
bool PointGraph::IsOnBothTrees(std::size_t point, std::size_t way) const {
    const std::size_t parent = nodes_[point].parent[way];
    return parent != kNone && nodes_[parent].parent[1 - way] == point &&
           Norm(nodes_[parent].entry - nodes_[point].entry) > 1e-6;
}

std::vector<std::size_t> PointGraph::Rivals() const {
    constexpr double kDetourHandicap = 1.01;
    std::vector<Queued> ranked;
    for (std::size_t point = 0; point < nodes_.size(); ++point) {
        const double cost = CostThrough(point);
        const Range range = ranges_[nodes_[point].stop.gate];
        if (cost == HUGE_VAL || (point > range.first && CostThrough(point - 1) < cost) ||
            (point + 1 < range.end && CostThrough(point + 1) < cost))
            continue;
        const bool isOwnRoute = IsOnBothTrees(point, kForward) || IsOnBothTrees(point, kBackward);
        ranked.emplace_back(isOwnRoute ? cost : cost * kDetourHandicap, point);
    }
    std::ranges::sort(ranked);
    std::vector<std::size_t> points(ranked.size());
    std::ranges::transform(ranked, points.begin(), &Queued::second);
    return points;
}

std::vector<Stop> PointGraph::RouteThrough(std::size_t point) const {
    std::vector<Stop> stops;
    for (std::size_t at = point; at != kNone; at = nodes_[at].parent[kForward])
        stops.push_back(nodes_[at].stop);
    std::ranges::reverse(stops);
    for (std::size_t at = nodes_[point].parent[kBackward]; at != kNone; at = nodes_[at].parent[kBackward])
        stops.push_back(nodes_[at].stop);
    return stops;
}

std::vector<double> PointGraph::DenserShares(std::size_t gate) const {
    std::vector<double> shares;
    const auto [first, end] = ranges_[gate];
    for (std::size_t point = first; point < end; ++point) {
        const bool isInBand = CostThrough(point) != HUGE_VAL;
        if (point > first && (isInBand || CostThrough(point - 1) != HUGE_VAL))
            shares.push_back((nodes_[point - 1].stop.share + nodes_[point].stop.share) / 2);
        if (isInBand) shares.push_back(nodes_[point].stop.share);
    }
    return shares;
}

}  // namespace wend::test::oracle
