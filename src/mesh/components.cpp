#include "mesh/components.h"

#include <algorithm>
#include <utility>

#include "core/memory/heap_bytes.h"
#include "core/search_support.h"

namespace wend::detail {

void Components::Advance(const LiveMesh& mesh, std::uint64_t& steps) {
    if (IsFresh(mesh)) return;
    if (std::exchange(begunAt_, mesh.shapeRevision) != mesh.shapeRevision) {
        firstIsland_.assign(1, 0);
        component_.clear();
        waiting_.clear();
        seed_ = 0;
    }
    // The islands are numbered cell by cell, and the link nodes after them.
    for (; firstIsland_.size() <= mesh.cellDetails.size() && steps > 0; --steps) {
        firstIsland_.push_back(firstIsland_.back() + mesh.cellDetails[firstIsland_.size() - 1].islandCount);
    }
    if (steps == 0) return;
    component_.resize(firstIsland_.back() + mesh.links.nodes.size(), kNone);
    while (steps > 0 && (seed_ < component_.size() || !waiting_.empty())) {
        if (waiting_.empty()) {
            Reach(seed_, seed_);
            ++seed_;
            --steps;
        } else {
            const std::uint32_t member = waiting_.back();
            waiting_.pop_back();
            Spend(steps, Leave(mesh, member));
        }
    }
    if (seed_ == component_.size() && waiting_.empty()) revision_ = mesh.shapeRevision;
}

void Components::Reach(std::uint32_t member, std::uint32_t component) {
    if (component_[member] != kNone) return;
    component_[member] = component;
    waiting_.push_back(member);
}

std::uint64_t Components::Leave(const LiveMesh& mesh, std::uint32_t member) {
    const std::uint32_t firstNode = firstIsland_.back();
    const auto islandUnder = [&](const LinkNode& node) {
        return IslandOf(mesh, mesh.polygonOfTriangle[node.ground.triangle]);
    };
    if (member >= firstNode) {
        const LinkNode& node = mesh.links.nodes[member - firstNode];
        if (node.ground) Reach(islandUnder(node), component_[member]);
        for (const LinkArc& arc : node.arcs) Reach(firstNode + arc.to, component_[member]);
        return 1 + node.arcs.size();
    }
    const auto cell =
        static_cast<std::size_t>(std::ranges::upper_bound(firstIsland_, member) - firstIsland_.begin()) - 1;
    const CellDetail& detail = mesh.cellDetails[cell];
    for (const CellDetail::Bridge& bridge : detail.bridges) {
        if (firstIsland_[cell] + bridge.island == member)
            Reach(IslandOf(mesh, mesh.polygons.edges[bridge.edge].neighbour), component_[member]);
    }
    for (const std::uint32_t node : detail.linkNodes) {
        if (islandUnder(mesh.links.nodes[node]) == member) Reach(firstNode + node, component_[member]);
    }
    return 3 + (detail.bridges.size() + detail.linkNodes.size()) / 2;
}

std::size_t Components::GetMemoryUsage() const {
    return HeapBytes(firstIsland_, component_, waiting_);
}

}  // namespace wend::detail
