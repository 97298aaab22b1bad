#include "values.h"

#include <algorithm>

namespace wend::c {

WendTag ToC(const NavTag* tag) {
    if (tag == nullptr) return {};
    const NavTag::UserValues& values = tag->GetUserValues();
    return {tag->GetName().c_str(),
            tag->GetLabel().c_str(),
            tag->GetSmartObjectId(),
            {values[0], values[1], values[2], values[3]}};
}

WendTriangle ToC(NavTriangle triangle) {
    const std::array<Vec3f, 3> corners = triangle.GetCorners();
    return {ToC(&triangle.GetNavTag()), {ToC(corners[0]), ToC(corners[1]), ToC(corners[2])}};
}

WendPhaseStats ToC(const PhaseStats& stats) {
    return {static_cast<std::uint64_t>(stats.time.count()), stats.steps, stats.bytes, stats.waiting};
}

NavTag FromC(const WendTag& tag) {
    return {tag.name != nullptr ? tag.name : "ground", tag.label != nullptr ? tag.label : "",
            tag.smartObjectId, std::to_array(tag.userValues)};
}

DatabaseBudget FromC(const WendBudget& budget) {
    DatabaseBudget taken{budget.editSteps, budget.upkeepSteps};
    if (budget.microseconds != 0) taken.time = std::chrono::microseconds(budget.microseconds);
    return taken;
}

WendResult FromC(const WendVolumeDesc& desc, TagVolume& volume) {
    std::span<const WendVec2> corners;
    WEND_TRY(TakeArray(desc.corners, desc.cornerCount, "corners", corners));
    volume = {{{}, desc.bottom, desc.top}, FromC(desc.tag), desc.priority, desc.isHole != 0};
    volume.prism.outline.reserve(corners.size());
    for (const WendVec2 corner : corners) volume.prism.outline.push_back(FromC(corner));
    return WEND_OK;
}

WendResult FromC(const WendObstacleDesc& desc, Obstacle& obstacle) {
    const Vec3f position = FromC(desc.position);
    const Vec3f velocity = FromC(desc.velocity);
    if (desc.shape == WEND_SHAPE_BOX) {
        obstacle = BoxObstacle{position, FromC(desc.halfExtents), desc.height, desc.yaw,
                               velocity, desc.cutsMesh != 0};
    } else if (desc.shape == WEND_SHAPE_CYLINDER) {
        obstacle = CylinderObstacle{position, desc.radius, desc.height, velocity, desc.cutsMesh != 0};
    } else {
        return Fail(WEND_ERROR_INVALID_ARGUMENT, {"'shape' is none of its values"});
    }
    return WEND_OK;
}

WendResult FromC(const WendLinkDesc& desc, LinkDesc& link) {
    link = {.from = FromC(desc.from),
            .to = FromC(desc.to),
            .tag = FromC(desc.tag),
            .twoWay = desc.isTwoWay != 0,
            .cost = UnlessAuto(desc.cost),
            .capacity = desc.capacity,
            .fromSpan = FromC(desc.fromSpan),
            .toSpan = FromC(desc.toSpan),
            .hookingRadius = UnlessAuto(desc.hookingRadius),
            .maxRadius = desc.maxRadius,
            .maxHeight = desc.maxHeight};
    if (UnlessAuto(desc.arcHeight)) link.arc = JumpArc{desc.arcHeight, desc.arcStepOff};
    return TakeEnum(desc.traversal, WEND_TRAVERSAL_LADDER, "traversal", link.traversal);
}

WendResult GivePath(const Path& path, std::uint64_t database, WendPathPoint* points, std::size_t capacity,
                    std::size_t* count) {
    return GiveArray(path.Points().size(), points, capacity, count, [&] {
        std::ranges::transform(path.Points(), points, [database](const PathPoint& point) {
            return WendPathPoint{ToC(point.position), point.cost,
                                 ToHandle<WendLink>(database, Kind::Link, point.link)};
        });
    });
}

}  // namespace wend::c
