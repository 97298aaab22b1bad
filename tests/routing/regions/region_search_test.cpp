// Routes by region tables, against the oracle and against exact searches of a database that has none.
#include <algorithm>

#include "support/oracle/oracle.h"
#include "support/seed_count.h"
#include "support/town_trips.h"
#include "wend/query/multi_destination_query.h"
#include "wend/query/query_batch.h"
#include "wend/query/reachability_query.h"
#include "wend/query/travel_cost_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(RegionTables);

struct PaysToClimb : PricedByTag {
    static float GetSlopeCostMultiplier(const Prices* /*prices*/, float rise) {
        return 1.1F + 2 * std::max(rise, 0.0F);
    }
};

template <class Query>
Query& Perform(Query& query, const Database& database, const Prices& prices) {
    query.BindToDatabase(&database);
    query.SetTraverseLogicUserData(&prices);
    query.PerformQueryBlocking();
    return query;
}

void ExpectWithinTolerance(float cost, float best) {
    EXPECT_LE(cost, 1.02F * best + 0.01F);
    EXPECT_GE(cost, 0.994F * best - 0.01F);
}

/// Two databases that get the same edits. Only one of them makes tables.
struct Twins {
    explicit Twins(const Town::Spec& spec) : town(spec), sectors{Load(fast, town), Load(bare, town)} {}

    void AddLink(float costPerMetre, bool isTwoWay) {
        const Vec3f from = town.RandomPoint();
        const Vec3f to = town.RandomPoint();
        const LinkDesc link{
            .from = from, .to = to, .twoWay = isTwoWay, .cost = costPerMetre * Distance(from, to)};
        links.push_back({*fast.GetNavGraph().AddLink(link), *bare.GetNavGraph().AddLink(link)});
    }

    /// Asks every kind of query about a random trip.
    template <class Logic>
    void Compare(const Prices& prices) {
        const Vec3f from = town.RandomPoint();
        const Vec3f to = town.RandomPoint();
        SCOPED_TRACE(testing::Message() << from.x << "," << from.z << " to " << to.x << "," << to.z);
        auto exact = ExactSearch<Logic>(bare, from, to, &prices);
        auto usual = UsualSearch<Logic>(fast, from, to, &prices);
        TravelCostQuery<Logic> cost;
        cost.Initialize(from, to);
        ReachabilityQuery<Logic> reach;
        reach.Initialize(from, to);
        const PathResult result = Perform(exact, bare, prices).GetResult();
        ASSERT_EQ(Perform(usual, fast, prices).GetResult(), result);
        ASSERT_EQ(Perform(cost, fast, prices).GetResult(), result);
        ASSERT_EQ(Perform(reach, fast, prices).GetResult(), result);
        if (result != PathResult::Found) return;
        ExpectWithinTolerance(usual.GetPath().Cost(), exact.GetPath().Cost());
        ExpectWithinTolerance(cost.GetCost(), exact.GetPath().Cost());
        EXPECT_TRUE(PassesRays<Logic>(fast, usual.GetPath(), &prices));
    }

    template <class Logic>
    void LearnAndCompare(const Prices& prices, float leastGain, std::uint64_t trips = 12) {
        StepsAcross<Logic>(fast, town, &prices);
        fast.Update();
        EXPECT_LT(leastGain * static_cast<float>(StepsAcross<Logic>(fast, town, &prices)),
                  static_cast<float>(StepsAcross<Logic>(bare, town, &prices)));
        for (std::uint64_t trip = 0; trip < SeedCount(trips); ++trip) Compare<Logic>(prices);
    }

    Town town;
    Database fast;
    Database bare{{.useLandmarks = false}};
    std::array<std::vector<SectorId>, 2> sectors;
    std::vector<std::array<LinkId, 2>> links;
};

