#include <map>

#include "io/detour/detour_judge.h"
#include "io/io_test.h"
#include "support/placement.h"
#include "wend/bake/bake.h"
#include "wend/io/bake_config.h"
#include "wend/io/export.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

/// Two floors of 10 m, with a gap between x = 10 and x = 12, for a body of radius 1.2 m.
class GeometrySetBakes : public ::testing::TestWithParam<Placement> {
protected:
    static std::string At(double x, double z) {
        const Vec3f p = GetParam().At(x, z);
        return " " + std::to_string(p.x) + " " + std::to_string(p.y) + " " + std::to_string(p.z);
    }
    static std::string Rectangle(const std::string& start, double low, double high) {
        return start + At(low, 0) + "\n" + start + At(low, 10) + "\n" + start + At(high, 10) + "\n" + start +
               At(high, 0) + "\n";
    }
    static std::string Link(const std::string& radius) {
        return "c" + At(9.7, 5) + At(12.3, 5) + " " + radius + " 1 5 8\n";
    }

    Result<GeometrySet> Read(const std::string& lines) {
        folder_.Write("gap.obj", Rectangle("v", 0, 10) + Rectangle("v", 12, 22) + "f 1 2 3 4\nf 5 6 7 8\n");
        return ReadGeometrySet(folder_.Write(
            "a.gset", "f gap.obj\ns 0.2 0.1 2 1.2 0.9 45 8 20 12 1.3 6 6 1 0 0 0 0 0 0 0 32\n" + lines));
    }

    /// By way of a file.
    static bool Crosses(const GeometrySet& set) {
        const Database database(
            ValueOf(DecodeNavData(EncodeNavData(ValueOf(Bake(set.level, set.settings))))));
        return !ShortestPath(database, GetParam().At(4, 5), GetParam().At(18, 5)).IsEmpty();
    }

    ScratchFolder folder_;
};
INSTANTIATE_TEST_SUITE_P(Every, GeometrySetBakes, ::testing::ValuesIn(kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

TEST_P(GeometrySetBakes, ALinkReachesAsFarAsItsRadius) {
    EXPECT_TRUE(Crosses(ValueOf(Read(Link("1.5")))));
    EXPECT_FALSE(Crosses(ValueOf(Read(Link("0.6")))));
    EXPECT_TRUE(IsRefusedWith(Read(Link("-1")), "a.gset:3: the link's radius is negative"));

    GeometrySet set = ValueOf(Read(Link("2.5")));
    set.settings.agent.radius = 2.2F;
    EXPECT_TRUE(Crosses(set));
    set.settings.linkRadii = {NAN};
    EXPECT_TRUE(IsRefusedWith(Bake(set.level, set.settings), "the radius of link 1"));
}

TEST_P(GeometrySetBakes, ALinkBelongsToTheSectorThatItsStartMovesTo) {
    GeometrySet set = ValueOf(Read(Link("1.5")));
    const LinkDesc whole = ValueOf(Bake(set.level, set.settings)).GetLinks()[0];
    EXPECT_LT(Distance(whole.from, GetParam().At(8.8, 5)), 0.5);
    EXPECT_LT(Distance(whole.to, GetParam().At(13.2, 5)), 0.5);
    const auto linksAround = [&](Vec3f centre) {
        set.settings.sector = {centre.Plan() - Vec2f{0.4F, 0.4F}, centre.Plan() + Vec2f{0.4F, 0.4F}};
        const NavData sector = ValueOf(Bake(set.level, set.settings));
        return std::vector(sector.GetLinks().begin(), sector.GetLinks().end());
    };
    EXPECT_EQ(linksAround(whole.from), std::vector{whole});
    EXPECT_TRUE(linksAround(set.settings.links[0].from).empty());
}

TEST_P(GeometrySetBakes, AreasKeepTheirNumbersAndFlagsInDetour) {
    std::string lines = Link("1.5");
    for (const int area : {1, 3, 4}) {
        lines += "v 4 " + std::to_string(area) + " -99 99\n" + Rectangle("", 1 + area, 2 + area);
    }
    const GeometrySet set = ValueOf(Read(lines));
    ValueOf(ExportDetour(ValueOf(Bake(set.level, set.settings)), folder_.PathOf("a.bin")));
    DetourJudge judge(folder_.PathOf("a.bin"));
    const dtMeshTile* const tile = std::as_const(judge.Mesh()).getTile(0);
    std::map<int, int> flags;
    for (const dtPoly& polygon : std::span(tile->polys, tile->header->polyCount))
        flags[polygon.getArea()] |= polygon.flags;
    EXPECT_EQ(flags, (std::map<int, int>{{0, 1}, {1, 2}, {3, 5}, {4, 1}, {5, 8}}));
    EXPECT_FALSE(judge.StraightPath(GetParam().At(7, 5), GetParam().At(18, 5)).empty());
}

TEST(BakeConfigs, NameAnEngineThatOtherKeysAmend) {
    const auto read = [](const std::string& text) {
        return ReadBakeConfig(ScratchFolder().Write("b.toml", text));
    };
    EXPECT_EQ(ValueOf(read("engine = 'Godot'")).coords, CoordSystem::Godot());
    EXPECT_EQ(ValueOf(read("scale = 2\nengine = 'unreal'")).coords, (CoordSystem{UpAxis::Z, 2, true, true}));
    EXPECT_TRUE(
        IsRefusedWith(read("\nengine = 'source'"), "b.toml:2: expected godot, unity, unreal or blender"));
}

}  // namespace
}  // namespace wend::test
