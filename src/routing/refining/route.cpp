#include "routing/refining/route.h"

#include <algorithm>
#include <array>
#include <utility>

namespace wend::detail {
namespace {

Location LocationOf(const LinkNode& node) {
    return node.ground ? node.ground : Location{kNone, ToLattice(node.position), node.position.y};
}

}  // namespace

// What belongs to an edge is kept at its start, so that moves by one.
void TurnRound(Route& route) {
    std::ranges::reverse(route);
    for (std::size_t index = 0; index + 1 < route.size(); ++index) {
        route[index].link = std::exchange(route[index + 1].link, {});
        route[index].isEstimate = std::exchange(route[index + 1].isEstimate, false);
        route[index].cost = std::exchange(route[index + 1].cost, 0);
    }
}

std::uint32_t TraceLinksBack(const LiveMesh& mesh, const LinkStops& stops, std::uint32_t stop, Route& route) {
    for (; stops[stop].link; stop = stops[stop].parent) {
        const LinkStop& after = stops[stop];
        route.push_back({LocationOf(stops.Node(mesh, stops[after.parent].node)), after.link, after.linkCost});
    }
    return stop;
}

void TraceCones(const ConeSearch& search, const Rules& rules, std::uint32_t root, const Location& end,
                Route& route) {
    const LiveMesh& mesh = Live(*rules.mesh);
    route.assign(1, {end});
    while (root != kNone) {
        const ConeRoot& turn = search.Root(root);
        if (turn.corner) {
            const std::uint32_t edge = mesh.TriangleEdge(rules.Layer(), turn.corner.edge);
            route.push_back({{edge / 3, turn.at, mesh.corners[edge].y}});
        } else {
            route.push_back({{turn.triangle, turn.at, HeightAt(mesh, turn.triangle, turn.at)}});
        }
        const LinkStops& stops = search.Stops();
        root = turn.stop != kNone ? stops[TraceLinksBack(mesh, stops, turn.stop, route)].parent : turn.parent;
    }
    std::ranges::reverse(route);
}

void ReserveShortRoute(Path& path) {
    if (path.GetMemoryUsage() != 0) return;
    path = Path(std::array<PathPoint, 8>{});
    path.Clear();
}

void AppendToPath(const Mesh& mesh, const Route& route, std::size_t count, Path& path) {
    ReserveShortRoute(path);
    for (const RoutePoint& point : std::span(route).first(count)) {
        const TriangleId triangle = point.location ? mesh.IdOf(point.location.triangle) : TriangleId{};
        path.Append({point.location.Position(), triangle, point.link, point.cost});
    }
}

}  // namespace wend::detail
