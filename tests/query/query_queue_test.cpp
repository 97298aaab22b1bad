#include "wend/query/query_queue.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <tuple>
#include <vector>

#include "core/random.h"
#include "support/allocations.h"
#include "support/path_checks.h"
#include "support/scene_builder.h"
#include "wend/query/query_batch.h"
#include "wend/query/ray_can_go_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Slicing);

/// Takes a known number of steps, and notes the memory that it was given.
class CountdownQuery : public IQuery {
public:
    explicit CountdownQuery(std::uint64_t length = 1) : length_(length) { MarkReady(); }

    const WorkingMemory* usedMemory = nullptr;

private:
    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override {
        if (GetStatus() == QueryStatus::Ready) {
            left_ = length_;
            usedMemory = &memory;
        }
        EXPECT_EQ(usedMemory, &memory);
        const std::uint64_t taken = std::min(steps, left_);
        steps -= taken;
        left_ -= taken;
        return left_ == 0 ? QueryStatus::Done : QueryStatus::Running;
    }

    std::uint64_t length_;
    std::uint64_t left_ = 0;
};

/// Walls that make a route from end to end wind, so that a search takes many steps.
NavData Slalom(const Placement& place = {}) {
    SceneBuilder plan(place);
    plan.Floor({0, 0, 120, 20}, {}, 0, 4);
    for (int wall = 1; wall < 24; ++wall)
        plan.Hole({5.0 * wall, wall % 2 == 0 ? -1.0 : 6.0, 5.0 * wall + 0.5, wall % 2 == 0 ? 14.0 : 21.0});
    return plan.Build();
}

std::vector<AStarQuery<>> SlalomSearches(const Database& database, std::size_t count) {
    detail::Random random(count);
    const auto spot = [&] {
        return Vec3f{5.0F * static_cast<float>(random.Below(24)) + 2, 0, random.Between(1, 19)};
    };
    std::vector<AStarQuery<>> searches;
    while (searches.size() < count) {
        const Vec3f from = spot();
        searches.push_back(ExactSearch(database, from, spot()));
    }
    return searches;
}

std::vector<float> CoordinatesOf(const Path& path) {
    std::vector<float> numbers;
    for (const PathPoint& point : path.Points())
        numbers.insert(numbers.end(), {point.position.x, point.position.y, point.position.z, point.cost});
    return numbers;
}

TEST_P(Slicing, ReportsASectorThatIsUnloadedMeanwhile) {
    const Placement& place = GetParam();
    const auto sector = [&](double x) {
        return SceneBuilder(place).Floor({x, 0, x + 32, 32}, {}, 0, 4).Build();
    };
    Database database;
    ASSERT_TRUE(database.AddNavData(sector(0)) && database.AddNavData(sector(64)));
    const SectorId middle = *database.AddNavData(sector(32));
    database.Update();
    AStarQuery<> search = ExactSearch(database, place.At(2, 5), place.At(94, 5));
    search.Advance(1);
    ASSERT_EQ(search.GetStatus(), QueryStatus::Running);

    ASSERT_TRUE(database.RemoveNavData(middle));
    database.Update();
    search.Advance(kUnlimitedSteps);
    EXPECT_EQ(search.GetResult(), PathResult::DataChanged);
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::Unreachable);

    ASSERT_TRUE(database.AddNavData(sector(32)));
    database.Update();
    search.PerformQueryBlocking();
    EXPECT_NEAR(search.GetPath().Cost(), 92, 0.02);
}

TEST_P(Slicing, PassesAPillarOnTheSameSideForAnyLoadOrderSliceSizeOrThreadCount) {
    const Placement& place = GetParam();
    const std::array<Rect, 4> parts{{{0, 0, 8, 20}, {8, 0, 12, 8}, {8, 12, 12, 20}, {12, 0, 20, 20}}};
    const std::unique_ptr<IJobRunner> pool = MakeThreadPool(3);
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    std::set<std::vector<float>> routes;
    do {
        Database database;
        for (const std::size_t part : order) {
            ASSERT_TRUE(database.AddNavData(SceneBuilder(place).Floor(parts[part]).Build()));
            if (order[0] % 2 == 0) database.Update();
        }
        database.Update();
        for (const std::uint64_t slice : {std::uint64_t{1}, std::uint64_t{3}, kUnlimitedSteps}) {
            QueryQueue queue;
            std::array searches{ExactSearch(database, place.At(2, 10), place.At(18, 10)),
                                ExactSearch(database, place.At(2, 10), place.At(18, 10))};
            for (AStarQuery<>& search : searches) ASSERT_TRUE(queue.Push(search));
            while (queue.GetSize() != 0) queue.Update({slice}, order[1] % 2 == 0 ? pool.get() : nullptr);
            EXPECT_NEAR(searches[0].GetPath().Cost(), 16.649, 0.02);
            for (const AStarQuery<>& search : searches) routes.insert(CoordinatesOf(search.GetPath()));
        }
    } while (std::ranges::next_permutation(order).found);
    EXPECT_EQ(routes.size(), 1U);
}

