#include "wend/navdata/wnav.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "core/little_endian.h"
#include "core/sealed_sections.h"
#include "navdata/survey.h"
#include "navdata/validate.h"
#include "wend/query/astar_query.h"

namespace wend::test {
namespace {

using Bytes = std::vector<std::byte>;

LinkDesc SampleLadder() {
    return {{1, 0, 1}, {1, 3, 1}, {"ladder", "climb", 7}, true, 4.5F, LinkTraversalKind::Ladder, 1};
}

// What the committed files hold.
NavData SampleSector() {
    NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}});
    builder.AddPolygon({{4, 0, 0}, {6, 0, 0}, {6, 0, 4}, {4, 0, 4}}, {"gate", "door", 12, {1, -2, 3, 4}});
    builder.AddPolygon({{0, 3, 0}, {4, 3, 0}, {0, 3, 4}});
    builder.AddLink(SampleLadder());
    builder.AddLink({.from = {2, 3, 1}, .to = {5, 0, 1}});
    builder.SetAgentShape({0.25F, 2, 0.5F, 40});
    return BuildOrFail(builder);
}

Bytes WithSection(Bytes bytes, std::uint32_t flags) {
    detail::WordWriter section;
    section.Write(0x41525458U);  // "XTRA"
    section.Write(flags);
    section.WriteText("later");
    bytes.insert(bytes.end(), section.Bytes().begin(), section.Bytes().end());
    detail::Reseal(bytes);
    return bytes;
}

TEST(Wnav, TheFileOfVersionOneStillOpens) {
    const Result<NavData> data = LoadNavData(WEND_TESTS_DIR "/navdata/version1.wnav");
    ASSERT_TRUE(data) << data.GetError().message;
    EXPECT_EQ(data->GetTriangleCount(), 5U);
    EXPECT_EQ(PlanAreaOf(*data, "ground"), 24);
    EXPECT_NEAR(WallLength(*data), 20 + 8 + std::sqrt(32.0), 1e-9);
    EXPECT_EQ(data->GetAgentShape(), (AgentShape{0.25F, 2, 0.5F, 40}));
    ASSERT_EQ(data->GetTags().size(), 2U);
    EXPECT_EQ(data->GetTags()[1], NavTag("gate", "door", 12, {1, -2, 3, 4}));
    ASSERT_EQ(data->GetLinks().size(), 2U);
    EXPECT_EQ(data->GetLinks()[0], SampleLadder());
    EXPECT_EQ(data->GetLinks()[1], (LinkDesc{.from = {2, 3, 1}, .to = {5, 0, 1}}));
}

TEST(Wnav, SavingAndLoadingKeepsEveryByte) {
    const std::string path = ::testing::TempDir() + "wend_round_trip.wnav";
    for (const NavData& data : {SampleSector(), NavData()}) {
        ASSERT_TRUE(SaveNavData(data, path));
        const Result<NavData> loaded = LoadNavData(path);
        ASSERT_TRUE(loaded);
        EXPECT_EQ(EncodeNavData(*loaded), EncodeNavData(data));
    }
    std::filesystem::remove(path);
    EXPECT_EQ(LoadNavData(path).GetError().code, ErrorCode::FileAccess);
    EXPECT_EQ(SaveNavData(SampleSector(), path + "/no/folder").GetError().code, ErrorCode::FileAccess);
}

TEST(Wnav, SkipsOptionalSectionsAndNamesWhatNeedsANewerBuild) {
    Bytes bytes = EncodeNavData(SampleSector());
    const Result<NavData> skipped = DecodeNavData(WithSection(bytes, 0));
    ASSERT_TRUE(skipped);
    EXPECT_EQ(EncodeNavData(*skipped), bytes);

    const Error section = DecodeNavData(WithSection(bytes, 1)).GetError();
    EXPECT_EQ(section.code, ErrorCode::Unsupported);
    EXPECT_NE(section.message.find("XTRA"), std::string::npos);

    bytes[4] = std::byte{2};
    const Error version = DecodeNavData(bytes).GetError();
    EXPECT_EQ(version.code, ErrorCode::Unsupported);
    EXPECT_NE(version.message.find("version 2"), std::string::npos);
}

