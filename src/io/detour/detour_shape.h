#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "io/detour/detour_tile.h"

namespace wend::detail {

/// Numbers of vertices in the list that all tiles share.
using DetourNodes = std::vector<std::uint32_t>;

/// An edge of a polygon, with the nodes on it.
struct DetourRim {
    Vec2f from;
    Vec2f to;
    DetourNodes own;
    DetourNodes all;  ///< With those of its neighbours. In order from `from`, once stitching is done.

    /// How near two places must be to count as one.
    [[nodiscard]] float Slack() const {
        return 0.003F + 3e-7F * std::max(std::fabs(from.x), std::fabs(from.z));
    }
    /// How far from `from` the point lies, measured along the rim.
    [[nodiscard]] float Along(Vec3f p) const {
        return Dot(p.Plan() - from, to - from) / std::max(Length(to - from), 1e-20F);
    }
    /// How far the point lies to one side. Infinite if it is beyond an end.
    [[nodiscard]] float Offset(Vec3f p) const;
};

/// A polygon with its detail mesh.
struct DetourShape {
    /// Places in `nodes`.
    using Face = std::vector<std::uint32_t>;

    /// The tile's vertices start at node `firstNode`, and its detail vertices follow them.
    DetourShape(const DetourTile& owner, const DetourPolygon& source, std::uint32_t firstNode);

    /// True if it is under a millimetre wide.
    [[nodiscard]] bool IsFlat() const { return doubleArea <= 0.15F * slackArea; }
    /// True if it is so thin that there is no telling which rim a detail vertex is on. It then has no
    /// detail of its own, and takes its heights from its neighbours.
    [[nodiscard]] bool IsSliver() const { return doubleArea <= 3 * slackArea; }
    /// Faces that cover the polygon once: its detail triangles, if they do.
    [[nodiscard]] std::vector<Face> MakeFaces() const;

    const DetourTile* tile;
    const DetourPolygon* polygon;
    DetourNodes nodes;                   ///< Its corners, then its detail vertices.
    std::vector<std::uint8_t> rimMasks;  ///< For each node, a bit for each rim that it is on.
    std::vector<DetourRim> rims;
    float doubleArea = 0;
    float slackArea = 0;  ///< By how much `doubleArea` may be off.
};

}  // namespace wend::detail
