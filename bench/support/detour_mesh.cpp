#include "bench/support/detour_mesh.h"

#include <DetourNavMeshBuilder.h>

#include <algorithm>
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

}  // namespace

DetourMesh::DetourMesh(const NavData& navData, const TagCosts& costs) {
    const std::vector<float> multipliers = AreaMultipliers(navData, costs);
    Require(!multipliers.empty() && multipliers.size() <= DT_MAX_AREAS, "Detour takes 1 to 64 areas");
    for (std::size_t area = 0; area < multipliers.size(); ++area) {
        filter_.setAreaCost(static_cast<int>(area), multipliers[area] / multipliers.front());
    }
    filter_.setIncludeFlags(kAllowedFlag);

    const TileArrays tile = MakeTileArrays(navData, costs);
    dtNavMeshCreateParams params = DescribeTile(navData, tile);
    unsigned char* bytes = nullptr;
    int byteCount = 0;
    Require(dtCreateNavMeshData(&params, &bytes, &byteCount), "Detour cannot make the tile");
    // The builder takes only 16-bit vertices, but makes its BV tree from the detail mesh. So it is given
    // zeros, and the exact vertices go into the tile afterwards, where they follow the header.
    std::memcpy(bytes + sizeof(dtMeshHeader), tile.vertices.data(), tile.vertices.size() * sizeof(Vec3f));
    Require(dtStatusSucceed(navMesh_.init(bytes, byteCount, DT_TILE_FREE_DATA)), "Detour refuses the tile");
}

}  // namespace wend::bench
