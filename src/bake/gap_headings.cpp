#include "bake/gap_headings.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <tuple>

namespace wend::detail {
namespace {

/// The sides of a narrow gap are at most this far from the body, in metres.
constexpr float kMostRoom = 0.3F;
constexpr std::size_t kMostHeadings = 3;
/// Directions with a smaller sine between them are one.
constexpr float kSameHeading = 0.003F;

/// An upright triangle, in plan.
struct Side {
    Vec2f nearest;  ///< From the feet.
    Vec2f course;
};

Vec2f NearestInPlan(const Facet& facet, Vec3f feet) {
    Vec2f nearest = (facet.Corner(0) - feet).Plan();
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec2f from = (facet.Corner(k) - feet).Plan();
        const Vec2f along = (facet.Corner((k + 1) % 3) - facet.Corner(k)).Plan();
        const float full = Dot(along, along);
        const Vec2f point = from + along * (full > 0 ? std::clamp(-Dot(from, along) / full, 0.0F, 1.0F) : 0);
        if (Length(point) < Length(nearest)) nearest = point;
    }
    return nearest;
}

}  // namespace

Box3f AroundGap(Vec3f feet, const AgentShape& agent) {
    return Grown({feet - Vec3f{0, agent.climb, 0}, feet + Vec3f{0, agent.height, 0}},
                 agent.radius + kMostRoom, 0);
}

Vector<Vec2f> HeadingsOfGap(Vec3f feet, Vec2f forward, const AgentShape& agent,
                            std::span<const Facet> facets) {
    Vector<Side> sides;
    for (const Facet& facet : facets) {
        const Vec3f normal = Cross(facet.Corner(1) - facet.Corner(0), facet.Corner(2) - facet.Corner(0));
        const float level = Length(normal.Plan());
        if (level <= 2 * std::abs(normal.y)) continue;
        const Side side{NearestInPlan(facet, feet), Vec2f{-normal.z, normal.x} * (1 / level)};
        if (Length(side.nearest) <= agent.radius + kMostRoom) sides.push_back(side);
    }
    Sort(sides, {},
         [](const Side& side) { return std::tuple(Length(side.nearest), side.course.x, side.course.z); });

    Vector<Vec2f> headings;
    for (const Side& side : sides) {
        const Vec2f heading = side.course * (Dot(side.course, forward) < 0 ? -1.0F : 1.0F);
        const auto isSame = [&](Vec2f other) { return std::abs(Cross(heading, other)) < kSameHeading; };
        const auto hasSide = [&](float sign) {
            return std::ranges::any_of(sides, [&](const Side& other) {
                return sign * Cross(heading, other.nearest) > 0.75F * agent.radius;
            });
        };
        if (std::ranges::none_of(headings, isSame) && hasSide(1) && hasSide(-1)) headings.push_back(heading);
        if (headings.size() == kMostHeadings) break;
    }
    return headings;
}

}  // namespace wend::detail
