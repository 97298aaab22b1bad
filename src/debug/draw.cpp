#include "wend/debug/draw.h"

#include "core/maths/standard_floats.h"
#include "database/database_state.h"
#include "wend/logic/detail/rules.h"

namespace wend {
namespace detail {
namespace {

DrawInfo PricedInfo(DrawMeaning meaning, const NavTag& tag, float multiplier) {
    return {meaning, {}, &tag, !IsUsable(multiplier), IsUsable(multiplier) ? multiplier : 1};
}

void DrawTriangleEdges(IDrawSink& sink, const Rules& rules, NavTriangle triangle, bool isAllowed) {
    const std::array<Vec3f, 3> corners = triangle.GetCorners();
    for (unsigned side = 0; side < 3; ++side) {
        const Vec3f from = corners[side];
        const Vec3f to = corners[(side + 1) % 3];
        const NavTriangle beyond = triangle.GetNeighbour(side);
        if (!beyond) {
            sink.DrawLine(from, to, {DrawMeaning::Wall});
        } else if (beyond.GetNavTag() != triangle.GetNavTag()) {
            // Like a query, this asks about a transition only between allowed ground.
            const bool refused =
                isAllowed && IsUsable(rules.FaceCost(rules.FaceOf(Access::GetIndex(beyond)))) &&
                !rules.MayEnter(triangle.GetNavTag(), beyond.GetNavTag(), (from + to) * 0.5F);
            sink.DrawLine(from, to, {DrawMeaning::TagBorder, {}, &beyond.GetNavTag(), refused});
        }
    }
}

void DrawLinks(IDrawSink& sink, const Rules& rules, const LinkTable& links) {
    for (std::uint32_t node = 0; node < links.nodes.size(); ++node) {
        for (const LinkArc& arc : links.nodes[node].arcs) {
            if (!arc.isOpen) continue;
            const NavGraphEdge edge = links.View(node, arc);
            sink.DrawLine(edge.GetStart(), edge.GetEnd(),
                          PricedInfo(DrawMeaning::Link, *arc.tag, rules.LinkCost(edge)));
        }
    }
}

}  // namespace

void DrawDatabase(IDrawSink& sink, const Database& database, const LogicTable& logic, void* userData) {
    const detail::StandardFloats floats;
    const Rules rules{&Access::GetMesh(database), &logic, userData};
    database.ForEachTriangle([&](NavTriangle triangle) {
        const float multiplier = rules.FaceCost(rules.FaceOf(Access::GetIndex(triangle)));
        const auto [a, b, c] = triangle.GetCorners();
        sink.DrawTriangle(a, b, c, PricedInfo(DrawMeaning::Ground, triangle.GetNavTag(), multiplier));
        DrawTriangleEdges(sink, rules, triangle, IsUsable(multiplier));
    });
    DrawLinks(sink, rules, Access::GetState(database).mesh.links);
}

}  // namespace detail

void DrawPath(IDrawSink& sink, const Path& path, std::string_view label) {
    const detail::StandardFloats floats;
    if (path.IsEmpty()) return;
    const std::span<const PathPoint> points = path.Points();
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        const DrawMeaning meaning = path.IsLink(edge) ? DrawMeaning::PathLink : DrawMeaning::Path;
        sink.DrawLine(points[edge].position, points[edge + 1].position, {meaning, label});
    }
    sink.DrawPoint(points.front().position, 0, {DrawMeaning::Start, label});
    sink.DrawPoint(points.back().position, 0, {DrawMeaning::Goal, label});
}

}  // namespace wend
