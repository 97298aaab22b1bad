// A local re-bake against a fresh bake of the same level.
#include "wend/bake/rebake.h"

#include <future>

#include "bake/level_maker.h"
#include "core/random.h"
#include "support/public_data.h"
#include "support/stage.h"
#include "wend/io/import.h"
#include "wend/navdata/wnav.h"
#include "wend/query/astar_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Rebaking);

Box3f BoxOver(const Placement& at, const Plot& plot) {
    Box3f box;
    for (const double x : {plot.x0, plot.x1}) {
        for (const double z : {plot.z0, plot.z1}) box.Include(at.At(x, z));
    }
    return box;
}

std::vector<Vec3f> SpotsOn(std::span<const NavData> sectors) {
    std::vector<Vec3f> spots;
    for (const NavData& sector : sectors) {
        for (std::size_t index = 0; index < sector.GetTriangleCount(); ++index) {
            const auto [a, b, c] = sector.GetTriangle(index);
            if (Cross(b - a, c - a).y > 0.5) spots.push_back(Lerp(a, Lerp(b, c, 0.5F), 0.667F));
        }
    }
    return spots;
}

void ExpectSameRoutes(std::span<const NavData> patched, std::span<const NavData> fresh, int count = 100) {
    std::array<Database, 2> databases;
    std::array<double, 2> areas{};
    for (std::size_t k = 0; k < 2; ++k) {
        for (const NavData& sector : k == 0 ? patched : fresh) {
            ASSERT_TRUE(sector.Validate());
            Must(databases[k].AddNavData(sector));
            areas[k] += sector.ComputeArea();
        }
        databases[k].Update();
    }
    EXPECT_NEAR(areas[0], areas[1], 0.004 * areas[1]);
    const std::vector<Vec3f> spots = SpotsOn(fresh);
    detail::Random random(3);
    for (int trip = 0; trip < count; ++trip) {
        const Vec3f from = spots[random.Below(spots.size())];
        const Vec3f to = spots[random.Below(spots.size())];
        const auto wanted = FindPath(databases[1], from, to);
        const auto found = FindPath(databases[0], from, to);
        ASSERT_EQ(found.result, wanted.result) << from.x << ' ' << from.z << " to " << to.x << ' ' << to.z;
        if (wanted) {
            EXPECT_NEAR(found->Cost(), wanted->Cost(), 0.02 * wanted->Cost() + 0.1);
        }
    }
}

void ExpectSameRoutes(const NavData& patched, const NavData& fresh) {
    ExpectSameRoutes(std::span(&patched, 1), std::span(&fresh, 1));
}

/// Rooms with doors, terraces and crates, of which each piece can be taken out.
class Village {
public:
    explicit Village(const Placement& at) : at_(at) {
        detail::Random random(9);
        for (int x = 0; x < 40; x += 10) {
            for (int z = 0; z < 30; z += 10) {
                const double door = z + 2 + 5 * random.Unit();
                pieces_.push_back({{x + 9.0, z + 0.0, x + 9.3, door}, 3});
                pieces_.push_back({{x + 9.0, door + 0.92, x + 9.3, z + 10.0}, 3});
                pieces_.push_back({{x + 0.0, z + 9.7, x + 9.0, z + 10.0}, 2.5});
                pieces_.push_back({{x + 2.0, z + 2.0, x + 5.0, z + 6.0}, 1.5});
                pieces_.push_back({{x + 5.0, z + 3.0, x + 6.0, z + 5.0}, 0.3});
            }
        }
    }

    /// Takes a piece out or puts it back, and returns the box that changed.
    Box3f Toggle(std::size_t index) {
        Piece& piece = pieces_[index % pieces_.size()];
        piece.isThere = !piece.isThere;
        return BoxOver(at_, piece.plot);
    }

    [[nodiscard]] LevelGeometry Level() const {
        LevelMaker maker(at_);
        maker.Floor({0, 0, 44, 30})
            .Floor({12, 0, 17, 30}, 0, "mud")
            .Ramp({22, 11, 28, 19}, -0.5, 1.5, "bank");
        for (const Piece& piece : pieces_) {
            if (piece.isThere) maker.Block(piece.plot, 0, piece.top, piece.top < 1 ? "step" : "stone");
        }
        return maker.Level();
    }

private:
    struct Piece {
        Plot plot;
        double top;
        bool isThere = true;
    };

    Placement at_;
    std::vector<Piece> pieces_;
};

