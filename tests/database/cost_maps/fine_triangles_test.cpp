// The triangles that cost maps are given, and give back.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/random.h"
#include "support/live_ground.h"
#include "support/scene_builder.h"
#include "support/stage.h"
#include "wend/database/threat_cost_map.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(FineTriangles);

NavData Plaza(double side = 80, double tile = 0) {
    return SceneBuilder(Placement{}).Floor({0, 0, side, side}, {}, 0, tile).Build();
}

Box3f BoxRound(Vec3f centre, float reach) {
    return {centre - Vec3f{reach, 1, reach}, centre + Vec3f{reach, 1, reach}};
}

NavTriangle TriangleAt(const Database& database, Vec3f position) {
    TriangleFromPosQuery query;
    query.BindToDatabase(&database);
    query.Initialize(position);
    query.PerformQueryBlocking();
    return query.GetTriangle();
}

/// The longest edge of the triangles at a point and at eight more around it.
float LongestEdgeNear(const Database& database, Vec3f centre, float reach) {
    float longest = 0;
    for (const float x : {-0.7F, 0.0F, 0.7F}) {
        for (const float z : {-0.7F, 0.0F, 0.7F}) {
            const auto [a, b, c] = TriangleAt(database, centre + Vec3f{x, 0, z} * reach).GetCorners();
            longest = std::max({longest, PlanDistance(a, b), PlanDistance(b, c), PlanDistance(c, a)});
        }
    }
    return longest;
}

struct Threats : ThreatCostMap {
    Threats(Database& database, const std::vector<Threat>& threats) {
        BindToDatabase(&database);
        Must(SetThreats(threats));
    }
};

/// Its Recompute() does what a test says, which at first is nothing.
struct ScriptedMap : ITriangleCostMap {
    explicit ScriptedMap(Database& database) { BindToDatabase(&database); }

    void Recompute() override {
        ++recomputeCount;
        if (script) script();
    }
    /// A cost of 5 for the triangles whose centres are in a disc.
    void PaintDisc(Vec3f centre, float radius) {
        Must(InitAndBrowseAllTrianglesInBox3f(BoxRound(centre, radius), [&](NavTriangle triangle) {
            if (Distance(triangle.GetCentre(), centre) < radius) Must(SetCostMultiplier(triangle, 5));
        }));
    }
    [[nodiscard]] float At(Vec3f position) const {
        return GetCostMultiplier(TriangleAt(*GetDatabase(), position));
    }

    std::function<void()> script;
    int recomputeCount = 0;
};

void ExpectAtRest(Database& database) {
    EXPECT_FALSE(database.HasPendingEdits());
    const std::uint64_t revision = database.GetRevision();
    database.Update();
    EXPECT_EQ(database.GetRevision(), revision);
}

TEST_P(FineTriangles, FollowEachThreatsRadiusAndAreFewWhateverItIs) {
    const Placement& place = GetParam();
    Database database(SceneBuilder(place).Floor({0, 0, 2000, 2000}).Build());
    const auto before = RecordGround(database);
    for (const float radius : {0.05F, 0.4F, 3.0F, 12.0F, 70.0F, 900.0F}) {
        SCOPED_TRACE(radius);
        const Threat threat{place.At(1000, 990), radius, 20};
        const Threats map(database, {threat});
        UpdateAndValidate(database);
        EXPECT_LE(LongestEdgeNear(database, threat.position, radius), std::max(0.26F * radius, 0.06F));
        EXPECT_LT(database.GetTriangleCount(), 2000U);
        EXPECT_GT(map.GetCostMultiplier(TriangleAt(database, threat.position)), radius < 0.1F ? 5 : 15);
        ExpectAtRest(database);
    }
    UpdateAndValidate(database);
    EXPECT_EQ(RecordGround(database), before);
}

TEST(FineTriangle, ComeInOneUpdateToAMapOfTheGamesOwn) {
    Database database(Plaza(400));
    ScriptedMap map(database);
    map.script = [&] { map.PaintDisc({200, 0, 100}, 32); };
    UpdateAndValidate(database);
    EXPECT_EQ(map.recomputeCount, 2);
    EXPECT_LE(LongestEdgeNear(database, {200, 0, 100}, 32), 2);
    EXPECT_LT(database.GetTriangleCount(), 12000U);
    EXPECT_EQ(map.At({230, 0, 100}), 5);
    EXPECT_EQ(map.At({225, 0, 125}), 1);
    ExpectAtRest(database);
    EXPECT_EQ(map.recomputeCount, 2);
}

