#pragma once

#include <cstdint>

#include "wend/database/database.h"
#include "wend/logic/detail/bound_logic.h"

namespace wend {

/// When PrepareCosts() does its work.
enum class PrepareMode : std::uint8_t {
    Now,       ///< Before it returns. Waiting edits are applied first.
    InUpdate,  ///< In later updates, within their budget.
};

namespace detail {
Status PrepareCosts(Database& database, const BoundLogic& bound, PrepareMode mode);
}

/// Computes landmarks for the tag costs that `Logic` gives with this user data, and keeps them up to date
/// as sectors and links come and go. Searches with these costs, or higher ones, become several times
/// faster. No answer becomes wrong when costs change later. Asking again for the same costs is cheap.
///
/// It is an edit: no query may run meanwhile. `userData` is a `UserDataOf<Logic>*`. It fails with
/// ErrorCode::InvalidCost or MissingUserData, or with ErrorCode::LimitExceeded beyond
/// DatabaseSettings::maxPreparedBytes. A per-triangle policy has no tag costs, so nothing is done for it.
template <TraverseLogic Logic>
Status PrepareCosts(Database& database, detail::UserDataArgument<Logic> userData = {},
                    PrepareMode mode = PrepareMode::Now) {
    return detail::PrepareCosts(database, userData.logic, mode);
}

}  // namespace wend
