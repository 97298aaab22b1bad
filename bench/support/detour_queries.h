#pragma once

#include <span>
#include <vector>

#include "bench/support/detour_mesh.h"

namespace wend::bench {

/// Detour's queries from positions to finished answers, with its largest node pool and buffers that
/// never cut a path short. Make one and reuse it.
class DetourQueries {
public:
    explicit DetourQueries(const DetourMesh& mesh);

    /// findNearestPoly twice, findPath and findStraightPath. Empty unless the path reaches the goal.
    /// The points last until the next call.
    std::span<const Vec3f> FindPath(Vec3f from, Vec3f to);
    /// The same by the sliced search with DT_FINDPATH_ANY_ANGLE.
    std::span<const Vec3f> FindAnyAnglePath(Vec3f from, Vec3f to);
    /// findNearestPoly and raycast. True if the ray gets to its end. `cost` may be null.
    bool IsRayClear(Vec3f from, Vec3f to, float* cost = nullptr);
    /// findNearestPoly within a small box. Zero if there is no ground.
    [[nodiscard]] dtPolyRef Locate(Vec3f position) const;

    [[nodiscard]] dtNavMeshQuery& GetQuery() { return query_; }

private:
    std::span<const Vec3f> Straighten(dtStatus status, Vec3f from, Vec3f to, int corridorLength);

    dtNavMeshQuery query_;
    const dtQueryFilter* filter_;
    std::vector<dtPolyRef> corridor_;
    std::vector<Vec3f> points_;
};

}  // namespace wend::bench
