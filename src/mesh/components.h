#pragma once

#include <cstdint>

#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Which ground is connected at all, with every tag allowed and every link taken both ways.
class Components {
public:
    /// Works on until they are fresh, or the steps run out. A change of the mesh makes it start over.
    void Advance(const LiveMesh& mesh, std::uint64_t& steps);
    [[nodiscard]] bool IsFresh(const LiveMesh& mesh) const { return revision_ == mesh.shapeRevision; }
    /// False only if no route can join the two triangles. True whenever the components are not fresh.
    [[nodiscard]] bool MayConnect(const LiveMesh& mesh, std::uint32_t triangle, std::uint32_t other) const {
        return !IsFresh(mesh) ||
               Of(mesh, mesh.polygonOfTriangle[triangle]) == Of(mesh, mesh.polygonOfTriangle[other]);
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    [[nodiscard]] std::uint32_t Of(const LiveMesh& mesh, std::uint32_t polygon) const {
        return component_[IslandOf(mesh, polygon)];
    }
    void Reach(std::uint32_t member, std::uint32_t component);
    std::uint64_t Leave(const LiveMesh& mesh, std::uint32_t member);
    [[nodiscard]] std::uint32_t IslandOf(const LiveMesh& mesh, std::uint32_t polygon) const {
        const std::uint32_t cell = mesh.polygons.faces[polygon].cell;
        return firstIsland_[cell] +
               mesh.cellDetails[cell].islandOfPolygon[polygon - mesh.cells[cell].firstPolygon];
    }

    Vector<std::uint32_t> firstIsland_;
    Vector<std::uint32_t> component_;  ///< For each island, then each link node.
    Vector<std::uint32_t> waiting_;
    std::uint32_t seed_ = 0;
    std::uint64_t begunAt_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace wend::detail
