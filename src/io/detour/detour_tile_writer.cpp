#include "io/detour/detour_tile_writer.h"

#include "io/detour/detour_library.h"

#ifdef WEND_HAS_DETOUR

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "io/text/input_error.h"

namespace wend::detail {
namespace {

void AppendPosition(std::vector<float>& numbers, Vec3f p) {
    numbers.insert(numbers.end(), {p.x, p.y, p.z});
}

/// A tile as the lists that dtCreateNavMeshData() reads.
struct TileLists {
    void Add(const DetourTile& tile, const DetourPolygon& polygon) {
        constexpr std::uint16_t kUnused = 0xFFFF;
        const std::size_t count = polygon.cornerCount;
        for (std::size_t k = 0; k < kDetourMaxCorners; ++k)
            polygons.push_back(k < count ? polygon.corners[k] : kUnused);
        for (std::size_t k = 0; k < kDetourMaxCorners; ++k) {
            const int neighbour = polygon.neighbours[k];
            // The builder numbers a tile's sides as Recast does: -x, +z, +x, -z.
            const int code = neighbour >= kDetourPortal
                                 ? kDetourPortal + (6 - (neighbour - kDetourPortal) / 2) % 4
                                 : neighbour - 1;
            polygons.push_back(static_cast<std::uint16_t>(code));
        }
        flags.push_back(polygon.flags);
        areas.push_back(polygon.area);

        detailMeshes.insert(detailMeshes.end(),
                            {static_cast<unsigned>(detailVertices.size() / 3), polygon.cornerCount,
                             polygon.firstDetailTriangle, polygon.detailTriangleCount});
        for (std::size_t k = 0; k < count; ++k)
            AppendPosition(detailVertices, tile.vertices[polygon.corners[k]]);
        for (const auto& t : std::span(tile.detailTriangles)
                                 .subspan(polygon.firstDetailTriangle, polygon.detailTriangleCount)) {
            unsigned outline = 0;
            for (unsigned k = 0; k < 3; ++k)
                outline |= static_cast<unsigned>((t[k] + 1U) % count == t[(k + 1) % 3]) << (2 * k);
            detailTriangles.insert(detailTriangles.end(),
                                   {t[0], t[1], t[2], static_cast<unsigned char>(outline)});
        }
    }

    void Add(const DetourConnection& connection) {
        AppendPosition(linkEnds, connection.from);
        AppendPosition(linkEnds, connection.to);
        linkRadii.push_back(connection.radius);
        linkFlags.push_back(connection.flags);
        linkAreas.push_back(connection.area);
        linkDirections.push_back(connection.twoWay ? DT_OFFMESH_CON_BIDIR : 0);
        linkIds.push_back(connection.userId);
    }

    [[nodiscard]] dtNavMeshCreateParams MakeParams() const {
        dtNavMeshCreateParams params{};
        params.polys = polygons.data();
        params.polyFlags = flags.data();
        params.polyAreas = areas.data();
        params.polyCount = static_cast<int>(flags.size());
        params.nvp = kDetourMaxCorners;
        params.detailMeshes = detailMeshes.data();
        params.detailVerts = detailVertices.data();
        params.detailVertsCount = static_cast<int>(detailVertices.size() / 3);
        params.detailTris = detailTriangles.data();
        params.detailTriCount = static_cast<int>(detailTriangles.size() / 4);
        params.offMeshConVerts = linkEnds.data();
        params.offMeshConRad = linkRadii.data();
        params.offMeshConFlags = linkFlags.data();
        params.offMeshConAreas = linkAreas.data();
        params.offMeshConDir = linkDirections.data();
        params.offMeshConUserID = linkIds.data();
        params.offMeshConCount = static_cast<int>(linkIds.size());
        params.buildBvTree = true;
        return params;
    }

    std::vector<std::uint16_t> polygons, flags, linkFlags;
    std::vector<unsigned char> areas, detailTriangles, linkAreas, linkDirections;
    std::vector<unsigned> detailMeshes, linkIds;
    std::vector<float> detailVertices, linkEnds, linkRadii;
};

}  // namespace

std::string WriteDetourTile(const DetourTile& tile, const Box3f& box,
                            std::span<const DetourConnection> arriving, const std::string& file) {
    if (tile.vertices.size() + 2 * tile.connections.size() >= 0xFFFF) {
        Refuse(file, "more links start in one tile than Detour can hold", ErrorCode::LimitExceeded);
    }
    TileLists lists;
    for (const DetourPolygon& polygon : tile.polygons) lists.Add(tile, polygon);
    for (const DetourConnection& connection : tile.connections) lists.Add(connection);
    for (const DetourConnection& connection : arriving) lists.Add(connection);

    dtNavMeshCreateParams params = lists.MakeParams();
    // The builder takes vertices only on a 16-bit grid. It gets blanks, and the true ones go in afterwards.
    const std::vector<std::uint16_t> blanks(3 * tile.vertices.size());
    params.verts = blanks.data();
    params.vertCount = static_cast<int>(tile.vertices.size());
    params.tileX = tile.x;
    params.tileY = tile.z;
    std::memcpy(params.bmin, &box.min, sizeof params.bmin);
    std::memcpy(params.bmax, &box.max, sizeof params.bmax);
    params.cs = params.ch = std::max(box.max.x - box.min.x, box.max.y - box.min.y) / 60000;
    params.walkableHeight = tile.agent.height;
    params.walkableRadius = tile.agent.radius;
    params.walkableClimb = std::max(tile.agent.climb, 0.01F);

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size))
        Refuse(file, "Detour cannot build a tile", ErrorCode::LimitExceeded);
    const std::unique_ptr<unsigned char, void (*)(void*)> owner(data, &dtFree);
    std::memcpy(data + sizeof(dtMeshHeader), tile.vertices.data(), tile.vertices.size() * sizeof(Vec3f));
    return {reinterpret_cast<const char*>(data), static_cast<std::size_t>(size)};
}

}  // namespace wend::detail

#else

std::string wend::detail::WriteDetourTile(const DetourTile& /*tile*/, const Box3f& /*box*/,
                                          std::span<const DetourConnection> /*arriving*/,
                                          const std::string& file) {
    RefuseForWantOfDetour(file);
}

#endif
