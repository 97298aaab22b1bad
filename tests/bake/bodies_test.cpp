// A larger body on one bake, against a bake that was made for it.
#include "support/bodies.h"

#include "bake/level_maker.h"
#include "core/random.h"
#include "support/public_data.h"
#include "support/seed_count.h"
#include "support/stage.h"
#include "wend/io/import.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::test {
namespace {

/// One level baked for a small body, and for a large one. That is baked twice, 10 cm narrower and lower and
/// 10 cm wider and taller, since the two may differ about gaps in between.
class RivalBakes {
public:
    RivalBakes(const LevelGeometry& level, const Body& small, const Body& large)
        : databases_{Database(BakeFor(level, small)),
                     Database(BakeFor(level, {large.radius - 0.05F, large.height - 0.1F})),
                     Database(BakeFor(level, {large.radius + 0.05F, large.height + 0.1F}))} {
        ground_ = Must(databases_[0].ForBody(large));
    }

    /// Drops crates, pits and lava on all three.
    void Edit(detail::Random& random, int count) {
        const std::vector<Vec3f> places = Places();
        for (int edit = 0; edit < count; ++edit) {
            const Vec3f place = places[random.Next() % places.size()];
            // Tall, so that on a slope they do not end at a contour, which two bakes draw apart.
            const Vec3f half{random.Between(0.3F, 1.2F), 2, random.Between(0.3F, 1.2F)};
            const BoxObstacle crate{.position = place,
                                    .halfExtents = half.Plan(),
                                    .height = 4,
                                    .yaw = random.Between(0, 3),
                                    .cutsMesh = true};
            for (Database& database : databases_) {
                if (edit % 2 == 0) Must(database.AddObstacle(crate));
                if (edit % 2 == 1)
                    Must(database.AddTagVolume(
                        {Prism::FromBox({place - half, place + half}), "lava", 0, edit % 4 == 1}));
            }
        }
        for (Database& database : databases_) database.Update();
    }

    /// Returns how many of the trips the large body can make.
    int Compare(detail::Random& random, int trips, double greatestShareLost) const {
        const std::vector<Vec3f> places = Places();
        const auto lost = std::ranges::count_if(places, [&](Vec3f place) { return !HasFloorAt(place); });
        EXPECT_LE(static_cast<double>(lost), greatestShareLost * static_cast<double>(places.size()));
        int found = 0;
        for (int trip = 0; trip < trips; ++trip) {
            const Vec3f from = places[random.Next() % places.size()];
            const Vec3f to = places[random.Next() % places.size()];
            if (!HasFloorAt(from) || !HasFloorAt(to)) continue;
            SCOPED_TRACE(::testing::Message() << from.x << "," << from.y << "," << from.z << " to " << to.x
                                              << "," << to.y << "," << to.z);
            const double length = LengthOn(*ground_, from, to);
            // Two bakes differ in height by up to a climb on stairs, which counts on a trip of a metre or
            // two.
            constexpr double kStairs = 0.2;
            EXPECT_LE(length, 1.02 * LengthOn(databases_[2], from, to) + kStairs);
            EXPECT_GE(1.02 * length + kStairs, LengthOn(databases_[1], from, to));
            found += std::isfinite(length) ? 1 : 0;
        }
        return found;
    }

private:
    static NavData BakeFor(const LevelGeometry& level, const Body& body) {
        return MustBake(
            level,
            {.agent = {.radius = body.radius, .height = body.height}, .cellSize = 0.1F, .minIslandArea = 0});
    }
    static double LengthOn(const Database& database, Vec3f from, Vec3f to) {
        const Prices prices{{{"lava", kNever}}};
        AStarQuery<Allowing> search;
        search.BindToDatabase(&database);
        search.SetTraverseLogicUserData(&prices);
        search.SetTolerance(0.002F);
        search.Initialize(from, to);
        search.PerformQueryBlocking();
        return search.GetResult() == PathResult::Found ? search.GetPath().Length() : HUGE_VAL;
    }
    /// Where the widest of them stands.
    [[nodiscard]] std::vector<Vec3f> Places() const {
        std::vector<Vec3f> places;
        databases_[2].ForEachTriangle([&](NavTriangle triangle) { places.push_back(triangle.GetCentre()); });
        return places;
    }
    [[nodiscard]] bool HasFloorAt(Vec3f place) const {
        TriangleFromPosQuery<> floor;
        floor.BindToDatabase(ground_.get());
        floor.SetHookingTolerance({0.5F, 0.5F, 0});
        floor.Initialize(place);
        floor.PerformQueryBlocking();
        return floor.GetResult() == TriangleFromPosResult::Found;
    }

