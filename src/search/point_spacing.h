#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "wend/core/vec.h"

// Where the points of an edge go. Positions are in metres from the centre of a search.
namespace wend::detail {

inline constexpr std::uint32_t kMostPointsOnEdge = 128;

/// An edge in space.
struct EdgeLine {
    Vec3f start;
    Vec3f unit;
    float length = 0;

    static EdgeLine Between(Vec3f start, Vec3f end) {
        const float length = Distance(start, end);
        return {start, (end - start) * (1 / length), length};
    }
    [[nodiscard]] Vec3f At(float along) const { return start + unit * along; }
};

/// How far the costs on an edge may be off.
struct SpacingNeeds {
    float error = 0;  ///< In metres of the dearer face beside the edge.
    /// The same for each metre of the way from the centre, through a point, to any goal. It takes over far away.
    float errorPerMetre = 0;
    std::optional<Vec3f> goal;
    /// Where routes may fan out from or meet. Costs bend most near these.
    std::span<const Vec3f> foci;
};

/// Writes how far along the edge each point is, in order and both ends included, and returns their number,
/// which is a multiple of four.
///
/// Between two points the cost is taken to change evenly. For routes that fan out from d away, and points that
/// are h apart, that is off by h * h / 8d, and never by more than h / 2.
std::uint32_t SpacePoints(const EdgeLine& line, const SpacingNeeds& needs,
                          std::span<float, kMostPointsOnEdge> along);

}  // namespace wend::detail
