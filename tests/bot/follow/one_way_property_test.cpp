// Bots in random worlds with one-way borders arrive in time, and never make a forbidden transition.
#include <gtest/gtest.h>

#include "bot/bot_access.h"
#include "support/one_way_world.h"
#include "support/stage.h"
#include "wend/bot/navigator.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(OneWayWorlds);

struct Conditions {
    bool isMovedByGame = false;
    bool hasEdits = false;
    bool hasNavigators = false;
    int crowd = 1;
};

class Outing {
public:
    Outing(int seed, const Placement& placement, const Conditions& conditions)
        : world_(seed, placement), stage_(placement, world_.Build()), conditions_(conditions) {}

    /// Sends bots off together, and sees them to their goals. Returns how many.
    int Run() {
        stage_.tick = std::array{0.05F, 0.1F, 0.02F}.at(world_.random.Below(3));
        const float speed = std::array{1.5F, 4.0F}.at(world_.random.Below(2));
        float longest = 0;
        for (int tries = 0; tries < 40 && std::ssize(stage_.bots) < conditions_.crowd; ++tries)
            longest = std::max(longest, Send(speed));
        const double allowed = conditions_.crowd > 1 ? 30 + 3 * longest / speed : 3 + 1.5 * longest / speed;
        EXPECT_TRUE(stage_.RunUntil(allowed, [&] { return !CheckSteps() || stage_.HaveAllArrived(); }))
            << Describe();
        const auto count = static_cast<int>(stage_.bots.size());
        navigators_.clear();
        for (const Bot& bot : std::exchange(stage_.bots, {})) Must(stage_.world.RemoveBot(bot));
        places_.clear();
        return count;
    }

private:
    /// The length of the new bot's route, or zero if it has none and is not sent.
    float Send(float speed) {
        const Vec3f from = world_.RandomPoint();
        const Vec3f to = world_.RandomPoint();
        const FoundPath path = FindPath<OneWayLogic>(stage_.database, from, to, &world_.prices);
        if (!path) return 0;
        const Bot bot = stage_.bots.emplace_back(
            Must(stage_.world.AddBot({.position = from,
                                      .profile = ProfileOf<OneWayLogic>(&world_.prices),
                                      .settings = {.radius = 0.25F, .maxSpeed = speed},
                                      .updatesPosition = !conditions_.isMovedByGame})));
        if (conditions_.hasNavigators) {
            Must(navigators_.emplace_back(std::make_unique<Navigator>(bot))->MoveTo(to));
        } else {
            EXPECT_EQ(bot.RequestPathBlocking(to), PathResult::Found);
        }
        places_.push_back({from});
        return path->Length();
    }

    bool CheckSteps() {
        for (std::size_t index = 0; index < places_.size(); ++index) {
            const Bot& bot = stage_.bots[index];
            // The game's position may be a little off the bot's point on the mesh.
            const PathPoint place{detail::SearchStart(*detail::RecordOf(bot)).position, bot.GetTriangle()};
            const PathPoint last = std::exchange(places_[index], place);
            if (last.triangle == place.triangle ||
                (conditions_.hasEdits && !stage_.database.GetTriangle(last.triangle)))
                continue;
            const ::testing::AssertionResult isFair = world_.IsFairStep(stage_.database, last, place);
            EXPECT_TRUE(isFair);
            if (!isFair) return false;
        }
        if (conditions_.hasEdits && world_.random.Below(3) == 0) Edit();
        return true;
    }

    void Edit() {
        if (volume_) Must(stage_.database.RemoveTagVolume(volume_));
        volume_ =
            volume_ ? VolumeId{} : Must(stage_.database.AddTagVolume(world_.IdleVolume(stage_.database)));
    }

    [[nodiscard]] std::string Describe() const {
        std::string text;
        for (const Bot& bot : stage_.bots) {
            if (bot.GetState() == BotState::Arrived) continue;
            const Vec2f at = stage_.Local(bot.GetPosition());
            text += std::string(ToString(bot.GetState())) + " at " + std::to_string(at.x) + "," +
                    std::to_string(at.z) + "; ";
        }
        return text;
    }

    OneWayWorld world_;
    Stage stage_;
    Conditions conditions_;
    std::vector<std::unique_ptr<Navigator>> navigators_;
    std::vector<PathPoint> places_;
    VolumeId volume_;
};

void SendBotsAbout(const Placement& placement, Conditions conditions, int trips) {
    int sent = 0;
    for (int seed = 0; std::cmp_less(seed, SeedCount(8)); ++seed) {
        for (const bool isMovedByGame : {false, true}) {
            conditions.isMovedByGame = isMovedByGame;
            Outing outing(seed, placement, conditions);
            for (int trip = 0; trip < trips; ++trip) {
                SCOPED_TRACE(testing::Message() << "world " << seed << ", moved by the game " << isMovedByGame
                                                << ", trip " << trip);
                sent += outing.Run();
            }
        }
    }
    EXPECT_GE(sent, 12 * trips * conditions.crowd);
    testing::Test::RecordProperty("bots", sent);
}

TEST_P(OneWayWorlds, LoneBotsKeepToTheirRoutes) {
    SendBotsAbout(GetParam(), {}, 6);
}

TEST_P(OneWayWorlds, BotsKeepTheirSidesThroughEdits) {
    SendBotsAbout(GetParam(), {.hasEdits = true}, 2);
}

TEST_P(OneWayWorlds, NavigatorsKeepTheSidesOfTheirPlans) {
    SendBotsAbout(GetParam(), {.hasNavigators = true}, 3);
}

TEST_P(OneWayWorlds, CrowdsPushNobodyOverABorder) {
    SendBotsAbout(GetParam(), {.crowd = 8}, 1);
}

}  // namespace
}  // namespace wend::test
