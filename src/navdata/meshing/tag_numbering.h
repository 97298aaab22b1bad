#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "wend/navdata/nav_tag.h"

namespace wend::detail {

/// Numbers distinct tags in the order in which they first come.
class TagNumbering {
public:
    std::uint32_t NumberOf(const NavTag& tag) {
        const auto [entry, isNew] = numbers_.try_emplace(tag, static_cast<std::uint32_t>(tags_.size()));
        if (isNew) tags_.push_back(tag);
        return entry->second;
    }
    [[nodiscard]] const std::vector<NavTag>& Tags() const { return tags_; }

private:
    std::vector<NavTag> tags_;
    std::unordered_map<NavTag, std::uint32_t, NavTagHash> numbers_;
};

}  // namespace wend::detail
