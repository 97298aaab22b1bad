#pragma once

#include "bake/level/level_survey.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The numbers of the triangles whose boxes reach over an area in plan.
Vector<std::uint32_t> TrianglesOver(const LevelGeometry& level, const Box3f& area);

/// The triangles of a level that bear on an area, with the shells that they belong to.
class LevelPart {
public:
    /// All of the level.
    explicit LevelPart(const LevelFacets& level);
    /// The triangles that reach over an area in plan. Beyond one quick pass it reads only as much
    /// of the level as it takes to tell whether what lies over the area's ground is closed.
    LevelPart(const LevelFacets& level, const Box3f& area);

    /// Valid for as long as this is, and stays where it is.
    [[nodiscard]] LevelFacets Facets() const {
        return {level_.level, level_.plan, &shells_, chosen_ ? &*chosen_ : nullptr};
    }

private:
    LevelFacets level_;
    std::optional<Vector<std::uint32_t>> chosen_;
    Shells shells_;
};

}  // namespace wend::detail
