#include "core/maths/standard_floats.h"
#include "wend/query/detail/ray_walk.h"

namespace wend::detail {

Vec3f EndOfMove(Vec3f from, Vec2f move) {
    const StandardFloats floats;
    return floats.Settled(from + Vec3f{move.x, 0, move.z});
}

std::int64_t BandOf(const Ray& ray) {
    return static_cast<std::int64_t>(SlackAt(ray.from) * Norm(ray.to - ray.from));
}

bool HasEndNear(const Ray& ray, Point a, Point b) {
    const double slack = SlackAt(ray.from);
    return IsNearSegment(a, b, ray.to, slack) || IsNearSegment(a, b, ray.from, slack);
}

void PayUpTo(const WalkExit& exit, CostBits multiplier, Walk& walk) {
    const double share = exit.beyond == 0 ? 1 : exit.AlongRay();
    if (share <= walk.reached) return;
    walk.cost += (share - walk.reached) * multiplier;
    walk.reached = share;
}

}  // namespace wend::detail
