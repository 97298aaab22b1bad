// Whether edits and the builder are local on ground that is one large polygon.

#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "core/random.h"
#include "wend/navdata/nav_data_builder.h"
#include "wend/world/world.h"

namespace wend::bench {
namespace {

void AddSquare(NavDataBuilder& builder, float side) {
    builder.AddPolygon({{0, 0, 0}, {side, 0, 0}, {side, 0, side}, {0, 0, side}});
}

void TimeMovingACrate(benchmark::State& state, int crateCount) {
    NavDataBuilder builder;
    builder.SetAgentShape({});
    AddSquare(builder, 150);
    Database database(Require(builder.Build()));
    detail::Random random(1);
    const auto crate = [&] {
        return BoxObstacle{.position = {random.Between(3, 147), 0, random.Between(3, 147)},
                           .yaw = random.Between(0, 3),
                           .cutsMesh = true};
    };
    ObstacleId last;
    for (int count = 0; count < crateCount; ++count) last = Require(database.AddObstacle(crate()));
    database.Update();
    TimeAlone(state, 10, [&](std::size_t /*move*/) {
        Require(database.SetObstacle(last, crate()));
        while (database.HasPendingEdits()) database.Update(WorldBudget{}.database);
    });
}

void TimeBuildingHoles(benchmark::State& state, int holeCount) {
    NavDataBuilder builder;
    AddSquare(builder, 300);
    detail::Random random(1);
    for (int count = 0; count < holeCount; ++count) {
        const Vec3f corner{random.Between(2, 297), -1, random.Between(2, 297)};
        builder.CutHole(Prism::FromBox({corner, corner + Vec3f{1, 2, 1}}));
    }
    TimeAlone(state, 1, [&](std::size_t /*item*/) { Require(builder.Build()); });
}

[[maybe_unused]] const bool kPlazaCasesRegistered = [] {
    for (const int count : {30, 300}) {
        RegisterCase("edit/crate_on_plaza/" + std::to_string(count),
                     [count](benchmark::State& state) { TimeMovingACrate(state, count); });
    }
    for (const int count : {100, 1000, 10000}) {
        RegisterCase("edit/builder_holes/" + std::to_string(count),
                     [count](benchmark::State& state) { TimeBuildingHoles(state, count); });
    }
    return true;
}();

}  // namespace
}  // namespace wend::bench
