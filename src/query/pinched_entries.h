#pragma once

#include "wend/core/detail/memory.h"
#include "wend/query/path_tools.h"

namespace wend::detail {

/// A route that only brushes labelled ground for less than this, within its rounding, has not entered it.
inline constexpr float kLeastEntryLength = 0.005F;

inline bool HasLength(const PathPiece& piece) {
    return PlanDistance(piece.from, piece.to) >= kLeastEntryLength;
}

/// Adds a short piece wherever a route cannot pass without labelled ground that it only touches, as between
/// two doors that meet at a corner. Such a door would otherwise never be asked.
void AddPinchedEntries(const Database& database, const Rules& rules, const Path& path,
                       Vector<PathPiece>& pieces);

}  // namespace wend::detail
