#include "search/point_spacing.h"

#include <algorithm>
#include <array>

namespace wend::detail {
namespace {

/// Up to this many, even points are as good as any, and quicker to place.
constexpr float kMostEvenPoints = 12;

float SpacingFor(float error, float distance) {
    return std::sqrt(error * (8 * distance + 4 * error));
}

float DistanceToNearest(const EdgeLine& line, std::span<const Vec3f> foci, float low, float high) {
    float least = HUGE_VALF;
    for (const Vec3f focus : foci) {
        const Vec3f gap = focus - line.At(std::clamp(Dot(focus - line.start, line.unit), low, high));
        least = std::min(least, Dot(gap, gap));
    }
    return std::sqrt(least);
}

/// Steps along the edge, and returns how many steps that took, or zero if it is too many.
std::uint32_t Pace(const EdgeLine& line, const SpacingNeeds& needs, float coarseness, std::span<float> marks) {
    marks[0] = 0;
    for (std::uint32_t count = 1; count < marks.size(); ++count) {
        const float at = marks[count - 1];
        const Vec3f here = line.At(at);
        const float way = Length(here) + (needs.goal ? Distance(here, *needs.goal) : 0);
        const float error = coarseness * std::max(needs.error, needs.errorPerMetre * way);
        const float stride = SpacingFor(error, DistanceToNearest(line, needs.foci, at, at));
        marks[count] = at + SpacingFor(error, DistanceToNearest(line, needs.foci, at, at + stride));
        if (marks[count] >= line.length) return count;
    }
    return 0;
}

}  // namespace

std::uint32_t SpacePoints(const EdgeLine& line, const SpacingNeeds& needs,
                          std::span<float, kMostPointsOnEdge> along) {
    std::array<float, kMostPointsOnEdge> marks;  // NOLINT(*-member-init): written before read.
    std::uint32_t steps = 1;
    marks[0] = 0;
    marks[1] = SpacingFor(needs.error, DistanceToNearest(line, needs.foci, 0, line.length));
    if (!(line.length <= (kMostEvenPoints - 1) * marks[1])) {
        // Finer than this, single precision could not tell the points apart.
        SpacingNeeds bounded = needs;
        bounded.error = std::max(needs.error, 1e-6F * line.length);
        for (float coarseness = 1; (steps = Pace(line, bounded, coarseness, marks)) == 0;) coarseness *= 3;
    }
    // The steps are shared out evenly among whole blocks of points.
    marks[steps] = std::min(marks[steps], 1e3F * line.length);
    const float paces = static_cast<float>(steps - 1) + (line.length - marks[steps - 1]) / (marks[steps] - marks[steps - 1]);
    const std::uint32_t count = std::min(kMostPointsOnEdge, 4 + 4 * static_cast<std::uint32_t>((paces + 0.999F) / 4));
    for (std::uint32_t index = 0; index + 1 < count; ++index) {
        const float pace = paces * static_cast<float>(index) / static_cast<float>(count - 1);
        const std::uint32_t step = std::min(static_cast<std::uint32_t>(pace), steps - 1);
        along[index] = marks[step] + (pace - static_cast<float>(step)) * (marks[step + 1] - marks[step]);
    }
    along[count - 1] = line.length;
    return count;
}

}  // namespace wend::detail
