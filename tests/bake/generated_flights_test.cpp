// Bodies that take generated links, judged against the level's own triangles.
#include <string>

#include "bake/level_maker.h"
#include "core/random.h"
#include "support/oracle/body_check.h"
#include "support/path_checks.h"
#include "support/public_data.h"
#include "support/stage.h"
#include "wend/bot/link_motion.h"
#include "wend/bot/navigator.h"
#include "wend/io/import.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(GeneratedFlights);

constexpr double kAllowedDepth = 0.05;

struct HighJumper : NavigationProfile<DefaultTraverseLogic> {
    void ConfigureFollower(FollowerSettings& settings) const override { settings.jumpHeight = 2; }
};

bool HasLink(const PathPoint& point) {
    return static_cast<bool>(point.link);
}

/// Walks a bot to its goal, and returns the most that it cuts into the level while it is on a link.
double DepthOnLinks(Stage& stage, const Bot& bot, const BodyCheck& check) {
    double deepest = -1;
    EXPECT_TRUE(stage.RunUntil(300, [&] {
        if (bot.IsTraversingLink()) deepest = std::max(deepest, check.DepthAt(bot.GetPosition()));
        return bot.GetState() == BotState::Arrived;
    }));
    EXPECT_GE(deepest, 0) << "it took no link";
    return deepest;
}

TEST_P(GeneratedFlights, DropsClearCeilingAndWallWhateverTheBotsOwnJump) {
    const Placement& at = GetParam();
    for (const double headroom : {2.0, 2.2, 4.0}) {
        // The narrow floor leaves no room for a hop.
        for (const double floorEnd : {6.5, 12.0}) {
            SCOPED_TRACE(testing::Message() << "headroom " << headroom << ", floor to " << floorEnd);
            LevelMaker maker(at);
            maker.Floor({5, 0, floorEnd, 8}).Block({0, 0, 5, 8}, 0, 4).Block({0, 0, 7, 8}, 4 + headroom, 12);
            Stage stage(at, MustBake(maker.Level(), {.generatedLinks = {.maxDropHeight = 4}}));
            stage.tick = 0.01F;
            const Bot bot = stage.Send(at.At(2, 3, 4), at.At(floorEnd - 0.7, 5),
                                       {.profile = std::make_shared<HighJumper>()});
            EXPECT_LE(DepthOnLinks(stage, bot, BodyCheck(maker.Level(), {})), kAllowedDepth);
        }
    }
}

TEST_P(GeneratedFlights, DropsLeadOutOfADoorOfOneMetre) {
    const Placement& at = GetParam();
    for (int offset = 0; offset < 6; ++offset) {
        const double z = 3 + offset * 0.031;
        LevelMaker maker(at);
        maker.Floor({5, 0, 12, 8}).Block({0, 0, 5, 8}, 0, 3).Block({4.7, z, 5, z + 1}, 4.9, 8);
        maker.Block({4.7, 0, 5, z}, 3, 8).Block({4.7, z + 1, 5, 8}, 3, 8);
        Stage stage(at, MustBake(maker.Level(), {.generatedLinks = {.maxDropHeight = 3}}));
        stage.tick = 0.01F;
        const Bot bot = stage.Send(at.At(2, 1, 3), at.At(10, 6));
        EXPECT_LE(DepthOnLinks(stage, bot, BodyCheck(maker.Level(), {})), kAllowedDepth) << offset;
    }
}

TEST_P(GeneratedFlights, AreCheckedAlongTheirWholeWidth) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    maker.Floor({5, 0, 12, 12}).Block({0, 0, 5, 12}, 0, 3).Block({5, 6.1, 9, 6.12}, 2, 2.02);
    Stage stage(at, MustBake(maker.Level(), {.generatedLinks = {.maxDropHeight = 3}}));
    const BodyCheck check(maker.Level(), {});
    stage.tick = 0.01F;
    for (const double z : {5.6, 6.0, 6.11, 6.4}) {
        const Bot bot = stage.Send(at.At(2, z, 3), at.At(11, z));
        EXPECT_LT(bot.GetPath().Length(), 11.3);
        EXPECT_LE(DepthOnLinks(stage, bot, check), kAllowedDepth) << z;
        Must(stage.world.RemoveBot(bot));
    }
}

/// A terrace, or a floor and a chasm, whose rim at x = 5 is in or near a gap between two walls.
LevelGeometry RimInAGap(const Placement& at, double height, double width, Vec2f walls) {
    LevelMaker maker(at);
    maker.Floor({height > 0 ? 5 : 6.2, 0, 12, 4}).Block({0, 0, 5, 4}, -1, height);
    for (const double z : {-1.0, 2 + width / 2}) maker.Block({walls.x, z, walls.z, z + 3 - width / 2}, -1, 8);
    return maker.Level();
}

