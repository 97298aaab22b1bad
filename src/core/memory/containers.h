#pragma once

#include <deque>
#include <functional>
#include <list>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "wend/core/detail/memory.h"

// The standard's other containers, on the game's Allocator.
namespace wend::detail {

template <class Item>
using Deque = std::deque<Item, HookAllocator<Item>>;
template <class Item>
using LinkedList = std::list<Item, HookAllocator<Item>>;

template <class Key, class Less = std::less<Key>>
using OrderedSet = std::set<Key, Less, HookAllocator<Key>>;
template <class Key, class Value, class Less = std::less<Key>>
using OrderedMap = std::map<Key, Value, Less, HookAllocator<std::pair<const Key, Value>>>;
template <class Key, class Value, class Less = std::less<Key>>
using OrderedMultimap = std::multimap<Key, Value, Less, HookAllocator<std::pair<const Key, Value>>>;

/// Each standard library goes through these two in its own order, so no result may depend on that.
template <class Key, class Hash = std::hash<Key>>
using HashSet = std::unordered_set<Key, Hash, std::equal_to<Key>, HookAllocator<Key>>;
template <class Key, class Value, class Hash = std::hash<Key>>
using HashMap =
    std::unordered_map<Key, Value, Hash, std::equal_to<Key>, HookAllocator<std::pair<const Key, Value>>>;

}  // namespace wend::detail
