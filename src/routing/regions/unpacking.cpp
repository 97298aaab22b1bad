#include "routing/regions/unpacking.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

bool Tables::UnpackFromNode(std::uint32_t leaf, std::uint8_t node, std::uint8_t point,
                            Vector<Waypoint>& way) const {
    const RegionTable& table = *set->tables[leaf];
    const Region& region = (*map)[leaf];
    for (std::size_t left = table.graph.nodes.size(); node != table.graph.nodeOfPoint[point]; --left) {
        if (left == 0) return false;
        way.push_back({&table.graph, leaf, node});
        node = NoteIn(table.NodeRow(region, node)[point]);
    }
    way.push_back({&table.graph, leaf, node, point});
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): its depth is limited.
bool Tables::Unpack(std::uint32_t index, std::uint8_t from, std::uint8_t to, Vector<Waypoint>& way,
                    std::uint32_t depth) const {
    constexpr std::uint32_t kMostDepth = 400;
    const Region& region = (*map)[index];
    const RegionTable& table = *set->tables[index];
    if (from == to) return true;
    if (region.IsLeaf()) {
        const std::size_t first = way.size();
        if (!UnpackFromNode(index, table.graph.nodeOfPoint[from], to, way)) return false;
        if (way.size() == first + 1) way.push_back(way.back());
        way[first].point = from;
        return true;
    }
    if (depth == kMostDepth) return false;
    const std::uint32_t firstPivot = region.FirstPivot();
    const auto [low, high] = std::minmax(from, to);
    const std::uint8_t note = NoteIn(high >= firstPivot ? table.PivotRow(region, high - firstPivot)[low]
                                                        : table.BorderRow(region, low)[high]);
    if (note != 0) {
        const auto pivot = static_cast<std::uint8_t>(firstPivot + note - 1);
        return Unpack(index, from, pivot, way, depth + 1) && Unpack(index, pivot, to, way, depth + 1);
    }
    const auto costIn = [&](std::size_t side) {
        const std::uint32_t child = region.children[side];
        return set->tables[child]->BorderRow((*map)[child],
                                             region.inChildren[from][side])[region.inChildren[to][side]];
    };
    const bool isBetweenPivots = low >= firstPivot;
    const std::size_t side =
        (isBetweenPivots ? costIn(1) < costIn(0) : region.inChildren[low][0] == kNoByte) ? 1 : 0;
    return Unpack(region.children[side], region.inChildren[from][side], region.inChildren[to][side], way,
                  depth + 1);
}

}  // namespace wend::detail
