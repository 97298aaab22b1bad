#include "bench/support/detour_mesh.h"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "bench/support/recast_polygons.h"
#include "bench/support/require.h"

namespace wend::bench {
namespace {

constexpr std::uint16_t kNoDetourIndex = 0xFFFF;
constexpr std::size_t kMaxTilePolygons = 0x7FFF;
constexpr float kTileGridSteps = 65000;
constexpr std::uint16_t kAllowedFlag = 1;

// The arrays that dtCreateNavMeshData reads.
struct TileArrays {
    std::vector<Vec3f> vertices;
    std::vector<std::uint16_t> gridVertices;
    std::vector<std::uint16_t> polygons;
    std::vector<std::uint16_t> flags;
    std::vector<unsigned char> areas;
    std::vector<unsigned> detailMeshes;
    std::vector<Vec3f> detailVertices;
    std::vector<unsigned char> detailTriangles;
};

// The distinct multipliers, smallest first. The place of one in the list is its area.
std::vector<float> AreaMultipliers(const NavData& navData, const TagCosts& costs) {
    std::vector<float> multipliers;
    for (const NavTag& tag : navData.GetTags()) multipliers.push_back(costs.Of(tag));
    std::sort(multipliers.begin(), multipliers.end());
    multipliers.erase(std::unique(multipliers.begin(), multipliers.end()), multipliers.end());
    return multipliers;
}

// Detour winds the other way, so its corner k is the start of the k-th edge from the end.
std::vector<std::uint32_t> DetourCorners(const detail::NavDataStorage& mesh, const RecastPolygon& polygon) {
    std::vector<std::uint32_t> corners;
    corners.reserve(polygon.edges.size());
    for (const std::uint32_t edge : polygon.edges) corners.push_back(EdgeStart(mesh, edge));
    std::reverse(corners.begin(), corners.end());
    return corners;
}

void AppendOutline(const detail::NavDataStorage& mesh, const RecastPolygon& polygon,
                   const std::vector<std::uint16_t>& polygonOfTriangle, TileArrays& tile) {
    const std::vector<std::uint32_t> corners = DetourCorners(mesh, polygon);
    const std::size_t count = corners.size();
    const std::size_t base = tile.polygons.size();
    tile.polygons.resize(base + 2 * DT_VERTS_PER_POLYGON, kNoDetourIndex);
    for (std::size_t k = 0; k < count; ++k) {
        tile.polygons[base + k] = static_cast<std::uint16_t>(corners[k]);
        const std::uint32_t twin = EdgeTwin(mesh, polygon.edges[(2 * count - 2 - k) % count]);
        if (twin == detail::kNone) continue;
        tile.polygons[base + DT_VERTS_PER_POLYGON + k] = polygonOfTriangle[twin / 3];
    }
}

// The polygon's own triangles are its detail mesh, so both libraries see the same heights.
void AppendDetail(const detail::NavDataStorage& mesh, const RecastPolygon& polygon, TileArrays& tile) {
    const std::vector<std::uint32_t> corners = DetourCorners(mesh, polygon);
    for (const std::size_t field : {tile.detailVertices.size(), corners.size(),
                                    tile.detailTriangles.size() / 4, polygon.triangles.size()}) {
        tile.detailMeshes.push_back(static_cast<unsigned>(field));
    }
    for (const std::uint32_t corner : corners) tile.detailVertices.push_back(tile.vertices[corner]);
    for (const std::uint32_t triangle : polygon.triangles) {
        const auto place = [&](std::size_t k) -> std::size_t {
            const std::uint32_t vertex = mesh.triangles[triangle].vertex[2 - k % 3];
            return std::find(corners.begin(), corners.end(), vertex) - corners.begin();
        };
        unsigned boundaryBits = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            tile.detailTriangles.push_back(static_cast<unsigned char>(place(k)));
            if ((place(k) + 1) % corners.size() == place(k + 1)) boundaryBits |= 1U << (2 * k);
        }
        tile.detailTriangles.push_back(static_cast<unsigned char>(boundaryBits));
    }
}

TileArrays MakeTileArrays(const NavData& navData, const TagCosts& costs) {
    const detail::NavDataStorage& mesh = detail::Access::GetStorage(navData);
    const std::vector<RecastPolygon> polygons = MergeLikeRecast(mesh);
    Require(polygons.size() <= kMaxTilePolygons && mesh.vertices.size() < kNoDetourIndex,
            "the mesh is too large for one Detour tile");
    std::vector<std::uint16_t> polygonOfTriangle(mesh.triangles.size());
    for (std::size_t index = 0; index < polygons.size(); ++index) {
        for (const std::uint32_t triangle : polygons[index].triangles) {
            polygonOfTriangle[triangle] = static_cast<std::uint16_t>(index);
        }
    }
    TileArrays tile;
    for (const auto& vertex : mesh.vertices) tile.vertices.push_back(ToMetres(vertex.plan, vertex.y));
    tile.gridVertices.resize(3 * tile.vertices.size());
    const std::vector<float> multipliers = AreaMultipliers(navData, costs);
    for (const RecastPolygon& polygon : polygons) {
        AppendOutline(mesh, polygon, polygonOfTriangle, tile);
        AppendDetail(mesh, polygon, tile);
        const float multiplier = costs.Of(navData.GetTriangleTag(polygon.triangles.front()));
        const auto area = std::find(multipliers.begin(), multipliers.end(), multiplier) - multipliers.begin();
        tile.areas.push_back(static_cast<unsigned char>(area));
        tile.flags.push_back(std::isfinite(multiplier) ? kAllowedFlag : 0);
    }
    return tile;
}

dtNavMeshCreateParams DescribeTile(const NavData& navData, const TileArrays& tile) {
    dtNavMeshCreateParams params{};
    params.verts = tile.gridVertices.data();
    params.vertCount = static_cast<int>(tile.vertices.size());
    params.polys = tile.polygons.data();
    params.polyFlags = tile.flags.data();
    params.polyAreas = tile.areas.data();
    params.polyCount = static_cast<int>(tile.areas.size());
    params.nvp = DT_VERTS_PER_POLYGON;
    params.detailMeshes = tile.detailMeshes.data();
    params.detailVerts = &tile.detailVertices.front().x;
    params.detailVertsCount = static_cast<int>(tile.detailVertices.size());
    params.detailTris = tile.detailTriangles.data();
    params.detailTriCount = static_cast<int>(tile.detailTriangles.size() / 4);

    const Vec3f margin{1, 1, 1};
    const Box3f bounds{navData.GetBounds().min - margin, navData.GetBounds().max + margin};
    std::memcpy(params.bmin, &bounds.min, sizeof params.bmin);
    std::memcpy(params.bmax, &bounds.max, sizeof params.bmax);
    const Vec3f size = bounds.max - bounds.min;
    params.cs = std::max({size.x, size.y, size.z}) / kTileGridSteps;
    params.ch = params.cs;
    params.buildBvTree = true;

    // Detour's any-angle search looks 50 radii ahead, so an imported mesh must not say zero.
    const AgentShape& agent = navData.GetAgentShape();
    params.walkableRadius = agent.radius > 0 ? agent.radius : 0.6F;
    params.walkableHeight = agent.height;
    params.walkableClimb = agent.climb;
    return params;
}

// Walls on the rim of a square become portals to the next tile.
void MarkPortals(TileArrays& tile, Vec2f low, Vec2f high) {
    constexpr std::uint16_t kPortal = 0x8000;
    for (std::size_t base = 0; base < tile.polygons.size(); base += 2 * DT_VERTS_PER_POLYGON) {
        const auto corners = std::span(tile.polygons).subspan(base, DT_VERTS_PER_POLYGON);
        const auto count =
            static_cast<std::size_t>(std::ranges::find(corners, kNoDetourIndex) - corners.begin());
        for (std::size_t k = 0; k < count; ++k) {
            const Vec3f middle =
                Lerp(tile.vertices[corners[k]], tile.vertices[corners[(k + 1) % count]], 0.5F);
            const std::array gaps{middle.x - low.x, high.z - middle.z, high.x - middle.x, middle.z - low.z};
            const auto* side = std::ranges::min_element(gaps);
            std::uint16_t& neighbour = tile.polygons[base + DT_VERTS_PER_POLYGON + k];
            if (neighbour == kNoDetourIndex && *side < 0.01F)
                neighbour = static_cast<std::uint16_t>(kPortal | (side - gaps.begin()));
        }
    }
}

std::vector<unsigned char> MakeTileBytes(const NavData& navData, const TileArrays& tile, int column,
                                         int row) {
    dtNavMeshCreateParams params = DescribeTile(navData, tile);
    params.tileX = column;
    params.tileY = row;
    unsigned char* made = nullptr;
    int byteCount = 0;
    Require(dtCreateNavMeshData(&params, &made, &byteCount), "Detour cannot make the tile");
    // The builder takes only 16-bit vertices, but makes its BV tree from the detail mesh. So it is given
    // zeros, and the exact vertices go into the tile afterwards, where they follow the header.
    std::memcpy(made + sizeof(dtMeshHeader), tile.vertices.data(), tile.vertices.size() * sizeof(Vec3f));
    std::vector<unsigned char> bytes(made, made + byteCount);
    dtFree(made);
    return bytes;
}

}  // namespace

