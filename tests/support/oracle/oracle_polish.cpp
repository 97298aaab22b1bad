#include "support/oracle/oracle_polish.h"

#include <algorithm>
#include <optional>

#include "support/oracle/oracle_slide.h"

namespace wend::test::oracle {
namespace {

/// The end of its edge that a stop is at, if moving there costs less than `nearness`.
std::optional<Point> VertexAt(const Gates& gates, Stop stop, double nearness) {
    const Gate& gate = gates[stop.gate];
    if (!gates.IsEdge(stop.gate) ||
        std::min(stop.share, 1 - stop.share) * Norm(gate.span) * gate.multiplier > nearness)
        return std::nullopt;
    return stop.share < 0.5 ? gates.GetGround().Tail(stop.gate) : gates.GetGround().Head(stop.gate);
}

/// The stops that lead round a vertex from one triangle to another: all at `share`, which picks the way.
std::optional<std::vector<Stop>> WayRound(const Gates& gates, Point vertex, std::size_t from, std::size_t to,
                                          double share) {
    const Ground& ground = gates.GetGround();
    std::vector<Stop> stops;
    for (std::size_t triangle = from; triangle != to;) {
        std::size_t side = 3 * triangle;
        while ((share == 0 ? ground.Tail(side) : ground.Head(side)) != vertex) ++side;
        stops.push_back({side, share});
        triangle = gates[side].to;
        if (triangle == kNone || triangle == from) return std::nullopt;
    }
    return stops;
}

/// Replaces the stops from `first` up to `end`, which are at `vertex`, if another way round it is cheaper.
bool TryOtherWay(const Gates& gates, std::vector<Stop>& stops, std::size_t first, std::size_t end,
                 Point vertex) {
    constexpr std::size_t kNeighbours = 3;
    const std::size_t low = first - std::min(first, kNeighbours);
    const std::size_t high = std::min(end + kNeighbours, stops.size());
    const std::span<const Stop> all(stops);
    for (const double share : {0.0, 1.0}) {
        auto way =
            WayRound(gates, vertex, gates[stops[first].gate].from, gates[stops[end - 1].gate].to, share);
        if (!way || std::ranges::equal(*way, all.subspan(first, end - first), {}, &Stop::gate, &Stop::gate))
            continue;
        way->insert(way->begin(), stops.begin() + low, stops.begin() + first);
        way->insert(way->end(), stops.begin() + end, stops.begin() + high);
        if (Slide(gates, *way) > (1 - 2e-5) * gates.CostOf(all.subspan(low, high - low))) continue;
        stops.insert(stops.erase(stops.begin() + low, stops.begin() + high), way->begin(), way->end());
        return true;
    }
    return false;
}

bool TryOtherWays(const Gates& gates, std::vector<Stop>& stops, double nearness) {
    bool hasChanged = false;
    for (std::size_t first = 1; first + 1 < stops.size();) {
        const std::optional<Point> vertex = VertexAt(gates, stops[first], nearness);
        std::size_t end = first + 1;
        while (vertex && VertexAt(gates, stops[end], nearness) == vertex) ++end;
        const std::size_t rest = stops.size() - end;
        if (vertex && TryOtherWay(gates, stops, first, end, *vertex)) hasChanged = true;
        first = stops.size() - rest;
    }
    return hasChanged;
}

}  // namespace

double Polish(const Gates& gates, std::vector<Stop>& stops) {
    constexpr int kMostPasses = 8;
    double cost = Slide(gates, stops);
    for (int pass = 0; pass < kMostPasses; ++pass) {
        if (!TryOtherWays(gates, stops, 3e-3 * cost / static_cast<double>(stops.size()))) break;
        cost = Slide(gates, stops);
    }
    return cost;
}

}  // namespace wend::test::oracle
