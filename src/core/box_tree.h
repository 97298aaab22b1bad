#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "core/maths/simd.h"
#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A rectangle of the lattice that includes its rim. The default one is empty.
struct PlanBox {
    Point min{INT32_MAX, INT32_MAX};
    Point max{INT32_MIN, INT32_MIN};

    /// The square that reaches `reach` lattice units from `centre`. Any reach is safe.
    static PlanBox Around(Point centre, double reach) {
        const auto whole = static_cast<std::int32_t>(std::min(reach + 1, 1.1e9));
        return {centre - Point{whole, whole}, centre + Point{whole, whole}};
    }
    /// The least box that holds both points.
    static PlanBox Between(Point a, Point b) {
        return {{std::min(a.x, b.x), std::min(a.z, b.z)}, {std::max(a.x, b.x), std::max(a.z, b.z)}};
    }
    /// The plan of a box in metres, clamped to the range of the lattice. Empty if the box is.
    static PlanBox Of(const Box3f& box);

    void Include(Point p) {
        min = {std::min(min.x, p.x), std::min(min.z, p.z)};
        max = {std::max(max.x, p.x), std::max(max.z, p.z)};
    }
    /// Grown by more than `units` on every side. It must not be empty.
    [[nodiscard]] PlanBox Grown(double units) const {
        return {Around(min, units).min, Around(max, units).max};
    }
    /// Empty if they do not overlap.
    [[nodiscard]] PlanBox CommonWith(const PlanBox& other) const {
        if (!Overlaps(other)) return {};
        return {{std::max(min.x, other.min.x), std::max(min.z, other.min.z)},
                {std::min(max.x, other.max.x), std::min(max.z, other.max.z)}};
    }
    [[nodiscard]] bool IsEmpty() const { return min.x > max.x; }
    /// True if the segment has a point in the box.
    [[nodiscard]] bool Meets(Point a, Point b) const {
        return Overlaps(Between(a, b)) && HasPointLeftOf(a, b) && HasPointLeftOf(b, a);
    }
    /// True if a triangle whose inside is on the left has a point in the box.
    [[nodiscard]] bool Meets(Point a, Point b, Point c) const {
        PlanBox around = Between(a, b);
        around.Include(c);
        return Overlaps(around) && HasPointLeftOf(a, b) && HasPointLeftOf(b, c) && HasPointLeftOf(c, a);
    }
    /// True if some of the box is on the line or on its left.
    [[nodiscard]] bool HasPointLeftOf(Point from, Point to) const {
        return Orient(from, to, {to.z > from.z ? min.x : max.x, to.x > from.x ? max.z : min.z}) >= 0;
    }
    [[nodiscard]] bool Overlaps(const PlanBox& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.z <= other.max.z && other.min.z <= max.z;
    }
};

/// A static spatial index in plan, with eight 16-bit boxes to a cache line.
class BoxTree {
public:
    struct Item {
        PlanBox box;
        std::uint32_t value = 0;
    };

    /// Visits later come in an order that depends on the boxes and their order here, not on the values.
    void Build(std::span<const Item> items);
    /// The same with each box's index as its value.
    void Build(std::span<const PlanBox> boxes);
    void AddToValues(std::uint32_t offset) {
        for (std::uint32_t& value : values_) value += offset;
    }

    /// Calls `visit(value)` for each item that overlaps `box`, and perhaps for a few that nearly do.
    template <class Visit>
    void ForEachOverlap(const PlanBox& box, const Visit& visit) const {
        Search(box, [](const Node&, unsigned) { return true; }, visit);
    }
    /// The same for the items within `distance` lattice units of a segment.
    template <class Visit>
    void ForEachNearSegment(Point from, Point to, double distance, const Visit& visit) const {
        const auto isNear = [&](const Node& node, unsigned lane) {
            return BoxOf(node, lane).Grown(distance).Meets(from, to);
        };
        Search(PlanBox::Between(from, to).Grown(distance), isNear, visit);
    }

    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return nodes_.capacity() * sizeof(Node) + values_.capacity() * sizeof(std::uint32_t);
    }

private:
    static constexpr std::size_t kMostWaiting = 96;
    static constexpr std::int64_t kLargest = 0xFFFE;

    /// The children of node n are 8n + 1 to 8n + 8. Numbers past the last node stand for items.
    struct alignas(64) Node {
        std::array<std::uint16_t, 8> minX, minZ, maxX, maxZ;
    };

    template <class Accepts, class Visit>
    void Search(const PlanBox& box, const Accepts& accepts, const Visit& visit) const {
        if (!bounds_.Overlaps(box)) return;
        const Short8 lowX = Short8::All(ShrinkX(box.min.x));
        const Short8 lowZ = Short8::All(ShrinkZ(box.min.z));
        const Short8 highX = Short8::All(ShrinkX(box.max.x));
        const Short8 highZ = Short8::All(ShrinkZ(box.max.z));
        std::array<std::uint32_t, kMostWaiting> waiting;  // NOLINT(*-member-init): written before read.
        std::uint32_t count = 0;
        for (std::uint32_t index = 0;; index = waiting[--count]) {
            const Node& node = nodes_[index];
            const Short8 gap =
                Excess(Short8::Load(node.minX.data()), highX) | Excess(lowX, Short8::Load(node.maxX.data())) |
                Excess(Short8::Load(node.minZ.data()), highZ) | Excess(lowZ, Short8::Load(node.maxZ.data()));
            for (unsigned hits = gap.ZeroBits(); hits != 0; hits &= hits - 1) {
                const auto lane = static_cast<unsigned>(std::countr_zero(hits));
                if (!accepts(node, lane)) continue;
                const std::uint32_t child = 8 * index + 1 + lane;
                if (child < nodes_.size()) {
                    waiting[count++] = child;
                } else {
                    visit(values_[child - nodes_.size()]);
                }
            }
            if (count == 0) return;
        }
    }

    [[nodiscard]] PlanBox BoxOf(const Node& node, unsigned lane) const;
    [[nodiscard]] std::uint16_t Shrink(std::int64_t offset) const {
        return static_cast<std::uint16_t>(std::clamp<std::int64_t>(offset >> shift_, 0, kLargest));
    }
    [[nodiscard]] std::uint16_t ShrinkX(std::int64_t x) const { return Shrink(x - bounds_.min.x); }
    [[nodiscard]] std::uint16_t ShrinkZ(std::int64_t z) const { return Shrink(z - bounds_.min.z); }
    [[nodiscard]] std::size_t CountItemsUnder(std::size_t slot) const;
    void Fill(std::size_t firstSlot, std::size_t slotCount, std::span<Item> items);

    PlanBox bounds_;
    unsigned shift_ = 0;
    Vector<Node> nodes_;
    Vector<std::uint32_t> values_;
};

}  // namespace wend::detail
