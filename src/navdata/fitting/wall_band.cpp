#include "navdata/fitting/wall_band.h"

#include <algorithm>
#include <numbers>

#include "core/maths/elementary.h"
#include "core/sort_unique.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// How far beyond a band's width its corners may lie, in metres, and the same with rounding.
constexpr double kArcExcess = 0.015;
constexpr double kCornerExcess = kArcExcess + 0.005;

Vec2d DirectionOfEdge(const WorkMesh& mesh, std::uint32_t edge) {
    const Vec2d along = Vec2d::InUnits(mesh.ToPoint(edge) - mesh.FromPoint(edge));
    return along * (1 / Length(along));
}

}  // namespace

template <class Crosses>
void WallBands::Flood(Vector<std::uint32_t>& faces, const Crosses& crosses) {
    for (const std::uint32_t face : faces) isSeen_[face] = true;
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t next = 0; next < faces.size(); ++next) {
        for (std::uint32_t edge = 3 * faces[next]; edge < 3 * faces[next] + 3; ++edge) {
            const std::uint32_t twin = mesh_->Twin(edge);
            if (twin == kNone || isSeen_[twin / 3] || !crosses(mesh_->FromPoint(edge), mesh_->ToPoint(edge)))
                continue;
            isSeen_[twin / 3] = true;
            faces.push_back(twin / 3);
        }
    }
    for (const std::uint32_t face : faces) isSeen_[face] = false;
    SortUnique(faces);
}

Hole WallBands::Beside(std::uint32_t wall, double width) {
    const Point from = mesh_->FromPoint(wall);
    const Point to = mesh_->ToPoint(wall);
    const Vec2d along = DirectionOfEdge(*mesh_, wall);
    const Vec2d inward = LeftOf(along);
    const double units = width * kUnitsPerMetre;
    // It reaches beyond the wall's ends and behind it, so that no crack is left between two bands.
    const Vec2d behind = inward * (-units / 4);
    Hole hole{{Shifted(from, inward * units), Shifted(to, inward * units),
               Shifted(from, behind - along * (units / 2)), Shifted(to, behind + along * (units / 2))},
              {wall / 3}};
    const double length = Norm(to - from);
    const double reach = units + kCornerExcess * kUnitsPerMetre;
    Flood(hole.faces, [&](Point first, Point second) {
        const Vec2d a{Dot(along, Vec2d::InUnits(first - from)), Dot(inward, Vec2d::InUnits(first - from))};
        const Vec2d b{Dot(along, Vec2d::InUnits(second - from)), Dot(inward, Vec2d::InUnits(second - from))};
        if (b.x >= a.x || b.x > length || a.x < 0) return false;
        const auto depthAt = [&](double x) { return a.z + (b.z - a.z) * (x - a.x) / (b.x - a.x); };
        return std::min(depthAt(std::min(a.x, length)), depthAt(std::max(b.x, 0.0))) <= reach;
    });
    return hole;
}

Hole WallBands::RoundEnd(std::uint32_t wall, double width, std::uint32_t& onward) {
    const Point corner = mesh_->ToPoint(wall);
    Hole hole;
    double turn = -std::numbers::pi;
    for (onward = NextEdge(wall);; onward = NextEdge(mesh_->Twin(onward))) {
        hole.faces.push_back(onward / 3);
        const Vec2d first = Vec2d::InUnits(mesh_->ToPoint(onward) - corner);
        const Vec2d second = Vec2d::InUnits(mesh_->ApexPoint(onward) - corner);
        turn += Atan2(Cross(first, second), Dot(first, second));
        if (mesh_->Twin(onward) == kNone) break;
    }
    const double units = width * kUnitsPerMetre;
    // The two bands meet, or overlap, to within rounding.
    if (turn * units < 0.5) return {};
    turn = std::min(turn, std::numbers::pi);

    const Vec2d first = LeftOf(DirectionOfEdge(*mesh_, wall));
    const Vec2d last = LeftOf(DirectionOfEdge(*mesh_, onward));
    Vector<Vec2d> offsets{first * units, last * units, DirectionOfEdge(*mesh_, wall) * (-units / 2),
                          DirectionOfEdge(*mesh_, onward) * (units / 2)};
    AppendArc(first, width, turn, kArcExcess, offsets);
    hole.outline.push_back(corner);
    for (const Vec2d offset : offsets) hole.outline.push_back(Shifted(corner, offset));
    const double reach = units + kCornerExcess * kUnitsPerMetre;
    Flood(hole.faces, [&](Point from, Point to) {
        const Vec2d a = Vec2d::InUnits(from - corner);
        const Vec2d b = Vec2d::InUnits(to - corner);
        const bool isAside =
            (Cross(first, a) > 0 && Cross(first, b) > 0) || (Cross(last, a) < 0 && Cross(last, b) < 0);
        return !isAside && Orient(from, to, corner) > 0 &&
               SquaredDistanceToSegment(from, to, corner) <= reach * reach;
    });
    return hole;
}

// Walls that turn one way have one convex band, which is cut in far less time than its parts. Its outline
// also takes in what lies behind them, but that is solid, or within the band of the wall on the other side.
void WallBands::Find(std::uint32_t wall, double width, const AgentShape& agent, Vector<Hole>& holes) {
    if (isDone_[wall]) return;
    const auto join = [](Hole& whole, const Hole& part) {
        whole.outline.insert(whole.outline.end(), part.outline.begin(), part.outline.end());
        whole.faces.insert(whole.faces.end(), part.faces.begin(), part.faces.end());
    };
    const auto finish = [&](Hole hole) {
        SortUnique(hole.faces);
        if (!hole.faces.empty()) holes.push_back({HullOf(hole.outline), std::move(hole.faces)});
    };
    const WorkVertex& start = mesh_->vertices[mesh_->From(wall)];
    const auto staysLevel = [&](std::uint32_t edge) {
        return std::abs(mesh_->vertices[mesh_->To(edge)].y - start.y) <= agent.height / 2;
    };
    const std::uint32_t tag = mesh_->triangles[wall / 3].tag;
    double lengthLeft = (width + agent.radius) * kUnitsPerMetre;
    Hole band;
    for (std::uint32_t onward = kNone;; wall = onward) {
        isDone_[wall] = true;
        join(band, Beside(wall, width));
        Hole end = RoundEnd(wall, width, onward);
        if (!staysLevel(wall)) {
            // It may pass over the ground at its own foot, which only the corner there reaches.
            finish(std::move(end));
            break;
        }
        join(band, end);
        lengthLeft -= Norm(mesh_->ToPoint(onward) - mesh_->FromPoint(onward));
        if (end.faces.empty() || isDone_[onward] || lengthLeft < 0 || !staysLevel(onward) ||
            mesh_->triangles[onward / 3].tag != tag)
            break;
    }
    finish(std::move(band));
}

}  // namespace wend::detail
