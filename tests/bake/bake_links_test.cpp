#include <random>

#include "bake/level_maker.h"
#include "wend/query/astar_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(GeneratedLinks);
WEND_PLACED_SUITE(BakedSectors);

constexpr LinkGeneration kAthleteLimits{.maxDropHeight = 3, .maxClimbHeight = 1.5F, .maxJumpDistance = 2};

struct StaysOnTheGround : SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag) { return tag.Is("ground"); }
};

/// The tags of a level's generated links, once each and in order, as in "climb drop".
std::string KindsOfLinks(const LevelMaker& maker) {
    const NavData navData = MustBake(maker.Level(), {.generatedLinks = kAthleteLimits});
    std::string kinds;
    for (const std::string name : {"climb", "drop", "jump"}) {
        if (std::ranges::none_of(navData.GetLinks(),
                                 [&](const LinkDesc& link) { return link.tag.GetName() == name; }))
            continue;
        kinds += (kinds.empty() ? "" : " ") + name;
    }
    return kinds;
}

double WidthOfAll(std::span<const LinkDesc> links) {
    double width = 0;
    for (const LinkDesc& link : links) width += Length(link.fromSpan);
    return width;
}

LevelMaker Terrace(const Placement& at, double height) {
    return LevelMaker(at).Floor({5, 0, 12, 8}).Block({0, 0, 5, 8}, 0, height);
}

LevelMaker Chasm(const Placement& at, double width, double rise = 0) {
    return LevelMaker(at).Floor({0, 0, 5, 8}).Floor({5 + width, 0, 12, 8}, rise);
}

TEST_P(GeneratedLinks, KeepToTheLimitsOfHeightAndDistance) {
    EXPECT_EQ(KindsOfLinks(Terrace(GetParam(), 0.3)), "");
    EXPECT_EQ(KindsOfLinks(Terrace(GetParam(), 1.5)), "climb drop");
    EXPECT_EQ(KindsOfLinks(Terrace(GetParam(), 1.6)), "drop");
    EXPECT_EQ(KindsOfLinks(Terrace(GetParam(), 3.1)), "");
    EXPECT_EQ(KindsOfLinks(Chasm(GetParam(), 1.95)), "jump");
    EXPECT_EQ(KindsOfLinks(Chasm(GetParam(), 2.1)), "");
    EXPECT_EQ(KindsOfLinks(Chasm(GetParam(), 1.9, 0.7)), "");
}

TEST_P(GeneratedLinks, NeedRoomForTheWholeBody) {
    const Placement& at = GetParam();
    const Plot railing{4.9, -1, 5, 9};
    EXPECT_EQ(KindsOfLinks(Terrace(at, 1.2).Block(railing, 1.2, 2.2)), "");
    EXPECT_EQ(KindsOfLinks(Terrace(at, 1.2).Block({5.1, -1, 5.2, 9}, 2.6, 2.8)), "");
    EXPECT_EQ(KindsOfLinks(Chasm(at, 1.5).Block({5.7, -1, 5.8, 9}, -3, 1)), "");
    EXPECT_EQ(KindsOfLinks(Chasm(at, 1.5).Block({5.7, -1, 5.8, 9}, 2, 2.1)), "");
    EXPECT_EQ(KindsOfLinks(Chasm(at, 1.5).Block({5.7, -1, 5.8, 9}, 2.5, 2.6)), "jump");
    EXPECT_EQ(KindsOfLinks(LevelMaker(at).Floor({0, 0, 12, 8}).Block({6, 2, 6.2, 6}, 0, 4)), "");
}

TEST_P(GeneratedLinks, TakeBotsThatCanUseThemUpDownAndAcross) {
    const Placement& at = GetParam();
    const NavData navData =
        MustBake(Terrace(at, 1.2).Floor({13.5, 0, 20, 8}).Level(), {.generatedLinks = kAthleteLimits});
    EXPECT_NEAR(WidthOfAll(navData.GetLinks()), 4 * 7.2, 3);  // Four ways, each along all of its ledge.
    const Database database(navData);
    const Vec3f top = at.At(2, 4, 1.2);
    const Vec3f beyond = at.At(18, 4);
    EXPECT_NEAR(FindPath(database, top, beyond)->Length(), 16.7, 0.5);
    EXPECT_NEAR(FindPath(database, beyond, top)->Length(), 16.7, 0.5);
    EXPECT_EQ(FindPath<StaysOnTheGround>(database, top, beyond).result, PathResult::Unreachable);
}

