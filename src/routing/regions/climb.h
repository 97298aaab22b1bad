#pragma once

#include <span>

#include "core/memory/heap_bytes.h"
#include "database/regions/leaf_sweep.h"
#include "routing/regions/unpacking.h"
#include "walk/sides.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The costs between one place and the points of its leaf, of that leaf's parent, and so on upward. Each
/// level takes a few rows of a table, and no open list. A second climb from the same place finds the levels
/// that still hold, and counts the same work for them.
class Climb {
public:
    /// `see()` begins a sweep at the place. It is not called if the leaf's level still holds.
    void Begin(const Tables& tables, std::uint32_t leaf, const Location& place, const FaceList& faces,
               FunctionRef<LeafSweep&()> see);
    /// Goes up to the parent. Without `withPivots` it leaves out the costs to the parent's own pivots.
    void Rise(bool withPivots);

    [[nodiscard]] std::size_t Height() const { return height_; }
    [[nodiscard]] std::uint32_t Top() const { return levels_[height_ - 1].region; }
    /// To the points of the top region.
    [[nodiscard]] const float* Costs() const { return &costs_[levels_[height_ - 1].costs]; }
    /// To the pivots of the top region, by routes that stay in the child that it came up from.
    [[nodiscard]] const float* CostsFromBelow() const { return &costs_[levels_[height_ - 1].fromBelow]; }
    /// Which child of the top region that is.
    [[nodiscard]] std::uint32_t SideBelow() const { return levels_[height_ - 1].side; }
    /// The least cost to the border of the top region.
    [[nodiscard]] float LeastCost() const;
    /// In units of reading an entry of a table.
    [[nodiscard]] std::size_t Work() const { return work_; }

    /// Appends the way from a point of the region at some height down to the place.
    bool Unpack(std::size_t height, std::uint8_t point, Vector<Waypoint>& way) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(seen_, levels_, costs_); }

private:
    struct Level {
        std::uint32_t region = 0;
        std::uint32_t costs = 0;
        std::uint32_t fromBelow = 0;
        std::uint32_t side = 0;  ///< Which child is below.
        std::uint32_t end = 0;   ///< Of its costs.
        bool hasPivots = false;
        std::uint64_t key = 0;  ///< Of its table.
    };

    /// Makes this the top level, with room for so many costs.
    float* Push(Level level, std::size_t count);

    Tables tables_;
    Vector<LeafSweep::Sighting> seen_;
    Vector<Level> levels_;
    Vector<float> costs_;
    Location place_;
    FaceList faces_;
    std::size_t height_ = 0;
    std::size_t leafWork_ = 0;
    std::size_t work_ = 0;
};

}  // namespace wend::detail
