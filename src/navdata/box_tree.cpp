#include "navdata/box_tree.h"

namespace wend::detail {
namespace {

constexpr std::size_t kBoxesInLeaf = 8;

}  // namespace

bool LatticeBox::Meets(Point from, Point to) const {
    if (!Overlaps(Around(from, to))) return false;
    const Point along = to - from;
    const Point leftmost{along.z > 0 ? min.x : max.x, along.x > 0 ? max.z : min.z};
    const Point rightmost{along.z > 0 ? max.x : min.x, along.x > 0 ? min.z : max.z};
    return Orient(from, to, leftmost) >= 0 && Orient(from, to, rightmost) <= 0;
}

BoxTree::BoxTree(std::span<const LatticeBox> boxes) {
    items_.reserve(boxes.size());
    for (const LatticeBox& box : boxes) items_.push_back({box, static_cast<std::uint32_t>(items_.size())});
    if (!items_.empty()) Build(0, items_);
}

void BoxTree::Build(std::size_t node, std::span<Item> items) {
    LatticeBox bounds;
    for (const Item& item : items) bounds.Include(item.box);
    if (node >= nodes_.size()) nodes_.resize(node + 1);
    nodes_[node] = bounds;
    if (items.size() <= kBoxesInLeaf) return;

    const Point size = bounds.max - bounds.min;
    const auto axis = size.x >= size.z ? &Point::x : &Point::z;
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Item& item) { return item.box.min.*axis + item.box.max.*axis; });
    Build(2 * node + 1, items.first(half));
    Build(2 * node + 2, items.subspan(half));
}

template <class Test>
void BoxTree::Search(std::size_t node, std::span<const Item> items, const Test& test, Visit visit) const {
    if (items.empty() || !test(nodes_[node])) return;
    if (items.size() > kBoxesInLeaf) {
        Search(2 * node + 1, items.first(items.size() / 2), test, visit);
        Search(2 * node + 2, items.subspan(items.size() / 2), test, visit);
        return;
    }
    for (const Item& item : items) {
        if (test(item.box)) visit(item.index);
    }
}

void BoxTree::ForEachInBox(const LatticeBox& box, Visit visit) const {
    Search(0, items_, [&](const LatticeBox& other) { return other.Overlaps(box); }, visit);
}

void BoxTree::ForEachNearSegment(Point from, Point to, double distance, Visit visit) const {
    Search(0, items_, [&](const LatticeBox& other) { return other.Grown(distance).Meets(from, to); }, visit);
}

}  // namespace wend::detail
