#include "routing/loaded_space.h"

#include <algorithm>

namespace wend::detail {
namespace {

/// Sectors that join may be this far apart, in metres.
constexpr float kSeamWidth = 0.05F;

/// A part of a line, from 0 at its start to 1 at its end.
struct LineShare {
    double begin = 0;
    double end = 1;

    [[nodiscard]] bool IsEmpty() const { return begin > end; }
};

LineShare ShareInSector(const LiveSector& sector, Point from, Point to, float margin) {
    constexpr LineShare kNothing{1, 0};
    if (sector.cellCount == 0) return kNothing;
    const NavDataStorage& stored = Access::GetStorage(sector.data);
    const double reach = std::clamp(margin, kSeamWidth, kMaxCoordinate) * kUnitsPerMetre;
    if (!PlanBox::Of(stored.bounds).Overlaps(PlanBox::Between(from, to).Grown(reach))) return kNothing;
    LineShare share;
    Point last = stored.hull.back();
    for (const Point corner : stored.hull) {
        const double slack = reach * Norm(corner - last);
        const double atStart = static_cast<double>(Orient(last, corner, from)) + slack;
        const double atEnd = static_cast<double>(Orient(last, corner, to)) + slack;
        if (atStart < 0 && atEnd < 0) return kNothing;
        if (atStart < 0) share.begin = std::max(share.begin, atStart / (atStart - atEnd));
        if (atEnd < 0) share.end = std::min(share.end, atStart / (atStart - atEnd));
        last = corner;
    }
    return share;
}

}  // namespace

bool IsInLoadedSpace(const LiveMesh& mesh, Vec3f position, const HookingTolerance& hooking) {
    if (mesh.isBehind) return false;
    const Point plan = ToLattice(position);
    return std::ranges::any_of(Live(mesh.Home()).sectors, [&](const LiveSector& sector) {
        return !ShareInSector(sector, plan, plan, hooking.sideways).IsEmpty() &&
               sector.data.GetBounds().min.y <= position.y + hooking.up &&
               sector.data.GetBounds().max.y >= position.y - hooking.down;
    });
}

bool LeavesLoadedSpace(const LiveMesh& mesh, Point from, Point to, float margin) {
    if (mesh.isBehind) return true;
    for (double covered = 0; covered < 1;) {
        const double before = covered;
        for (const LiveSector& sector : Live(mesh.Home()).sectors) {
            const LineShare share = ShareInSector(sector, from, to, margin);
            if (share.begin <= covered) covered = std::max(covered, share.end);
        }
        if (covered == before) return true;
    }
    return false;
}

}  // namespace wend::detail