    std::array<Database, 3> databases_;
    std::shared_ptr<const Database> ground_;
};

/// Three rooms in a row, with openings of any width and height between them, pillars, and beams overhead.
LevelGeometry RandomKeep(const Placement& at, detail::Random& random) {
    LevelMaker maker(at);
    maker.Floor({0, 0, 30, 22});
    for (const double x : {10.0, 20.0}) {
        double from = 0;
        for (const double middle : {4.0, 11.0, 18.0}) {
            const double half = random.Between(0.3F, 2.2F);
            maker.Solid({x, from, x + 0.4, middle - half}, 0, 5)
                .Solid({x, middle - half, x + 0.4, middle + half}, random.Between(1.5F, 4.5F), 5);
            from = middle + half;
        }
        maker.Solid({x, from, x + 0.4, 22}, 0, 5);
    }
    for (int index = 0; index < 6; ++index) {
        const double x = random.Between(1, 28);
        const double z = random.Between(1, 20);
        maker.Solid({x, z, x + random.Between(0.2F, 2), z + random.Between(0.2F, 2)},
                    index % 2 == 0 ? 0 : random.Between(1, 4), 5);
    }
    return maker.Level();
}

WEND_PLACED_SUITE(OneBakeForAll);

TEST_P(OneBakeForAll, AgreesWithABakeForTheBodyUnderEdits) {
    int found = 0;
    for (std::uint64_t seed = 0; seed < SeedCount(3); ++seed) {
        SCOPED_TRACE(seed);
        detail::Random random(seed + static_cast<std::uint64_t>(100 * GetParam().degrees));
        const Body large{seed % 3 == 0 ? 1.5F : random.Between(0.35F, 1.5F), random.Between(1.2F, 3.5F)};
        RivalBakes bakes(RandomKeep(GetParam(), random), {0.25F, 1}, large);
        found += bakes.Compare(random, 60, 0);
        bakes.Edit(random, 8);
        found += bakes.Compare(random, 60, 0);
    }
    EXPECT_GT(found, 60);
}

TEST_P(OneBakeForAll, AWideBodyNeedsMoreRoomUnderALintelOverARamp) {
    const Placement& at = GetParam();
    const auto passes = [&](double lintel, const Body& body) {
        LevelMaker maker(at);
        maker.Floor({0, 0, 4, 6})
            .Ramp({4, 0, 14, 6}, 0, 4)
            .Floor({14, 0, 18, 6}, 4)
            .Solid({8.9, -1, 9, 7}, lintel, 9);
        const Database database(MustBake(maker.Level(), {.agent = {.radius = 0.2F, .height = 2}}));
        return SearchFor(body, database, at.At(2, 3), at.At(16, 3, 4)).GetResult() == PathResult::Found;
    };
    // The ramp is 2 m high under the lintel, and 0.4 m higher for each metre beyond it.
    EXPECT_TRUE(passes(4.3, {0.4F, 2}));
    EXPECT_FALSE(passes(4.3, {1.2F, 2}));
    EXPECT_TRUE(passes(4.6, {1.2F, 2}));
    EXPECT_FALSE(passes(5.3, {1.2F, 3}));
    EXPECT_TRUE(passes(5.6, {1.2F, 3}));
}

TEST_P(OneBakeForAll, AGeneratedDropIsNotForABodyThatWouldHitTheWallAcross) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    maker.Solid({0, 0, 6, 10}, -1, 2).Floor({6, 0, 14, 10}).Solid({7.3, 0, 7.6, 10}, 2.1, 8);
    const Database database(MustBake(
        maker.Level(), {.agent = {.radius = 0.2F, .height = 1}, .generatedLinks = {.maxDropHeight = 2.6F}}));
    EXPECT_EQ(SearchFor({0.5F, 2}, database, at.At(3, 5, 2), at.At(11, 5)).GetResult(), PathResult::Found);
    EXPECT_EQ(SearchFor({0.7F, 2}, database, at.At(3, 5, 2), at.At(11, 5)).GetResult(),
              PathResult::WayTooTight);
}

class OneBakeOfAPublicLevel : public ::testing::TestWithParam<std::tuple<const char*, float>> {};

TEST_P(OneBakeOfAPublicLevel, AgreesWithABakeForTheBodyUnderEdits) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const auto [name, radius] = GetParam();
    RivalBakes bakes(Must(ReadLevel(DataPath(std::string("levels/") + name + ".obj"))), {0.25F, 1.5F},
                     {radius, 2.5F});
    detail::Random random(7);
    const auto trips = static_cast<int>(SeedCount(100));
    // On a slope, a bake judges what is uphill from the feet of the body, and the band from the foot of the
    // wall.
    constexpr double kUnderSlopes = 0.02;
    EXPECT_GT(bakes.Compare(random, trips, kUnderSlopes), 10);
    bakes.Edit(random, 12);
    EXPECT_GT(bakes.Compare(random, trips, kUnderSlopes), 10);
}

INSTANTIATE_TEST_SUITE_P(Every, OneBakeOfAPublicLevel,
                         ::testing::Combine(::testing::Values("dungeon", "nav_test", "house", "undulating"),
                                            ::testing::Values(0.6F, 1.5F)),
                         [](const auto& named) {
                             return std::get<0>(named.param) +
                                    std::string(std::get<1>(named.param) > 1 ? "_wide" : "");
                         });

}  // namespace
}  // namespace wend::test
