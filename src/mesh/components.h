#pragma once

#include <cstdint>
#include <vector>

#include "mesh/live_mesh.h"

namespace wend::detail {

/// Which ground is connected at all, with every tag allowed and every link taken both ways.
class Components {
public:
    /// Takes time by the number of cells and links, and returns the steps that it counts as.
    std::uint64_t Rebuild(const LiveMesh& mesh);
    [[nodiscard]] bool IsFresh(const LiveMesh& mesh) const { return revision_ == mesh.shapeRevision; }
    /// False only if no route can join the two triangles. True whenever the components are not fresh.
    [[nodiscard]] bool MayConnect(const LiveMesh& mesh, std::uint32_t triangle, std::uint32_t other) const {
        return !IsFresh(mesh) ||
               Of(mesh, mesh.polygonOfTriangle[triangle]) == Of(mesh, mesh.polygonOfTriangle[other]);
    }
    /// The component of a polygon, below Count(). The components must be fresh.
    [[nodiscard]] std::uint32_t Of(const LiveMesh& mesh, std::uint32_t polygon) const {
        return component_[IslandOf(mesh, polygon)];
    }
    [[nodiscard]] std::uint32_t Count() const { return count_; }

private:
    [[nodiscard]] std::uint32_t IslandOf(const LiveMesh& mesh, std::uint32_t polygon) const {
        const std::uint32_t cell = mesh.polygons.faces[polygon].cell;
        return firstIsland_[cell] +
               mesh.cellDetails[cell].islandOfPolygon[polygon - mesh.cells[cell].firstPolygon];
    }

    std::vector<std::uint32_t> firstIsland_;
    std::vector<std::uint32_t> component_;  ///< For each island, then each link node.
    std::uint32_t count_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace wend::detail
