#include "bake/level_maker.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Seeds);

/// A yard, a roof 2 m above its end, an island and a loft over the yard. Each has its own tag.
LevelGeometry FourPlaces(const Placement& at) {
    LevelMaker level(at);
    level.Floor({0, 0, 10, 10}, 0, "yard").Block({10, 0, 16, 10}, 0, 2, "roof");
    return level.Floor({30, 0, 36, 6}, 0, "island").Floor({0, 0, 5, 5}, 8, "loft").Level();
}

std::string PlacesIn(const NavData& navData) {
    std::string names;
    for (const char* name : {"yard", "roof", "island", "loft"})
        names += AreaOfTag(navData, name) > 0 ? std::string(name) + " " : "";
    return names;
}

TEST_P(Seeds, KeepTheirOwnGroundAsItIs) {
    const Placement& at = GetParam();
    const LevelGeometry level = FourPlaces(at);
    const NavData all = MustBake(level);
    ASSERT_EQ(PlacesIn(all), "yard roof island loft ");
    const NavData yard = MustBake(level, {.keep = {at.At(2, 2, 1.7)}});
    EXPECT_EQ(PlacesIn(yard), "yard ");
    EXPECT_NEAR(yard.ComputeArea(), AreaOfTag(all, "yard"), 0.01);
    EXPECT_EQ(PlacesIn(MustBake(level, {.keep = {at.At(2, 2, 8), at.At(30.05, 3)}})), "island loft ");
}

TEST_P(Seeds, FollowGivenLinksInTheirDirection) {
    const Placement& at = GetParam();
    BakeSettings settings{.keep = {at.At(8, 8)}};
    settings.links = {
        {at.At(33, 3), at.At(2, 2, 8)}, {at.At(5, 8), at.At(33, 2)}, {at.At(13, 5, 2), at.At(8, 5)}};
    const NavData onward = MustBake(FourPlaces(at), settings);
    EXPECT_EQ(PlacesIn(onward), "yard island loft ");
    EXPECT_TRUE(std::ranges::equal(onward.GetLinks(), std::span(settings.links).first(2)));

    settings.links[2].twoWay = true;
    std::swap(settings.links[1].from, settings.links[1].to);
    const NavData back = MustBake(FourPlaces(at), settings);
    EXPECT_EQ(PlacesIn(back), "yard roof ");
    EXPECT_TRUE(std::ranges::equal(back.GetLinks(), std::span(settings.links).last(1)));
}

TEST_P(Seeds, FollowGeneratedLinksInTheirDirection) {
    const Placement& at = GetParam();
    BakeSettings settings{.generatedLinks = {.maxDropHeight = 3}, .keep = {at.At(13, 5, 2)}};
    const NavData fromAbove = MustBake(FourPlaces(at), settings);
    EXPECT_EQ(PlacesIn(fromAbove), "yard roof ");
    EXPECT_FALSE(fromAbove.GetLinks().empty());
    settings.keep = {at.At(8, 8)};
    const NavData fromBelow = MustBake(FourPlaces(at), settings);
    EXPECT_EQ(PlacesIn(fromBelow), "yard ");
    EXPECT_TRUE(fromBelow.GetLinks().empty());
}

TEST(SeedWithoutGround, IsNamed) {
    const LevelGeometry level = FourPlaces({});
    const Result<NavData> inTheAir = Bake(level, {.keep = {{2, 0, 2}, {8, 4.5F, 8}}});
    ASSERT_FALSE(inTheAir);
    EXPECT_EQ(inTheAir.GetError().code, ErrorCode::NoWalkableGround);
    EXPECT_EQ(inTheAir.GetError().message, "the seed point 8,4.5,8 has no walkable ground near it");
    const Result<NavData> nowhere = Bake(level, {.keep = {{NAN, 0, 0}}});
    ASSERT_FALSE(nowhere);
    EXPECT_EQ(nowhere.GetError().code, ErrorCode::InvalidArgument);
}

}  // namespace
}  // namespace wend::test
