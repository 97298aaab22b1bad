#include "support/scene_builder.h"

#include <algorithm>
#include <vector>

namespace wend::test {

SceneBuilder& SceneBuilder::Floor(Rect rect, const NavTag& tag, double y, double tile) {
    if (tile == 0) tile = std::max(rect.x1 - rect.x0, rect.z1 - rect.z0);
    for (int column = 0; rect.x0 + column * tile < rect.x1; ++column) {
        for (int row = 0; rect.z0 + row * tile < rect.z1; ++row) {
            const double x = rect.x0 + column * tile;
            const double z = rect.z0 + row * tile;
            const double farX = std::min(x + tile, rect.x1);
            const double farZ = std::min(z + tile, rect.z1);
            Polygon({{x, z, y}, {farX, z, y}, {farX, farZ, y}, {x, farZ, y}}, tag);
        }
    }
    return *this;
}

SceneBuilder& SceneBuilder::Polygon(std::initializer_list<std::array<double, 3>> corners, const NavTag& tag) {
    std::vector<Vec3f> placed;
    for (const auto& [x, z, y] : corners) placed.push_back(placement_.At(x, z, y));
    builder_.AddPolygon(placed, tag);
    return *this;
}

Prism PrismOver(const Placement& placement, Rect rect, double y) {
    return {{placement.At(rect.x0, rect.z0).Plan(), placement.At(rect.x1, rect.z0).Plan(),
             placement.At(rect.x1, rect.z1).Plan(), placement.At(rect.x0, rect.z1).Plan()},
            placement.At(0, 0, y - 1).y,
            placement.At(0, 0, y + 1).y};
}

SceneBuilder& SceneBuilder::Paint(Rect rect, const NavTag& tag, double y) {
    builder_.PaintTag(PrismOver(placement_, rect, y), tag);
    return *this;
}

SceneBuilder& SceneBuilder::Hole(Rect rect, double y) {
    builder_.CutHole(PrismOver(placement_, rect, y));
    return *this;
}

SceneBuilder& SceneBuilder::Link(const LinkDesc& link) {
    builder_.AddLink(link);
    return *this;
}

NavData SceneBuilder::Build() const {
    const Result<NavData> data = builder_.Build();
    EXPECT_TRUE(data) << data.GetError().message;
    return data ? *data : NavData();
}

}  // namespace wend::test
