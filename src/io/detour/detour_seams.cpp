#include "io/detour/detour_seams.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/maths/ordering.h"
#include "io/text/input_error.h"

namespace wend::detail {
namespace {

using JoinedEdges = std::vector<std::pair<DetourEdge, DetourEdge>>;

/// An edge on the side of a tile, seen along that side.
struct DetourPortal {
    std::array<std::int32_t, 3> seam{};  // The axis crossed, and the tile on its low side.
    bool facesUpTheAxis = false;
    float across = 0;
    Vec2f low;  // Along the seam, and the height.
    Vec2f high;
    float climb = 0;
    DetourEdge edge;

    [[nodiscard]] float HeightAt(float along) const {
        return low.z + (high.z - low.z) * (along - low.x) / (high.x - low.x);
    }
};

DetourPortal MakePortal(const DetourTile& tile, DetourEdge edge) {
    const DetourPolygon& polygon = tile.polygons[edge.polygon];
    const int side = polygon.neighbours[edge.corner] - kDetourPortal;
    const bool crossesX = side % 4 == 0;
    const Vec3f a = tile.vertices[polygon.corners[edge.corner]];
    const Vec3f b = tile.vertices[polygon.corners[(edge.corner + 1) % polygon.cornerCount]];
    DetourPortal portal{{side % 4, side == 4 ? tile.x - 1 : tile.x, side == 6 ? tile.z - 1 : tile.z},
                        side < 4,
                        crossesX ? a.x : a.z,
                        {crossesX ? a.z : a.x, a.y},
                        {crossesX ? b.z : b.x, b.y},
                        tile.agent.climb,
                        edge};
    if (portal.high.x < portal.low.x) std::swap(portal.low, portal.high);
    return portal;
}

bool PortalsMeet(const DetourPortal& a, const DetourPortal& b) {
    constexpr float kMargin = 0.01F;
    const float from = std::max(a.low.x, b.low.x) + kMargin;
    const float to = std::min(a.high.x, b.high.x) - kMargin;
    if (a.facesUpTheAxis == b.facesUpTheAxis || std::fabs(a.across - b.across) > kMargin) return false;
    if (from > to || a.low.x == a.high.x || b.low.x == b.high.x) return false;
    const float firstGap = b.HeightAt(from) - a.HeightAt(from);
    const float lastGap = b.HeightAt(to) - a.HeightAt(to);
    return firstGap * lastGap < 0 ||
           std::min(std::fabs(firstGap), std::fabs(lastGap)) <= 2 * std::max(a.climb, b.climb);
}

void JoinPortals(std::vector<DetourPortal> portals, JoinedEdges& joined, const std::string& file) {
    Sort(portals, {}, [](const DetourPortal& p) {
        return std::tuple(p.seam, p.low.x, p.edge.tile, p.edge.polygon, p.edge.corner);
    });
    const std::size_t mostJoins = joined.size() + 4 * portals.size();
    std::uint64_t comparisonsLeft = std::uint64_t{1000} * portals.size();
    for (auto a = portals.begin(); a != portals.end(); ++a) {
        for (auto b = a + 1; b != portals.end() && b->seam == a->seam && b->low.x < a->high.x; ++b) {
            if (PortalsMeet(*a, *b)) joined.emplace_back(a->edge, b->edge);
            if (--comparisonsLeft == 0 || joined.size() > mostJoins)
                Refuse(file, "the portals of its tiles pile up on each other");
        }
    }
}

void JoinWithinTile(const DetourTile& tile, DetourEdge edge, JoinedEdges& joined) {
    const DetourPolygon& polygon = tile.polygons[edge.polygon];
    const std::uint32_t other = polygon.neighbours[edge.corner] - 1;
    if (other < edge.polygon) return;
    for (std::uint32_t corner = 0; corner < tile.polygons[other].cornerCount; ++corner) {
        if (tile.polygons[other].neighbours[corner] == edge.polygon + 1)
            joined.emplace_back(edge, DetourEdge{edge.tile, other, corner});
    }
}

}  // namespace

JoinedEdges FindJoinedEdges(std::span<const DetourTile> tiles, const std::string& file) {
    JoinedEdges joined;
    std::vector<DetourPortal> portals;
    for (DetourEdge edge; edge.tile < tiles.size(); ++edge.tile) {
        const DetourTile& tile = tiles[edge.tile];
        for (edge.polygon = 0; edge.polygon < tile.polygons.size(); ++edge.polygon) {
            const DetourPolygon& polygon = tile.polygons[edge.polygon];
            for (edge.corner = 0; edge.corner < polygon.cornerCount; ++edge.corner) {
                if (polygon.neighbours[edge.corner] >= kDetourPortal) {
                    portals.push_back(MakePortal(tile, edge));
                } else if (polygon.neighbours[edge.corner] != 0) {
                    JoinWithinTile(tile, edge, joined);
                }
            }
        }
    }
    JoinPortals(std::move(portals), joined, file);
    return joined;
}

}  // namespace wend::detail
