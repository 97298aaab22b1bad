#include "routing/margins/rib_string.h"

#include <algorithm>

#include "core/maths/elementary.h"
#include "routing/margins/taut_walk.h"

namespace wend::detail {

std::span<const RibString::Knot> RibString::Pull(std::span<const Rib> ribs, double stray) {
    ReserveForUsualRoute(gates_, knots_);
    gates_.clear();
    for (const Rib& rib : ribs) gates_.push_back({{}, {}, rib.room});
    if (std::ranges::count(ribs, Rib::Kind::Hinge, &Rib::kind) != 0) PlaceHinges(ribs);
    for (std::size_t index = 0; index < ribs.size(); ++index) {
        Gate& gate = gates_[index];
        gate.right = ribs[index].At(gate.room.right);
        gate.left = ribs[index].At(gate.room.left);
    }
    PullThroughGates();
    DropSlightBends(ribs, stray);
    return knots_;
}

/// Pulled in plan, the string would cut across the dear ground or the hill that a hinge goes round. So it is
/// first pulled along the walk as if that were straight, and each hinge is held where it passes then.
void RibString::PlaceHinges(std::span<const Rib> ribs) {
    double along = -1;
    for (std::size_t index = 0; index < ribs.size(); ++index) {
        along = std::max(ribs[index].along, along + 1);
        gates_[index].right = {along, ribs[index].room.right};
        gates_[index].left = {along, ribs[index].room.left};
    }
    PullThroughGates();
    for (std::size_t knot = 1; knot < knots_.size(); ++knot) {
        const Knot& from = knots_[knot - 1];
        const Knot& to = knots_[knot];
        const double begin = gates_[from.rib].left.x;
        for (std::uint32_t index = from.rib + 1; index <= to.rib; ++index) {
            if (ribs[index].kind != Rib::Kind::Hinge) continue;
            const double share = (gates_[index].left.x - begin) / (gates_[to.rib].left.x - begin);
            const double offset = Blend(from.offset, to.offset, share);
            gates_[index].room = {offset, offset};
        }
    }
}

/// The funnel algorithm.
void RibString::PullThroughGates() {
    knots_.assign(1, {});
    Vec2d apex = gates_.front().left;
    std::uint32_t right = 1;
    std::uint32_t left = 1;
    const auto last = static_cast<std::uint32_t>(gates_.size() - 1);
    for (std::uint32_t index = 2; index <= last; ++index) {
        const Gate& gate = gates_[index];
        const Vec2d rightSide = gates_[right].right - apex;
        const Vec2d leftSide = gates_[left].left - apex;
        const bool bendsLeft = Cross(leftSide, gate.right - apex) > 0;
        const bool bendsRight = Cross(rightSide, gate.left - apex) < 0;
        if (!bendsLeft && !bendsRight) {
            if (Cross(rightSide, gate.right - apex) >= 0) right = index;
            if (Cross(leftSide, gate.left - apex) <= 0) left = index;
            continue;
        }
        const bool isLeft = bendsLeft && (!bendsRight || left <= right);
        const std::uint32_t bend = isLeft ? left : right;
        knots_.push_back({bend, isLeft ? gates_[bend].room.left : gates_[bend].room.right});
        apex = isLeft ? gates_[bend].left : gates_[bend].right;
        right = left = index = bend + 1;
    }
    knots_.push_back({last, 0});
}

void RibString::DropSlightBends(std::span<const Rib> ribs, double stray) {
    const auto placeOf = [&](const Knot& knot) { return ribs[knot.rib].At(knot.offset); };
    const auto isNear = [&](Vec2d from, Vec2d to, const Knot& knot) {
        const Vec2d chord = to - from;
        const Vec2d offset = placeOf(knot) - from;
        const double share = std::clamp(Dot(offset, chord) / std::max(Dot(chord, chord), 1e-9), 0.0, 1.0);
        // Where there is little room, as little may be given away.
        const double room = std::max(0.25, std::fabs(knot.offset) / 32);
        return Length(offset - chord * share) <= std::min(stray, room);
    };
    std::size_t kept = 0;
    std::size_t firstDropped = 1;
    for (std::size_t index = 1; index < knots_.size(); ++index) {
        const bool isNeedless =
            index + 1 < knots_.size() &&
            std::all_of(&knots_[firstDropped], &knots_[index + 1], [&](const Knot& dropped) {
                return isNear(placeOf(knots_[kept]), placeOf(knots_[index + 1]), dropped);
            });
        if (isNeedless) continue;
        knots_[++kept] = knots_[index];
        firstDropped = index + 1;
    }
    knots_.resize(kept + 1);
}

}  // namespace wend::detail