void ExpectWayThroughGap(const Placement& at, double height, Vec2f walls) {
    const BakeSettings settings{.generatedLinks = {3, 1.5F, 2}};
    const std::array ends{at.At(1, 2, height), at.At(11, 2)};
    EXPECT_FALSE(
        FindPath(Database(MustBake(RimInAGap(at, height, 0.75, walls), settings)), ends[0], ends[1]));
    for (const double width : {0.9, 1.1}) {
        const LevelGeometry level = RimInAGap(at, height, width, walls);
        Stage stage(at, MustBake(level, settings));
        for (std::size_t start = 0; start < (height < 1.5 ? 2U : 1U); ++start) {
            const Bot bot = stage.Send(ends[start], ends[1 - start]);
            EXPECT_LE(DepthOnLinks(stage, bot, BodyCheck(level, {})), kAllowedDepth) << width;
            Must(stage.world.RemoveBot(bot));
        }
    }
}

TEST_P(GeneratedFlights, PassAGapThatIsATenthOfAMetreWiderThanTheBody) {
    detail::Random random(2);
    for (const Vec2f walls : {Vec2f{4.8F, 5}, {4.5F, 5}, {3, 5}, {5, 8}, {3, 9}, {6.2F, 6.5F}}) {
        for (const double height : {0.0, 1.2, 2.0}) {
            for (int turn = 0; turn < 3; ++turn) {
                Placement at = GetParam();
                at.degrees += turn * 90 * random.Unit();
                at.shift.x += static_cast<float>(random.Unit());
                SCOPED_TRACE(testing::Message() << "walls from " << walls.x << " to " << walls.z
                                                << ", height " << height << ", " << at.degrees << " degrees");
                ExpectWayThroughGap(at, height, walls);
            }
        }
    }
}

NavData BakeBoxTown(const Placement& at, detail::Random& random) {
    LevelMaker maker(at);
    maker.Floor({0, 0, 24, 24});
    for (int block = 0; block < 30; ++block) {
        const double x = 20 * random.Unit();
        const double z = 20 * random.Unit();
        const double size = block % 3 == 0 ? 0.05 : 1.5 + 3 * random.Unit();
        maker.Block({x, z, x + size, z + size}, 0, 0.5 + 2 * random.Unit());
    }
    return MustBake(maker.Level(), {.generatedLinks = {3, 1.5F, 2}});
}

Vec3f AnywhereOn(const NavData& navData, detail::Random& random) {
    const auto [a, b, c] = navData.GetTriangle(random.Below(navData.GetTriangleCount()));
    return Lerp(a, Lerp(b, c, 0.5F), static_cast<float>(random.Unit()));
}

/// The best lane is often the last that can be seen past a corner, so the walk there only just clears that.
TEST_P(GeneratedFlights, NoNavigatorIsBlockedOnItsWayToOrFromALink) {
    detail::Random random(5);
    const NavData navData = BakeBoxTown(GetParam(), random);
    Stage stage(GetParam(), navData);
    int trips = 0;
    while (trips < 1000) {
        const Vec3f from = AnywhereOn(navData, random);
        const Vec3f to = AnywhereOn(navData, random);
        const FoundPath found = FindPath(stage.database, from, to);
        if (!found || std::ranges::none_of(found->Points(), HasLink)) continue;
        const Bot bot = Must(stage.world.AddBot({.position = from, .updatesPosition = true}));
        Navigator navigator(bot);
        Must(navigator.MoveTo(to));
        EXPECT_TRUE(stage.RunUntil(60, [&] { return navigator.GetState() == NavigatorState::Arrived; }))
            << "trip " << trips;
        EXPECT_EQ(navigator.GetReplanCount(), 0U) << "trip " << trips;
        Must(stage.world.RemoveBot(bot));
        ++trips;
    }
}

TEST(FarFlights, HaveClearWalksWhereFloatsAreCoarserThanTheLattice) {
    detail::Random random(5);
    for (int town = 0; town < 12; ++town) {
        const NavData navData = BakeBoxTown({"", town * 10.0, {2e4F, 0, town % 2 == 0 ? 0 : 4e4F}}, random);
        const Database database(navData);
        for (int trip = 0; trip < 1000; ++trip) {
            const Vec3f from = AnywhereOn(navData, random);
            const FoundPath found = FindPath(database, from, AnywhereOn(navData, random));
            for (std::size_t edge = 0; found && edge < found->EdgeCount(); ++edge) {
                const std::span<const PathPoint> ends = found->Points().subspan(edge, 2);
                if (ends[0].link) continue;
                EXPECT_EQ(PricedRay(database, ends[0].position, ends[1].position).GetResult(),
                          RayResult::Clear)
                    << "town " << town << ", trip " << trip << ", edge " << edge;
            }
        }
    }
}

