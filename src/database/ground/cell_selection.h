#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mesh/live_mesh.h"

namespace wend::detail {

/// Some stored triangles of one sector.
struct SectorSelection {
    std::uint32_t sector = 0;
    std::vector<std::uint32_t> triangles;  ///< Ascending.
};

/// Judges the plan exactly, and the heights by their range.
bool StoredTriangleReachesInto(const NavDataStorage& stored, std::uint32_t triangle, const Box3f& box);

/// True if the cells belong to different sectors and come near enough to be stitched.
bool MayShareSeam(const LiveMesh& mesh, std::uint32_t cell, std::uint32_t other);

/// The stored triangles of these cells and a ring around them: those that share a vertex with them, and
/// those of other sectors that they may be stitched to. The order does not depend on that of loading.
std::vector<SectorSelection> SelectWithRing(const LiveMesh& mesh, std::span<const std::uint32_t> cells);

}  // namespace wend::detail
