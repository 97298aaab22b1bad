// Lone bots on ground with faces that are a few millimetres wide.
#include "core/random.h"
#include "support/stage.h"

namespace wend::test {
namespace {

TEST(OverSlivers, ABotWalksAlongAFaceThatStandsOnEdge) {
    constexpr float kWidth = 2.0F / 1024;
    NavDataBuilder builder;
    builder.AddPolygon({{-3, -1, -3}, {0, 0, -3}, {0, 0, 3}, {-3, -1, 3}});
    builder.AddPolygon({{0, 0, -3}, {kWidth, 0.2F, -3}, {kWidth, 0.2F, 3}, {0, 0, 3}});
    builder.AddPolygon({{kWidth, 0.2F, -3}, {3, 2, -3}, {3, 2, 3}, {kWidth, 0.2F, 3}});
    const NavData navData = Must(builder.Build());
    detail::Random random(1);
    for (int trip = 0; trip < 100; ++trip) {
        Stage stage({}, navData);
        const float side = trip % 2 == 0 ? 1 : -1;
        const Bot bot =
            stage.Send({side * random.Between(0, 0.3F), 0, -2}, {-side * random.Between(0, 0.3F), 0, 2});
        ASSERT_TRUE(stage.RunUntil(10, bot, BotState::Arrived)) << trip;
    }
}

TEST(OverSlivers, ABotGetsRoundTwoCornersThatAllButTouch) {
    const Vec3f first{0, 0, -2.0F / 1024};
    const Vec3f second{2.0F / 1024, 0.005F, 2.0F / 1024};
    const Vec3f west{-0.169F, -0.25F, -0.131F};
    const Vec3f south{-0.169F, -0.43F, -0.269F};
    const Vec3f east{2.326F, 0.005F, -0.002F};
    const Vec3f north{2.0F / 1024, 0.005F, 0.134F};
    const Vec3f northEast{2.193F, 0.11F, 0.267F};
    const Vec3f southEast{1.49F, -0.37F, -0.269F};
    NavDataBuilder builder;
    builder.AddPolygon({northEast, east, second}, "step");
    builder.AddPolygon({east, first, second}, "step");
    builder.AddPolygon({northEast, second, north}, "step");
    builder.AddPolygon({east, southEast, first});
    builder.AddPolygon({second, first, west});
    builder.AddPolygon({first, south, west});
    builder.AddPolygon({southEast, south, first});
    const NavData navData = Must(builder.Build());
    detail::Random random(2);
    for (int trip = 0; trip < 300; ++trip) {
        Stage stage({}, navData);
        stage.tick = 1.0F / 60;
        const Bot bot = stage.Send({random.Between(-0.008F, 0.002F), -0.3F, random.Between(-0.26F, -0.02F)},
                                   north, {.settings = {.maxSpeed = 4}});
        ASSERT_TRUE(stage.RunUntil(5, bot, BotState::Arrived)) << trip;
    }
}

}  // namespace
}  // namespace wend::test
