#pragma once

#include <string>

#include "io/soup/polygon_soup.h"

namespace wend::detail {

/// Reads the walkable polygons of a `.mesh` file of version 2 or 3.
PolygonSoup ParseMeshFile(std::string bytes, const std::string& file, const std::string& encoding);

}  // namespace wend::detail
