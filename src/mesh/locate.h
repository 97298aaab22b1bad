#pragma once

#include <algorithm>

#include "core/memory/small_vector.h"
#include "core/spread.h"
#include "mesh/live_mesh.h"
#include "wend/core/function_ref.h"
#include "wend/database/hooking.h"

// Finding where a position is on the mesh.
namespace wend::detail {

/// The height of a triangle at a point that is in it or next to it.
float HeightAt(const Mesh& mesh, std::uint32_t triangle, Point p);

/// The point of a triangle that is nearest to `p` in plan. It is inside unless the triangle is too thin.
Location NearestInTriangle(const Mesh& mesh, std::uint32_t triangle, Point p);

/// Finds the triangle under a point that is in a face or next to it.
Location LocateInFace(const Mesh& mesh, const FaceLayer& layer, std::uint32_t face, Point p);

/// The end of a route that leaves or comes by `face`, which touches it. An end that has a side keeps it.
inline Location EndInFace(const Mesh& mesh, const FaceLayer& layer, const Location& end, std::uint32_t face) {
    if (end.hasSide || mesh.FaceOfTriangle(layer, end.triangle) == face) return end;
    return {LocateInFace(mesh, layer, face, end.plan).triangle, end.plan, end.y};
}

/// Mostly toward +X, with a little of +Z: a grid's corner belongs to the cell whose low corner it is.
inline constexpr Point kUsualHeading{1 << 20, 1};

/// The nearest floor in reach of a position, which must be in range; none if there is none. Where
/// triangles meet at the position, it prefers the one that lies along `heading`.
Location Hook(const LiveMesh& mesh, Vec3f position, const HookingTolerance& tolerance,
              Point heading = kUsualHeading);
/// The same among the triangles that `accepts` accepts.
Location Hook(const LiveMesh& mesh, Vec3f position, const HookingTolerance& tolerance,
              FunctionRef<bool(std::uint32_t triangle)> accepts);

/// The location of a position on the side of a given triangle. None unless that is live, within the slack of
/// the position in plan, and within the tolerance of it in height.
Location HookOnTriangle(const Mesh& mesh, Vec3f position, TriangleId triangle,
                        const HookingTolerance& tolerance);

using FaceList = SmallVector<std::uint32_t, 32>;

/// `face`, then the faces that can be reached from it over edges that come within `reach` lattice units
/// of `p` and that `isOpen(face, edge)` accepts.
template <class IsOpen>
FaceList FacesAround(const FaceLayer& layer, std::uint32_t face, Point p, double reach,
                     const IsOpen& isOpen) {
    FaceList faces;
    const auto claim = [](std::uint32_t /*face*/) { return true; };
    Spread(face, faces, claim, [&](std::uint32_t from, const auto& offer) {
        const Face& shape = layer.faces[from];
        for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge) {
            const Edge& side = layer.edges[edge];
            if (side.IsWall() || !IsNearSegment(side.from, layer.edges[shape.Next(edge)].from, p, reach))
                continue;
            // Faces that are known are passed over here, which spares the call of a policy.
            if (std::ranges::find(faces, side.neighbour) == faces.end() && isOpen(from, edge))
                offer(side.neighbour);
        }
    });
    return faces;
}

/// The same over any edges.
FaceList FacesAround(const FaceLayer& layer, std::uint32_t face, Point p, double reach);

/// Whether a face holds `p`, or comes within `reach` lattice units of it.
bool IsNearFace(const FaceLayer& layer, std::uint32_t face, Point p, double reach);

/// Whether a location is at a corner of its triangle, within twice the slack.
bool IsByCorner(const Mesh& mesh, const Location& location);

/// The faces within the slack of a location. Where two walls touch, it is on both sides of them.
FaceList FacesAt(const LiveMesh& mesh, const FaceLayer& layer, const Location& location);

/// The reach at which FacesAround() gives the faces that touch a located point. A sliver may hold no point of
/// the lattice, so a point on one can lie just outside it.
inline double TouchingReach(const FaceLayer& layer, std::uint32_t face, Point p) {
    return Holds(layer, face, p) ? 0 : 1;
}

/// The faces that touch a point which was located in `face`.
inline FaceList FacesTouching(const FaceLayer& layer, std::uint32_t face, Point p) {
    return FacesAround(layer, face, p, TouchingReach(layer, face, p));
}

/// The faces that one who stands at `p` in `face` may enter without moving.
template <class Ground>
FaceList FacesOpenFrom(const FaceLayer& layer, Ground& ground, std::uint32_t face, Point p) {
    return FacesAround(
        layer, face, p, TouchingReach(layer, face, p),
        [&](std::uint32_t from, std::uint32_t edge) { return ground.CostAcross(from, edge) != HUGE_VALF; });
}

}  // namespace wend::detail
