#pragma once

#include <cstdint>
#include <tuple>

#include "core/box_tree.h"
#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"

namespace wend::detail {

/// Numbered points in plan that come and go one at a time. They are kept in strips, sorted along each.
class PointIndex {
public:
    void Insert(Point point, std::uint32_t value) { entries_.insert(EntryOf(point, value)); }
    void Erase(Point point, std::uint32_t value) { entries_.erase(EntryOf(point, value)); }

    /// Calls `visit(value)` for the points within `margin` lattice units of a box, along both axes.
    template <class Visit>
    void ForEachNear(const PlanBox& box, std::int64_t margin, const Visit& visit) const {
        const std::int64_t lowX = box.min.x - margin;
        const std::int64_t highX = box.max.x + margin;
        const std::int64_t lowZ = box.min.z - margin;
        const std::int64_t highZ = box.max.z + margin;
        auto entry = entries_.lower_bound({lowX >> kStripShift, lowZ, INT32_MIN, 0});
        while (entry != entries_.end()) {
            const auto [strip, z, x, value] = *entry;
            if (strip > (highX >> kStripShift)) return;
            if (z < lowZ || z > highZ) {
                entry = entries_.lower_bound({z < lowZ ? strip : strip + 1, lowZ, INT32_MIN, 0});
                continue;
            }
            if (x >= lowX && x <= highX) visit(value);
            ++entry;
        }
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(entries_); }

private:
    /// Strips are 8 m wide.
    static constexpr int kStripShift = 13;
    /// The strip, z, x and the value.
    using Entry = std::tuple<std::int64_t, std::int64_t, std::int32_t, std::uint32_t>;

    static Entry EntryOf(Point point, std::uint32_t value) {
        return {point.x >> kStripShift, point.z, point.x, value};
    }

    OrderedSet<Entry> entries_;
};

}  // namespace wend::detail
