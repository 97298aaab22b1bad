#pragma once

#include <cstdint>
#include <string>

#include "wend/core/id.h"
#include "wend/core/result.h"

// Telling one's own ids from those of another database or world.
namespace wend::detail {

/// A mark for the ids that the object at `owner` gives out. It is never zero, and nothing but IsForeign()
/// may read it, since it differs from run to run.
std::uint32_t MakeOwnerMark(const void* owner);

/// Why the database with the mark `owner` has no `what`, such as "volume", by this id.
template <class Kind>
Error StaleIdError(Id<Kind> id, std::uint32_t owner, const std::string& what) {
    return {ErrorCode::StaleId, "the " + what + " is not in this database: " +
                                    (IsForeign(id, owner) ? "its id is from another database"
                                                          : "its id is null, or it was removed")};
}

}  // namespace wend::detail
