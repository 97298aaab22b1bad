#include "routing/refining/taut_line.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace wend::detail {
namespace {

/// Sliding ignores the gates between borders, so it alternates with pulling taut until they agree.
constexpr int kMostSettlingPasses = 8;

/// The right and left bounds of a funnel through one gate. Rounding can put a start just behind its first
/// gate, and it then sees the gate end-on.
std::pair<Vec2d, Vec2d> FirstView(Vec2d right, Vec2d left) {
    if (Cross(right, left) >= 0) return {right, left};
    const Vec2d nearer = Dot(left, left) < Dot(right, right) ? left : right;
    return {nearer, nearer};
}

/// A gate both in space and in the plane, about which the faces beside it are turned into the plane.
class Hinge {
public:
    [[gnu::always_inline]] Hinge(const Corridor& corridor, const Gate& gate, Vec2d flatRight, Vec2d flatLeft)
        : corridor_(corridor),
          gate_(gate),
          flatRight_(flatRight),
          flatLeft_(flatLeft),
          right_(corridor.Right(gate)),
          axis_(corridor.Left(gate) - right_),
          flat_(flatLeft - flatRight),
          scale_(1 / Sqrt(Dot(axis_, axis_) * Dot(flat_, flat_))) {}

    /// Where a point of the face after the gate lies in the plane; with `side` -1, one of the face before it.
    [[gnu::always_inline]] [[nodiscard]] Vec2d Place(Point plan, float y, double side = 1) const {
        // A corner that gates share must be exactly the same point in each.
        if (plan == gate_.right) return flatRight_;
        if (plan == gate_.left) return flatLeft_;
        const Spot offset = Spot::Of(plan, y, corridor_.start) - right_;
        const Spot normal{axis_.plan * offset.y - offset.plan * axis_.y, Cross(axis_.plan, offset.plan)};
        const double depth = side * Sqrt(Dot(normal, normal));
        return flatRight_ + (flat_ * Dot(axis_, offset) + Vec2d{flat_.z, -flat_.x} * depth) * scale_;
    }

private:
    const Corridor& corridor_;
    const Gate& gate_;
    Vec2d flatRight_;
    Vec2d flatLeft_;
    Spot right_;
    Spot axis_;
    Vec2d flat_;
    double scale_;
};

/// A funnel that sees two gates end-on, in one line, cannot tell that it must turn between them.
int DoublesBack(const Gate& before, const Gate& gate) {
    const Point rail = before.left - before.right;
    if (Cross(rail, gate.left - gate.right) != 0 || Cross(rail, gate.left - before.right) != 0) return 0;
    if (Dot(rail, gate.right - before.left) > 0) return 1;
    return Dot(rail, gate.left - before.right) < 0 ? -1 : 0;
}

}  // namespace

void TautLine::Unfold(const Corridor& corridor) {
    const Vector<Gate>& gates = corridor.gates;
    flat_.resize(gates.size());
    start_ = {};
    end_ = corridor.End().plan;
    if (!corridor.HasCreases()) {
        for (std::size_t index = 0; index < gates.size(); ++index)
            flat_[index] = {corridor.Right(gates[index]).plan, corridor.Left(gates[index]).plan};
        return;
    }
    const auto hingeAt = [&](std::size_t index) {
        return Hinge(corridor, gates[index], flat_[index].right, flat_[index].left);
    };
    const Spot first = corridor.Left(gates[0]) - corridor.Right(gates[0]);
    flat_[0] = {{}, {0, Sqrt(Dot(first, first))}};
    start_ = hingeAt(0).Place(corridor.start.plan, corridor.start.y, -1);
    for (std::size_t index = 1; index < gates.size(); ++index) {
        const Hinge hinge = hingeAt(index - 1);
        const Gate& gate = gates[index];
        flat_[index] = {hinge.Place(gate.right, gate.rightY), hinge.Place(gate.left, gate.leftY),
                        DoublesBack(gates[index - 1], gate)};
    }
    end_ = hingeAt(gates.size() - 1).Place(corridor.end.plan, corridor.end.y);
}

