// The ceilings that a bake stores, against a search of the whole level.
#include "bake/headroom_oracle.h"
#include "bake/level_maker.h"
#include "core/random.h"
#include "support/public_data.h"
#include "support/scratch_folder.h"
#include "support/stage.h"
#include "wend/bake/bake_sectors.h"
#include "wend/bake/rebake.h"
#include "wend/io/import.h"
#include "wend/navdata/sector_folder.h"
#include "wend/navdata/wnav.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(StoredCeilings);

/// A one-sided floor, a hanging sheet, a leaning wall, an arch, and open stairs.
LevelMaker Gallery(const Placement& at) {
    LevelMaker level(at);
    level.Floor({0, 0, 40, 12}).Floor({2, 2, 6, 6}, 2.5);
    level.Quad({at.At(9, 1, 2.2), at.At(9, 1, 5), at.At(9, 8, 5), at.At(9, 8, 2.2)});
    level.Quad({at.At(12, 1), at.At(15, 1, 6), at.At(15, 8, 6), at.At(12, 8)});
    for (int k = 0; k < 12; ++k) {
        const auto rim = [&](int step, double z) {
            return at.At(21 - 3.5 * std::cos(step * 0.2618), z, 3.5 * std::sin(step * 0.2618));
        };
        level.Quad({rim(k, 2), rim(k + 1, 2), rim(k + 1, 9), rim(k, 9)});
    }
    for (int k = 0; k < 20; ++k) level.Solid({27 + 0.4 * k, 3, 27.4 + 0.4 * k, 7}, 0.25 * k, 0.25 * (k + 1));
    return level;
}

TEST_P(StoredCeilings, HoldEveryKindOfThingOverhead) {
    const Placement& at = GetParam();
    const LevelMaker level = Gallery(at);
    const NavData baked = MustBake(level.Level());
    EXPECT_FLOAT_EQ(baked.GetHeadroomLimit(), 7.2F);
    EXPECT_NEAR(StoredHeadroom(baked, at.At(4, 4)), 2.5, 0.001);
    EXPECT_NEAR(StoredHeadroom(baked, at.At(9.3, 4)), 2.2, 0.001);
    EXPECT_NEAR(StoredHeadroom(baked, at.At(14.4, 4)), 4, 0.02);
    EXPECT_NEAR(StoredHeadroom(baked, at.At(21, 5)), 3.45, 0.02);
    EXPECT_NEAR(StoredHeadroom(baked, at.At(32.4, 5)), 3, 0.001);
    EXPECT_EQ(StoredHeadroom(baked, at.At(4, 10)), HUGE_VAL);
    EXPECT_GT(ExpectHeadroomOfLevel(baked, level.Level(), 3500), 300);
}

TEST_P(StoredCeilings, LeaveOutWallsAndWhatALowerCeilingHides) {
    LevelMaker level(GetParam());
    level.Floor({0, 0, 20, 20}).Block({14, 2, 15, 18}, 0, 5).Block({2, 15, 4, 17}, 0, 3);
    EXPECT_EQ(MustBake(level.Level()).GetCeilingCount(), 0U);
    level.Solid({2, 2, 10, 10}, 3, 3.3).Solid({3, 3, 5, 5}, 3.3, 4).Solid({6, 6, 10, 7}, 3.3, 6);
    EXPECT_EQ(MustBake(level.Level()).GetCeilingCount(), 2U);
}

TEST_P(StoredCeilings, HoldTheLowestOfRandomSheetsOverSlopes) {
    const Placement& at = GetParam();
    detail::Random random(5);
    LevelMaker level(at);
    level.Floor({0, 0, 8, 16}).Ramp({8, 0, 16, 16}, 0, 5);
    for (int count = 0; count < 50; ++count) {
        // Compilers differ in the order in which they work out a call's arguments.
        const auto [x, z, y] = std::array{random.Unit(), random.Unit(), random.Unit()};
        const Vec3f middle = at.At(16 * x, 16 * z, 2 + 7 * y);
        const auto offset = [&] { return static_cast<float>(3 * random.Unit() - 1.5); };
        const Vec3f along{offset(), offset() / 2, offset()};
        const Vec3f across = count % 3 == 0 ? Vec3f{0, 1, 0} : Vec3f{offset(), offset() / 2, offset()};
        level.Quad({middle - along, middle - across, middle + along, middle + across});
    }
    for (const float radius : {0.1F, 0.4F, 1.0F}) {
        const NavData baked = MustBake(level.Level(), {.agent = {.radius = radius}, .cellSize = 0.15F});
        EXPECT_GT(ExpectHeadroomOfLevel(baked, level.Level(), 1000), 100) << radius;
    }
}

TEST_P(StoredCeilings, OfASectorAreThoseOverItsOwnGround) {
    const LevelMaker level = Gallery(GetParam());
    const ScratchFolder folder;
    for (const bool hasSeed : {false, true}) {
        BakeSettings settings{.sectorSize = 9.1F};
        if (hasSeed) settings.keep = {GetParam().At(1, 10)};
        Must(BakeSectors(level.Level(), settings, folder.PathOf("world")));
        int covered = 0;
        for (const NavData& sector : Must(LoadSectors(folder.PathOf("world")))) {
            EXPECT_EQ(sector.GetHeadroomLimit() > 0, sector.GetTriangleCount() > 0);
            covered += ExpectHeadroomOfLevel(sector, level.Level(), 200);
        }
        EXPECT_GT(covered, 100);
    }
}

