#include "database/regions/leaf_graph.h"

#include <bitset>
#include <numeric>
#include <span>

#include "core/memory/heap_bytes.h"
#include "core/memory/small_vector.h"
#include "mesh/fan.h"
#include "navdata/meshing/convex_merge.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

constexpr std::size_t kMostNodes = kNoByte - 1;
constexpr float kMostPointsOnBorder = 24;
static_assert(kNoByte * kMostPolygonEdges < 1U << 12 && kMostPolygonEdges <= 16, "see LeafGraph::Tile");

class GraphMaker {
public:
    GraphMaker(const LiveMesh& mesh, const RegionMap& map, std::uint32_t leaf, const LeafCosts& costs,
               LeafGraph& graph)
        : mesh_(mesh),
          map_(map),
          layer_(costs.layer),
          costs_(costs),
          graph_(graph),
          view_{&mesh, &costs.layer, &map[leaf], &graph} {}

    /// `fineness` is how many points a border between very unlike costs gets for each of a portal's.
    bool Make(float fineness) {
        fineness_ = fineness;
        graph_.nodes.clear();
        graph_.sides.clear();
        graph_.tiles.clear();
        graph_.nodeOfPoint.clear();
        graph_.hasOneCost = true;
        if (!MakeTiles()) return false;
        ForEachSide([&](std::uint8_t tile, Spoke spoke) { Join(tile, spoke); });
        ForEachSide([&](std::uint8_t tile, Spoke spoke) { MakeCorner(tile, spoke); });
        ForEachSide([&](std::uint8_t tile, Spoke spoke) { MakeBorderPoints(tile, spoke); });
        MakePortalPoints();
        FindPockets();
        return graph_.nodes.size() <= kMostNodes;
    }

private:
    using Side = LeafGraph::Side;

    bool MakeTiles() {
        const bool isByTriangle = mesh_.IsTriangles(layer_);
        std::uint16_t sideCount = 0;
        for (std::size_t place = 0; place < view_.leaf->polygons.size(); ++place) {
            const std::uint8_t edgeCount = mesh_.polygons.faces[view_.leaf->polygons[place]].edgeCount;
            for (std::uint32_t part = 0; part < (isByTriangle ? edgeCount - 2U : 1); ++part) {
                if (graph_.tiles.size() == kNoByte) return false;
                graph_.tiles.push_back({0, sideCount & 0xFFFU, static_cast<std::uint8_t>(place), part & 15U});
                graph_.tiles.back().multiplier =
                    costs_.multiplier(view_.FaceOf(static_cast<std::uint32_t>(graph_.tiles.size() - 1)));
                sideCount += isByTriangle ? 3 : edgeCount;
            }
        }
        graph_.sides.resize(sideCount);
        return true;
    }

    /// Of the tiles that are allowed.
    template <class Visit>
    void ForEachSide(const Visit& visit) {
        for (std::uint32_t tile = 0; tile < graph_.tiles.size(); ++tile) {
            if (graph_.tiles[tile].multiplier == HUGE_VALF) continue;
            const std::uint32_t face = view_.FaceOf(tile);
            for (std::uint32_t edge = layer_.faces[face].firstEdge; edge < layer_.faces[face].EndEdge();
                 ++edge)
                visit(static_cast<std::uint8_t>(tile), Spoke{face, edge});
        }
    }
    [[nodiscard]] std::size_t NumberOf(std::uint8_t tile, std::uint32_t face, std::uint32_t edge) const {
        return graph_.tiles[tile].firstSide + (edge - layer_.faces[face].firstEdge);
    }
    Side& SideOf(std::uint8_t tile, std::uint32_t face, std::uint32_t edge) {
        return graph_.sides[NumberOf(tile, face, edge)];
    }
    [[nodiscard]] bool IsInLeaf(std::uint32_t face) const { return view_.Has(map_, face); }
    [[nodiscard]] bool IsOnSlope(Spoke spoke) const {
        return ((layer_.faces[spoke.face].flags | layer_.faces[layer_.edges[spoke.edge].neighbour].flags) &
                Face::kSloped) != 0;
    }

