// Ceilings and the limits of links, from the builder to a file and back.
#include <gtest/gtest.h>

#include "core/little_endian.h"
#include "core/sealed_sections.h"
#include "navdata/survey.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

constexpr std::array<Vec3f, 3> kLintel{{{2, 3, 0}, {2, 3, 4}, {2, 5, 4}}};

NavDataBuilder BareRoom() {
    NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}});
    return builder;
}

NavData RoomWithLintel() {
    NavDataBuilder builder = BareRoom();
    builder.SetHeadroomLimit(5);
    builder.AddCeiling(kLintel);
    builder.AddLink({.from = {1, 0, 1}, .to = {3, 0, 3}, .maxRadius = 0.5F});
    builder.AddLink({.from = {1, 0, 2}, .to = {3, 0, 2}, .fromSpan = {0, 0, 1}, .maxHeight = 2});
    return BuildOrFail(builder);
}

TEST(HeadroomFile, KeepsCeilingsAndLimits) {
    const NavData built = RoomWithLintel();
    const Result<NavData> loaded = DecodeNavData(EncodeNavData(built));
    ASSERT_TRUE(loaded) << loaded.GetError().message;
    EXPECT_EQ(loaded->GetHeadroomLimit(), 5);
    ASSERT_EQ(loaded->GetCeilingCount(), 1U);
    EXPECT_EQ(loaded->GetCeiling(0), kLintel);
    EXPECT_TRUE(std::ranges::equal(loaded->GetLinks(), built.GetLinks()));
    EXPECT_EQ(loaded->GetLinks()[0].maxRadius, 0.5F);
}

TEST(HeadroomFile, HasTheSectionsOnlyWhenItNeedsThem) {
    const Result<NavData> old = LoadNavData(WEND_TESTS_DIR "/navdata/version1.wnav");
    ASSERT_TRUE(old);
    EXPECT_EQ(old->GetHeadroomLimit(), 0);
    const std::vector<std::byte> bytes = EncodeNavData(*old);
    const std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    EXPECT_EQ(text.find("HEAD"), std::string::npos);
    EXPECT_EQ(text.find("LLIM"), std::string::npos);
}

TEST(HeadroomFile, RefusesNonsenseInAnyWordOfTheSections) {
    const std::vector<std::byte> bytes = EncodeNavData(RoomWithLintel());
    const std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    for (const auto& [name, words] : {std::pair("LLIM", 5U), std::pair("HEAD", 15U)}) {
        for (std::size_t word = 0; word < words; ++word) {
            std::vector<std::byte> damaged = bytes;
            // As a count, an index or a coordinate it is too large, and as a float it is NaN.
            detail::StoreWord(damaged, text.find(name) + 12 + 4 * word, 0x7FFFFFFFU);
            detail::Reseal(damaged);
            const Result<NavData> loaded = DecodeNavData(damaged);
            ASSERT_FALSE(loaded) << name << ' ' << word;
            EXPECT_EQ(loaded.GetError().code, ErrorCode::BadFormat);
        }
    }
}

TEST(HeadroomBuilder, CountsCeilingsAsMemoryAndNamesBadInput) {
    NavDataBuilder builder = BareRoom();
    const std::size_t bare = BuildOrFail(builder).GetMemoryUsage();
    for (int count = 0; count < 100; ++count) builder.AddCeiling(kLintel);
    EXPECT_EQ(builder.Build().GetError().message, "there are ceilings, but no headroom limit");
    for (const float bad : {-1.0F, NAN, HUGE_VALF}) {
        builder.SetHeadroomLimit(bad);
        EXPECT_EQ(builder.Build().GetError().code, ErrorCode::InvalidArgument);
    }
    builder.SetHeadroomLimit(4);
    EXPECT_GT(BuildOrFail(builder).GetMemoryUsage(), bare + 3000);
    builder.AddCeiling({{{NAN, 3, 0}, {}, {}}});
    EXPECT_TRUE(builder.Build().GetError().message.starts_with("ceiling 101 "));
    for (const float bad : {0.0F, -1.0F, NAN}) {
        for (const LinkDesc& link : {LinkDesc{.maxRadius = bad}, LinkDesc{.maxHeight = bad}}) {
            NavDataBuilder linked = BareRoom();
            linked.AddLink(link);
            EXPECT_EQ(linked.Build().GetError().code, ErrorCode::InvalidArgument);
        }
    }
}

}  // namespace
}  // namespace wend::test