TEST(QueryQueue, FinishesTheSameInTheSameUpdatesOnAnyNumberOfThreads) {
    const auto run = [](IJobRunner* jobs) {
        Database database(Slalom(), {.useLandmarks = false});
        const LinkId link = *database.GetNavGraph().AddLink({{52, 0, 10}, {57, 0, 10}});
        std::vector<AStarQuery<>> searches = SlalomSearches(database, 300);
        std::vector<std::tuple<int, std::size_t, std::vector<float>>> log;
        QueryQueue queue;
        int tick = 0;
        for (std::size_t index = 0; index < searches.size(); ++index) {
            const auto note = [&, index](IQuery&) {
                log.emplace_back(tick, index, CoordinatesOf(searches[index].GetPath()));
            };
            EXPECT_TRUE(queue.Push(searches[index], note, static_cast<int>(index % 3)));
        }
        for (; queue.GetSize() != 0; ++tick) {
            EXPECT_TRUE(database.GetNavGraph().SetLinkEnabled(link, tick % 2 == 0));
            database.Update();
            queue.Update({7000}, jobs);
        }
        EXPECT_GT(tick, 3);
        return log;
    };
    const auto alone = run(nullptr);
    EXPECT_EQ(alone.size(), 300U);
    EXPECT_EQ(run(MakeThreadPool(2).get()), alone);
    EXPECT_EQ(run(MakeThreadPool(5).get()), alone);
}

TEST_P(Slicing, KeepsBudgetsAndFinishesSearchesInAWorldThatChangesEveryFrame) {
    const Placement& place = GetParam();
    Database database(Slalom(place));
    const auto crateAt = [&](int update) {
        return BoxObstacle{.position = place.At(2.5, 2 + update % 3), .cutsMesh = true};
    };
    const ObstacleId crate = *database.AddObstacle(crateAt(0));
    std::array searches{ExactSearch(database, place.At(2, 6), place.At(118, 10)),
                        ExactSearch(database, place.At(3, 6), place.At(98, 10))};
    QueryQueue queue;
    for (AStarQuery<>& search : searches) {
        ASSERT_TRUE(queue.Push(search, [&](IQuery&) {
            const Path path = search.GetPath();
            search.PerformQueryBlocking();
            EXPECT_NEAR(path.Cost(), search.GetPath().Cost(), 0.01) << "it is right for the ground as it is";
            EXPECT_EQ(search.GetResult(), PathResult::Found);
        }));
    }
    constexpr std::uint64_t kSteps = 10;
    std::uint64_t held = 0;
    std::uint64_t longestHold = 0;
    int holds = 0;
    for (int update = 1; queue.GetSize() != 0 && update < 5000; ++update) {
        ASSERT_TRUE(database.SetObstacle(crate, crateAt(update)));
        database.Update({.editSteps = 1000});
        held = database.GetUpdateStats().wereEditsHeld ? held + 1 : 0;
        holds += held == 1 ? 1 : 0;
        longestHold = std::max(longestHold, held);
        EXPECT_LE(queue.Update({kSteps}), kSteps);
    }
    EXPECT_EQ(queue.GetSize(), 0U);
    EXPECT_EQ(holds, 2) << "edits get their turn between the two";
    EXPECT_LE(longestHold, 1 + std::max(searches[0].GetStepCount(), searches[1].GetStepCount()) / kSteps);
    database.Update({.editSteps = 1000});
    EXPECT_FALSE(database.HasPendingEdits());
}

TEST(QueryQueue, HoldsNoEditsForASearchThatNobodyRuns) {
    Database database(Slalom());
    AStarQuery<> search = ExactSearch(database, {2, 0, 10}, {118, 0, 10});
    QueryQueue queue;
    ASSERT_TRUE(queue.Push(search));
    int edits = 0;
    const auto isHeld = [&] {
        EXPECT_TRUE(database.AddTagVolume({PrismOver({}, {1, 9, 3, 11 + 0.1 * ++edits}), "puddle"}));
        database.Update({.editSteps = 1000});
        return database.GetUpdateStats().wereEditsHeld;
    };
    while (!isHeld() && edits < 10) queue.Update({5});
    EXPECT_EQ(edits, 4) << "a start and two restarts come first";
    queue.Update({0});
    EXPECT_FALSE(isHeld());
    queue.Update({5});
    EXPECT_TRUE(isHeld());
    EXPECT_FALSE(isHeld());
}

