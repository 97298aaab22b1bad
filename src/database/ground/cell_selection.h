#pragma once

#include <cstdint>
#include <span>

#include "database/ground/overlay.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Some stored triangles of one sector.
struct SectorSelection {
    std::uint32_t sector = 0;
    Vector<std::uint32_t> triangles;  ///< Ascending.
};

/// Judges the plan exactly, and the heights of `bounds` by their range.
bool StoredTriangleReachesInto(const NavDataStorage& stored, std::uint32_t triangle, const PlanBox& plan,
                               const Box3f& bounds);
/// Whether an overlay's box reaches the triangles of a stored cell.
bool IsUnder(const LiveMesh& mesh, std::uint32_t home, const Overlay& overlay);
/// Whether the triangles of a stored cell come so near a box in plan that rounding might bring them into it.
bool HasGroundNear(const LiveMesh& mesh, std::uint32_t home, const PlanBox& box);

/// True if two stored cells come near enough in height to be joined.
bool MayMeetInHeight(const LiveMesh& mesh, std::uint32_t cell, std::uint32_t other);
/// True if the cells belong to different sectors and come near enough to be stitched.
bool MayShareSeam(const LiveMesh& mesh, std::uint32_t cell, std::uint32_t other);

/// The stored triangles of these stored cells and a ring around them: those that share a vertex with them,
/// and those of other sectors that they may be stitched to. The order does not depend on that of loading.
Vector<SectorSelection> SelectWithRing(const LiveMesh& mesh, const SectorIndex& sectors,
                                       std::span<const std::uint32_t> cells);

}  // namespace wend::detail
