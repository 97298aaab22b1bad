#include "bake/short_walk.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/arithmetic.h"

#include <algorithm>
#include <functional>

namespace wend::detail {
namespace {

double DistanceToSegment(Point a, Point b, Point point) {
    return Sqrt(SquaredDistanceToSegment(a, b, point));
}

}  // namespace

bool ShortWalk::Exists(const End& from, const End& to, float longest) {
    const float rise = to.position.y - from.position.y;
    if (std::abs(rise) >= longest) return false;
    longest_ = Sqrt(longest * longest - rise * rise) * kUnitsPerMetre;
    goal_ = ToLattice(to.position);
    goalTriangle_ = to.triangle;
    leastLengths_.clear();
    open_.clear();
    const Point start = ToLattice(from.position);
    if (Norm(goal_ - start) > longest_) return false;
    if (SeesGoalFrom({0, 0, start}, from.triangle)) return true;
    while (!open_.empty()) {
        PopHeap(open_, std::greater(), &Root::estimate);
        const Root root = open_.back();
        open_.pop_back();
        if (root.length > leastLengths_[mesh_->From(root.edge)]) continue;
        for (std::uint32_t edge = root.edge; edge != kNone; edge = mesh_->Twin(PreviousEdge(edge))) {
            if (SeesGoalFrom(root, edge / 3)) return true;
        }
    }
    return false;
}

/// Looks out from a root through the edges of a triangle that holds it, and offers the corners that it sees.
bool ShortWalk::SeesGoalFrom(const Root& root, std::uint32_t triangle) {
    if (triangle == goalTriangle_) return true;
    cones_.clear();
    for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        OfferCorner(root, edge);
        const Cone cone{edge, mesh_->FromPoint(edge), mesh_->FromPoint(NextEdge(edge))};
        if (Orient(root.at, cone.right, cone.left) > 0) cones_.push_back(cone);
    }
    while (!cones_.empty()) {
        const Cone cone = cones_.back();
        cones_.pop_back();
        const std::uint32_t twin = mesh_->Twin(cone.edge);
        if (twin == kNone) continue;
        const Point a = mesh_->FromPoint(cone.edge);
        const Point b = mesh_->FromPoint(twin);
        if (root.length + DistanceToSegment(a, b, root.at) + DistanceToSegment(a, b, goal_) > longest_)
            continue;
        if (twin / 3 == goalTriangle_ && Orient(root.at, cone.right, goal_) >= 0 &&
            Orient(root.at, cone.left, goal_) <= 0)
            return true;
        const Point apex = mesh_->FromPoint(PreviousEdge(twin));
        const std::int64_t fromRight = Orient(root.at, cone.right, apex);
        const std::int64_t fromLeft = Orient(root.at, cone.left, apex);
        if (fromRight >= 0 && fromLeft <= 0) OfferCorner(root, PreviousEdge(twin));
        if (fromRight > 0) cones_.push_back({NextEdge(twin), cone.right, fromLeft < 0 ? apex : cone.left});
        if (fromLeft < 0)
            cones_.push_back({PreviousEdge(twin), fromRight > 0 ? apex : cone.right, cone.left});
    }
    return false;
}

/// Makes a root of the start of an edge, if a short walk may bend round it.
void ShortWalk::OfferCorner(const Root& root, std::uint32_t edge) {
    const Point at = mesh_->FromPoint(edge);
    const double length = root.length + Norm(at - root.at);
    const double estimate = length + Norm(goal_ - at);
    if (estimate > longest_) return;
    std::uint32_t wall = edge;
    while (mesh_->Twin(wall) != kNone) {
        wall = NextEdge(mesh_->Twin(wall));
        if (wall == edge) return;
    }
    double& least = leastLengths_.try_emplace(mesh_->From(wall), HUGE_VAL).first->second;
    if (length >= least) return;
    least = length;
    open_.push_back({estimate, length, at, wall});
    PushHeap(open_, std::greater(), &Root::estimate);
}

}  // namespace wend::detail
