#pragma once

#include <optional>
#include <string>

#include "wend/database/database.h"

namespace wend::cli {

/// The height of the one floor at a point that was given as X,Z; nothing if there is no floor near it.
/// Refuses, in the name of `place`, a point that has several.
std::optional<float> FindOnlyFloor(const Database& database, Vec2f point, const std::string& place);

}  // namespace wend::cli
