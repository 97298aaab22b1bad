// Ends that lie within millimetres of vertices, on meshes whose cuts leave slivers.
#include <gtest/gtest.h>

#include "core/random.h"
#include "support/path_checks.h"
#include "support/scene_builder.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(BesideSlivers);

NavData OverlappingPatches(const Placement& placement, detail::Random& random) {
    SceneBuilder scene(placement);
    scene.Floor({0, 0, 20, 20});
    for (int patch = 0; patch < 10; ++patch) {
        const double x = random.Between(0, 18);
        const double z = random.Between(0, 18);
        const Rect rect{x, z, x + random.Between(0.6F, 6), z + random.Between(0.6F, 6)};
        if (patch % 2 == 0) {
            scene.Hole(rect);
        } else {
            scene.Paint(rect, patch % 4 == 1 ? "mud" : "fire");
        }
    }
    return scene.Build();
}

void ExpectTheSameCostBothWays(const Placement& placement, const Prices& prices, double share) {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        detail::Random random(seed);
        const Database database(OverlappingPatches(placement, random));
        std::vector<Vec3f> corners;
        database.ForEachTriangle([&](NavTriangle triangle) {
            for (const Vec3f corner : triangle.GetCorners()) corners.push_back(corner);
        });
        const auto nearCorner = [&] {
            return corners[random.Below(corners.size())] +
                   Vec3f{random.Between(-0.004F, 0.004F), 0, random.Between(-0.004F, 0.004F)};
        };
        for (int trip = 0; trip < 150; ++trip) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << trip);
            const Vec3f from = nearCorner();
            const Vec3f to = nearCorner();
            const FoundPath there = CheckedPath<PricedByTag>(database, from, to, &prices);
            const FoundPath back = CheckedPath<PricedByTag>(database, to, from, &prices);
            ASSERT_EQ(static_cast<bool>(there), static_cast<bool>(back));
            EXPECT_NEAR(there->Cost(), back->Cost(), 0.02 + share * back->Cost());
            found += there ? 1 : 0;
        }
    }
    EXPECT_GT(found, 900);
}

TEST_P(BesideSlivers, ShortestPathsCostTheSameBothWays) {
    ExpectTheSameCostBothWays(GetParam(), {{{"fire", kNever}}}, 0);
}

TEST_P(BesideSlivers, CheapestPathsCostTheSameBothWays) {
    ExpectTheSameCostBothWays(GetParam(), {{{"fire", kNever}, {"mud", 4}}}, 0.02);
}

}  // namespace
}  // namespace wend::test
