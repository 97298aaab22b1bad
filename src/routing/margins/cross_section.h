#pragma once

#include "core/memory/heap_bytes.h"
#include "core/vec2d.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Works out where a path may cross one line that stands across its route. It works in lattice units, in a
/// frame that has the route at the origin, going along x, and the line as its z axis.
class CrossSection {
public:
    /// A border, with the ground on its left, and what the path wants of it.
    struct Limit {
        Vec2d a;
        Vec2d b;
        double width = 0;  ///< The distance to keep.
        double lead = 0;   ///< By how much that is more than for other borders. It gives this up last.
        double least = 0;  ///< The distance to keep whatever that costs the others.
        bool yieldsToFences = false;
    };

    /// A range of z. It is one point in a narrow place.
    struct Room {
        double right = 0;
        double left = 0;
    };

    struct Finding {
        Room room;
        bool isNarrow = false;  ///< Not all distances can be kept.
        /// How much further the room is from the borders that press on the route than their leads and their
        /// least distances.
        double spare = HUGE_VAL;
    };

    void Clear();
    void Add(const Limit& limit);
    /// Adds a border that the path is not to be moved over, unless a limit calls for that.
    void AddFence(Vec2d a, Vec2d b);

    /// The room next to the route, within `reach`, that keeps all distances. Failing that, the point that
    /// comes nearest to it. `outside` is 1 or -1: the side to take where a wall without thickness leaves a
    /// choice.
    [[nodiscard]] Finding FindRoom(double reach, double outside) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(entries_); }

private:
    struct Entry : Limit {
        Room covered;     ///< The part of the line that is too near to it.
        double away = 1;  ///< The side, 1 or -1, that leads from the route away from it.
        bool isTouched = false;

        [[nodiscard]] bool Presses() const { return covered.right < 0 && covered.left > 0; }
    };

    /// The limit that a point of the line has most need to get away from.
    struct Pressure {
        const Entry* entry = nullptr;  ///< Null if the point keeps all distances.
        Vec2d nearest;
    };

    [[nodiscard]] Pressure PressureAt(double z) const;
    /// The side to move to: 1, -1, or 0 for neither.
    [[nodiscard]] double WayOut(const Pressure& pressure, double outside) const;
    /// How far the path has to go to that side, and can without passing the middle.
    [[nodiscard]] double Retreat(double side, double reach) const;
    [[nodiscard]] Room RoomAround(double z, double reach) const;

    Vector<Entry> entries_;
    Room fences_;
};

}  // namespace wend::detail
