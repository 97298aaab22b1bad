#pragma once

#include <cmath>
#include <span>

#include "core/vec2d.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A point of a polyline that may slide along a rail, which is a segment. A fixed point has no rail.
/// Positions here are in lattice units, though not on the lattice.
struct Slider {
    Vec2d origin;
    Vec2d direction;  ///< Of unit length.
    double length = 0;
    double along = 0;
    double multiplier = 1;  ///< Of the edge that leaves this point.

    [[nodiscard]] Vec2d Position() const { return origin + direction * along; }
};

/// Slides the inner points of a polyline along their rails to where its cost is least, which is where
/// Snell's law holds. The cost is convex but has kinks, so this is a primal-dual Newton method on slightly
/// smoothed lengths; each iteration solves one tridiagonal system.
class SlidingSolver {
public:
    /// Sliders keep this far from the ends of their rails, so that it shows which way they would leave.
    static constexpr double kEndGap = 1.0 / 64;

    /// Stops once no point moves further than `precision`.
    void Solve(std::span<Slider> chain, double precision);

private:
    /// For each point, the terms of the edge that leaves it and its row of the system.
    struct Term {
        Vec2d unit;  ///< The edge over its smoothed length.
        double inverseLength = 0;
        Vec2d dual;
        double start = 0;
        double gradient = 0;
        double diagonal = 0;
        double coupling = 0;
        double factor = 0;
        double step = 0;
        bool isHeld = false;  ///< At the end of its rail, or on its way there.
    };

    double Measure(std::span<const Slider> chain);
    void FindStep(std::span<const Slider> chain);
    void Eliminate(std::size_t last);
    bool HoldOneThatRunsOff(std::span<const Slider> chain);
    double Move(std::span<Slider> chain, double share);
    void UpdateDuals(std::span<const Slider> chain);

    Vector<Term> terms_;
};

}  // namespace wend::detail
