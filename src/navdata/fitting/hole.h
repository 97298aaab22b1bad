#pragma once

#include <span>

#include "core/vec2d.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Ground that a body cannot stand on: a convex outline, on some of the faces of a mesh.
struct Hole {
    Vector<Point> outline;        ///< Turning left.
    Vector<std::uint32_t> faces;  ///< Ascending.
};

/// How many corners stand for an arc of this radius and angle. They lie outside it, by at most `excess`, so a
/// body always keeps its distance. Lengths are in metres.
int CornersOfArc(double radius, double angle, double excess);

/// Appends those corners as offsets from the centre in lattice units, turning right from the unit vector
/// `start`.
void AppendArc(Vec2d start, double radius, double angle, double excess, Vector<Vec2d>& corners);

/// The lattice point at an offset in lattice units.
inline Point Shifted(Point from, Vec2d offset) {
    return from + Point{RoundUnits(offset.x), RoundUnits(offset.z)};
}

/// The least convex outline round the points, turning left.
Vector<Point> HullOf(std::span<const Point> points);

}  // namespace wend::detail
