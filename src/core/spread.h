#pragma once

#include <cstddef>

namespace wend::detail {

/// Sets `found` to `start` and all that can be reached from it, those with the fewest hops first.
///
/// `neighbours(node, offer)` calls `offer(next)` for each neighbour of a node. `claim(node)` marks a node,
/// and returns false if it is marked already or not wanted.
template <class List, class Claim, class Neighbours>
void Spread(typename List::value_type start, List& found, const Claim& claim, const Neighbours& neighbours) {
    using Node = typename List::value_type;
    const auto offer = [&](Node node) {
        if (claim(node)) found.push_back(node);
    };
    found.clear();
    offer(start);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t index = 0; index < found.size(); ++index) neighbours(Node(found[index]), offer);
}

/// A `claim` for Spread() that marks nodes by their numbers in a vector of flags.
template <class Flags>
auto ClaimIn(Flags& isSeen) {
    return [&isSeen](std::size_t node) {
        if (isSeen[node]) return false;
        isSeen[node] = true;
        return true;
    };
}

}  // namespace wend::detail
