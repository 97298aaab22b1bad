#pragma once

#include <algorithm>

#include "core/vec2d.h"
#include "wend/core/detail/memory.h"
#include "wend/database/detail/mesh.h"

namespace wend::detail {

/// A place on the ground, in lattice units from the start of a route, though not on the lattice.
struct Spot {
    Vec2d plan;
    double y = 0;

    static Spot Of(Point plan, float y, const Location& start) {
        return {{static_cast<double>(plan.x - start.plan.x), static_cast<double>(plan.z - start.plan.z)},
                (double{y} - start.y) * kUnitsPerMetre};
    }
    friend Spot operator+(const Spot& a, const Spot& b) { return {a.plan + b.plan, a.y + b.y}; }
    friend Spot operator-(const Spot& a, const Spot& b) { return {a.plan - b.plan, a.y - b.y}; }
    friend Spot operator*(const Spot& a, double k) { return {a.plan * k, a.y * k}; }
    friend double Dot(const Spot& a, const Spot& b) { return Dot(a.plan, b.plan) + a.y * b.y; }
};

/// An edge that a corridor crosses, from its right end to its left.
struct Gate {
    std::uint32_t face = kNone;  ///< The face before it.
    std::uint32_t edge = kNone;
    Point right;
    Point left;
    float rightY = 0;
    float leftY = 0;
    float before = 1;  ///< The multipliers on its two sides.
    float after = 1;
    bool isCrease = false;  ///< The ground is sloped on one side or both.
    double along = 0;       ///< Where it is crossed, from 0 to 1. A TautLine keeps that up only on borders.

    [[nodiscard]] bool IsBorder() const { return before != after; }
};

/// Where a route bends: on a border, around the end of another gate, or over a crease.
struct Bend {
    std::uint32_t gate = kNone;
    double along = 0;
};

/// The faces that a route walks through between two links, and the line that it takes through them.
struct Corridor {
    Location start;
    Location end;
    float firstMultiplier = 1;
    std::uint32_t lastFace = kNone;
    Vector<Gate> gates;
    Vector<Bend> bends;

    [[nodiscard]] Spot Right(const Gate& gate) const { return Spot::Of(gate.right, gate.rightY, start); }
    [[nodiscard]] Spot Left(const Gate& gate) const { return Spot::Of(gate.left, gate.leftY, start); }
    [[nodiscard]] Spot End() const { return Spot::Of(end.plan, end.y, start); }
    [[nodiscard]] Spot Crossing(const Gate& gate) const {
        return Right(gate) + (Left(gate) - Right(gate)) * gate.along;
    }
    [[nodiscard]] bool HasCreases() const { return std::ranges::any_of(gates, &Gate::isCrease); }
};

}  // namespace wend::detail
