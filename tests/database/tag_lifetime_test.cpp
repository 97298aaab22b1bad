// Tags that nothing uses any more are freed, and their ids and addresses serve others.
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "support/live_ground.h"
#include "support/scene_builder.h"
#include "support/stage.h"
#include "wend/query/astar_query.h"
#include "wend/query/prepare_costs.h"
#include "wend/world/world.h"

namespace wend::test {
namespace {

NavTag Numbered(const char* name, std::uint32_t number) {
    return {name, "", number};
}

/// Makes many tags come and go in a corner.
void ChurnTags(Database& database, std::uint32_t first, std::uint32_t count) {
    const VolumeId volume = *database.AddTagVolume({PlacedBox({}, {1, 1}, {2, 2}), "spark"});
    for (std::uint32_t number = first; number < first + count; ++number) {
        Must(database.SetTagVolumeTag(volume, Numbered("spark", number)));
        database.Update();
    }
    Must(database.RemoveTagVolume(volume));
    database.Update();
}

TEST(TagLifetime, NothingPilesUpHoweverTagsComeAndGo) {
    using Round = std::function<void(Database&, const NavTag&)>;
    const std::vector<Round> rounds{
        [](Database& database, const NavTag& tag) {
            const VolumeId volume = *database.AddTagVolume({PlacedBox({}, {5, 5}, {7, 7}), tag});
            database.Update();
            Must(database.RemoveTagVolume(volume));
        },
        [](Database& database, const NavTag& tag) { ChurnTags(database, tag.GetSmartObjectId(), 1); },
        [](Database& database, const NavTag& tag) {
            const LinkId link =
                *database.GetNavGraph().AddLink({.from = {1, 0, 1}, .to = {9, 0, 9}, .tag = tag});
            database.Update();
            Must(database.GetNavGraph().RemoveLink(link));
        },
        [](Database& database, const NavTag& tag) {
            const SectorId sector =
                *database.AddNavData(SceneBuilder({}).Floor({20, 0, 30, 20}, tag).Build());
            database.Update();
            Must(database.RemoveNavData(sector));
        }};
    for (const Round& round : rounds) {
        Database database(TiledSector({}, {0, 0}, {20, 20}, 1, 1), {.useLandmarks = false});
        std::size_t early = 0;
        for (std::uint32_t number = 1; number <= 400; ++number) {
            round(database, Numbered("fire", number));
            database.Update();
            if (number == 100) early = database.GetMemoryUsage();
        }
        EXPECT_LE(database.GetMemoryUsage(), early + early / 50);
        EXPECT_EQ(database.GetTags(), std::vector{NavTag()});
    }
}

TEST(TagLifetime, PreparedCostsDoNotPassToTheTagThatGetsTheirId) {
    Database database(TiledSector({}, {0, 0}, {20, 20}, 4, 4));
    const auto middle = [](const NavTag& tag) {
        return SceneBuilder({}).Floor({20, 0, 40, 10}, tag, 0, 5).Floor({20, 10, 40, 20}, {}, 0, 5).Build();
    };
    Must(database.AddNavData(TiledSector({}, {40, 0}, {60, 20}, 4, 4)));
    const Prices prices{.byTag = {{"swamp", 50}, {"road", 0.5F}}};
    for (std::uint32_t number = 1; number <= 150; ++number) {
        const bool isRoad = number % 3 == 0;
        const SectorId sector = *database.AddNavData(middle(Numbered(isRoad ? "road" : "swamp", number)));
        database.Update({.upkeepSteps = number % 25 < 3 ? kUnlimitedSteps : 0});
        if (number % 25 < 3) {
            const FoundPath path = FindPath<PricedByTag>(database, {10, 0, 5}, {50, 0, 5}, &prices);
            ASSERT_TRUE(path);
            EXPECT_NEAR(path->Cost(), isRoad ? 30 : 20 + 2 * std::sqrt(125.0), 0.3) << number;
            Must(PrepareCosts<PricedByTag>(database, &prices));
        }
        Must(database.RemoveNavData(sector));
        database.Update({.upkeepSteps = 0});
    }
}

TEST(TagLifetime, ABotKeepsTheTagThatItLastStoodOn) {
    World world;
    Database& database = world.CreateDatabase(TiledSector({}, {0, 0}, {20, 20}, 1, 1));
    const VolumeId fire = *database.AddTagVolume({PlacedBox({}, {8, 8}, {12, 12}), Numbered("fire", 7)});
    database.Update();
    const Bot bot = *world.AddBot({.position = {10, 0, 10}});
    Must(world.Update(0.1F));
    Must(database.RemoveTagVolume(fire));
    ChurnTags(database, 0, 300);
    EXPECT_EQ(*bot.GetNavTag(), Numbered("fire", 7));
    Must(world.Update(0.1F));
    EXPECT_EQ(*bot.GetNavTag(), NavTag());
}

}  // namespace
}  // namespace wend::test
