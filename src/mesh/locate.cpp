#include "mesh/locate.h"

#include <algorithm>
#include <cmath>

#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/prefetch.h"

namespace wend::detail {
namespace {

/// A floor this near in height is as good as one at the very height, so no search sideways is needed.
constexpr float kLevelEnough = 0.3F;
constexpr float kHeightSlack = 0.002F;

bool TriangleHolds(const Edge* edges, Point p) {
    const Point a = edges[0].from - p;
    const Point b = edges[1].from - p;
    const Point c = edges[2].from - p;
    return (Cross(a, b) | Cross(b, c) | Cross(c, a)) >= 0;
}

/// Whether the triangle still holds `p` when that is nudged along `heading` and, by less, to the right of
/// it. Of the triangles that meet at a point one does, which settles ties without regard to their numbers.
bool HoldsNudged(const Edge* edges, Point p, Point heading) {
    for (unsigned k = 0; k < 3; ++k) {
        const Point along = edges[(k + 1) % 3].from - edges[k].from;
        if (Cross(along, p - edges[k].from) != 0) continue;
        const std::int64_t inward = Cross(along, heading);
        if (inward < 0 || (inward == 0 && Dot(along, heading) > 0)) return false;
    }
    return true;
}

class FloorFinder {
public:
    FloorFinder(const LiveMesh& mesh, Vec3f position, const HookingTolerance& tolerance, Point heading)
        : mesh_(mesh),
          heading_(heading),
          plan_(ToLattice(position)),
          y_(position.y),
          lowest_(y_ - tolerance.down - kHeightSlack),
          highest_(y_ + tolerance.up + kHeightSlack),
          reach_(tolerance.sideways * kUnitsPerMetre + SlackAt(plan_)) {}

    template <class Accepts>
    Location Find(const Accepts& accepts) {
        mesh_.ForEachTriangle({plan_, plan_}, lowest_, highest_, [&](std::uint32_t triangle) {
            Prefetch(&mesh_.corners[std::size_t{3} * triangle]);
            Prefetch(&mesh_.polygonOfTriangle[triangle]);
            if (TriangleHolds(&mesh_.triangles.edges[std::size_t{3} * triangle], plan_) &&
                accepts(triangle)) {
                Consider({triangle, plan_, HeightAt(mesh_, triangle, plan_)});
            }
        });
        if (best_ && std::fabs(best_.y - y_) <= kLevelEnough) return best_;

        // The square widens in steps, so that a generous tolerance costs little where a floor is near.
        for (double range = kUnitsPerMetre;; range *= 4) {
            const double enough = std::min(reach_, Sqrt(bestScore_) * kUnitsPerMetre);
            const PlanBox box = PlanBox::Around(plan_, std::min(range, enough));
            mesh_.ForEachTriangle(box, lowest_, highest_, [&](std::uint32_t triangle) {
                if (accepts(triangle)) ConsiderNearestPoint(triangle);
            });
            if (range >= enough || range > 4 * kMaxCoordinate * kUnitsPerMetre) return best_;
        }
    }

private:
    void ConsiderNearestPoint(std::uint32_t triangle) {
        const Edge* edges = &mesh_.triangles.edges[std::size_t{3} * triangle];
        double least = HUGE_VAL;
        for (unsigned k = 0; k < 3; ++k) {
            least = std::min(least, SquaredDistanceToSegment(edges[k].from, edges[(k + 1) % 3].from, plan_));
        }
        if (least > reach_ * reach_ || least > bestScore_ * kUnitsPerMetre * kUnitsPerMetre) return;
        Consider(NearestInTriangle(mesh_, triangle, plan_));
    }

    void Consider(const Location& candidate) {
        if (candidate.y < lowest_ || candidate.y > highest_) return;
        constexpr double kTieWeight = 1e-7;
        const double rise = std::fabs(candidate.y - y_);
        const double excess = std::max(0.0, rise - kLevelEnough);
        const Point aside = candidate.plan - plan_;
        const double score = static_cast<double>(Dot(aside, aside)) / (kUnitsPerMetre * kUnitsPerMetre) +
                             excess * excess + kTieWeight * rise;
        if (score > bestScore_) return;
        if (score == bestScore_ && !HoldsNudged(&mesh_.triangles.edges[std::size_t{3} * candidate.triangle],
                                                candidate.plan, heading_)) {
            return;
        }
        bestScore_ = score;
        best_ = candidate;
    }

