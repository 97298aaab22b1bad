// Whatever moves: vehicles, navigators and a crowd, and their saved bytes.

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "inputs.h"
#include "stages.h"
#include "wend/bot/navigator.h"
#include "wend/bot/saving.h"
#include "wend/vehicle/curve_query.h"
#include "wend/world/world.h"

namespace lockstep {
namespace {

constexpr float kTick = 0.05F;

void Run(Digest& digest, wend::World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        Require(world.Update(kTick));
        digest.Mark("tick", tick);
        world.ForEachBot([&](const wend::Bot& bot) { digest.Add(bot); });
    }
}

std::size_t CountArrivals(const wend::World& world) {
    std::size_t count = 0;
    world.ForEachBot(
        [&](const wend::Bot& bot) { count += bot.GetState() == wend::BotState::Arrived ? 1 : 0; });
    return count;
}

template <class Logic = Trader>
wend::Bot AddBot(wend::World& world, wend::Vec3f position, const wend::BotSettings& settings) {
    return Require(world.AddBot({.position = position,
                                 .profile = std::make_shared<wend::NavigationProfile<Logic>>(),
                                 .userData = &kFares,
                                 .settings = settings,
                                 .updatesPosition = true}));
}

wend::Vec3f AnyFacing(Dice& dice) {
    return {dice.Between(-1, 1), 0, dice.Between(-1, 1)};
}

/// Two groups that swap halls. Some stand on one spot at first, which makes the crowd choose a way to part
/// them.
void AddCrowd(wend::World& world, int count) {
    Dice dice(33);
    wend::Vec3f start;
    for (int index = 0; index < count; ++index) {
        const int side = index < count * 2 / 3 ? 1 : -1;
        const auto anyPlace = [&](int hall) {
            return wend::Vec3f{Metres(hall * dice.Whole(3 * kUnitsPerMetre, 12 * kUnitsPerMetre)), 0,
                               dice.Between(-5, 5)};
        };
        if (index % 6 != 5) start = anyPlace(side);
        const wend::Bot bot = AddBot(
            world, start, {.maxSpeed = dice.Between(1, 3), .maxTurnRate = index % 2 == 0 ? 4.0F : 9.0F});
        Require(bot.RequestPath(anyPlace(-side)));
    }
}

}  // namespace

void PlanCurves(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(30);
    wend::CurveQuery<Trader> search;
    search.BindToDatabase(&database);
    search.SetTraverseLogicUserData(&kFares);
    int found = 0;
    for (int trip = 0; trip < 12; ++trip) {
        const wend::Vec3f from = dice.PlaceOn(database);
        const wend::Vec3f facing = AnyFacing(dice);
        search.SetTurnRadius(dice.Between(2, 5));
        search.SetMayReverse(trip % 3 != 0);
        search.Initialize(from, facing, dice.PlaceOn(database));
        search.PerformQueryBlocking();
        digest.Mark("curve", trip);
        digest.Add(search.GetResult(), search.GetCurve().Points(), search.GetCurve().Cost());
        if (search.GetResult() != wend::PathResult::Found) continue;
        ++found;
        digest.Add(search.GetCurve().Sample(dice.Between(0, 9)));
    }
    Require(found >= 6, "half of the curves are found");
}

void DriveVehicles(Digest& digest) {
    wend::World world;
    wend::Database& database = world.CreateDatabase();
    AddLand(database);
    Dice dice(31);
    for (int index = 0; index < 8; ++index) {
        const wend::BotSettings cart{.radius = 0.7F, .maxSpeed = 5, .maxAcceleration = 3, .turnRadius = 3};
        const wend::Bot bot = AddBot(world, dice.PlaceOn(database), index < 5 ? cart : wend::BotSettings{});
        Require(bot.RequestPath(dice.PlaceOn(database)));
    }
    Run(digest, world, 60);
    Require(database.AddObstacle(
        wend::BoxObstacle{.position = dice.Place(), .halfExtents = {4, 1}, .yaw = 0.7F, .cutsMesh = true}));
    Run(digest, world, 440);
    Require(CountArrivals(world) >= 4, "half of the traffic arrives");
}

