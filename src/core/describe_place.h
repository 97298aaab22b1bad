#pragma once

#include <string>

#include "core/format_number.h"
#include "wend/core/vec.h"

namespace wend::detail {

/// As "(1.5, 0, -2.25)", to the centimetre.
inline std::string DescribePlace(Vec3f place) {
    return "(" + FormatNumber(place.x, 2) + ", " + FormatNumber(place.y, 2) + ", " +
           FormatNumber(place.z, 2) + ")";
}

}  // namespace wend::detail
