#include "support/oracle/oracle_gates.h"

#include <algorithm>

namespace wend::test::oracle {

Gates::Gates(const Ground& ground, const Rules& rules)
    : ground_(ground), rules_(rules), outOf_(ground.Triangles().size()), into_(ground.Triangles().size()) {
    for (std::size_t side = 0; side < ground.SideCount(); ++side) {
        const bool isOpen = ground.MayCross(side, rules);
        const Point tail = ground.Tail(side);
        Add({isOpen ? side / 3 : kNone, isOpen ? ground.Twin(side) / 3 : kNone, tail, tail,
             ground.Head(side) - tail});
        leastRate_ = std::min(leastRate_, rules.multipliers[ground.Triangles()[side / 3].tag]);
    }
    for (const Link& link : ground.Links()) AddLink(link);
    firstEnd_ = gates_.size();
}

void Gates::SetTrip(Point start, Point goal) {
    for (; gates_.size() > firstEnd_; gates_.pop_back()) {
        if (gates_.back().from != kNone) outOf_[gates_.back().from].pop_back();
        if (gates_.back().to != kNone) into_[gates_.back().to].pop_back();
    }
    for (const std::size_t triangle : AllowedUnder(start)) {
        const Point at = ground_.Nearest(triangle, start);
        Add({kNone, triangle, at, at});
    }
    for (const std::size_t triangle : AllowedUnder(goal)) {
        const Point at = ground_.Nearest(triangle, goal);
        Add({triangle, kNone, at, at});
    }
}

double Gates::CostOf(std::span<const Stop> stops) const {
    double cost = 0;
    for (std::size_t end = 1; end < stops.size(); ++end) {
        cost += gates_[stops[end - 1].gate].multiplier *
                    rules_.Effort(EntryOf(stops[end]) - ExitOf(stops[end - 1])) +
                gates_[stops[end].gate].toll;
    }
    return cost;
}

void Gates::Add(Gate gate) {
    if (gate.from != kNone) outOf_[gate.from].push_back(gates_.size());
    if (gate.to != kNone) {
        into_[gate.to].push_back(gates_.size());
        gate.multiplier = rules_.multipliers[ground_.Triangles()[gate.to].tag];
    }
    gates_.push_back(gate);
}

void Gates::AddLink(const Link& link) {
    const double toll = link.cost * rules_.multipliers[link.tag];
    for (const std::size_t from : AllowedUnder(link.from)) {
        for (const std::size_t to : AllowedUnder(link.to)) {
            if (!rules_.MayEnter(ground_.Triangles()[from].tag, link.tag) ||
                !rules_.MayEnter(link.tag, ground_.Triangles()[to].tag))
                continue;
            Add({from, to, ground_.Nearest(from, link.from), ground_.Nearest(to, link.to), {}, toll});
            leastRate_ = std::min(leastRate_, toll / Norm(gates_.back().exit - gates_.back().entry));
        }
    }
}

std::vector<std::size_t> Gates::AllowedUnder(Point p) const {
    constexpr double kRounding = 0.002;
    std::vector<std::size_t> triangles = ground_.Under(p, kRounding);
    std::erase_if(triangles, [&](std::size_t triangle) {
        return rules_.multipliers[ground_.Triangles()[triangle].tag] == HUGE_VAL;
    });
    return triangles;
}

}  // namespace wend::test::oracle
