#pragma once

#include <span>

#include "core/search_support.h"
#include "core/vec2d.h"
#include "walk/ray_pieces.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Finds where a straight walk passes between two walls that are near each other. Whatever the rules forbid,
/// or do not let a bot come back from, is a wall.
class GateFinder {
public:
    /// A line from a wall on the walk's left to one on its right. All that takes this way has to cross it.
    struct Gate {
        float along = 0;  ///< Metres from the start of the walk.
        float width = 0;
        Vec3f centre;
        Vec2f way;  ///< Of unit length, square to the gate.
    };

    /// The narrowest gate of each `spacing` along the ray, of those under `widest`, in order.
    std::span<const Gate> Find(const Rules& rules, const Ray& ray, float widest, float spacing);
    /// The faces that the last call looked at.
    [[nodiscard]] std::span<const std::uint32_t> Faces() const { return faces_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(pieces_, isSeen_, faces_, lefts_, rights_, gates_);
    }

private:
    /// In metres, with x along the walk and z to its left. The ground is on the left of a wall.
    struct Wall {
        Vec2d from;
        Vec2d to;
        float fromY = 0;
        float toY = 0;

        [[nodiscard]] Vec2d At(double share) const { return from + (to - from) * share; }
        [[nodiscard]] float HeightAt(double share) const {
            return fromY + (toY - fromY) * static_cast<float>(share);
        }
        [[nodiscard]] double Nearest(Vec2d point) const;
        /// How far a point is in front of the wall's line.
        [[nodiscard]] double Before(Vec2d point) const;
        [[nodiscard]] double LowX() const { return std::min(from.x, to.x); }
        [[nodiscard]] double HighX() const { return std::max(from.x, to.x); }
    };

    [[nodiscard]] Vec2d Local(Point point) const;
    [[nodiscard]] bool IsInBand(Vec2d a, Vec2d b) const;
    void GatherWalls(const Rules& rules);
    void SortToSide(const Wall& wall);
    void Measure(const Wall& left, const Wall& right);
    void Offer(const Wall& left, double onLeft, const Wall& right, double onRight);

    Vec2d start_;
    Vec2d ahead_;
    double length_ = 0;
    double slack_ = 0;
    double widest_ = 0;
    double spacing_ = 0;
    Vector<RayPiece> pieces_;
    StampedArray<bool> isSeen_;
    Vector<std::uint32_t> faces_;
    Vector<Wall> lefts_;
    Vector<Wall> rights_;
    Vector<Gate> gates_;
};

}  // namespace wend::detail
