#include "routing/margins/rib_easing.h"
#include "core/maths/elementary.h"
#include "wend/core/detail/memory.h"

#include <cmath>

namespace wend::detail {
namespace {

/// How much of its margin the walk regains for each metre along.
constexpr double kRegain = 0.5;

/// Lets a rib leave the walk nearer to where it was, with no more than this to spare.
void Relax(Rib& rib, double spare) {
    if (rib.spare <= spare || rib.spare == HUGE_VAL) return;
    const double more = rib.spare - spare;
    rib.spare = spare;
    if (rib.room.right > 0) rib.room.right = std::max(0.0, rib.room.right - more);
    if (rib.room.left < 0) rib.room.left = std::min(0.0, rib.room.left + more);
}

Rib RibBetween(const Rib& from, const Rib& to, double share) {
    const Vec2d left = from.left + (to.left - from.left) * share;
    return {
        .foot = from.foot + (to.foot - from.foot) * share,
        .left = left * (1 / std::max(Length(left), 1e-9)),
        .room = {Blend(from.room.right, to.room.right, share), Blend(from.room.left, to.room.left, share)},
        .spare = std::min(from.spare, to.spare),
        .along = Blend(from.along, to.along, share),
        .y = Blend(from.y, to.y, static_cast<float>(share)),
        .leg = std::max(from.leg, to.leg)};
}

/// Eases in the order of `ribs`, and gives `reversed` the result in the other order.
void EaseOnward(const Vector<Rib>& ribs, Vector<Rib>& reversed) {
    constexpr double kLeastApart = 16;
    reversed.assign(1, ribs.front());
    double spare = HUGE_VAL;
    for (std::size_t index = 1; index < ribs.size(); ++index) {
        const Rib& before = ribs[index - 1];
        Rib rib = ribs[index];
        const double apart = std::fabs(rib.along - before.along);
        // Ribs are far apart along a plain wall, and one is needed where the margin is whole again.
        const double whole = before.spare > spare && !rib.isNarrow ? (before.spare - spare) / kRegain : 0;
        if (whole > kLeastApart && whole + kLeastApart < apart)
            reversed.push_back(RibBetween(before, rib, whole / apart));
        const double round = Length(rib.left - before.left) * std::fabs(reversed.back().LeastOffset());
        spare += kRegain * (apart + round);
        Relax(rib, spare);
        if (rib.isNarrow) spare = std::min(spare, rib.spare);
        reversed.push_back(rib);
    }
    std::ranges::reverse(reversed);
}

}  // namespace

void EaseBesideNarrows(Vector<Rib>& ribs, Vector<Rib>& other) {
    if (std::ranges::none_of(ribs, &Rib::isNarrow)) return;
    EaseOnward(ribs, other);
    EaseOnward(other, ribs);
}

}  // namespace wend::detail
