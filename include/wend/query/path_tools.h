#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "wend/core/export.h"
#include "wend/database/database.h"
#include "wend/logic/detail/rules.h"
#include "wend/path/path.h"
#include "wend/path/path_steps.h"
#include "wend/query/path_piece.h"

namespace wend {

namespace detail {
WEND_API Vector<PathPiece> SplitIntoPieces(const Database& database, const Rules& rules, const Path& path);
WEND_API Vector<PathStep> ReadSteps(const Database& database, const Rules& rules, const Path& path);
/// For a path that runs on no database.
Vector<PathStep> StepsOfPoints(const Path& path);
/// `first` and `last` give the sides of the two ends. No step that it drops is further than `mostStray` in
/// plan from what is left.
WEND_API Vector<PathStep> Simplify(const Rules& rules, std::span<const PathStep> steps, float degrees,
                                   TriangleId first = {}, TriangleId last = {},
                                   std::optional<float> mostStray = {});

template <class Logic>
Rules RulesOf(const Database& database, UserDataOf<Logic>* userData) {
    return {&detail::Access::GetMesh(database), &kLogicTable<Logic>, EraseUserData(userData)};
}
}  // namespace detail

/// Cuts a path wherever its tag or its price changes, to show where its cost comes from.
template <TraverseLogic Logic = DefaultTraverseLogic>
[[nodiscard]] std::vector<PathPiece> SplitIntoPieces(
    const Database& database, const Path& path, UserDataOf<Logic>* userData = detail::NoUserData<Logic>()) {
    return detail::ToStdVector(
        detail::SplitIntoPieces(database, detail::RulesOf<Logic>(database, userData), path));
}

/// Reads a path as steps: one for each of its points, and one for every entry to a labelled tag.
///
/// A link gives its label, or else its tag's name, to the step where it is entered. The step where it comes
/// out is a jump if the link is one, and else custom. Plain floor materials give no step and no label. Nor
/// does the ground that the path starts on, unless it starts on the very edge of it.
template <TraverseLogic Logic = DefaultTraverseLogic>
[[nodiscard]] PathSteps ReadSteps(const Database& database, const Path& path,
                                  UserDataOf<Logic>* userData = detail::NoUserData<Logic>()) {
    return detail::ToStdVector(detail::ReadSteps(database, detail::RulesOf<Logic>(database, userData), path));
}

/// Simplify() that drops a step only if the walk that replaces it is passable under `Logic`, is no dearer
/// along the ground, keeps within the climb height of its floor, and crosses no labelled ground that the old
/// one avoided.
template <TraverseLogic Logic = DefaultTraverseLogic>
[[nodiscard]] PathSteps Simplify(const Database& database, std::span<const PathStep> steps,
                                 UserDataOf<Logic>* userData = detail::NoUserData<Logic>(),
                                 float degrees = kDefaultSimplifyAngle) {
    return detail::ToStdVector(detail::Simplify(detail::RulesOf<Logic>(database, userData), steps, degrees));
}

}  // namespace wend
