#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "io/io_test.h"

namespace wend::test {

using GltfJson = nlohmann::json;

/// Puts a glTF file together. All nodes without a parent are its scene.
struct GltfMaker {
    template <class T>
    int AddView(const std::vector<T>& data) {
        binary.resize((binary.size() + 3) / 4 * 4);
        root["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", data.size() * sizeof(T)}});
        binary.append(reinterpret_cast<const char*>(data.data()), data.size() * sizeof(T));
        return static_cast<int>(root["bufferViews"].size()) - 1;
    }

    int AddAccessor(GltfJson accessor) {
        root["accessors"].push_back(std::move(accessor));
        return static_cast<int>(root["accessors"].size()) - 1;
    }

    template <class T>
    int Add(const std::vector<T>& data, const char* type, int componentType, std::size_t perElement = 1) {
        return AddAccessor({{"bufferView", AddView(data)},
                            {"type", type},
                            {"componentType", componentType},
                            {"count", data.size() / perElement}});
    }

    GltfJson Primitive(const std::vector<Vec3f>& points, const std::vector<std::uint32_t>& corners) {
        return {{"attributes", {{"POSITION", Add(points, "VEC3", 5126)}}},
                {"indices", Add(corners, "SCALAR", 5125)}};
    }

    /// A square of 2 m at the origin that faces up.
    GltfJson Square() { return Primitive({{0, 0, 0}, {0, 0, 2}, {2, 0, 0}, {2, 0, 2}}, {0, 1, 2, 2, 1, 3}); }

    /// Adds a mesh and a node for it.
    void AddObject(const std::vector<GltfJson>& primitives, GltfJson node = GltfJson::object()) {
        node["mesh"] = root["meshes"].size();
        root["meshes"].push_back({{"primitives", primitives}});
        root["nodes"].push_back(std::move(node));
    }

    [[nodiscard]] Result<LevelGeometry> Read() const {
        GltfJson whole = root;
        whole["buffers"][0] = {{"uri", "a+b.bin"}, {"byteLength", binary.size()}};
        ScratchFolder folder;
        folder.Write("a+b.bin", binary);
        return ReadLevel(folder.Write("level.gltf", whole.dump()));
    }

    GltfJson root{{"asset", {{"version", "2.0"}}}};
    std::string binary;
};

/// The area in plan of the triangles that face up.
inline double AreaFacingUp(const LevelGeometry& level) {
    double area = 0;
    for (std::size_t k = 0; k < level.indices.size(); k += 3) {
        const auto corner = [&](std::size_t offset) { return level.vertices[level.indices[k + offset]]; };
        area += std::max(Cross(corner(1) - corner(0), corner(2) - corner(0)).y / 2, 0.0F);
    }
    return area;
}

inline void ExpectVertices(const LevelGeometry& level, const std::vector<Vec3f>& expected,
                           float error = 1e-4F) {
    EXPECT_TRUE(std::ranges::is_permutation(level.vertices, expected, [&](Vec3f a, Vec3f b) {
        return Distance(a, b) <= error;
    })) << ::testing::PrintToString(level.vertices);
}

}  // namespace wend::test
