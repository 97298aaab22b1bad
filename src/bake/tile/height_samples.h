#pragma once

#include <vector>

#include "bake/tile/voxel_tile.h"
#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// A triangle of a mesh, in metres and facing up.
Facet MeshFacet(const WorkVertex& a, const WorkVertex& b, const WorkVertex& c);
Facet MeshFacet(const WorkMesh& mesh, std::uint32_t triangle);

/// The heights of a tile's floors on a grid, against which a simpler mesh is checked.
class HeightSamples {
public:
    HeightSamples() = default;
    /// Samples every `stride`th cell in both directions.
    HeightSamples(const VoxelTile& tile, int stride);

    /// True if the part of the triangle that is over the tile stays within `tolerance` of a floor, and
    /// much closer to a level one: a floor does not tilt to meet a far kerb.
    [[nodiscard]] bool Fits(const Facet& facet, float tolerance) const;

private:
    [[nodiscard]] bool ColumnFits(std::size_t column, float y, float tolerance, std::size_t& layer) const;

    [[nodiscard]] bool LongestEdgeFits(const Facet& local, float tolerance) const;

    int side_ = 0;
    double spacing_ = 1;
    double firstX_ = 0;
    double firstZ_ = 0;
    std::size_t layerCount_ = 0;
    /// Layer by layer, then row by row; infinite where a column has fewer floors. The lowest bit says
    /// that the ground is level, which halves the memory of a large bake.
    std::vector<float> heights_;
};

}  // namespace wend::detail
