#pragma once

#include <cstdint>

#include "wend/core/export.h"

namespace wend {

/// How a query that looks for a place ended.
enum class LookupResult : std::uint8_t {
    NotDone,          ///< The query has not run to its end.
    Found,            ///< It has an answer.
    NoneInReach,      ///< There is nothing of the kind within the limits that it was given.
    StartOutside,     ///< No floor under the position. Pass the feet, or raise the hooking tolerance.
    StartForbidden,   ///< The position lies on ground that this TraverseLogic forbids.
    DataChanged,      ///< The database changed between slices. Run the query again.
    Cancelled,        ///< Cancel() stopped it.
    InvalidCost,      ///< The TraverseLogic gave a multiplier that is zero, negative or NaN.
    InvalidInput,     ///< A position, distance or tolerance is NaN, negative or out of range.
    NotBound,         ///< Call BindToDatabase() first.
    MissingUserData,  ///< The TraverseLogic declares UserData. Call SetTraverseLogicUserData().
    StartTooTight,    ///< There is floor under the position, but the body does not fit there.
    HeadroomUnknown,  ///< The body is taller than the mesh has headroom stored for. Bake it again.
};

/// The result's name in snake case.
WEND_API const char* ToString(LookupResult result);

}  // namespace wend
