#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "wend/bake/level_geometry.h"
#include "wend/core/coord_system.h"
#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/navdata/nav_data.h"

class dtNavMesh;  // NOLINT(readability-identifier-naming): Detour names it.

namespace wend {

/// How to import a finished navmesh.
struct ImportSettings {
    CoordSystem coords{};  ///< The space of the input. `.mesh` and `.map` are flat, and ignore its up axis.
    /// The highest step, in metres, across which polygons are joined. What Detour joins stays joined.
    float weldHeight = 0.05F;
    float maxEdgeLength = 0;  ///< Splits triangles until no edge is longer in plan. Zero splits none.
    /// Tag names for Detour's area ids. The others are named `area0` to `area63`.
    std::map<int, std::string> areaNames{};
    /// Told of polygons in OBJ or Detour data that lie on each other, and of cracks between them. Both are
    /// kept.
    std::function<void(std::string_view)> onWarning{};
    /// The encoding of a text file that is not UTF-8, as iconv names it: `CP1252`, `CP932`, `UTF-16`.
    std::string encoding{};
    /// The radius of the body that the mesh was made for, in metres. It shrinks nothing. By default it is
    /// what Detour's tiles state, and zero for other formats: the mesh is then room for the centre of any
    /// body.
    std::optional<float> radius{};
    /// The height of that body, in metres. By default it is what Detour's tiles state, and else 1.8.
    std::optional<float> height{};
};

/// Reads a finished navmesh and keeps it as it is: `.obj`, `.mesh`, `.map`, or a Detour tile set under
/// any name. A material's name becomes the tag's name. Errors begin with the path.
WEND_TOOLS_API Result<NavData> ImportNavMesh(const std::string& path, const ImportSettings& settings = {});

/// Converts the tiles that a Detour navmesh holds just now. Area ids become tag names, off-mesh
/// connections become links, and heights come from the detail mesh. A tag's user values are the polygon
/// flags and the area id; a link's smart-object id is the connection's user id. Fails with
/// ErrorCode::Unsupported if Wend was built without Detour.
WEND_TOOLS_API Result<NavData> ImportDetourNavMesh(const dtNavMesh* navMesh,
                                                   const ImportSettings& settings = {});

/// Reads a level to bake from `.obj`, `.gltf` or `.glb`, and converts it from `coords` to Wend's space.
/// A material's name becomes the tag's name. `encoding` is as in ImportSettings. Errors begin with the path.
WEND_TOOLS_API Result<LevelGeometry> ReadLevel(const std::string& path, const CoordSystem& coords = {},
                                               const std::string& encoding = {});

}  // namespace wend