void Navigate(Digest& digest) {
    wend::World world;
    wend::Database& database = world.CreateDatabase();
    AddLand(database);
    Dice dice(32);
    for (const auto kind : {wend::LinkTraversalKind::Jump, wend::LinkTraversalKind::Ladder}) {
        Require(database.GetNavGraph().AddLink({.from = dice.PlaceOn(database),
                                                .to = dice.PlaceOn(database),
                                                .twoWay = true,
                                                .cost = 1,
                                                .traversal = kind}));
    }
    std::vector<wend::Navigator> navigators;
    navigators.reserve(10);
    for (int index = 0; index < 10; ++index) {
        // Searches that price slopes take long, and those who follow search often.
        const auto add = index < 3 ? &AddBot<Hiker> : &AddBot<Trader>;
        navigators.emplace_back(add(world, dice.PlaceOn(database), {.maxSpeed = 4, .maxTurnRate = 6}));
    }
    const wend::Bot leader = navigators[0].GetBot();
    const auto place = [&] { return std::optional(leader.GetPosition()); };
    const auto pose = [&] {
        return std::optional(wend::Navigator::Pose{leader.GetPosition(), leader.GetOutput().facing});
    };
    for (std::size_t index = 0; index < 5; ++index) Require(navigators[index].MoveTo(dice.PlaceOn(database)));
    Require(navigators[5].MoveTo(place, 2));
    Require(navigators[6].Follow(pose, {-1.5F, 1}));
    for (std::uint32_t index = 0; index < 3; ++index)
        Require(navigators[7 + index].Surround(place, 3, index, 3));
    for (int round = 0; round < 5; ++round) {
        Run(digest, world, 90);
        Require(database.AddTagVolume({dice.Patch(), round % 2 == 0 ? "marsh" : "fire"}));
        Require(
            database.AddObstacle(wend::BoxObstacle{.position = dice.Place(), .yaw = dice.Between(-3, 3)}));
        for (const wend::Navigator& navigator : navigators)
            digest.Add(navigator.GetState(), navigator.GetReplanCount(), navigator.GetSteps());
    }
    Require(CountArrivals(world) >= 4, "the navigators arrive");
}

void CrowdThroughDoor(Digest& digest) {
    // A target without threads must give the same bits as the others do with two.
    wend::World world({.threads = 2});
    world.CreateDatabase(MakeHalls());
    AddCrowd(world, 36);
    Run(digest, world, 900);
    Require(CountArrivals(world) >= 30, "the crowd gets through");
}

void SaveAndRestore(Digest& digest) {
    wend::World world;
    wend::World loaded;
    world.CreateDatabase(MakeHalls());
    loaded.CreateDatabase(MakeHalls());
    AddCrowd(world, 12);
    Require(AddBot(world, {-8, 0, 20}, {.maxSpeed = 3, .turnRadius = 2}).RequestPath({9, 0, 18}));
    wend::Navigator navigator(AddBot(world, {12, 0, 8}, {}));
    Require(navigator.MoveTo({-12, 0, 3}));
    Run(digest, world, 80);

    wend::Navigator restored;
    world.ForEachBot([&](const wend::Bot& bot) {
        const wend::Bot copy = AddBot(loaded, {5, 0, 20}, {});
        const bool isSteered = bot == navigator.GetBot();
        const std::vector<std::byte> bytes =
            Require(isSteered ? wend::SaveBot(navigator) : wend::SaveBot(bot));
        digest.Add(bytes);
        if (isSteered) restored = wend::Navigator(copy);
        Require(isSteered ? wend::RestoreBot(restored, bytes) : wend::RestoreBot(copy, bytes));
    });
    Run(digest, loaded, 200);
}

}  // namespace lockstep
