// A game's allocator, in scenes that stream.
#include <gtest/gtest.h>

#include <deque>

#include "core/random.h"
#include "support/allocations.h"
#include "support/counting_allocator.h"
#include "support/scratch_folder.h"
#include "support/stage.h"
#include "wend/bot/signals.h"
#include "wend/wend.h"

namespace wend::test {
namespace {

struct ShunsMud : TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(void* /*data*/, const NavTag& tag, float* costMultiplier) {
        if (tag.Is("mud")) *costMultiplier = 3;
        return true;
    }
};

struct StreamingScene {
    const char* name;
    int side;  ///< Of a sector, in metres.
    int bots;
    bool isVaried;  ///< With larger bodies, carts, a cost map and signals.
};

/// A row of sectors with stumps and mud. Three are loaded at a time, and bots walk from one end of those to
/// the other.
class StreamingGame {
public:
    static constexpr int kSectors = 6;

    explicit StreamingGame(const StreamingScene& scene) : scene_(scene) {
        for (int sector = 0; sector < kSectors; ++sector) {
            const double left = sector * scene.side;
            SceneBuilder plan({});
            plan.Floor({left, 0, left + scene.side, scene.side + 0.0}, {}, 0, 8);
            plan.Paint({left + 4, 0, left + 7, scene.side - 6.0}, "mud");
            for (int x = 1; x < scene.side; x += 8) {
                for (int z = 1; z < scene.side; z += 8) plan.Hole({left + x, z + 0.0, left + x + 2, z + 2.0});
            }
            files_.push_back(folder_.PathOf(std::to_string(sector) + ".wnav"));
            Must(SaveNavData(plan.Build(), files_.back()));
        }
        navigators_.reserve(static_cast<std::size_t>(scene.bots));
    }

    /// Calls `look` after each sector's time.
    void Play(World& world, const std::function<void()>& look) {
        Database& database = world.CreateDatabase();
        ThreatCostMap threats;
        if (scene_.isVaried) threats.BindToDatabase(&database);
        std::deque<SectorId> loaded;
        for (int sector = 0; sector < kSectors; ++sector) {
            loaded.push_back(Must(database.AddNavData(Must(LoadNavData(files_[sector])))));
            if (sector < 2) continue;
            const Vec3f corner = PlaceIn(sector) - Vec3f{0, 1, 0};
            Must(database.AddTagVolume({Prism::FromBox({corner, corner + Vec3f{3, 2, 3}}), "mud"}));
            Must(database.AddObstacle(CylinderObstacle{PlaceIn(sector - 1), 0.4F, 2}));
            Must(database.GetNavGraph().AddLink({.from = PlaceIn(sector), .to = PlaceIn(sector - 1)}));
            Must(threats.SetThreats(std::array{Threat{.position = PlaceIn(sector), .radius = 8}}));
            database.Update();
            if (sector == 2) AddBots(world);
            for (Navigator& navigator : navigators_) Must(navigator.MoveTo(PlaceIn(sector - 1)));
            for (int tick = 0; tick < 150; ++tick) Must(world.Update(0.1F));
            look();
            if (sector > 2) Must(database.RemoveNavData(loaded[sector - 3]));
        }
        navigators_.clear();
    }

private:
    Vec3f PlaceIn(int sector) {
        const auto lane = static_cast<int>(random_.Below(static_cast<std::uint32_t>(scene_.side / 8)));
        return {static_cast<float>(sector * scene_.side + 8 * lane) + random_.Between(4.5F, 7.5F), 0,
                random_.Between(2, static_cast<float>(scene_.side) - 2)};
    }

    void AddBots(World& world) {
        const auto profile = std::make_shared<NavigationProfile<ShunsMud>>();
        for (int index = 0; index < scene_.bots; ++index) {
            BotDesc desc{.position = PlaceIn(index % 2), .profile = profile, .updatesPosition = true};
            desc.settings.maxSpeed = 5;
            if (scene_.isVaried && index % 10 == 1) desc.settings.radius = 0.9F;
            if (scene_.isVaried && index == 2) desc.settings.turnRadius = 2;
            const Bot bot = Must(world.AddBot(desc));
            if (scene_.isVaried) bot.GetSignals()->Arrived.connect([](const BotEvent& /*event*/) {});
            navigators_.emplace_back(bot);
        }
    }

