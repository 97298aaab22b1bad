#pragma once

#include <span>
#include <vector>

#include "core/vec2d.h"
#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// Ground that a body cannot stand on: a convex outline, on some of the faces of a mesh.
struct Hole {
    std::vector<Point> outline;        ///< Turning left.
    std::vector<std::uint32_t> faces;  ///< Ascending.
};

/// How many corners stand for an arc of this radius and angle. They lie outside it, by at most `excess`, so a
/// body always keeps its distance. Lengths are in metres.
int CornersOfArc(double radius, double angle, double excess);

/// Appends those corners as offsets from the centre in lattice units, turning right from the unit vector
/// `start`.
void AppendArc(Vec2d start, double radius, double angle, double excess, std::vector<Vec2d>& corners);

/// The lattice point at an offset in lattice units.
inline Point Shifted(Point from, Vec2d offset) {
    return from + Point{RoundUnits(offset.x), RoundUnits(offset.z)};
}

/// The least convex outline round the points, turning left.
std::vector<Point> HullOf(std::span<const Point> points);

}  // namespace wend::detail
