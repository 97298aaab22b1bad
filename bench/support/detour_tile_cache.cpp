#include "bench/support/detour_tile_cache.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <memory>

#include "bench/support/require.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::bench {
namespace {

constexpr float kCacheCellSize = 0.3F;
constexpr float kCacheCellHeight = 0.2F;
constexpr int kCacheTileCells = 48;
constexpr int kCacheBorderCells = 3;
constexpr int kCacheHeadroomCells = 9;
constexpr int kCacheClimbCells = 2;
constexpr float kCacheTileSize = kCacheTileCells * kCacheCellSize;

void RasterizeGround(rcContext& context, const NavData& navData, const Box3f& box, rcHeightfield& field) {
    for (const detail::StoredCell& cell : detail::Access::GetStorage(navData).cells) {
        if (!cell.bounds.Overlaps(box)) continue;
        for (std::uint32_t triangle = cell.firstTriangle; cell.Holds(triangle); ++triangle) {
            const auto [a, b, c] = navData.GetTriangle(triangle);
            rcRasterizeTriangle(&context, &a.x, &b.x, &c.x, RC_WALKABLE_AREA, field);
        }
    }
}

dtTileCacheLayerHeader LayerHeader(const rcHeightfieldLayer& layer, int x, int z, int index) {
    const auto byte = [](int value) { return static_cast<unsigned char>(value); };
    return {DT_TILECACHE_MAGIC,
            DT_TILECACHE_VERSION,
            x,
            z,
            index,
            {layer.bmin[0], layer.bmin[1], layer.bmin[2]},
            {layer.bmax[0], layer.bmax[1], layer.bmax[2]},
            static_cast<unsigned short>(layer.hmin),
            static_cast<unsigned short>(layer.hmax),
            byte(layer.width),
            byte(layer.height),
            byte(layer.minx),
            byte(layer.maxx),
            byte(layer.miny),
            byte(layer.maxy)};
}

}  // namespace

DetourTileCache::DetourTileCache(const NavData& navData) {
    constexpr int kMostTiles = 1 << 14;
    const Box3f& bounds = navData.GetBounds();
    const dtTileCacheParams params{.orig = {bounds.min.x, bounds.min.y, bounds.min.z},
                                   .cs = kCacheCellSize,
                                   .ch = kCacheCellHeight,
                                   .width = kCacheTileCells,
                                   .height = kCacheTileCells,
                                   .walkableHeight = kCacheHeadroomCells * kCacheCellHeight,
                                   .walkableRadius = 0,
                                   .walkableClimb = kCacheClimbCells * kCacheCellHeight,
                                   .maxSimplificationError = 1.3F,
                                   .maxTiles = kMostTiles,
                                   .maxObstacles = 128};
    const dtNavMeshParams meshParams{
        {bounds.min.x, bounds.min.y, bounds.min.z}, kCacheTileSize, kCacheTileSize, kMostTiles, 256};
    Require(dtStatusSucceed(cache_.init(&params, &allocator_, this, this)) &&
                dtStatusSucceed(navMesh_.init(&meshParams)),
            "cannot set up the tile cache");
    const Vec3f tiles = (bounds.max - bounds.min) * (1 / kCacheTileSize);
    for (int x = 0; x <= static_cast<int>(tiles.x); ++x) {
        for (int z = 0; z <= static_cast<int>(tiles.z); ++z) AddTile(navData, x, z);
    }
}

void DetourTileCache::AddTile(const NavData& navData, int x, int z) {
    constexpr int kSide = kCacheTileCells + 2 * kCacheBorderCells;
    constexpr float kBorder = kCacheBorderCells * kCacheCellSize;
    const Box3f& bounds = navData.GetBounds();
    const Vec3f low = bounds.min + Vec3f{static_cast<float>(x), 0, static_cast<float>(z)} * kCacheTileSize -
                      Vec3f{kBorder, 0, kBorder};
    const Box3f box{low, {low.x + kSide * kCacheCellSize, bounds.max.y + 1, low.z + kSide * kCacheCellSize}};

    rcContext context(false);
    rcHeightfield field;
    Require(rcCreateHeightfield(&context, field, kSide, kSide, &box.min.x, &box.max.x, kCacheCellSize,
                                kCacheCellHeight),
            "no heightfield");
    RasterizeGround(context, navData, box, field);
    const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> compact(
        rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const std::unique_ptr<rcHeightfieldLayerSet, void (*)(rcHeightfieldLayerSet*)> layers(
        rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
    Require(rcBuildCompactHeightfield(&context, kCacheHeadroomCells, kCacheClimbCells, field, *compact) &&
                rcBuildHeightfieldLayers(&context, *compact, kCacheBorderCells, kCacheHeadroomCells, *layers),
            "Recast cannot build the layers of a tile");
    for (int index = 0; index < layers->nlayers; ++index) {
        const rcHeightfieldLayer& layer = layers->layers[index];
        dtTileCacheLayerHeader header = LayerHeader(layer, x, z, index);
        unsigned char* data = nullptr;
        int size = 0;
        Require(dtStatusSucceed(dtBuildTileCacheLayer(this, &header, layer.heights, layer.areas, layer.cons,
                                                      &data, &size)) &&
                    dtStatusSucceed(cache_.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)),
                "the tile cache refuses a layer");
    }
    Require(dtStatusSucceed(cache_.buildNavMeshTilesAt(x, z, &navMesh_)),
            "the tile cache cannot build a tile");
}

dtObstacleRef DetourTileCache::AddBox(const Box3f& box) {
    dtObstacleRef obstacle = 0;
    Require(dtStatusSucceed(cache_.addBoxObstacle(&box.min.x, &box.max.x, &obstacle)),
            "the tile cache refuses an obstacle");
    RebuildTiles();
    return obstacle;
}

void DetourTileCache::Remove(dtObstacleRef obstacle) {
    cache_.removeObstacle(obstacle);
    RebuildTiles();
}

void DetourTileCache::RebuildTiles() {
    for (bool isUpToDate = false; !isUpToDate;) cache_.update(0, &navMesh_, &isUpToDate);
}

dtStatus DetourTileCache::compress(const unsigned char* from, int size, unsigned char* to, int room,
                                   int* written) {
    *written = std::min(size, room);
    std::copy_n(from, *written, to);
    return DT_SUCCESS;
}

dtStatus DetourTileCache::decompress(const unsigned char* from, int size, unsigned char* to, int room,
                                     int* written) {
    return compress(from, size, to, room, written);
}

void DetourTileCache::process(dtNavMeshCreateParams* params, unsigned char* /*areas*/,
                              unsigned short* flags) {
    std::fill_n(flags, params->polyCount, 1);
}

}  // namespace wend::bench
