#pragma once

#include <span>
#include <vector>

#include "core/random.h"
#include "support/placement.h"
#include "wend/navdata/nav_data_builder.h"

namespace wend::test {

/// The corners of a polygon at height `y`, given in a test's own (x, z).
std::vector<Vec3f> PlacedPolygon(const Placement& at, std::span<const Vec2f> corners, double y = 0);
/// A level rectangle from (low.x, low.z) to (high.x, high.z).
std::vector<Vec3f> PlacedRectangle(const Placement& at, Vec2f low, Vec2f high, double y = 0);
/// Adds that rectangle in `columns` by `rows` equal pieces.
void AddTiles(NavDataBuilder& builder, const Placement& at, Vec2f low, Vec2f high, int columns, int rows);

/// A prism over an outline in a test's own coordinates.
Prism PlacedPrism(const Placement& at, std::span<const Vec2f> corners, double bottom = -1, double top = 1);
Prism PlacedBox(const Placement& at, Vec2f low, Vec2f high, double bottom = -1, double top = 1);

/// Makes outlines within about a square of `size` metres that are hard to cut: thin, spiky, on whole
/// metres, and touching or all but repeating earlier ones. Some are not valid.
class AwkwardOutlines {
public:
    AwkwardOutlines(std::uint64_t seed, float size) : random_(seed), size_(size) {}
    std::vector<Vec2f> Next();

private:
    Vec2f AnyPoint();
    std::vector<Vec2f> Star();
    std::vector<Vec2f> Strip(Vec2f from, Vec2f to, float width);

    detail::Random random_;
    float size_;
    std::vector<std::vector<Vec2f>> earlier_;
};

/// The distance from a point to a prism's outline in plan; negative inside. Shares no code with cutting.
double SignedDistance(const Prism& prism, Vec3f point);

}  // namespace wend::test