TEST_P(RegionTables, ServeEveryPolicyBaseWithLinksAndOneWayBorders) {
    const double pitch =
        std::array{4.0, 0.25, 60.0, 9.0}[static_cast<std::size_t>(GetParam().degrees) % 7 % 4];
    Twins twins({.seed = 2, .placement = GetParam(), .pitch = pitch});
    for (const float costPerMetre : {0.5F, 1.0F, 1.4F}) twins.AddLink(costPerMetre, costPerMetre == 1);
    twins.fast.Update();
    twins.bare.Update();
    Prices prices = TownPrices();
    twins.LearnAndCompare<Allowing>(prices, 2);
    twins.LearnAndCompare<PricedByTag>(prices, 2);
    twins.LearnAndCompare<PricedByTriangle>(prices, 2);
    prices.noEntry = {{"grass", "ground"}, {"mud", "road"}};
    twins.LearnAndCompare<WithTransitions<PricedByTag>>(prices, 0.5F);
    twins.LearnAndCompare<WithTransitions<Allowing>>(prices, 0.5F);
}

TEST_P(RegionTables, ServeHills) {
    Twins twins({.seed = 3, .placement = GetParam(), .hills = 0.4});
    twins.LearnAndCompare<Allowing>({}, 2);
    twins.LearnAndCompare<PricedByTag>(TownPrices(), 2);
    twins.LearnAndCompare<PaysToClimb>(TownPrices(), 0.5F, 2);
}

TEST_P(RegionTables, AgreeWithTheOracle) {
    Town town({.seed = 4, .placement = GetParam(), .hills = 0.3, .sectorsPerSide = 2});
    Database database;
    Load(database, town);
    const Prices prices = TownPrices();
    static_cast<void>(FindPath<PricedByTag>(database, town.FirstCrossing(), town.LastCrossing(), &prices));
    database.Update();
    const oracle::Ground ground = oracle::Ground::Of(database);
    oracle::Rules rules;
    for (const NavTag& tag : ground.Tags()) rules.multipliers.push_back(prices.Of(tag));
    oracle::Oracle oracle(ground, rules);
    int found = 0;
    for (const double x : {0.05, 0.35, 0.65, 0.95}) {
        const Vec3f from = town.Near(x, 0.05);
        const Vec3f to = town.Near(1 - x, 0.95);
        const FoundPath path = CheckedPath<PricedByTag>(database, from, to, &prices, 0.02F);
        if (path.result == PathResult::StartForbidden || path.result == PathResult::GoalForbidden) continue;
        const double best = oracle.BestCost(from, to);
        ASSERT_EQ(static_cast<bool>(path), best != HUGE_VAL);
        if (path) ExpectWithinTolerance(path->Cost(), static_cast<float>(best));
        found += path ? 1 : 0;
    }
    EXPECT_GT(found, 0);
}

/// Makes one edit of a random kind in both databases.
class Editor {
public:
    Editor(Twins& twins, std::uint64_t seed) : twins_(twins), random_(seed) {}

