// What GetMemoryUsage() says, against what the heap says.
#include <gtest/gtest.h>

#include "core/random.h"
#include "support/allocations.h"
#include "support/stage.h"
#include "wend/wend.h"

namespace wend::test {
namespace {

/// Watches the heap and a count of it grow.
class HeapWatch {
public:
    explicit HeapWatch(std::function<std::size_t()> count) : count_(std::move(count)) {}

    /// Since the last call. The heap also has some bytes beside each block, and a few blocks in a cache.
    void ExpectSameGrowth(const char* what) {
        const auto heap = static_cast<double>(HeapInUse());
        const auto counted = static_cast<double>(count_());
        EXPECT_GT(heap - heap_, 100'000) << what << " is too small to tell";
        EXPECT_NEAR((counted - counted_) / (heap - heap_), 1, 0.15) << what;
        heap_ = heap;
        counted_ = counted;
    }

private:
    std::function<std::size_t()> count_;
    double counted_ = static_cast<double>(count_());
    double heap_ = static_cast<double>(HeapInUse());
};

/// 100 by 100, with a stump in each square of 4 and a strip of mud.
NavData Stumps() {
    SceneBuilder plan({});
    plan.Floor({0, 0, 100, 100}, {}, 0, 4).Paint({48, 0, 52, 100}, "mud");
    for (int x = 1; x < 100; x += 4) {
        for (int z = 1; z < 100; z += 4) plan.Hole({x + 0.0, z + 0.0, x + 1.0, z + 1.0});
    }
    return plan.Build();
}

Vec3f ClearOfStumps(detail::Random& random) {
    return {4.0F * static_cast<float>(random.Below(25)) + 3, 0, random.Between(1, 99)};
}

TEST(MemoryUsage, OfAWorldGrowsAsTheHeapDoes) {
    const std::vector<std::byte> file = EncodeNavData(Stumps());
    std::vector<Navigator> navigators;
    navigators.reserve(300);
    detail::Random random(1);
    World world;
    ThreatCostMap threats;
    HeapWatch watch([&] { return world.GetMemoryUsage(); });
    Database& database = world.CreateDatabase(Must(DecodeNavData(file)), {.useLandmarks = false});
    watch.ExpectSameGrowth("a sector");

    for (int link = 0; link < 500; ++link) {
        const Vec3f from = ClearOfStumps(random);
        Must(database.GetNavGraph().AddLink({.from = from, .to = from + Vec3f{0.5F, 0, 0}}));
    }
    database.Update();
    watch.ExpectSameGrowth("links");

    for (int volume = 0; volume < 300; ++volume) {
        const Vec3f low = ClearOfStumps(random) - Vec3f{0, 1, 0};
        Must(database.AddTagVolume({Prism::FromBox({low, low + Vec3f{0.5F, 2, 0.5F}}), "mud"}));
    }
    database.Update();
    watch.ExpectSameGrowth("volumes");

    threats.BindToDatabase(&database);
    Must(threats.SetMaxEdgeLength(1));
    Must(threats.SetThreats(std::array{Threat{.position = {51, 0, 51}, .radius = 45}}));
    database.Update();
    watch.ExpectSameGrowth("a cost map");

    for (int bot = 0; bot < 300; ++bot) {
        const Vec3f start = ClearOfStumps(random);
        Navigator& navigator =
            navigators.emplace_back(Must(world.AddBot({.position = start, .updatesPosition = true})));
        navigator.SetPlanner(MakeDirectPlanner());
        Must(navigator.MoveTo({start.x, 0, 100 - start.z}));
    }
    Must(world.Update(0.1F, {.database = {.upkeepSteps = 0}}));
    watch.ExpectSameGrowth("bots");

    const WorldStats stats = world.GetUpdateStats();
    EXPECT_EQ(stats.edits.bytes + stats.upkeep.bytes + stats.planning.bytes + stats.bots.bytes,
              world.GetMemoryUsage());
}

TEST(MemoryUsage, OfAQueueGrowsAsTheHeapDoes) {
    const Database database(Stumps(), {.useLandmarks = false});
    std::vector<RandomPointQuery<>> questions(3000);
    QueryQueue queue;
    HeapWatch watch([&] { return queue.GetMemoryUsage(); });
    for (RandomPointQuery<>& question : questions) {
        question.BindToDatabase(&database);
        question.InitializeWithinCost(1, {3, 0, 3}, queue.GetSize() < 8 ? 150 : 1);
        Must(queue.Push(question));
    }
    watch.ExpectSameGrowth("waiting queries");
    queue.Update();
    watch.ExpectSameGrowth("working memories");

    const Prices prices{{{"mud", 3}}};
    RandomPointQuery<PricedByTag> priced;
    priced.BindToDatabase(&database);
    priced.SetTraverseLogicUserData(&prices);
    priced.InitializeWithinCost(1, {3, 0, 3}, 150);
    Must(queue.Push(priced));
    queue.Update();
    watch.ExpectSameGrowth("a search over unequal costs");

    AStarQuery<PricedByTag> path;
    path.BindToDatabase(&database);
    path.SetTraverseLogicUserData(&prices);
    path.Initialize({3, 0, 3}, {100, 0, 100});
    Must(queue.Push(path));
    queue.Update();
    watch.ExpectSameGrowth("a search for a path");
}

}  // namespace
}  // namespace wend::test
