#pragma once

#include <cstdint>

#include "core/memory/containers.h"
#include "wend/core/detail/memory.h"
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
    [[nodiscard]] const Vector<NavTag>& Tags() const { return tags_; }

private:
    Vector<NavTag> tags_;
    HashMap<NavTag, std::uint32_t, NavTagHash> numbers_;
};

}  // namespace wend::detail
