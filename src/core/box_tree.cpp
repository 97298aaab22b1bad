#include "core/box_tree.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

PlanBox BoundsOfItems(std::span<const BoxTree::Item> items) {
    PlanBox bounds;
    for (const BoxTree::Item& item : items) {
        bounds.Include(item.box.min);
        bounds.Include(item.box.max);
    }
    return bounds;
}

/// Puts the `count` items that come first along the wider spread of their centres before the rest.
void SplitItems(std::span<BoxTree::Item> items, std::size_t count) {
    PlanBox spread;
    for (const BoxTree::Item& item : items) spread.Include(item.box.min + item.box.max);
    const bool alongX =
        std::int64_t{spread.max.x} - spread.min.x >= std::int64_t{spread.max.z} - spread.min.z;
    const auto axis = alongX ? &Point::x : &Point::z;
    SelectNth(items, items.begin() + static_cast<std::ptrdiff_t>(count), {},
              [axis](const BoxTree::Item& item) { return item.box.min.*axis + item.box.max.*axis; });
}

}  // namespace

PlanBox PlanBox::Of(const Box3f& box) {
    if (box.IsEmpty()) return {};
    const auto clamped = [](Vec3f p) {
        return ToLattice(std::clamp(p.x, -kMaxCoordinate, kMaxCoordinate),
                         std::clamp(p.z, -kMaxCoordinate, kMaxCoordinate));
    };
    // Far from the origin a float may have been rounded inward.
    const auto margin = [](Point p) { return 1 + (std::max(std::abs(p.x), std::abs(p.z)) >> 23); };
    const Point low = clamped(box.min);
    const Point high = clamped(box.max);
    return {low - Point{margin(low), margin(low)}, high + Point{margin(high), margin(high)}};
}

PlanBox BoxTree::BoxOf(const Node& node, unsigned lane) const {
    const Point low{node.minX[lane] << shift_, node.minZ[lane] << shift_};
    const Point high{(node.maxX[lane] + 1) << shift_, (node.maxZ[lane] + 1) << shift_};
    return {bounds_.min + low, bounds_.min + high};
}

void BoxTree::Build(std::span<const PlanBox> boxes) {
    Vector<Item> items;
    items.reserve(boxes.size());
    for (const PlanBox& box : boxes) items.push_back({box, static_cast<std::uint32_t>(items.size())});
    Build(items);
}

void BoxTree::Build(std::span<const Item> items) {
    bounds_ = BoundsOfItems(items);
    nodes_.clear();
    values_.assign(items.size(), 0);
    if (items.empty()) return;

    const std::int64_t extent =
        std::max(std::int64_t{bounds_.max.x} - bounds_.min.x, std::int64_t{bounds_.max.z} - bounds_.min.z);
    for (shift_ = 0; (extent >> shift_) > kLargest;) ++shift_;

    Node empty{};
    empty.minX.fill(0xFFFF);
    nodes_.assign(std::max<std::size_t>(1, (items.size() + 5) / 7), empty);
    Vector<Item> arranged(items.begin(), items.end());
    Fill(1, 8, arranged);
}

std::size_t BoxTree::CountItemsUnder(std::size_t slot) const {
    const std::size_t firstItem = nodes_.size();
    const std::size_t endItem = firstItem + values_.size();
    std::size_t count = 0;
    for (std::size_t first = slot, end = slot + 1; first < endItem;
         first = 8 * first + 1, end = 8 * end + 1) {
        count += std::clamp(end, firstItem, endItem) - std::clamp(first, firstItem, endItem);
    }
    return count;
}

void BoxTree::Fill(std::size_t firstSlot, std::size_t slotCount, std::span<Item> items) {
    if (items.empty()) return;
    if (slotCount > 1) {
        const std::size_t half = slotCount / 2;
        std::size_t count = 0;
        for (std::size_t slot = firstSlot; slot < firstSlot + half; ++slot) count += CountItemsUnder(slot);
        // Among the items of one node, the order does not matter.
        if (count < items.size() && firstSlot < nodes_.size()) SplitItems(items, count);
        Fill(firstSlot, half, items.first(count));
        Fill(firstSlot + half, half, items.subspan(count));
        return;
    }
    const PlanBox box = BoundsOfItems(items);
    Node& parent = nodes_[(firstSlot - 1) / 8];
    const std::size_t lane = (firstSlot - 1) % 8;
    parent.minX[lane] = ShrinkX(box.min.x);
    parent.minZ[lane] = ShrinkZ(box.min.z);
    parent.maxX[lane] = ShrinkX(box.max.x);
    parent.maxZ[lane] = ShrinkZ(box.max.z);
    if (firstSlot < nodes_.size()) {
        Fill(8 * firstSlot + 1, 8, items);
    } else {
        values_[firstSlot - nodes_.size()] = items.front().value;
    }
}

}  // namespace wend::detail
