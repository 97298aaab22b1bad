// Ground that is built, edited and streamed, and the paths across it.

#include <array>
#include <vector>

#include "inputs.h"
#include "stages.h"
#include "wend/data_policies/run_time_policy.h"
#include "wend/database/threat_cost_map.h"
#include "wend/grid/grid_query.h"
#include "wend/navdata/wnav.h"
#include "wend/query/astar_query.h"
#include "wend/query/prepare_costs.h"

namespace lockstep {
namespace {

struct Scout : wend::TraverseLogicWithCostPerTriangle<> {
    using UserData = const wend::ThreatCostMap;
    static bool CanTraverseNavTriangle(UserData* map, wend::NavTriangle triangle, float* costMultiplier) {
        *costMultiplier = map->GetCostMultiplier(triangle);
        return true;
    }
};

template <class Logic>
wend::AStarQuery<Logic> MakeSearch(const wend::Database& database) {
    wend::AStarQuery<Logic> search;
    search.BindToDatabase(&database);
    if constexpr (std::is_base_of_v<Trader, Logic>) search.SetTraverseLogicUserData(&kFares);
    return search;
}

void AddPaths(Digest& digest, wend::AStarQueryBase& search, Dice& dice, int count) {
    int found = 0;
    for (int trip = 0; trip < count; ++trip) {
        const wend::Vec3f from = dice.PlaceOn(*search.GetDatabase());
        search.Initialize(from, dice.PlaceOn(*search.GetDatabase()));
        search.PerformQueryBlocking();
        digest.Mark("path", trip);
        digest.Add(search.GetResult(), search.GetStepCount(), search.GetPath());
        found += search.GetResult() == wend::PathResult::Found ? 1 : 0;
    }
    Require(3 * found >= count, "a third of the searches find a path");
}

void AddTriangles(Digest& digest, const wend::Database& database) {
    digest.Mark("triangles", static_cast<int>(database.GetTriangleCount()));
    database.ForEachTriangle([&](wend::NavTriangle triangle) {
        digest.Add(triangle.GetCorners(), triangle.GetCentre(), triangle.GetNavTag().GetNameHash());
    });
}

wend::BoxObstacle TurnedBox(Dice& dice) {
    return {.position = dice.Place(),
            .halfExtents = {dice.Between(1, 3), 0.6F},
            .height = 2,
            .yaw = dice.Between(-7, 7),
            .cutsMesh = true};
}

}  // namespace

void BuildSectors(Digest& digest) {
    for (int index = 0; index < kSectorCount; ++index) {
        const std::vector<std::byte> bytes = wend::EncodeNavData(MakeSector(index));
        digest.Add(bytes);
        AddTriangles(digest, wend::Database(Require(wend::DecodeNavData(bytes))));
    }
}

void EditGround(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(10);
    auto search = MakeSearch<Trader>(database);
    const wend::ObstacleId moved = Require(database.AddObstacle(TurnedBox(dice)));
    for (int round = 0; round < 6; ++round) {
        const wend::VolumeId fire = Require(database.AddTagVolume({dice.Patch(), "fire"}));
        Require(database.AddTagVolume({dice.Patch(), "marsh"}));
        Require(database.AddObstacle(TurnedBox(dice)));
        Require(database.SetObstacle(moved, TurnedBox(dice)));
        Require(database.AddObstacle(wend::CylinderObstacle{
            .position = dice.Place(), .radius = dice.Between(1, 2), .cutsMesh = true}));
        Require(database.GetNavGraph().AddLink(
            {.from = dice.PlaceOn(database), .to = dice.PlaceOn(database), .twoWay = round % 2 == 0}));
        database.Update();
        AddTriangles(digest, database);
        AddPaths(digest, search, dice, 6);
        if (round % 2 == 0) Require(database.RemoveTagVolume(fire));
    }
}

void PriceByTable(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(19);
    wend::profiles::RunTimePolicy policy;
    Require(policy.table.SetCost("marsh", 2.7F));
    Require(policy.table.SetSlopeCosts({.uphill = 3.3F, .downhill = 0.7F}));
    policy.priceTag = [](const wend::NavTag& tag) { return tag.Is("road") ? 0.9F : 1.3F; };
    WithPolicyFor(policy, [&]<class Logic>(Logic /*logic*/) {
        auto search = MakeSearch<Logic>(database);
        search.SetTraverseLogicUserData(&policy);
        AddPaths(digest, search, dice, 10);
    });
}

void StreamSectors(Digest& digest) {
    wend::Database database;
    Dice dice(11);
    auto search = MakeSearch<Trader>(database);
    std::array<wend::SectorId, kSectorCount> loaded{};
    Require(database.AddTagVolume({dice.Patch(), "marsh"}));
    for (const int index : {3, 1, 0, 2, 1, 1, 3}) {
        wend::SectorId& sector = loaded[static_cast<std::size_t>(index)];
        if (sector) {
            Require(database.RemoveNavData(std::exchange(sector, {})));
        } else {
            sector = Require(database.AddNavData(MakeSector(index)));
        }
        int updates = 0;
        for (; database.HasPendingEdits() || database.HasPendingUpkeep(); ++updates)
            database.Update({.editSteps = 4, .upkeepSteps = 2000});
        digest.Add(updates);
        AddTriangles(digest, database);
        AddPaths(digest, search, dice, 5);
    }
}

void FindWeightedPaths(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(12);
    auto plain = MakeSearch<wend::DefaultTraverseLogic>(database);
    AddPaths(digest, plain, dice, 30);
    auto wader = MakeSearch<Wader>(database);
    AddPaths(digest, wader, dice, 20);
    auto trader = MakeSearch<Trader>(database);
    AddPaths(digest, trader, dice, 30);
    Require(wend::PrepareCosts<Trader>(database, &kFares));
    AddPaths(digest, trader, dice, 20);

    wend::ThreatCostMap threats;
    threats.BindToDatabase(&database);
    Require(
        threats.SetThreats(std::array{wend::Threat{dice.Place(), 9, 6}, wend::Threat{dice.Place(), 7, 4}}));
    database.Update();
    auto scout = MakeSearch<Scout>(database);
    scout.SetTraverseLogicUserData(&threats);
    AddPaths(digest, scout, dice, 10);
}

void CrossHills(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(13);
    auto search = MakeSearch<Hiker>(database);
    AddPaths(digest, search, dice, 14);
}

void KeepMargins(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(14);
    auto search = MakeSearch<Trader>(database);
    search.SetMargins(0.7F, 0.4F);
    AddPaths(digest, search, dice, 20);
    search.SetBody({.radius = 0.4F});
    search.SetKeepBodyOffForbiddenGround(true);
    AddPaths(digest, search, dice, 10);
}

void FitBodies(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(15);
    auto search = MakeSearch<Trader>(database);
    for (const float radius : {0.7F, 1.3F}) {
        Require(database.AddObstacle(TurnedBox(dice)));
        database.Update();
        const auto ground = Require(database.ForBody({.radius = radius}));
        AddTriangles(digest, *ground);
        search.SetBody({.radius = radius});
        AddPaths(digest, search, dice, 12);
    }
}

void SearchGrid(Digest& digest) {
    constexpr int kSide = 32;
    Dice dice(16);
    const auto anyCell = [&] { return wend::GridCell{dice.Whole(0, kSide), dice.Whole(0, kSide)}; };
    wend::WalkGrid grid = Require(wend::WalkGrid::Create(
        {.width = kSide, .height = kSide, .cellSize = 1.3F, .origin = {-20.1F, 2, -19.7F}}));
    for (int cell = 0; cell < 120; ++cell) {
        Require(grid.SetBlocked(anyCell(), true));
        Require(grid.SetTag(anyCell(), "marsh"));
    }
    wend::GridQuery<Trader> cells;
    cells.BindToGrid(&grid);
    cells.SetTraverseLogicUserData(&kFares);
    for (int trip = 0; trip < 30; ++trip) {
        const wend::GridCell from = anyCell();
        cells.SetSearch(trip % 3 == 0 ? wend::GridSearch::BreadthFirst : wend::GridSearch::AStar);
        cells.Initialize(from, anyCell());
        cells.PerformQueryBlocking();
        digest.Add(cells.GetResult(), cells.GetPath());
    }
    wend::Database database;
    Require(grid.BindToDatabase(&database, 0.3F));
    database.Update();
    AddTriangles(digest, database);
    auto search = MakeSearch<Trader>(database);
    AddPaths(digest, search, dice, 10);
    Require(grid.BindToDatabase(nullptr));
}

}  // namespace lockstep
