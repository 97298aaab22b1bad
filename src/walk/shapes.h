#pragma once

#include <algorithm>

#include "walk/sliding.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/lattice.h"

// The shapes of a ShapeFlood. Each grows with a key, and is convex at every key. All is in lattice units.
//   double Contact(a, b);          // the least key at which it touches the edge; infinity if never
//   bool Brushes(a, b);            // whether that touch is too slight to stop it
//   bool GoesOut(a, b, key);       // whether it goes over the edge from left to right, and not the other way
namespace wend::detail {

/// A disk that grows from a point. The key is its squared radius.
struct GrowingDisk {
    Point centre;

    [[nodiscard]] double Contact(Point a, Point b) const { return SquaredDistanceToSegment(a, b, centre); }
    static bool Brushes(Point /*a*/, Point /*b*/) { return false; }
    [[nodiscard]] bool GoesOut(Point a, Point b, double /*key*/) const { return Orient(a, b, centre) >= 0; }
};

/// A straight move, as a frame in which x runs along it and z to its left. The key is the distance moved.
class StraightMove {
public:
    StraightMove(Point from, Point to) : from_(from), length_(Norm(to - from)) {
        if (length_ > 0) ahead_ = {(to.x - from.x) / length_, (to.z - from.z) / length_};
    }

    [[nodiscard]] double GetLength() const { return length_; }
    [[nodiscard]] Vec2d Local(Point p) const {
        const Vec2d offset{static_cast<double>(p.x - from_.x), static_cast<double>(p.z - from_.z)};
        return {Dot(ahead_, offset), Cross(ahead_, offset)};
    }
    [[nodiscard]] Point OnLattice(Vec2d local) const {
        return from_ + Point{RoundUnits(ahead_.x * local.x - ahead_.z * local.z),
                             RoundUnits(ahead_.z * local.x + ahead_.x * local.z)};
    }
    /// It does if the move carries a part of it out, or if it starts with its centre in and a part out.
    [[nodiscard]] bool GoesOut(Point a, Point b, double key) const {
        const Vec2d edge = Local(b) - Local(a);
        // Judged a moment earlier, which settles it for a centre that is on the edge.
        const bool isCentreIn = Cross(edge, Vec2d{key - 1, 0} - Local(a)) >= 0;
        return isCentreIn ? key == 0 || edge.z > 0 : edge.z > kSlack;
    }

private:
    Point from_;
    double length_;
    Vec2d ahead_{1, 0};
};

/// The ground that a disk sweeps.
struct MovingDisk : StraightMove {
    double radius = 0;

    [[nodiscard]] double Contact(Point from, Point to) const {
        const Vec2d a = Local(from);
        const Vec2d b = Local(to);
        if (std::min(a.z, b.z) > radius || std::max(a.z, b.z) < -radius) return HUGE_VAL;
        return std::min({ContactWithPoint(a), ContactWithPoint(b), ContactBetween(a, b)});
    }
    static bool Brushes(Point /*a*/, Point /*b*/) { return false; }
    [[nodiscard]] Point Touch(Point /*a*/, Point /*b*/, double key) const { return OnLattice({key, 0}); }

private:
    [[nodiscard]] double ContactWithPoint(Vec2d p) const {
        if (std::fabs(p.z) > radius) return HUGE_VAL;
        const double half = Sqrt(radius * radius - p.z * p.z);
        return p.x + half < 0 ? HUGE_VAL : std::max(p.x - half, 0.0);
    }
    [[nodiscard]] double ContactBetween(Vec2d a, Vec2d b) const {
        const Vec2d edge = b - a;
        const double length = Length(edge);
        const double side = Cross(a, edge);
        const double gap = std::fabs(side) - radius * length;
        const double closing = side > 0 ? edge.z : -edge.z;
        if (gap > 0 && closing <= 0) return HUGE_VAL;
        const double key = gap > 0 ? gap / closing : 0;
        const double along = Dot(edge, Vec2d{key, 0} - a);
        return along >= 0 && along <= length * length ? key : HUGE_VAL;
    }
};

/// The ground that a line across the move sweeps.
struct MovingSegment : StraightMove {
    double radius = 0;

    [[nodiscard]] double Contact(Point a, Point b) const {
        const Part part = Clip(a, b);
        return part.last.x < 0 ? HUGE_VAL : std::max(part.first.x, 0.0);
    }
    /// The line has no depth, so it may start flat against a wall behind it.
    [[nodiscard]] bool Brushes(Point a, Point b) const { return Clip(a, b).last.x <= kSlack; }
    [[nodiscard]] Point Touch(Point a, Point b, double /*key*/) const {
        const auto [first, last] = Clip(a, b);
        if (last.x - first.x <= kSlack)
            return OnLattice(
                {first.x, std::clamp(0.0, std::min(first.z, last.z), std::max(first.z, last.z))});
        return OnLattice(first + (last - first) * (std::max(-first.x, 0.0) / (last.x - first.x)));
    }

private:
    /// The part of an edge within the width, in the order in which the line would meet its ends.
    struct Part {
        Vec2d first{-1, 0};
        Vec2d last{-1, 0};
    };

    [[nodiscard]] Part Clip(Point from, Point to) const {
        const Vec2d a = Local(from);
        const Vec2d b = Local(to);
        if (std::min(a.z, b.z) > radius || std::max(a.z, b.z) < -radius) return {};
        const auto within = [&](Vec2d p) {
            if (std::fabs(p.z) <= radius) return p;
            return a + (b - a) * ((std::copysign(radius, p.z) - a.z) / (b.z - a.z));
        };
        return a.x <= b.x ? Part{within(a), within(b)} : Part{within(b), within(a)};
    }
};

}  // namespace wend::detail
