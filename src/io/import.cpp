#include "wend/io/import.h"

#include <filesystem>

#include "core/files.h"
#include "core/maths/standard_floats.h"
#include "core/system/paths.h"
#include "io/detour/detour_tile.h"
#include "io/maps/map_import.h"
#include "io/maps/mesh_reader.h"
#include "io/obj/obj_reader.h"
#include "io/soup/parse.h"
#include "io/text/input_error.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"
#include "io/text/to_utf8.h"

namespace wend {
namespace detail {
namespace {

/// Also drops the vertices that no triangle uses, so that a stray one cannot spoil the bounds.
void ConvertLevel(LevelGeometry& level, const CoordSystem& coords, const std::string& file) {
    std::vector<bool> used(level.vertices.size());
    for (const std::uint32_t index : level.indices) used[index] = true;
    std::vector<std::uint32_t> renumbered(level.vertices.size());
    std::uint32_t kept = 0;
    for (std::size_t index = 0; index < used.size(); ++index) {
        if (!used[index]) continue;
        level.vertices[kept] = ToWendChecked(level.vertices[index], coords, file);
        renumbered[index] = kept++;
    }
    level.vertices.resize(kept);
    for (std::uint32_t& index : level.indices) index = renumbered[index];
    if (coords.FlipsTriangles()) FlipTriangles(level);
}

void WarnOfObjFaults(const SoupFaults& faults, const std::string& file, const ImportSettings& settings) {
    const auto& [overlaps, cracks] = faults;
    if (overlaps.count != 0) {
        settings.onWarning(
            file + ":" + std::to_string(overlaps.firstLine) + ": this face lies on another (" +
            std::to_string(overlaps.count) +
            " in all); an import does not merge them, so a tag may not take effect. A bake does");
    }
    if (cracks.count != 0) {
        settings.onWarning(file + ": a crack at " + cracks.Where() + " is a wall (" +
                           std::to_string(cracks.count) +
                           " such edges in all); if it should be joined, save the mesh with more decimals");
    }
}

}  // namespace

NavData ParseNavMesh(std::string bytes, const std::string& file, const ImportSettings& settings) {
    CheckCoordSystem(settings.coords);
    CheckEncoding(settings.encoding, file);
    if (bytes.empty()) Refuse(file, "the file is empty");
    const std::string extension = ExtensionOf(file);
    if (extension == ".bin" || LooksLikeDetour(bytes)) return ParseDetourFile(bytes, file, settings);
    if (extension == ".obj") {
        const PolygonSoup soup = ParseObj(std::move(bytes), file, settings.encoding);
        NavData navData = SoupToNavData(soup, settings);
        if (settings.onWarning) WarnOfObjFaults(SurveySoup(soup, settings, navData), file, settings);
        return navData;
    }
    if (extension == ".mesh") {
        ImportSettings flat = settings;
        flat.coords = WithoutUpAxis(settings.coords);
        const PolygonSoup soup = ParseMeshFile(std::move(bytes), file, settings.encoding);
        return SoupToNavData(soup, flat);
    }
    if (extension == ".map")
        return MapToNavData(ParseMapFile(std::move(bytes), file, settings.encoding), settings, file);
    if (extension == ".gltf" || extension == ".glb" || extension == ".gset") {
        Refuse(file, "this is a level, not a finished navmesh; bake it", ErrorCode::Unsupported);
    }
    Refuse(file, "a navmesh to import must be .obj, .mesh, .map or a Detour tile set",
           ErrorCode::Unsupported);
}

LevelGeometry ParseLevel(std::string bytes, const std::string& file, const CoordSystem& coords,
                         const SideFileReader& readSideFile, const std::string& encoding) {
    CheckCoordSystem(coords);
    if (bytes.empty()) Refuse(file, "the file is empty");
    const std::string extension = ExtensionOf(file);
    LevelGeometry level;
    if (extension == ".obj") {
        level = SoupToLevel(ParseObj(std::move(bytes), file, encoding));
    } else if (extension == ".gltf" || extension == ".glb") {
        level = ParseGltf(std::move(bytes), file, readSideFile, encoding);
    } else {
        Refuse(file, "a level must be .obj, .gltf or .glb", ErrorCode::Unsupported);
    }
    ConvertLevel(level, coords, file);
    return level;
}

}  // namespace detail

Result<NavData> ImportNavMesh(const std::string& path, const ImportSettings& settings) {
    const detail::StandardFloats floats;
    using namespace detail;
    return Guarded<Result<NavData>>(
        path, [&] { return ParseNavMesh(Require(ReadFile(path, kMaxInputBytes)), path, settings); });
}

Result<LevelGeometry> ReadLevel(const std::string& path, const CoordSystem& coords,
                                const std::string& encoding) {
    const detail::StandardFloats floats;
    using namespace detail;
    const SideFileReader readSideFile = [](const std::string& side) -> Result<std::string> {
        // The name comes from the input. Reading a pipe or a terminal would wait for ever.
        if (std::error_code unknown; std::filesystem::is_other(ToPath(side), unknown)) {
            return Error{ErrorCode::FileAccess, side + ": not a regular file"};
        }
        return ReadFile(side, kMaxInputBytes);
    };
    return Guarded<Result<LevelGeometry>>(path, [&] {
        return ParseLevel(Require(ReadFile(path, kMaxInputBytes)), path, coords, readSideFile, encoding);
    });
}

}  // namespace wend