TEST(QueryQueue, FinishesASearchWhoseDatabaseAppliesAllEditsInEveryFrame) {
    Database database(Slalom());
    AStarQuery<> search = ExactSearch(database, {2, 0, 10}, {118, 0, 10});
    QueryQueue queue;
    ASSERT_TRUE(queue.Push(search));
    int updates = 0;
    for (; queue.Contains(search) && updates < 10; ++updates) {
        ASSERT_TRUE(database.AddTagVolume({PrismOver({}, {1, 9, 3, 11.0 + updates}), "puddle"}));
        database.Update();
        queue.Update({5});
    }
    EXPECT_EQ(updates, 5) << "a start, two restarts, and two holds that were not heeded";
    EXPECT_EQ(search.GetPath(), *CheckedPath(database, {2, 0, 10}, {118, 0, 10}));
    EXPECT_EQ(search.GetResult(), PathResult::Found);
}

TEST(QueryQueue, LetsASearchCarryOnPastEditsThatItHasNotRead) {
    Database database(
        SceneBuilder(Placement{}).Floor({0, 0, 200, 20}, {}, 0, 1).Hole({10, 2, 11, 18}).Build());
    AStarQuery<> search = ExactSearch(database, {2, 0, 10}, {20, 0, 10});
    search.Advance(1);
    ASSERT_EQ(search.GetStatus(), QueryStatus::Running);
    ASSERT_TRUE(database.AddTagVolume(TagVolume::Hole(PrismOver({}, {190, 5, 192, 7}))));
    database.Update();
    search.Advance(kUnlimitedSteps);
    EXPECT_NEAR(search.GetPath().Cost(), std::hypot(8, 8) + 1 + std::hypot(9, 8), 0.02);
}

TEST(QueryQueue, KeepsToItsBudgetAndServesTheUrgentFirst) {
    QueryQueue queue;
    std::array queries{CountdownQuery(25), CountdownQuery(25), CountdownQuery(25)};
    std::vector<int> order;
    const auto push = [&](int index, int priority) {
        EXPECT_TRUE(
            queue.Push(queries[index], [&order, index](IQuery&) { order.push_back(index); }, priority));
    };
    push(0, 0);
    push(1, 0);
    EXPECT_EQ(queue.Update({0}), 0U);
    EXPECT_EQ(queue.Update({10}), 10U);
    push(2, 1);
    for (int update = 0; update < 6; ++update) EXPECT_EQ(queue.Update({10}), 10U);
    EXPECT_EQ(queue.Update({10}), 5U);
    EXPECT_EQ(order, (std::vector{2, 0, 1}));
}

TEST(QueryQueue, StarvesNoQuery) {
    QueryQueue queue({.updatesPerPriority = 4});
    CountdownQuery humble;
    std::vector<CountdownQuery> urgent(100);
    ASSERT_TRUE(queue.Push(humble, {}, -1));
    std::size_t updates = 0;
    for (; queue.Contains(humble) && updates < urgent.size(); ++updates) {
        ASSERT_TRUE(queue.Push(urgent[updates], {}, 2));
        queue.Update({1});
    }
    EXPECT_EQ(updates, 3 * 4 + 1U);
}

TEST(QueryQueue, TakesOneSmallSliceWhenTimeIsUpAndLosesNoWork) {
    QueryQueue queue;
    std::vector<CountdownQuery> queries;
    queries.reserve(12);
    for (int index = 0; index < 12; ++index) queries.emplace_back(3000);
    for (CountdownQuery& query : queries) ASSERT_TRUE(queue.Push(query));
    std::uint64_t total = queue.Update({10000});
    while (queue.GetSize() != 0) {
        const std::uint64_t steps = queue.Update({.time = std::chrono::microseconds(0)});
        ASSERT_GT(steps, 0U);
        ASSERT_LE(steps, 128U);
        total += steps;
    }
    EXPECT_EQ(total, 12 * 3000U);
}