TEST(FineTriangle, AreBoundedInABoxOfAnyShape) {
    for (const Box3f& box :
         {Box3f{{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}},
          Box3f{{-3e38F, -INFINITY, 500}, {3e38F, INFINITY, 504}},
          Box3f{{0, -INFINITY, 500}, {1000, INFINITY, 500}}, Box3f{{500, 0, 500}, {500, 0, 500}}}) {
        Database database(Plaza(1000));
        ScriptedMap map(database);
        map.script = [&] { Must(map.InitCostMapForBox3f(box)); };
        UpdateAndValidate(database);
        EXPECT_LE(LongestEdgeNear(database, {500, 0, 500}, 0), 32);
        EXPECT_LT(database.GetTriangleCount(), 25000U);
    }
}

TEST(FineTriangle, CanBeChosenOrDeclined) {
    Database database(Plaza());
    Threats map(database, {{{40, 0, 40}, 12}});
    Must(map.SetMaxEdgeLength(0));
    database.Update();
    EXPECT_EQ(database.GetTriangleCount(), 2U);
    Must(map.SetMaxEdgeLength(0.8F));
    for (const float bad : {-1.0F, 0.01F, NAN, INFINITY})
        EXPECT_EQ(map.SetMaxEdgeLength(bad).GetError().code, ErrorCode::InvalidArgument);
    EXPECT_EQ(map.GetMaxEdgeLength(), 0.8F);
    EXPECT_TRUE(database.HasPendingEdits());
    database.Update();
    EXPECT_LE(LongestEdgeNear(database, {40, 0, 40}, 12), 0.8F);
    EXPECT_GT(map.GetCostMultiplier(TriangleAt(database, {40, 0, 40})), 9);
    Must(map.SetMaxEdgeLength(std::nullopt));
    database.Update();
    EXPECT_GE(LongestEdgeNear(database, {40, 0, 40}, 12), 1.6F);
    EXPECT_LE(LongestEdgeNear(database, {40, 0, 40}, 12), 3);
}

TEST(FineTriangle, AreCoarserThanAskedWhereTheyWouldBeTooMany) {
    // The box of these two islands has 400 million squares of 5 cm.
    Database database(SceneBuilder(Placement{}).Floor({0, 0, 10, 10}).Floor({990, 990, 1000, 1000}).Build());
    ScriptedMap map(database);
    map.script = [&] { Must(map.InitCostMapForBox3f(database.GetBounds())); };
    Must(map.SetMaxEdgeLength(0.05F));
    database.Update();
    EXPECT_NEAR(LongestEdgeNear(database, {5, 0, 5}, 4), 1.2, 0.4);
}

TEST(FineTriangle, AreGivenBackHoweverTheMapEnds) {
    using Map = std::unique_ptr<ScriptedMap>;
    Database other(Plaza());
    const std::vector<std::function<void(Map&)>> endings{
        [](Map& map) { map.reset(); },
        [](Map& map) { map->ClearCostMap(); },
        [](Map& map) { map->BindToDatabase(nullptr); },
        [&](Map& map) { map->BindToDatabase(&other); },
        [](Map& map) { Must(map->SetMaxEdgeLength(0)); },
        [](Map& map) { map->script = nullptr, map->RequestRecompute(); },
        [](Map& map) { map->script = [&map] { map->BindToDatabase(nullptr); }, map->RequestRecompute(); }};
    for (const auto& end : endings) {
        Database database(Plaza(80, 10));
        const auto before = RecordGround(database);
        Map map = std::make_unique<ScriptedMap>(database);
        map->script = [&] { map->PaintDisc({40, 0, 40}, 9); };
        database.Update();
        EXPECT_GT(database.GetTriangleCount(), 4 * before.size());
        end(map);
        EXPECT_TRUE(database.HasPendingEdits());
        UpdateAndValidate(database);
        EXPECT_EQ(RecordGround(database), before);
        ExpectAtRest(database);
    }
}

TEST(FineTriangle, ComeAgainInANewDatabaseAfterTheFirstIsDestroyed) {
    auto first = std::make_unique<Database>(Plaza());
    Threats map(*first, {{{40, 0, 40}}});
    first->Update();
    const auto split = RecordGround(*first);
    first.reset();
    Database second;
    map.BindToDatabase(&second);
    second.Update();
    Must(second.AddNavData(Plaza()));
    second.Update();
    EXPECT_EQ(RecordGround(second), split);
}