TEST_P(GeneratedLinks, KeepAStraightTripStraightWhereverItMeetsTheLedges) {
    const Placement& at = GetParam();
    // The ledges cross several tiles, so each is a row of links.
    const LevelGeometry level =
        LevelMaker(at).Floor({8, 0, 16, 40}).Block({0, 0, 5, 40}, 0, 4).Block({5, 0, 8, 40}, 0, 2).Level();
    const Database database(MustBake(level, {.generatedLinks = kAthleteLimits}));
    for (int trip = 0; trip < 103; ++trip) {
        const double z = 1 + 0.37 * trip;
        const FoundPath found = FindPath(database, at.At(2, z, 4), at.At(14, z));
        ASSERT_EQ(found.result, PathResult::Found);
        double inPlan = 0;
        const std::span<const PathPoint> points = found->Points();
        for (std::size_t edge = 0; edge < found->EdgeCount(); ++edge)
            inPlan += PlanDistance(points[edge].position, points[edge + 1].position);
        EXPECT_NEAR(inPlan, 12, 0.02) << "at z = " << z;
    }
}

TEST_P(GeneratedLinks, LeaveOutDropsThatSaveOnlyAFewStairs) {
    const Placement& at = GetParam();
    // Six steps lead from a terrace 1.2 m high down toward +x, between z = 8 and z = 10.
    LevelMaker maker(at);
    maker.Floor({5, 0, 14, 18}).Block({0, 0, 5, 18}, 0, 1.2);
    for (int step = 0; step < 5; ++step)
        maker.Block({5 + 0.35 * step, 8, 5.35 + 0.35 * step, 10}, 0, 1 - 0.2 * step);
    const NavData navData = MustBake(maker.Level(), {.generatedLinks = {.maxDropHeight = 3}});
    const Database database(navData);
    EXPECT_GT(WidthOfAll(navData.GetLinks()), 10);
    for (const LinkDesc& link : navData.GetLinks()) {
        for (const float share : {-0.5F, 0.0F, 0.5F}) {
            const Vec3f from = link.from + link.fromSpan * share;
            const Vec3f to = link.to + link.toSpan * share;
            EXPECT_GT(FindPath<StaysOnTheGround>(database, from, to)->Length(), Distance(from, to) + 3);
        }
    }
}

TEST_P(GeneratedLinks, CoverARoundLedgeAllRound) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    maker.Floor({-9, -9, 9, 9});
    constexpr int kSides = 48;
    const auto rim = [&](double side, double radius, double y) {
        return at.At(radius * std::cos(side * 6.2831853 / kSides),
                     radius * std::sin(side * 6.2831853 / kSides), y);
    };
    for (int side = 0; side < kSides; ++side) {
        maker.Quad({rim(side, 4, 0), rim(side, 4, 2), rim(side + 1, 4, 2), rim(side + 1, 4, 0)});
        maker.Quad({rim(side, 0, 2), rim(side + 1, 4, 2), rim(side + 0.5, 3.99, 2), rim(side, 4, 2)});
    }
    const Database database(MustBake(maker.Level(), {.generatedLinks = kAthleteLimits}));
    for (int side = 0; side < kSides; ++side)
        EXPECT_LT(FindPath(database, rim(side, 2, 2), rim(side, 8, 0))->Length(), 7.7) << side;
}

