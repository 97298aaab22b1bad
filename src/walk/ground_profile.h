#pragma once

#include <span>

#include "core/memory/heap_bytes.h"
#include "walk/ray_pieces.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The rises and dips of the ground under a ray. It keeps its memory from one ray to the next.
class GroundProfile {
public:
    /// Where the ray starts, leaves a face or ends.
    struct Station {
        double at = 0;  ///< From 0 at the ray's start to 1 at its end.
        float y = 0;
        std::uint32_t face = kNone;  ///< The face that it came through, or starts in.
        float multiplier = 1;        ///< Of that face.
    };

    /// Walks a ray, which must want its cost.
    Walk Trace(const Rules& rules, const Ray& ray);
    /// Those of the part that was walked, in order. There are none if the ray never started.
    [[nodiscard]] std::span<const Station> Stations() const { return stations_; }
    /// What that part costs along the ground, slopes included. It may be kInvalidCost.
    [[nodiscard]] double Cost(const Rules& rules) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(stations_, pieces_); }

private:
    double run_ = 0;  ///< The whole ray's length in plan, in metres.
    Vector<Station> stations_;
    Vector<RayPiece> pieces_;
};

}  // namespace wend::detail
