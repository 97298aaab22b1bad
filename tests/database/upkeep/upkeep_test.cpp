// Which tables and landmarks a database makes, and what edits cost it.
#include "support/town_trips.h"
#include "wend/query/prepare_costs.h"

namespace wend::test {
namespace {

std::uint64_t UpkeepOfUpdate(Database& database) {
    database.Update();
    return database.GetUpdateStats().upkeep.steps;
}

std::size_t UpkeepBytes(const Database& database) {
    return database.GetUpdateStats().upkeep.bytes;
}

TEST(Upkeep, RenewsOnlyWhatAnEditTouchesAndSearchesStayFastMeanwhile) {
    Town town({.sectorsPerSide = 7});
    Database database;
    Load(database, town);
    const std::uint64_t whole = database.GetUpdateStats().upkeep.steps;
    Database bare({.useLandmarks = false});
    Load(bare, town);
    const std::uint64_t settled = StepsAcross(database, town);
    ASSERT_LT(3 * settled, StepsAcross(bare, town));

    const Vec3f middle = town.Near(0.5, 0.5);
    const LinkId link = *database.GetNavGraph().AddLink({.from = middle, .to = middle + Vec3f{0.5F, 0, 0}});
    database.Update({.upkeepSteps = 2000});
    EXPECT_TRUE(database.HasPendingUpkeep());
    EXPECT_LT(2 * StepsAcross(database, town), StepsAcross(bare, town));
    EXPECT_LT(30 * UpkeepOfUpdate(database), whole);
    ASSERT_TRUE(database.GetNavGraph().SetLinkEnabled(link, false));
    const std::size_t bytes = UpkeepBytes(database);
    EXPECT_LT(100 * UpkeepOfUpdate(database), whole);
    EXPECT_EQ(UpkeepBytes(database), bytes);
}

TEST(Upkeep, LearnsCostsFromSearchesAndSharesTheTablesThatTheyAgreeOn) {
    Town town({});
    Database database;
    Load(database, town);
    const Vec3f middle = town.Near(0.5, 0.5);
    ASSERT_TRUE(
        database.AddTagVolume({Prism::FromBox({middle - Vec3f{1, 1, 1}, middle + Vec3f{1, 1, 1}}), "fire"}));
    database.Update();
    Prices prices = TownPrices();
    std::array<std::size_t, 2> added{};
    for (std::size_t& bytes : added) {
        const std::uint64_t before = StepsAcross<PricedByTag>(database, town, &prices);
        bytes = UpkeepBytes(database);
        EXPECT_TRUE(database.HasPendingUpkeep());
        database.Update();
        bytes = UpkeepBytes(database) - bytes;
        EXPECT_LT(3 * StepsAcross<PricedByTag>(database, town, &prices), before);
        prices.byTag["fire"] = 30;
    }
    EXPECT_LT(5 * added[1], added[0]);
}

TEST(Upkeep, AFullCacheKeepsWhatItHasUntilThatLiesIdle) {
    Town town({});
    Database database({.maxPreparedBytes = 1500000});
    Load(database, town);
    const std::size_t plain = UpkeepBytes(database);
    std::vector<Prices> prices;
    prices.reserve(10);
    for (int set = 0; set < 10; ++set) prices.push_back({{{"ground", 2 + 0.1F * static_cast<float>(set)}}});
    std::vector<std::uint64_t> steps(prices.size());
    std::uint64_t upkeep = 0;
    for (int round = 0; round < 5; ++round) {
        upkeep = 0;
        for (std::size_t set = 0; set < prices.size(); ++set) {
            steps[set] = StepsAcross<PricedByTag>(database, town, &prices[set]);
            upkeep += UpkeepOfUpdate(database);
        }
    }
    EXPECT_EQ(upkeep, 0U);
    EXPECT_LT(UpkeepBytes(database), plain + 1600000);
    ASSERT_LT(3 * steps.front(), steps.back());

    for (int frame = 0; frame < 320; ++frame) {
        StepsAcross(database, town);
        database.Update();
    }
    for (int frame = 0; frame < 3; ++frame) {
        StepsAcross<PricedByTag>(database, town, &prices.back());
        database.Update();
    }
    EXPECT_LT(3 * StepsAcross<PricedByTag>(database, town, &prices.back()), steps.back());
}

TEST(Upkeep, MakesLandmarksOnlyForSearchesThatUseThem) {
    Town town({});
    Database database;
    Load(database, town);
    StepsAcross(database, town);
    EXPECT_FALSE(database.HasPendingUpkeep());

    const std::uint64_t unguided = StepsAcross(database, town, nullptr, 0);
    EXPECT_GT(UpkeepOfUpdate(database), 0U);
    const std::uint64_t guided = StepsAcross(database, town, nullptr, 0);
    EXPECT_LT(2 * guided, unguided);

    Database prepared({.useLandmarks = false});
    Load(prepared, town);
    ASSERT_TRUE(PrepareCosts<DefaultTraverseLogic>(prepared, nullptr, PrepareMode::Now, 0));
    EXPECT_EQ(StepsAcross(prepared, town, nullptr, 0), guided);
}

struct BoundsItsTriangles : PricedByTriangle {
    static float GetHeuristicFromDistanceToDest(const Prices* /*prices*/, float distance) { return distance; }
};

TEST(Upkeep, GivesLandmarksAtOnceToAPolicyThatTablesCannotServe) {
    Town town({});
    Database database;
    Load(database, town);
    const Prices prices;
    const std::uint64_t unguided = StepsAcross<BoundsItsTriangles>(database, town, &prices);
    database.Update();
    EXPECT_LT(2 * StepsAcross<BoundsItsTriangles>(database, town, &prices), unguided);
}

TEST(Upkeep, MakesNoTablesUntilASearchAsksOrTheWorldComesInOnePiece) {
    Town town({});
    Database database;
    for (const NavData& sector : town.Sectors()) ASSERT_TRUE(database.AddNavData(sector));
    database.Update();
    const std::size_t unasked = UpkeepBytes(database);
    StepsAcross(database, town);
    database.Update();
    EXPECT_LT(20 * unasked, UpkeepBytes(database));
    EXPECT_LT(2 * unasked, UpkeepBytes(Database(town.Sectors().front())));
}

TEST(Upkeep, PreparedSectorsBringTheirRegions) {
    Town town({});
    Database bare;
    Load(bare, town);
    Database prepared;
    for (const NavData& sector : town.Sectors()) ASSERT_TRUE(prepared.AddNavData(PreparedSector(sector)));
    prepared.Update();
    StepsAcross(prepared, town);
    EXPECT_LT(UpkeepOfUpdate(prepared), bare.GetUpdateStats().upkeep.steps - prepared.GetTriangleCount());
    EXPECT_EQ(FindPath(prepared, town.FirstCrossing(), town.LastCrossing()).path.Cost(),
              FindPath(bare, town.FirstCrossing(), town.LastCrossing()).path.Cost());
}

TEST(Upkeep, GivesBackTheTablesOfSectorsThatAreGone) {
    Town town({});
    Database database;
    const std::vector<SectorId> sectors = Load(database, town);
    const std::size_t full = UpkeepBytes(database);
    for (const SectorId sector : sectors) ASSERT_TRUE(database.RemoveNavData(sector));
    database.Update();
    EXPECT_LT(8 * UpkeepBytes(database), full);
    Load(database, town);
    EXPECT_LT(UpkeepBytes(database), full + full / 20);
}

}  // namespace
}  // namespace wend::test
