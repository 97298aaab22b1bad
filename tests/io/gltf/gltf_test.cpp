#include <algorithm>
#include <array>
#include <cstdint>

#include "io/io_test.h"
#include "support/public_data.h"

namespace wend::test {
namespace {

// A square of 2 m that faces up, as a strip, with a stray float after each vertex.
constexpr const char* kSquareGltf =
    R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
"materials":[{"name":"wet stone"}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0,"mode":5}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
 {"bufferView":1,"componentType":5121,"count":4,"type":"SCALAR"},
 {"bufferView":1,"byteOffset":4,"componentType":5121,"count":6,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":64,"byteStride":16},{"buffer":0,"byteOffset":64,"byteLength":24}],
"buffers":[{"uri":"the%20data.bin","byteLength":88}]})";

Result<LevelGeometry> ReadSquare(const std::string& from, const std::string& to) {
    const struct {
        std::array<float, 16> vertices{0, 0, 0, 99, 0, 0, 2, 99, 2, 0, 0, 99, 2, 0, 2, 99};
        std::array<std::uint8_t, 12> indices{0, 1, 3, 2, 0, 1, 2, 2, 1, 3};
        std::array<float, 3> movedCorner{4, 0, 4};
    } buffer;
    ScratchFolder folder;
    folder.Write("the data.bin", {reinterpret_cast<const char*>(&buffer), sizeof buffer});
    return ReadLevel(folder.Write("square.GLTF", Replaced(kSquareGltf, from, to)));
}

Box3f BoundsOfLevel(const LevelGeometry& level) {
    Box3f box;
    for (const Vec3f vertex : level.vertices) box.Include(vertex);
    return box;
}

void ExpectFloor(const LevelGeometry& level, float areaFacingUp, const Box3f& box) {
    float area = 0;
    for (std::size_t k = 0; k < level.indices.size(); k += 3) {
        const auto corner = [&](std::size_t offset) { return level.vertices[level.indices[k + offset]]; };
        area += Cross(corner(1) - corner(0), corner(2) - corner(0)).y / 2;
        EXPECT_TRUE(level.tags[level.triangleTags[k / 3]].Is("wet stone"));
    }
    EXPECT_NEAR(area, areaFacingUp, 1e-4);
    EXPECT_LT(Distance(BoundsOfLevel(level).min, box.min) + Distance(BoundsOfLevel(level).max, box.max),
              1e-4);
}

TEST(GltfLevels, ReadStripsFansAndListsAlike) {
    for (const char* mode : {R"("mode":5)", R"("mode":6,"indices":1)", R"("indices":2)"}) {
        ExpectFloor(ValueOf(ReadSquare(R"("mode":5)", mode)), 4, {{0, 0, 0}, {2, 0, 2}});
    }
}

TEST(GltfLevels, ApplyNestedAndMirroredTransforms) {
    // Stretched to x = 6, turned a quarter about Y (x to -z, z to x), then moved.
    ExpectFloor(
        ValueOf(ReadSquare(R"({"mesh":0})",
                           R"({"children":[1],"translation":[10,1,0],"rotation":[0,0.70710678,0,0.70710678]},
        {"mesh":0,"scale":[3,1,1]})")),
        12, {{10, 1, -6}, {12, 1, 0}});
    ExpectFloor(ValueOf(ReadSquare(R"({"mesh":0})", R"({"mesh":0,"children":[1]},
        {"mesh":0,"matrix":[-1,0,0,0, 0,1,0,0, 0,0,1,0, -5,3,0,1]},{"mesh":0,"name":"in no scene"})")),
                8, {{-7, 0, 0}, {2, 3, 2}});
}

TEST(GltfLevels, PlaceEachInstance) {
    ExpectFloor(ValueOf(ReadSquare(
                    R"("mesh":0)",
                    R"("mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}})")),
                16, {{0, 0, 0}, {4, 0, 4}});
}

TEST(GltfLevels, ApplySparseValues) {
    ExpectFloor(ValueOf(ReadSquare(R"("VEC3")",
                                   R"("VEC3","sparse":{"count":1,"values":{"bufferView":1,"byteOffset":12},
        "indices":{"bufferView":1,"byteOffset":2,"componentType":5121}})")),
                8, {{0, 0, 0}, {4, 0, 4}});
}

TEST(GltfLevels, ReadSparseIndices) {
    // The corners start as zeros. Those at 1, 3 and 2 become 1, 2 and 2, and a strip of 0 1 2 2 is one
    // triangle.
    ExpectFloor(ValueOf(ReadSquare(R"("mode":5}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},)",
                                   R"("mode":5,"indices":1}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
 {"componentType":5121,"count":4,"type":"SCALAR","sparse":{"count":3,"values":{"bufferView":1,"byteOffset":5},
  "indices":{"bufferView":1,"byteOffset":1,"componentType":5121}}},)")),
                2, {{0, 0, 0}, {2, 0, 2}});
}

TEST(GltfLevels, KeepHiddenNodesAndNeedNoExtensionThatLeavesGeometryAlone) {
    for (const std::string name :
         {"KHR_node_visibility", "KHR_lights_punctual", "KHR_animation_pointer", "KHR_audio",
          "KHR_interactivity", "OMI_physics_body", "MSFT_lod", "GODOT_single_root"}) {
        const std::string node = R"({"mesh":0,"extensions":{"NAME":{"visible":false,"count":"x"}}}],
                                    "extensionsRequired":["NAME"],)";
        ExpectFloor(ValueOf(ReadSquare(R"({"mesh":0}],)", Replaced(node, "NAME", name))), 4,
                    {{0, 0, 0}, {2, 0, 2}});
    }
    ExpectFloor(ValueOf(ReadSquare(
                    R"("wet stone"}],)",
                    R"("wet stone","extensions":{"ACME_gloss":{}}}],"extensionsRequired":["ACME_gloss"],)")),
                4, {{0, 0, 0}, {2, 0, 2}});
}

TEST(GltfLevels, OpenOnlyTheBuffersThatGeometryNeeds) {
    ExpectFloor(ValueOf(ReadSquare("88}", R"(88},{"uri":"absent.bin","byteLength":4})")), 4,
                {{0, 0, 0}, {2, 0, 2}});
}

TEST(GltfLevels, NeverNeedTextures) {
    ExpectFloor(ValueOf(ReadSquare(R"("materials")",
                                   R"("extensionsRequired":["KHR_texture_basisu"],"textures":[{"source":9}],
        "images":[{"uri":"absent.png"},{"uri":"data:image/png;base64,"},{}],"materials")")),
                4, {{0, 0, 0}, {2, 0, 2}});
}

TEST(GltfLevels, AreTheSameInBinaryForm) {
    const LevelGeometry binary = ValueOf(ReadLevel(SamplePath("gltf/slabs.glb")));
    EXPECT_EQ(binary.indices.size(), 3U * 4 * 5);
    EXPECT_EQ(binary.vertices, ValueOf(ReadLevel(SamplePath("gltf/slabs.gltf"))).vertices);
    const std::string cut = ReadBytes(SamplePath("gltf/slabs.glb")).substr(0, 500);
    EXPECT_TRUE(IsRefusedWith(ReadLevel(ScratchFolder().Write("a.glb", cut)), "cut off"));
}

TEST(GltfLevels, AreRefusedWithTheCause) {
    for (const Damage& damage : std::vector<Damage>{
             {R"("materials")", R"("extensionsRequired":["ACME_flight_paths"],"materials")",
              "needs the extension 'ACME_flight_paths'"},
             {R"({"mesh":0}],)",
              R"({"mesh":0,"extensions":{"ACME_bend":{}}}],"extensionsRequired":["ACME_bend"],
                 "textures":[{"extensions":{"ACME_bend":{}}}],)",
              "needs the extension 'ACME_bend'"},
             {R"("mesh":0)", R"("mesh":{})", "nodes[0].mesh has a value of the wrong type"},
             {R"("byteLength":88)", R"("byteLength":89)", "buffer 0 is longer than its file"},
             {R"("uri":"the%20data.bin",)", "", "buffer 0 has no data"},
             {"the%20data.bin", "data:text/plain,AAAA", "not in base64"},
             {R"({"mesh":0})", R"({"children":[1]},{"children":[0]})", "node 0: it is part of a cycle"},
             {R"("mesh":0)", R"("mesh":3)", "refers to mesh 3"},
             {R"("mesh":0)", R"("mesh":"0")", "nodes[0].mesh has a value of the wrong type"},
             {R"("mesh":0)", R"("mesh":0,"scale":[2,2])", "wrong number of values"},
             {R"("mesh":0)", R"("mesh":0,"scale":[1e300,1,1])", "limit of 500 km"},
             {R"("mesh":0)", R"("extras":)" + std::string(100000, '['), "levels of nesting"},
             {R"(5126,"count":4)", R"(5126,"count":20000000)", "reach outside their buffer view"},
             {R"("byteLength":64)", R"("byteLength":640)", "outside the buffer"},
             {R"("mode":5)", R"("mode":4)", "has 4 corners"},
             {R"("mode":5)", R"("mode":1)", "no triangles"},
             {"the%20data", "absent", "absent.bin: cannot read"},
             {"88}]}", "88", "bad JSON: parse error at line 8"}}) {
        EXPECT_TRUE(IsRefusedWith(ReadSquare(damage.from, damage.to), damage.message));
    }
}

TEST(GltfLevels, HoldAsMuchOfTheDungeonAsItsObjFile) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const LevelGeometry gltf = ValueOf(ReadLevel(DataPath("levels/dungeon.gltf")));
    const LevelGeometry obj = ValueOf(ReadLevel(DataPath("levels/dungeon.obj")));
    EXPECT_EQ(gltf.indices.size(), obj.indices.size());
    EXPECT_LT(Distance(BoundsOfLevel(gltf).max - BoundsOfLevel(gltf).min,
                       BoundsOfLevel(obj).max - BoundsOfLevel(obj).min),
              0.01);
}

}  // namespace
}  // namespace wend::test
