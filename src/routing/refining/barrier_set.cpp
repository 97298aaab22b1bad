#include "routing/refining/barrier_set.h"
#include "core/maths/elementary.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <optional>

namespace wend::detail {
namespace {

/// Ground that is more metres than this above or below a barrier is another storey.
constexpr double kReachInHeight = 0.75;

/// Whether the point of a line that is nearest to `at` in plan is on the same storey.
bool IsOnStoreyOf(const Location& from, const Location& to, const Location& at) {
    const double share = NearestAlong(from.plan, to.plan, at.plan);
    return std::fabs(Blend(double{from.y}, double{to.y}, share) - at.y) <= kReachInHeight;
}

bool Touches(const Location& from, const Location& to, const Location& post) {
    return IsNearSegment(from.plan, to.plan, post.plan, BarrierSet::kPostRadius) &&
           IsOnStoreyOf(from, to, post);
}

bool IsIn(const Location& at, const Location& post) {
    return Touches(at, at, post);
}

/// A point on the line counts as on its right, so a route cannot cross by stopping there.
bool ChangesSides(const Location& from, const Location& to, Point a, Point b) {
    return (Orient(a, b, from.plan) > 0) != (Orient(a, b, to.plan) > 0);
}

/// How far along a walk it crosses the line between two posts.
std::optional<double> FindCrossing(const Location& from, const Location& to, const Location& left,
                                   const Location& right) {
    if (!ChangesSides(from, to, left.plan, right.plan) || !ChangesSides(left, right, from.plan, to.plan))
        return std::nullopt;
    const auto before = static_cast<double>(Orient(left.plan, right.plan, from.plan));
    const double share = before / (before - static_cast<double>(Orient(left.plan, right.plan, to.plan)));
    const Location at{kNone, PointAlong(from.plan, to.plan, share),
                      Blend(from.y, to.y, static_cast<float>(share))};
    return IsOnStoreyOf(left, right, at) ? std::optional(share) : std::nullopt;
}

}  // namespace

void BarrierSet::Assign(std::span<const Barrier> barriers) {
    lines_.clear();
    bypasses_.clear();
    for (const Barrier& barrier : barriers) {
        const Point left = ToLattice(barrier.left);
        const Point right = ToLattice(barrier.right);
        lines_.push_back({{kNone, left, barrier.left.y}, {kNone, right, barrier.right.y}});
        const Point way = left != right ? right - left : Point{1, 0};
        const Point along = PointAlong({}, way, kBerth / Norm(way));
        const Point across{-along.z, along.x};
        bypasses_.insert(bypasses_.end(), {left - along, left + across, left - across, right + along,
                                           right + across, right - across});
    }
    constexpr std::size_t kFew = 8;
    isSorted_ = lines_.size() > kFew;
    if (!isSorted_) return;
    Sort(lines_, {}, [](const Line& line) { return std::pair(line.left.plan, line.right.plan); });
    Sort(bypasses_.begin(), bypasses_.end());
    bypasses_.erase(std::ranges::unique(bypasses_).begin(), bypasses_.end());
    longest_ = 0;
    for (const auto& [left, right] : lines_)
        longest_ = std::max<std::int64_t>(longest_, std::abs(right.plan.x - left.plan.x));
    longest_ += static_cast<std::int64_t>(kPostRadius) + 1;
}

std::span<const BarrierSet::Line> BarrierSet::LinesNear(Point from, Point to) const {
    if (!isSorted_) return lines_;
    const auto xOf = [](const Line& line) { return std::int64_t{line.left.plan.x}; };
    return {std::ranges::lower_bound(lines_, std::min(from.x, to.x) - longest_, {}, xOf),
            std::ranges::upper_bound(lines_, std::max(from.x, to.x) + longest_, {}, xOf)};
}

std::span<const Point> BarrierSet::BypassesNear(const PlanBox& box) const {
    if (!isSorted_) return bypasses_;
    return {std::ranges::lower_bound(bypasses_, box.min.x, {}, &Point::x),
            std::ranges::upper_bound(bypasses_, box.max.x, {}, &Point::x)};
}

bool BarrierSet::Stops(const Location& from, const Location& to) const {
    const PlanBox near = PlanBox::Between(from.plan, to.plan).Grown(kPostRadius);
    return std::ranges::any_of(LinesNear(from.plan, to.plan), [&](const Line& line) {
        if (!near.Overlaps(PlanBox::Between(line.left.plan, line.right.plan))) return false;
        const auto isStoppedBy = [&](const Location& post) {
            if (!Touches(from, to, post)) return false;
            return (!IsIn(from, post) && !IsIn(to, post)) ||
                   ChangesSides(from, to, line.left.plan, line.right.plan);
        };
        return FindCrossing(from, to, line.left, line.right) || isStoppedBy(line.left) ||
               isStoppedBy(line.right);
    });
}

bool BarrierSet::Stops(const Route& route) const {
    for (std::size_t index = 0; index + 1 < route.size(); ++index) {
        if (route[index].link) continue;
        if (Stops(route[index].location, route[index + 1].location)) return true;
        if (index > 0 && !route[index - 1].link && IsInPost(route[index].location)) return true;
    }
    return false;
}

bool BarrierSet::IsInPost(const Location& at) const {
    return std::ranges::any_of(LinesNear(at.plan, at.plan),
                               [&](const Line& line) { return IsIn(at, line.left) || IsIn(at, line.right); });
}

double BarrierSet::DistanceToNearest(const Location& at) const {
    double least = HUGE_VAL;
    for (const auto& [left, right] : lines_) {
        if (IsOnStoreyOf(left, right, at))
            least = std::min(least, SquaredDistanceToSegment(left.plan, right.plan, at.plan));
    }
    return Sqrt(least);
}

void BarrierSet::AppendMeetings(const Location& from, const Location& to, Vector<double>& shares) const {
    for (const auto& [left, right] : LinesNear(from.plan, to.plan)) {
        if (const std::optional<double> share = FindCrossing(from, to, left, right)) shares.push_back(*share);
        for (const Location& post : {left, right}) {
            if (Touches(from, to, post)) shares.push_back(NearestAlong(from.plan, to.plan, post.plan));
        }
    }
}

}  // namespace wend::detail
