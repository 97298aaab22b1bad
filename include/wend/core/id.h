#pragma once

#include <cstdint>

namespace wend {

/// Names one object of a kind. An id outlives its object safely: once the object is removed, calls
/// that take the id fail with ErrorCode::StaleId, even if the slot is in use again.
template <class Kind>
struct Id {
    std::uint32_t index = 0;       ///< The slot.
    std::uint32_t generation = 0;  ///< Which use of the slot. Zero in the null id.

    /// False for the null id. True does not mean that the object still exists.
    explicit constexpr operator bool() const { return generation != 0; }
    /// True if both name the same object.
    friend constexpr bool operator==(Id, Id) = default;
};

}  // namespace wend
