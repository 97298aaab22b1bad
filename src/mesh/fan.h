#pragma once

#include "wend/database/detail/mesh.h"

namespace wend::detail {

/// A face at a vertex, named by its edge that starts there.
struct Spoke {
    std::uint32_t face = kNone;
    std::uint32_t edge = kNone;

    explicit operator bool() const { return face != kNone; }
};

/// The face across the spoke's own edge; none at a wall.
inline Spoke TurnRight(const FaceLayer& layer, Spoke spoke) {
    const Edge& edge = layer.edges[spoke.edge];
    return edge.IsWall() ? Spoke{} : Spoke{edge.neighbour, layer.faces[edge.neighbour].Next(edge.twin)};
}

/// The edge that TurnLeft() crosses.
inline std::uint32_t LeftEdge(const FaceLayer& layer, Spoke spoke) {
    return layer.faces[spoke.face].Previous(spoke.edge);
}

/// The face across the edge that ends at the vertex; none at a wall.
inline Spoke TurnLeft(const FaceLayer& layer, Spoke spoke) {
    const Edge& edge = layer.edges[LeftEdge(layer, spoke)];
    return {edge.neighbour, edge.twin};
}

/// Calls `visit(spoke)` for each face around a vertex. Returns false if the fan ends at walls.
template <class Visit>
bool ForEachSpoke(const FaceLayer& layer, Spoke first, const Visit& visit) {
    for (Spoke spoke = first; spoke;) {
        visit(spoke);
        spoke = TurnLeft(layer, spoke);
        if (spoke && spoke.edge == first.edge) return true;
    }
    for (Spoke spoke = TurnRight(layer, first); spoke; spoke = TurnRight(layer, spoke)) visit(spoke);
    return false;
}

}  // namespace wend::detail
