// Lone bots on every baked level: the whole way from geometry to a walk.
#include <string>

#include "core/random.h"
#include "support/public_data.h"
#include "support/stage.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::test {
namespace {

/// The multiplier of the ground at a position; infinite off the mesh.
float MultiplierAt(const Database& database, Vec3f position, const Prices& prices) {
    TriangleFromPosQuery<Allowing> query;
    query.BindToDatabase(&database);
    query.SetTraverseLogicUserData(&prices);
    query.SetHookingTolerance({0.1F, 0.1F, 0});
    query.Initialize(position);
    query.PerformQueryBlocking();
    return query.GetTriangle() ? prices.Of(query.GetTriangle().GetNavTag()) : kNever;
}

/// The same, with the cheaper side counting along a border.
float LeastMultiplierAt(const Database& database, Vec3f position, const Prices& prices) {
    float least = MultiplierAt(database, position, prices);
    for (const Vec3f offset : {Vec3f{2, 0, 2}, {2, 0, -2}, {-2, 0, 2}, {-2, 0, -2}}) {
        if (least > 1) least = std::min(least, MultiplierAt(database, position + offset * 0.001F, prices));
    }
    return least;
}

/// Walks the bot to its goal, and returns the cost walked over the cost planned. Paths are priced along
/// straight segments and not over the ground, so both are taken in plan.
double WalkAndCompare(Stage& stage, const Bot& bot, int hertz, const Prices& prices) {
    double planned = 0;
    for (std::size_t edge = 0; edge < bot.GetPath().EdgeCount(); ++edge) {
        const PathPoint& from = bot.GetPath().Points()[edge];
        const Vec3f to = bot.GetPath().Points()[edge + 1].position;
        if (to != from.position)
            planned += from.cost * PlanDistance(from.position, to) / Distance(from.position, to);
    }
    double walked = 0;
    for (int tick = 0; bot.GetState() == BotState::Moving && tick < 1000 * hertz; ++tick) {
        const Vec3f before = bot.GetPosition();
        Must(stage.world.Update(1.0F / static_cast<float>(hertz)));
        walked += PlanDistance(before, bot.GetPosition()) *
                  LeastMultiplierAt(stage.database, bot.GetPosition(), prices);
    }
    const Vec3f end = bot.GetPosition();
    EXPECT_TRUE(bot.GetState() == BotState::Arrived && std::isfinite(walked))
        << ToString(bot.GetState()) << " at " << end.x << "," << end.y << "," << end.z << " at " << hertz
        << " Hz";
    return walked / planned;
}

class WalkedLevel : public ::testing::TestWithParam<const char*> {};

TEST_P(WalkedLevel, FiveHundredLoneBotsArriveAtThePlannedCost) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const std::string name = GetParam();
    const float scale = name == "pandora.obj" ? 0.1F : (name == "tower-big.glb" ? 4 : 1);
    const LevelGeometry level = Must(ReadLevel(DataPath("levels/" + name), {.metresPerUnit = scale}));
    BakeSettings settings;
    if (name == "pandora.obj" || name == "undulating.obj") settings.cellSize = 0.3F;
    const NavData navData = Must(Bake(level, settings));
    ASSERT_FALSE(HasFailure());
    Stage stage({}, navData);
    std::vector<Vec3f> spots;
    stage.database.ForEachTriangle([&](NavTriangle triangle) { spots.push_back(triangle.GetCentre()); });
    detail::Random random(5);
    const auto anySpot = [&] { return spots[random.Below(spots.size())]; };
    for (int patch = 0; patch < 12; ++patch) {
        const Vec3f corner = anySpot();
        const Prism prism = Prism::FromBox({corner - Vec3f{0, 1, 0}, corner + Vec3f{1.5F, 1, 2}});
        Must(stage.database.AddTagVolume({prism, patch % 2 == 0 ? "fire" : "mud"}));
    }
    stage.database.Update();
    const Prices prices{{{"fire", kNever}, {"mud", 4}}};
    const BotDesc desc{.profile = ProfileOf<PricedByTag>(&prices),
                       .settings = {.maxSpeed = 4, .avoidance = {.mode = AvoidanceMode::Off}},
                       .updatesPosition = true};

    for (const int hertz : {10, 60}) {
        double ratios = 0;
        for (int count = 0; count < 500;) {
            BotDesc placed = desc;
            placed.position = anySpot();
            const Bot bot = Must(stage.world.AddBot(placed));
            if (MultiplierAt(stage.database, placed.position, prices) != kNever &&
                bot.RequestPathBlocking(anySpot()) == PathResult::Found && bot.GetPath().Cost() > 1) {
                ratios += WalkAndCompare(stage, bot, hertz, prices);
                ++count;
            }
            Must(stage.world.RemoveBot(bot));
        }

        EXPECT_NEAR(ratios / 500, 1, 0.03) << hertz;
    }
}

INSTANTIATE_TEST_SUITE_P(Public, WalkedLevel,
                         ::testing::Values("dungeon.gltf", "dungeon.obj", "house.obj", "nav_test.obj",
                                           "pandora.obj", "proto-level.glb", "tower-big.glb",
                                           "undulating.obj"));

}  // namespace
}  // namespace wend::test
