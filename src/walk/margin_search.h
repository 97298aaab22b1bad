#pragma once

#include "core/memory/heap_bytes.h"
#include "mesh/locate.h"
#include "walk/shape_flood.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Finds the point nearest to a position that keeps a margin from every border.
///
/// Such a point is at the margin from one border, straight across from the position, or from two at once.
/// This tries those places, and has each checked on its own floor. So borders of other floors cost time
/// and change nothing.
class MarginSearch {
public:
    /// `nearest` is the nearest allowed point without a margin. Returns none if none is in reach.
    Location Find(const Rules& rules, ShapeFlood& flood, Vec3f position, const HookingTolerance& reach,
                  const Location& nearest, float margin);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(obstructions_); }

private:
    /// An edge that cannot be crossed, or one of its ends as an edge without length.
    struct Obstruction {
        Point a;
        Point b;

        [[nodiscard]] bool IsCorner() const { return a == b; }
        [[nodiscard]] std::int32_t LowX() const { return std::min(a.x, b.x); }
        friend bool operator==(const Obstruction&, const Obstruction&) = default;
    };

    /// An edge moved inward by the margin, from the position as origin.
    struct Rail {
        Vec2d start;
        Vec2d direction;
        double length;
    };

    [[nodiscard]] Vec2d Local(Point p) const;
    [[nodiscard]] Rail RailOf(const Obstruction& edge) const;
    /// How far from the position a better point may be.
    [[nodiscard]] double Range() const { return std::min(range_, Sqrt(bestScore_)); }
    [[nodiscard]] bool Matters(const Obstruction& obstruction) const;

    void Gather();
    void TryEach();
    void TryPairs();
    void TryMeeting(const Rail& rail, const Rail& other);
    void TryMeeting(const Rail& rail, Vec2d corner);
    void TryMeeting(Vec2d corner, Vec2d other);
    void Try(Vec2d local);

    const Rules* rules_ = nullptr;
    ShapeFlood* flood_ = nullptr;
    Point position_;
    float y_ = 0;
    float lowest_ = 0;
    float highest_ = 0;
    double margin_ = 0;  ///< In lattice units, as are the range and the score.
    double range_ = 0;
    Location best_;
    double bestScore_ = HUGE_VAL;
    Vector<Obstruction> obstructions_;
};

}  // namespace wend::detail
