#pragma once

#include "database/regions/region_map.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The places in a leaf at which routes with certain costs may bend or leave: corners that stand in the way,
/// and points along portals and borders between costs. Its faces are numbered within the leaf, as tiles, so
/// it serves any leaf of the same shape.
struct LeafGraph {
    struct Node {
        Point at;
        float y = 0;
        std::uint8_t tile = 0;        ///< One that it stands on.
        std::uint8_t side = kNoByte;  ///< If it is within a side of that tile, which.
    };
    /// An edge of a tile.
    struct Side {
        std::uint8_t corner = kNoByte;  ///< The node at its start.
        std::uint8_t beyond = kNoByte;  ///< The tile across it.
        std::uint8_t firstPoint = 0;    ///< The nodes between its ends.
        std::uint8_t pointCount : 5 = 0;
        bool mayLeave : 1 = false;
        bool mayEnter : 1 = false;
        bool bends : 1 = false;  ///< The cost of a metre in plan may change here.

        [[nodiscard]] bool HasPoint(std::uint8_t node) const {
            return static_cast<std::uint8_t>(node - firstPoint) < pointCount;
        }
    };
    struct Tile {
        float multiplier = 0;  ///< Infinite where it is forbidden.
        std::uint32_t firstSide : 12 = 0;
        std::uint32_t polygon : 8 = 0;   ///< Its place in Region::polygons.
        std::uint32_t triangle : 4 = 0;  ///< Which of that polygon's, if tiles are triangles.
        /// If no route to a portal gains by coming in through one of its sides, which.
        std::uint32_t mouth : 8 = kNoByte;
    };

    Vector<Node> nodes;
    Vector<Side> sides;
    Vector<Tile> tiles;
    /// For each border point of the leaf. On forbidden ground it is one past the last node.
    Vector<std::uint8_t> nodeOfPoint;
    std::uint8_t firstLinkNode = 0;  ///< The nodes from here on are where links stand.
    bool hasOneCost = true;

    [[nodiscard]] std::size_t GetMemoryUsage() const;
};

/// A leaf's graph with the live faces that it is about.
struct LeafView {
    const LiveMesh* mesh = nullptr;
    const FaceLayer* layer = nullptr;
    const Region* leaf = nullptr;
    const LeafGraph* graph = nullptr;

    [[nodiscard]] std::uint32_t FaceOf(std::uint32_t tile) const {
        const LeafGraph::Tile& own = graph->tiles[tile];
        const std::uint32_t polygon = leaf->polygons[own.polygon];
        return mesh->IsTriangles(*layer) ? mesh->firstTriangleOfPolygon[polygon] + own.triangle : polygon;
    }
    [[nodiscard]] bool Has(const RegionMap& map, std::uint32_t face) const {
        const std::uint32_t own =
            map.LeafOf(*mesh, mesh->IsTriangles(*layer) ? mesh->polygonOfTriangle[face] : face);
        return own != kNone && &map[own] == leaf;
    }
    /// The face must be in the leaf.
    [[nodiscard]] std::uint8_t TileOf(const RegionMap& map, std::uint32_t face) const {
        if (!mesh->IsTriangles(*layer)) return map.PlaceOf(face);
        const std::uint32_t polygon = mesh->polygonOfTriangle[face];
        const auto first = std::ranges::lower_bound(
            graph->tiles, map.PlaceOf(polygon), {},
            [](const LeafGraph::Tile& tile) { return static_cast<std::uint8_t>(tile.polygon); });
        return static_cast<std::uint8_t>(first - graph->tiles.begin() +
                                         (face - mesh->firstTriangleOfPolygon[polygon]));
    }
    /// The face that a portal belongs to, and in `edge` its edge there, if it is one.
    std::uint32_t FaceAt(const Portal& portal, std::uint32_t& edge) const {
        edge = kNone;
        if (portal.edge == kNone)
            return mesh->FaceOfTriangle(*layer, mesh->links.nodes[portal.twin].ground.triangle);
        edge = mesh->IsTriangles(*layer) ? mesh->triangleEdgeOfPolygonEdge[portal.edge] : portal.edge;
        return mesh->IsTriangles(*layer) ? edge / 3 : mesh->polygons.edges[portal.twin].neighbour;
    }
};

/// What a LeafGraph is made for.
struct LeafCosts {
    const FaceLayer& layer;
    FunctionRef<float(std::uint32_t face)> multiplier;  ///< Usable or infinite.
    FunctionRef<bool(std::uint32_t face, std::uint32_t edge)> mayLeave;
};

/// Makes the graph of a surveyed leaf. Returns false if that would have too many tiles or nodes.
bool MakeLeafGraph(const LiveMesh& mesh, const RegionMap& map, std::uint32_t leaf, const LeafCosts& costs,
                   LeafGraph& graph);

}  // namespace wend::detail