TEST(FineTriangle, StayWhileAnyMapWantsThem) {
    Database database(Plaza());
    auto first = std::make_unique<Threats>(database, std::vector<Threat>{{{40, 0, 40}}, {{10, 0, 10}, 3}});
    const Threats second(database, {{{40, 0, 40}}});
    database.Update();
    first.reset();
    UpdateAndValidate(database);
    EXPECT_LE(LongestEdgeNear(database, {40, 0, 40}, 10), 2.5);
    EXPECT_GT(LongestEdgeNear(database, {10, 0, 10}, 3), 10);
    EXPECT_GT(second.GetCostMultiplier(TriangleAt(database, {40, 0, 40})), 8);
}

TEST(FineTriangle, AreSeldomCutAgainForAThreatThatMoves) {
    Database database(Plaza(200));
    Threats map(database, {});
    const auto countCuts = [&](const std::function<Vec3f(int frame)>& positionAt) {
        int cuts = -1;
        TriangleId kept;
        for (int frame = 0; frame < 300; ++frame) {
            Must(map.SetThreats(std::array{Threat{positionAt(frame), 8}}));
            database.Update();
            cuts += static_cast<int>(!database.GetTriangle(kept));
            kept = TriangleAt(database, positionAt(frame)).GetId();
            EXPECT_GT(map.GetCostMultiplier(database.GetTriangle(kept)), 8);
            EXPECT_LT(database.GetTriangleCount(), 2000U);
        }
        return cuts;
    };
    EXPECT_LE(countCuts([](int frame) { return Vec3f{50 + 0.08F * static_cast<float>(frame), 0, 50}; }), 6);
    EXPECT_EQ(
        countCuts([](int frame) { return Vec3f{64, 0, 64} + Vec3f{1, 1, 1} * (frame % 2 ? 0.2F : -0.2F); }),
        0);
}

TEST(FineTriangle, AreNotCutAtAllWhereTheGroundIsFineEnough) {
    for (const bool isStored : {true, false}) {
        Database database(Plaza(60, isStored ? 1.5 : 0));
        if (!isStored) Must(database.AddEdgeLimit(database.GetBounds(), 2.5F));
        database.Update();
        const TriangleId kept = TriangleAt(database, {30, 0, 30}).GetId();
        Threats map(database, {});
        for (const float x : {5.0F, 20.0F, 30.0F, 55.0F, 500.0F}) {
            Must(map.SetThreats(std::array{Threat{{x, 0, 30}, 12}}));
            database.Update();
            EXPECT_TRUE(database.GetTriangle(kept));
        }
    }
}

TEST_P(FineTriangles, DependOnlyOnWhereTheThreatsAreNow) {
    const Placement& place = GetParam();
    const std::array sectors{TiledSector(place, {0, 0}, {60, 120}, 7, 15),
                             TiledSector(place, {60, 0}, {120, 120}, 5, 9)};
    const TagVolume hole = TagVolume::Hole(PrismOver(place, {52.3, 41.1, 66.7, 47.9}));
    Database moved;
    for (const NavData& sector : sectors) Must(moved.AddNavData(sector));
    Must(moved.AddTagVolume(hole));
    moved.Update();
    const auto before = RecordGround(moved);
    Threats map(moved, {});
    detail::Random random(5);
    std::vector<Threat> threats(6);
    const auto anywhere = [&] {
        return Threat{place.At(random.Between(0, 120), random.Between(0, 120)), random.Between(1, 20)};
    };
    std::ranges::generate(threats, anywhere);
    for (int round = 0; round < 25 && !HasFailure(); ++round) {
        threats[random.Below(6)] = anywhere();
        Must(map.SetThreats(threats));
        UpdateAndValidate(moved);

        Database fresh;
        const Threats freshMap(fresh, {threats.rbegin(), threats.rend()});
        Must(fresh.AddTagVolume(hole));
        for (const NavData& sector : {sectors[1], sectors[0]}) Must(fresh.AddNavData(sector));
        fresh.Update();
        EXPECT_TRUE(RecordGround(moved) == RecordGround(fresh)) << "round " << round;
    }
    Must(map.SetThreats({}));
    UpdateAndValidate(moved);
    EXPECT_TRUE(RecordGround(moved) == before);
}

