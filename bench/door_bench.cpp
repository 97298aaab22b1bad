// Crowds at doors, beside dtCrowd's: how many get through, how soon, and how they look on the way.

#include <array>

#include "bench/support/crowd_trips.h"
#include "bench/support/timing.h"
#include "support/passages/floor_plan.h"

namespace wend::bench {
namespace {

/// Two halls with an opening between them. Lengths are in metres, between walls.
struct Doorway {
    const char* name;
    float width;
    float length;
    int eastward;
    int westward;
};

constexpr std::array<Doorway, 4> kDoorways{{
    {"door_one_way", 1.2F, 0.2F, 200, 0},
    {"door_both_ways", 1.2F, 0.2F, 100, 100},
    {"gate_both_ways", 3, 0.2F, 100, 100},
    {"corridor_both_ways", 1.2F, 12, 20, 20},
}};

/// Each crowd stands in ranks, and forms the same ranks in the other hall, so the first go furthest.
CrowdScene MakeDoorScene(const Doorway& doorway) {
    constexpr float kHall = 50;
    constexpr float kPitch = 2;  // A body fits between two that have arrived.
    constexpr float kForecourt = 6;
    constexpr int kFiles = 10;
    const BotSettings body;
    test::passages::FloorPlan plan({}, 2 * body.radius);
    test::passages::Pen east{.width = doorway.width - 2 * body.radius};
    const test::passages::Pen west = east.Turned(std::acos(-1.0F));
    plan.Run(east, doorway.length + 2 * body.radius);
    plan.Room(west, kHall, -kHall / 2, kHall / 2);
    plan.Room(east, kHall, -kHall / 2, kHall / 2);

    CrowdScene scene{plan.Build(), {}, body};
    const auto send = [&](int count, const test::passages::Pen& from, const test::passages::Pen& to) {
        for (int bot = 0; bot < count; ++bot) {
            const int rank = bot / kFiles;
            const int rankAtGoal = (count - 1) / kFiles - rank;
            const float aside = kPitch * (static_cast<float>(bot % kFiles) - 0.5F * (kFiles - 1));
            scene.trips.push_back({from.Offset(kForecourt + kPitch * static_cast<float>(rank), aside),
                                   to.Offset(kForecourt + kPitch * static_cast<float>(rankAtGoal), -aside)});
        }
    };
    send(doorway.eastward, west, east);
    send(doorway.westward, east, west);
    return scene;
}

bool RegisterDoorCases() {
    constexpr int kSecondsAllowed = 600;
    for (const Doorway& doorway : kDoorways) {
        RegisterCase(std::string("crowd/doors/") + doorway.name, [=](benchmark::State& state) {
            CompareTrips(state, MakeDoorScene(doorway), kSecondsAllowed);
        });
    }
    return true;
}

[[maybe_unused]] const bool kHasDoorCases = RegisterDoorCases();

}  // namespace
}  // namespace wend::bench
