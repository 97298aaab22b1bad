#pragma once

#include "wend/core/detail/lattice.h"

namespace wend::detail {

/// Adds up the corners of a fan of triangles, exactly, to tell when it has gone round more than once.
class FanWinding {
public:
    /// `first` is the direction of the fan's first edge.
    explicit FanWinding(Point first) : first_(first), last_(first) {}

    /// Turns left, by less than half a turn, to the next edge. False once that is beyond a full turn.
    bool TurnTo(Point direction) {
        const bool wasBehind = Cross(first_, last_) < 0;
        const bool wasFull = isFull_;
        last_ = direction;
        isFull_ = wasBehind && Cross(first_, direction) == 0;
        return !wasFull && !(wasBehind && Cross(first_, direction) > 0);
    }

private:
    Point first_;
    Point last_;
    bool isFull_ = false;
};

}  // namespace wend::detail