    void Join(std::uint8_t tile, Spoke spoke) {
        const Edge& edge = layer_.edges[spoke.edge];
        if (edge.IsWall() || !IsInLeaf(edge.neighbour)) return;
        const std::uint8_t beyond = view_.TileOf(map_, edge.neighbour);
        if (graph_.tiles[beyond].multiplier == HUGE_VALF) return;
        const bool isBorder = graph_.tiles[beyond].multiplier != graph_.tiles[tile].multiplier;
        graph_.hasOneCost = graph_.hasOneCost && !isBorder;
        Side& side = SideOf(tile, spoke.face, spoke.edge);
        side.beyond = beyond;
        side.bends = isBorder || IsOnSlope(spoke);
        side.mayLeave = costs_.mayLeave(spoke.face, spoke.edge);
        SideOf(beyond, edge.neighbour, edge.twin).mayEnter = side.mayLeave;
    }

    static bool IsTwoWay(const Side& side) { return side.mayLeave && side.mayEnter; }

    std::uint8_t AddNode(const LeafGraph::Node& node) {
        graph_.nodes.push_back(node);
        return static_cast<std::uint8_t>(graph_.nodes.size() - 1);
    }

    /// Whether routes may have reason to bend at the ends of this side.
    bool Matters(std::uint8_t tile, std::uint32_t face, std::uint32_t edge) {
        const Side& side = SideOf(tile, face, edge);
        const Edge& live = layer_.edges[edge];
        if (side.beyond == kNoByte) return !live.IsWall() && !IsInLeaf(live.neighbour);
        return side.bends || !IsTwoWay(side);
    }

    /// Gives one node, if any, to the faces round a vertex between which one can walk freely.
    void MakeCorner(std::uint8_t tile, Spoke spoke) {
        if (isCornerMade_[NumberOf(tile, spoke.face, spoke.edge)]) return;
        for (const std::uint32_t start = spoke.edge; IsTwoWay(SideOf(tile, spoke.face, spoke.edge));) {
            tile = SideOf(tile, spoke.face, spoke.edge).beyond;
            spoke = TurnRight(layer_, spoke);
            if (spoke.edge == start) break;
        }
        const Spoke first = spoke;
        const std::uint8_t home = tile;
        SmallVector<std::size_t, 16> fan;
        bool matters = Matters(tile, spoke.face, spoke.edge);
        bool isClosed = false;
        while (!isClosed) {
            fan.push_back(NumberOf(tile, spoke.face, spoke.edge));
            const std::uint32_t left = LeftEdge(layer_, spoke);
            matters = matters || Matters(tile, spoke.face, left);
            if (!IsTwoWay(SideOf(tile, spoke.face, left))) break;
            tile = SideOf(tile, spoke.face, left).beyond;
            spoke = TurnLeft(layer_, spoke);
            isClosed = spoke.edge == first.edge;
        }
        const Edge& corner = layer_.edges[first.edge];
        if (!isClosed && !matters) {
            const Point out = layer_.edges[layer_.faces[first.face].Next(first.edge)].from - corner.from;
            const Point in = layer_.edges[LeftEdge(layer_, spoke)].from - corner.from;
            matters = Cross(out, in) < 0 || (Cross(out, in) == 0 && Dot(out, in) > 0) ||
                      (mesh_.vertices[corner.vertex].flags & Vertex::kSharp) != 0;
        }
        const std::uint8_t node =
            matters ? AddNode({corner.from, mesh_.HeightOf(layer_, first.edge), home}) : kNoByte;
        for (const std::size_t side : fan) {
            isCornerMade_[side] = true;
            graph_.sides[side].corner = node;
        }
    }

    void AddPoints(std::uint8_t tile, Spoke spoke, std::uint32_t count) {
        Side& side = SideOf(tile, spoke.face, spoke.edge);
        side.firstPoint = static_cast<std::uint8_t>(graph_.nodes.size());
        side.pointCount = count & 31U;
        const Face& face = layer_.faces[spoke.face];
        const std::uint32_t next = face.Next(spoke.edge);
        const float low = mesh_.HeightOf(layer_, spoke.edge);
        const float rise = mesh_.HeightOf(layer_, next) - low;
        for (std::uint32_t index = 1; index <= count; ++index) {
            const double along = static_cast<double>(index) / (count + 1);
            AddNode({PointAlong(layer_.edges[spoke.edge].from, layer_.edges[next].from, along),
                     low + rise * static_cast<float>(along), tile,
                     static_cast<std::uint8_t>(spoke.edge - face.firstEdge)});
        }
    }

