#include <gtest/gtest.h>

#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "support/stage.h"
#include "wend/wend.h"

namespace wend::test {
namespace {

/// Is the profiler for as long as it lives.
class ZoneWatch {
public:
    ZoneWatch() { Must(SetProfiler({&Begin, &End, this})); }
    ~ZoneWatch() {
        EXPECT_TRUE(SetProfiler({}));
        for (const auto& [thread, zones] : open_) EXPECT_TRUE(zones.empty());
    }
    ZoneWatch(const ZoneWatch&) = delete;
    ZoneWatch& operator=(const ZoneWatch&) = delete;

    /// The zones that were seen, each as "outer > inner".
    [[nodiscard]] bool Saw(const std::string& nesting) const { return seen_.contains(nesting); }
    [[nodiscard]] std::uint64_t Count() const { return count_; }

private:
    static std::uint64_t Begin(void* context, const char* name) {
        auto& self = *static_cast<ZoneWatch*>(context);
        const std::scoped_lock lock(self.mutex_);
        auto& open = self.open_[std::this_thread::get_id()];
        self.seen_.insert(open.empty() ? name : open.back().first + " > " + name);
        return open.emplace_back(name, ++self.count_).second;
    }
    static void End(void* context, std::uint64_t zone) {
        auto& self = *static_cast<ZoneWatch*>(context);
        const std::scoped_lock lock(self.mutex_);
        auto& open = self.open_[std::this_thread::get_id()];
        ASSERT_FALSE(open.empty());
        EXPECT_EQ(open.back().second, zone);
        open.pop_back();
    }

    std::mutex mutex_;
    std::map<std::thread::id, std::vector<std::pair<std::string, std::uint64_t>>> open_;
    std::set<std::string> seen_;
    std::uint64_t count_ = 0;
};

/// Is the logger for as long as it lives.
struct LogWatch {
    explicit LogWatch(LogLevel least) {
        const auto write = [](void* context, LogLevel level, const char* line) {
            static_cast<LogWatch*>(context)->lines.push_back(std::string(ToString(level)) + ": " + line);
        };
        SetLogger({write, this, least});
    }
    ~LogWatch() { SetLogger({}); }
    LogWatch(const LogWatch&) = delete;
    LogWatch& operator=(const LogWatch&) = delete;

    std::vector<std::string> Take() { return std::exchange(lines, {}); }

