#pragma once

#include <DetourNavMesh.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include "wend/navdata/nav_data.h"

namespace wend::bench {

/// The ground of a NavData in a dtTileCache, with the settings of Recast's demo: cells of 0.3 m in tiles
/// of 48. Layers are stored uncompressed, which spares Detour the time to unpack them.
// NOLINTNEXTLINE(misc-multiple-inheritance): both are interfaces that Detour calls back.
class DetourTileCache : private dtTileCacheCompressor, private dtTileCacheMeshProcess {
public:
    explicit DetourTileCache(const NavData& navData);

    /// Each rebuilds the tiles under the box before it returns.
    dtObstacleRef AddBox(const Box3f& box);
    void Remove(dtObstacleRef obstacle);

private:
    int maxCompressedSize(int size) override { return size; }
    dtStatus compress(const unsigned char* from, int size, unsigned char* to, int room,
                      int* written) override;
    dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room,
                        int* written) override;
    void process(dtNavMeshCreateParams* params, unsigned char* areas, unsigned short* flags) override;

    void AddTile(const NavData& navData, int x, int z);
    void RebuildTiles();

    dtTileCacheAlloc allocator_;
    dtTileCache cache_;
    dtNavMesh navMesh_;
};

}  // namespace wend::bench
