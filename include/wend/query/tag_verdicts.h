#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wend/core/export.h"
#include "wend/database/database.h"
#include "wend/logic/detail/bound_logic.h"

namespace wend {

/// What a policy says of the triangles, or of the links, that have one tag.
struct UseVerdict {
    /// How many it allows. A link counts once for each way that is open, and a wide one for each lane.
    std::size_t allowed = 0;
    std::size_t forbidden = 0;  ///< How many it forbids.
    std::size_t invalid = 0;    ///< For how many its multiplier is zero, negative or NaN.
    float leastCost = 0;        ///< The least multiplier of those that it allows; 0 if it allows none.
    float greatestCost = 0;     ///< The greatest.
};

/// What a policy says of one tag of a database.
struct TagVerdict {
    NavTag tag{};         ///< The tag.
    UseVerdict ground{};  ///< For its triangles.
    UseVerdict links{};   ///< For its links.
    /// The tags from which CanEnterNavTag refuses the step onto it, at one border or link end at least.
    std::vector<NavTag> noEntryFrom{};
};

/// One line for people, such as `street: ground forbidden` or `water: ground x3; no entry from bank`.
WEND_API std::string ToString(const TagVerdict& verdict);

namespace detail {
WEND_API Result<std::vector<TagVerdict>> ListTagVerdicts(const Database& database, const BoundLogic& logic);
}

/// Lists what `Logic` says of each of Database::GetTags(), in that order. A misspelt name in a policy shows
/// as a tag that it treats like any other. It looks at every triangle, so it is for tests and tools.
///
/// `userData` is a `UserDataOf<Logic>*`. It fails only with ErrorCode::MissingUserData.
template <TraverseLogic Logic>
Result<std::vector<TagVerdict>> ListTagVerdicts(const Database& database,
                                                detail::UserDataArgument<Logic> userData = {}) {
    return detail::ListTagVerdicts(database, userData.logic);
}

}  // namespace wend
