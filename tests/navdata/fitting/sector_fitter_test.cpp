#include "navdata/fitting/sector_fitter.h"

#include <gtest/gtest.h>
#include <numbers>

#include "support/bodies.h"
#include "support/patchwork.h"
#include "support/seed_count.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

using detail::Access;

NavData Fitted(const NavData& sector, const detail::FitTarget& target,
               std::uint64_t steps = kUnlimitedSteps) {
    detail::SectorFitter fitter(sector, {}, target);
    for (;;) {
        detail::Effort effort(steps);
        if (const std::optional<NavData> fitted = fitter.Advance(effort)) return *fitted;
    }
}

struct FloorAt {
    std::size_t triangle = 0;
    double y = 0;
};

/// By trying every triangle.
std::optional<FloorAt> FindFloorAt(const NavData& navData, Vec3f point) {
    for (std::size_t index = 0; index < navData.GetTriangleCount(); ++index) {
        const std::array<Vec3f, 3> corners = navData.GetTriangle(index);
        std::array<double, 3> weights{};
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec3f a = corners[(k + 1) % 3] - point;
            const Vec3f b = corners[(k + 2) % 3] - point;
            weights[k] = double{b.x} * a.z - double{b.z} * a.x;
        }
        const double sum = weights[0] + weights[1] + weights[2];
        const double y =
            (weights[0] * corners[0].y + weights[1] * corners[1].y + weights[2] * corners[2].y) / sum;
        if (std::ranges::min(weights) >= 0 && sum > 0 && std::abs(y - point.y) < 0.5)
            return FloorAt{index, y};
    }
    return {};
}

/// In plan, by trying every wall.
double DistanceToWalls(const NavData& navData, Vec3f point) {
    const detail::NavDataStorage& stored = Access::GetStorage(navData);
    double least = HUGE_VAL;
    for (std::uint32_t edge = 0; edge < 3 * stored.triangles.size(); ++edge) {
        if (stored.Twin(edge) != detail::kNone) continue;
        const Vec2f a = detail::ToMetres(stored.From(edge).plan) - point.Plan();
        const Vec2f along = detail::ToMetres(stored.From(detail::NextEdge(edge)).plan) - point.Plan() - a;
        least = std::min<double>(
            least, Length(a + along * std::clamp(-Dot(a, along) / Dot(along, along), 0.0F, 1.0F)));
    }
    return least;
}

/// Returns whether the point has room.
bool ExpectGroundWhereThereIsRoom(const NavData& sector, const NavData& fitted, Vec3f point, double band) {
    const double room = DistanceToWalls(sector, point) - band;
    const std::optional<FloorAt> floor = FindFloorAt(fitted, point);
    if (room < -0.016 || room > 0.022) {
        EXPECT_EQ(floor.has_value(), room > 0) << "with " << room << " m to spare";
    }
    if (const std::optional<FloorAt> original = FindFloorAt(sector, point); floor && original) {
        EXPECT_EQ(fitted.GetTriangleTag(floor->triangle), sector.GetTriangleTag(original->triangle));
    }
    return floor.has_value();
}

WEND_PLACED_SUITE(SectorFitting);

TEST_P(SectorFitting, LeavesJustTheGroundThatIsFarEnoughFromEveryWall) {
    int withRoom = 0;
    int without = 0;
    for (std::uint64_t seed = 0; seed < SeedCount(8); ++seed) {
        SCOPED_TRACE(seed);
        Patchwork patchwork(seed, 7, seed % 2 == 0, GetParam());
        const NavData sector = MadeFor(patchwork.Build(), 0.4F);
        const float band = std::array{0.025F, 0.3F, 1.0F, 2.0F}[seed / 2 % 4];
        const NavData fitted = Fitted(sector, {{0.4F + band, 0}, seed % 3 == 0});
        ASSERT_TRUE(fitted.Validate());
        for (int sample = 0; sample < 150; ++sample)
            ++(ExpectGroundWhereThereIsRoom(sector, fitted, patchwork.RandomPoint({}), band) ? withRoom
                                                                                             : without);
        // No crumb is left in a band, however small.
        for (std::size_t index = 0; index < fitted.GetTriangleCount(); ++index)
            ASSERT_GT(DistanceToWalls(sector, fitted.GetTriangle(index)[0]), band - 0.016);
    }
    EXPECT_GT(withRoom, 300);
    EXPECT_GT(without, 200);
}

TEST_P(SectorFitting, GivesTheSameBytesInSlicesOfAnySize) {
    const NavData sector =
        MadeFor(Patchwork(3, 7, true, GetParam()).Build(), 0.4F, CeilingOver(GetParam(), {5, 5, 12, 9}, 2.2));
    const NavData whole = Fitted(sector, {{1, 3}});
    EXPECT_LT(whole.ComputeArea(), Fitted(sector, {{1, 2}}).ComputeArea() - 10);
    EXPECT_EQ(EncodeNavData(Fitted(sector, {{1, 3}}, 1)), EncodeNavData(whole));
}

