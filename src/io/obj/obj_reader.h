#pragma once

#include <string>

#include "io/soup/polygon_soup.h"

namespace wend::detail {

/// Reads the faces of an OBJ file, with material names as tags. No `.mtl` file is ever opened.
PolygonSoup ParseObj(std::string bytes, const std::string& file, const std::string& encoding);

}  // namespace wend::detail
