#include "sample_level.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace wend::playground {
namespace {

// The river runs along z, between the open land and the keep. All lengths are in metres.
constexpr float kLength = 50;
constexpr float kWidth = 34;
constexpr float kRiverWest = 24;
constexpr float kRiverEast = 28;
constexpr float kKeepWest = 33;
constexpr float kKeepSouth = 23;
constexpr float kWallTop = 2.9F;
constexpr float kTerraceTop = 3.6F;

enum Material : std::uint8_t { Grass, Pavement, Stairs, Bridge, Stone };

float HeightOfLand(float x, float z) {
    const auto bump = [&](Vec2f top, float radius, float height) {
        const Vec2f offset = (Vec2f{x, z} - top) / radius;
        const float rest = std::max(0.0F, 1 - Dot(offset, offset));
        return height * rest * rest;
    };
    const bool isRiverBed = x > kRiverWest && x < kRiverEast;
    return isRiverBed ? -0.5F : bump({14, 7}, 10, 4.4F) + bump({12, 20}, 5.5F, 1.8F);
}

Vec3f OnLand(float x, float z) {
    return {x, HeightOfLand(x, z), z};
}

void AddQuad(LevelGeometry& level, const std::array<Vec3f, 4>& corners, Material material) {
    const auto first = static_cast<std::uint32_t>(level.vertices.size());
    level.vertices.insert(level.vertices.end(), corners.begin(), corners.end());
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) level.indices.push_back(first + corner);
    level.triangleTags.insert(level.triangleTags.end(), 2, material);
}

void AddBox(LevelGeometry& level, Vec3f low, Vec3f high, Material material) {
    constexpr std::array<std::array<int, 4>, 6> kFaces{
        {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    const auto corner = [&](int bits) {
        return Vec3f{(bits & 1) != 0 ? high.x : low.x, (bits & 2) != 0 ? high.y : low.y,
                     (bits & 4) != 0 ? high.z : low.z};
    };
    for (const auto& [a, b, c, d] : kFaces)
        AddQuad(level, {corner(a), corner(b), corner(c), corner(d)}, material);
}

void AddLand(LevelGeometry& level) {
    for (int column = 0; column < kLength; column += 2) {
        for (int row = 0; row < kWidth; row += 2) {
            const auto x = static_cast<float>(column);
            const auto z = static_cast<float>(row);
            AddQuad(level, {OnLand(x, z), OnLand(x, z + 2), OnLand(x + 2, z + 2), OnLand(x + 2, z)}, Grass);
        }
    }
    AddBox(level, {kRiverWest - 0.5F, -0.5F, 27.5F}, {kRiverEast + 0.5F, 0.15F, 30.5F}, Bridge);
}

/// The west wall has a hole that only a small body fits. The south wall has a door and an open gate.
void AddWalls(LevelGeometry& level) {
    const auto addWest = [&](float from, float to, float bottom) {
        AddBox(level, {kKeepWest, bottom, from}, {kKeepWest + 0.6F, kWallTop, to}, Stone);
    };
    addWest(0, 20.4F, 0);
    addWest(20.4F, 21.3F, 1.1F);
    addWest(21.3F, kKeepSouth, 0);
    const auto addSouth = [&](float from, float to, float bottom) {
        AddBox(level, {from, bottom, kKeepSouth}, {to, kWallTop, kKeepSouth + 0.6F}, Stone);
    };
    addSouth(kKeepWest, 39.5F, 0);
    addSouth(39.5F, 41.1F, 2.2F);
    addSouth(41.1F, 44, 0);
    addSouth(48, kLength, 0);
}

void AddTerrace(LevelGeometry& level) {
    AddBox(level, {37, kTerraceTop - 0.3F, 0}, {kLength, kTerraceTop, 10}, Pavement);
    for (const float x : {37.0F, 43.0F, 49.4F}) {
        for (const float z : {0.0F, 9.4F})
            AddBox(level, {x, 0, z}, {x + 0.6F, kTerraceTop - 0.3F, z + 0.6F}, Stone);
    }
    constexpr int kSteps = 18;
    constexpr float kTread = 0.4F;
    for (int step = 0; step < kSteps - 1; ++step) {
        const float z = 10 + kTread * static_cast<float>(step);
        const float top = kTerraceTop * static_cast<float>(kSteps - 1 - step) / kSteps;
        AddBox(level, {38, 0, z}, {42, top, z + kTread}, Stairs);
    }
}

BakeVolume Painted(const char* tag, std::vector<Vec2f> outline, float top = 1.5F) {
    return {.prism = {std::move(outline), -1, top}, .tag = tag};
}

BakeSettings MakeBakeSettings() {
    BakeSettings bake{.agent = {.radius = 0.2F, .height = 0.8F, .climb = 0.3F}, .tallestBody = 4};
    bake.cellSize = 0.1F;
    bake.unwalkableTags = {"stone"};
    bake.volumes = {
        Painted("water", {{kRiverWest, 0}, {kRiverEast, 0}, {kRiverEast, kWidth}, {kRiverWest, kWidth}},
                0.05F),
        Painted("mud", {{18, 17}, {21, 14.5F}, {24, 15}, {24, 26}, {20.5F, 25.5F}, {17.5F, 22}}),
        Painted("road", {{2, 0},
                         {4.5F, 0},
                         {4.5F, 23},
                         {9, 27.5F},
                         {23.5F, 27.5F},
                         {23.5F, 30.5F},
                         {8, 30.5F},
                         {2, 24.5F}}),
        Painted("road", {{28.5F, 27.5F}, {44, 27.5F}, {44, 23.6F}, {48, 23.6F}, {48, 30.5F}, {28.5F, 30.5F}}),
        Painted("pavement", {{kKeepWest, 0}, {kLength, 0}, {kLength, 23.6F}, {kKeepWest, 23.6F}}, 0.05F)};
    bake.links = {
        {.from = {46, 0, 10.7F},
         .to = {46, kTerraceTop, 9.4F},
         .tag = "ladder",
         .twoWay = true,
         .traversal = LinkTraversalKind::Ladder,
         .maxRadius = 0.5F},
        {.from = OnLand(14, 7), .to = {38.5F, kTerraceTop, 3}, .tag = "zipline", .maxRadius = 0.6F}};
    return bake;
}

}  // namespace

SampleLevel MakeSampleLevel() {
    SampleLevel sample{.bake = MakeBakeSettings(),
                       .body = {.radius = 0.35F, .height = 1.8F},
                       .start = OnLand(6, 12),
                       .goal = {43, kTerraceTop, 4}};
    sample.geometry.tags = {"grass", "pavement", "stairs", "bridge", "stone"};
    AddLand(sample.geometry);
    AddWalls(sample.geometry);
    AddTerrace(sample.geometry);
    sample.policy.multipliers = {{"ladder", 2}, {"mud", 3}, {"road", 0.7F}, {"water", 6}, {"zipline", 3}};
    return sample;
}

}  // namespace wend::playground
