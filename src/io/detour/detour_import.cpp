#include <algorithm>

#include "bake/ground_finder.h"
#include "core/maths/ordering.h"
#include "core/maths/standard_floats.h"
#include "io/detour/detour_ground.h"
#include "io/detour/detour_library.h"
#include "io/soup/parse.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend {
namespace detail {
namespace {

NavTag DetourTag(int area, int flags, std::uint32_t userId, const ImportSettings& settings) {
    const auto named = settings.areaNames.find(area);
    return {named != settings.areaNames.end() ? named->second : "area" + std::to_string(area),
            {},
            userId,
            {flags, area}};
}

bool HasAnyFlags(std::span<const DetourTile> tiles) {
    return std::ranges::any_of(tiles, [](const DetourTile& tile) {
        return std::ranges::any_of(tile.polygons,
                                   [](const DetourPolygon& polygon) { return polygon.flags != 0; });
    });
}

/// Those with an end off the mesh are dead in Detour, and are left out.
std::vector<LinkDesc> ConvertConnections(std::span<const DetourTile> tiles, const NavData& ground,
                                         bool needsFlags, const ImportSettings& settings) {
    const float scale = settings.coords.metresPerUnit;
    std::vector<LinkDesc> links;
    std::optional<GroundFinder> finder;
    for (const DetourTile& tile : tiles) {
        for (const DetourConnection& connection : tile.connections) {
            if (needsFlags && connection.flags == 0) continue;
            if (!finder) finder.emplace(ground);
            const AgentShape agent{.height = tile.agent.height * scale, .climb = tile.agent.climb * scale};
            const HookingTolerance reach = DetourReach(agent, connection.radius * scale);
            const std::optional<Vec3f> from = finder->Find(settings.coords.ToWend(connection.from), reach);
            const std::optional<Vec3f> to = finder->Find(settings.coords.ToWend(connection.to), reach);
            if (!from || !to) continue;
            links.push_back({*from, *to,
                             DetourTag(connection.area, connection.flags, connection.userId, settings),
                             connection.twoWay});
        }
    }
    return links;
}

void WarnOfDetourFaults(const SoupFaults& faults, const std::string& file, const ImportSettings& settings) {
    const auto& [overlaps, cracks] = faults;
    if (overlaps.count != 0) {
        settings.onWarning(file + ": polygons lie on each other at " + overlaps.Where() + " (" +
                           std::to_string(overlaps.count) + " places in all); both are kept, as in Detour");
    }
    if (cracks.count != 0) {
        settings.onWarning(file + ": the polygons at " + cracks.Where() +
                           " almost touch, but Detour has a wall between them (" +
                           std::to_string(cracks.count) + " such edges in all), and it is kept");
    }
}

NavData ConvertDetourTiles(std::span<const DetourTile> tiles, const std::string& file,
                           const ImportSettings& settings) {
    CheckCoordSystem(settings.coords);
    if (settings.coords.up != UpAxis::Y)
        Refuse(file, "Y is always up in Detour's data", ErrorCode::InvalidArgument);
    if (tiles.empty()) Refuse(file, "it has no tiles", ErrorCode::NoWalkableGround);
    // No filter of Detour's passes a polygon without flags. If none has any, they were yet to be set.
    const bool needsFlags = HasAnyFlags(tiles);
    const PolygonSoup soup = StitchDetourGround(tiles, file, [&](const DetourPolygon& polygon) {
        return needsFlags && polygon.flags == 0
                   ? std::nullopt
                   : std::optional(DetourTag(polygon.area, polygon.flags, 0, settings));
    });
    const NavData ground = SoupToNavData(soup, settings);
    if (settings.onWarning) WarnOfDetourFaults(SurveySoup(soup, settings, ground), file, settings);

    auto whole = std::make_shared<NavDataStorage>(Access::GetStorage(ground));
    whole->links = ToVector(ConvertConnections(tiles, ground, needsFlags, settings));
    const AgentShape& agent = tiles[0].agent;
    const float scale = settings.coords.metresPerUnit;
    whole->agent.radius = agent.radius * scale;
    whole->agent.climb = agent.climb * scale;
    if (agent.height > 0) whole->agent.height = agent.height * scale;
    whole->agent = ImportedBody(settings, whole->agent);
    auto navData = Access::Make<NavData>(std::move(whole));
    Require(navData.Validate(), file);
    return navData;
}

}  // namespace

NavData ParseDetourFile(std::string_view bytes, const std::string& file, const ImportSettings& settings) {
    return ConvertDetourTiles(ParseDetourSet(bytes, file), file, settings);
}

}  // namespace detail

Result<NavData> ImportDetourNavMesh(const dtNavMesh* navMesh, const ImportSettings& settings) {
    const detail::StandardFloats floats;
    using namespace detail;
    const std::string name = "the dtNavMesh";
    if (navMesh == nullptr) return Error{ErrorCode::InvalidArgument, name + " is null"};
    return Guarded<Result<NavData>>(name, [&] {
        if (!kHasDetour) RefuseForWantOfDetour(name);
        std::vector<DetourTile> tiles;
#ifdef WEND_HAS_DETOUR
        for (int slot = 0; slot < navMesh->getMaxTiles(); ++slot) {
            const dtMeshTile* const tile = navMesh->getTile(slot);
            if (tile->header == nullptr) continue;
            const std::span bytes(tile->data, static_cast<std::size_t>(tile->dataSize));
            tiles.push_back(ParseDetourTile(std::as_bytes(bytes), name + ": tile " + std::to_string(slot)));
        }
#endif
        // Slots depend on the order in which a game streamed its tiles in.
        detail::Sort(tiles, {},
                     [](const DetourTile& tile) { return std::array{tile.z, tile.x, tile.layer}; });
        return ConvertDetourTiles(tiles, name, settings);
    });
}

}  // namespace wend
