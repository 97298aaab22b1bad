#pragma once

#include <string>

#include "bake/level/bake_plan.h"
#include "bake/level/shells.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The triangles of a level that has passed CheckLevel(), tagged with entries of BakePlan::tags.
struct LevelFacets {
    const LevelGeometry* level;
    const BakePlan* plan;
    const Shells* shells = nullptr;  ///< Once they are known.
    /// The level's numbers, if these are not all of them.
    const Vector<std::uint32_t>* chosen = nullptr;

    [[nodiscard]] std::uint32_t Count() const {
        return static_cast<std::uint32_t>(chosen != nullptr ? chosen->size() : level->indices.size() / 3);
    }
    Facet operator()(std::uint32_t index) const {
        const std::uint32_t triangle = chosen != nullptr ? (*chosen)[index] : index;
        const auto corner = [&](std::size_t k) {
            return level->vertices[level->indices[std::size_t{3} * triangle + k]];
        };
        const std::uint32_t tag =
            level->triangleTags.empty() ? 0 : plan->tagOfLevel[level->triangleTags[triangle]];
        Facet facet = Facet::Through(corner(0), corner(1), corner(2), tag);
        if (shells != nullptr) facet.shell = shells->ofFacet[index];
        return facet;
    }
};

/// Checks counts, indices and coordinates.
Status CheckLevel(const LevelGeometry& level);

struct LevelSurvey {
    Box3f walkableBounds;     ///< Around the triangles that are flat enough to stand on.
    double walkableArea = 0;  ///< Of those triangles, in plan.
    /// What to do about a level that seems to have the wrong axes, winding or unit. Usually empty.
    std::string hint;
};

LevelSurvey SurveyLevel(const LevelFacets& facets);

/// The failure for a level that has floors, but room for the agent on none.
Error NoGroundFor(const AgentShape& agent);

/// What to do about a whole level that gave only `groundArea` square metres, if that is suspiciously little.
std::string HintForOutcome(const LevelSurvey& survey, double groundArea, const AgentShape& agent);

}  // namespace wend::detail
