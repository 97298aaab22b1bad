#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace wend {

/// Names one object of a kind. An id outlives its object safely: once the object is removed, calls
/// that take the id fail with ErrorCode::StaleId, even if the slot is in use again. An id means
/// something only to the Database or World that gave it out. It can be the key of a map or a set.
template <class Kind>
struct Id {
    std::uint32_t index = 0;       ///< The slot.
    std::uint32_t generation = 0;  ///< Which use of the slot. Zero in the null id.

    /// False for the null id. True does not mean that the object still exists.
    explicit constexpr operator bool() const { return generation != 0; }
    /// Equal if both name the same object. The order has no meaning.
    friend constexpr std::strong_ordering operator<=>(Id, Id) = default;
};

}  // namespace wend

/// @cond INTERNAL
template <class Kind>
struct std::hash<wend::Id<Kind>> {  // NOLINT(bugprone-std-namespace-modification): the standard allows it.
    std::size_t operator()(wend::Id<Kind> id) const noexcept {
        return std::hash<std::uint64_t>()(std::uint64_t{id.generation} << 32U | id.index);
    }
};
/// @endcond
