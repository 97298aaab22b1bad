#include "database/links/match_links.h"
#include "core/memory/containers.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <tuple>

namespace wend::detail {

Vector<std::optional<std::size_t>> MatchLinks(std::span<const LinkDesc> before,
                                              std::span<const LinkDesc> after) {
    // The key only narrows the search. Equality decides, so it need not name every member.
    const auto keyOf = [](const LinkDesc& link) {
        return std::tuple(link.from.x, link.from.y, link.from.z, link.to.x, link.to.y, link.to.z,
                          NavTagHash()(link.tag), link.cost);
    };
    OrderedMultimap<decltype(keyOf(LinkDesc())), std::size_t> unmatched;
    for (std::size_t index = 0; index < before.size(); ++index)
        unmatched.emplace(keyOf(before[index]), index);

    Vector<std::optional<std::size_t>> places;
    places.reserve(after.size());
    for (const LinkDesc& link : after) {
        const auto end = unmatched.upper_bound(keyOf(link));
        const auto same = std::find_if(unmatched.lower_bound(keyOf(link)), end,
                                       [&](const auto& entry) { return before[entry.second] == link; });
        places.push_back(same != end ? std::optional(unmatched.extract(same).mapped()) : std::nullopt);
    }
    return places;
}

}  // namespace wend::detail
