#include "navdata/link_shape.h"

#include "support/scene_builder.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

LinkDesc Ledge() {
    return {.from = {5, 2, 4},
            .to = {7, 0, 4},
            .traversal = LinkTraversalKind::Jump,
            .fromSpan = {0, 0, 8},
            .toSpan = {0, 1, 4},
            .arc = JumpArc{0.25F, 0.5F},
            .hookingRadius = 0.125F};
}

detail::ClippedLink Clip(const LinkDesc& link, Vec3f min, Vec3f max) {
    return detail::ClipLink(link, detail::ToLattice(min), detail::ToLattice(max));
}

TEST(ClippedLinks, KeepTheirLanes) {
    const auto [inside, outside] = Clip(Ledge(), {0, 0, 2}, {6, 0, 4});
    LinkDesc part = Ledge();
    part.from = {5, 2, 3};
    part.to = {7, -0.125F, 3.5F};
    part.fromSpan = {0, 0, 2};
    part.toSpan = {0, 0.25F, 1};
    EXPECT_EQ(inside, part);
    ASSERT_EQ(outside.size(), 2U);
    EXPECT_EQ(outside[0].from, (Vec3f{5, 2, 1}));
    EXPECT_EQ(outside[1].fromSpan, (Vec3f{0, 0, 4}));
}

TEST(ClippedLinks, OnASharedSideGoToOneRectangle) {
    for (const LinkDesc& link : {Ledge(), LinkDesc{.from = {5, 0, 4}}}) {
        EXPECT_EQ(Clip(link, {5, 0, 0}, {9, 0, 9}).inside, link);
        EXPECT_TRUE(Clip(link, {5, 0, 0}, {9, 0, 9}).outside.empty());
        EXPECT_FALSE(Clip(link, {0, 0, 0}, {5, 0, 9}).inside);
        EXPECT_EQ(Clip(link, {0, 0, 0}, {5, 0, 9}).outside, detail::Vector<LinkDesc>{link});
    }
}

TEST(Wnav, HasASectionForShapesOfLinksOnlyIfItNeedsOne) {
    SceneBuilder scene({});
    scene.Floor({0, 0, 9, 9}).Link({{1, 0, 1}, {2, 0, 2}});
    const auto hasSection = [](const std::vector<std::byte>& bytes) {
        return !std::ranges::search(bytes, std::as_bytes(std::span("LSHP", 4))).empty();
    };
    EXPECT_FALSE(hasSection(EncodeNavData(scene.Build())));
    const NavData data = scene.Link(Ledge()).Build();
    EXPECT_TRUE(hasSection(EncodeNavData(data)));
    const Result<NavData> loaded = DecodeNavData(EncodeNavData(data));
    ASSERT_TRUE(loaded);
    EXPECT_TRUE(std::ranges::equal(loaded->GetLinks(), data.GetLinks()));
}

}  // namespace
}  // namespace wend::test
