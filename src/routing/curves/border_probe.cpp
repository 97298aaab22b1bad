#include "routing/curves/border_probe.h"

#include <utility>

namespace wend::detail {
namespace {

/// A bound that most edges of a face fail, and that needs no root.
bool IsWellOffLine(Vec2d a, Vec2d b, Vec2d from, Vec2d to, double reach) {
    const double nearer = std::min(Cross(b - a, from - a), Cross(b - a, to - a));
    return nearer > 0 && nearer * nearer > reach * reach * Dot(b - a, b - a);
}

/// A ramp may lead the search to an edge that is over or under the chord.
bool IsOnOtherFloor(const Rules& rules, std::uint32_t edge, std::uint32_t next, Vec2d from, float y) {
    constexpr double kSteepest = 1.5;
    constexpr double kStep = 1;
    const FaceLayer& layer = rules.Layer();
    const Point a = layer.edges[edge].from;
    const Point b = layer.edges[next].from;
    const double along = NearestAlong(a, b, from.Lattice());
    const double height =
        rules.mesh->HeightOf(layer, edge) * (1 - along) + rules.mesh->HeightOf(layer, next) * along;
    const double rise = std::fabs(height - y);
    return rise > kStep && rise > kStep + kSteepest * DistanceToChord(from, Vec2d::Of(a), Vec2d::Of(b));
}

}  // namespace

void BorderProbe::Begin(const Mesh& mesh) {
    isRead_.Clear();
    read_.cells.clear();
    read_.revision = mesh.revision;
}

void BorderProbe::NoteCell(const Face& face) {
    if (!std::exchange(isRead_.Get(face.cell, false), true)) read_.cells.push_back(face.cell);
}

void BorderProbe::Visit(const Rules& rules, const Look& look, const Face& shape, std::uint32_t edge) {
    const FaceLayer& layer = rules.Layer();
    const Edge& side = layer.edges[edge];
    if (side.IsWall() ? look.reach.walls < 0 : isEntered_.Find(side.neighbour) != nullptr) return;
    const double reach = side.IsWall() ? look.reach.walls : std::max(look.reach.walls, look.reach.forbidden);
    const Vec2d a = Vec2d::Of(side.from);
    const Vec2d b = Vec2d::Of(layer.edges[shape.Next(edge)].from);
    if (IsWellOffLine(a, b, look.from, look.to, reach)) return;
    const double distance = DistanceBetweenChords(a, b, look.from, look.to);
    if (distance > reach) return;
    const NavTag* beyond = nullptr;
    if (!side.IsWall()) {
        const Face& other = layer.faces[side.neighbour];
        const bool isAlike = !rules.IsPerTriangle() && other.surface == shape.surface;
        if (isAlike || IsUsable(rules.FaceCost(side.neighbour))) {
            isEntered_.Set(side.neighbour, true);
            faces_.push_back(side.neighbour);
            return;
        }
        NoteCell(other);
        if (distance > look.reach.forbidden) return;
        beyond = &rules.mesh->TagOf(other);
    }
    if (!IsOnOtherFloor(rules, edge, shape.Next(edge), look.from, look.y))
        borders_.push_back({a, b, distance, beyond});
}

std::span<const NearBorder> BorderProbe::Find(const Rules& rules, std::uint32_t face, Vec2d from, Vec2d to,
                                              float y, Reach reach) {
    const FaceLayer& layer = rules.Layer();
    const Look look{from, to, y, reach};
    isRead_.Fit(rules.mesh->cells.size());
    isEntered_.Clear();
    isEntered_.Fit(layer.faces.size());
    isEntered_.Set(face, true);
    faces_.assign(1, face);
    borders_.clear();
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t next = 0; next < faces_.size(); ++next) {
        const Face& shape = layer.faces[faces_[next]];
        NoteCell(shape);
        for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge)
            Visit(rules, look, shape, edge);
    }
    return borders_;
}

}  // namespace wend::detail
