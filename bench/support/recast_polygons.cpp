#include "bench/support/recast_polygons.h"

#include <DetourNavMesh.h>

#include <algorithm>
#include <utility>

namespace wend::bench {
namespace {

using EdgeLoop = std::vector<std::uint32_t>;

detail::Point EdgeStartPoint(const detail::NavDataStorage& mesh, std::uint32_t edge) {
    return mesh.vertices[EdgeStart(mesh, edge)].plan;
}

// Each edge between two triangles of one tag, once.
std::vector<std::uint32_t> InnerEdgesLongestFirst(const detail::NavDataStorage& mesh) {
    std::vector<std::pair<std::int64_t, std::uint32_t>> keyed;
    for (std::uint32_t edge = 0; edge < 3 * mesh.triangles.size(); ++edge) {
        const std::uint32_t twin = EdgeTwin(mesh, edge);
        if (twin == detail::kNone || twin < edge) continue;
        if (mesh.triangles[edge / 3].tag != mesh.triangles[twin / 3].tag) continue;
        const detail::Point along = EdgeStartPoint(mesh, twin) - EdgeStartPoint(mesh, edge);
        keyed.emplace_back(-Dot(along, along), edge);
    }
    std::sort(keyed.begin(), keyed.end());
    std::vector<std::uint32_t> edges;
    edges.reserve(keyed.size());
    for (const auto& entry : keyed) edges.push_back(entry.second);
    return edges;
}

// Appends the edges of `loop` that follow `removed`, all the way round.
void AppendAfter(const EdgeLoop& loop, std::uint32_t removed, EdgeLoop& out) {
    const auto at = std::find(loop.begin(), loop.end(), removed);
    out.insert(out.end(), at + 1, loop.end());
    out.insert(out.end(), loop.begin(), at);
}

bool IsStrictlyConvex(const detail::NavDataStorage& mesh, const EdgeLoop& loop) {
    const auto corner = [&](std::size_t k) { return EdgeStartPoint(mesh, loop[k % loop.size()]); };
    for (std::size_t k = 0; k < loop.size(); ++k) {
        if (Orient(corner(k), corner(k + 1), corner(k + 2)) <= 0) return false;
    }
    return true;
}

}  // namespace

std::vector<RecastPolygon> MergeLikeRecast(const detail::NavDataStorage& mesh) {
    std::vector<RecastPolygon> polygons;
    std::vector<std::uint32_t> owner;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        polygons.push_back({{3 * triangle, 3 * triangle + 1, 3 * triangle + 2}, {triangle}});
        owner.push_back(triangle);
    }
    // A refused merge never becomes possible later, so one pass equals Recast's repeated search.
    for (const std::uint32_t edge : InnerEdgesLongestFirst(mesh)) {
        const std::uint32_t twin = EdgeTwin(mesh, edge);
        RecastPolygon& kept = polygons[owner[edge / 3]];
        RecastPolygon& absorbed = polygons[owner[twin / 3]];
        EdgeLoop merged;
        AppendAfter(kept.edges, edge, merged);
        AppendAfter(absorbed.edges, twin, merged);
        if (merged.size() > DT_VERTS_PER_POLYGON || !IsStrictlyConvex(mesh, merged)) continue;
        kept.edges = std::move(merged);
        for (const std::uint32_t triangle : absorbed.triangles) {
            owner[triangle] = owner[edge / 3];
            kept.triangles.push_back(triangle);
        }
        absorbed = {};
    }
    std::erase_if(polygons, [](const RecastPolygon& polygon) { return polygon.edges.empty(); });
    return polygons;
}

}  // namespace wend::bench
