#pragma once

#include <vector>

#include "navdata/fitting/hole.h"

namespace wend::detail {

/// Finds the ground that is within a distance of a wall, and of the corner at its end.
///
/// Whatever is too near to any wall is reached from its nearest one by a straight walk, square to that wall
/// or out from its corner. Only the faces that such walks can reach count, so a band never bites into the
/// floor under a bridge.
class WallBands {
public:
    /// The mesh must stay as it is.
    explicit WallBands(const WorkMesh& mesh) : mesh_(&mesh), isSeen_(mesh.TriangleCount()) {}

    /// Appends one or two holes. `width` is in metres. A wall that rises by more than `mostRise` may pass
    /// over the ground at its own foot.
    void Find(std::uint32_t wall, double width, float mostRise, std::vector<Hole>& holes);

private:
    /// Spreads from `faces` over the edges that `crosses(from, to)` accepts, and sorts them.
    template <class Crosses>
    void Flood(std::vector<std::uint32_t>& faces, const Crosses& crosses);
    Hole Beside(std::uint32_t wall, double width);
    Hole RoundEnd(std::uint32_t wall, double width);

    const WorkMesh* mesh_;
    std::vector<bool> isSeen_;
};

}  // namespace wend::detail
