#include "io/gltf/gltf_maker.h"

namespace wend::test {
namespace {

/// The square, with one target that lifts it by 2 m and a sparse one that pulls its far corner out by 4 m.
GltfMaker MorphedSquare() {
    GltfMaker gltf;
    GltfJson square = gltf.Square();
    const GltfJson sparse{
        {"count", 1},
        {"indices", {{"bufferView", gltf.AddView<std::uint8_t>({3})}, {"componentType", 5121}}},
        {"values", {{"bufferView", gltf.AddView<Vec3f>({{4, 0, 0}})}}}};
    const GltfJson zeros{{"type", "VEC3"}, {"componentType", 5126}, {"count", 4}};
    GltfJson pull = zeros;
    pull["sparse"] = sparse;
    square["targets"] = {{{"POSITION", gltf.Add(std::vector(4, Vec3f{0, 2, 0}), "VEC3", 5126)}},
                         {{"POSITION", gltf.AddAccessor(pull)}},
                         {{"POSITION", gltf.AddAccessor(zeros)}},
                         {{"NORMAL", 0}}};
    gltf.AddObject({square});
    return gltf;
}

TEST(GltfMorphs, TakeTheNodesWeightsOverTheMeshsAndComeBeforeTheTransform) {
    GltfMaker gltf = MorphedSquare();
    ExpectVertices(ValueOf(gltf.Read()), {{0, 0, 0}, {0, 0, 2}, {2, 0, 0}, {2, 0, 2}});
    gltf.root["meshes"][0]["weights"] = {1.5, 0.5, 1, 1};
    ExpectVertices(ValueOf(gltf.Read()), {{0, 3, 0}, {0, 3, 2}, {2, 3, 0}, {4, 3, 2}});
    gltf.root["nodes"].push_back({{"mesh", 0}, {"weights", {-1, 0, 0, 0}}, {"scale", {1, 10, 1}}});
    ExpectVertices(
        ValueOf(gltf.Read()),
        {{0, 3, 0}, {0, 3, 2}, {2, 3, 0}, {4, 3, 2}, {0, -20, 0}, {0, -20, 2}, {2, -20, 0}, {2, -20, 2}});
}

TEST(GltfMorphs, AreRefusedWithTheCause) {
    GltfMaker gltf = MorphedSquare();
    gltf.root["nodes"][0]["weights"] = {1};
    EXPECT_TRUE(IsRefusedWith(gltf.Read(), "node 0: it does not have one weight for each morph target"));
    gltf.root["nodes"][0]["weights"] = {"1", 0, 0, 0};
    EXPECT_TRUE(IsRefusedWith(gltf.Read(), "nodes[0].weights[0] has a value of the wrong type"));
    gltf.root["nodes"][0]["weights"] = {1, 0, 0, 0};
    gltf.root["accessors"][2]["count"] = 3;
    EXPECT_TRUE(IsRefusedWith(gltf.Read(), "it has 3 elements, but its primitive has 4 vertices"));
}

/// Node 1 holds the joints 2 and 3. The side x = 0 follows the first, the corner (2, 0) the second, and the
/// corner (2, 2) both, through two sets of quantised weights.
GltfMaker SkinnedSquare() {
    GltfMaker gltf;
    GltfJson square = gltf.Square();
    using Bytes = std::vector<std::uint8_t>;
    const auto addSet = [&](const std::string& set, const Bytes& joints, const Bytes& weights) {
        square["attributes"]["JOINTS_" + set] = gltf.Add(joints, "VEC4", 5121, 4);
        square["attributes"]["WEIGHTS_" + set] = gltf.Add(weights, "VEC4", 5121, 4);
        gltf.root["accessors"].back()["normalized"] = true;
    };
    addSet("0", {0, 99, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0},
           {255, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 127, 0, 0, 0});
    addSet("1", Bytes(16, 1), {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 127, 0});
    gltf.AddObject({square}, {{"skin", 0}, {"translation", {100, 5, 0}}, {"scale", {-1, 1, 1}}});
    gltf.root["nodes"].push_back({{"children", {2}}, {"translation", {10, 0, 0}}});
    gltf.root["nodes"].push_back({{"children", {3}}});
    gltf.root["nodes"].push_back({{"translation", {2, 1, 0}}});
    const std::vector<float> inverses{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                                      1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1};
    gltf.root["skins"][0] = {{"joints", {2, 3}},
                             {"inverseBindMatrices", gltf.Add(inverses, "MAT4", 5126, 16)}};
    return gltf;
}

TEST(GltfSkins, ArePosedByTheirJointsAlone) {
    GltfMaker gltf = SkinnedSquare();
    const std::vector<Vec3f> posed{{10, 0, 0}, {10, 0, 2}, {12, 1, 0}, {12, 0.5F, 2}};
    ExpectVertices(ValueOf(gltf.Read()), posed);
    EXPECT_NEAR(AreaFacingUp(ValueOf(gltf.Read())), 4, 1e-4);
    gltf.root["scenes"][0]["nodes"] = {0};
    ExpectVertices(ValueOf(gltf.Read()), posed);

    // A quarter turn about Y takes x to -z, and z to x.
    gltf.root["nodes"][2]["rotation"] = {0, std::sqrt(0.5), 0, std::sqrt(0.5)};
    ExpectVertices(ValueOf(gltf.Read()), {{10, 0, 0}, {12, 0, 0}, {10, 1, -2}, {12, 0.5F, -2}});
}

TEST(GltfSkins, KeepTheirFrontUnderAMirroredJoint) {
    GltfMaker gltf = SkinnedSquare();
    gltf.root["nodes"][1]["scale"] = {-2, 1, 1};
    EXPECT_NEAR(AreaFacingUp(ValueOf(gltf.Read())), 8, 1e-4);
}

TEST(GltfSkins, AreMorphedFirst) {
    GltfMaker gltf = SkinnedSquare();
    gltf.root["meshes"][0]["primitives"][0]["targets"][0]["POSITION"] =
        gltf.Add(std::vector(4, Vec3f{0, 1, 0}), "VEC3", 5126);
    gltf.root["meshes"][0]["weights"] = {1};
    gltf.root["nodes"][1]["scale"] = {1, 2, 1};
    ExpectVertices(ValueOf(gltf.Read()), {{10, 2, 0}, {10, 2, 2}, {12, 4, 0}, {12, 3, 2}});
}

TEST(GltfSkins, AreRefusedWithTheCause) {
    for (const Damage& damage : std::vector<Damage>{
             {R"("joints":[2,3])", R"("joints":[2])", "a vertex names a joint beyond the 1 of its skin"},
             {R"("joints":[2,3])", R"("joints":[2,3,1])", "fewer inverse bind matrices than joints"},
             {R"("joints":[2,3])", R"("joints":[2,9])", "skin 0: refers to node 9"},
             {R"("children":[2])", R"("children":[1,2])", "node 2 hangs from a cycle"},
             {R"("skin":0)", R"("skin":4)", "refers to skin 4"},
             {R"("JOINTS_1":4)", R"("JOINTS_1":"4")", "JOINTS_1 has a value of the wrong type"},
             {"WEIGHTS_1", "COLOR_0", "has joints, but no WEIGHTS_1"}}) {
        GltfMaker gltf = SkinnedSquare();
        gltf.root = GltfJson::parse(Replaced(gltf.root.dump(), damage.from, damage.to));
        EXPECT_TRUE(IsRefusedWith(gltf.Read(), damage.message)) << damage.to;
    }
}

}  // namespace
}  // namespace wend::test
