#pragma once

#include <cstdint>
#include <string>
#include <tuple>

#include "wend/navdata/nav_tag.h"

namespace wend::detail {

/// A key that sorts tags by their parts, name first. It refers to the tag.
inline auto TagOrder(const NavTag& tag) {
    return std::tuple<const std::string&, const std::string&, std::uint32_t, const NavTag::UserValues&>(
        tag.GetName(), tag.GetLabel(), tag.GetSmartObjectId(), tag.GetUserValues());
}

}  // namespace wend::detail
