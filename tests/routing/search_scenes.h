#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "support/path_checks.h"
#include "support/scene_builder.h"

// What the tests of AStarQuery share.
namespace wend::test {

inline void ExpectCost(const FoundPath& path, double cost) {
    ASSERT_EQ(path.result, PathResult::Found);
    EXPECT_NEAR(path->Cost(), cost, std::max(0.02, 0.001 * cost));
}

inline void ExpectPoints(const FoundPath& path, std::initializer_list<Vec3f> points) {
    ASSERT_EQ(path->Points().size(), points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        EXPECT_LT(Distance(path->Points()[index].position, points.begin()[index]), 0.02F)
            << "point " << index;
    }
}

/// A search at the default tolerance that is ready to run.
template <class Logic = DefaultTraverseLogic>
AStarQuery<Logic> Prepared(const Database& database, Vec3f from, Vec3f to,
                           UserDataOf<Logic>* userData = nullptr) {
    AStarQuery<Logic> search = ExactSearch<Logic>(database, from, to, userData);
    search.SetTolerance(AStarQueryBase().GetTolerance());
    return search;
}

inline NavData PillarRoom(const Placement& at) {
    return SceneBuilder(at).Floor({0, 0, 20, 20}, {}, 0, 4).Hole({8, 8, 12, 12}).Build();
}
inline NavData StreetScene(const Placement& at) {
    return SceneBuilder(at).Floor({0, 0, 40, 20}).Paint({-1, 8, 41, 12}, "street").Build();
}

}  // namespace wend::test
