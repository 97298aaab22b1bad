// Taking structs and arrays from the game, and handing them back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "results.h"

namespace wend::c {

/// The size that a struct had in the first version with it. When one grows, specialise this for it, and see
/// that its size does grow: a member that fits into the padding at its end could not be told from none.
template <class Struct>
inline constexpr std::size_t kFirstSize = sizeof(Struct);

WendResult FailOnSize(const char* name, bool isTooLarge);

/// Whether `size` is that of the struct in this version or an earlier one.
template <class Struct>
WendResult CheckSize(std::size_t size, const char* name) {
    return size >= kFirstSize<Struct> && size <= sizeof(Struct) ? WEND_OK
                                                                : FailOnSize(name, size > sizeof(Struct));
}

/// What the struct's `wend_default_` function gives.
template <class Struct>
Struct Default();
template <>
WendVolumeDesc Default();
template <>
WendObstacleDesc Default();
template <>
WendLinkDesc Default();
template <>
WendLevel Default();
template <>
WendBakeSettings Default();
template <>
WendPolicyDesc Default();
template <>
WendDatabaseSettings Default();
template <>
WendBudget Default();
template <>
WendPathOptions Default();
template <>
WendRayOptions Default();
template <>
WendPointOptions Default();
template <>
WendWorldSettings Default();
template <>
WendBotDesc Default();
template <>
WendBotSettings Default();
template <>
WendFollowerSettings Default();
template <>
WendNavigatorSettings Default();

/// Copies the game's struct over the defaults, which stay for members that its version lacks, and for null.
template <class Struct>
WendResult TakeOrDefault(const Struct* given, const char* name, Struct& taken) {
    if (given == nullptr || given->structSize != sizeof(Struct)) {
        taken = Default<Struct>();
        if (given == nullptr) return WEND_OK;
        WEND_TRY(CheckSize<Struct>(given->structSize, name));
        std::memcpy(&taken, given, given->structSize);
    } else {
        taken = *given;
    }
    return WEND_OK;
}

template <class Struct>
WendResult Take(const Struct* given, const char* name, Struct& taken) {
    return given != nullptr ? TakeOrDefault(given, name, taken) : FailOnNull(name);
}

/// Copies as much of `value` as the game's version of the struct has.
template <class Struct>
WendResult Give(Struct value, Struct* out, std::size_t size, const char* name) {
    if (out == nullptr) return FailOnNull(name);
    WEND_TRY(CheckSize<Struct>(size, name));
    if constexpr (requires { value.structSize; }) value.structSize = static_cast<std::uint32_t>(size);
    std::memcpy(out, &value, size);
    return WEND_OK;
}

/// Refuses a null array that has items, and a count that no array of a game has, such as -1.
WendResult CheckArray(const void* items, std::size_t count, std::size_t itemSize, const char* name);

template <class Item>
WendResult TakeArray(const Item* items, std::size_t count, const char* name, std::span<const Item>& taken) {
    WEND_TRY(CheckArray(static_cast<const void*>(items), count, sizeof(Item), name));
    taken = {items, count};
    return WEND_OK;
}

/// Calls `take(item)` for an array of structs that can grow. The size of the first is that of all.
template <class Struct, class TakeOne>
WendResult TakeEach(const Struct* items, std::size_t count, const char* name, const TakeOne& take) {
    WEND_TRY(CheckArray(items, count, sizeof(Struct), name));
    for (std::size_t index = 0; index < count; ++index) {
        const std::byte* place = reinterpret_cast<const std::byte*>(items) + index * items->structSize;
        Struct item;
        WEND_TRY(Take(reinterpret_cast<const Struct*>(place), name, item));
        WEND_TRY(take(item));
    }
    return WEND_OK;
}

/// Sets `*count` to `needed`, and calls `fill()` if there is an array and it has the room.
template <class Fill>
WendResult GiveArray(std::size_t needed, const void* items, std::size_t capacity, std::size_t* count,
                     const Fill& fill) {
    if (count == nullptr) return FailOnNull("count");
    if (items == nullptr && capacity != 0)
        return Fail(WEND_ERROR_INVALID_ARGUMENT, {"the array is null, but its capacity is not 0"});
    *count = needed;
    if (items == nullptr) return WEND_OK;
    if (capacity < needed) return Fail(WEND_ERROR_BUFFER_TOO_SMALL, {"the capacity is below the count"});
    fill();
    return WEND_OK;
}

inline WendResult GiveBytes(std::span<const std::byte> bytes, void* out, std::size_t capacity,
                            std::size_t* count) {
    return GiveArray(bytes.size(), out, capacity, count,
                     [&] { std::memcpy(out, bytes.data(), bytes.size()); });
}

/// Converts a C enum whose values are those of a C++ one, from 0 to `last`.
template <class Enum>
WendResult TakeEnum(std::int32_t value, std::int32_t last, const char* name, Enum& taken) {
    if (value < 0 || value > last)
        return Fail(WEND_ERROR_INVALID_ARGUMENT, {"'", name, "' is none of its values"});
    taken = static_cast<Enum>(value);
    return WEND_OK;
}

}  // namespace wend::c
