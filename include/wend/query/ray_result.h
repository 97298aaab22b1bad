#pragma once

#include <cstdint>

#include "wend/core/export.h"

namespace wend {

/// How a ray ended.
enum class RayResult : std::uint8_t {
    NotDone,          ///< The query has not run to its end.
    Clear,            ///< The whole segment can be walked.
    Blocked,          ///< A wall, forbidden ground or a forbidden transition is in the way.
    WrongFloor,       ///< It is clear in plan, but arrives above or below the destination.
    StartOutside,     ///< No floor under the start. Pass the feet, or raise the hooking tolerance.
    StartForbidden,   ///< The start lies on ground that this TraverseLogic forbids.
    InvalidCost,      ///< The TraverseLogic gave a multiplier that is zero, negative or NaN.
    InvalidInput,     ///< A position, length or tolerance is NaN, negative or out of range.
    NotBound,         ///< Call BindToDatabase() first.
    MissingUserData,  ///< The TraverseLogic declares UserData. Call SetTraverseLogicUserData().
    StartTooTight,    ///< There is floor under the start, but the body does not fit there.
    HeadroomUnknown,  ///< The body is taller than the mesh has headroom stored for. Bake it again.
};

/// The result's name in snake case, as the `wend` program prints it.
WEND_API const char* ToString(RayResult result);

/// Whether a ray adds up its cost.
enum class ComputeCostMode : std::uint8_t {
    Off,           ///< It only tests.
    Along3dAxis,   ///< Each piece of the segment costs its length in space times its multiplier.
    AlongSurface,  ///< The same for the ground under the segment, over every rise and dip.
};

// NOLINTBEGIN(readability-identifier-naming): spelled as in code written for Kaim.
/// The same as ComputeCostMode::Off.
inline constexpr ComputeCostMode QUERY_DO_NOT_COMPUTE_COST = ComputeCostMode::Off;
/// The same as ComputeCostMode::Along3dAxis.
inline constexpr ComputeCostMode QUERY_COMPUTE_COST_ALONG_3DAXIS = ComputeCostMode::Along3dAxis;
// NOLINTEND(readability-identifier-naming)

}  // namespace wend
