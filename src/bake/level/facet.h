#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "wend/core/detail/lattice.h"

namespace wend::detail {

/// A triangle's height as a function of plan position.
struct HeightPlane {
    double x = 0;  ///< With y and z, a point of the plane.
    double y = 0;
    double z = 0;
    double slopeX = 0;
    double slopeZ = 0;

    [[nodiscard]] double At(double atX, double atZ) const {
        return y + slopeX * (atX - x) + slopeZ * (atZ - z);
    }
};

/// A triangle in doubles, for questions about the surface that need not be exact.
struct Facet {
    std::array<double, 3> x{};
    std::array<double, 3> y{};
    std::array<double, 3> z{};
    std::uint32_t tag = 0;
    std::uint32_t shell = kNone;  ///< The closed surface of the level that it is part of, if any.

    static Facet Through(Vec3f a, Vec3f b, Vec3f c, std::uint32_t tag = 0) {
        return {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, tag};
    }
    /// Through vertices of a mesh, which have a `plan` on the lattice and a `y`.
    template <class Vertex>
    static Facet OnLattice(const Vertex& a, const Vertex& b, const Vertex& c) {
        constexpr double kScale = 1 / kUnitsPerMetre;
        return {{a.plan.x * kScale, b.plan.x * kScale, c.plan.x * kScale},
                {a.y, b.y, c.y},
                {a.plan.z * kScale, b.plan.z * kScale, c.plan.z * kScale}};
    }
    /// A triangle with no width, which is the edge from corner k to the next.
    [[nodiscard]] Facet Edge(std::size_t k) const {
        const std::size_t next = (k + 1) % 3;
        return {{x[k], x[next], x[next]}, {y[k], y[next], y[next]}, {z[k], z[next], z[next]}, tag};
    }
    /// The part of the first edge between two fractions of its length, likewise.
    [[nodiscard]] Facet PartOfEdge(double from, double to) const {
        const auto part = [&](const std::array<double, 3>& at) {
            const double end = at[0] + (at[1] - at[0]) * to;
            return std::array{at[0] + (at[1] - at[0]) * from, end, end};
        };
        return {part(x), part(y), part(z), tag};
    }
    [[nodiscard]] Vec3f Corner(std::size_t k) const {
        return {static_cast<float>(x[k]), static_cast<float>(y[k]), static_cast<float>(z[k])};
    }
    [[nodiscard]] Box3f Bounds() const {
        const auto least = [](const std::array<double, 3>& at) {
            return static_cast<float>(std::min(at[0], at[1] < at[2] ? at[1] : at[2]));
        };
        const auto most = [](const std::array<double, 3>& at) {
            return static_cast<float>(std::max(at[0], at[1] > at[2] ? at[1] : at[2]));
        };
        return {{least(x), least(y), least(z)}, {most(x), most(y), most(z)}};
    }
    /// Points out of the front, and is twice as long as the triangle is large.
    [[nodiscard]] std::array<double, 3> AreaNormal() const {
        const std::array<double, 3> u{x[1] - x[0], y[1] - y[0], z[1] - z[0]};
        const std::array<double, 3> v{x[2] - x[0], y[2] - y[0], z[2] - z[0]};
        return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
    }
    /// True if the unit normal's height is at least `least`, which is above zero.
    [[nodiscard]] bool FacesUp(double least) const {
        const auto [nx, ny, nz] = AreaNormal();
        return ny > 0 && ny * ny >= least * least * (nx * nx + ny * ny + nz * nz);
    }
    /// The triangle must have area in plan.
    [[nodiscard]] HeightPlane Plane() const {
        const auto [nx, ny, nz] = AreaNormal();
        return {x[0], y[0], z[0], -nx / ny, -nz / ny};
    }
    /// Positive on the inner side of edge k, if the triangle faces up.
    [[nodiscard]] double Inside(std::size_t k, double atX, double atZ) const {
        const std::size_t next = (k + 1) % 3;
        return (z[next] - z[k]) * (atX - x[k]) - (x[next] - x[k]) * (atZ - z[k]);
    }
    /// The height over a point, if the triangle covers it. The triangle must face up.
    [[nodiscard]] std::optional<double> HeightOver(double atX, double atZ) const {
        if (Inside(0, atX, atZ) < 0 || Inside(1, atX, atZ) < 0 || Inside(2, atX, atZ) < 0) return {};
        return Plane().At(atX, atZ);
    }
};

/// Anything that faces up more than this can lie underfoot, as the bevel of a step does.
inline constexpr double kLeastUpwardNormal = 0.1;

inline Box3f Grown(const Box3f& box, float sideways, float vertically) {
    const Vec3f margin{sideways, vertically, sideways};
    return {box.min - margin, box.max + margin};
}

}  // namespace wend::detail