TEST_P(FineTriangles, LeaveSliversAndHugeFacesSound) {
    const Placement& place = GetParam();
    detail::Random random(11);
    for (int round = 0; round < 12 && !HasFailure(); ++round) {
        const double width = std::array{0.004, 0.3, 6.0}[random.Below(3)];
        Database database(SceneBuilder(place)
                              .Floor({0, 0, 4000, 3000})
                              .Paint({0, 1000, 4000, 1000 + width}, "road")
                              .Hole({2000, 999, 2000.5, 1000.002})
                              .Build());
        const auto before = RecordGround(database);
        const double wallLength = LiveWallLength(database);
        std::vector<Threat> threats(4);
        for (Threat& threat : threats) {
            threat = {place.At(2000 + random.Between(-3, 3), 1000 + random.Between(-0.3F, 0.3F)),
                      std::array{0.05F, 0.5F, 5.0F, 300.0F}[random.Below(4)]};
        }
        Threats map(database, threats);
        UpdateAndValidate(database);
        EXPECT_NEAR(LiveWallLength(database), wallLength, 0.05) << round;
        EXPECT_LT(database.GetTriangleCount(), 8000U);
        Must(map.SetThreats({}));
        UpdateAndValidate(database);
        EXPECT_TRUE(RecordGround(database) == before);
    }
}

TEST(FineTriangle, ComeToHundredsOfThreats) {
    Database database(Plaza(600));
    detail::Random random(2);
    std::vector<Threat> threats(300);
    for (Threat& threat : threats)
        threat = {{random.Between(9, 591), 0, random.Between(9, 591)}, random.Between(2, 9)};
    const Threats map(database, threats);
    database.Update({.upkeepSteps = 0});
    for (const Threat& threat : threats)
        EXPECT_LE(LongestEdgeNear(database, threat.position, threat.radius), 0.27F * threat.radius);
    EXPECT_LT(database.GetTriangleCount(), 1500 * threats.size());
}

TEST(FineTriangle, KeepToTheBudgetAndAreNotStarvedByOtherEdits) {
    Database database(Plaza(300, 10));
    const std::size_t before = database.GetTriangleCount();
    const std::vector<Threat> threats{{{50, 0, 50}}, {{250, 0, 50}}, {{150, 0, 250}}};
    const Threats map(database, threats);
    database.Update({.editSteps = 0});
    EXPECT_EQ(database.GetTriangleCount(), before);
    const auto isFine = [&](const Threat& threat) {
        return map.GetCostMultiplier(TriangleAt(database, threat.position)) > 8;
    };
    const VolumeId dust = Must(database.AddTagVolume({PrismOver({}, {290, 290, 295, 295}), "dust"}));
    int updates = 0;
    for (; updates < 2000 && !std::ranges::all_of(threats, isFine); ++updates) {
        EXPECT_TRUE(database.HasPendingEdits());
        Must(database.SetTagVolumeTag(dust, std::to_string(updates)));
        database.Update({.editSteps = 1});
        EXPECT_LE(database.GetUpdateStats().edits.steps, 48U);
    }
    EXPECT_GT(updates, 30);
    EXPECT_LT(updates, 2000);
    EXPECT_NE(LiveTagAt(database, {292, 0, 292}), "ground") << "nor do they starve those";
    UpdateAndValidate(database);
    ExpectAtRest(database);
}

TEST(FineTriangle, ComeInTheUpdateAfterTheGameCallsRecompute) {
    Database database(Plaza());
    ScriptedMap map(database);
    database.Update();
    for (const float x : {20.0F, 60.0F}) {
        map.script = [&] { map.PaintDisc({x, 0, 40}, 8); };
        const std::size_t before = database.GetTriangleCount();
        map.Recompute();
        EXPECT_EQ(database.GetTriangleCount(), before);
        database.Update();
        EXPECT_EQ(map.At({x + 7, 0, 40}), 5);
        EXPECT_EQ(map.At({x + 7, 0, 47}), 1);
        EXPECT_GT(LongestEdgeNear(database, {80 - x, 0, 40}, 0), 10);
        ExpectAtRest(database);
    }
}

TEST(FineTriangle, SettleForMapsWhoseAreasNeverDo) {
    Database database(Plaza(400));
    std::array<ScriptedMap, 2> maps{ScriptedMap(database), ScriptedMap(database)};
    for (ScriptedMap& map : maps)
        map.script = [&map] { map.PaintDisc({30 * static_cast<float>(map.recomputeCount), 0, 40}, 8); };
    database.Update();
    ExpectAtRest(database);
    for (const ScriptedMap& map : maps) EXPECT_EQ(map.recomputeCount, 2);
}

