// Wide links in the formats that people write or exchange.
#include "io/io_test.h"
#include "support/scene_builder.h"
#include "wend/io/bake_config.h"
#include "wend/io/export.h"
#include "wend/io/import.h"

namespace wend::test {
namespace {

constexpr const char* kLedgeTable = R"([[link]]
from = [[4, 2, 1], [4, 2, 9]]
to = [[7, 0, 1], [7, 0, 9]]
traversal = "jump"
arc_height = 0.25
step_off = 0.5
hooking_radius = 0.125
)";

LinkDesc Ledge() {
    return {.from = {4, 2, 5},
            .to = {7, 0, 5},
            .traversal = LinkTraversalKind::Jump,
            .fromSpan = {0, 0, 8},
            .toSpan = {0, 0, 8},
            .arc = JumpArc{0.25F, 0.5F},
            .hookingRadius = 0.125F};
}

NavData Terrace() {
    return SceneBuilder({}).Floor({0, 0, 5, 10}, {}, 2).Floor({6, 0, 12, 10}).Link(Ledge()).Build();
}

TEST(WideLinkFiles, TablesGiveEdgesByTheirTwoSides) {
    const auto read = [](const std::string& text) {
        return ReadBakeConfig(ScratchFolder().Write("b.toml", text));
    };
    EXPECT_EQ(ValueOf(read(kLedgeTable)).settings.links, std::vector{Ledge()});
    for (const Damage& damage :
         std::vector<Damage>{{", [4, 2, 9]", "", ":2: 'from' must be a point or an edge"},
                             {"[4, 2, 9]", "[4, 2, 9000]", "b.toml:1: the link is wider than 1 km"},
                             {"jump", "ladder", "its traversal is not a jump"},
                             {"0.25", "-1", "must be 0 or more"}}) {
        EXPECT_TRUE(IsRefusedWith(read(Replaced(kLedgeTable, damage.from, damage.to)), damage.message));
    }
}

TEST(WideLinkFiles, ObjKeepsThemWhole) {
    const ScratchFolder folder;
    ASSERT_TRUE(ExportObj(Terrace(), folder.PathOf("a.obj")));
    const NavData back = ValueOf(ImportNavMesh(folder.PathOf("a.obj")));
    EXPECT_TRUE(std::ranges::equal(back.GetLinks(), std::vector{Ledge()}));
}

TEST(WideLinkFiles, DetourGetsARowOfConnections) {
    const ScratchFolder folder;
    EXPECT_EQ(ValueOf(ExportDetour(Terrace(), folder.PathOf("a.bin"))).warnings.size(), 1U);
    const NavData back = ValueOf(ImportNavMesh(folder.PathOf("a.bin")));
    std::vector<long> places;
    for (const LinkDesc& link : back.GetLinks()) places.push_back(std::lround(link.from.z));
    std::ranges::sort(places);
    EXPECT_EQ(places, (std::vector<long>{2, 4, 6, 8}));
}

}  // namespace
}  // namespace wend::test
