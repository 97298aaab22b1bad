// Cracks, bevels, bumps and slopes take no ground that a body can walk on.
#include "bake/level_maker.h"
#include "core/random.h"
#include "wend/query/astar_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(RoughGround);

/// In plan, of a square that a body keeps its radius within.
void ExpectWholeSquare(const LevelMaker& maker, double side, const AgentShape& agent = {}) {
    const NavData navData = MustBake(maker.Level(), {.agent = agent});
    const double inner = side - 2 * agent.radius;
    EXPECT_NEAR(AreaOfTag(navData, "ground"), inner * inner, 4 * inner * 0.04);
}

template <class HeightAt>
LevelMaker Terrain(const Placement& at, int count, double spacing, const HeightAt& heightAt) {
    std::vector<Vec3f> points;
    for (int z = 0; z <= count; ++z) {
        for (int x = 0; x <= count; ++x)
            points.push_back(at.At(x * spacing, z * spacing, heightAt(x * spacing)));
    }
    LevelMaker maker(at);
    for (int z = 0; z < count; ++z) {
        for (int first = z * (count + 1); first < z * (count + 1) + count; ++first)
            maker.Quad(
                {points[first], points[first + count + 1], points[first + count + 2], points[first + 1]});
    }
    return maker;
}

TEST_P(RoughGround, HasNoHoleWhereACrackEnds) {
    for (const double crack : {0.005, 0.03, 0.15}) {
        SCOPED_TRACE(crack);
        LevelMaker slabs(GetParam());
        for (int row = 0; row < 6; ++row) {
            for (int slab = -1; slab < 4; ++slab) {
                const double x = 2.0 * slab + 1 + row % 2;
                slabs.Floor({std::max(x + crack, 0.0), 1.0 * row + (row > 0 ? crack : 0),
                             std::clamp(x + 2, 0.0, 6.0), row + 1.0});
                if (x + 2 >= 6) break;
            }
        }
        const NavData navData = MustBake(slabs.Level());
        for (int z = 1; z < 6; ++z) {
            for (int x = 1; x < 6; ++x) EXPECT_TRUE(SpotAt(navData, GetParam().At(x, z))) << x << ' ' << z;
        }
    }
}

TEST_P(RoughGround, KeepsTheRadiusFromARoundHoleWithShortSides) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    const auto point = [&](int side, double radius) {
        return at.At(radius * std::cos(side * std::numbers::pi / 32),
                     radius * std::sin(side * std::numbers::pi / 32));
    };
    for (int side = 0; side < 64; ++side)
        maker.Quad({point(side, 0.5), point(side + 1, 0.5), point(side + 1, 4), point(side, 4)});
    const NavData navData = MustBake(maker.Level());
    for (int side = 0; side < 64; ++side) {
        EXPECT_FALSE(SpotAt(navData, point(side, 0.85)));
        EXPECT_TRUE(SpotAt(navData, point(side, 0.95)));
    }
}

TEST_P(RoughGround, LeadsOverABevelThatIsWithinTheClimb) {
    const Placement& at = GetParam();
    const auto connects = [&](double rise, double run) {
        LevelMaker maker(at);
        maker.Floor({0, 0, 3, 2}).Ramp({3, 0, 3 + run, 2}, 0, rise).Floor({3 + run, 0, 7, 2}, rise);
        return static_cast<bool>(FindPath(Database(MustBake(maker.Level())), at.At(1, 1), at.At(6, 1, rise)));
    };
    for (const double run : {0.05, 0.2, 0.3, 0.37}) {
        EXPECT_TRUE(connects(0.39, run)) << run;
        EXPECT_FALSE(connects(0.45, run)) << run;
    }
}

TEST_P(RoughGround, IsWalkedIfItsBumpsAreSmall) {
    detail::Random random(8);
    ExpectWholeSquare(Terrain(GetParam(), 40, 0.15, [&](double) { return 0.2 * random.Unit(); }), 6);
    ExpectWholeSquare(Terrain(GetParam(), 40, 0.15, [&](double x) { return 0.7 * x + 0.08 * random.Unit(); }),
                      6);
    LevelMaker corrugated(GetParam());
    for (int ridge = 0; ridge < 50; ++ridge) {
        const double x = ridge * 0.06;
        corrugated.Ramp({x, 0, x + 0.03, 3}, 0, 0.04).Ramp({x + 0.03, 0, x + 0.06, 3}, 0.04, 0);
    }
    EXPECT_TRUE(
        FindPath(Database(MustBake(corrugated.Level())), GetParam().At(0.8, 1), GetParam().At(2.2, 2)));
}

TEST_P(RoughGround, IsNotIfSmallFacesMakeASteepSlope) {
    EXPECT_FALSE(Bake(Terrain(GetParam(), 40, 0.15, [](double x) { return 1.1 * x; }).Level()));
}

TEST_P(RoughGround, OnASlopeKeepsAWideBodyAtItsRadiusWithFewTriangles) {
    for (const float radius : {1.0F, 2.5F}) {
        const LevelMaker slope = Terrain(GetParam(), 16, 1, [](double x) { return 0.9 * x; });
        ExpectWholeSquare(slope, 16, {.radius = radius});
        EXPECT_LT(MustBake(slope.Level(), {.agent = {.radius = radius}}).GetTriangleCount(), 40U);
    }
}

}  // namespace
}  // namespace wend::test
