#include "bench/support/detour_queries.h"

#include <climits>

#include "bench/support/require.h"

namespace wend::bench {
namespace {

constexpr int kDetourCapacity = 65535;
constexpr Vec3f kDetourExtents{0.05F, 0.5F, 0.05F};

}  // namespace

DetourQueries::DetourQueries(const DetourMesh& mesh)
    : filter_(&mesh.GetFilter()), corridor_(kDetourCapacity), points_(kDetourCapacity) {
    Require(dtStatusSucceed(query_.init(&mesh.GetNavMesh(), kDetourCapacity)), "Detour has no node pool");
}

std::span<const Vec3f> DetourQueries::FindPath(Vec3f from, Vec3f to) {
    int length = 0;
    const dtStatus status = query_.findPath(Locate(from), Locate(to), &from.x, &to.x, filter_,
                                            corridor_.data(), &length, kDetourCapacity);
    return Straighten(status, from, to, length);
}

std::span<const Vec3f> DetourQueries::FindAnyAnglePath(Vec3f from, Vec3f to) {
    query_.initSlicedFindPath(Locate(from), Locate(to), &from.x, &to.x, filter_, DT_FINDPATH_ANY_ANGLE);
    query_.updateSlicedFindPath(INT_MAX, nullptr);
    int length = 0;
    const dtStatus status = query_.finalizeSlicedFindPath(corridor_.data(), &length, kDetourCapacity);
    return Straighten(status, from, to, length);
}

bool DetourQueries::IsRayClear(Vec3f from, Vec3f to, float* cost) {
    dtRaycastHit hit{};
    hit.path = corridor_.data();
    hit.maxPath = kDetourCapacity;
    const unsigned options = cost != nullptr ? DT_RAYCAST_USE_COSTS : 0;
    const dtStatus status = query_.raycast(Locate(from), &from.x, &to.x, filter_, options, &hit);
    if (cost != nullptr) *cost = hit.pathCost;
    return dtStatusSucceed(status) && hit.t >= 1;
}

dtPolyRef DetourQueries::Locate(Vec3f position) const {
    dtPolyRef polygon = 0;
    Vec3f nearest;
    query_.findNearestPoly(&position.x, &kDetourExtents.x, filter_, &polygon, &nearest.x);
    return polygon;
}

std::span<const Vec3f> DetourQueries::Straighten(dtStatus status, Vec3f from, Vec3f to, int corridorLength) {
    if (dtStatusFailed(status) || dtStatusDetail(status, DT_PARTIAL_RESULT)) return {};
    int count = 0;
    const dtStatus straight =
        query_.findStraightPath(&from.x, &to.x, corridor_.data(), corridorLength, &points_.front().x, nullptr,
                                nullptr, &count, kDetourCapacity);
    if (dtStatusFailed(straight) || dtStatusDetail(straight, DT_PARTIAL_RESULT)) return {};
    return {points_.data(), static_cast<std::size_t>(count)};
}

}  // namespace wend::bench