TEST_P(Rebaking, GivesTheRoutesOfAFreshBakeChangeAfterChange) {
    for (const BakeSettings& settings :
         {BakeSettings{}, BakeSettings{.maxEdgeLength = 3, .generatedLinks = {2, 1.6F, 1.5F}}}) {
        Village village(GetParam());
        NavData navData = MustBake(village.Level(), settings);
        detail::Random random(4);
        for (int change = 1; change <= 12; ++change) {
            const Box3f box = village.Toggle(random.Next());
            navData = Must(Rebake(navData, village.Level(), box, settings));
            if (change % 4 != 0) continue;
            const NavData fresh = MustBake(village.Level(), settings);
            ExpectSameRoutes(navData, fresh);
            EXPECT_NEAR(AreaOfTag(navData, "mud"), AreaOfTag(fresh, "mud"), 0.5);
            EXPECT_LT(navData.GetTriangleCount(), 1.3 * fresh.GetTriangleCount());
        }
    }
}

TEST_P(Rebaking, KeepsSectorsJoined) {
    const Vec2f middle = GetParam().At(19, 14).Plan();
    std::vector<BakeSettings> settings;
    for (const Vec2f corner : {Vec2f{-40, -40}, {0, -40}, {-40, 0}, {0, 0}})
        settings.push_back(
            {.generatedLinks = {2, 1.6F}, .sector = {{middle + corner, middle + corner + Vec2f{40, 40}}}});
    Village village(GetParam());
    const auto bakeAll = [&] {
        std::vector<NavData> sectors(settings.size());
        std::ranges::transform(settings, sectors.begin(),
                               [&](const BakeSettings& one) { return MustBake(village.Level(), one); });
        return sectors;
    };
    std::vector<NavData> sectors = bakeAll();
    for (const std::size_t piece : {20, 21, 22, 23, 17, 37, 20}) {
        const Box3f box = village.Toggle(piece);
        for (std::size_t k = 0; k < 4; ++k)
            sectors[k] = Must(Rebake(sectors[k], village.Level(), box, settings[k]));
    }
    ExpectSameRoutes(sectors, bakeAll());
}

TEST_P(Rebaking, LeavesFarGroundAloneAndDoesNotGrowWithRepeats) {
    Village village(GetParam());
    const NavData first = MustBake(village.Level());
    NavData navData = first;
    std::vector<std::size_t> counts;
    for (int repeat = 0; repeat < 6; ++repeat) {
        const Box3f box = village.Toggle(0);
        navData = Must(Rebake(navData, village.Level(), box));
        counts.push_back(navData.GetTriangleCount());
    }
    EXPECT_LE(counts[5], counts[1] + 2);
    // A level that differs outside the box shows that nothing there was baked again.
    const Box3f box = village.Toggle(0);
    village.Toggle(58);
    EXPECT_FALSE(SpotAt(Must(Rebake(first, village.Level(), box)), GetParam().At(33.5, 24)));
    EXPECT_TRUE(SpotAt(MustBake(village.Level()), GetParam().At(33.5, 24)));
}

TEST_P(Rebaking, LeavesHillsAsLeanAndAsTrueAsAFreshBakeDoes) {
    const Placement& at = GetParam();
    const auto ground = [&](double x, double z) {
        return at.At(x, z, 1.5 * std::sin(x / 4) * std::cos(z / 5));
    };
    LevelMaker hills(at);
    for (int x = 0; x < 20; ++x) {
        for (int z = 0; z < 20; ++z)
            hills.Quad({ground(x, z), ground(x, z + 1), ground(x + 1, z + 1), ground(x + 1, z)});
    }
    const LevelGeometry level = hills.Level();
    const NavData fresh = MustBake(level);
    NavData navData = fresh;
    detail::Random random(5);
    for (int change = 0; change < 40; ++change) {
        const double x = random.Between(0, 17);
        const double z = random.Between(0, 17);
        const Plot plot{x, z, x + random.Between(0.2F, 3), z + random.Between(0.2F, 3)};
        if (change % 2 == 0)
            navData = Must(Rebake(navData, LevelMaker(hills).Block(plot, -2, 4).Level(), BoxOver(at, plot)));
        navData = Must(Rebake(navData, level, BoxOver(at, plot)));
        ASSERT_LT(navData.GetTriangleCount(), 2 * fresh.GetTriangleCount()) << change;
    }
    ExpectSameRoutes(navData, fresh);
    const auto worstGap = [&](const NavData& mesh) {
        detail::Random places(6);
        double worst = 0;
        for (int sample = 0; sample < 2000; ++sample) {
            const double x = places.Between(1, 19);
            const Vec3f truth = ground(x, places.Between(1, 19));
            const std::optional<MeshSpot> spot = SpotAt(mesh, truth);
            worst = std::max(worst, spot ? std::abs(spot->y - truth.y) : HUGE_VAL);
        }
        return worst;
    };
    EXPECT_LT(worstGap(navData), worstGap(fresh) + 0.03);
}

