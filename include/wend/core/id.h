#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace wend {

/// Names one object of a kind. An id outlives its object safely: once the object is removed, calls that take
/// the id fail with ErrorCode::StaleId, even if the slot is in use again. So do calls to any other Database
/// or World than the one that gave it out.
///
/// `index` and `generation` are the same in every run of a game, and only they are compared and hashed. So
/// an id can be the key of a map or a set, which then has the same order in every run.
template <class Kind>
struct Id {
    std::uint32_t index = 0;       ///< The slot.
    std::uint32_t generation = 0;  ///< Which use of the slot. Zero in the null id.
    /// The mark of whoever gave it out, which differs from run to run. An id that is made from the other two
    /// numbers, as after a trip over the network, has none and is taken on trust.
    std::uint32_t owner = 0;

    /// False for the null id. True does not mean that the object still exists.
    explicit constexpr operator bool() const { return generation != 0; }
    /// For two ids of one Database or World, true if both name the same object.
    friend constexpr bool operator==(Id a, Id b) {
        return a.index == b.index && a.generation == b.generation;
    }
    /// An order without meaning.
    friend constexpr std::strong_ordering operator<=>(Id a, Id b) {
        return a.index != b.index ? a.index <=> b.index : a.generation <=> b.generation;
    }
};

namespace detail {

/// Whether `id` was given out by another than the bearer of the mark `owner`.
template <class Kind>
constexpr bool IsForeign(Id<Kind> id, std::uint32_t owner) {
    return id.owner != owner && id.owner != 0;
}

/// Unlike ==, this tells apart the ids of different owners.
inline constexpr auto kIsSameId = [](auto a, auto b) { return a == b && a.owner == b.owner; };

}  // namespace detail
}  // namespace wend

/// @cond INTERNAL
template <class Kind>
struct std::hash<wend::Id<Kind>> {  // NOLINT(bugprone-std-namespace-modification): the standard allows it.
    std::size_t operator()(wend::Id<Kind> id) const noexcept {
        return std::hash<std::uint64_t>()(std::uint64_t{id.generation} << 32U | id.index);
    }
};
/// @endcond
