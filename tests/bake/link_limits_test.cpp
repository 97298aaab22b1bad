// The largest body that a generated link lets through.
#include "bake/level_maker.h"
#include "support/stage.h"
#include "wend/bake/rebake.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(GeneratedLimits);

/// Two floors with a gap between x = 10 and 12.
LevelMaker Chasm(const Placement& at) {
    LevelMaker level(at);
    level.Floor({0, 0, 10, 8}).Floor({12, 0, 22, 8});
    return level;
}

BakeSettings WithJumps() {
    return {.generatedLinks = {.maxJumpDistance = 2.5F}};
}

TEST_P(GeneratedLimits, AreWideUnderOpenSky) {
    const NavData baked = MustBake(Chasm(GetParam()).Level(), WithJumps());
    ASSERT_FALSE(baked.GetLinks().empty());
    for (const LinkDesc& link : baked.GetLinks()) {
        EXPECT_EQ(link.maxHeight, HUGE_VALF);
        EXPECT_GE(link.maxRadius, 3.19);
    }
}

TEST_P(GeneratedLimits, AreThoseOfAWindowThatOnlyTheFlightPassesThrough) {
    LevelMaker level = Chasm(GetParam());
    level.Solid({10.9, -4, 11.1, 3}, -3, 9)
        .Solid({10.9, 5, 11.1, 12}, -3, 9)
        .Solid({10.9, 3, 11.1, 5}, 3.5, 9);
    const NavData baked = MustBake(level.Level(), WithJumps());
    ASSERT_FALSE(baked.GetLinks().empty());
    float widest = 0;
    for (const LinkDesc& link : baked.GetLinks()) {
        EXPECT_NEAR(link.maxHeight, 3.5 - link.arc.value_or(JumpArc{}).height, 0.02);
        widest = std::max(widest, link.maxRadius);
    }
    EXPECT_LE(widest, 1.02);
    EXPECT_GE(widest, 0.8);
}

TEST_P(GeneratedLimits, OfDropsAndClimbsHeedAShaftBelowTheLedge) {
    const Placement& at = GetParam();
    LevelMaker level(at);
    level.Floor({0, 0, 20, 8}).Block({0, 0, 10, 8}, 0, 3);
    level.Block({10, 0, 20, 3}, 0, 1.5).Block({10, 5, 20, 8}, 0, 1.5);
    const NavData baked =
        MustBake(level.Level(), {.generatedLinks = {.maxDropHeight = 3.2F, .maxClimbHeight = 3.2F}});
    int deep = 0;
    for (const LinkDesc& link : baked.GetLinks()) {
        if (std::abs(link.from.y - link.to.y) < 2.5) continue;
        ++deep;
        EXPECT_LE(link.maxRadius, 1.02);
        EXPECT_EQ(link.maxHeight, HUGE_VALF);
    }
    EXPECT_GE(deep, 2);
}

TEST_P(GeneratedLimits, FollowABeamThatComesAndGoes) {
    const Placement& at = GetParam();
    Box3f box;
    for (const Vec3f corner : {at.At(10.8, 3), at.At(11.2, 3), at.At(10.8, 4), at.At(11.2, 4)})
        box.Include(corner);
    const NavData open = MustBake(Chasm(at).Level(), WithJumps());
    const NavData low =
        Must(Rebake(open, Chasm(at).Solid({10.8, 3, 11.2, 4}, 4, 5).Level(), box, WithJumps()));
    ASSERT_FALSE(low.GetLinks().empty());
    EXPECT_NEAR(std::ranges::min(low.GetLinks(), {}, &LinkDesc::maxHeight).maxHeight, 3.5, 0.02);
    const NavData again = Must(Rebake(low, Chasm(at).Level(), box, WithJumps()));
    ASSERT_FALSE(again.GetLinks().empty());
    for (const LinkDesc& link : again.GetLinks()) {
        EXPECT_EQ(link.maxHeight, HUGE_VALF);
        EXPECT_NEAR(link.maxRadius, std::min(Length(link.fromSpan) / 2 + 3.2, 3.42), 0.01);
    }
}

}  // namespace
}  // namespace wend::test