TEST_P(Rebaking, LeavesALedgesLinksWholeWhenChangesAreUndone) {
    const Placement& at = GetParam();
    const LevelMaker terrace = LevelMaker(at).Floor({0, 10, 40, 20}).Block({0, 0, 40, 10}, 0, 2);
    const BakeSettings settings{.generatedLinks = {3, 2.5F, 2}};
    const NavData first = MustBake(terrace.Level(), settings);
    NavData navData = first;
    detail::Random random(1);
    for (int change = 0; change < 12; ++change) {
        const double x = 3 + 32 * random.Unit();
        const Plot plot{x, 9, x + 2, 11};
        const LevelGeometry walled = LevelMaker(terrace).Block(plot, 0, 6).Level();
        navData = Must(Rebake(navData, walled, BoxOver(at, plot), settings));
        navData = Must(Rebake(navData, terrace.Level(), BoxOver(at, plot), settings));
    }
    EXPECT_LE(navData.GetLinks().size(), first.GetLinks().size());
    ExpectSameRoutes(navData, first);
}

TEST_P(Rebaking, KeepsALinkThatItFindsAgainExactlyAsItWas) {
    const Placement& at = GetParam();
    const LevelGeometry level = LevelMaker(at).Floor({1, 5, 13, 13}).Block({1, 1, 13, 5}, 0, 2).Level();
    const BakeSettings settings{.generatedLinks = {3}};
    const Box3f box = BoxOver(at, {2, 9, 3, 10});
    const NavData once = Must(Rebake(MustBake(level, settings), level, box, settings));
    const NavData twice = Must(Rebake(once, level, BoxOver(at, {2.4, 9, 3.4, 10}), settings));
    EXPECT_FALSE(once.GetLinks().empty());
    EXPECT_TRUE(std::ranges::is_permutation(once.GetLinks(), twice.GetLinks()));
}

/// The mesh strays from such ground by more than the margin here, and differently after each re-bake.
TEST_P(Rebaking, JudgesAClimbFromRollingGroundAsAFreshBakeDoes) {
    const Placement& at = GetParam();
    const auto ground = [&](double x, double z) {
        return at.At(x, z, 0.08 * (std::sin(x) + std::sin(1.3 * z)));
    };
    LevelMaker hills(at);
    for (int x = 0; x < 14; ++x) {
        for (int z = 0; z < 14; ++z)
            hills.Quad({ground(x, z), ground(x, z + 1), ground(x + 1, z + 1), ground(x + 1, z)});
    }
    const BakeSettings settings{.generatedLinks = {.maxClimbHeight = 1.5F}};
    const NavData before = MustBake(hills.Level(), settings);
    const auto widthOfClimbs = [](const NavData& navData) {
        double width = 0;
        for (const LinkDesc& link : navData.GetLinks()) width += Length(link.fromSpan);
        return width;
    };
    for (const double x : {2.2, 4.1, 5.7, 7.9}) {
        const Plot plot{x, 4, x + 4, 9};
        const LevelGeometry level = LevelMaker(hills).Block(plot, -1, 1.5).Level();
        const double wanted = widthOfClimbs(MustBake(level, settings));
        EXPECT_GT(wanted, 2);
        EXPECT_NEAR(widthOfClimbs(Must(Rebake(before, level, BoxOver(at, plot), settings))), wanted, 0.6)
            << x;
    }
}

TEST_P(Rebaking, FindsGroundThatSeedPointsHadTakenAway) {
    const Placement& at = GetParam();
    const LevelMaker open = LevelMaker(at)
                                .Floor({0, 0, 40, 10})
                                .Floor({0, 20, 10, 30})
                                .Block({10, 0, 11, 4}, 0, 3)
                                .Block({10, 6, 11, 10}, 0, 3);
    const LevelGeometry shut = LevelMaker(open).Block({10, 4, 11, 6}, 0, 3).Level();
    const BakeSettings settings{.links = {{at.At(35, 5), at.At(5, 25)}}, .keep = {at.At(2, 2)}};
    const Box3f box = BoxOver(at, {10, 4, 11, 6});
    const NavData opened = Must(Rebake(MustBake(shut, settings), open.Level(), box, settings));
    EXPECT_TRUE(FindPath(Database(opened), at.At(2, 2), at.At(5, 28)));
    ExpectSameRoutes(Must(Rebake(opened, shut, box, settings)), MustBake(shut, settings));
}

