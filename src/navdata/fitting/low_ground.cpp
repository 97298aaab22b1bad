#include "navdata/fitting/low_ground.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <numbers>

#include "core/maths/ordering.h"
#include "core/memory/containers.h"
#include "core/spread.h"
#include "navdata/fitting/ground_plane.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// A ceiling that is just as high as the body, but for rounding, lets it pass.
constexpr double kHeadSlack = 0.004;
/// What is lower than this share of the mesh's own body is a wall or a step, and has been dealt with.
constexpr double kLowestShareOfCeiling = 0.75;
/// A triangle whose corners differ by less than this in height is level.
constexpr float kLeastRise = 0.01F;

/// A point of a ceiling in lattice units from its first corner, and how far above a floor's plane it is.
struct Overhead {
    Vec2d plan;
    double gap = 0;
};

using OverheadPiece = boost::container::static_vector<Overhead, 8>;

/// The part where `sign * (gap - level)` is not negative.
OverheadPiece Clipped(const OverheadPiece& piece, double level, double sign) {
    OverheadPiece kept;
    for (std::size_t index = 0; index < piece.size(); ++index) {
        const Overhead& a = piece[index];
        const Overhead& b = piece[(index + 1) % piece.size()];
        const bool isIn = sign * (a.gap - level) >= 0;
        if (isIn) kept.push_back(a);
        if (isIn != (sign * (b.gap - level) >= 0))
            kept.push_back({a.plan + (b.plan - a.plan) * ((level - a.gap) / (b.gap - a.gap)), level});
    }
    return kept;
}

/// In what heights a ceiling is in the way.
struct HeadSpace {
    const AgentShape& agent;
    double highest;  ///< Above the feet.
    /// The lie of the land. With one, only ceilings that are downhill count, down to where they are over it.
    std::optional<Vec2d> trend;
};

/// Where on a plane the centre of a body is when its top touches the ceiling. `rim` is the body's outline.
Vector<Point> OutlineUnder(const Ceiling& ceiling, const GroundPlane& floor, std::span<const Vec2d> rim,
                           const HeadSpace& space) {
    OverheadPiece whole;
    for (const StoredVertex& corner : ceiling) {
        const Point offset = corner.plan - ceiling[0].plan;
        whole.push_back({Vec2d::InUnits(offset), corner.y - floor.At(corner.plan)});
    }
    Vector<Point> points;
    for (const Vec2d offset : rim) {
        const double rise = Dot(floor.slope, offset);
        const double fall = space.trend ? Dot(*space.trend, offset) : 0;
        if (space.trend && fall <= 0) continue;
        const double lowest =
            std::max<double>(kLowestShareOfCeiling * space.agent.height - fall, space.agent.climb);
        for (const Overhead& point : Clipped(Clipped(whole, space.highest + rise, -1), lowest + rise, 1))
            points.push_back(Shifted(ceiling[0].plan, point.plan + offset));
    }
    return points.size() < 3 ? Vector<Point>() : HullOf(points);
}

/// False if a side of the convex outline has the whole triangle beyond it.
bool MayOverlap(std::span<const Point> outline, const WorkCorners& corners) {
    Point last = outline.back();
    for (const Point next : outline) {
        if (std::ranges::all_of(
                corners, [&](const WorkVertex& corner) { return Orient(last, next, corner.plan) <= 0; }))
            return false;
        last = next;
    }
    return true;
}

PlanBox BoxOfTriangle(const WorkMesh& mesh, std::uint32_t triangle) {
    PlanBox box = PlanBox::Between(mesh.FromPoint(3 * triangle), mesh.ToPoint(3 * triangle));
    box.Include(mesh.ApexPoint(3 * triangle));
    return box;
}

}  // namespace

LowGround::LowGround(const WorkMesh& mesh)
    : mesh_(&mesh), trends_(mesh.TriangleCount()), isSeen_(mesh.TriangleCount()) {
    Vector<PlanBox> boxes(mesh.TriangleCount());
    for (std::uint32_t triangle = 0; triangle < boxes.size(); ++triangle)
        boxes[triangle] = BoxOfTriangle(mesh, triangle);
    tree_.Build(boxes);
}

