#pragma once

#include "bake/tile_set.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

[[nodiscard]] inline bool GeneratesLinks(const LinkGeneration& limits) {
    return limits.maxDropHeight > 0 || limits.maxClimbHeight > 0 || limits.maxJumpDistance > 0;
}

/// Finds drops, climbs and jumps from the walls of freshly joined tiles. A link depends only on the
/// tiles near it, so every sector that has it in view finds the same one. With `starts`, it gives only those
/// that start there.
Result<Vector<LinkDesc>> GenerateLinks(const WorkMesh& mesh, const BakePlan& plan, const TileSet& tiles,
                                       const BakeSettings& settings,
                                       const std::optional<LatticeRectangle>& starts);

[[nodiscard]] bool HasGeneratedTag(const LinkDesc& link);

/// The links, or the parts of wide ones, that start in a rectangle. Without one, that is all of them.
Vector<LinkDesc> LinksThatStartIn(std::span<const LinkDesc> links,
                                  const std::optional<LatticeRectangle>& starts);

}  // namespace wend::detail
