#include "navdata/meshing/outline.h"

#include <algorithm>
#include <string>

#include "core/box_tree.h"
#include "core/maths/elementary.h"
#include "navdata/meshing/mesh_limits.h"
#include "navdata/meshing/rounding.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// True if the point is on the segment. Exact, unlike a distance.
bool LiesOnSegment(Point from, Point to, Point point) {
    return Orient(from, to, point) == 0 && Dot(from - point, to - point) <= 0;
}

bool OutlineMeetsItself(std::span<const Point> outline) {
    const std::size_t count = outline.size();
    const auto corner = [&](std::size_t k) { return outline[k % count]; };
    Vector<PlanBox> sides(count);
    for (std::size_t k = 0; k < count; ++k) sides[k] = PlanBox::Between(corner(k), corner(k + 1));
    BoxTree tree;
    tree.Build(sides);
    bool meets = false;
    for (std::size_t k = 0; k < count && !meets; ++k) {
        const Point a = corner(k);
        const Point b = corner(k + 1);
        tree.ForEachNearSegment(a, b, 0, [&](std::uint32_t other) {
            if (other == k) return;
            const Point c = corner(other);
            const Point d = corner(other + 1);
            const bool touches = other != (k + 1) % count && LiesOnSegment(a, b, c);
            meets = meets || touches || (Separates(a, b, c, d) && Separates(c, d, a, b));
        });
    }
    return meets;
}

Status CheckPrismNumbers(const Prism& prism) {
    if (IsNan(prism.bottom) || IsNan(prism.top) || prism.bottom > prism.top) {
        return Error{ErrorCode::InvalidArgument,
                     "the bottom is above the top, or one of them is not a number"};
    }
    if (prism.outline.size() > kMaxPolygonCorners) {
        return Error{ErrorCode::LimitExceeded,
                     "the outline has more than " + std::to_string(kMaxPolygonCorners) + " corners"};
    }
    if (!std::ranges::all_of(prism.outline,
                             [](Vec2f corner) { return IsInRange({corner.x, 0, corner.z}); })) {
        return Error{ErrorCode::InvalidArgument,
                     "a corner of the outline is not finite or lies beyond 500 km"};
    }
    return {};
}

}  // namespace

LatticePrism::LatticePrism(Vector<Point> corners, float lowest, float highest)
    : outline(std::move(corners)), bottom(lowest), top(highest) {
    PlanBox box;
    for (const Point corner : outline) box.Include(corner);
    box = box.Grown(4 * std::max(RoundingReach(box.min), RoundingReach(box.max)));
    bounds = {ToMetres(box.min, bottom - kHeightSlack), ToMetres(box.max, top + kHeightSlack)};
}

Result<LatticePrism> MakeLatticePrism(const Prism& prism) {
    if (const Status numbers = CheckPrismNumbers(prism); !numbers) return numbers.GetError();
    Vector<Point> outline;
    for (const Vec2f corner : prism.outline) {
        if (outline.empty() || outline.back() != ToLattice(corner)) outline.push_back(ToLattice(corner));
    }
    if (outline.size() > 1 && outline.back() == outline.front()) outline.pop_back();
    if (outline.size() < 3) {
        return Error{ErrorCode::InvalidOutline,
                     "the outline has fewer than three corners a millimetre apart"};
    }
    if (std::ranges::all_of(outline, [&](Point p) { return Orient(outline[0], outline[1], p) == 0; })) {
        return Error{ErrorCode::InvalidOutline, "the outline has no area"};
    }
    if (OutlineMeetsItself(outline))
        return Error{ErrorCode::InvalidOutline, "the outline crosses or touches itself"};

    // The lowest corner is convex, so it tells the winding.
    std::ranges::rotate(outline, std::ranges::min_element(outline, std::less{}));
    if (Orient(outline.back(), outline[0], outline[1]) < 0) std::reverse(outline.begin() + 1, outline.end());
    return LatticePrism(std::move(outline), prism.bottom, prism.top);
}

}  // namespace wend::detail
