#include "walk/shape_flood.h"

#include "core/maths/elementary.h"
#include "mesh/locate.h"

namespace wend::detail {

BorderPoint DescribeBorder(const Rules& rules, const BorderHit& hit, Point p) {
    const Mesh& mesh = *rules.mesh;
    const FaceLayer& layer = rules.Layer();
    const Edge& side = layer.edges[hit.edge];
    const std::uint32_t next = layer.faces[hit.face].Next(hit.edge);
    const Point end = layer.edges[next].from;
    const double along = NearestAlong(side.from, end, p);
    const Point nearest = PointAlong(side.from, end, along);

    const bool isAtCorner = (along == 0 || along == 1) && Norm(p - nearest) > 2 * kSlack;
    const Point away = isAtCorner ? p - nearest : Point{side.from.z - end.z, end.x - side.from.x};
    const double length = Norm(away);
    const float y = Blend(mesh.corners[mesh.TriangleEdge(layer, hit.edge)].y,
                          mesh.corners[mesh.TriangleEdge(layer, next)].y, static_cast<float>(along));
    return {ToMetres(nearest, y),
            {static_cast<float>(away.x / length), 0, static_cast<float>(away.z / length)},
            side.IsWall() ? nullptr : &mesh.TagOf(layer.faces[side.neighbour])};
}

BorderHit FindNearestBorder(ShapeFlood& flood, const Rules& rules, std::uint32_t face, Point centre,
                            double reach) {
    return reach < 0 ? BorderHit{} : flood.FindBorder(rules, face, GrowingDisk{centre}, reach * reach);
}

}  // namespace wend::detail
