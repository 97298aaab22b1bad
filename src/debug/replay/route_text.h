#pragma once

#include "debug/replay/replay_tags.h"
#include "wend/database/database.h"
#include "wend/logic/detail/rules.h"
#include "wend/path/path.h"

namespace wend::detail {

/// A path cut into pieces of one tag and price, as the rules price them now. Without a database its edges
/// keep the costs that it states.
JsonObject DescribePieces(const Database* database, const Rules& rules, const Path& path, ReplayTags& tags);

}  // namespace wend::detail
