#include <gtest/gtest.h>

#include <boost/property_tree/detail/rapidxml.hpp>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "debug/svg/floor_stack.h"
#include "debug/svg/svg_text.h"
#include "support/placement.h"
#include "wend/debug/draw.h"
#include "wend/debug/svg_picture.h"
#include "wend/navdata/nav_data_builder.h"

namespace wend {
namespace {

using test::Placement;

// Adds up the area of triangles and the length of lines, by meaning, tag and refusal.
class MeasuringSink final : public IDrawSink {
public:
    void DrawTriangle(Vec3f a, Vec3f b, Vec3f c, const DrawInfo& info) override {
        Add(info, Cross(b - a, c - a).y / 2);
        multipliers[info.tag->GetName()] = info.costMultiplier;
    }
    void DrawLine(Vec3f from, Vec3f to, const DrawInfo& info) override {
        Add(info, Distance(from, to));
        if (info.refused) refusedToward = refusedToward + Vec3f{from.z - to.z, 0, to.x - from.x};
    }
    void DrawPoint(Vec3f /*at*/, float /*radius*/, const DrawInfo& info) override { Add(info, 1); }

    double Total(DrawMeaning meaning, const std::string& name = {}, bool refused = false) {
        return totals_[{meaning, name, refused}];
    }

    std::map<std::string, float> multipliers;
    Vec3f refusedToward;

private:
    void Add(const DrawInfo& info, double amount) {
        const std::string name = info.tag != nullptr ? info.tag->GetName() : std::string(info.label);
        totals_[{info.meaning, name, info.refused}] += amount;
    }

    std::map<std::tuple<DrawMeaning, std::string, bool>, double> totals_;
};

// [sink]
struct BarrierLines : wend::IDrawSink {
    std::vector<wend::Vec3f> lineList;

