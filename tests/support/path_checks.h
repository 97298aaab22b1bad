#pragma once

#include <gtest/gtest.h>

#include "wend/query/astar_query.h"
#include "wend/query/ray_can_go_query.h"

namespace wend::test {

/// A ray that adds up its cost, already performed.
template <class Logic = DefaultTraverseLogic>
RayCanGoQuery<Logic> PricedRay(const Database& database, Vec3f from, Vec3f to,
                               UserDataOf<Logic>* userData = nullptr, TriangleId fromTriangle = {},
                               TriangleId toTriangle = {}) {
    RayCanGoQuery<Logic> ray;
    ray.BindToDatabase(&database);
    ray.Initialize(from, to);
    ray.SetStartTriangle(fromTriangle);
    ray.SetDestTriangle(toTriangle);
    ray.SetTraverseLogicUserData(userData);
    ray.SetComputeCostMode(QUERY_COMPUTE_COST_ALONG_3DAXIS);
    ray.PerformQueryBlocking();
    return ray;
}

/// Whether every walked edge of the path passes a ray, at the cost that the path gives for it.
template <class Logic = DefaultTraverseLogic>
::testing::AssertionResult PassesRays(const Database& database, const Path& path,
                                      UserDataOf<Logic>* userData = nullptr) {
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        if (path.IsLink(edge)) continue;
        const PathPoint& from = path.Points()[edge];
        const Vec3f to = path.Points()[edge + 1].position;
        const auto ray = PricedRay<Logic>(database, from.position, to, userData, from.triangle,
                                          path.Points()[edge + 1].triangle);
        if (ray.GetResult() == RayResult::Clear &&
            std::fabs(ray.GetComputedCost() - from.cost) <= 1e-4F * (1 + from.cost))
            continue;
        return ::testing::AssertionFailure()
               << "edge " << edge << " from " << from.position.x << "," << from.position.y << ","
               << from.position.z << " to " << to.x << "," << to.y << "," << to.z << " costs " << from.cost
               << "; its ray is " << ToString(ray.GetResult()) << " at " << ray.GetComputedCost();
    }
    return ::testing::AssertionSuccess();
}

/// A search at tolerance 0 that is ready to run.
template <class Logic = DefaultTraverseLogic>
AStarQuery<Logic> ExactSearch(const Database& database, Vec3f from, Vec3f to,
                              UserDataOf<Logic>* userData = nullptr) {
    AStarQuery<Logic> search;
    search.BindToDatabase(&database);
    search.Initialize(from, to);
    search.SetTraverseLogicUserData(userData);
    search.SetTolerance(0);
    return search;
}

/// Searches at a tolerance, and checks a path that it finds with rays.
template <class Logic = DefaultTraverseLogic>
FoundPath CheckedPath(const Database& database, Vec3f from, Vec3f to, UserDataOf<Logic>* userData = nullptr,
                      float tolerance = 0) {
    AStarQuery<Logic> search = ExactSearch<Logic>(database, from, to, userData);
    search.SetTolerance(tolerance);
    search.PerformQueryBlocking();
    EXPECT_TRUE(PassesRays<Logic>(database, search.GetPath(), userData));
    return {search.GetResult(), search.GetPath()};
}

}  // namespace wend::test
