#pragma once

#include "wend/core/id.h"

namespace wend {
namespace detail {
struct SectorKind;
struct VolumeKind;
struct ObstacleKind;
struct EdgeLimitKind;
struct LinkKind;
struct PatchKind;
struct TriangleKind;
}  // namespace detail

/// Names a NavData that was added to a Database.
using SectorId = Id<detail::SectorKind>;
/// Names a TagVolume in a Database.
using VolumeId = Id<detail::VolumeKind>;
/// Names an obstacle in a Database.
using ObstacleId = Id<detail::ObstacleKind>;
/// Names a box in which a Database keeps edges short.
using EdgeLimitId = Id<detail::EdgeLimitKind>;
/// Names an edge of a NavGraph.
using LinkId = Id<detail::LinkKind>;
/// Names a patch: connected ground of the mesh itself that has one labelled tag, such as a painted door. It
/// lasts through edits, and goes stale when a sector that holds the patch is removed or replaced.
using PatchId = Id<detail::PatchKind>;
/// Names a live triangle. It goes stale when an edit rebuilds the triangle's cell.
using TriangleId = Id<detail::TriangleKind>;

}  // namespace wend
