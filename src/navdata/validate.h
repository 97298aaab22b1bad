#pragma once

#include "wend/core/result.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// Fails with InvalidArgument if an end, the cost, a limit or the kind of traversal makes no sense.
Status CheckLink(const LinkDesc& link);
/// Fails with InvalidArgument if a size is negative or not finite, or the slope is beyond 90 degrees.
Status CheckAgentShape(const AgentShape& agent);
/// Fails if the limit or a ceiling is out of range, or there are ceilings without a limit.
Status CheckHeadroom(const NavDataStorage& storage);

/// Checks every rule of NavDataStorage. Safe whatever it holds.
Status ValidateStorage(const NavDataStorage& storage);

/// Computes the boxes of the cells and of the whole, validates, and wraps. Safe whatever it holds.
Result<NavData> SealStorage(NavDataStorage storage);

}  // namespace wend::detail
