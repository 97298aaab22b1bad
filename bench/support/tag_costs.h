#pragma once

#include <vector>

#include "wend/navdata/nav_tag.h"

namespace wend::bench {

/// The rules that both libraries are given: a multiplier for each tag name. Infinity forbids.
struct TagCosts {
    struct Entry {
        TagName name;
        float multiplier;
    };
    std::vector<Entry> entries;  ///< Tags that are not listed cost 1.

    [[nodiscard]] float Of(const NavTag& tag) const {
        for (const Entry& entry : entries) {
            if (tag.Is(entry.name)) return entry.multiplier;
        }
        return 1;
    }
};

/// The costs that go with painted worlds, public and generated.
inline TagCosts PaintedCosts() {
    return {{{"grass", 2}, {"sand", 4}, {"mud", 8}}};
}

}  // namespace wend::bench
