#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>

#include "support/placement.h"
#include "wend/bake/bake.h"

namespace wend::test {

/// A rectangle in a test's own coordinates.
struct Plot {
    double x0;
    double z0;
    double x1;
    double z1;
};

/// Builds a level from simple shapes at a placement.
class LevelMaker {
public:
    explicit LevelMaker(const Placement& placement = {}) : at_(placement) {}

    /// Ground that rises along x from `y0` to `y1`.
    LevelMaker& Ramp(Plot p, double y0, double y1, const NavTag& tag = {}) {
        return Quad(
            {at_.At(p.x0, p.z0, y0), at_.At(p.x0, p.z1, y0), at_.At(p.x1, p.z1, y1), at_.At(p.x1, p.z0, y1)},
            tag);
    }
    LevelMaker& Floor(Plot plot, double y = 0, const NavTag& tag = {}) { return Ramp(plot, y, y, tag); }
    /// Four sides and a top.
    LevelMaker& Block(Plot p, double bottom, double top, const NavTag& tag = {}) {
        return Sides(p, bottom, top, tag).Floor(p, top, tag);
    }
    /// The same with a bottom.
    LevelMaker& Solid(Plot p, double bottom, double top) {
        return Block(p, bottom, top).Floor({p.x1, p.z0, p.x0, p.z1}, bottom);
    }
    /// Six faces that look inward.
    LevelMaker& Room(Plot p, double bottom, double top) {
        return Solid({p.x1, p.z0, p.x0, p.z1}, bottom, top);
    }
    LevelMaker& Sides(Plot p, double bottom, double top, const NavTag& tag = {}) {
        for (const Plot side : {Plot{p.x0, p.z0, p.x1, p.z0}, Plot{p.x1, p.z0, p.x1, p.z1},
                                Plot{p.x1, p.z1, p.x0, p.z1}, Plot{p.x0, p.z1, p.x0, p.z0}}) {
            Quad({at_.At(side.x0, side.z0, bottom), at_.At(side.x0, side.z0, top),
                  at_.At(side.x1, side.z1, top), at_.At(side.x1, side.z1, bottom)},
                 tag);
        }
        return *this;
    }
    LevelMaker& Quad(const std::array<Vec3f, 4>& corners, const NavTag& tag = {}) {
        const auto first = static_cast<std::uint32_t>(level_.vertices.size());
        level_.vertices.insert(level_.vertices.end(), corners.begin(), corners.end());
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) level_.indices.push_back(first + corner);
        level_.triangleTags.insert(level_.triangleTags.end(), 2,
                                   static_cast<std::uint32_t>(level_.tags.size()));
        level_.tags.push_back(tag);
        return *this;
    }

    [[nodiscard]] const LevelGeometry& Level() const { return level_; }

private:
    Placement at_;
    LevelGeometry level_;
};

/// Bakes, and fails the test unless the result is valid.
inline NavData MustBake(const LevelGeometry& level, const BakeSettings& settings = {}) {
    const Result<NavData> baked = Bake(level, settings);
    EXPECT_TRUE(baked) << baked.GetError().message;
    if (!baked) return {};
    EXPECT_TRUE(baked->Validate()) << baked->Validate().GetError().message;
    return *baked;
}

/// The height of a triangle that faces up, over a point that it covers.
inline std::optional<double> HeightOfTriangle(const std::array<Vec3f, 3>& corners, Vec3f point) {
    double sum = 0;
    double total = 0;
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec3f a = corners[(k + 1) % 3];
        const Vec3f b = corners[(k + 2) % 3];
        const double weight = (double{b.x} - point.x) * (double{a.z} - point.z) -
                              (double{b.z} - point.z) * (double{a.x} - point.x);
        if (weight < 0) return {};
        sum += weight * corners[k].y;
        total += weight;
    }
    return total > 0 ? std::optional(sum / total) : std::nullopt;
}

struct MeshSpot {
    double y;
    std::string tag;
};

/// The mesh within a metre in height of a point, by trying every triangle.
inline std::optional<MeshSpot> SpotAt(const NavData& navData, Vec3f point) {
    for (std::size_t index = 0; index < navData.GetTriangleCount(); ++index) {
        const std::optional<double> y = HeightOfTriangle(navData.GetTriangle(index), point);
        if (y && std::abs(*y - point.y) < 1) return MeshSpot{*y, navData.GetTriangleTag(index).GetName()};
    }
    return {};
}

/// The area in plan of the ground with this tag.
inline double AreaOfTag(const NavData& navData, const std::string& name) {
    double area = 0;
    for (std::size_t index = 0; index < navData.GetTriangleCount(); ++index) {
        const auto [a, b, c] = navData.GetTriangle(index);
        if (navData.GetTriangleTag(index).GetName() == name) area += Cross(b - a, c - a).y / 2.0;
    }
    return area;
}

}  // namespace wend::test
