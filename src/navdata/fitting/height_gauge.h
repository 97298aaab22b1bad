#pragma once

#include "navdata/thinning/thinning.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Remembers the surface of a mesh, to hold the triangles of a thinner one against it.
class HeightGauge {
public:
    /// Copies the mesh, and gives each of its vertices a `source` by which Fits() finds it again.
    HeightGauge(WorkMesh& mesh, float tolerance);

    /// Whether a triangle over vertices of that mesh is nowhere further from its surface than the tolerance.
    bool Fits(const WorkCorners& corners);

private:
    WorkMesh surface_;
    float tolerance_;
    Vector<bool> isSeen_;
    Vector<std::uint32_t> under_;
};

}  // namespace wend::detail
