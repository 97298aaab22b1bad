#pragma once

#include <array>
#include <optional>

#include "path/arcs.h"

// The shortest ways between two places on open ground, in one gear. The idea is that of Dubins (1957).
namespace wend::detail {

/// A turn, a straight and a turn. Any may have no length.
struct Shot {
    std::array<CarArc, 3> arcs{};

    [[nodiscard]] double Metres() const { return arcs[0].Metres() + arcs[1].Metres() + arcs[2].Metres(); }
};

/// Turns with this curvature until it heads for the point, and drives there. None if that is inside the
/// circle.
std::optional<Shot> ShootAtPoint(const CarPose& from, Vec2d to, double curvature, bool isReverse);

/// The shortest way to a pose, with turns of this radius.
Shot ShootAtPose(const CarPose& from, const CarPose& to, double radius, bool isReverse);

}  // namespace wend::detail
