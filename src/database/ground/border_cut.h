#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "mesh/tile_tree.h"
#include "navdata/meshing/mesh_editor.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Makes edges run along the borders of tiles. Points are put only where a border crosses an edge that must
/// stay, exactly on the border, and are computed from that edge as it first was. So a tile comes out the same
/// whichever of the others are cut.
class BorderCutter {
public:
    /// The mesh must have no lines yet. Its faces are in groups, which `groupOfSource` tells and may change.
    BorderCutter(WorkMesh& mesh, const Vector<std::uint32_t>& groupOfSource)
        : mesh_(mesh), editor_(mesh), groupOfSource_(groupOfSource) {}

    /// Returns the triangles of the group, none of which has corners on both sides any more.
    std::span<const std::uint32_t> Cut(TileBorder border, std::uint32_t group);
    /// Makes the faces that were cut Delaunay, which they must be to forget the order of the cuts.
    void EvenOut();

private:
    [[nodiscard]] bool Crosses(Point a, Point b) const;
    [[nodiscard]] bool Crosses(std::uint32_t edge) const;
    void Gather(std::uint32_t first);
    bool SplitCrossings(bool splitsFreeEdges);
    bool Split(std::uint32_t edge);
    void FlipCrossingsAway();

    WorkMesh& mesh_;
    MeshEditor editor_;
    const Vector<std::uint32_t>& groupOfSource_;
    TileBorder border_;
    std::uint32_t group_ = 0;
    Vector<std::uint32_t> triangles_;  ///< Of that group.
    /// For each of WorkMesh::lines, the heights at its ends; NaN if mending made it.
    Vector<std::array<float, 2>> lineHeights_;
};

}  // namespace wend::detail
