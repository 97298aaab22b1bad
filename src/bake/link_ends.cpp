#include "bake/link_ends.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bake/ground_finder.h"
#include "core/memory/containers.h"
#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

struct LooseEnd {
    Vec3f* position = nullptr;
    float radius = 0;
};

/// Ends that are near enough to each other to share a bake.
struct EndGroup {
    Vector<LooseEnd> ends;
    bool isNeeded = false;
};

BakeRectangle ReachOf(const LooseEnd& end) {
    constexpr float kMargin = 0.5F;
    const auto corner = [&](float offset) {
        const auto inRange = [](float value) { return std::clamp(value, -kMaxCoordinate, kMaxCoordinate); };
        return Vec2f{inRange(end.position->x + offset), inRange(end.position->z + offset)};
    };
    return {corner(-end.radius - kMargin), corner(end.radius + kMargin)};
}

bool MayLieInSector(const LooseEnd& end, const std::optional<BakeRectangle>& sector) {
    const BakeRectangle reach = ReachOf(end);
    return !sector || (reach.max.x >= sector->min.x && reach.min.x <= sector->max.x &&
                       reach.max.z >= sector->min.z && reach.min.z <= sector->max.z);
}

Status PlaceGroup(const EndGroup& group, const LevelGeometry& level, const BakeSettings& settings) {
    BakeRectangle area = ReachOf(group.ends[0]);
    for (const LooseEnd& end : group.ends) {
        const BakeRectangle reach = ReachOf(end);
        area = {{std::min(area.min.x, reach.min.x), std::min(area.min.z, reach.min.z)},
                {std::max(area.max.x, reach.max.x), std::max(area.max.z, reach.max.z)}};
    }
    BakeSettings nearby{.agent = settings.agent};
    nearby.cellSize = settings.cellSize;
    nearby.cellHeight = settings.cellHeight;
    nearby.minIslandArea = settings.minIslandArea;
    nearby.unwalkableTags = settings.unwalkableTags;
    nearby.volumes = settings.volumes;
    nearby.sector = area;
    nearby.jobs = settings.jobs;
    if (settings.onProgress) nearby.onProgress = [&](float /*fraction*/) { return settings.onProgress(0); };
    const Result<NavData> ground = Bake(level, nearby);
    if (!ground) return ground.GetError();
    if (ground->GetTriangleCount() == 0) return {};

    GroundFinder finder(*ground);
    for (const LooseEnd& end : group.ends)
        *end.position =
            finder.Find(*end.position, DetourReach(settings.agent, end.radius)).value_or(*end.position);
    return {};
}

}  // namespace

Result<BakeSettings> PlaceLinkEnds(const LevelGeometry& level, BakeSettings settings) {
    const std::vector<float> radii = std::exchange(settings.linkRadii, {});
    // The groups do not depend on the sector, so that all sectors agree on where a link starts.
    constexpr float kGroupSide = 64;
    OrderedMap<std::pair<float, float>, EndGroup> groups;
    for (std::size_t index = 0; index < std::min(radii.size(), settings.links.size()); ++index) {
        const float radius = radii[index];
        if (!IsFiniteNumber(radius) || radius < 0) {
            return Error{ErrorCode::InvalidArgument,
                         "the radius of link " + std::to_string(index + 1) + " must be finite and 0 or more"};
        }
        LinkDesc& link = settings.links[index];
        // The bake itself refuses an end that is out of range.
        if (radius == 0 || !IsInRange(link.from) || !IsInRange(link.to)) continue;
        const bool isNeeded = MayLieInSector({&link.from, radius}, settings.sector);
        for (Vec3f* const end : {&link.from, &link.to}) {
            EndGroup& group = groups[{std::floor(end->x / kGroupSide), std::floor(end->z / kGroupSide)}];
            group.ends.push_back({end, radius});
            group.isNeeded = group.isNeeded || isNeeded;
        }
    }
    for (const auto& [square, group] : groups) {
        if (!group.isNeeded) continue;
        if (const Status status = PlaceGroup(group, level, settings); !status) return status.GetError();
    }
    return settings;
}

}  // namespace wend::detail