TEST_P(StoredCeilings, FollowChainedRebakesWithoutPilingUp) {
    const Placement& at = GetParam();
    const auto levelWith = [&](bool hasHole) {
        LevelMaker level = Gallery(at);
        level.Floor({0, 12, 40, 24}).Floor({17, 14, 23, 22}, 4);
        if (!hasHole) return level.Floor({2, 13, 38, 23}, 3).Level();
        for (const Plot part : {Plot{2, 13, 19, 23}, {21, 13, 38, 23}, {19, 13, 21, 17}, {19, 19, 21, 23}})
            level.Floor(part, 3);
        return level.Level();
    };
    Box3f hole;
    for (const Vec3f corner : {at.At(19, 17), at.At(21, 17), at.At(19, 19), at.At(21, 19)})
        hole.Include(corner);
    NavData baked = MustBake(levelWith(false));
    for (int round = 0; round < 4; ++round) {
        const LevelGeometry level = levelWith(round % 2 == 0);
        baked = Must(Rebake(baked, level, hole));
        EXPECT_NEAR(StoredHeadroom(baked, at.At(20, 18)), round % 2 == 0 ? 4 : 3, 0.001);
        EXPECT_NEAR(StoredHeadroom(baked, at.At(36, 21)), 3, 0.001);
        EXPECT_GT(ExpectHeadroomOfLevel(baked, level, 600), 50);
        EXPECT_LE(baked.GetCeilingCount(), MustBake(level).GetCeilingCount() + 2);
    }
}

TEST_P(StoredCeilings, LeaveATallBodyTheGroundOfItsOwnBake) {
    const Placement& at = GetParam();
    const LevelGeometry level = Gallery(at).Level();
    const NavData own = MustBake(level, {.agent = {.height = 3.1F}, .minIslandArea = 0});
    const Database shared(Must(DecodeNavData(EncodeNavData(MustBake(level)))));
    TriangleFromPosQuery query;
    query.BindToDatabase(&shared);
    query.SetBody({.height = 3.1F});
    query.SetHookingTolerance({0.1F, 0.1F, 0});
    detail::Random random(2);
    std::array<int, 2> counts{};
    for (int count = 0; count < 1500; ++count) {
        const Vec3f point = at.At(1 + 38 * random.Unit(), 1 + 10 * random.Unit());
        const auto isGround = [&](Vec3f offset) {
            const std::optional<MeshSpot> spot = SpotAt(own, point + offset);
            return spot && std::abs(spot->y - point.y) < 0.02;
        };
        const bool fits = isGround({});
        const std::array<Vec3f, 4> around{{{0.15F, 0, 0}, {-0.15F, 0, 0}, {0, 0, 0.15F}, {0, 0, -0.15F}}};
        const bool isByStairs = PlanDistance(point, at.At(27.5, 5)) < 3;
        if (isByStairs || std::ranges::any_of(around, [&](Vec3f offset) { return isGround(offset) != fits; }))
            continue;
        query.Initialize(point);
        query.PerformQueryBlocking();
        EXPECT_EQ(query.GetResult() == TriangleFromPosResult::Found, fits) << point.x << ' ' << point.z;
        ++counts[fits ? 1 : 0];
    }
    EXPECT_GT(std::ranges::min(counts), 100);
}

TEST(TallestBody, SetsTheLimitOrStoresNothing) {
    LevelMaker level;
    level.Floor({0, 0, 10, 10}).Floor({8, 2, 2, 8}, 9);
    EXPECT_EQ(MustBake(level.Level(), {.agent = {.height = 0.5F}}).GetHeadroomLimit(), 6);
    EXPECT_EQ(MustBake(level.Level()).GetCeilingCount(), 0U);
    const NavData none = MustBake(level.Level(), {.tallestBody = 1.8F});
    EXPECT_EQ(none.GetHeadroomLimit(), 0);
    const NavData tall = Must(Rebake(none, level.Level(), {{0, 0, 0}, {1, 1, 1}}, {.tallestBody = 10}));
    EXPECT_EQ(StoredHeadroom(tall, {7, 0, 7}), 9);
    EXPECT_EQ(Must(Rebake(tall, level.Level(), {{0, 0, 0}, {1, 1, 1}}, {.tallestBody = 1})).GetCeilingCount(),
              0U);
    for (const float bad : {-1.0F, NAN, HUGE_VALF})
        EXPECT_EQ(Bake(level.Level(), {.tallestBody = bad}).GetError().code, ErrorCode::InvalidArgument);
}

TEST(PublicCeilings, AreAsLowAsTheLevel) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    for (const std::string name : {"nav_test.obj", "dungeon.obj", "house.obj", "pandora.obj"}) {
        SCOPED_TRACE(name);
        const LevelGeometry level =
            Must(ReadLevel(DataPath("levels/" + name), {.metresPerUnit = name == "pandora.obj" ? 0.1F : 1}));
        EXPECT_GT(ExpectHeadroomOfLevel(MustBake(level), level, 600), 20);
    }
}

}  // namespace
}  // namespace wend::test
