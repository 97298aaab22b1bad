#include "navdata/fitting/wall_band.h"

#include <algorithm>
#include <numbers>

#include "core/sort_unique.h"

namespace wend::detail {
namespace {

/// How far beyond a band's width its corners may lie, with rounding, in metres.
constexpr double kCornerExcess = 0.025;

Vec2d InUnits(Point offset) {
    return {static_cast<double>(offset.x), static_cast<double>(offset.z)};
}

Vec2d DirectionOfEdge(const WorkMesh& mesh, std::uint32_t edge) {
    const Vec2d along = InUnits(mesh.ToPoint(edge) - mesh.FromPoint(edge));
    return along * (1 / Length(along));
}

Vec2d LeftOf(Vec2d direction) {
    return {-direction.z, direction.x};
}

}  // namespace

template <class Crosses>
void WallBands::Flood(std::vector<std::uint32_t>& faces, const Crosses& crosses) {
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
    Hole hole{{Shifted(from, inward * units), Shifted(to, inward * units),
               Shifted(from, along * (-units / 2)), Shifted(to, along * (units / 2)),
               Shifted(from, inward * (-units / 4)), Shifted(to, inward * (-units / 4))},
              {wall / 3}};
    const double length = Norm(to - from);
    const double reach = units + kCornerExcess * kUnitsPerMetre;
    Flood(hole.faces, [&](Point first, Point second) {
        const Vec2d a{Dot(along, InUnits(first - from)), Dot(inward, InUnits(first - from))};
        const Vec2d b{Dot(along, InUnits(second - from)), Dot(inward, InUnits(second - from))};
        if (b.x >= a.x || b.x > length || a.x < 0) return false;
        const auto depthAt = [&](double x) { return a.z + (b.z - a.z) * (x - a.x) / (b.x - a.x); };
        return std::min(depthAt(std::min(a.x, length)), depthAt(std::max(b.x, 0.0))) <= reach;
    });
    return hole;
}

Hole WallBands::RoundEnd(std::uint32_t wall, double width) {
    const Point corner = mesh_->ToPoint(wall);
    Hole hole;
    double turn = -std::numbers::pi;
    std::uint32_t onward = NextEdge(wall);
    for (;; onward = NextEdge(mesh_->Twin(onward))) {
        hole.faces.push_back(onward / 3);
        const Vec2d first = InUnits(mesh_->ToPoint(onward) - corner);
        const Vec2d second = InUnits(mesh_->ApexPoint(onward) - corner);
        turn += std::atan2(Cross(first, second), Dot(first, second));
        if (mesh_->Twin(onward) == kNone) break;
    }
    const double units = width * kUnitsPerMetre;
    // The two bands meet, or overlap, to within rounding.
    if (turn * units < 0.5) return {};
    turn = std::min(turn, std::numbers::pi);

    const Vec2d first = LeftOf(DirectionOfEdge(*mesh_, wall));
    const Vec2d last = LeftOf(DirectionOfEdge(*mesh_, onward));
    std::vector<Vec2d> offsets{first * units, last * units, DirectionOfEdge(*mesh_, wall) * (-units / 2),
                               DirectionOfEdge(*mesh_, onward) * (units / 2)};
    AppendArc(first, width, turn, offsets);
    hole.outline.push_back(corner);
    for (const Vec2d offset : offsets) hole.outline.push_back(Shifted(corner, offset));
    const double reach = units + kCornerExcess * kUnitsPerMetre;
    Flood(hole.faces, [&](Point from, Point to) {
        const Vec2d a = InUnits(from - corner);
        const Vec2d b = InUnits(to - corner);
        const bool isAside =
            (Cross(first, a) > 0 && Cross(first, b) > 0) || (Cross(last, a) < 0 && Cross(last, b) < 0);
        return !isAside && Orient(from, to, corner) > 0 &&
               SquaredDistanceToSegment(from, to, corner) <= reach * reach;
    });
    return hole;
}

void WallBands::Find(std::uint32_t wall, double width, float mostRise, std::vector<Hole>& holes) {
    Hole beside = Beside(wall, width);
    Hole end = RoundEnd(wall, width);
    const float rise = mesh_->vertices[mesh_->To(wall)].y - mesh_->vertices[mesh_->From(wall)].y;
    if (std::abs(rise) <= mostRise) {
        beside.outline.insert(beside.outline.end(), end.outline.begin(), end.outline.end());
        beside.faces.insert(beside.faces.end(), end.faces.begin(), end.faces.end());
        SortUnique(beside.faces);
    } else if (!end.faces.empty()) {
        holes.push_back({HullOf(end.outline), std::move(end.faces)});
    }
    holes.push_back({HullOf(beside.outline), std::move(beside.faces)});
}

}  // namespace wend::detail
