#include "bot/passages/grid_gates.h"

namespace wend::detail {
namespace {

/// The gate through a place that is square to `way`.
std::optional<GateFinder::Gate> GateThrough(const CellWalls& walls, Vec2d place, Vec2d way, double widest) {
    const MoveEnd left = walls.Slide({kNone, place, place + LeftOf(way) * widest, kForbidden, false});
    if (!left.hasHit) return {};
    const double rest = widest - Length(left.position - place);
    const MoveEnd right = walls.Slide({kNone, place, place - LeftOf(way) * rest, kForbidden, false});
    // The two walls of a corner do not face each other.
    const bool isAcross = way.x != 0 && way.z != 0;
    if (!right.hasHit || (!isAcross && Dot(left.hitNormal, right.hitNormal) >= 0)) return {};
    return GateFinder::Gate{0, static_cast<float>(Length(left.position - right.position)),
                            ((left.position + right.position) * 0.5).At(walls.cells.Layout().origin.y),
                            way.Narrow()};
}

}  // namespace

std::optional<GateFinder::Gate> FindGateOnGrid(const CellWalls& walls, Vec3f from, Vec3f to, float begin,
                                               float end, float widest) {
    const Vec2d walk = Vec2d::Of(to) - Vec2d::Of(from);
    const Vec2d ahead = walk * (1 / Length(walk));
    // No wall is thinner than a cell.
    const int looks = 1 + static_cast<int>(2 * (end - begin) / walls.cells.Layout().cellSize);
    std::optional<GateFinder::Gate> narrowest;
    for (int look = 0; look < looks; ++look) {
        const float along =
            begin + (end - begin) * (static_cast<float>(look) + 0.5F) / static_cast<float>(looks);
        for (const Vec2d way :
             {Vec2d{ahead.x < 0 ? -1.0 : 1.0, 0}, Vec2d{0, ahead.z < 0 ? -1.0 : 1.0}, ahead}) {
            if (Dot(way, ahead) < 0.5) continue;
            const std::optional<GateFinder::Gate> gate = GateThrough(
                walls, Vec2d::Of(from) + ahead * along, way, narrowest ? narrowest->width : widest);
            if (!gate) continue;
            narrowest = gate;
            narrowest->along = along;
        }
    }
    return narrowest;
}

}  // namespace wend::detail
