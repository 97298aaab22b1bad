#include "routing/margins/rib_spikes.h"
#include "wend/core/detail/memory.h"

#include <algorithm>

namespace wend::detail {
namespace {

using ThreeKnots = std::span<const RibString::Knot, 3>;

/// Whether the string turns at the middle knot by more than a right angle, and more than the walk does there.
bool IsSpike(const TautWalk& walk, ThreeKnots knots, std::span<const Rib> ribs) {
    const auto placeOf = [&](const RibString::Knot& knot) { return ribs[knot.rib].At(knot.offset); };
    const Vec2d in = placeOf(knots[1]) - placeOf(knots[0]);
    const Vec2d out = placeOf(knots[2]) - placeOf(knots[1]);
    // A kink of a few millimetres is not worth any of the margin.
    constexpr double kLeastEdge = 8;
    if (Dot(in, out) >= 0 || std::min(Length(in), Length(out)) < kLeastEdge) return false;
    const double cosine = Dot(in, out) / (Length(in) * Length(out));
    const std::span<const TautWalk::Leg> legs = walk.Legs();
    for (std::uint32_t leg = ribs[knots[0].rib].leg; leg < ribs[knots[2].rib].leg; ++leg) {
        // The ribs beside a sharp bend may sharpen it a little.
        constexpr double kSharper = 0.1;
        if (Dot(legs[leg].ahead, legs[leg + 1].ahead) < cosine + kSharper) return false;
    }
    return true;
}

/// Halves what the ribs near a spike ask for, or else lets its hinges go. False if neither is to blame.
bool AskForLess(ThreeKnots knots, std::span<Rib> ribs) {
    const double furthest =
        std::max({std::fabs(knots[0].offset), std::fabs(knots[1].offset), std::fabs(knots[2].offset)});
    const double most = furthest / 2;
    const Rib& tip = ribs[knots[1].rib];
    const bool isCaughtOnFarEnd = tip.kind == Rib::Kind::Plain && std::fabs(knots[1].offset) == furthest &&
                                  furthest > std::fabs(tip.LeastOffset());
    if (isCaughtOnFarEnd) return false;
    bool hasChanged = false;
    for (Rib& rib : ribs) {
        if (std::fabs(rib.along - tip.along) > 2 * furthest || std::fabs(rib.LeastOffset()) <= most) continue;
        rib.room = {std::min(rib.room.right, most), std::max(rib.room.left, -most)};
        hasChanged = true;
    }
    if (hasChanged) return true;
    for (const RibString::Knot& knot : knots) {
        if (ribs[knot.rib].kind != Rib::Kind::Hinge) continue;
        ribs[knot.rib].kind = Rib::Kind::Plain;
        hasChanged = true;
    }
    return hasChanged;
}

}  // namespace

bool BluntSpikes(const TautWalk& walk, std::span<const RibString::Knot> knots, Vector<Rib>& ribs) {
    bool hasChanged = false;
    // From the end, so that the knots that are yet to come keep their ribs when one is taken out.
    for (; knots.size() >= 3; knots = knots.first(knots.size() - 1)) {
        const ThreeKnots three = knots.last<3>();
        if (ribs[three[1].rib].kind == Rib::Kind::Fixed || !IsSpike(walk, three, ribs)) continue;
        hasChanged = true;
        // Inside several bends ribs cross, and the string has to go back to pass them in order.
        if (!AskForLess(three, ribs)) ribs.erase(ribs.begin() + three[1].rib);
        knots = knots.first(knots.size() - 1);
    }
    return hasChanged;
}

}  // namespace wend::detail
