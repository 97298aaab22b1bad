#pragma once

#include <string>

#include "io/maps/map_reader.h"
#include "wend/io/import.h"

namespace wend::detail {

/// The constrained Delaunay triangulation of a grid's ground. It has vertices only where a wall or the
/// border of a tag turns, since each further one would slow every search.
NavData MapToNavData(const CellMap& map, const ImportSettings& settings, const std::string& file);

}  // namespace wend::detail
