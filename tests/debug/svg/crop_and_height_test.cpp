#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "debug/svg/clipping.h"
#include "debug/svg/height_bands.h"
#include "wend/debug/svg_picture.h"

namespace wend {
namespace {

// 10 m deep, and rising from `low` at its left to `high` at its right.
void DrawSlab(SvgPicture& picture, float left, float right, float low, float high, const NavTag& tag = {}) {
    const DrawInfo info{DrawMeaning::Ground, {}, &tag};
    picture.DrawTriangle({left, low, 0}, {left, low, 10}, {right, high, 10}, info);
    picture.DrawTriangle({left, low, 0}, {right, high, 10}, {right, high, 0}, info);
}

bool Holds(const SvgPicture& picture, const std::string& text) {
    return picture.ToString().find(text) != std::string::npos;
}

float PlanAreaOf(const detail::Vector<Vec3f>& outline) {
    float area = 0;
    for (std::size_t last = 2; last < outline.size(); ++last)
        area += Cross(outline[last - 1] - outline[0], outline[last] - outline[0]).y / 2;
    return area;
}

TEST(SvgCrop, CutsTrianglesAndLinesAtTheFacesOfTheBox) {
    const std::array<Vec3f, 3> ramp{{{0, 0, 0}, {0, 0, 10}, {10, 5, 0}}};
    EXPECT_FLOAT_EQ(PlanAreaOf(detail::ClipTriangle(ramp, {{2, -9, 2}, {6, 9, 6}})), 16 - 2);
    EXPECT_FLOAT_EQ(PlanAreaOf(detail::ClipTriangle(ramp, {{-20, 3, -20}, {20, 9, 20}})), 8);
    EXPECT_TRUE(detail::ClipTriangle(ramp, {{-5, -9, 0}, {0, 9, 10}}).empty());

    const std::array<detail::DrawnShape, 2> lines{
        {{detail::ShapeKind::Line, {{{0, 0, 4}, {8, 8, 4}, {8, 8, 4}}}},
         {detail::ShapeKind::Line, {{{0, 0, 3}, {3, 0, 0}, {3, 0, 0}}}}}};
    const auto kept = detail::ClipShapes(lines, {{2, -9, 2}, {6, 5, 6}});
    ASSERT_EQ(kept.size(), 1U);
    EXPECT_EQ(kept[0].corners[0], (Vec3f{2, 2, 4}));
    EXPECT_EQ(kept[0].corners[1], (Vec3f{5, 5, 4}));
}

TEST(SvgCrop, WhatIsOutsideLeavesNoTrace) {
    SvgPicture picture;
    DrawSlab(picture, 0, 20, 0, 0);
    ASSERT_TRUE(picture.SetCropBox(Box3f{{2, -1, 2}, {8, 1, 5}}));
    const std::string alone = picture.ToString();
    EXPECT_TRUE(Holds(picture, R"(width="900" height="450")"));
    EXPECT_TRUE(Holds(picture, ">1 m<"));

    DrawSlab(picture, 8, 500, 0, 40, "water");
    DrawSlab(picture, 0, 20, 3, 3, "roof");
    picture.DrawLine({0, 0, 0}, {20, 0, 1}, {DrawMeaning::Path, "scout"});
    picture.DrawPoint({9, 0, 3}, 0, {DrawMeaning::Goal});
    EXPECT_EQ(picture.ToString(), alone);
    ASSERT_TRUE(picture.SetCropBox(std::nullopt));
    EXPECT_TRUE(Holds(picture, ">water<"));
}

TEST(SvgCrop, HeightsChooseAStorey) {
    SvgPicture picture;
    DrawSlab(picture, 0, 20, 0, 0, "cellar");
    DrawSlab(picture, 0, 20, 3, 3, "hall");
    DrawSlab(picture, 0, 20, 6, 6, "roof");
    // [storey]
    const wend::Box3f storey{{-INFINITY, 2, -INFINITY}, {INFINITY, 4, INFINITY}};
    const wend::Status cropped = picture.SetCropBox(storey);
    // [/storey]
    ASSERT_TRUE(cropped);
    SvgPicture hall;
    DrawSlab(hall, 0, 20, 3, 3, "hall");
    EXPECT_EQ(picture.ToString(), hall.ToString());
}

TEST(SvgCrop, ABoxBesideEverythingGivesAnEmptyPicture) {
    SvgPicture picture;
    DrawSlab(picture, 0, 20, 0, 5);
    ASSERT_TRUE(picture.SetCropBox(Box3f{{30, 0, 0}, {INFINITY, 9, 9}}));
    EXPECT_EQ(picture.ToString(), SvgPicture().ToString());
}

TEST(SvgCrop, ABadBoxIsRefusedAndChangesNothing) {
    const Box3f good{{5, 0, 5}, {5.1F, 0, 5.1F}};
    SvgPicture picture;
    ASSERT_TRUE(picture.SetCropBox(good));
    for (const Box3f& bad : {Box3f{}, Box3f{{0, 1, 0}, {9, 0, 9}}, Box3f{{0, NAN, 0}, {9, 1, 9}},
                             Box3f{{0, 0, 0}, {9, 1, 0.05F}}, Box3f{{INFINITY, 0, 0}, {INFINITY, 1, 9}}}) {
        const Status status = picture.SetCropBox(bad);
        ASSERT_FALSE(status);
        EXPECT_EQ(status.GetError().code, ErrorCode::InvalidArgument);
        EXPECT_EQ(picture.GetCropBox(), good);
    }
}

TEST(SvgHeights, ARampIsCutIntoBandsOfOneStepEach) {
    const std::array<detail::DrawnShape, 1> ramp{
        {{detail::ShapeKind::Triangle, {{{0, -4, 0}, {0, -4, 10}, {10, 16, 0}}}}}};
    const detail::HeightBands bands(ramp);
    ASSERT_EQ(bands.GetCount(), 11);
    EXPECT_EQ(bands.HeightOf(0), -4);
    EXPECT_EQ(bands.HeightOf(10), 16);
    // A floor halfway between two round heights is not speckled by its own unevenness.
    EXPECT_EQ(bands.BandAt(2.95F), bands.BandAt(3.05F));
    float area = 0;
    for (int band = 0; band < 11; ++band)
        area += PlanAreaOf(detail::ClipTriangle(ramp[0].corners, bands.SlabOf(band)));
    EXPECT_NEAR(area, 50, 1e-4);
}

TEST(SvgHeights, LowerGroundIsDarkerAndTheLegendGivesTheHeights) {
    SvgPicture picture;
    DrawSlab(picture, 0, 10, 100, 100);
    DrawSlab(picture, 10, 20, 110, 110);
    for (const char* text :
         {">height, in steps of 1 m<", ">100 m<", ">110 m<", R"("#2b2118" fill-opacity="0.1" d="M11.4 11.4L)",
          R"("#fff" fill-opacity="0.36" d="M450 11.4L)"})
        EXPECT_TRUE(Holds(picture, text)) << text;
    picture.SetHeightShading(false);
    EXPECT_FALSE(Holds(picture, "fill-opacity"));
    EXPECT_FALSE(Holds(picture, ">100 m<"));
}

TEST(SvgHeights, LevelGroundIsNotShaded) {
    SvgPicture picture;
    DrawSlab(picture, 0, 10, 7, 7.2F);
    picture.DrawLine({0, 7, 0}, {5, 30, 5}, {DrawMeaning::Link});
    EXPECT_FALSE(Holds(picture, "fill-opacity"));
    EXPECT_FALSE(Holds(picture, ">height"));
}

}  // namespace
}  // namespace wend
