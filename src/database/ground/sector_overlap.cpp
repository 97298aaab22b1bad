#include "database/ground/sector_overlap.h"

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>

#include "core/box_tree.h"
#include "core/maths/elementary.h"
#include "navdata/meshing/rounding.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {
namespace {

using StoredCorners = std::array<StoredVertex, 3>;

PlanBox PlanBoxOf(const StoredCorners& corners) {
    PlanBox box = PlanBox::Between(corners[0].plan, corners[1].plan);
    box.Include(corners[2].plan);
    return box;
}

// The triangles that reach into the plan of another sector, from cells that come near it in height.
Vector<StoredCorners> TrianglesNear(const NavDataStorage& storage, Box3f box, float height) {
    box.min.y -= height;
    box.max.y += height;
    const PlanBox plan = PlanBox::Of(box);
    Vector<StoredCorners> found;
    if (!storage.bounds.Overlaps(box)) return found;
    for (const StoredCell& cell : storage.cells) {
        if (!cell.bounds.Overlaps(box)) continue;
        for (std::uint32_t offset = 0; offset < cell.triangleCount; ++offset) {
            const std::array<std::uint32_t, 3>& vertex =
                storage.triangles[cell.firstTriangle + offset].vertex;
            const StoredCorners corners{storage.vertices[vertex[0]], storage.vertices[vertex[1]],
                                        storage.vertices[vertex[2]]};
            if (PlanBoxOf(corners).Overlaps(plan)) found.push_back(corners);
        }
    }
    return found;
}

// A point of one triangle, described by linear measures so that clipping can interpolate them.
struct ClipPoint {
    std::array<double, 3> depth{};  // How far it is inside each side of the other triangle, less a margin.
    double rise = 0;                // How far it is above the other triangle's plane.
    Vec3f position;
};
using ClipPolygon = boost::container::static_vector<ClipPoint, 12>;

ClipPoint MeasureAgainst(const StoredVertex& vertex, const StoredCorners& other) {
    ClipPoint point{.rise = vertex.y, .position = ToMetres(vertex.plan, vertex.y)};
    const auto area = static_cast<double>(Orient(other[0].plan, other[1].plan, other[2].plan));
    for (std::size_t k = 0; k < 3; ++k) {
        const Point from = other[k].plan;
        const Point to = other[(k + 1) % 3].plan;
        const auto side = static_cast<double>(Orient(from, to, vertex.plan));
        point.depth[k] = side / Norm(to - from) - 2 * RoundingReach(from);
        point.rise -= side / area * other[(k + 2) % 3].y;
    }
    return point;
}

ClipPolygon ClipToSide(const ClipPolygon& polygon, std::size_t side) {
    ClipPolygon kept;
    for (std::size_t k = 0; k < polygon.size() && kept.size() + 2 <= ClipPolygon::static_capacity; ++k) {
        const ClipPoint& a = polygon[k];
        const ClipPoint& b = polygon[(k + 1) % polygon.size()];
        if (a.depth[side] > 0) kept.push_back(a);
        if ((a.depth[side] > 0) == (b.depth[side] > 0)) continue;
        const double t = a.depth[side] / (a.depth[side] - b.depth[side]);
        ClipPoint crossing{.rise = Blend(a.rise, b.rise, t),
                           .position = Lerp(a.position, b.position, static_cast<float>(t))};
        for (std::size_t n = 0; n < 3; ++n) crossing.depth[n] = Blend(a.depth[n], b.depth[n], t);
        kept.push_back(crossing);
    }
    return kept;
}

std::optional<Vec3f> FindTriangleOverlap(const StoredCorners& first, const StoredCorners& second,
                                         float height) {
    ClipPolygon shared;
    for (const StoredVertex& vertex : first) shared.push_back(MeasureAgainst(vertex, second));
    for (std::size_t side = 0; side < 3; ++side) shared = ClipToSide(shared, side);
    if (shared.empty()) return std::nullopt;
    const auto [lowest, highest] = std::ranges::minmax(shared, {}, &ClipPoint::rise);
    if (lowest.rise > height || highest.rise < -height) return std::nullopt;
    return shared.front().position;
}

}  // namespace

std::optional<Vec3f> FindOverlap(const NavData& first, const NavData& second) {
    // Sectors that only meet along the sides of their boxes are the usual case.
    const PlanBox common = PlanBox::Of(first.GetBounds()).CommonWith(PlanBox::Of(second.GetBounds()));
    if (common.IsEmpty() ||
        std::min(common.max.x - common.min.x, common.max.z - common.min.z) <= 2 * RoundingReach({}))
        return std::nullopt;
    const float height = JoinHeight(first, second);
    const Vector<StoredCorners> indexed =
        TrianglesNear(Access::GetStorage(first), second.GetBounds(), height);
    if (indexed.empty()) return std::nullopt;
    Vector<PlanBox> boxes(indexed.size());
    std::ranges::transform(indexed, boxes.begin(), PlanBoxOf);
    BoxTree tree;
    tree.Build(boxes);
    std::optional<Vec3f> place;
    for (const StoredCorners& triangle :
         TrianglesNear(Access::GetStorage(second), first.GetBounds(), height)) {
        tree.ForEachOverlap(PlanBoxOf(triangle), [&](std::uint32_t index) {
            if (!place) place = FindTriangleOverlap(triangle, indexed[index], height);
        });
        if (place) break;
    }
    return place;
}

}  // namespace wend::detail
