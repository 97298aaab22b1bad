#pragma once

#include "navdata/fitting/hole.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// Finds the ground that is within a distance of a wall, and of the corner at its end.
///
/// Whatever is too near to any wall is reached from its nearest one by a straight walk, square to that wall
/// or out from its corner. Only the faces that such walks can reach count, so a band never bites into the
/// floor under a bridge.
class WallBands {
public:
    /// The mesh must stay as it is.
    explicit WallBands(const WorkMesh& mesh)
        : mesh_(&mesh), isSeen_(mesh.TriangleCount()), isDone_(mesh.EdgeCount()) {}

    /// Appends the holes of a band `width` metres wide, unless an earlier call has. They take in the short
    /// walls that round the corner ahead. `agent` is who the mesh was made for.
    void Find(std::uint32_t wall, double width, const AgentShape& agent, Vector<Hole>& holes);

private:
    /// Spreads from `faces` over the edges that `crosses(from, to)` accepts, and sorts them.
    template <class Crosses>
    void Flood(Vector<std::uint32_t>& faces, const Crosses& crosses);
    Hole Beside(std::uint32_t wall, double width);
    /// Without faces if the wall does not turn away from the ground. Sets `onward` to the next wall.
    Hole RoundEnd(std::uint32_t wall, double width, std::uint32_t& onward);

    const WorkMesh* mesh_;
    Vector<bool> isSeen_;  ///< By triangle, during a flood.
    Vector<bool> isDone_;  ///< By edge.
};

}  // namespace wend::detail
