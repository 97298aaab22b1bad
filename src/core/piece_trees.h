#pragma once

#include <cstdint>

#include "core/box_tree.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Spatial indices of boxes that come, go and change. Each is a loose quadtree, and until it has many pieces
/// just a list. A piece has a small number, and is in one tree at most.
class PieceTrees {
public:
    /// Makes a tree for each area, which should hold most of its pieces.
    void Plant(std::span<const PlanBox> areas);
    /// Takes the piece from wherever it was.
    void Put(std::uint32_t piece, std::uint32_t tree, const PlanBox& box);
    /// Does nothing if it is in no tree.
    void Remove(std::uint32_t piece);

    /// Calls `visit(piece)` for those of a tree whose boxes pass the test. A box that holds one that passes
    /// must pass too.
    template <class Test, class Visit>
    void ForEach(std::uint32_t tree, const Test& test, const Visit& visit) const {
        const Node& node = nodes_[tree];
        for (const Item& item : node.items) {
            if (test(item.box)) visit(item.value);
        }
        if (node.firstChild == kNone) return;
        for (std::uint32_t child = node.firstChild; child < node.firstChild + 4; ++child) {
            const PlanBox& reach = nodes_[child].reach;
            if (reach.min.x <= reach.max.x && test(reach)) ForEach(child, test, visit);
        }
    }

private:
    using Item = BoxTree::Item;

    /// A square. It has the pieces whose centres are in it, unless they are small enough for a child.
    struct Node {
        Point centre;
        std::int32_t halfSide = 0;
        std::uint32_t firstChild = kNone;
        PlanBox reach{};  ///< Holds every piece that has been in it or below it.
        Vector<Item> items{};
    };
    struct Place {
        std::uint32_t node = kNone;
        std::uint32_t index = 0;
    };

    void Insert(std::uint32_t node, const Item& item);
    void Split(std::uint32_t node);

    Vector<Node> nodes_;  // The roots come first.
    Vector<Place> places_;
};

}  // namespace wend::detail
