#pragma once

#include <string>

#include "wend/bake/bake_settings.h"
#include "wend/bake/level_geometry.h"
#include "wend/core/coord_system.h"
#include "wend/core/export.h"
#include "wend/core/result.h"

namespace wend {

/// What a bake's TOML file can say.
struct BakeConfig {
    BakeSettings settings{};  ///< For Bake(). Its positions are in Wend's space.
    CoordSystem coords{};     ///< The space of the level, for ReadLevel().
    bool flip = false;        ///< The level is inside out, and needs FlipTriangles().
    std::string encoding{};   ///< That of a level that is not UTF-8, for ReadLevel().
    bool listJobs = false;    ///< ListStaleSectors() is wanted, in place of BakeSectors().
};

/// Reads a bake's TOML file on top of `base`: values replace those of `base`, and volumes, links, seed
/// points and unwalkable tags are added. An unknown key is an error. Errors begin with the path and the line.
WEND_TOOLS_API Result<BakeConfig> ReadBakeConfig(const std::string& path, BakeConfig base = {});

/// A level with the settings, volumes and links that RecastDemo saved for it.
struct GeometrySet {
    LevelGeometry level{};    ///< The mesh that the file names.
    BakeSettings settings{};  ///< Wend's defaults, where the file is silent.
};

/// Reads a RecastDemo `.gset` file and the level that it names. All its lengths are scaled alike.
/// `encoding` is that of the level, as for ReadLevel(), and of the level's name if that is not UTF-8.
WEND_TOOLS_API Result<GeometrySet> ReadGeometrySet(const std::string& path, float metresPerUnit = 1,
                                                   const std::string& encoding = {});

/// Makes every triangle face the other way.
WEND_TOOLS_API void FlipTriangles(LevelGeometry& level);

}  // namespace wend