    const LiveMesh& mesh_;
    Point heading_;
    Point plan_;
    float y_;
    float lowest_;
    float highest_;
    double reach_;
    Location best_;
    double bestScore_ = HUGE_VAL;  ///< In square metres.
};

}  // namespace

float HeightAt(const Mesh& mesh, std::uint32_t triangle, Point p) {
    const Corner* corners = &mesh.corners[std::size_t{3} * triangle];
    if (corners[0].y == corners[1].y && corners[1].y == corners[2].y) return corners[0].y;
    const Edge* edges = &mesh.triangles.edges[std::size_t{3} * triangle];
    double total = 0;
    double sum = 0;
    for (unsigned k = 0; k < 3; ++k) {
        const std::int64_t area = Orient(edges[(k + 1) % 3].from, edges[(k + 2) % 3].from, p);
        if (area < 0) {
            const unsigned a = (k + 1) % 3;
            const unsigned b = (k + 2) % 3;
            const double along = NearestAlong(edges[a].from, edges[b].from, p);
            if (along > 0 && along < 1)
                return static_cast<float>(corners[a].y + (corners[b].y - corners[a].y) * along);
            return NearestInTriangle(mesh, triangle, p).y;
        }
        total += static_cast<double>(area);
        sum += static_cast<double>(area) * corners[k].y;
    }
    return static_cast<float>(sum / total);
}

Location NearestInTriangle(const Mesh& mesh, std::uint32_t triangle, Point p) {
    Prefetch(&mesh.corners[std::size_t{3} * triangle]);
    const Edge* edges = &mesh.triangles.edges[std::size_t{3} * triangle];
    if (TriangleHolds(edges, p)) return {triangle, p, HeightAt(mesh, triangle, p)};
    unsigned a = 0;
    double least = HUGE_VAL;
    for (unsigned k = 0; k < 3; ++k) {
        const double distance = SquaredDistanceToSegment(edges[k].from, edges[(k + 1) % 3].from, p);
        if (distance < least) std::tie(least, a) = std::pair(distance, k);
    }
    const unsigned b = (a + 1) % 3;
    const double along = NearestAlong(edges[a].from, edges[b].from, p);
    const Corner* corners = &mesh.corners[std::size_t{3} * triangle];
    const auto y = static_cast<float>(corners[a].y + (corners[b].y - corners[a].y) * along);
    const Point rounded = PointAlong(edges[a].from, edges[b].from, along);
    for (const Point step :
         {Point{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
        if (TriangleHolds(edges, rounded + step)) return {triangle, rounded + step, y};
    }
    return {triangle, rounded, y};
}

Location LocateInFace(const Mesh& mesh, const FaceLayer& layer, std::uint32_t face, Point p) {
    if (mesh.IsTriangles(layer)) return {face, p, HeightAt(mesh, face, p)};
    const Face& polygon = layer.faces[face];
    const std::uint32_t first = mesh.firstTriangleOfPolygon[face];
    Prefetch(&mesh.corners[std::size_t{3} * first]);
    for (std::uint32_t triangle = first; triangle < first + polygon.edgeCount - 2; ++triangle) {
        if (TriangleHolds(&mesh.triangles.edges[std::size_t{3} * triangle], p)) {
            return {triangle, p, HeightAt(mesh, triangle, p)};
        }
    }
    std::uint32_t nearest = first;
    double least = HUGE_VAL;
    for (std::uint32_t edge = polygon.firstEdge; edge < polygon.EndEdge(); ++edge) {
        const double distance =
            SquaredDistanceToSegment(layer.edges[edge].from, layer.edges[polygon.Next(edge)].from, p);
        if (distance < least)
            std::tie(least, nearest) = std::pair(distance, mesh.TriangleEdge(layer, edge) / 3);
    }
    return {nearest, p, HeightAt(mesh, nearest, p)};
}

Location Hook(const LiveMesh& mesh, Vec3f position, const HookingTolerance& tolerance, Point heading) {
    return FloorFinder(mesh, position, tolerance, heading).Find([](std::uint32_t) { return true; });
}

Location Hook(const LiveMesh& mesh, Vec3f position, const HookingTolerance& tolerance,
              FunctionRef<bool(std::uint32_t)> accepts) {
    return FloorFinder(mesh, position, tolerance, kUsualHeading).Find(accepts);
}

Location HookOnTriangle(const Mesh& mesh, Vec3f position, TriangleId triangle,
                        const HookingTolerance& tolerance) {
    const Point plan = ToLattice(position);
    if (!mesh.IsLive(triangle) || !IsNearFace(mesh.triangles, triangle.index, plan, SlackAt(plan))) return {};
    Location location = NearestInTriangle(mesh, triangle.index, plan);
    location.hasSide = true;
    const float rise = location.y - position.y;
    return rise <= tolerance.up + kHeightSlack && -rise <= tolerance.down + kHeightSlack ? location
                                                                                         : Location{};
}

bool IsNearFace(const FaceLayer& layer, std::uint32_t face, Point p, double reach) {
    if (Holds(layer, face, p)) return true;
    const Face& shape = layer.faces[face];
    for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge) {
        if (IsNearSegment(layer.edges[edge].from, layer.edges[shape.Next(edge)].from, p, reach)) return true;
    }
    return false;
}

bool IsByCorner(const Mesh& mesh, const Location& location) {
    const double reach = 2 * SlackAt(location.plan);
    const auto sides = std::span(mesh.triangles.edges).subspan(std::size_t{3} * location.triangle, 3);
    return std::ranges::any_of(sides,
                               [&](const Edge& side) { return Norm(side.from - location.plan) <= reach; });
}

FaceList FacesAt(const LiveMesh& mesh, const FaceLayer& layer, const Location& location) {
    const double slack = SlackAt(location.plan);
    FaceList faces = FacesAround(layer, mesh.FaceOfTriangle(layer, location.triangle), location.plan, slack);
    if (!IsByCorner(mesh, location)) return faces;
    constexpr float kSameFloor = 0.05F;
    const auto visit = [&](std::uint32_t triangle) {
        const Location nearest = NearestInTriangle(mesh, triangle, location.plan);
        if (Norm(nearest.plan - location.plan) <= slack && std::fabs(nearest.y - location.y) <= kSameFloor)
            faces.push_back(mesh.FaceOfTriangle(layer, triangle));
    };
    mesh.ForEachTriangle(PlanBox::Around(location.plan, slack), location.y - kSameFloor,
                         location.y + kSameFloor, visit);
    return faces;
}

FaceList FacesAround(const FaceLayer& layer, std::uint32_t face, Point p, double reach) {
    return FacesAround(layer, face, p, reach, [](std::uint32_t, std::uint32_t) { return true; });
}

}  // namespace wend::detail
