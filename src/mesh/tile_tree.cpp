#include "mesh/tile_tree.h"

#include <bit>
#include <utility>

#include "mesh/sector_index.h"
#include "navdata/meshing/rounding.h"

namespace wend::detail {
namespace {

bool IsSameBox(const PlanBox& a, const PlanBox& b) {
    return a.min == b.min && a.max == b.max;
}

}  // namespace

TileBorder TileBorder::Of(const PlanBox& box) {
    // Games like round numbers. This keeps every line of the grid a third of a step away from those.
    constexpr std::int32_t kGridShift = 0x55555555;
    TileBorder border{box.max.x - box.min.x >= box.max.z - box.min.z};
    const auto low = static_cast<std::uint32_t>(border.Across(box.min) + kGridShift);
    const auto high = static_cast<std::uint32_t>(border.Across(box.max) + kGridShift);
    const std::uint32_t third = (high - low) / 3;
    const std::uint32_t step = std::bit_floor((low + third - 1) ^ (high - third));
    border.at = static_cast<std::int32_t>((high - third) & ~(step - 1)) - kGridShift;
    return border;
}

std::int32_t TileMargin(const PlanBox& reach) {
    const double rounding = std::max(RoundingReach(reach.min), RoundingReach(reach.max));
    return kRimMargin + static_cast<std::int32_t>(4 * rounding);
}

std::uint32_t TileTrees::AddNode() {
    if (free_.empty()) {
        nodes_.emplace_back();
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    nodes_[index] = {};
    return index;
}

void TileTrees::Insert(std::uint32_t& root, const PlanBox& reach, const PlanBox& box, std::uint32_t tile) {
    if (root == kNone) root = AddNode();
    std::uint32_t index = root;
    for (PlanBox around = reach; !IsSameBox(around, box);) {
        const TileBorder border = nodes_[index].border = TileBorder::Of(around);
        const std::size_t side = border.Across(box.min) >= border.at ? 1 : 0;
        if (nodes_[index].sides[side] == kNone) {
            const std::uint32_t added = AddNode();
            nodes_[index].sides[side] = added;
        }
        index = nodes_[index].sides[side];
        around = border.Side(around, side);
    }
    nodes_[index].tile = tile;
}

void TileTrees::Erase(std::uint32_t& root, const PlanBox& reach, const PlanBox& box) {
    Node& node = nodes_[root];
    if (node.tile == kNone) {
        const std::size_t side = node.border.Across(box.min) >= node.border.at ? 1 : 0;
        Erase(node.sides[side], node.border.Side(reach, side), box);
    }
    if (node.sides[0] == kNone && node.sides[1] == kNone) free_.push_back(std::exchange(root, kNone));
}

}  // namespace wend::detail