TEST_P(SectorFitting, TheSidesOfANarrowRampDoNotBiteIntoTheFloorUnderIt) {
    const Placement& at = GetParam();
    SceneBuilder scene(at);
    // The ramp's foot stands in a gap of the floor, which passes under it from x = 3 on.
    scene.Floor({-10, -10, 0, 10}).Floor({0, 0.6, 3, 10}).Floor({0, -10, 3, -0.6}).Floor({3, -10, 20, 10});
    scene.Polygon({{0, -0.2, 0}, {0, 0.2, 0}, {12, 0.2, 9}, {12, -0.2, 9}});
    const NavData fitted = Fitted(MadeFor(scene.Build(), 0.2F), {{2.2F, 0}});
    for (int step = 0; step < 24; ++step) {
        const double x = 5.1 + 0.5 * step;
        for (const double z : {-1.5, -0.3, 0.0, 0.3, 1.5})
            EXPECT_TRUE(FindFloorAt(fitted, at.At(x, z))) << x << ", " << z;
    }
    EXPECT_FALSE(FindFloorAt(fitted, at.At(4.9, 0)));
    EXPECT_FALSE(FindFloorAt(fitted, at.At(6, 0, 4.5)));
}

TEST_P(SectorFitting, ACeilingOverASlopeTakesOnlyTheGroundThatItIsLowOver) {
    const Placement& at = GetParam();
    SceneBuilder scene(at);
    scene.Polygon({{0, 0, 0}, {0, 10, 0}, {20, 10, 2}, {20, 0, 2}});
    const NavData fitted =
        Fitted(MadeFor(scene.Build(), 0.4F, CeilingOver(at, {-5, -5, 25, 15}, 4)), {{0, 3}});
    EXPECT_TRUE(FindFloorAt(fitted, at.At(9.9, 5, 1)));
    EXPECT_FALSE(FindFloorAt(fitted, at.At(10.1, 5, 1)));
    EXPECT_NEAR(fitted.ComputeArea(), 100.5, 0.6);
}

TEST_P(SectorFitting, KeepsTheHeightsOfHills) {
    const Placement& at = GetParam();
    const auto heightAt = [](double x, double z) { return std::sin(x / 2) * std::cos(z / 3); };
    SceneBuilder scene(at);
    for (int cell = 0; cell < 15 * 15; ++cell) {
        const int row = cell / 15;
        const auto corner = [x = cell % 15, z = row, &heightAt](int dx, int dz) {
            return std::array<double, 3>{1.0 * (x + dx), 1.0 * (z + dz), heightAt(x + dx, z + dz)};
        };
        scene.Polygon({corner(0, 0), corner(1, 0), corner(1, 1)})
            .Polygon({corner(0, 0), corner(1, 1), corner(0, 1)});
    }
    const NavData sector = MadeFor(scene.Build(), 0.4F);
    const NavData fitted = Fitted(sector, {{1.15F, 0}});
    for (int sample = 0; sample < 400; ++sample) {
        const double x = 0.8 + 13.4 * std::fmod(sample * 0.618034, 1);
        const double z = 0.8 + 13.4 * sample / 400;
        const Vec3f point = at.At(x, z, heightAt(x, z));
        EXPECT_NEAR(FindFloorAt(fitted, point).value_or(FloorAt{0, 1e9}).y,
                    FindFloorAt(sector, point).value_or(FloorAt{}).y, 0.053);
    }
}

TEST(SectorFitter, FitsTinyGroundAndGroundThatIsKilometresWide) {
    for (const double scale : {0.02, 1.0, 300.0}) {
        SceneBuilder scene({"", 20, {}});
        scene.Floor({0, 0, 20 * scale, 20 * scale}).Hole({8 * scale, 8 * scale, 12 * scale, 12 * scale});
        const double band = 2 * std::min(scale, 1.0);
        const NavData fitted = Fitted(MadeFor(scene.Build(), 0.01F), {{static_cast<float>(0.01 + band), 0}});
        const double hole = 16 * scale * scale + 16 * scale * band + std::numbers::pi * band * band;
        EXPECT_NEAR(fitted.ComputeArea(), std::pow(20 * scale - 2 * band, 2) - hole,
                    0.01 * band * band + 0.3 * scale);
    }
}

TEST(SectorFitter, LeavesNothingWhereTheBodyFitsNowhere) {
    EXPECT_EQ(Fitted(TwoHalls({}), {{1000, 0}}).GetTriangleCount(), 0U);
    EXPECT_EQ(Fitted(TwoHalls({}), {{5.8F, 0}}).GetTriangleCount(), 0U);
}

}  // namespace
}  // namespace wend::test
