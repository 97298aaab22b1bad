#include "core/piece_trees.h"
#include "wend/core/detail/memory.h"

#include <utility>

namespace wend::detail {
namespace {

constexpr std::size_t kMostPiecesInLeaf = 32;

std::int32_t LongerSide(const PlanBox& box) {
    return std::max(box.max.x - box.min.x, box.max.z - box.min.z);
}

Point MiddleOf(const PlanBox& box) {
    return {(box.min.x + box.max.x) / 2, (box.min.z + box.max.z) / 2};
}

}  // namespace

void PieceTrees::Plant(std::span<const PlanBox> areas) {
    nodes_.reserve(areas.size());
    for (const PlanBox& area : areas) nodes_.push_back({MiddleOf(area), LongerSide(area) / 2});
}

void PieceTrees::Put(std::uint32_t piece, std::uint32_t tree, const PlanBox& box) {
    Remove(piece);
    if (piece >= places_.size()) places_.resize(std::size_t{2} * piece + 64);
    Insert(tree, {box, piece});
}

void PieceTrees::Remove(std::uint32_t piece) {
    if (piece >= places_.size() || places_[piece].node == kNone) return;
    const Place place = places_[piece];
    Vector<Item>& items = nodes_[place.node].items;
    items[place.index] = items.back();
    places_[items.back().value] = place;
    items.pop_back();
    places_[piece] = {};
}

void PieceTrees::Insert(std::uint32_t node, const Item& item) {
    const Point middle = MiddleOf(item.box);
    const std::int32_t size = LongerSide(item.box);
    while (true) {
        Node& here = nodes_[node];
        here.reach.Include(item.box.min);
        here.reach.Include(item.box.max);
        if (here.firstChild == kNone || size > here.halfSide) break;
        node = here.firstChild + (middle.x > here.centre.x ? 1 : 0) + (middle.z > here.centre.z ? 2 : 0);
    }
    Node& home = nodes_[node];
    places_[item.value] = {node, static_cast<std::uint32_t>(home.items.size())};
    home.items.push_back(item);
    if (home.firstChild == kNone && home.items.size() > kMostPiecesInLeaf && home.halfSide > 1) Split(node);
}

void PieceTrees::Split(std::uint32_t node) {
    const Point centre = nodes_[node].centre;
    const std::int32_t half = nodes_[node].halfSide / 2;
    nodes_[node].firstChild = static_cast<std::uint32_t>(nodes_.size());
    for (const Point offset : {Point{-half, -half}, {half, -half}, {-half, half}, {half, half}})
        nodes_.push_back({centre + offset, half});
    for (const Item& item : std::exchange(nodes_[node].items, {})) Insert(node, item);
}

}  // namespace wend::detail
