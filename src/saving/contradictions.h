#pragma once

#include "saving/saved_bot.h"

namespace wend::detail {

/// The first rule between its parts that a saved bot breaks, if any. Each value is in its own range already.
std::optional<std::string> FindContradiction(const SavedBot& saved);

}  // namespace wend::detail
