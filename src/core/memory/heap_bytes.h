#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace wend::detail {

template <class... Values>
std::size_t HeapBytes(const Values&... values);

namespace heap {

template <class Value, template <class...> class Template>
inline constexpr bool kIs = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

/// What a container takes for its items themselves. Nodes and blocks are as in the usual libraries.
template <class Container>
std::size_t OwnBytes(const Container& items) {
    using Item = typename Container::value_type;
    if constexpr (kIs<Container, std::vector> && std::is_same_v<Item, bool>) {
        return items.capacity() / 8;
    } else if constexpr (std::is_same_v<Container, std::string>) {
        return items.capacity() > std::string().capacity() ? items.capacity() + 1 : 0;
    } else if constexpr (kIs<Container, std::vector>) {
        return items.capacity() * sizeof(Item);
    } else if constexpr (kIs<Container, std::deque>) {
        constexpr std::size_t kBlockAndMap = 512 + 8 * sizeof(void*);
        return items.size() * sizeof(Item) + kBlockAndMap;
    } else if constexpr (requires { items.bucket_count(); }) {
        return items.size() * (sizeof(Item) + sizeof(void*)) + items.bucket_count() * sizeof(void*);
    } else if constexpr (requires { items.key_comp(); }) {
        return items.size() * (sizeof(Item) + 4 * sizeof(void*));
    } else {
        return 0;
    }
}

template <class Value>
std::size_t BytesHeldBy(const Value& value) {
    if constexpr (requires { value.GetMemoryUsage(); }) {
        return value.GetMemoryUsage();
    } else if constexpr (kIs<Value, std::unique_ptr>) {
        return value ? sizeof(*value) + HeapBytes(*value) : 0;
    } else if constexpr (kIs<Value, std::optional>) {
        return value ? HeapBytes(*value) : 0;
    } else if constexpr (kIs<Value, std::pair>) {
        return HeapBytes(value.first, value.second);
    } else if constexpr (requires { value.begin(); }) {
        std::size_t bytes = OwnBytes(value);
        if constexpr (!std::is_trivially_destructible_v<typename Value::value_type>) {
            for (const auto& item : value) bytes += HeapBytes(item);
        }
        return bytes;
    } else {
        return 0;
    }
}

}  // namespace heap

/// What the values hold beyond their own sizes. It looks into standard containers and unique pointers, and
/// asks a class that has a GetMemoryUsage(). Any other counts as holding nothing.
template <class... Values>
std::size_t HeapBytes(const Values&... values) {
    return (std::size_t{0} + ... + heap::BytesHeldBy(values));
}

}  // namespace wend::detail
