#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/gltf/gltf_accessor.h"
#include "io/gltf/gltf_draco.h"

namespace wend::detail {

/// The triangles of a primitive, morphed but not yet placed. It has no unused vertex.
struct GltfShape {
    /// Four joints for each vertex, and how much each moves it.
    struct Influences {
        std::vector<double> joints;
        std::vector<double> weights;
    };

    std::vector<std::uint32_t> corners;  ///< Three for each triangle.
    std::vector<double> points;          ///< Three numbers for each vertex.
    std::vector<Influences> influences;  ///< None unless it is skinned.
};

/// Reads primitives, plain or compressed.
class GltfShapes {
public:
    GltfShapes(const GltfDocument& document, GltfBuffers& buffers, GltfAccessors& accessors)
        : document_(document), buffers_(buffers), accessors_(accessors) {}

    /// Points and lines give an empty shape.
    GltfShape Read(const tinygltf::Primitive& primitive, std::span<const double> morphWeights, bool isSkinned,
                   const std::string& place);

private:
    struct LastRead {
        int accessor = -1;
        std::vector<double> numbers;
    };

    /// Null for a primitive that is read from its accessors.
    const DracoMesh* Decompressed(const tinygltf::Primitive& primitive, const std::string& place);
    /// Valid until an attribute of the same name is read.
    std::span<const double> Attribute(const tinygltf::Primitive& primitive, const DracoMesh* draco,
                                      const std::string& name, std::size_t width,
                                      std::optional<std::size_t> count, const std::string& place);
    std::vector<std::uint32_t> Corners(const tinygltf::Primitive& primitive, std::size_t vertexCount,
                                       const std::string& place);

    const GltfDocument& document_;
    GltfBuffers& buffers_;
    GltfAccessors& accessors_;
    std::map<const tinygltf::Primitive*, DracoMesh> decompressed_;
    std::map<std::string, LastRead> lastRead_;
};

}  // namespace wend::detail
