#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>

#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Holds `Count` items in itself, and more in memory from the game's Allocator.
template <class Item, std::size_t Count>
using SmallVector = boost::container::small_vector<Item, Count, HookAllocator<Item>>;

}  // namespace wend::detail
