#pragma once

#include <cstdint>

#include "wend/core/export.h"
#include "wend/database/database.h"
#include "wend/logic/detail/bound_logic.h"
#include "wend/query/detail/path_request.h"

namespace wend {

/// When PrepareCosts() does its work.
enum class PrepareMode : std::uint8_t {
    Now,       ///< Before it returns. Waiting edits are applied first.
    InUpdate,  ///< In later updates, within their budget.
};

namespace detail {
WEND_API Status PrepareCosts(Database& database, const BoundLogic& bound, PrepareMode mode,
                             float tolerance = PathRequest{}.tolerance);
}

/// Makes the region tables for the costs that `Logic` gives with this user data, and keeps them up to date
/// from then on. A database does that by itself once a search has asked about those costs, so this only saves
/// the first searches their time. With a `tolerance` below the default it also makes the landmarks that such
/// searches use. Answers are right in any case.
///
/// It fails if a tag's multiplier is invalid, or if nothing for this mesh could fit in
/// DatabaseSettings::maxPreparedBytes.
template <TraverseLogic Logic>
Status PrepareCosts(Database& database, detail::UserDataArgument<Logic> userData = {},
                    PrepareMode mode = PrepareMode::Now, float tolerance = detail::PathRequest{}.tolerance) {
    return detail::PrepareCosts(database, userData.logic, mode, tolerance);
}

}  // namespace wend
