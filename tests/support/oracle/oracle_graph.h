#pragma once

#include <functional>
#include <queue>
#include <span>
#include <vector>

#include "support/oracle/oracle_gates.h"

namespace wend::test::oracle {

/// Points on the gates, joined across each triangle, and searched from both ends of a trip. That gives the
/// cheapest route through every point of the band: those through which it is within a margin of the best.
class PointGraph {
public:
    /// Gives the shares of an edge's points, in order.
    using Sampler = std::function<std::vector<double>(std::size_t gate)>;

    PointGraph(const Gates& gates, Point goal, Sampler sampler, double margin);

    /// The points that may lie on a route of their own, the most promising first. Empty if there is no route.
    [[nodiscard]] std::vector<std::size_t> Rivals() const;
    [[nodiscard]] double CostThrough(std::size_t point) const {
        return nodes_[point].cost[kForward] + nodes_[point].cost[kBackward];
    }
    [[nodiscard]] std::vector<Stop> RouteThrough(std::size_t point) const;
    /// The shares of a gate's points in the band, and those halfway to their neighbours.
    [[nodiscard]] std::vector<double> DenserShares(std::size_t gate) const;

private:
    static constexpr std::size_t kForward = 0;
    static constexpr std::size_t kBackward = 1;

    struct Node {
        Stop stop;
        Point entry;
        /// From the start to leaving this point, and from there to the goal.
        std::array<double, 2> cost{HUGE_VAL, HUGE_VAL};
        std::array<std::size_t, 2> parent{kNone, kNone};
        double estimate = 0;
    };
    struct Range {
        std::size_t first = kNone;
        std::size_t end = kNone;
    };
    using Queued = std::pair<double, std::size_t>;

    Range PointsOn(std::size_t gate);
    [[nodiscard]] bool IsIdleReturn(std::size_t in, std::size_t out) const;
    [[nodiscard]] bool IsOnBothTrees(std::size_t point, std::size_t way) const;
    void SearchForward(double margin);
    void SearchBackward();
    void ExpandForward(std::size_t point);
    void ExpandBackward(std::size_t point);

    const Gates& gates_;
    Point goal_;
    Sampler sampler_;
    std::vector<Range> ranges_;
    std::vector<Node> nodes_;
    std::priority_queue<Queued, std::vector<Queued>, std::greater<>> open_;
    double limit_ = HUGE_VAL;
};

}  // namespace wend::test::oracle