    /// Each side of a one-way border has its own points, since a route there is on one side or the other.
    void MakeBorderPoints(std::uint8_t tile, Spoke spoke) {
        const Side side = SideOf(tile, spoke.face, spoke.edge);
        if (!side.bends || (IsTwoWay(side) && side.beyond < tile)) return;
        const auto [cheaper, dearer] =
            std::minmax(graph_.tiles[tile].multiplier, graph_.tiles[side.beyond].multiplier);
        // Routes hardly bend where costs hardly differ.
        const float contrast = std::min(1.0F, 2 * (dearer - cheaper) / cheaper);
        const Edge& edge = layer_.edges[spoke.edge];
        const float length =
            kMetresPerUnit * static_cast<float>(Norm(layer_.edges[edge.twin].from - edge.from));
        AddPoints(tile, spoke,
                  static_cast<std::uint32_t>(
                      std::min(fineness_ * contrast * length / view_.leaf->spacing, kMostPointsOnBorder)));
        if (!IsTwoWay(side)) return;
        Side& twin = SideOf(side.beyond, edge.neighbour, edge.twin);
        twin.firstPoint = SideOf(tile, spoke.face, spoke.edge).firstPoint;
        twin.pointCount = SideOf(tile, spoke.face, spoke.edge).pointCount;
    }

    void MakePortalPoints() {
        graph_.nodeOfPoint.assign(view_.leaf->pointCount, kNoByte);
        for (const bool takesLinks : {false, true}) {
            graph_.firstLinkNode = static_cast<std::uint8_t>(graph_.nodes.size());
            for (const Portal& portal : view_.leaf->portals) {
                if ((portal.edge == kNone) == takesLinks) MakePointsOf(portal);
            }
        }
        std::ranges::replace(graph_.nodeOfPoint, kNoByte, static_cast<std::uint8_t>(graph_.nodes.size()));
    }

    void MakePointsOf(const Portal& portal) {
        Spoke spoke;
        spoke.face = view_.FaceAt(portal, spoke.edge);
        const std::uint8_t tile = view_.TileOf(map_, spoke.face);
        if (graph_.tiles[tile].multiplier == HUGE_VALF) return;
        hasWayOut_[tile] = true;
        const std::span nodes(&graph_.nodeOfPoint[portal.firstPoint], portal.pointCount);
        if (portal.edge == kNone) {
            nodes[0] = AddNode({portal.from, mesh_.links.nodes[portal.twin].ground.y, tile});
            return;
        }
        AddPoints(tile, spoke, portal.pointCount - 2U);
        const Side& side = SideOf(tile, spoke.face, spoke.edge);
        std::iota(nodes.begin() + 1, nodes.end(), side.firstPoint);
        nodes.front() = side.corner;
        nodes.back() = SideOf(tile, spoke.face, layer_.faces[spoke.face].Next(spoke.edge)).corner;
    }

    /// Peels off the tiles that have one way in, no portal, and no cheaper ground than that before them.
    void FindPockets() {
        Vector<LeafGraph::Tile>& tiles = graph_.tiles;
        for (std::size_t first = 0; first < tiles.size(); ++first) {
            for (std::size_t tile = first; !hasWayOut_[tile] && tiles[tile].mouth == kNoByte;) {
                const std::span sides(&graph_.sides[tiles[tile].firstSide],
                                      layer_.faces[view_.FaceOf(static_cast<std::uint32_t>(tile))].edgeCount);
                const auto leadsOn = [&](const Side& side) {
                    return side.beyond != kNoByte && tiles[side.beyond].mouth == kNoByte;
                };
                const auto mouth = std::ranges::find_if(sides, leadsOn);
                if (std::ranges::count_if(sides, leadsOn) != 1 ||
                    tiles[tile].multiplier < tiles[mouth->beyond].multiplier)
                    break;
                tiles[tile].mouth = static_cast<std::uint8_t>(mouth - sides.begin());
                tile = mouth->beyond;
            }
        }
    }

    const LiveMesh& mesh_;
    const RegionMap& map_;
    const FaceLayer& layer_;
    const LeafCosts& costs_;
    LeafGraph& graph_;
    LeafView view_;
    float fineness_ = 0;
    std::bitset<kNoByte> hasWayOut_;
    std::bitset<std::size_t{kNoByte} * kMostPolygonEdges> isCornerMade_;
};

}  // namespace

std::size_t LeafGraph::GetMemoryUsage() const {
    return HeapBytes(nodes, sides, tiles, nodeOfPoint);
}

bool MakeLeafGraph(const LiveMesh& mesh, const RegionMap& map, std::uint32_t leaf, const LeafCosts& costs,
                   LeafGraph& graph) {
    // Where there would be too many nodes, borders get fewer.
    return std::ranges::any_of(std::array{2.0F, 1.0F, 0.5F}, [&](float fineness) {
        return GraphMaker(mesh, map, leaf, costs, graph).Make(fineness);
    });
}

}  // namespace wend::detail
