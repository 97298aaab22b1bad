// No ground inside solids, and all of it inside rooms.
#include "bake/level_maker.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Solids);

bool HasGround(const NavData& navData, Vec3f point) {
    return SpotAt(navData, point).has_value();
}

TEST_P(Solids, HaveGroundOnTopAndNoneInside) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    maker.Floor({0, 0, 60, 20})
        .Solid({2, 2, 8, 8}, 0, 3)
        .Solid({10, 2, 16, 8}, -2, 3)
        .Block({18, 2, 24, 8}, 0, 3);
    maker.Solid({26, 2, 34, 8}, -1, 4).Solid({30, 2, 38, 10}, -0.5, 3);  // They overlap.
    maker.Solid({40, 2, 44, 8}, 0, 3).Solid({44, 2, 48, 8}, 0, 3);       // They share a face.
    maker.Solid({50, 2, 56, 8}, 0, 3).Solid({50, 2, 56, 8}, 0, 3);       // One is there twice.
    maker.Solid({2, 12, 8, 18}, 2.5, 6);                                 // It floats.
    const NavData navData = MustBake(maker.Level());
    for (const double x : {5, 13, 21, 28, 32, 36, 42, 46, 53}) {
        EXPECT_FALSE(HasGround(navData, at.At(x, 5))) << x;
        EXPECT_TRUE(HasGround(navData, at.At(x, 5, x == 28 || x == 32 ? 4 : 3))) << x;
    }
    EXPECT_TRUE(HasGround(navData, at.At(5, 15)));
}

TEST_P(Solids, AreFoundWhereTheyShareTheEdgesOfAFloor) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    for (int x = 0; x < 20; x += 4) {
        for (int z = 0; z < 12; z += 4) maker.Floor({1.0 * x, 1.0 * z, x + 4.0, z + 4.0});
    }
    const NavData navData = MustBake(maker.Solid({4, 4, 8, 8}, 0, 3).Block({12, 4, 16, 8}, 0, 3).Level());
    EXPECT_FALSE(HasGround(navData, at.At(6, 6)));
    EXPECT_FALSE(HasGround(navData, at.At(14, 6)));
    EXPECT_TRUE(HasGround(navData, at.At(10, 6)));
}

TEST_P(Solids, AreFoundWhereTheirFacesAreDividedDifferently) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    maker.Floor({0, 0, 12, 12})
        .Sides({2, 2, 10, 10}, -1, 3)
        .Floor({2, 2, 5, 10}, 3)
        .Floor({5, 2, 10, 6}, 3)
        .Floor({5, 6, 10, 10}, 3);
    EXPECT_FALSE(HasGround(MustBake(maker.Level()), at.At(6, 7)));
}

TEST_P(Solids, LeaveTheGroundOfRoomsAndOpenBuildings) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    maker.Solid({0, 0, 20, 20}, -1, 7)
        .Room({1, 1, 19, 19}, 0, 6)
        .Solid({3, 3, 8, 8}, 0, 3)
        .Solid({10, 3, 15, 8}, -0.5, 6.5);
    maker.Floor({22, 0, 50, 20}).Floor({23, 1, 30, 9}, 3);         // A storey with no underside.
    maker.Sides({32, 1, 40, 9}, 0, 3);                             // A yard.
    maker.Sides({42, 1, 49, 9}, 2.2, 4).Floor({42, 1, 49, 9}, 4);  // A canopy.
    const NavData navData = MustBake(maker.Level());
    for (const double x : {17, 26, 36, 45}) EXPECT_TRUE(HasGround(navData, at.At(x, 5))) << x;
    for (const double x : {5, 12}) EXPECT_FALSE(HasGround(navData, at.At(x, 5))) << x;
    EXPECT_TRUE(HasGround(navData, at.At(5, 5, 3)));
}

TEST_P(Solids, AreNotMadeOfABoxRoundTheWholeLevel) {
    const Placement& at = GetParam();
    const NavData navData = MustBake(LevelMaker(at)
                                         .Floor({0, 0, 12, 12})
                                         .Solid({3, 3, 8, 8}, 0, 3)
                                         .Solid({-1, -1, 13, 13}, -1, 9)
                                         .Level());
    EXPECT_TRUE(HasGround(navData, at.At(10, 10)));
    EXPECT_FALSE(HasGround(navData, at.At(5, 5)));
}

TEST_P(Solids, LeaveACellarThatIsBuiltIntoThem) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    maker.Floor({30, 0, 40, 20}).Solid({0, 0, 30, 20}, -8, 0);
    maker.Solid({2, 2, 8, 8}, -4.2, -4).Solid({2, 2, 8, 8}, -0.3, 0);      // A floor and a ceiling.
    maker.Solid({12, 2, 18, 8}, -4.2, -4).Solid({12, 2, 18, 8}, -0.3, 3);  // A buried slab, under a house.
    const NavData navData = MustBake(maker.Level());
    EXPECT_TRUE(HasGround(navData, at.At(5, 5, -4)));
    EXPECT_FALSE(HasGround(navData, at.At(15, 5, -4)));
}

TEST_P(Solids, AreSeenFromASectorThatLiesDeepInside) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    maker.Floor({-150, -150, 150, 150});
    for (int x = -100; x < 100; x += 10) {
        for (int z = -100; z < 100; z += 10) maker.Floor({1.0 * x, 1.0 * z, x + 10.0, z + 10.0}, 9);
    }
    const Vec2f middle = at.At(0, 0).Plan();
    const BakeSettings settings{.sector = {{middle - Vec2f{4, 4}, middle + Vec2f{4, 4}}}};
    EXPECT_TRUE(HasGround(MustBake(maker.Level(), settings), at.At(0, 0)));
    const NavData closed = MustBake(maker.Sides({-100, -100, 100, 100}, 0, 9).Level(), settings);
    EXPECT_FALSE(HasGround(closed, at.At(0, 0)));
    EXPECT_TRUE(HasGround(closed, at.At(0, 0, 9)));
}

}  // namespace
}  // namespace wend::test
