#pragma once

#include <functional>
#include <string>

#include "io/text/input_error.h"
#include "wend/io/bake_config.h"
#include "wend/io/import.h"

// The importers, on bytes in memory. The extension of `file` picks the format, and its name starts every
// refusal.
namespace wend::detail {

/// Gives the bytes of a file that another one names, such as a glTF buffer.
using SideFileReader = std::function<Result<std::string>(const std::string& path)>;

NavData ParseNavMesh(std::string bytes, const std::string& file, const ImportSettings& settings);
LevelGeometry ParseLevel(std::string bytes, const std::string& file, const CoordSystem& coords,
                         const SideFileReader& readSideFile, const std::string& encoding);
NavData ParseDetourFile(std::string_view bytes, const std::string& file, const ImportSettings& settings);
/// The default scene of a `.gltf` or `.glb` file, in the file's own space.
LevelGeometry ParseGltf(std::string bytes, const std::string& file, const SideFileReader& readSideFile,
                        const std::string& encoding);

BakeConfig ParseBakeConfig(std::string bytes, const std::string& file, BakeConfig config);

struct GsetFile {
    std::string levelPath;  ///< As the file gives it.
    std::size_t levelLine = 0;
    BakeSettings settings;
};
GsetFile ParseGset(std::string bytes, const std::string& file, float metresPerUnit);

}  // namespace wend::detail