double TautLine::GainOfStraightening(const Rules& rules, const Corridor& corridor) const {
    const Vector<Edge>& edges = rules.Layer().edges;
    const Vector<Bend>& bends = corridor.bends;
    double gain = 0;
    for (std::size_t index = 0; index < bends.size(); ++index) {
        const Gate& gate = corridor.gates[bends[index].gate];
        if (gate.IsBorder()) return HUGE_VAL;
        const std::uint32_t vertex =
            edges[bends[index].along == 0 ? gate.edge : edges[gate.edge].twin].vertex;
        if ((rules.mesh->vertices[vertex].flags & Vertex::kOnWall) != 0) continue;
        const Vec2d before = index == 0 ? start_ : PositionOf(bends[index - 1]);
        const Vec2d after = index + 1 == bends.size() ? end_ : PositionOf(bends[index + 1]);
        const Vec2d at = PositionOf(bends[index]);
        gain += gate.before * (Length(at - before) + Length(after - at) - Length(after - before));
    }
    return gain;
}

double TautLine::Settle(Corridor& corridor) {
    Unfold(corridor);
    bool hasBorders = false;
    for (Gate& gate : corridor.gates) {
        if (!gate.IsBorder()) continue;
        hasBorders = true;
        const double gap = SlidingSolver::kEndGap / Norm(gate.left - gate.right);
        gate.along = std::clamp(gate.along, gap, 1 - gap);
    }
    double least = PullTaut(corridor);
    if (!hasBorders) return least;

    Vector<Bend>& bends = corridor.bends;
    bestBends_ = bends;
    earlierBends_.clear();
    for (int pass = 0; pass < kMostSettlingPasses; ++pass) {
        Slide(corridor);
        earlierBends_ = bends;
        if (const double cost = PullTaut(corridor); cost <= least) {
            least = cost;
            bestBends_ = bends;
        }
        if (std::ranges::equal(bends, earlierBends_, {}, &Bend::gate, &Bend::gate)) break;
    }
    bends = bestBends_;
    for (const Bend& bend : bends) corridor.gates[bend.gate].along = bend.along;
    return least;
}

void TautLine::PlaceCrossings(Corridor& corridor) const {
    Vec2d from = start_;
    auto next = corridor.bends.begin();
    for (std::uint32_t index = 0; index < flat_.size(); ++index) {
        const bool isLastLeg = next == corridor.bends.end();
        const Vec2d to = isLastLeg ? end_ : PositionOf(*next);
        if (!isLastLeg && next->gate == index) {
            corridor.gates[index].along = next++->along;
            from = to;
            continue;
        }
        const Vec2d right = flat_[index].right;
        const Vec2d rail = flat_[index].left - right;
        const double across = Cross(to - from, rail);
        // A leg that runs along the gate crosses it as early as it can.
        const bool runsAlong = across * across <= 1e-12 * Dot(to - from, to - from) * Dot(rail, rail);
        const double along =
            runsAlong ? Dot(from - right, rail) / Dot(rail, rail) : Cross(to - from, from - right) / across;
        corridor.gates[index].along = std::clamp(along, 0.0, 1.0);
    }
}

/// Finds the bends of the shortest line between each border crossing and the next, and returns its cost.
double TautLine::PullTaut(Corridor& corridor) {
    const Vector<Gate>& gates = corridor.gates;
    Vector<Bend>& bends = corridor.bends;
    bends.clear();
    Vec2d apex = start_;
    std::uint32_t first = 0;
    for (std::uint32_t index = 0; index < gates.size(); ++index) {
        if (!gates[index].IsBorder()) continue;
        const Bend crossing{index, gates[index].along};
        const Vec2d target = PositionOf(crossing);
        if (first < index) PullRunTaut(bends, apex, first, index, target);
        bends.push_back(crossing);
        apex = target;
        first = index + 1;
    }
    PullRunTaut(bends, apex, first, static_cast<std::uint32_t>(gates.size()), end_);

    double cost = 0;
    double multiplier = corridor.firstMultiplier;
    Vec2d from = start_;
    for (const Bend& bend : bends) {
        cost += multiplier * Length(PositionOf(bend) - from);
        from = PositionOf(bend);
        multiplier = gates[bend.gate].after;
    }
    return cost + multiplier * Length(end_ - from);
}

