#ifdef WEND_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif
#ifdef WEND_HAS_DRACO
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#endif

#include "fuzz_targets.h"
#include "io/gltf/gltf_maker.h"

namespace wend::test {
namespace {

/// The samples hold the triangles of slabs.gltf, as gltfpack and draco_transcoder write them.
[[maybe_unused]] void ExpectTheSlabs(const char* sample) {
    const LevelGeometry plain = ValueOf(ReadLevel(SamplePath("gltf/slabs.gltf")));
    const LevelGeometry level = ValueOf(ReadLevel(SamplePath(sample)));
    EXPECT_EQ(level.indices.size(), plain.indices.size());
    EXPECT_NEAR(AreaFacingUp(level), AreaFacingUp(plain), 0.1);
    for (const Vec3f vertex : plain.vertices)
        EXPECT_TRUE(
            std::ranges::any_of(level.vertices, [&](Vec3f v) { return Distance(v, vertex) < 0.01F; }));

    const std::string sound = ReadBytes(SamplePath(sample));
    for (std::size_t at = sound.find("BIN"); at < sound.size(); ++at) {
        for (const int flipped : {0x01, 0x40, 0xFF}) {
            std::string changed = sound;
            changed[at] = static_cast<char>(changed[at] ^ flipped);
            EXPECT_NO_THROW(fuzz::FuzzGltf(changed)) << at << " " << flipped;
        }
    }
}

[[maybe_unused]] void ExpectRefusals(const GltfMaker& sound, const std::vector<Damage>& damages) {
    for (const Damage& damage : damages) {
        GltfMaker gltf = sound;
        gltf.root = GltfJson::parse(Replaced(gltf.root.dump(), damage.from, damage.to));
        EXPECT_TRUE(IsRefusedWith(gltf.Read(), damage.message)) << damage.to;
    }
}

#ifdef WEND_HAS_MESHOPTIMIZER

/// Moves a view into the buffer without data, and gives it `packed` instead.
void Pack(GltfMaker& gltf, int view, const std::vector<unsigned char>& packed, const GltfJson& layout) {
    GltfJson stream = gltf.root["bufferViews"][gltf.AddView(packed)];
    stream.update(layout);
    gltf.root["bufferViews"][view]["buffer"] = 1;
    gltf.root["bufferViews"][view]["extensions"]["EXT_meshopt_compression"] = stream;
    gltf.root["buffers"][1] = {{"byteLength", 999}};
    gltf.root["extensionsRequired"] = {"EXT_meshopt_compression"};
}

GltfMaker MeshoptSquare(const std::string& indexMode) {
    GltfMaker gltf;
    gltf.AddObject({gltf.Square()});
    const std::array<float, 12> points{0, 1, 0, 0, 1, 2.5F, 2, 1, 0, 2, 1, 2.5F};
    // The exponential filter's form: a power of two above 24 bits of digits.
    std::array<std::uint32_t, 12> halves{};
    std::ranges::transform(points, halves.begin(),
                           [](float x) { return 0xFF000000U | static_cast<unsigned>(2 * x); });
    std::vector<unsigned char> packed(1000);
    meshopt_encodeVertexVersion(0);
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), halves.data(), 4, 12));
    Pack(gltf, 0, packed,
         {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 4}, {"byteStride", 12}});

    const std::array<unsigned, 6> corners{0, 1, 2, 2, 1, 3};
    packed.resize(1000);
    packed.resize(indexMode == "INDICES" ? meshopt_encodeIndexSequence(packed.data(), 1000, corners.data(), 6)
                                         : meshopt_encodeIndexBuffer(packed.data(), 1000, corners.data(), 6));
    Pack(gltf, 1, packed, {{"mode", indexMode}, {"count", 6}, {"byteStride", 4}});
    return gltf;
}

TEST(GltfMeshopt, IsReadInEachModeAndUnderBothNames) {
    for (const char* mode : {"TRIANGLES", "INDICES"}) {
        for (const char* vendor : {"EXT_", "KHR_"}) {
            GltfMaker gltf = MeshoptSquare(mode);
            gltf.root = GltfJson::parse(Replaced(gltf.root.dump(), "EXT_", vendor));
            const LevelGeometry level = ValueOf(gltf.Read());
            ExpectVertices(level, {{0, 1, 0}, {0, 1, 2.5F}, {2, 1, 0}, {2, 1, 2.5F}});
            EXPECT_EQ(AreaFacingUp(level), 5);
        }
    }
    ExpectTheSlabs("gltf/meshopt_slabs.glb");
}

TEST(GltfMeshopt, InItsNewerFormatIsReadOrNamesTheLibraryThatItNeeds) {
#if MESHOPTIMIZER_VERSION >= 230
    ExpectTheSlabs("gltf/meshopt_slabs_format1.glb");
#else
    EXPECT_TRUE(IsRefusedWith(ReadLevel(SamplePath("gltf/meshopt_slabs_format1.glb")), "meshoptimizer 0.23"));
#endif
}

TEST(GltfMeshopt, IsRefusedBeforeItsSizesAreTrusted) {
    ExpectRefusals(
        MeshoptSquare("TRIANGLES"),
        {{R"("count":4,"filter")", R"("count":2000000000,"filter")", "too short for 2000000000"},
         {R"("count":4,"filter")", R"("count":400,"filter")", "buffer view 0: its meshopt data is damaged"},
         {R"("count":4,"filter")", R"("count":4294967300,"filter")", "must be a whole number"},
         {R"("count":4,"filter")", R"("filter")", "lacks a whole number for 'count'"},
         {R"("byteStride":12)", R"("byteStride":0)", "4 elements of 0 bytes"},
         {R"("byteStride":12)", R"("byteStride":260)", "4 elements of 260 bytes"},
         {R"("count":6,"mode")", R"("count":5,"mode")", "5 elements of 4 bytes"},
         {"EXPONENTIAL", "QUATERNION", "filter 'QUATERNION'"},
         {"TRIANGLES", "QUADS", "mode 'QUADS'"},
         {R"("buffer":0)", R"("buffer":1)", "buffer 1 has no data"}});
}