    void Edit() {
        switch (random_.Below(8)) {
            case 0: ToggleSector(); break;
            case 1: twins_.AddLink(random_.Between(0.3F, 2), random_.Below(2) == 0); break;
            case 2:
                TakeOne(twins_.links, [&](Database& database, LinkId link) {
                    EXPECT_TRUE(database.GetNavGraph().RemoveLink(link));
                });
                break;
            case 3: AddVolume(); break;
            case 4:
                TakeOne(volumes_, [](Database& database, VolumeId volume) {
                    EXPECT_TRUE(database.RemoveTagVolume(volume));
                });
                break;
            case 5: AddCrate(); break;
            case 6:
                TakeOne(crates_, [](Database& database, ObstacleId crate) {
                    EXPECT_TRUE(database.RemoveObstacle(crate));
                });
                break;
            default: ToggleLink();
        }
    }

private:
    template <class Id, class Remove>
    void TakeOne(std::vector<std::array<Id, 2>>& ids, const Remove& remove) {
        if (ids.empty()) return;
        std::swap(ids[random_.Below(ids.size())], ids.back());
        remove(twins_.fast, ids.back()[0]);
        remove(twins_.bare, ids.back()[1]);
        ids.pop_back();
    }
    /// At most one is missing at a time.
    void ToggleSector() {
        const bool isMissing = missing_.has_value();
        const std::size_t index = isMissing ? *missing_ : random_.Below(twins_.town.Sectors().size());
        missing_ = isMissing ? std::nullopt : std::optional(index);
        for (Database* database : {&twins_.fast, &twins_.bare}) {
            SectorId& sector = twins_.sectors[database == &twins_.bare ? 1 : 0][index];
            if (isMissing) {
                sector = *database->AddNavData(twins_.town.Sectors()[index]);
            } else {
                EXPECT_TRUE(database->RemoveNavData(sector));
            }
        }
    }
    void ToggleLink() {
        if (twins_.links.empty()) return;
        const std::array<LinkId, 2> link = twins_.links[random_.Below(twins_.links.size())];
        const bool isEnabled = random_.Below(2) == 0;
        EXPECT_TRUE(twins_.fast.GetNavGraph().SetLinkEnabled(link[0], isEnabled));
        EXPECT_TRUE(twins_.bare.GetNavGraph().SetLinkEnabled(link[1], isEnabled));
    }
    void AddVolume() {
        const Vec3f at = twins_.town.RandomPoint();
        const Vec3f half{random_.Between(0.3F, 12), 20, random_.Between(0.3F, 4)};
        const std::array names{"mud", "road", "water", "fire"};
        const TagVolume volume{Prism::FromBox({at - half, at + half}),
                               NavTag(names[random_.Below(names.size())], "", random_.Below(3))};
        volumes_.push_back({*twins_.fast.AddTagVolume(volume), *twins_.bare.AddTagVolume(volume)});
    }
    void AddCrate() {
        const CylinderObstacle crate{
            .position = twins_.town.RandomPoint(), .radius = random_.Between(0.3F, 3), .cutsMesh = true};
        crates_.push_back({*twins_.fast.AddObstacle(crate), *twins_.bare.AddObstacle(crate)});
    }

    Twins& twins_;
    detail::Random random_;
    std::optional<std::size_t> missing_;
    std::vector<std::array<VolumeId, 2>> volumes_;
    std::vector<std::array<ObstacleId, 2>> crates_;
};

TEST_P(RegionTables, GiveRightAnswersInAnyStateAfterRandomEdits) {
    Prices prices = TownPrices();
    prices.byTag["fire"] = 20;
    prices.noEntry = {{"fire", "grass"}};
    for (std::uint64_t seed = 0; seed < SeedCount(1); ++seed) {
        Twins twins(
            {.seed = 10 + seed, .placement = GetParam(), .hills = GetParam().degrees == 30 ? 0.2 : 0});
        Editor editor(twins, seed + static_cast<std::uint64_t>(GetParam().degrees));
        detail::Random random(seed);
        for (int edit = 0; edit < 120 && !HasFailure(); ++edit) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", edit " << edit);
            editor.Edit();
            twins.fast.Update(
                {.upkeepSteps = std::array<std::uint64_t, 5>{0, 300, 5000, 40000, 400000}[random.Below(5)]});
            twins.bare.Update();
            switch (random.Below(4)) {
                case 0: twins.Compare<Allowing>({}); break;
                case 1: twins.Compare<PricedByTriangle>(prices); break;
                case 2: twins.Compare<WithTransitions<PricedByTag>>(prices); break;
                default: twins.Compare<PricedByTag>(prices);
            }
        }
    }
}

