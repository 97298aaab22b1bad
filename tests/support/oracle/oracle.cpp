#include "support/oracle/oracle.h"

#include <algorithm>
#include <map>
#include <memory>

#include "support/oracle/oracle_graph.h"
#include "support/oracle/oracle_polish.h"

namespace wend::test::oracle {
namespace {

/// Adds points that gather toward the place on an edge nearest to `focus`, until they are `spacing` apart.
/// Their offsets are the same on every edge, so they face each other across a thin road.
void AddSharesNear(const Gate& gate, Point focus, double finest, double spacing,
                   std::vector<double>& shares) {
    constexpr double kGrowth = 1.7;
    const double length = Norm(gate.span.Flat());
    const double distance = DistanceToSegment(gate.entry, gate.entry + gate.span, focus);
    if (distance > 2 * spacing) return;
    const double foot = FootShare(gate.entry, gate.entry + gate.span, focus);
    const auto add = [&](double share) {
        if (share > 0 && share < 1) shares.push_back(share);
    };
    add(foot);
    double offset = finest;
    while (offset < 1.5 * spacing) {
        if (offset > distance / 4) {
            add(foot - offset / length);
            add(foot + offset / length);
        }
        offset *= kGrowth;
    }
}

std::vector<double> InOrder(std::vector<double> shares) {
    std::ranges::sort(shares);
    shares.erase(std::unique(shares.begin(), shares.end(), [](double a, double b) { return b - a < 1e-9; }),
                 shares.end());
    return shares;
}

/// Polishes the routes of one trip, and keeps the best.
class Contest {
public:
    explicit Contest(const Gates& gates) : gates_(gates) {}

    /// Tries the graph's best route, and up to `count` in all that each have a leg that is new.
    void TryRivals(const PointGraph& graph, int count) {
        for (const std::size_t point : graph.Rivals()) {
            std::vector<Stop> stops = graph.RouteThrough(point);
            if (!NoteLegs(stops) && graph.CostThrough(point) > cost_ * (1 - 1e-6)) continue;
            const double cost = Polish(gates_, stops);
            NoteLegs(stops);
            if (cost < 1.02 * cost_) {
                for (const Stop stop : stops) polished_[stop.gate].push_back(stop.share);
            }
            if (cost < cost_) {
                cost_ = cost;
                best_ = stops;
            }
            if (--count == 0) return;
        }
    }

    /// Adds the places at which good routes have passed a gate.
    [[nodiscard]] std::vector<double> WithPolished(std::size_t gate, std::vector<double> shares) const {
        const auto found = polished_.find(gate);
        if (found == polished_.end()) return shares;
        for (const double share : found->second) {
            const auto isClose = [&](double other) {
                return std::fabs(other - share) * Norm(gates_[gate].span) * gates_[gate].multiplier <
                       1e-5 * cost_;
            };
            if (std::ranges::none_of(shares, isClose)) shares.push_back(share);
        }
        return InOrder(std::move(shares));
    }

    [[nodiscard]] Route Winner() const {
        Route route{cost_, {}};
        for (const Stop stop : best_) {
            const bool isLink = !gates_.IsEdge(stop.gate) && stop.gate < gates_.FirstEnd();
            if (isLink) route.polyline.push_back({gates_.EntryOf(stop), true});
            route.polyline.push_back({gates_.ExitOf(stop), false});
        }
        return route;
    }

private:
    /// True if a leg with some length joins two gates that no earlier route did.
    bool NoteLegs(const std::vector<Stop>& stops) {
        bool isNew = false;
        for (std::size_t end = 1; end < stops.size(); ++end) {
            if (Norm(gates_.EntryOf(stops[end]) - gates_.ExitOf(stops[end - 1])) > 1e-6 &&
                legs_.emplace(stops[end - 1].gate, stops[end].gate).second)
                isNew = true;
        }
        return isNew;
    }

    const Gates& gates_;
    std::set<std::pair<std::size_t, std::size_t>> legs_;
    std::map<std::size_t, std::vector<double>> polished_;
    std::vector<Stop> best_;
    double cost_ = HUGE_VAL;
};

}  // namespace

Oracle::Oracle(const Ground& ground, const Rules& rules, const Thoroughness& thoroughness)
    : gates_(ground, rules), thoroughness_(thoroughness), shares_(ground.SideCount()) {
    const int pieces = thoroughness.piecesPerEdge;
    for (std::vector<double>& shares : shares_) {
        for (int piece = 0; piece <= pieces; ++piece) shares.push_back(1.0 * piece / pieces);
    }
    for (std::size_t side = 0; side < ground.SideCount(); ++side) {
        for (int piece = 0; piece < pieces; ++piece) {
            if (piece == 0 || ground.Twin(side) != kNone) AddAcrossSlivers(side, 1.0 * piece / pieces);
        }
    }
}

/// Gives a point a partner on each side of its triangle that is much nearer to it than that side's points
/// are, and goes on from there. Without partners, crossing a thin triangle would take a long detour.
void Oracle::AddAcrossSlivers(std::size_t side, double share) {
    const Ground& ground = gates_.GetGround();
    const Point at = gates_.EntryOf({side, share});
    for (const std::size_t step : {1U, 2U}) {
        const std::size_t other = side - side % 3 + (side + step) % 3;
        const std::size_t twin = ground.Twin(other);
        const double foot = FootShare(ground.Tail(other), ground.Head(other), at);
        if (twin == kNone || foot <= 0 || foot >= 1) continue;
        const double reach = std::max(Norm(gates_.EntryOf({other, foot}) - at) / Norm(gates_[other].span),
                                      0.02 / thoroughness_.piecesPerEdge);
        if (std::ranges::any_of(shares_[other],
                                [&](double known) { return std::fabs(known - foot) < reach; }))
            continue;
        shares_[other].push_back(foot);
        shares_[twin].push_back(1 - foot);
        AddAcrossSlivers(twin, 1 - foot);
    }
}

std::vector<double> Oracle::FirstShares(std::size_t side, Point from, Point to) const {
    const Gate& gate = gates_[side];
    const double spacing = Norm(gate.span) / thoroughness_.piecesPerEdge;
    const double finest = std::max(0.02 * std::min(Norm(to - from), 100.0), 0.002);
    std::vector<double> shares = shares_[side];
    AddSharesNear(gate, from, finest, spacing, shares);
    AddSharesNear(gate, to, finest, spacing, shares);
    for (std::size_t link = gates_.GetGround().SideCount(); link < gates_.FirstEnd(); ++link) {
        AddSharesNear(gate, gates_[link].entry, finest, spacing, shares);
        AddSharesNear(gate, gates_[link].exit, finest, spacing, shares);
    }
    return InOrder(std::move(shares));
}

Route Oracle::BestRoute(Point from, Point to) {
    gates_.SetTrip(from, to);
    if (gates_.Count() == gates_.FirstEnd()) return {};
    const Point goal = gates_[gates_.Count() - 1].entry;
    Contest contest(gates_);
    std::unique_ptr<PointGraph> graph;
    const auto sample = [&](std::size_t gate) {
        return graph ? contest.WithPolished(gate, graph->DenserShares(gate)) : FirstShares(gate, from, to);
    };
    double margin = thoroughness_.margin;
    for (int round = 0; round < thoroughness_.rounds; ++round) {
        graph = std::make_unique<PointGraph>(gates_, goal, sample, margin);
        contest.TryRivals(*graph, thoroughness_.rivalsPerRound);
        margin /= 4;
    }
    return contest.Winner();
}

}  // namespace wend::test::oracle
