#include "bake/headroom.h"

#include <tuple>

#include "bake/level/find_ceilings.h"
#include "bake/level/level_part.h"
#include "core/memory/containers.h"
#include "navdata/make_nav_data.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

auto KeyOfCeiling(const Ceiling& ceiling) {
    const auto& [a, b, c] = ceiling;
    return std::tuple(a.plan.x, a.plan.z, a.y, b.plan.x, b.plan.z, b.y, c.plan.x, c.plan.z, c.y);
}

}  // namespace

Result<NavData> WithHeadroom(const NavData& ground, const LevelFacets& level) {
    const float limit = level.plan->headroomLimit;
    if (limit == 0 || ground.GetTriangleCount() == 0) return ground;
    return ReplaceHeadroom(ground, {limit, FindCeilings(ground, limit, level.Count(), level)});
}

Result<NavData> WithRenewedHeadroom(const NavData& ground, const Headroom& old, const LevelFacets& level,
                                    const Box3f& changed) {
    if (old.limit == 0 || old.limit != level.plan->headroomLimit) return WithHeadroom(ground, level);
    constexpr float kRounding = 2 * kMetresPerUnit;
    const Box3f stale = Grown(changed, level.plan->agent.radius, HUGE_VALF);
    // A roof with a new hole may have been divided anew far from the hole.
    Box3f area = stale;
    for (const Ceiling& ceiling : old.ceilings) {
        if (const Box3f bounds = AsFacet(ceiling).Bounds(); bounds.Overlaps(stale))
            area.Include(Grown(bounds, kRounding, 0));
    }
    Headroom headroom{old.limit, {}};
    OrderedSet<decltype(KeyOfCeiling({}))> known;
    for (const Ceiling& ceiling : old.ceilings) {
        const Box3f bounds = AsFacet(ceiling).Bounds();
        if (area.Contains(bounds.min) && area.Contains(bounds.max)) continue;
        headroom.ceilings.push_back(ceiling);
        if (Grown(bounds, kRounding, 0).Overlaps(area)) known.insert(KeyOfCeiling(ceiling));
    }
    const Vector<std::uint32_t> chosen = TrianglesOver(*level.level, area);
    const LevelFacets near{level.level, level.plan, nullptr, &chosen};
    for (const Ceiling& ceiling : FindCeilings(ground, old.limit, near.Count(), near, area)) {
        if (!known.contains(KeyOfCeiling(ceiling))) headroom.ceilings.push_back(ceiling);
    }
    return ReplaceHeadroom(ground, std::move(headroom));
}

Result<NavData> WithTrimmedHeadroom(const NavData& ground, const Headroom& old) {
    if (old.limit == 0) return ground;
    const auto count = static_cast<std::uint32_t>(old.ceilings.size());
    const auto facetAt = [&](std::uint32_t index) { return AsFacet(old.ceilings[index]); };
    return ReplaceHeadroom(ground, {old.limit, FindCeilings(ground, old.limit, count, facetAt)});
}

}  // namespace wend::detail
