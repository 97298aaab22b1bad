#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <random>
#include <string>

#include "wend/navdata/nav_data.h"

namespace wend::test {

/// A tile set with 32-bit references in the real Detour, loaded as RecastDemo loads it.
class DetourJudge {
public:
    explicit DetourJudge(const std::string& path);
    /// Judges by a mesh that lives elsewhere.
    explicit DetourJudge(const dtNavMesh& mesh) { Attach(mesh); }

    [[nodiscard]] dtNavMesh& Mesh() { return mesh_; }
    /// Expects that, between random points of Detour's ground, Wend reaches what Detour reaches and never
    /// by a longer way in plan. Returns how many pairs were connected.
    int ExpectAgreement(const NavData& navData, int pairs);
    /// The points of Detour's path. There are none if it does not get to the goal.
    std::vector<Vec3f> StraightPath(Vec3f from, Vec3f to);

private:
    void Attach(const dtNavMesh& mesh);
    Vec3f RandomPoint();

    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> ground_;
    std::mt19937 random_{1};
};

}  // namespace wend::test