TEST_P(RegionTables, ServeManyGoals) {
    Twins twins({.seed = 5, .placement = GetParam()});
    const Prices prices = TownPrices();
    StepsAcross<PricedByTag>(twins.fast, twins.town, &prices);
    twins.fast.Update();
    const Vec3f from = twins.town.FirstCrossing();
    std::vector<Vec3f> goals(14);
    std::ranges::generate(goals, [&] { return twins.town.RandomPoint(); });
    MultiDestinationQuery<PricedByTag> exact;
    exact.SetMode(DestinationMode::Each);
    exact.SetTolerance(0);
    exact.Initialize(from, goals);
    ASSERT_EQ(Perform(exact, twins.bare, prices).GetResult(), PathResult::Found);

    MultiDestinationQuery<PricedByTag> query;
    for (const DestinationMode mode : {DestinationMode::Each, DestinationMode::EachCost}) {
        query.SetMode(mode);
        query.Initialize(from, goals);
        ASSERT_EQ(Perform(query, twins.fast, prices).GetResult(), PathResult::Found);
        for (std::size_t goal = 0; goal < goals.size(); ++goal) {
            const Destination& found = query.GetDestinations()[goal];
            ASSERT_EQ(found.result, exact.GetDestinations()[goal].result);
            EXPECT_EQ(found.path.IsEmpty(),
                      found.result != PathResult::Found || mode == DestinationMode::EachCost);
            EXPECT_TRUE(PassesRays<PricedByTag>(twins.fast, found.path, &prices));
            if (found.result == PathResult::Found)
                ExpectWithinTolerance(found.cost, exact.GetDestinations()[goal].cost);
        }
    }
    // Without the near goals, the cheapest is beyond the reach of a spreading search.
    std::vector<Vec3f> far;
    float least = HUGE_VALF;
    for (std::size_t goal = 0; goal < goals.size(); ++goal) {
        if (exact.GetDestinations()[goal].cost < 110) continue;
        far.push_back(goals[goal]);
        least = std::min(least, exact.GetDestinations()[goal].cost);
    }
    query.SetMode(DestinationMode::Cheapest);
    for (const float share : {2.0F, 1.03F, 0.97F}) {
        query.SetMaxCost(share * least);
        query.Initialize(from, far);
        while (!query.IsFinished()) query.Advance(7);
        ASSERT_EQ(query.GetResult(), share > 1 ? PathResult::Found : PathResult::Unreachable);
        if (share > 1) ExpectWithinTolerance(query.GetPath().Cost(), least);
    }
}

TEST(RegionTable, ShowsInFewStepsThatAGoalIsCutOff) {
    Twins twins({.seed = 6});
    const Vec3f goal = twins.town.LastCrossing();
    for (Database* database : {&twins.fast, &twins.bare}) {
        ASSERT_TRUE(database->AddTagVolume(
            {Prism::FromBox({goal - Vec3f{4, 1, 4}, goal + Vec3f{4, 1, 4}}), "water"}));
        database->Update();
        // The search without tables would start on an island that is dearer than the start, and end at once.
        ASSERT_TRUE(
            database->AddTagVolume({Prism::FromBox({goal - Vec3f{1, 1, 1}, goal + Vec3f{1, 1, 1}}), "road"}));
        database->Update();
    }
    const Prices prices = TownPrices();
    const auto stepsIn = [&](const Database& database) {
        auto search = UsualSearch<PricedByTag>(database, twins.town.FirstCrossing(), goal, &prices);
        EXPECT_EQ(Perform(search, database, prices).GetResult(), PathResult::Unreachable);
        return search.GetStepCount();
    };
    stepsIn(twins.fast);
    twins.fast.Update();
    EXPECT_LT(10 * stepsIn(twins.fast), stepsIn(twins.bare));
}

TEST(Reachability, EndsThoughEditsVoidEveryFlood) {
    Town town({.seed = 6});
    Database database({.useLandmarks = false});
    Load(database, town);
    const Vec3f start = town.FirstCrossing();
    const Vec3f aside = town.Near(0.8, 0.15);
    ReachabilityQuery<> query;
    query.BindToDatabase(&database);
    int attempts = 0;
    for (; attempts < 10 && query.GetResult() != PathResult::Found; ++attempts) {
        query.Initialize(start, town.Near(0.15, 0.5));
        while (query.Advance(100), !query.IsFinished()) {
            const VolumeId fire = *database.AddTagVolume(
                {Prism::FromBox({aside - Vec3f{1, 1, 1}, aside + Vec3f{1, 1, 1}}), "fire"});
            database.Update();
            ASSERT_TRUE(database.RemoveTagVolume(fire));
            database.Update();
        }
    }
    EXPECT_EQ(attempts, 2);
}