TEST(FineTriangle, DoNotPileUpBehindAMapThatNeverClearsItsArea) {
    Database database(Plaza(400));
    ScriptedMap map(database);
    for (const double x : {50, 150, 250}) {
        map.script = [&] {
            Must(map.PropagateInTrianglesFromPosInVolume(
                Placement{}.At(x, 50), PrismOver({}, {x - 9, 41, x + 9, 59}), [](NavTriangle) {}));
        };
        map.RequestRecompute();
        database.Update();
    }
    EXPECT_LE(LongestEdgeNear(database, {250, 0, 50}, 9), 1.5);
    EXPECT_GT(LongestEdgeNear(database, {50, 0, 50}, 0), 10);
}

TEST(FineTriangle, ComeAfterARecomputeThatThrowsOnThem) {
    Database database(Plaza());
    ScriptedMap map(database);
    map.script = [&] {
        if (map.recomputeCount == 2) throw std::runtime_error("the game's bug");
        map.PaintDisc({40, 0, 40}, 8);
    };
    EXPECT_THROW(database.Update(), std::runtime_error);
    database.Update();
    EXPECT_EQ(map.At({47, 0, 40}), 5);
    ExpectAtRest(database);
}

TEST(MapFilledByHand, KeepsItsTrianglesAndItsCosts) {
    for (const bool namesArea : {false, true}) {
        Database database(Plaza(80, 10));
        ScriptedMap map(database);
        database.Update();
        if (namesArea) map.script = [&] { Must(map.InitCostMapForBox3f(database.GetBounds())); };
        map.PaintDisc({40, 0, 40}, 20);
        const TriangleId kept = TriangleAt(database, {42, 0, 41}).GetId();
        const std::uint64_t revision = database.GetRevision();
        database.Update();
        EXPECT_EQ(database.GetRevision(), revision);
        EXPECT_EQ(map.GetCostMultiplier(database.GetTriangle(kept)), 5);
        EXPECT_TRUE(map.SetCostMultiplier(database.GetTriangle(kept), 2));
        ExpectAtRest(database);
    }
}

TEST(MapFilledByHand, KeepsItsCostsOnEachFloorWhileAnotherMapComesAndGoes) {
    for (const bool namesArea : {false, true}) {
        Database database(SceneBuilder(Placement{})
                              .Floor({0, 0, 40, 40}, {}, 0, 10)
                              .Floor({0, 0, 40, 40}, {}, 1.5, 20)
                              .Build());
        ScriptedMap map(database);
        Must(map.SetMaxEdgeLength(0));
        const auto nameArea = [&] { Must(map.InitCostMapForBox3f(database.GetBounds())); };
        if (namesArea) map.script = nameArea;
        database.Update();
        if (!namesArea) nameArea();
        std::vector<std::pair<Vec3f, float>> costs;
        database.ForEachTriangle([&](NavTriangle triangle) {
            costs.emplace_back(triangle.GetCentre(), 0.25F + static_cast<float>(costs.size()));
            Must(map.SetCostMultiplier(triangle, costs.back().second));
        });
        Threats threats(database, {});
        for (const float x : {12.0F, 30.0F, 500.0F}) {
            Must(threats.SetThreats(std::array{Threat{{x, 0, 20}}}));
            database.Update();
            EXPECT_EQ(database.GetTriangleCount() > costs.size(), x < 40);
            for (const auto& [centre, cost] : costs) EXPECT_EQ(map.At(centre), cost);
            EXPECT_EQ(map.GetLeastCostMultiplier(), 0.25F);
        }
        Must(database.AddTagVolume({PrismOver({}, {1, 1, 2, 2}), "dust"}));
        database.Update();
        EXPECT_EQ(map.At(costs.back().first), 1) << "the game's own edits still reset it";
    }
}

TEST(MapFilledByHand, GetsTheTrianglesThatItAsksFor) {
    Database database(Plaza(80, 10));
    ScriptedMap map(database);
    database.Update();
    map.PaintDisc({40, 0, 40}, 20);
    Must(map.SetMaxEdgeLength(3));
    database.Update();
    EXPECT_LE(LongestEdgeNear(database, {40, 0, 40}, 20), 3);
    EXPECT_EQ(map.At({42, 0, 41}), 5);
    ExpectAtRest(database);
}

}  // namespace
}  // namespace wend::test
