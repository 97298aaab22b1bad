#include "routing/route.h"

#include <algorithm>

namespace wend::detail {
namespace {

/// A point this near to the segment between its neighbours is well within a ray's slack of it.
constexpr double kStraightEnough = 1.5;

Location LocationOf(const LinkNode& node) {
    return node.ground ? node.ground : Location{kNone, ToLattice(node.position), node.position.y};
}

bool AreOnSegment(std::span<const RoutePoint> points, Point from, Point to) {
    return std::ranges::all_of(points, [&](const RoutePoint& point) {
        return IsNearSegment(from, to, point.location.plan, kStraightEnough);
    });
}

/// Drops each walked-through point for which `mayJoin(anchor, dropped, next)` holds, where `dropped` are
/// the points after the last one kept, `anchor`.
template <class MayJoin>
void DropPoints(Route& route, const MayJoin& mayJoin) {
    std::size_t kept = 0;
    std::size_t firstDropped = 1;
    for (std::size_t index = 1; index < route.size(); ++index) {
        const bool isInner = index + 1 < route.size() && !route[kept].link && !route[index].link;
        const std::span<const RoutePoint> dropped(&route[firstDropped], index + 1 - firstDropped);
        if (isInner && mayJoin(route[kept], dropped, route[index + 1])) continue;
        route[++kept] = route[index];
        firstDropped = index + 1;
    }
    route.resize(kept + 1);
}

/// Whether a bend is worth a ray. One around a wall is not, nor one that plainly refracts.
bool MayBeNeedless(const Mesh& mesh, const RoutePoint& before, const RoutePoint& bend,
                   const RoutePoint& after) {
    if (bend.vertex != kNone) {
        const std::uint8_t flags = mesh.vertices[bend.vertex].flags;
        if (flags != Vertex::kOnBorder) return flags == 0;
    }
    constexpr double kSlightBend = 1.0001;
    const double in = Norm(bend.location.plan - before.location.plan);
    const double out = Norm(after.location.plan - bend.location.plan);
    return in + out <= kSlightBend * Norm(after.location.plan - before.location.plan) ||
           std::min(in, out) < 8 * kSlack;
}

/// What going straight would save, if it were over ground as dear as the two edges are on average.
double PossibleGain(const RoutePoint& before, const RoutePoint& bend, const RoutePoint& after) {
    const double around =
        Norm(bend.location.plan - before.location.plan) + Norm(after.location.plan - bend.location.plan);
    return (before.cost + bend.cost) *
           (1 - Norm(after.location.plan - before.location.plan) / std::max(around, 1.0));
}

float RayCost(const Rules& rules, const Location& from, const Location& to) {
    return CostOfWalk(rules, WalkRayCompiled(rules, {rules.FaceOf(from.triangle), from.plan, to.plan, true}),
                      from, to);
}

}  // namespace

float CostOfWalk(const Rules& rules, const Walk& walk, const Location& from, const Location& to) {
    if (walk.outcome != WalkOutcome::Arrived) return kForbidden;
    if (walk.face != rules.FaceOf(to.triangle)) {
        constexpr float kSameFloor = 0.1F;
        if (std::fabs(LocateInFace(*rules.mesh, rules.Layer(), walk.face, to.plan).y - to.y) > kSameFloor)
            return kForbidden;
    }
    return static_cast<float>(walk.cost * LengthBetween(from, to));
}

std::uint32_t TraceLinksBack(const LiveMesh& mesh, const LinkStops& stops, std::uint32_t stop, Route& route) {
    for (; stops[stop].link; stop = stops[stop].parent) {
        const LinkStop& after = stops[stop];
        route.push_back({LocationOf(mesh.links.nodes[stops[after.parent].node]), after.link, after.linkCost});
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

void FinishUniformRoute(Route& route, float multiplier) {
    DropPoints(route,
               [](const RoutePoint& anchor, std::span<const RoutePoint> dropped, const RoutePoint& next) {
                   return AreOnSegment(dropped, anchor.location.plan, next.location.plan);
               });
    for (std::size_t index = 0; index + 1 < route.size(); ++index) {
        if (route[index].link) continue;
        route[index].cost =
            static_cast<float>(multiplier * LengthBetween(route[index].location, route[index + 1].location));
    }
}

void FinishPricedRoute(Route& route, const Rules& rules, float tolerance) {
    for (std::size_t index = 0; index + 1 < route.size(); ++index) {
        if (!route[index].isEstimate) continue;
        const float cost = RayCost(rules, route[index].location, route[index + 1].location);
        if (cost != kForbidden) route[index].cost = cost;
    }
    // The search may have settled for the wrong side of something small, which shows as a plain detour.
    double worthARay = 0;
    for (const RoutePoint& point : route) worthARay += 0.5 * tolerance * point.cost;
    DropPoints(route, [&](RoutePoint& anchor, std::span<const RoutePoint> dropped, const RoutePoint& next) {
        const bool isStraight = AreOnSegment(dropped, anchor.location.plan, next.location.plan);
        if (!isStraight) {
            // A shortcut that leaves the corridor might slip through a forbidden transition at a joint.
            if (rules.ChecksTransitions()) return false;
            const RoutePoint& bend = dropped.back();
            const bool mayGain = PossibleGain(anchor, bend, next) > worthARay;
            if (!mayGain && !MayBeNeedless(*rules.mesh, anchor, bend, next)) return false;
        }
        constexpr float kNoDearer = 1.00002F;
        const float cost = RayCost(rules, anchor.location, next.location);
        if (cost > kNoDearer * (anchor.cost + dropped.back().cost)) return false;
        anchor.cost = cost;
        return true;
    });
}

void AppendToPath(const Mesh& mesh, const Route& route, std::size_t count, Path& path) {
    for (const RoutePoint& point : std::span(route).first(count)) {
        const TriangleId triangle = point.location ? mesh.IdOf(point.location.triangle) : TriangleId{};
        path.Append({point.location.Position(), triangle, point.link, point.cost});
    }
}

}  // namespace wend::detail
