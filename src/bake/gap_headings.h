#pragma once

#include <span>

#include "bake/level/bake_plan.h"
#include "bake/level/facet.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Holds the triangles that may be the sides of a narrow gap in which the agent stands.
Box3f AroundGap(Vec3f feet, const AgentShape& agent);

/// The directions in which such a gap may lead on, as its sides give them: of length 1, the likeliest first,
/// and none against `forward`. Empty unless the level is near on both sides.
Vector<Vec2f> HeadingsOfGap(Vec3f feet, Vec2f forward, const AgentShape& agent,
                            std::span<const Facet> facets);

}  // namespace wend::detail