/// Blocks of many heights and a ramp on two floors with a gap between them.
LevelGeometry Playground(const Placement& at) {
    LevelMaker maker(at);
    maker.Floor({0, 0, 28, 60}).Floor({29.5, 0, 60, 60}, 0, "sand").Ramp({35, 24, 55, 36}, 0, 2.5, "ramp");
    std::mt19937 random(3);
    for (int block = 0; block < 40; ++block) {
        const double x = random() % 550 / 10.0;
        const double z = random() % 550 / 10.0;
        maker.Block({x, z, x + 1 + block % 4, z + 1 + block % 5}, 0, 0.3 + block % 7 * 0.4);
    }
    return maker.Level();
}

/// Whether the middle of a link is a lane of one of those in a mesh.
bool IsPartOfOne(const LinkDesc& part, const NavData& navData) {
    return std::ranges::any_of(navData.GetLinks(), [&](const LinkDesc& link) {
        const float share =
            Dot(part.from - link.from, link.fromSpan) / std::max(Dot(link.fromSpan, link.fromSpan), 1e-9F);
        return link.tag == part.tag && link.arc == part.arc && std::abs(share) <= 0.51F &&
               Distance(link.from + link.fromSpan * share, part.from) < 0.005F &&
               Distance(link.to + link.toSpan * share, part.to) < 0.005F;
    });
}

void ExpectSameRoutes(const Database& one, const Database& other, const Placement& at) {
    std::mt19937 random(5);
    AStarQuery<> search;
    search.SetTolerance(0);
    int found = 0;
    for (int pair = 0; pair < 100; ++pair) {
        std::array<double, 4> place{};
        for (double& coordinate : place) coordinate = random() % 6000 / 100.0;
        const auto lengthIn = [&](const Database& database) {
            search.BindToDatabase(&database);
            search.Initialize(at.At(place[0], place[1]), at.At(place[2], place[3]));
            search.PerformQueryBlocking();
            return search.GetResult() == PathResult::Found ? search.GetPath().Length() : -1;
        };
        const float length = lengthIn(one);
        EXPECT_NEAR(lengthIn(other), length, 0.1) << "pair " << pair;
        found += length > 0 ? 1 : 0;
    }
    EXPECT_GT(found, 70);
}

TEST_P(BakedSectors, GiveTheSameGroundLinksAndRoutesAsOneBake) {
    const Placement& at = GetParam();
    const LevelGeometry level = Playground(at);
    BakeSettings settings{.links = {{.from = at.At(1, 1), .to = at.At(59, 59), .tag = "zip"}},
                          .generatedLinks = kAthleteLimits};
    const NavData whole = MustBake(level, settings);

    const Vec2f middle = at.At(37.3, 28.9).Plan();
    Database stitched;
    std::vector<LinkDesc> links;
    double area = 0;
    for (const Vec2f corner : {Vec2f{0, 0}, Vec2f{-99, -99}, Vec2f{0, -99}, Vec2f{-99, 0}}) {
        settings.sector = {middle + corner, middle + (corner + Vec2f{99, 99})};
        const NavData sector = MustBake(level, settings);
        ASSERT_TRUE(stitched.AddNavData(sector));
        links.insert(links.end(), sector.GetLinks().begin(), sector.GetLinks().end());
        area += AreaOfTag(sector, "sand");
    }
    stitched.Update();
    EXPECT_NEAR(area, AreaOfTag(whole, "sand"), 0.05);
    EXPECT_GT(links.size(), 100U);
    EXPECT_NEAR(WidthOfAll(links), WidthOfAll(whole.GetLinks()), 0.02);
    EXPECT_TRUE(std::ranges::all_of(links, [&](const LinkDesc& part) { return IsPartOfOne(part, whole); }));
    ExpectSameRoutes(Database(whole), stitched, at);
}

TEST(BakedSector, WithoutGroundIsEmptyAndCanBeLoaded) {
    const LevelGeometry level = LevelMaker().Floor({0, 0, 10, 10}).Level();
    for (const float x : {10.0F, 500.0F}) {
        const NavData navData = MustBake(level, {.sector = BakeRectangle{{x, 0}, {x + 10, 10}}});
        EXPECT_EQ(navData.GetTriangleCount(), 0U);
        EXPECT_TRUE(Database().AddNavData(navData));
    }
}

}  // namespace
}  // namespace wend::test
