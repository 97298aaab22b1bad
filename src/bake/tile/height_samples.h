#pragma once

#include "bake/floors/floor_grid.h"
#include "navdata/meshing/work_mesh.h"
#include "navdata/thinning/thinning.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A triangle of a mesh, in metres and facing up.
Facet MeshFacet(const WorkCorners& corners);
Facet MeshFacet(const WorkMesh& mesh, std::uint32_t triangle);

/// The heights at which the mesh may lie over the nodes of a grid, against which a simpler mesh is checked.
class HeightSamples {
public:
    HeightSamples() = default;
    /// Samples every `stride`th node in both directions. Where the ground is not level it narrows the heights
    /// by `caution` at each end, for the sake of the ground in between.
    HeightSamples(const FloorGrid& grid, int stride, float caution);

    /// True if the part of the triangle that is over the grid stays within the heights of its floors.
    [[nodiscard]] bool Fits(const Facet& facet) const;

private:
    struct Span {
        float lowest = HUGE_VALF;
        float highest = -HUGE_VALF;
    };

    [[nodiscard]] Span SpanNear(std::size_t column, float y) const;
    [[nodiscard]] bool EdgeFits(const Facet& edge) const;

    SquareRange samples_;
    double spacing_ = 1;
    Vector<std::uint32_t> starts_;  ///< For each sample, row by row, its first span.
    Vector<Span> spans_;            ///< Within a column, from the top down.
};

}  // namespace wend::detail
