#include <gtest/gtest.h>

#include <array>

#include "support/stage.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend {
namespace {

using test::Must;

WEND_PLACED_SUITE(Patches);

NavTag Door() {
    return {"door", "open"};
}

PatchId PatchAt(const Database& database, Vec3f position) {
    TriangleFromPosQuery<> floor;
    floor.BindToDatabase(&database);
    floor.Initialize(position);
    floor.PerformQueryBlocking();
    EXPECT_EQ(floor.GetResult(), TriangleFromPosResult::Found);
    return floor.GetTriangle().GetPatch();
}

TEST_P(Patches, AreTheConnectedGroundOfOneLabelledTag) {
    const Database database(test::SceneBuilder(GetParam())
                                .Floor({0, 0, 30, 10}, {}, 0, 1)
                                .Paint({2, 2, 25, 3}, Door())
                                .Paint({2, 3.1, 4, 4}, Door())
                                .Paint({4, 3, 6, 4}, {"door", "open", 7})
                                .Paint({10, 6, 12, 8}, "mud")
                                .Build());
    const auto at = [&](double x, double z) { return PatchAt(database, GetParam().At(x, z)); };
    EXPECT_TRUE(at(3, 2.5));
    EXPECT_EQ(at(3, 2.5), at(24, 2.5)) << "one patch, though it lies in many cells";
    EXPECT_NE(at(3, 2.5), at(3, 3.5)) << "a gap parts them";
    EXPECT_NE(at(5, 2.5), at(5, 3.5)) << "they touch, and differ in tag";
    EXPECT_FALSE(at(11, 7));
    EXPECT_FALSE(at(1, 1));
}

TEST_P(Patches, KeepTheirIdsWhenEditsCutOrCoverThem) {
    const test::Placement& here = GetParam();
    Database database(test::SceneBuilder(here).Floor({0, 0, 20, 6}).Paint({9, 0, 11, 6}, Door()).Build());
    const PatchId door = PatchAt(database, here.At(10, 1));
    Must(database.AddTagVolume({.prism = test::PrismOver(here, {8, 2, 12, 3}), .isHole = true}));
    Must(database.AddTagVolume({test::PrismOver(here, {5, 3, 15, 7}), "smoke"}));
    database.Update();
    EXPECT_EQ(PatchAt(database, here.At(10, 1)), door);
    EXPECT_EQ(PatchAt(database, here.At(10, 5)), door);
    EXPECT_FALSE(PatchAt(database, here.At(7, 5)));

    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.SetClosedPatches(std::array{door});
    search.Initialize(here.At(1, 5), here.At(19, 5));
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::Unreachable);
}

TEST_P(Patches, JoinAcrossSeamsAndAnswerToTheIdOfEitherHalf) {
    const test::Placement& here = GetParam();
    const auto half = [&](double z) {
        return test::SceneBuilder(here)
            .Floor({0, z, 9, z + 3})
            .Floor({9, z, 11, z + 3}, Door())
            .Floor({11, z, 20, z + 3})
            .Build();
    };
    Database database;
    const SectorId south = Must(database.AddNavData(half(0)));
    Must(database.AddNavData(half(6)));
    database.Update();
    const PatchId southern = PatchAt(database, here.At(10, 1));
    const PatchId northern = PatchAt(database, here.At(10, 8));
    EXPECT_NE(southern, northern);

    Must(database.AddNavData(half(3)));
    database.Update();
    EXPECT_EQ(PatchAt(database, here.At(10, 8)), southern);
    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.Initialize(here.At(1, 4), here.At(19, 4));
    const auto resultWithClosed = [&](PatchId patch) {
        search.SetClosedPatches(std::array{patch});
        search.PerformQueryBlocking();
        return search.GetResult();
    };
    EXPECT_EQ(resultWithClosed(southern), PathResult::Unreachable);
    EXPECT_EQ(resultWithClosed(northern), PathResult::Unreachable);

    Must(database.RemoveNavData(south));
    database.Update();
    EXPECT_EQ(PatchAt(database, here.At(10, 4)), northern);
    EXPECT_EQ(resultWithClosed(southern), PathResult::Found);
}

}  // namespace
}  // namespace wend
