#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "wend/core/detail/memory.h"
#include "wend/navdata/link.h"

namespace wend::detail {

/// For each link of `after`, the place of an equal one in `before`, if there is one. No place is given twice,
/// and equal links keep their order.
Vector<std::optional<std::size_t>> MatchLinks(std::span<const LinkDesc> before,
                                              std::span<const LinkDesc> after);

}  // namespace wend::detail