TEST(Wnav, RefusesEveryTruncation) {
    const Bytes whole = EncodeNavData(SampleSector());
    for (auto end = whole.begin(); end != whole.end(); ++end) {
        Bytes bytes(whole.begin(), end);
        EXPECT_FALSE(DecodeNavData(bytes));
        detail::Reseal(bytes);
        EXPECT_FALSE(DecodeNavData(bytes)) << bytes.size();
    }
}

void ExpectSafeToQuery(const NavData& data) {
    const Database database(data, {.useLandmarks = false});
    EXPECT_TRUE(database.Validate());
    EXPECT_NE(FindPath(database, {5, 0, 2}, {1, 3, 2}).result, PathResult::NotDone);
}

TEST(Wnav, RefusesEveryChangedByteAndWithTheChecksumMendedLoadsOnlySoundData) {
    const Bytes whole = EncodeNavData(SampleSector());
    std::size_t loaded = 0;
    for (std::size_t index = 0; index < whole.size(); ++index) {
        for (unsigned change = 1; change < 256; ++change) {
            Bytes bytes = whole;
            bytes[index] ^= static_cast<std::byte>(change);
            ASSERT_FALSE(DecodeNavData(bytes)) << index;
            detail::Reseal(bytes);
            const Result<NavData> data = DecodeNavData(bytes);
            if (!data) continue;
            ASSERT_TRUE(data->Validate()) << index;
            if (++loaded % 64 == 0) ExpectSafeToQuery(*data);
        }
    }
    EXPECT_GT(loaded, 1000U);
}

// The message for the sample with one thing broken.
std::string FaultAfter(void (*spoil)(detail::NavDataStorage&)) {
    detail::NavDataStorage storage = detail::Access::GetStorage(SampleSector());
    spoil(storage);
    return detail::ValidateStorage(storage).GetError().message;
}

// Six triangles of 120 degrees each, around one vertex.
void MakeDoubleFan(detail::NavDataStorage& storage) {
    storage = {.vertices = {{}}, .cells = {{0, 6}}, .tags = {{}}};
    constexpr std::array<detail::Point, 3> kSpokes{{{100, 0}, {-50, 87}, {-50, -87}}};
    for (std::uint32_t k = 0; k < 6; ++k) {
        storage.vertices.push_back({kSpokes[k % 3]});
        storage.triangles.push_back(
            {{0, 1 + k, 1 + (k + 1) % 6}, {3 * ((k + 5) % 6) + 2, detail::kNone, 3 * ((k + 1) % 6)}});
    }
}

TEST(Validator, NamesEachBrokenRule) {
    using S = detail::NavDataStorage;
    const std::initializer_list<std::pair<const char*, void (*)(S&)>> faults{
        {"not finite", [](S& s) { s.vertices[0].y = NAN; }},
        {"beyond 500 km", [](S& s) { s.vertices[0].plan.x = INT32_MIN; }},
        {"vertex that does not exist", [](S& s) { s.triangles[0].vertex[1] = 99; }},
        {"tag that does not exist", [](S& s) { s.triangles[0].tag = 2; }},
        {"turned over", [](S& s) { std::swap(s.triangles[0].vertex[0], s.triangles[0].vertex[1]); }},
        {"name it back", [](S& s) { s.triangles[4].twin[0] = 0; }},
        {"shares no edge", [](S& s) { s.triangles[4].twin = {13, 12, detail::kNone}; }},
        {"separate fans", [](S& s) { s.triangles[4].vertex = s.triangles[0].vertex; }},
        {"more than once", MakeDoubleFan},
        {"belongs to no triangle", [](S& s) { s.vertices.emplace_back(); }},
        {"every triangle once", [](S& s) { --s.cells[0].triangleCount; }},
        {"wrong box", [](S& s) { s.cells[0].bounds.max.x = 1; }},
        {"repeats another", [](S& s) { s.tags[1] = s.tags[0]; }},
        {"link 1", [](S& s) { s.links[1].to.x = INFINITY; }},
        {"slope", [](S& s) { s.agent.slopeDegrees = 91; }},
    };
    for (const auto& [expected, spoil] : faults) {
        EXPECT_NE(FaultAfter(spoil).find(expected), std::string::npos)
            << expected << " / " << FaultAfter(spoil);
    }
}

}  // namespace
}  // namespace wend::test