// A sliver on stairs may slope in any direction, so the triangles round it have their say, by their areas.
Vec2d LowGround::TrendAt(std::uint32_t triangle, double reach) {
    std::optional<Vec2d>& known = trends_[triangle];
    if (known) return *known;
    const WorkCorners own = CornersOf(*mesh_, triangle);
    const Point centre = PointAlong(own[0].plan, PointAlong(own[1].plan, own[2].plan, 0.5), 2.0 / 3);
    Vec2d sum;
    double weights = 0;
    Vector<std::uint32_t> around;
    Spread(triangle, around, ClaimIn(isSeen_), [&](std::uint32_t face, const auto& offer) {
        const double weight = std::min(static_cast<double>(mesh_->DoubleArea(face)), reach * reach);
        sum = sum + GroundPlane(CornersOf(*mesh_, face)).slope * weight;
        weights += weight;
        for (std::uint32_t edge = 3 * face; edge < 3 * face + 3; ++edge) {
            if (mesh_->Twin(edge) != kNone &&
                IsNearSegment(mesh_->FromPoint(edge), mesh_->ToPoint(edge), centre, reach / 2))
                offer(mesh_->Twin(edge) / 3);
        }
    });
    for (const std::uint32_t face : around) isSeen_[face] = false;
    return known.emplace(sum * (1 / weights));
}

std::size_t LowGround::FindUnder(const Ceiling& ceiling, const AgentShape& agent, float height,
                                 Vector<Hole>& holes) {
    constexpr double kLeastRadius = 0.005;
    // A band along the rim adds its own excess to this.
    constexpr double kRimExcess = 0.005;
    Vector<Vec2d> rim;
    AppendArc({1, 0}, std::max<double>(agent.radius, kLeastRadius) - kRimExcess / 2, 2 * std::numbers::pi,
              kRimExcess, rim);
    return Find(ceiling, agent, height, rim, false, holes);
}

std::size_t LowGround::FindUphill(const Ceiling& ceiling, const AgentShape& agent, const Body& body,
                                  Vector<Hole>& holes) {
    // It lies inside the body, so that on level ground it takes nothing that the bands have left.
    constexpr double kRimExcess = 0.02;
    if (body.radius <= agent.radius + kRimExcess) return 0;
    Vector<Vec2d> rim;
    AppendArc({1, 0}, body.radius - kRimExcess, 2 * std::numbers::pi, kRimExcess, rim);
    return Find(ceiling, agent, std::max(body.height, agent.height), rim, true, holes);
}

std::size_t LowGround::Find(const Ceiling& ceiling, const AgentShape& agent, float height,
                            std::span<const Vec2d> rim, bool isUphillOnly, Vector<Hole>& holes) {
    PlanBox around;
    for (const StoredVertex& corner : ceiling) around.Include(corner.plan);
    around = around.Grown(Length(rim.front()));
    const auto [bottom, top] = std::minmax({ceiling[0].y, ceiling[1].y, ceiling[2].y});
    const double highest = height - kHeadSlack;

    OrderedMap<Vector<Point>, Vector<std::uint32_t>> facesOfOutline;
    std::size_t count = 0;
    tree_.ForEachOverlap(around, [&](std::uint32_t triangle) {
        const WorkCorners corners = CornersOf(*mesh_, triangle);
        const auto [low, high] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
        if (bottom - high >= highest || top - low <= agent.climb ||
            (isUphillOnly && high - low < kLeastRise) ||
            !around.Meets(corners[0].plan, corners[1].plan, corners[2].plan))
            return;
        ++count;
        Vector<Point> outline = OutlineUnder(
            ceiling, GroundPlane(corners), rim,
            {agent, highest,
             isUphillOnly ? std::optional(TrendAt(triangle, Length(rim.front()))) : std::nullopt});
        if (outline.size() >= 3 && MayOverlap(outline, corners))
            facesOfOutline[std::move(outline)].push_back(triangle);
    });
    for (auto& [outline, faces] : facesOfOutline) {
        Sort(faces);
        holes.push_back({outline, std::move(faces)});
    }
    return count;
}

}  // namespace wend::detail
