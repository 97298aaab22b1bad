#pragma once

#include "database/upkeep/cost_set.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A node that a route through regions passes, or a link that it takes.
struct Waypoint {
    const LeafGraph* graph = nullptr;  ///< Null for links.
    std::uint32_t leaf = 0;            ///< For links, the stop at which they end.
    std::uint8_t node = 0;
    std::uint8_t point = kNoByte;  ///< The border point, where a route leaves the leaf.
};

/// The tables that one search reads.
struct Tables {
    const RegionMap* map = nullptr;
    const CostSet* set = nullptr;

    /// Appends the nodes from one of a leaf to a border point. All of these return false if rounding has
    /// left a table without an answer.
    bool UnpackFromNode(std::uint32_t leaf, std::uint8_t node, std::uint8_t point,
                        Vector<Waypoint>& way) const;
    /// The same from one point of a region to another.
    bool Unpack(std::uint32_t index, std::uint8_t from, std::uint8_t to, Vector<Waypoint>& way,
                std::uint32_t depth = 0) const;
};

}  // namespace wend::detail
