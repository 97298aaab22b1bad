#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "wend/core/detail/lattice.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// A rectangle of the lattice that includes its sides. The default is empty.
struct LatticeBox {
    Point min{std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::max()};
    Point max{std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::int32_t>::min()};

    static LatticeBox Around(Point a, Point b) {
        return {{std::min(a.x, b.x), std::min(a.z, b.z)}, {std::max(a.x, b.x), std::max(a.z, b.z)}};
    }
    void Include(const LatticeBox& other) {
        min = {std::min(min.x, other.min.x), std::min(min.z, other.min.z)};
        max = {std::max(max.x, other.max.x), std::max(max.z, other.max.z)};
    }
    void Include(Point point) { Include(LatticeBox{point, point}); }
    [[nodiscard]] LatticeBox Grown(double units) const {
        const auto whole = static_cast<std::int32_t>(units) + 1;
        return {min - Point{whole, whole}, max + Point{whole, whole}};
    }
    [[nodiscard]] bool Overlaps(const LatticeBox& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.z <= other.max.z && other.min.z <= max.z;
    }
    /// True if the segment has a point in the box.
    [[nodiscard]] bool Meets(Point from, Point to) const;
};

/// Finds which of a fixed set of boxes lie in a place. The order of visits is unspecified.
class BoxTree {
public:
    using Visit = FunctionRef<void(std::uint32_t index)>;

    BoxTree() = default;
    explicit BoxTree(std::span<const LatticeBox> boxes);

    void ForEachInBox(const LatticeBox& box, Visit visit) const;
    /// Visits at least the boxes within `distance` units of the segment.
    void ForEachNearSegment(Point from, Point to, double distance, Visit visit) const;

private:
    struct Item {
        LatticeBox box;
        std::uint32_t index = 0;
    };

    void Build(std::size_t node, std::span<Item> items);
    template <class Test>
    void Search(std::size_t node, std::span<const Item> items, const Test& test, Visit visit) const;

    std::vector<Item> items_;
    std::vector<LatticeBox> nodes_;  // Node n has children 2n + 1 and 2n + 2, with half of its items each.
};

}  // namespace wend::detail
