#include "navdata/meshing/outline_shape.h"

#include "navdata/meshing/rounding.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

OutlineShape::OutlineShape(std::span<const Point> corners) : corners_(corners) {
    Vector<PlanBox> sides(corners.size());
    for (std::size_t k = 0; k < corners.size(); ++k) {
        sides[k] = PlanBox::Between(Corner(k), Corner(k + 1));
        bounds_.Include(corners[k]);
    }
    sides_.Build(sides);
    reach_ = std::max(RoundingReach(bounds_.min), RoundingReach(bounds_.max));
}

bool OutlineShape::IsOnSide(std::size_t side, Point point) const {
    const Point from = Corner(side);
    const Point to = Corner(side + 1);
    const auto isBeyond = [this](std::int32_t at, std::int32_t a, std::int32_t b) {
        return std::max(std::min(a, b) - at, at - std::max(a, b)) > reach_;
    };
    if (isBeyond(point.x, from.x, to.x) || isBeyond(point.z, from.z, to.z)) return false;
    return IsWithin(reach_, from, to, point) &&
           static_cast<double>(Orient(from, to, point)) <= kRoundingError * Norm(to - from);
}

bool OutlineShape::IsAtCorner(std::size_t corner, Point point) const {
    return IsWithin(reach_, Corner(corner), point) && IsOnSide(corner, point) &&
           IsOnSide(corner + CornerCount() - 1, point);
}

OutlineShape::Place OutlineShape::Locate(Point point) const {
    // One search finds both the sides near the point and those that a ray along +X crosses.
    PlanBox ray = PlanBox{point, point}.Grown(reach_);
    if (!ray.Overlaps(bounds_)) return Place::Outside;
    ray.max.x = bounds_.max.x;
    bool on = false;
    bool inside = false;
    sides_.ForEachOverlap(ray, [&](std::uint32_t side) {
        const Point from = Corner(side);
        const Point to = Corner(side + 1);
        on = on || IsOnSide(side, point);
        if ((from.z > point.z) != (to.z > point.z) && (Orient(from, to, point) > 0) == (to.z > from.z)) {
            inside = !inside;
        }
    });
    if (on) return Place::On;
    return inside ? Place::Inside : Place::Outside;
}

bool OutlineShape::Holds(const WorkMesh& mesh, std::uint32_t triangle) {
    bool anyInside = false;
    bool anyOutside = false;
    double x = 0;
    double z = 0;
    for (const std::uint32_t vertex : mesh.triangles[triangle].vertex) {
        const Point point = mesh.vertices[vertex].plan;
        Located& last = lastLocated_[vertex % lastLocated_.size()];
        if (last.point != point) last = {point, Locate(point)};
        const Place place = last.place;
        anyInside = anyInside || place == Place::Inside;
        anyOutside = anyOutside || place == Place::Outside;
        x += point.x;
        z += point.z;
    }
    // Corners decide where they can: the centroid of a sliver may lie across the unrounded outline.
    if (anyInside != anyOutside) return anyInside;
    return Locate({RoundUnits(x / 3), RoundUnits(z / 3)}) != Place::Outside;
}

}  // namespace wend::detail