TEST(TravelCost, IsTheLengthOfAClearWay) {
    const Database database(SceneBuilder({}).Floor({0, 0, 10, 10}).Build());
    // [travel-cost]
    TravelCostQuery<> travel;
    travel.BindToDatabase(&database);
    travel.Initialize({1, 0, 1}, {4, 0, 5});
    travel.PerformQueryBlocking();
    const float cost = travel.GetCost();  // Infinite if there is no route.
    // [/travel-cost]
    EXPECT_NEAR(cost, 5, 1e-3);
}

TEST(TravelCost, NamesWhatIsWrong) {
    const Database database(
        SceneBuilder({}).Floor({0, 0, 10, 10}).Floor({20, 0, 30, 10}).Paint({8, 8, 10, 10}, "water").Build());
    const Prices prices = TownPrices();
    TravelCostQuery<PricedByTag> query;
    const auto ask = [&](Vec3f from, Vec3f to) {
        query.Initialize(from, to);
        return Perform(query, database, prices).GetResult();
    };
    EXPECT_EQ(ask({1, 0, 1}, {4, 0, 5}), PathResult::Found);
    EXPECT_EQ(ask({1, 0, 1}, {25, 0, 5}), PathResult::Unreachable);
    EXPECT_EQ(query.GetCost(), HUGE_VALF);
    EXPECT_EQ(ask({15, 0, 1}, {4, 0, 5}), PathResult::StartOutside);
    EXPECT_EQ(ask({1, 0, 1}, {9, 0, 9}), PathResult::GoalForbidden);
    EXPECT_EQ(ask({1, 0, 1}, {NAN, 0, 9}), PathResult::InvalidInput);
    query.SetTolerance(-1);
    EXPECT_EQ(ask({1, 0, 1}, {4, 0, 5}), PathResult::InvalidInput);
}

/// Every number in the answers to some trips, from a database that has learnt their costs from them.
std::vector<float> AnswerBits(bool isReversed, unsigned threads, std::uint64_t upkeepSlice,
                              std::uint64_t searchSlice) {
    Town town({.seed = 7, .placement = kPlacements[1]});
    Database database;
    std::vector<NavData> sectors = town.Sectors();
    if (isReversed) std::ranges::reverse(sectors);
    const auto settle = [&] {
        while (database.HasPendingEdits() || database.HasPendingUpkeep())
            database.Update({.upkeepSteps = upkeepSlice});
    };
    for (const NavData& sector : sectors) {
        EXPECT_TRUE(database.AddNavData(sector));
        if (isReversed) settle();
    }
    settle();
    const std::array prices{TownPrices(), Prices{{{"mud", 3.0F}}}, Prices{}};
    std::vector<AStarQuery<PricedByTag>> searches;
    for (std::size_t trip = 0; trip < 18; ++trip) {
        const Vec3f from = town.RandomPoint();
        searches.push_back(
            UsualSearch<PricedByTag>(database, from, town.RandomPoint(), &prices[trip % prices.size()]));
    }
    const std::unique_ptr<IJobRunner> pool = MakeThreadPool(threads);
    QueryBatch batch(pool.get());
    batch.Perform(searches);
    settle();
    for (auto& search : searches) search.Initialize(search.GetStartPos(), search.GetDestPos());
    if (searchSlice == kUnlimitedSteps) batch.Perform(searches);
    std::vector<float> numbers;
    for (auto& search : searches) {
        while (!search.IsFinished()) search.Advance(searchSlice);
        for (const PathPoint& point : search.GetPath().Points())
            numbers.insert(numbers.end(), {point.position.x, point.position.z, point.cost});
    }
    return numbers;
}

TEST(RegionTable, GivesTheSameBitsForAnyThreadsSlicesAndLoadOrder) {
    const std::vector<float> expected = AnswerBits(false, 1, kUnlimitedSteps, kUnlimitedSteps);
    EXPECT_GT(expected.size(), 300U);
    EXPECT_EQ(AnswerBits(true, 3, 700, kUnlimitedSteps), expected);
    EXPECT_EQ(AnswerBits(false, 2, 20000, 1), expected);
}

}  // namespace
}  // namespace wend::test
