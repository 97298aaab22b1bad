#include "inputs.h"

#include <array>
#include <cstdlib>

#include "digest.h"
#include "wend/navdata/nav_data_builder.h"
#include "wend/query/inside_pos_from_outside_pos_query.h"

namespace lockstep {
namespace {

constexpr int kCellSide = 4;

/// Rises from 0 to half its period and falls again.
int Zigzag(int at, int period) {
    return std::abs((at + 100 * period) % period - period / 2);
}

/// The arguments are in metres. Ridges that run three ways make the hills.
int HeightInUnits(int x, int z) {
    return 1300 * Zigzag(x + 5, 24) + 900 * Zigzag(z - 3, 32) + 500 * Zigzag(x + 2 * z, 40);
}

wend::Vec3f Corner(int x, int z) {
    return {static_cast<float>(x), Metres(HeightInUnits(x, z)), static_cast<float>(z)};
}

wend::Prism PatchAbout(int x, int z, Dice& dice) {
    wend::Prism prism{.bottom = -10, .top = 20};
    for (const auto& [alongX, alongZ] : {std::array{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
        prism.outline.push_back({Metres(x + alongX * dice.Whole(kUnitsPerMetre / 2, 3 * kUnitsPerMetre)),
                                 Metres(z + alongZ * dice.Whole(kUnitsPerMetre / 2, 3 * kUnitsPerMetre))});
    }
    return prism;
}

}  // namespace

wend::Vec3f Dice::Place() {
    constexpr int kReach = (kSectorSide - 1) * kUnitsPerMetre;
    const int x = Whole(-kReach, kReach);
    const int z = Whole(-kReach, kReach);
    return {Metres(x), Metres(HeightInUnits(x / kUnitsPerMetre, z / kUnitsPerMetre)), Metres(z)};
}

wend::Vec3f Dice::PlaceOn(const wend::Database& database) {
    wend::InsidePosFromOutsidePosQuery<Trader> query;
    query.BindToDatabase(&database);
    query.SetTraverseLogicUserData(&kFares);
    query.SetHookingTolerance({.up = 3, .down = 3, .sideways = 2});
    while (true) {
        query.Initialize(Place());
        query.PerformQueryBlocking();
        if (query.GetResult() == wend::LookupResult::Found) return query.GetInsidePos();
    }
}

wend::Prism Dice::Patch() {
    const int x = Whole(-kSectorSide * kUnitsPerMetre, kSectorSide * kUnitsPerMetre);
    const int z = Whole(-kSectorSide * kUnitsPerMetre, kSectorSide * kUnitsPerMetre);
    return PatchAbout(x, z, *this);
}

wend::NavData MakeSector(int index) {
    const int west = (index % 2 - 1) * kSectorSide;
    const int north = (index / 2 - 1) * kSectorSide;
    wend::NavDataBuilder builder;
    for (int x = west; x < west + kSectorSide; x += kCellSide) {
        for (int z = north; z < north + kSectorSide; z += kCellSide) {
            const wend::Vec3f first = Corner(x, z);
            const wend::Vec3f opposite = Corner(x + kCellSide, z + kCellSide);
            const char* const tag = x == 2 * kCellSide || z == -2 * kCellSide ? "road" : "ground";
            builder.AddPolygon({first, Corner(x + kCellSide, z), opposite}, tag);
            builder.AddPolygon({first, opposite, Corner(x, z + kCellSide)}, tag);
        }
    }
    Dice dice(static_cast<std::uint64_t>(index) + 1);
    for (int patch = 0; patch < 6; ++patch) {
        const int x = dice.Whole((west + 3) * kUnitsPerMetre, (west + kSectorSide - 3) * kUnitsPerMetre);
        const int z = dice.Whole((north + 3) * kUnitsPerMetre, (north + kSectorSide - 3) * kUnitsPerMetre);
        const wend::Prism prism = PatchAbout(x, z, dice);
        if (patch < 2) {
            builder.CutHole(prism);
        } else {
            builder.PaintTag(prism, patch == 2 ? "fire" : "marsh");
        }
    }
    return Require(builder.Build());
}

void AddLand(wend::Database& database) {
    for (int index = 0; index < kSectorCount; ++index) Require(database.AddNavData(MakeSector(index)));
    database.Update();
}

wend::NavData MakeHalls() {
    wend::NavDataBuilder builder;
    const auto addFloor = [&](float west, float north, float east, float south, const wend::NavTag& tag) {
        builder.AddPolygon({{west, 0, north}, {east, 0, north}, {east, 0, south}, {west, 0, south}}, tag);
    };
    addFloor(-14, -6, -1, 30, "ground");
    addFloor(1, -6, 14, 30, "ground");
    addFloor(-1, -0.75F, 1, 0.75F, {"door", "open", 1});
    addFloor(-1, 26, 1, 29, "ground");
    return Require(builder.Build());
}

}  // namespace lockstep