/// The funnel algorithm, through the gates from `first` up to `end`.
void TautLine::PullRunTaut(Vector<Bend>& bends, Vec2d apex, std::uint32_t first, std::uint32_t end,
                           Vec2d target) {
    Vec2d left;
    Vec2d right;
    std::uint32_t leftGate = kNone;
    std::uint32_t rightGate = kNone;
    const FlatGate last{target, target};
    for (std::uint32_t index = first; index <= end; ++index) {
        const FlatGate& next = index < end ? flat_[index] : last;
        const Vec2d nextLeft = next.left - apex;
        const Vec2d nextRight = next.right - apex;
        if (leftGate == kNone) {
            const bool holdsApex = Cross(nextRight, nextLeft) <= 0 && Dot(nextRight, nextLeft) <= 0;
            if (holdsApex) continue;
            std::tie(right, left) = FirstView(nextRight, nextLeft);
            leftGate = rightGate = index;
            continue;
        }
        const bool turnsLeft = Cross(left, nextRight) > 0 || (next.doublesBack > 0 && leftGate + 1 == index);
        if (turnsLeft || Cross(right, nextLeft) < 0 || (next.doublesBack < 0 && rightGate + 1 == index)) {
            index = turnsLeft ? leftGate : rightGate;
            bends.push_back({index, static_cast<double>(turnsLeft)});
            apex = PositionOf(bends.back());
            leftGate = kNone;
            continue;
        }
        if (Cross(right, nextRight) >= 0) std::tie(right, rightGate) = std::pair(nextRight, index);
        if (Cross(left, nextLeft) <= 0) std::tie(left, leftGate) = std::pair(nextLeft, index);
    }
}

/// Slides each run of border crossings between two fixed bends, unless the pass before did just that.
void TautLine::Slide(Corridor& corridor) {
    Vector<Gate>& gates = corridor.gates;
    const Vector<Bend>& bends = corridor.bends;
    chain_.assign(1, {.origin = start_, .multiplier = corridor.firstMultiplier});
    std::size_t earlier = 0;
    bool isNew = earlierBends_.empty();
    for (std::size_t index = 0; index <= bends.size(); ++index) {
        const bool isEnd = index == bends.size();
        const std::uint32_t number = isEnd ? kNone : bends[index].gate;
        for (; earlier < earlierBends_.size() && earlierBends_[earlier].gate < number; ++earlier)
            isNew = true;
        const bool wasThere =
            isEnd || (earlier < earlierBends_.size() && earlierBends_[earlier].gate == number);
        earlier += wasThere ? 1 : 0;
        if (!isEnd && gates[number].IsBorder()) {
            const Gate& gate = gates[number];
            const Vec2d rail = flat_[number].left - flat_[number].right;
            const double length = Length(rail);
            chain_.push_back(
                {flat_[number].right, rail * (1 / length), length, gate.along * length, gate.after});
            continue;
        }
        const Slider fixed{.origin = isEnd ? end_ : PositionOf(bends[index]),
                           .multiplier = isEnd ? 1 : gates[number].after};
        if (chain_.size() > 1 && (isNew || !wasThere)) {
            chain_.push_back(fixed);
            solver_.Solve(chain_, kSlidingPrecision);
            for (std::size_t inner = 1; inner + 1 < chain_.size(); ++inner) {
                gates[bends[index + inner + 1 - chain_.size()].gate].along =
                    chain_[inner].along / chain_[inner].length;
            }
        }
        chain_.assign(1, fixed);
        isNew = !wasThere;
    }
}

}  // namespace wend::detail
