#pragma once

#include <array>
#include <cstdint>

#include "core/box_tree.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The line that divides a box into two tiles, both of which include it.
struct TileBorder {
    bool isAtX = true;  ///< It is the line x = at. Otherwise z = at.
    std::int32_t at = 0;

    /// The coarsest line of a fixed grid in the middle third of the longer side, so that neighbours mostly
    /// agree on it. That side has at least four units.
    static TileBorder Of(const PlanBox& box);

    [[nodiscard]] std::int32_t Across(Point p) const { return isAtX ? p.x : p.z; }
    /// Side 0 has the lower coordinates.
    [[nodiscard]] PlanBox Side(PlanBox box, std::size_t side) const {
        Point& corner = side == 0 ? box.max : box.min;
        (isAtX ? corner.x : corner.z) = at;
        return box;
    }
    /// The part of the line that is in the box.
    [[nodiscard]] PlanBox Within(const PlanBox& box) const { return Side(Side(box, 0), 1); }
};

/// How far ground may stray from its tile in a cell with this reach, in lattice units.
std::int32_t TileMargin(const PlanBox& reach);

/// Finds the tiles of divided cells by place. A tile's box comes from its cell's reach by TileBorder::Of(),
/// again and again. A cell's tree is named by its root, which is kNone while it is empty.
class TileTrees {
public:
    void Insert(std::uint32_t& root, const PlanBox& reach, const PlanBox& box, std::uint32_t tile);
    void Erase(std::uint32_t& root, const PlanBox& reach, const PlanBox& box);

    /// Calls `visit(tile)` for the tiles that may overlap `box`, in an order that depends only on their
    /// boxes.
    template <class Visit>
    void ForEachOverlap(std::uint32_t root, const PlanBox& box, const Visit& visit) const {
        for (std::uint32_t index = root; index != kNone;) {
            const Node& node = nodes_[index];
            if (node.tile != kNone) {
                visit(node.tile);
                return;
            }
            const bool reachesLow = node.border.Across(box.min) <= node.border.at;
            const bool reachesHigh = node.border.Across(box.max) >= node.border.at;
            if (reachesLow && reachesHigh) ForEachOverlap(node.sides[0], box, visit);
            index = node.sides[reachesHigh ? 1 : 0];
        }
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return nodes_.capacity() * sizeof(Node) + free_.capacity() * sizeof(std::uint32_t);
    }

private:
    struct Node {
        TileBorder border;
        std::array<std::uint32_t, 2> sides{kNone, kNone};
        std::uint32_t tile = kNone;
    };

    std::uint32_t AddNode();

    Vector<Node> nodes_;
    Vector<std::uint32_t> free_;
};

}  // namespace wend::detail