#else

TEST(GltfMeshopt, NamesTheMissingLibrary) {
    EXPECT_TRUE(
        IsRefusedWith(ReadLevel(SamplePath("gltf/meshopt_slabs.glb")), "built without meshoptimizer"));
}

TEST(GltfMeshopt, IsNotNeededBesideAPlainCopy) {
    GltfMaker gltf;
    gltf.AddObject({gltf.Square()});
    gltf.root["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] = {
        {"buffer", 0}, {"byteLength", 8}, {"mode", "ATTRIBUTES"}, {"count", 4}, {"byteStride", 12}};
    EXPECT_EQ(AreaFacingUp(ValueOf(gltf.Read())), 4);
}

#endif

#ifdef WEND_HAS_DRACO

/// A square whose side at x = 2 follows a joint that is 1 m up.
GltfMaker DracoSquare(int method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int joints = builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8);
    const int weights = builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const std::array<Vec3f, 4> points{{{0, 0, 0}, {0, 0, 2}, {2, 0, 0}, {2, 0, 2}}};
    const std::array<std::array<std::uint8_t, 4>, 4> jointOf{{{0}, {0}, {1}, {1}}};
    const std::array<std::uint8_t, 4> weight{255};
    for (const auto& [face, a, b, c] : {std::array{0, 0, 1, 2}, std::array{1, 2, 1, 3}}) {
        const draco::FaceIndex index(face);
        builder.SetAttributeValuesForFace(positions, index, &points[a], &points[b], &points[c]);
        builder.SetAttributeValuesForFace(joints, index, &jointOf[a], &jointOf[b], &jointOf[c]);
        builder.SetAttributeValuesForFace(weights, index, &weight, &weight, &weight);
    }
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    auto metadata = std::make_unique<draco::GeometryMetadata>();
    metadata->AddEntryString("name", "square");
    mesh->AddMetadata(std::move(metadata));
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer packed;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &packed).ok());

    GltfMaker gltf;
    const auto declare = [&](const char* type, int componentType, int count) {
        return gltf.AddAccessor({{"type", type}, {"componentType", componentType}, {"count", count}});
    };
    GltfJson primitive{{"indices", declare("SCALAR", 5123, 6)}};
    primitive["attributes"] = {{"POSITION", declare("VEC3", 5126, 4)},
                               {"JOINTS_0", declare("VEC4", 5121, 4)},
                               {"WEIGHTS_0", declare("VEC4", 5121, 4)}};
    gltf.root["accessors"].back()["normalized"] = true;
    primitive["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", gltf.AddView(*packed.buffer())},
        {"attributes", {{"POSITION", positions}, {"JOINTS_0", joints}, {"WEIGHTS_0", weights}}}};
    gltf.AddObject({primitive}, {{"skin", 0}});
    gltf.root["nodes"].push_back({{"translation", {0, 1, 0}}});
    gltf.root["skins"][0]["joints"] = {0, 1};
    gltf.root["extensionsRequired"] = {"KHR_draco_mesh_compression"};
    return gltf;
}

TEST(GltfDraco, IsReadInBothMethodsWithItsJoints) {
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const LevelGeometry level = ValueOf(DracoSquare(method).Read());
        ExpectVertices(level, {{0, 0, 0}, {0, 0, 2}, {2, 1, 0}, {2, 1, 2}});
        EXPECT_EQ(AreaFacingUp(level), 4);
    }
    ExpectTheSlabs("gltf/draco_slabs.glb");
}

TEST(GltfDraco, IsRefusedBeforeItsSizesAreTrusted) {
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        GltfMaker gltf = DracoSquare(method);
        ExpectRefusals(gltf, {{R"("count":6)", R"("count":3)", "claims more triangles"},
                              {R"("POSITION":2)", R"("POSITION":0)", "no fitting 'POSITION'"},
                              {R"("POSITION":2)", R"("POSITION":7)", "no fitting 'POSITION'"},
                              {R"("POSITION":2)", R"("NORMAL":2)", "lacks a whole number for 'POSITION'"}});
        // The counts follow the metadata.
        const std::size_t counts =
            gltf.binary.find("square") + (method == draco::MESH_SEQUENTIAL_ENCODING ? 7 : 8);
        gltf.binary.replace(counts, 5, "\xFF\xFF\xFF\xFF\x01");
        EXPECT_TRUE(IsRefusedWith(gltf.Read(), "more than the limit"));
        gltf.binary[0] = 'X';
        EXPECT_TRUE(IsRefusedWith(gltf.Read(), "not a mesh"));
    }
}

#else

TEST(GltfDraco, NamesTheMissingLibrary) {
    EXPECT_TRUE(IsRefusedWith(ReadLevel(SamplePath("gltf/draco_slabs.glb")), "built without Draco"));
}

TEST(GltfDraco, IsNotNeededBesideAPlainCopy) {
    GltfMaker gltf;
    GltfJson square = gltf.Square();
    square["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", 0},
                                                          {"attributes", {{"POSITION", 0}}}};
    gltf.AddObject({square});
    EXPECT_EQ(AreaFacingUp(ValueOf(gltf.Read())), 4);
}

#endif

}  // namespace
}  // namespace wend::test
