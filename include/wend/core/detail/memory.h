#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/export.h"

// Containers and pointers whose memory comes from the game's Allocator.
namespace wend::detail {

[[nodiscard]] WEND_API void* Allocate(std::size_t bytes, std::size_t alignment);
WEND_API void Deallocate(void* block, std::size_t bytes, std::size_t alignment) noexcept;

// NOLINTBEGIN(readability-identifier-naming, bugprone-sizeof-expression): the standard's names; items may be
// pointers.
template <class Item>
struct HookAllocator {
    using value_type = Item;

    HookAllocator() = default;
    template <class Other>
    constexpr HookAllocator(const HookAllocator<Other>& /*other*/) noexcept {}

    [[nodiscard]] Item* allocate(std::size_t count) {
        return static_cast<Item*>(Allocate(count * sizeof(Item), alignof(Item)));
    }
    void deallocate(Item* items, std::size_t count) noexcept {
        Deallocate(static_cast<void*>(items), count * sizeof(Item), alignof(Item));
    }
    template <class Other>
    constexpr bool operator==(const HookAllocator<Other>& /*other*/) const noexcept {
        return true;
    }
};
// NOLINTEND(readability-identifier-naming, bugprone-sizeof-expression)

template <class Item>
using Vector = std::vector<Item, HookAllocator<Item>>;

/// A copy of what a game has given.
template <class Items>
Vector<typename Items::value_type> ToVector(const Items& items) {
    return {items.begin(), items.end()};
}

/// A result as the game gets it.
template <class Item>
std::vector<Item> ToStdVector(Vector<Item> items) {
    return {std::make_move_iterator(items.begin()), std::make_move_iterator(items.end())};
}

/// It names the exact type, so an Owned does not convert to one of a base class, whose size is another.
template <class Object>
struct HookDeleter {
    void operator()(Object* object) const noexcept {
        std::destroy_at(object);
        HookAllocator<Object>().deallocate(object, 1);
    }
};

template <class Object>
using Owned = std::unique_ptr<Object, HookDeleter<Object>>;

template <class Object, class... Arguments>
Owned<Object> MakeOwned(Arguments&&... arguments) {
    const auto giveBack = [](Object* block) { HookAllocator<Object>().deallocate(block, 1); };
    std::unique_ptr<Object, decltype(giveBack)> block(HookAllocator<Object>().allocate(1), giveBack);
    ::new (static_cast<void*>(block.get())) Object(std::forward<Arguments>(arguments)...);
    return Owned<Object>(block.release());
}

template <class Object, class... Arguments>
std::shared_ptr<Object> MakeShared(Arguments&&... arguments) {
    using Plain = std::remove_const_t<Object>;
    return std::allocate_shared<Plain>(HookAllocator<Plain>(), std::forward<Arguments>(arguments)...);
}

/// A base for objects that the game holds by a plain `std::unique_ptr` to an interface.
struct HookAllocated {
    // NOLINTNEXTLINE(misc-new-delete-overloads): the sized form is its match.
    static void* operator new(std::size_t bytes) { return Allocate(bytes, alignof(std::max_align_t)); }
    static void operator delete(void* block, std::size_t bytes) {
        Deallocate(block, bytes, alignof(std::max_align_t));
    }
};

}  // namespace wend::detail