const BakeSettings kAthlete{
    .generatedLinks = {.maxDropHeight = 4, .maxClimbHeight = 2, .maxJumpDistance = 2.5F}};

LevelGeometry Read(const std::string& name) {
    return Must(ReadLevel(DataPath("levels/" + name), {.metresPerUnit = name == "pandora.obj" ? 0.1F : 1}));
}

class FlownLevel : public ::testing::TestWithParam<const char*> {};

/// The most that a body cuts into the level on one lane, from where its ends hook.
double DepthOfLane(Database& database, const LinkDesc& link, float share, const BodyCheck& check) {
    NavGraph& graph = database.GetNavGraph();
    const LinkId id = Must(graph.AddLink({.from = link.from + link.fromSpan * share,
                                          .to = link.to + link.toSpan * share,
                                          .hookingRadius = link.hookingRadius}));
    database.Update();
    const LinkInfo lane = graph.GetLink(id);
    Must(graph.RemoveLink(id));
    if (lane.state != LinkState::Open) return -1;
    const LinkMotion motion = LinkMotion::Across(
        {id, link.traversal, lane.from.position, lane.to.position, lane.from.position, link.arc}, 3);
    constexpr int kMoments = 40;
    double deepest = 0;
    for (int moment = 0; moment <= kMoments; ++moment)
        deepest = std::max(deepest, check.DepthAt(motion.GetPosition(motion.GetDuration() *
                                                                     static_cast<float>(moment) / kMoments)));
    return deepest;
}

TEST_P(FlownLevel, NoBodyOnAGeneratedLinkCutsIntoIt) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const std::string name = GetParam();
    const LevelGeometry level = Read(name);
    const NavData navData = MustBake(level, kAthlete);
    Database database(navData, {.useLandmarks = false});
    const BodyCheck check(level, {});
    int lanes = 0;
    int lanesWithoutFloor = 0;
    for (const LinkDesc& link : navData.GetLinks()) {
        const int spaces = 1 + static_cast<int>(Length(link.fromSpan) / 0.7F);
        for (int lane = 0; lane <= spaces; ++lane, ++lanes) {
            const double depth = DepthOfLane(
                database, link, static_cast<float>(lane) / static_cast<float>(spaces) - 0.5F, check);
            lanesWithoutFloor += depth < 0 ? 1 : 0;
            EXPECT_LE(depth, kAllowedDepth)
                << link.tag.GetName() << " from " << link.from.x << "," << link.from.y << "," << link.from.z;
        }
    }
    EXPECT_LE(lanesWithoutFloor, lanes / 100);
    if (name != "develer.obj" && name != "tower-big.glb") {
        EXPECT_GT(lanes, 0);
    }
    RecordProperty("lanes", lanes);
}

TEST_P(FlownLevel, BotsArriveByWayOfItsLinksAndStayClearOfIt) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const LevelGeometry level = Read(GetParam());
    const NavData navData = MustBake(level, kAthlete);
    const std::span<const LinkDesc> links = navData.GetLinks();
    const BodyCheck check(level, {});
    Stage stage({}, navData);
    detail::Random random(7);
    for (std::size_t trip = 0; trip < std::min<std::size_t>(links.size(), 60); ++trip) {
        const Vec3f from = links[random.Below(links.size())].from;
        const Vec3f to = links[random.Below(links.size())].to;
        const FoundPath found = CheckedPath(stage.database, from, to, nullptr, 0.01F);
        if (found.result != PathResult::Found || std::ranges::none_of(found->Points(), HasLink)) continue;
        const Bot bot = stage.Send(from, to);
        EXPECT_LE(DepthOnLinks(stage, bot, check), kAllowedDepth) << "trip " << trip;
        Must(stage.world.RemoveBot(bot));
    }
}

INSTANTIATE_TEST_SUITE_P(Public, FlownLevel,
                         ::testing::Values("develer.obj", "dungeon.obj", "house.obj", "nav_test.obj",
                                           "pandora.obj", "proto-level.glb", "tower-big.glb",
                                           "undulating.obj"),
                         [](const auto& level) {
                             std::string name = level.param;
                             std::ranges::replace(name, '-', '_');
                             return name.substr(0, name.find('.'));
                         });

}  // namespace
}  // namespace wend::test