    std::vector<std::string> lines;
};

using LogLines = std::vector<std::string>;

/// Two yards that nothing joins.
NavData TwoYards() {
    NavDataBuilder builder;
    builder.SetAgentShape({.radius = 0.5F});
    builder.AddPolygon({{0, 0, 0}, {0, 0, 40}, {40, 0, 40}, {40, 0, 0}});
    builder.AddPolygon({{50, 0, 0}, {50, 0, 10}, {60, 0, 10}, {60, 0, 0}});
    return Must(builder.Build());
}

TEST(Profiler, SeesThePhasesOfAnUpdateInsideOneAnother) {
    const ZoneWatch zones;
    World world;
    Database& database = world.CreateDatabase(TwoYards());
    Navigator navigator(Must(world.AddBot({.position = {1, 0, 1}, .updatesPosition = true})));
    Must(navigator.MoveTo({30, 0, 30}));
    Must(database.AddObstacle(CylinderObstacle{{20, 0, 5}, 1, 2}));
    for (int tick = 0; tick < 3; ++tick) Must(world.Update(0.1F));
    for (const char* nesting :
         {"Wend build", "Wend world", "Wend world > Wend database", "Wend database > Wend edits",
          "Wend database > Wend upkeep", "Wend world > Wend queue", "Wend queue > Wend path",
          "Wend world > Wend bots", "Wend bots > Wend following", "Wend bots > Wend passages",
          "Wend bots > Wend avoidance", "Wend world > Wend signals", "Wend world > Wend navigators"})
        EXPECT_TRUE(zones.Saw(nesting)) << nesting;
}

TEST(Profiler, SeesJobsOnTheirThreads) {
    const ZoneWatch zones;
    World world({.threads = 3});
    world.CreateDatabase(TwoYards());
    for (int row = 1; row < 20; ++row) {
        for (int column = 1; column < 20; ++column)
            Must(world.AddBot(
                {.position = Vec3f{static_cast<float>(row), 0, static_cast<float>(column)} * 2}));
    }
    Must(world.Update(0.1F));
    EXPECT_TRUE(zones.Saw("Wend job") || zones.Saw("Wend avoidance > Wend job"));
}

TEST(Profiler, ThatAHandlerRemovesStillHearsTheEndsOfItsZones) {
    const ZoneWatch zones;
    World world;
    world.CreateDatabase(TwoYards());
    Navigator navigator(Must(world.AddBot({.position = {1, 0, 1}, .updatesPosition = true})));
    navigator.SetOnFinished([](Navigator& /*finished*/) { Must(SetProfiler({})); });
    Must(navigator.MoveTo({2, 0, 1}));
    for (int tick = 0; tick < 50; ++tick) Must(world.Update(0.1F));
    ASSERT_EQ(navigator.GetState(), NavigatorState::Arrived);
    const std::uint64_t count = zones.Count();
    Must(world.Update(0.1F));
    EXPECT_EQ(zones.Count(), count);
}

TEST(Profiler, NeedsBothFunctions) {
    const Status refused = SetProfiler({.endZone = [](void* /*context*/, std::uint64_t /*zone*/) {}});
    EXPECT_EQ(refused.GetError().message, "a profiler needs both beginZone and endZone");
}

TEST(Logger, HearsOfSectorsLinksAndSizesIfItAsks) {
    LogWatch log(LogLevel::Info);
    Database database;
    const SectorId sector = Must(database.AddNavData(TwoYards()));
    Must(database.GetNavGraph().AddLink({.from = {1, 0, 1}, .to = {100, 0, 2.5F}}));
    database.Update();
    EXPECT_EQ(log.Take(), (LogLines{"info: sector 0 comes in with 4 triangles",
                                    "info: the end of a link waits for a floor at (100, 0, 2.5)"}));
    Must(database.ForBody({.radius = 1.5F}));
    ASSERT_EQ(log.lines.size(), 1U);
    EXPECT_TRUE(log.Take().front().starts_with("info: making the ground for a body of radius 1.5 m"));
    Must(database.RemoveNavData(sector));
    database.Update();
    EXPECT_EQ(log.Take(),
              (LogLines{"info: sector 0 goes", "info: the end of a link waits for a floor at (1, 0, 1)"}));
}

TEST(Logger, IsWarnedOfBotsThatFailThoughTheyHaveNoSignals) {
    LogWatch log(LogLevel::Warning);
    World world;
    world.CreateDatabase(TwoYards());
    Navigator navigator(Must(world.AddBot({.position = {1, 0, 1}, .updatesPosition = true})));
    const Bot held = Must(world.AddBot({.position = {5, 0, 5}}));
    Must(held.RequestPath({55, 0, 5}));
    Must(world.Update(0.1F));
    EXPECT_EQ(log.Take(), LogLines{"warning: bot 1 found no path from (5, 0, 5): unreachable"});
    Must(held.RequestPath({56, 0, 5}));
    Must(world.Update(0.1F));
    EXPECT_EQ(log.Take(), LogLines{});

    Must(held.RequestPath({30, 0, 5}));
    for (int tick = 0; tick < 100; ++tick) Must(world.Update(0.1F));
    EXPECT_EQ(log.Take(), LogLines{"warning: bot 1 is stuck at (5, 0, 5)"});

    Must(navigator.MoveTo({500, 0, 500}));
    for (int tick = 0; tick < 400 && navigator.GetState() != NavigatorState::Failed; ++tick)
        Must(world.Update(0.1F));
    EXPECT_EQ(log.Take(), (LogLines{"warning: bot 0 found no path from (1, 0, 1): goal_outside",
                                    "warning: the navigator of bot 0 failed with goal_outside: " +
                                        navigator.GetReason()}));
}

}  // namespace
}  // namespace wend::test
