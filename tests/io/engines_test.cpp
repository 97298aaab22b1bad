#include "io/io_test.h"

namespace wend::test {
namespace {

/// A floor triangle 3 m up, with legs of 2 m, as each engine's own arrays hold it.
struct EngineFloor {
    const char* name;
    CoordSystem coords;
    std::vector<Vec3f> corners;
    Vec3f up;
    Vec3f forward;  ///< What becomes Wend's -z.
};

std::vector<EngineFloor> EngineFloors() {
    return {
        {"godot", CoordSystem::Godot(), {{0, 3, 0}, {2, 3, 0}, {0, 3, 2}}, {0, 1, 0}, {0, 0, -1}},
        {"unity", CoordSystem::Unity(), {{0, 3, 0}, {2, 3, 0}, {0, 3, -2}}, {0, 1, 0}, {0, 0, 1}},
        {"Unreal", CoordSystem::Unreal(), {{0, 0, 300}, {0, 200, 300}, {200, 0, 300}}, {0, 0, 1}, {0, -1, 0}},
        {"blender", CoordSystem::Blender(), {{0, 0, 3}, {0, -2, 3}, {2, 0, 3}}, {0, 0, 1}, {0, 1, 0}}};
}

void ExpectTheFloor(const LevelGeometry& level) {
    ASSERT_EQ(level.indices.size(), 3U);
    const std::array<Vec3f, 3> expected{{{0, 3, 0}, {0, 3, 2}, {2, 3, 0}}};
    for (std::size_t k = 0; k < 3; ++k)
        EXPECT_LT(Distance(level.vertices[level.indices[k]], expected[k]), 1e-5);
}

TEST(Engines, GiveFloorsThatFaceUpAndTakeThemBack) {
    for (const EngineFloor& floor : EngineFloors()) {
        SCOPED_TRACE(floor.name);
        const LevelGeometry level = ToWend({floor.corners, {0, 1, 2}}, floor.coords);
        ExpectTheFloor(level);
        const LevelGeometry back = FromWend(level, floor.coords);
        for (std::size_t k = 0; k < 3; ++k)
            EXPECT_LT(Distance(back.vertices[back.indices[k]], floor.corners[k]), 1e-3);
    }
}

TEST(Engines, ConvertDirectionsWithoutScalingThem) {
    for (const EngineFloor& floor : EngineFloors()) {
        SCOPED_TRACE(floor.name);
        EXPECT_EQ(floor.coords.DirectionToWend(floor.up), (Vec3f{0, 1, 0}));
        EXPECT_EQ(floor.coords.DirectionToWend(floor.forward), (Vec3f{0, 0, -1}));
        EXPECT_EQ(floor.coords.DirectionFromWend({0, 1, 0}), floor.up);
        EXPECT_EQ(floor.coords.DirectionFromWend({0, 0, -1}), floor.forward);
    }
}

TEST(Engines, ApplyToLevelFiles) {
    for (const EngineFloor& floor : EngineFloors()) {
        SCOPED_TRACE(floor.name);
        std::string text = "f 1 2 3\n";
        for (const Vec3f p : floor.corners)
            text += "v " + std::to_string(p.x) + " " + std::to_string(p.y) + " " + std::to_string(p.z) + "\n";
        ExpectTheFloor(ValueOf(ReadLevel(ScratchFolder().Write("a.obj", text), floor.coords)));
    }
}

}  // namespace
}  // namespace wend::test