DetourMesh::DetourMesh(const NavData& navData, const TagCosts& costs) {
    const std::vector<float> multipliers = AreaMultipliers(navData, costs);
    Require(!multipliers.empty() && multipliers.size() <= DT_MAX_AREAS, "Detour takes 1 to 64 areas");
    for (std::size_t area = 0; area < multipliers.size(); ++area) {
        filter_.setAreaCost(static_cast<int>(area), multipliers[area] / multipliers.front());
    }
    filter_.setIncludeFlags(kAllowedFlag);

    std::vector<unsigned char>& bytes = tiles_.emplace_back().bytes;
    bytes = MakeTileBytes(navData, MakeTileArrays(navData, costs), 0, 0);
    Require(dtStatusSucceed(navMesh_.init(bytes.data(), static_cast<int>(bytes.size()), 0)),
            "Detour refuses the tile");
}

DetourMesh::DetourMesh(std::span<const NavData> sectors, float sectorSide) {
    filter_.setIncludeFlags(kAllowedFlag);
    dtNavMeshParams params{};
    params.tileWidth = params.tileHeight = sectorSide;
    params.maxTiles = static_cast<int>(sectors.size());
    for (const NavData& sector : sectors) {
        const Vec3f middle = Lerp(sector.GetBounds().min, sector.GetBounds().max, 0.5F);
        const Vec2f place{std::floor(middle.x / sectorSide), std::floor(middle.z / sectorSide)};
        TileArrays tile = MakeTileArrays(sector, {});
        MarkPortals(tile, place * sectorSide, (place + Vec2f{1, 1}) * sectorSide);
        params.maxPolys = std::max(params.maxPolys, static_cast<int>(tile.areas.size()));
        tiles_.push_back({MakeTileBytes(sector, tile, static_cast<int>(place.x), static_cast<int>(place.z))});
    }
    Require(dtStatusSucceed(navMesh_.init(&params)), "Detour refuses so many tiles");
    for (std::size_t sector = 0; sector < sectors.size(); ++sector) SetLoaded(sector, true);
}

void DetourMesh::SetLoaded(std::size_t sector, bool isLoaded) {
    Tile& tile = tiles_[sector];
    const dtStatus status =
        isLoaded ? navMesh_.addTile(tile.bytes.data(), static_cast<int>(tile.bytes.size()), 0, 0, &tile.ref)
                 : navMesh_.removeTile(tile.ref, nullptr, nullptr);
    Require(dtStatusSucceed(status), "Detour cannot add or remove a tile");
}

std::size_t DetourMesh::GetMemoryUsage() const {
    std::size_t bytes = 0;
    for (const Tile& tile : tiles_) bytes += tile.bytes.size();
    return bytes;
}

}  // namespace wend::bench