    void DrawTriangle(wend::Vec3f, wend::Vec3f, wend::Vec3f, const wend::DrawInfo&) override {}
    void DrawPoint(wend::Vec3f, float, const wend::DrawInfo&) override {}
    void DrawLine(wend::Vec3f from, wend::Vec3f to, const wend::DrawInfo& info) override {
        if (info.meaning == wend::DrawMeaning::Wall || info.refused)
            lineList.insert(lineList.end(), {from, to});
    }
};
// [/sink]

struct Wader : TraverseLogicWithCostPerNavTag<LogicDoUseCanEnterNavTag> {
    using UserData = const float;
    static bool CanTraverseNavTag(const float* waterCost, const NavTag& tag, float* costMultiplier) {
        if (tag.Is("water")) *costMultiplier = *waterCost;
        return !tag.Is("lava");
    }
    static bool CanEnterNavTag(const float* /*waterCost*/, const NavTag& from, const NavTag& /*to*/,
                               const Vec3f& /*at*/) {
        return !from.Is("ground");
    }
};

void AddFloor(NavDataBuilder& builder, const Placement& place, float left, float right, float y,
              const NavTag& tag = {}) {
    builder.AddPolygon(
        {place.At(left, 0, y), place.At(right, 0, y), place.At(right, 10, y), place.At(left, 10, y)}, tag);
}

// Strips 10 m deep: ground 5 m wide, water 3 m, lava 2 m.
NavData MakeShore(const Placement& place) {
    NavDataBuilder builder;
    AddFloor(builder, place, 0, 5, 0);
    AddFloor(builder, place, 5, 8, 0, "water");
    AddFloor(builder, place, 8, 10, 0, "lava");
    return *builder.Build();
}

void CollectText(const boost::property_tree::detail::rapidxml::xml_node<>& node,
                 std::vector<std::string>& texts) {
    if (std::string(node.name()) == "text") texts.emplace_back(node.value());
    for (const auto* child = node.first_node(); child != nullptr; child = child->next_sibling()) {
        CollectText(*child, texts);
    }
}

// The words of a picture, as an XML parser reads them. It throws if the document is malformed.
std::vector<std::string> TextsOf(const SvgPicture& picture) {
    namespace xml = boost::property_tree::detail::rapidxml;
    std::string svg = picture.ToString();
    xml::xml_document<> document;
    document.parse<xml::parse_validate_closing_tags>(svg.data());
    std::vector<std::string> texts;
    CollectText(document, texts);
    return texts;
}

std::ptrdiff_t CountText(const SvgPicture& picture, const std::string& text) {
    const std::vector<std::string> texts = TextsOf(picture);
    return std::count(texts.begin(), texts.end(), text);
}

detail::DrawnShape TriangleAt(const Placement& place, float x, float y) {
    return {detail::ShapeKind::Triangle, {place.At(x, 0, y), place.At(x, 10, y), place.At(x + 10, 0, y)}};
}

WEND_PLACED_SUITE(Drawing);

TEST_P(Drawing, ReportsGroundWallsAndBothWaysOverEachBorder) {
    const Database database(MakeShore(GetParam()));
    MeasuringSink sink;
    DrawDatabase(sink, database);
    EXPECT_NEAR(sink.Total(DrawMeaning::Ground, "ground"), 50, 0.05);
    EXPECT_NEAR(sink.Total(DrawMeaning::Ground, "lava"), 20, 0.05);
    EXPECT_NEAR(sink.Total(DrawMeaning::Wall), 40, 0.01);
    EXPECT_NEAR(sink.Total(DrawMeaning::TagBorder, "ground"), 10, 0.01);
    EXPECT_NEAR(sink.Total(DrawMeaning::TagBorder, "water"), 20, 0.01);
}

TEST_P(Drawing, ReportsWhatAPolicyChargesAndRefuses) {
    const Database database(MakeShore(GetParam()));
    const float waterCost = 3;
    MeasuringSink sink;
    DrawDatabase<Wader>(sink, database, &waterCost);
    EXPECT_EQ(sink.multipliers["water"], 3);
    EXPECT_NEAR(sink.Total(DrawMeaning::Ground, "lava", true), 20, 0.05);
    EXPECT_NEAR(sink.Total(DrawMeaning::TagBorder, "water", true), 10, 0.01);
    EXPECT_EQ(sink.Total(DrawMeaning::TagBorder, "ground", true), 0);
    EXPECT_LT(Distance(sink.refusedToward, GetParam().At(10, 0) - GetParam().At(0, 0)), 0.01);
}

TEST_P(Drawing, StacksTrianglesThatOverlapAndNotThoseThatTouch) {
    const Placement& place = GetParam();
    const std::vector<detail::DrawnShape> shapes{TriangleAt(place, 0, 6), TriangleAt(place, 0, 0),
                                                 TriangleAt(place, 2, 3), TriangleAt(place, 12, 9)};
    const detail::FloorStack floors(shapes);
    EXPECT_EQ(floors.GetLevelCount(), 3);
    EXPECT_EQ(floors.LevelOf(0), 2);
    EXPECT_EQ(floors.LevelOf(1), 0);
    EXPECT_EQ(floors.LevelOf(2), 1);
    EXPECT_EQ(floors.LevelOf(3), 0);
    EXPECT_EQ(floors.LevelsAt(place.At(3, 1, 2.5)).own, 1);
    EXPECT_EQ(floors.LevelsAt(place.At(3, 1, 0)).lowestCover, 1);
    EXPECT_EQ(floors.LevelsAt(place.At(1, 1, 0)).lowestCover, 2);
    EXPECT_EQ(floors.LevelsAt(place.At(1, 1, 6)).lowestCover, 3);
}

TEST_P(Drawing, GivesEachHiddenFloorAViewAndDotsThePathUnderIt) {
    NavDataBuilder builder;
    for (const float y : {0.0F, 3.0F, 6.0F}) AddFloor(builder, GetParam(), 0, 20 - y, y);
    const Database database(*builder.Build());
    SvgPicture picture;
    DrawDatabase(picture, database);
    DrawPath(picture, Path::FromPositions(std::array{GetParam().At(1, 5), GetParam().At(19, 5)}));
    EXPECT_EQ(CountText(picture, "Beneath the top floor"), 1);
    EXPECT_EQ(CountText(picture, "Beneath the top 2 floors"), 1);

    // Dotted in the legend and in the two views that keep a floor over it.
    const std::string svg = picture.ToString();
    int dotted = 0;
    for (std::size_t at = 0; (at = svg.find("dasharray=\"0.1", at + 1)) != std::string::npos;) ++dotted;
    EXPECT_EQ(dotted, 3);
}

TEST(DrawSink, TheManualsExampleKeepsTheFourWallsOfAFloor) {
    NavDataBuilder builder;
    AddFloor(builder, {}, 0, 5, 0);
    BarrierLines sink;
    DrawDatabase(sink, Database(*builder.Build()));
    EXPECT_EQ(sink.lineList.size(), 2U * 4);
}

TEST(DrawPath, TellsLinksFromWalkedEdges) {
    const std::array<PathPoint, 3> points{{{{0, 0, 0}}, {{3, 0, 4}, {}, LinkId{0, 1}}, {{3, 2, 4}}}};
    MeasuringSink sink;
    DrawPath(sink, Path(points), "scout");
    DrawPath(sink, Path(), "scout");
    EXPECT_EQ(sink.Total(DrawMeaning::Path, "scout"), 5);
    EXPECT_EQ(sink.Total(DrawMeaning::PathLink, "scout"), 2);
    EXPECT_EQ(sink.Total(DrawMeaning::Start, "scout"), 1);
    EXPECT_EQ(sink.Total(DrawMeaning::Goal, "scout"), 1);
}

TEST(SvgPicture, LegendGivesEachTagsCostOrRefusal) {
    const Database database(MakeShore({}));
    const float waterCost = 2.5F;
    SvgPicture picture;
    DrawDatabase<Wader>(picture, database, &waterCost);
    EXPECT_EQ(TextsOf(picture), (std::vector<std::string>{"1 m", "ground", "lava, forbidden", "water ×2.5",
                                                          "no entry from the toothed side"}));
}

TEST(SvgPicture, NamesComeBackUnchangedThroughAnXmlParser) {
    const std::string name = "</text><a b=\"&amp;\">é水";
    const NavTag tag(name);
    SvgPicture picture;
    picture.SetTitle(name);
    picture.DrawTriangle({0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {DrawMeaning::Ground, {}, &tag});
    picture.DrawLine({0, 0, 0}, {1, 0, 1}, {DrawMeaning::Path, name});
    EXPECT_EQ(CountText(picture, name), 3);
}

TEST(SvgPicture, BytesThatXmlCannotHoldBecomeQuestionMarks) {
    EXPECT_EQ(detail::EscapeXml(std::string("a\0\x1B", 3)), "a??");
    EXPECT_EQ(detail::EscapeXml("caf\xE9"), "caf?");
    EXPECT_EQ(detail::EscapeXml("\xC0\xAF \xED\xA0\x80 \xEF\xBF\xBF"), "?? ??? ???");
    EXPECT_EQ(detail::EscapeXml("\xF0\x9F\x9A\xB6"), "\xF0\x9F\x9A\xB6");
}

TEST(SvgPicture, NumbersHaveAtMostTwoDecimals) {
    EXPECT_EQ(detail::SvgNumber(12), "12");
    EXPECT_EQ(detail::SvgNumber(-0.05F), "-0.05");
    EXPECT_EQ(detail::SvgNumber(1.499F), "1.5");
    EXPECT_EQ(detail::SvgNumber(-0.001F), "0");
}

TEST(SvgPicture, LeavesOutShapesThatAreNotFinite) {
    SvgPicture picture;
    picture.DrawLine({0, 0, 0}, {NAN, 0, 0}, {DrawMeaning::Path});
    picture.DrawPoint({0, 0, 0}, HUGE_VALF, {DrawMeaning::Bot});
    EXPECT_EQ(picture.ToString(), SvgPicture().ToString());
    EXPECT_EQ(TextsOf(picture).size(), 1U);
}

TEST(SvgPicture, CutsALongLegendShort) {
    SvgPicture picture;
    for (int index = 0; index < 300; ++index) {
        const NavTag tag("tag" + std::to_string(index));
        const auto x = static_cast<float>(index);
        picture.DrawTriangle({x, 0, 0}, {x, 0, 1}, {x + 1, 0, 0}, {DrawMeaning::Ground, {}, &tag});
    }
    EXPECT_EQ(CountText(picture, "and 268 more"), 1);
}

TEST(SvgPicture, SavingIntoAMissingFolderFails) {
    const Status saved = SvgPicture().Save(testing::TempDir() + "no_such_folder/picture.svg");
    ASSERT_FALSE(saved);
    EXPECT_EQ(saved.GetError().code, ErrorCode::FileAccess);
}

}  // namespace
}  // namespace wend
