#pragma once

#include <span>

#include "bake/level/level_survey.h"

namespace wend::detail {

/// How far beyond the sides of a generated link the room is measured, in metres. Ahead it is twice as far.
inline float LinkSideView(const AgentShape& agent) {
    return std::max(8 * agent.radius, 3.0F);
}

/// Gives generated links the limits of the room that the level leaves round their flights. Those depend only
/// on a link's own shape and the level. Links with nothing of `changed` in view keep theirs.
void LimitLinks(std::span<LinkDesc> links, const LevelFacets& level, const Box3f& changed = kEverywhere);

}  // namespace wend::detail
