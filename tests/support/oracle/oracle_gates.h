#pragma once

#include <span>
#include <vector>

#include "support/oracle/oracle_ground.h"

namespace wend::test::oracle {

/// An allowed way out of one triangle and into another: an edge, a link, or an end of the trip.
struct Gate {
    std::size_t from = kNone;  ///< The triangle that it leaves; none at the start.
    std::size_t to = kNone;    ///< The triangle that it enters; none at the goal.
    Point entry;               ///< Where it is entered, at share 0.
    Point exit;                ///< Where it is left, at share 0. Only a link's differs from the entry.
    Point span;                ///< From share 0 to share 1. Zero unless it is an edge.
    double toll = 0;           ///< The cost of passing.
    double multiplier = 1;     ///< That of the triangle that it enters.
};

/// A place at which a route passes a gate.
struct Stop {
    std::size_t gate = 0;
    double share = 0;
};

/// Every gate of some ground under some rules. Those of edges have the numbers of their sides.
class Gates {
public:
    /// Both must outlive it.
    Gates(const Ground& ground, const Rules& rules);

    /// Replaces the gates at the trip's ends. An end on a border is on both sides of it.
    void SetTrip(Point start, Point goal);

    [[nodiscard]] const Ground& GetGround() const { return ground_; }
    [[nodiscard]] const Rules& GetRules() const { return rules_; }
    [[nodiscard]] std::size_t Count() const { return gates_.size(); }
    [[nodiscard]] const Gate& operator[](std::size_t gate) const { return gates_[gate]; }
    [[nodiscard]] bool IsEdge(std::size_t gate) const { return gate < ground_.SideCount(); }
    /// The gates from here on are the trip's ends.
    [[nodiscard]] std::size_t FirstEnd() const { return firstEnd_; }
    [[nodiscard]] std::span<const std::size_t> OutOf(std::size_t triangle) const { return outOf_[triangle]; }
    [[nodiscard]] std::span<const std::size_t> Into(std::size_t triangle) const { return into_[triangle]; }
    /// No route costs less than this for each metre between its ends.
    [[nodiscard]] double LeastRate() const { return leastRate_; }

    [[nodiscard]] Point EntryOf(Stop stop) const {
        return gates_[stop.gate].entry + gates_[stop.gate].span * stop.share;
    }
    [[nodiscard]] Point ExitOf(Stop stop) const {
        return gates_[stop.gate].exit + gates_[stop.gate].span * stop.share;
    }
    /// From leaving the first stop to leaving the last.
    [[nodiscard]] double CostOf(std::span<const Stop> stops) const;

private:
    void Add(Gate gate);
    void AddLink(const Link& link);
    [[nodiscard]] std::vector<std::size_t> AllowedUnder(Point p) const;

    const Ground& ground_;
    const Rules& rules_;
    std::vector<Gate> gates_;
    std::vector<std::vector<std::size_t>> outOf_;
    std::vector<std::vector<std::size_t>> into_;
    std::size_t firstEnd_ = 0;
    double leastRate_ = HUGE_VAL;
};

}  // namespace wend::test::oracle
