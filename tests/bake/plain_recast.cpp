#include "bake/plain_recast.h"

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace wend::test {
namespace {

constexpr int kPolygonCorners = 6;

struct PlainGrid {
    PlainGrid(const LevelGeometry& level, const BakeSettings& settings, int tileCells)
        : agent(settings.agent),
          cell(settings.cellSize),
          layer(settings.cellHeight),
          radius(static_cast<int>(std::ceil(agent.radius / cell - 0.05F))),
          height(static_cast<int>(std::ceil(agent.height / layer - 0.05F))),
          climb(static_cast<int>(agent.climb / layer + 0.05F)) {
        for (const Vec3f vertex : level.vertices) bounds.Include(vertex);
        const Vec3f size = bounds.max - bounds.min;
        side = tileCells > 0 ? tileCells : static_cast<int>(std::max(size.x, size.z) / cell) + 1;
        columns = TileAt(size.x) + 1;
        rows = TileAt(size.z) + 1;
    }
    [[nodiscard]] int Border() const { return radius + 3; }
    [[nodiscard]] float TileSize() const { return static_cast<float>(side) * cell; }
    [[nodiscard]] int TileAt(float offset) const { return static_cast<int>(offset / TileSize()); }

    AgentShape agent;
    float cell;
    float layer;
    int radius;
    int height;
    int climb;
    Box3f bounds;
    int side = 0;
    int columns = 0;
    int rows = 0;
};

struct PlainTile {
    int x = 0;
    int z = 0;
    std::shared_ptr<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
    std::shared_ptr<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

/// For each tile, the corners of the triangles that reach it.
std::vector<std::vector<int>> SortIntoTiles(const LevelGeometry& level, const PlainGrid& grid) {
    std::vector<std::vector<int>> tiles(static_cast<std::size_t>(grid.columns) * grid.rows);
    const float border = static_cast<float>(grid.Border()) * grid.cell;
    for (std::size_t first = 0; first < level.indices.size(); first += 3) {
        const auto corners = std::span(level.indices).subspan(first, 3);
        Box3f box;
        for (const std::uint32_t corner : corners) box.Include(level.vertices[corner] - grid.bounds.min);
        const int lastZ = std::min(grid.TileAt(box.max.z + border), grid.rows - 1);
        const int lastX = std::min(grid.TileAt(box.max.x + border), grid.columns - 1);
        for (int z = std::max(0, grid.TileAt(box.min.z - border)); z <= lastZ; ++z) {
            for (int x = std::max(0, grid.TileAt(box.min.x - border)); x <= lastX; ++x) {
                std::vector<int>& tile = tiles[z * grid.columns + x];
                tile.insert(tile.end(), corners.begin(), corners.end());
            }
        }
    }
    return tiles;
}

void BakePlainTile(const LevelGeometry& level, const PlainGrid& grid, std::span<const int> corners,
                   PlainTile& tile) {
    const int side = grid.side + 2 * grid.Border();
    const Vec3f low = grid.bounds.min + Vec3f{static_cast<float>(tile.x * grid.side - grid.Border()), 0,
                                              static_cast<float>(tile.z * grid.side - grid.Border())} *
                                            grid.cell;
    const float width = static_cast<float>(side) * grid.cell;
    const Vec3f high{low.x + width, grid.bounds.max.y + 1, low.z + width};
    const float* vertices = &level.vertices[0].x;
    const auto vertexCount = static_cast<int>(level.vertices.size());
    const auto count = static_cast<int>(corners.size() / 3);

    rcContext context(false);
    const std::shared_ptr<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    const std::shared_ptr<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const std::shared_ptr<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    std::vector<unsigned char> areas(corners.size() / 3);
    rcCreateHeightfield(&context, *solid, side, side, &low.x, &high.x, grid.cell, grid.layer);
    rcMarkWalkableTriangles(&context, grid.agent.slopeDegrees, vertices, vertexCount, corners.data(), count,
                            areas.data());
    rcRasterizeTriangles(&context, vertices, vertexCount, corners.data(), areas.data(), count, *solid,
                         grid.climb);
    rcFilterLowHangingWalkableObstacles(&context, grid.climb, *solid);
    rcFilterLedgeSpans(&context, grid.height, grid.climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, grid.height, *solid);
    rcBuildCompactHeightfield(&context, grid.height, grid.climb, *solid, *open);
    rcErodeWalkableArea(&context, grid.radius, *open);
    rcBuildDistanceField(&context, *open);
    rcBuildRegions(&context, *open, grid.Border(), 8 * 8, 20 * 20);
    rcBuildContours(&context, *open, 1.3F, static_cast<int>(12 / grid.cell), *contours);
    if (contours->nconts == 0) return;
    rcBuildPolyMesh(&context, *contours, kPolygonCorners, *tile.polygons);
    rcBuildPolyMeshDetail(&context, *tile.polygons, *open, 6 * grid.cell, grid.layer, *tile.detail);
}

void AddToDetour(const PlainGrid& grid, const PlainTile& tile, dtNavMesh& navMesh) {
    const rcPolyMesh& mesh = *tile.polygons;
    std::fill_n(mesh.flags, mesh.npolys, 1);
    dtNavMeshCreateParams params{.verts = mesh.verts,
                                 .vertCount = mesh.nverts,
                                 .polys = mesh.polys,
                                 .polyFlags = mesh.flags,
                                 .polyAreas = mesh.areas,
                                 .polyCount = mesh.npolys,
                                 .nvp = mesh.nvp,
                                 .detailMeshes = tile.detail->meshes,
                                 .detailVerts = tile.detail->verts,
                                 .detailVertsCount = tile.detail->nverts,
                                 .detailTris = tile.detail->tris,
                                 .detailTriCount = tile.detail->ntris,
                                 .tileX = tile.x,
                                 .tileY = tile.z,
                                 .walkableHeight = grid.agent.height,
                                 .walkableRadius = grid.agent.radius,
                                 .walkableClimb = grid.agent.climb,
                                 .cs = grid.cell,
                                 .ch = grid.layer,
                                 .buildBvTree = true};
    std::copy_n(mesh.bmin, 3, params.bmin);
    std::copy_n(mesh.bmax, 3, params.bmax);
    unsigned char* bytes = nullptr;
    int size = 0;
    if (dtCreateNavMeshData(&params, &bytes, &size))
        navMesh.addTile(bytes, size, DT_TILE_FREE_DATA, 0, nullptr);
}

/// Calls `visit` with twice the area in cells of each triangle of a fan over each polygon.
template <class Visit>
void ForEachPlainTriangle(std::span<const PlainTile> tiles, const Visit& visit) {
    for (const PlainTile& tile : tiles) {
        const rcPolyMesh& mesh = *tile.polygons;
        for (int polygon = 0; polygon < mesh.npolys; ++polygon) {
            const unsigned short* corners = mesh.polys + polygon * 2 * kPolygonCorners;
            const auto at = [&](int k) {
                return Vec2f{static_cast<float>(mesh.verts[3 * corners[k]]),
                             static_cast<float>(mesh.verts[3 * corners[k] + 2])};
            };
            for (int k = 2; k < kPolygonCorners && corners[k] != RC_MESH_NULL_IDX; ++k) {
                visit(Cross(at(k) - at(0), at(k - 1) - at(0)));
            }
        }
    }
}

}  // namespace

struct PlainRecast::State {
    PlainGrid grid;
    std::vector<PlainTile> tiles;
    dtNavMesh navMesh;
    dtNavMeshQuery query;

    void StartDetour() {
        const unsigned slots = std::bit_ceil(static_cast<unsigned>(tiles.size()));
        const dtNavMeshParams params{{grid.bounds.min.x, grid.bounds.min.y, grid.bounds.min.z},
                                     grid.TileSize(),
                                     grid.TileSize(),
                                     static_cast<int>(slots),
                                     static_cast<int>((1U << 22U) / slots)};
        navMesh.init(&params);
        for (const PlainTile& tile : tiles) AddToDetour(grid, tile, navMesh);
        query.init(&navMesh, 65535);
    }
};

PlainRecast::PlainRecast(const LevelGeometry& level, const BakeSettings& settings, int tileCells)
    : state_(std::make_unique<State>(PlainGrid(level, settings, tileCells))) {
    const PlainGrid& grid = state_->grid;
    const std::vector<std::vector<int>> corners = SortIntoTiles(level, grid);
    for (int index = 0; index < grid.columns * grid.rows; ++index) {
        if (corners[index].empty()) continue;
        state_->tiles.push_back({index % grid.columns, index / grid.columns});
        BakePlainTile(level, grid, corners[index], state_->tiles.back());
    }
}

PlainRecast::~PlainRecast() = default;

std::size_t PlainRecast::CountTriangles() const {
    std::size_t count = 0;
    ForEachPlainTriangle(state_->tiles, [&](float) { ++count; });
    return count;
}

double PlainRecast::ComputeArea() const {
    double doubleCells = 0;
    ForEachPlainTriangle(state_->tiles, [&](float area) { doubleCells += area; });
    return doubleCells / 2 * state_->grid.cell * state_->grid.cell;
}

const dtNavMesh& PlainRecast::GetNavMesh() {
    if (state_->query.getAttachedNavMesh() == nullptr) state_->StartDetour();
    return state_->navMesh;
}

std::optional<PlainRecast::Route> PlainRecast::FindRoute(Vec3f from, Vec3f to, Vec3f reach) {
    GetNavMesh();
    const dtNavMeshQuery& query = state_->query;
    const dtQueryFilter filter;
    Route route;
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    query.findNearestPoly(&from.x, &reach.x, &filter, &first, &route.from.x);
    query.findNearestPoly(&to.x, &reach.x, &filter, &last, &route.to.x);
    if (first == 0 || last == 0) return {};

    constexpr int kLongest = 4096;
    std::vector<dtPolyRef> corridor(kLongest);
    int count = 0;
    query.findPath(first, last, &route.from.x, &route.to.x, &filter, corridor.data(), &count, kLongest);
    if (count == 0 || corridor[count - 1] != last) return {};
    std::vector<Vec3f> points(kLongest);
    query.findStraightPath(&route.from.x, &route.to.x, corridor.data(), count, &points[0].x, nullptr, nullptr,
                           &count, kLongest);
    for (int k = 1; k < count; ++k) route.length += PlanDistance(points[k - 1], points[k]);
    return route;
}

}  // namespace wend::test