TEST_P(Rebaking, FindsASmallIslandThatHasBeenJoinedToTheRest) {
    const Placement& at = GetParam();
    const LevelMaker apart = LevelMaker(at).Floor({0, 0, 10, 10}).Floor({11, 4.5, 16, 5.5});
    const LevelGeometry joined = LevelMaker(apart).Floor({10, 4.5, 11, 5.5}).Level();
    const NavData before = MustBake(apart.Level());
    ASSERT_FALSE(SpotAt(before, at.At(15, 5)));
    EXPECT_TRUE(FindPath(Database(Must(Rebake(before, joined, BoxOver(at, {10, 4.5, 11, 5.5})))), at.At(2, 2),
                         at.At(15, 5)));
}

TEST(RebakeInput, NamesWhatIsWrong) {
    const LevelGeometry level = LevelMaker().Floor({0, 0, 10, 10}).Level();
    const NavData baked = MustBake(level);
    const Box3f box{{4, 0, 4}, {6, 1, 6}};
    const auto says = [](const Result<NavData>& result, const char* words) {
        ASSERT_FALSE(result);
        EXPECT_NE(result.GetError().message.find(words), std::string::npos) << result.GetError().message;
    };
    says(Rebake(baked, level, {}), "box is empty");
    says(Rebake(baked, level, {{NAN, 0, 0}, {1, 1, 1}}), "box is empty");
    says(Rebake(baked, level, box, {.agent = {.radius = 1}}), "another agent");
    says(Rebake(baked, {.vertices = {{}}, .indices = {0, 0, 7}}, box), "vertex 7");
    says(Rebake(baked, level, box, {.onProgress = [](float) { return false; }}), "cancelled");
    for (const Box3f& odd : {Box3f{{-4e5F, 0, -4e5F}, {4e5F, 0, 4e5F}},
                             Box3f{{5e5F, 0, 5e5F}, {5e5F, 0, 5e5F}}, Box3f{{5, 0, 5}, {5, 0, 5}}})
        EXPECT_NEAR(Must(Rebake(baked, level, odd)).ComputeArea(), baked.ComputeArea(), 0.01);
}

TEST(RebakeThreads, SwapsIntoAWorldThatRunsMeanwhile) {
    const Placement& at = kPlacements[1];
    Village village(at);
    const NavData before = MustBake(village.Level());
    Database database;
    const SectorId sector = Must(database.AddNavData(before));
    database.Update();
    const Box3f box = village.Toggle(2);
    const LevelGeometry level = village.Level();
    // [rebake]
    auto job = std::async(std::launch::async, [&] { return Rebake(before, level, box); });
    // [/rebake]
    const float roundabout = FindPath(database, at.At(1, 8), at.At(1, 12))->Length();
    // [swap]
    const Result<NavData> after = job.get();
    const Status swapped = after ? database.ReplaceNavData(sector, *after) : after.GetError();
    // [/swap]
    ASSERT_TRUE(swapped);
    database.Update();
    EXPECT_GT(roundabout, 15);
    EXPECT_NEAR(FindPath(database, at.At(1, 8), at.At(1, 12))->Length(), 4, 0.01);

    const auto pool = MakeThreadPool(3);
    EXPECT_TRUE(EncodeNavData(Must(Rebake(before, level, box, {.jobs = pool.get()}))) ==
                EncodeNavData(*after));
}

class RebakedLevel : public ::testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Public, RebakedLevel,
                         ::testing::Values("dungeon.obj", "nav_test.obj", "house.obj", "develer.obj"));

TEST_P(RebakedLevel, GivesTheRoutesOfAFreshBakeAfterBlasts) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    LevelGeometry level = Must(ReadLevel(DataPath(std::string("levels/") + GetParam())));
    NavData navData = MustBake(level);
    const std::vector<Vec3f> spots = SpotsOn(std::span(&navData, 1));
    detail::Random random(6);
    for (int blast = 0; blast < 10; ++blast) {
        const Vec3f centre = spots[random.Below(spots.size())];
        const Box3f box{centre - Vec3f{4, -0.1F, 4}, centre + Vec3f{4, 9, 4}};
        for (std::size_t first = 0; first < level.indices.size(); first += 3) {
            const std::span corners(&level.indices[first], 3);
            if (std::ranges::all_of(
                    corners, [&](std::uint32_t vertex) { return box.Contains(level.vertices[vertex]); }))
                std::ranges::fill(corners, 0);
        }
        navData = Must(Rebake(navData, level, box));
    }
    ExpectSameRoutes(navData, MustBake(level));
}

}  // namespace
}  // namespace wend::test
