#pragma once

#include <cmath>
#include <span>
#include <vector>

namespace wend::detail {

/// A point or direction in plan, in lattice units but not on the lattice.
struct FinePoint {
    double x = 0;
    double z = 0;

    friend bool operator==(FinePoint, FinePoint) = default;
    friend FinePoint operator+(FinePoint a, FinePoint b) { return {a.x + b.x, a.z + b.z}; }
    friend FinePoint operator-(FinePoint a, FinePoint b) { return {a.x - b.x, a.z - b.z}; }
    friend FinePoint operator*(FinePoint a, double k) { return {a.x * k, a.z * k}; }
    friend double Dot(FinePoint a, FinePoint b) { return a.x * b.x + a.z * b.z; }
    friend double Cross(FinePoint a, FinePoint b) { return a.x * b.z - a.z * b.x; }
    friend double Norm(FinePoint a) { return std::sqrt(Dot(a, a)); }
};

/// A point of a polyline that may slide along a rail, which is a segment. A fixed point has no rail.
struct Slider {
    FinePoint origin;
    FinePoint direction;  ///< Of unit length.
    double length = 0;
    double along = 0;
    double multiplier = 1;  ///< Of the edge that leaves this point.

    [[nodiscard]] FinePoint Position() const { return origin + direction * along; }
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
        FinePoint unit;  ///< The edge over its smoothed length.
        double inverseLength = 0;
        FinePoint dual;
        double start = 0;
        double gradient = 0;
        double diagonal = 0;
        double coupling = 0;
        double step = 0;
    };

    double Measure(std::span<const Slider> chain);
    void FindStep(std::span<const Slider> chain);
    double Move(std::span<Slider> chain, double share);
    void UpdateDuals(std::span<const Slider> chain);

    std::vector<Term> terms_;
};

}  // namespace wend::detail
