#include "bench/support/generated_terrain.h"

#include <cmath>

#include "bench/support/require.h"
#include "core/random.h"
#include "wend/navdata/nav_data_builder.h"

namespace wend::bench {
namespace {

Vec3f HillVertex(int column, int row, float relief) {
    constexpr float kPitch = 4;
    const float x = kPitch * static_cast<float>(column);
    const float z = kPitch * static_cast<float>(row);
    const float y = 5 * std::sin(0.08F * x + 0.03F * z) + 3.5F * std::sin(0.11F * z - 0.04F * x + 1) +
                    1.2F * std::sin(0.21F * x + 2) * std::sin(0.24F * z);
    return {x, relief * y, z};
}

}  // namespace

NavData GenerateTerrain(float relief) {
    constexpr int kSide = 40;
    detail::Random random(1);
    NavDataBuilder builder;
    const auto at = [&](int column, int row) { return HillVertex(column, row, relief); };
    for (int row = 0; row < kSide; ++row) {
        for (int column = 0; column < kSide; ++column) {
            // Holes never touch each other.
            if (row % 2 == 1 && column % 2 == 1 && random.Below(4) == 0) continue;
            builder.AddPolygon({at(column, row), at(column, row + 1), at(column + 1, row + 1)});
            builder.AddPolygon({at(column, row), at(column + 1, row + 1), at(column + 1, row)});
        }
    }
    return Require(builder.Build());
}

}  // namespace wend::bench
