#pragma once

#include "support/scene_builder.h"

namespace wend::test {

/// What a metre costs on top of its tag's price: `level`, and so much more for each unit of rise or fall.
struct SlopeTolls {
    float level = 1;
    float uphill = 0;
    float downhill = 0;
};

struct PaysSlopeTolls : SimpleTraverseLogic<> {
    using UserData = const SlopeTolls;
    static float GetSlopeCostMultiplier(const SlopeTolls* tolls, float rise) {
        return tolls->level + (rise > 0 ? rise * tolls->uphill : -rise * tolls->downhill);
    }
};

/// A strip 10 m wide along x: level up to 4, a roof that is `height` high at 8, and level again from 12
/// to 16.
inline NavData RoofScene(const Placement& placement, double height) {
    return SceneBuilder(placement)
        .Floor({0, 0, 4, 10})
        .Polygon({{4, 0, 0}, {8, 0, height}, {8, 10, height}, {4, 10, 0}})
        .Polygon({{8, 0, height}, {12, 0, 0}, {12, 10, 0}, {8, 10, height}})
        .Floor({12, 0, 16, 10})
        .Build();
}

}  // namespace wend::test