TEST(QueryQueue, SharesAFewMemoriesAmongTenThousandQueries) {
    QueryQueue queue({.maxActiveQueries = 4});
    std::vector<CountdownQuery> queries;
    queries.reserve(10000);
    for (int index = 0; index < 10000; ++index) {
        ASSERT_TRUE(queue.Push(queries.emplace_back(1 + index % 7 * 900), {}, index % 5));
        if (index % 10 == 0) queue.Update({3000});
    }
    queue.Update();
    std::set<const WorkingMemory*> memories;
    for (const CountdownQuery& query : queries) {
        ASSERT_EQ(query.GetStatus(), QueryStatus::Done);
        memories.insert(query.usedMemory);
    }
    EXPECT_EQ(memories.size(), 4U);
}

TEST(QueryQueue, LetsHandlersPushCancelAndDestroy) {
    QueryQueue queue;
    auto own = std::make_unique<CountdownQuery>();
    auto doomed = std::make_unique<CountdownQuery>();
    CountdownQuery cancelled;
    CountdownQuery pushed;
    const auto never = [](IQuery&) { ADD_FAILURE() << "its handler must not be called"; };
    ASSERT_TRUE(queue.Push(*own, [&](IQuery& query) {
        EXPECT_FALSE(queue.Contains(query));
        EXPECT_TRUE(queue.Cancel(cancelled));
        EXPECT_TRUE(queue.Push(pushed) && queue.Push(query, never));
        EXPECT_EQ(queue.Update(), 0U);
        doomed.reset();
        own.reset();
    }));
    ASSERT_TRUE(queue.Push(*doomed, never) && queue.Push(cancelled, never));
    EXPECT_EQ(queue.Update(), 3U);
    EXPECT_EQ(queue.GetSize(), 1U);
    EXPECT_EQ(queue.Update(), 1U);
    EXPECT_EQ(pushed.GetStatus(), QueryStatus::Done);
}

TEST(QueryQueue, NeverHoldsAQueryTwiceOrAfterItsEnd) {
    CountdownQuery query(100);
    CountdownQuery left(100);
    AStarQuery<> blank;
    {
        QueryQueue queue;
        QueryQueue other;
        EXPECT_EQ(queue.Push(blank).GetError().code, ErrorCode::WrongState);
        ASSERT_TRUE(queue.Push(query));
        EXPECT_EQ(other.Push(query).GetError().code, ErrorCode::WrongState);
        EXPECT_FALSE(other.Cancel(query));
        queue.Update({10});
        EXPECT_TRUE(queue.Cancel(query));
        EXPECT_EQ(query.GetStatus(), QueryStatus::Cancelled);

        ASSERT_TRUE(queue.Push(query));
        const CountdownQuery moved = std::move(query);
        EXPECT_EQ(queue.Update(), 0U);
        ASSERT_TRUE(queue.Push(left));
    }
    EXPECT_EQ(left.GetStatus(), QueryStatus::Cancelled);
}

TEST(QueryQueue, AllocatesNothingOnceWarm) {
    const Database database(Slalom());
    std::vector<AStarQuery<>> searches = SlalomSearches(database, 50);
    QueryQueue queue;
    std::size_t finished = 0;
    std::size_t allocations = 0;
    for (int round = 0; round < 2; ++round) {
        const std::size_t before = AllocationCount();
        for (AStarQuery<>& search : searches)
            ASSERT_TRUE(queue.Push(search, [&finished](IQuery&) { ++finished; }));
        while (queue.GetSize() != 0) queue.Update({3000});
        allocations = AllocationCount() - before;
    }
    EXPECT_EQ(finished, 100U);
    EXPECT_EQ(allocations, 0U);
}

TEST(QueryBatch, GivesTheBlockingAnswersOnSeveralThreads) {
    const Database database(Slalom());
    std::vector<AStarQuery<>> searches = SlalomSearches(database, 500);
    const std::unique_ptr<IJobRunner> pool = MakeThreadPool(3);
    QueryBatch batch(pool.get());
    batch.Perform(searches);
    for (const AStarQuery<>& search : searches) {
        ASSERT_EQ(search.GetResult(), PathResult::Found);
        EXPECT_EQ(search.GetPath(), *CheckedPath(database, search.GetStartPos(), search.GetDestPos()));
    }

    RayCanGoQuery<> ray;
    ray.BindToDatabase(&database);
    ray.Initialize({2, 0, 10}, {7, 0, 10});
    CountdownQuery countdown(5000);
    batch.Perform(std::array<IQuery*, 2>{&ray, &countdown});
    EXPECT_EQ(ray.GetResult(), RayResult::Blocked);
    EXPECT_EQ(countdown.GetStatus(), QueryStatus::Done);
}

}  // namespace
}  // namespace wend::test
