#pragma once

#include <functional>
#include <string>

#include "wend/io/import.h"

// The importers, on bytes in memory. The extension of `file` picks the format, and its name starts every
// refusal.
namespace wend::detail {

/// Gives the bytes of a file that another one names, such as a glTF buffer.
using SideFileReader = std::function<Result<std::string>(const std::string& path)>;

NavData ParseNavMesh(std::string bytes, const std::string& file, const ImportSettings& settings);
LevelGeometry ParseLevel(std::string bytes, const std::string& file, const CoordSystem& coords,
                         const SideFileReader& readSideFile);

}  // namespace wend::detail