    StreamingScene scene_;
    ScratchFolder folder_;
    std::vector<std::string> files_;
    std::vector<Navigator> navigators_;
    detail::Random random_{7};
};

class GamesAllocator : public testing::TestWithParam<StreamingScene> {};

TEST_P(GamesAllocator, GivesNearlyEveryByteAndAgreesWithTheStatistics) {
    StreamingGame game(GetParam());
    const CountingAllocator allocator;
    const std::size_t before = AllocatedBytes();
    World world;
    game.Play(world, [&] {
        const WorldStats stats = world.GetUpdateStats();
        const std::size_t counted =
            stats.edits.bytes + stats.upkeep.bytes + stats.planning.bytes + stats.bots.bytes;
        EXPECT_NEAR(static_cast<double>(counted) / static_cast<double>(allocator.BytesInUse()), 1, 0.05);
    });
    const auto elsewhere = static_cast<double>(AllocatedBytes() - before - allocator.BytesTaken());
    EXPECT_LT(elsewhere, 0.01 * static_cast<double>(allocator.BytesGiven()));
}

INSTANTIATE_TEST_SUITE_P(Streaming, GamesAllocator,
                         testing::Values(StreamingScene{"Tiny", 16, 3, false},
                                         StreamingScene{"Crowded", 32, 100, false},
                                         StreamingScene{"Wide", 96, 20, false},
                                         StreamingScene{"Varied", 32, 30, true}),
                         [](const auto& scene) { return scene.param.name; });

void ExpectAllCounted(const World& world, const CountingAllocator& allocator, const char* when) {
    EXPECT_NEAR(static_cast<double>(world.GetMemoryUsage()) / static_cast<double>(allocator.BytesInUse()), 1,
                0.05)
        << when;
}

NavData Yard(double side) {
    SceneBuilder plan({});
    plan.Floor({0, 0, side, side});
    for (int x = 1; x < side; x += 4) {
        for (int z = 1; z < side; z += 4) plan.Hole({x + 0.0, z + 0.0, x + 1.0, z + 1.0});
    }
    return plan.Build();
}

struct ByThreat : TraverseLogicWithCostPerTriangle<> {
    using UserData = const ThreatCostMap;
    static bool CanTraverseNavTriangle(UserData* map, NavTriangle triangle, float* costMultiplier) {
        *costMultiplier = map->GetCostMultiplier(triangle);
        return true;
    }
};

TEST(Statistics, AgreeWithTheAllocatorInATinyWorldAndWhileEditsAndUpkeepWait) {
    const CountingAllocator allocator;
    World world;
    Database& database = world.CreateDatabase();
    const SectorId first = Must(database.AddNavData(Yard(4)));
    database.Update();
    ExpectAllCounted(world, allocator, "with one small sector");
    Must(database.RemoveNavData(first));
    Must(database.AddNavData(Yard(64)));
    ExpectAllCounted(world, allocator, "with a sector in the queue");

    ThreatCostMap threats;
    threats.BindToDatabase(&database);
    database.Update();
    Must(threats.SetThreats(std::array{Threat{.position = {31, 0, 31}}}));
    for (int tick = 0; tick < 40; ++tick) {
        Must(world.Update(0.1F));
        EXPECT_EQ(FindPath<ByThreat>(database, {0.5F, 0, 0.5F}, {63, 0, 63}, &threats).result,
                  PathResult::Found);
        ExpectAllCounted(world, allocator, "while landmarks are made");
    }
}

TEST(Statistics, IncludeAGridAndItsPlanners) {
    const CountingAllocator allocator;
    World world;
    WalkGrid grid = Must(WalkGrid::Create({.width = 300, .height = 300}));
    EXPECT_GT(grid.GetMemoryUsage(), 300U * 300U);
    Must(grid.BindToDatabase(&world.CreateDatabase()));
    world.GetDatabase()->Update();
    ExpectAllCounted(world, allocator, "with a grid");
    Navigator navigator(Must(world.AddBot({.position = {1.5F, 0, 1.5F}, .updatesPosition = true})));
    navigator.SetPlanner(MakeGridPlanner(grid));
    Must(navigator.MoveTo({290.5F, 0, 200.5F}));
    ExpectAllCounted(world, allocator, "with a planner");
}

TEST(AllocatorOnThreads, GetsEveryBlockBack) {
    StreamingGame game({"", 32, 140, false});
    const CountingAllocator allocator;
    World world({.threads = 3});
    game.Play(world, [&] { EXPECT_GT(allocator.BytesInUse(), 100'000U); });
}

}  // namespace
}  // namespace wend::test
