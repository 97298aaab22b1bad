#include "mesh/components.h"

#include <boost/pending/disjoint_sets.hpp>

namespace wend::detail {

std::uint64_t Components::Rebuild(const LiveMesh& mesh) {
    firstIsland_.clear();
    std::uint32_t islandCount = 0;
    for (const CellDetail& detail : mesh.cellDetails) {
        firstIsland_.push_back(islandCount);
        islandCount += detail.islandCount;
    }
    const std::size_t size = islandCount + mesh.links.nodes.size();
    boost::disjoint_sets_with_storage<> sets(size);
    for (std::size_t cell = 0; cell < firstIsland_.size(); ++cell) {
        for (const CellDetail::Bridge& bridge : mesh.cellDetails[cell].bridges) {
            sets.union_set<std::size_t>(firstIsland_[cell] + bridge.island,
                                        IslandOf(mesh, mesh.polygons.edges[bridge.edge].neighbour));
        }
    }
    for (std::size_t index = 0; index < mesh.links.nodes.size(); ++index) {
        const LinkNode& node = mesh.links.nodes[index];
        if (node.ground) {
            sets.union_set<std::size_t>(islandCount + index,
                                        IslandOf(mesh, mesh.polygonOfTriangle[node.ground.triangle]));
        }
        for (const LinkArc& arc : node.arcs)
            sets.union_set<std::size_t>(islandCount + index, islandCount + arc.to);
    }

    component_.assign(size, kNone);
    count_ = 0;
    for (std::size_t member = 0; member < size; ++member) {
        std::uint32_t& ofRoot = component_[sets.find_set(member)];
        if (ofRoot == kNone) ofRoot = count_++;
        component_[member] = ofRoot;
    }
    revision_ = mesh.shapeRevision;
    return size;
}

}  // namespace wend::detail
