#pragma once

#include <span>

#include "wend/core/detail/memory.h"
#include "wend/core/result.h"
#include "wend/database/hooking.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// How far from a seed point its ground may be.
HookingTolerance SeedTolerance(const AgentShape& agent);
/// Fails with InvalidArgument for a seed point that is not finite or out of range.
Status CheckSeeds(std::span<const Vec3f> seeds);
/// The failure for a seed point that has no ground within SeedTolerance().
Error SeedWithoutGround(Vec3f seed);

/// The sectors of one world, less the ground that no path from a seed leads to and the links that end on such
/// ground. Paths cross seams, and take links only in their direction. Without seeds, all stays.
///
/// A sector that loses nothing comes back as it is. The triangles that stay are never reshaped.
Result<Vector<NavData>> KeepReachable(std::span<const NavData> sectors, std::span<const Vec3f> seeds);
/// The same for a world of one sector.
Result<NavData> KeepReachable(const NavData& world, std::span<const Vec3f> seeds);

}  // namespace wend::detail
