#pragma once

#include <span>

#include "core/box_tree.h"
#include "core/memory/heap_bytes.h"
#include "routing/refining/route.h"
#include "wend/core/detail/memory.h"
#include "wend/query/detail/barrier.h"

namespace wend::detail {

/// Says which straight walks some barriers stop. It knows nothing of the mesh, so no edit can outdate it.
///
/// A barrier is a line with a post at each end. The posts seal it against walls that it just fails to touch.
class BarrierSet {
public:
    /// In lattice units: 2 cm.
    static constexpr double kPostRadius = 20;
    /// Straight walks between points this far from a post, a quarter turn apart, clear it.
    static constexpr double kBerth = 3 * kPostRadius;

    /// All ends must be in range.
    void Assign(std::span<const Barrier> barriers);

    /// A walk that starts or ends in a post is stopped only if it changes sides.
    [[nodiscard]] bool Stops(const Location& from, const Location& to) const;
    /// Whether it stops a walked edge of the route, or the route bends in a post.
    [[nodiscard]] bool Stops(const Route& route) const;
    [[nodiscard]] bool IsInPost(const Location& at) const;
    /// In plan and in lattice units. Infinite if none is on that storey.
    [[nodiscard]] double DistanceToNearest(const Location& at) const;
    /// Appends where barriers meet a line, from 0 at its start to 1 at its end.
    void AppendMeetings(const Location& from, const Location& to, Vector<double>& shares) const;
    /// Points in plan beside and beyond each post, by which a route can pass it. They need not be on ground.
    /// All that are in the box are among them.
    [[nodiscard]] std::span<const Point> BypassesNear(const PlanBox& box) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(lines_, bypasses_); }

private:
    struct Line {
        Location left;
        Location right;
    };

    /// Those that may reach a walk between two points.
    [[nodiscard]] std::span<const Line> LinesNear(Point from, Point to) const;

    bool isSorted_ = false;     ///< Both lists are, along x. A few are quicker to go through as they are.
    std::int64_t longest_ = 0;  ///< How far a line reaches along x from its left end, with its posts.
    Vector<Line> lines_;
    Vector<Point> bypasses_;
};

}  // namespace wend::detail
