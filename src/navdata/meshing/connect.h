#pragma once

#include <cstdint>

#include "navdata/meshing/work_mesh.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// Turns loose triangles into a sound mesh. Triangles must be wound as they were before rounding to the
/// lattice; those that rounding flattened or turned over are mended.
///
/// Vertices at one point of the plan are welded if their heights are within `weldHeight`. Repeated
/// faces are dropped, edges that coincide become twins, and T-junctions are healed. Of more than two
/// faces on an edge, the first on each side are joined. Twins that are already set are kept.
void Connect(WorkMesh& mesh, float weldHeight);

/// The largest step in height across which two walls may be joined. Negative if they must stay apart.
using StepLimit = FunctionRef<float(std::uint32_t wall, std::uint32_t other)>;

/// Joins the walls of a sound mesh that run along each other, whether or not their vertices match.
void StitchWalls(WorkMesh& mesh, StepLimit stepLimit);

/// Whether a wall is worth matching with others.
using WallFilter = FunctionRef<bool(std::uint32_t wall)>;

/// The same, and quicker, where it is known that most walls will find no partner.
void StitchWalls(WorkMesh& mesh, StepLimit stepLimit, WallFilter mayMatch);

}  // namespace wend::detail
