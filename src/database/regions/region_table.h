#pragma once

#include <algorithm>
#include <bit>

#include "core/maths/simd.h"
#include "database/regions/leaf_graph.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// No route costs this much. Unlike infinity, it stays a number when its last byte is set.
inline constexpr float kNoWay = 1e36F;
/// Stands for a cost of zero, which with its last byte set would be a slow, denormal number.
inline constexpr float kNoCost = 1e-30F;

inline bool IsWay(float cost) {
    return cost < 0.5F * kNoWay;
}

/// The last byte of a cost in a table says how the route goes. That is a 30,000th of the cost at most.
inline std::uint8_t NoteIn(float entry) {
    return static_cast<std::uint8_t>(std::bit_cast<std::uint32_t>(entry));
}

/// The costs of the cheapest routes within a region, which are the same both ways. Rows are padded to fours.
struct RegionTable {
    /// Equal for tables with the same contents, whatever region and policy they were made for.
    std::uint64_t key = 0;
    /// For a leaf, a row for each node and then one with no ways, to the border points. Each notes the next
    /// node. For a parent, a row for each pivot to all points, and then one for each border point to the
    /// others. Each notes a pivot on the way, counted from 1, or 0 if the route stays in one child.
    Vector<float> costs;
    LeafGraph graph;  ///< Of a leaf.

    [[nodiscard]] const float* NodeRow(const Region& leaf, std::size_t node) const {
        return costs.data() + node * leaf.FirstPivot();
    }
    [[nodiscard]] const float* PivotRow(const Region& parent, std::size_t pivot) const {
        return costs.data() + pivot * parent.inChildren.size();
    }
    /// From one border point to all.
    [[nodiscard]] const float* BorderRow(const Region& region, std::size_t point) const {
        return region.IsLeaf() ? NodeRow(region, graph.nodeOfPoint[point])
                               : PivotRow(region, region.pivotCount) + point * region.FirstPivot();
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return sizeof(RegionTable) + costs.capacity() * sizeof(float) + graph.GetMemoryUsage();
    }
};

/// The count is a multiple of four.
inline void FillWithNoWay(float* costs, std::size_t count) {
    for (std::size_t at = 0; at < count; at += 4) Float4::All(kNoWay).Store(costs + at);
}

/// kNoWay if there are none. The count is a multiple of four.
inline float LeastOf(const float* costs, std::size_t count) {
    Float4 least = count % 8 != 0 ? Float4::Load(costs) : Float4::All(kNoWay);
    for (std::size_t at = count % 8; at < count; at += 8)
        least = Min(least, Min(Float4::Load(costs + at), Float4::Load(costs + at + 4)));
    return std::min(Least(least), kNoWay);
}

/// Lowers `costs` to `base` plus `row`, wherever that is less. The count is a multiple of four.
inline void LowerBy(float* costs, float base, const float* row, std::size_t count) {
    const Float4 bases = Float4::All(base);
    for (std::size_t at = 0; at < count; at += 4)
        Min(bases + Float4::Load(row + at), Float4::Load(costs + at)).Store(costs + at);
}

}  // namespace wend::detail
