#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "io/gltf/back_faces.h"
#include "io/gltf/gltf_extensions.h"
#include "io/gltf/gltf_nodes.h"
#include "io/gltf/gltf_shapes.h"
#include "io/soup/parse.h"
#include "io/text/input_limits.h"
#include "navdata/meshing/tag_numbering.h"

namespace wend::detail {
namespace {

/// The matrix that its joints give a vertex. Weights are scaled to add up to one, as quantised ones do not.
GltfMatrix BlendJoints(const GltfShape& shape, std::size_t vertex, std::span<const GltfMatrix> joints,
                       const std::string& place) {
    GltfMatrix blend{};
    double total = 0;
    for (const GltfShape::Influences& set : shape.influences) {
        for (std::size_t at = 4 * vertex; at < 4 * vertex + 4; ++at) {
            if (set.weights[at] == 0) continue;
            if (!(set.joints[at] >= 0 && set.joints[at] < static_cast<double>(joints.size())))
                Refuse(place,
                       "a vertex names a joint beyond the " + std::to_string(joints.size()) + " of its skin");
            const GltfMatrix& joint = joints[static_cast<std::size_t>(set.joints[at])];
            for (std::size_t k = 0; k < blend.size(); ++k) blend[k] += set.weights[at] * joint[k];
            total += set.weights[at];
        }
    }
    if (total == 0) return kIdentityMatrix;
    for (double& number : blend) number /= total;
    return blend;
}

class GltfScene {
public:
    GltfScene(const GltfDocument& document, const SideFileReader& readSideFile)
        : model_(document.model),
          file_(document.file),
          nodes_(document),
          buffers_(document, readSideFile),
          accessors_(document, buffers_),
          shapes_(document, buffers_, accessors_) {}

    LevelGeometry Flatten() {
        for (const int node : nodes_.OfScene()) {
            if (model_.nodes[node].mesh >= 0) AddMeshOf(node);
        }
        if (level_.indices.empty()) Refuse(file_, "the scene has no triangles", ErrorCode::NoWalkableGround);
        backFaces_.Finish(level_);
        level_.tags = ToStdVector(tags_.Tags());
        return std::move(level_);
    }

private:
    void AddMeshOf(int index) {
        constexpr std::size_t kOverhead = 50;
        const tinygltf::Node& node = model_.nodes[index];
        const std::string place = file_ + ": node " + std::to_string(index);
        const tinygltf::Mesh& mesh = GltfElement(model_.meshes, node.mesh, "mesh", place);
        const std::vector<GltfMatrix> instances = Instances(node, place);
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            accessors_.Spend(kOverhead);
            const GltfShape shape = shapes_.Read(
                primitive, node.weights.empty() ? mesh.weights : node.weights, node.skin >= 0, place);
            if (shape.corners.empty()) continue;
            const std::size_t first = level_.triangleTags.size();
            CheckLimit(file_, first + std::uint64_t{shape.corners.size() / 3} * instances.size(),
                       kMaxLevelTriangles, "triangles");
            const std::size_t end = first + shape.corners.size() / 3 * instances.size();
            for (const GltfMatrix& instance : instances) {
                if (shape.influences.empty()) {
                    const GltfMatrix matrix = Multiply(nodes_.WorldMatrix(index, place), instance);
                    AddShape(shape, [&](std::size_t /*vertex*/) { return matrix; });
                } else {
                    // The joints alone place a skinned mesh, whatever the transform of its own node.
                    const std::span<const GltfMatrix> joints = Joints(node.skin, place);
                    accessors_.Spend(std::uint64_t{shape.influences.size()} * shape.points.size());
                    AddShape(shape, [&](std::size_t vertex) {
                        return Multiply(instance, BlendJoints(shape, vertex, joints, place));
                    });
                }
            }
            const tinygltf::Material& material = MaterialOf(primitive);
            level_.triangleTags.resize(
                end, tags_.NumberOf(material.name.empty() ? NavTag() : NavTag(material.name)));
            backFaces_.AddPart(first, end, material.doubleSided);
        }
        backFaces_.EndObject(level_);
    }

    /// In the node's own space.
    std::vector<GltfMatrix> Instances(const tinygltf::Node& node, const std::string& place) {
        const auto found = node.extensions.find(kGltfInstancing);
        if (found == node.extensions.end() || !found->second.Has("attributes")) return {kIdentityMatrix};
        const tinygltf::Value& attributes = found->second.Get("attributes");
        constexpr std::array kNames{"TRANSLATION", "ROTATION", "SCALE"};
        constexpr std::array<std::size_t, 3> kWidths{3, 4, 3};
        std::array<std::vector<double>, 3> parts;
        std::size_t count = 0;
        for (std::size_t k = 0; k < parts.size(); ++k) {
            if (!attributes.Has(kNames[k])) continue;
            parts[k] = accessors_.Read(GltfWholeMember(attributes, kNames[k], place), kWidths[k]);
            if (count != 0 && parts[k].size() != count * kWidths[k])
                Refuse(place, "its instance lists differ in length");
            count = parts[k].size() / kWidths[k];
        }
        CheckLimit(place, count, kMaxGltfInstances, "instances");
        std::vector<GltfMatrix> instances;
        for (std::size_t instance = 0; instance < count; ++instance) {
            const auto part = [&](std::size_t k) {
                return parts[k].empty() ? std::span<double>()
                                        : std::span(parts[k]).subspan(instance * kWidths[k], kWidths[k]);
            };
            instances.push_back(Compose(part(0), part(1), part(2)));
        }
        return instances;
    }

    /// For each joint of a skin, the matrix from the mesh as it was bound to the scene.
    std::span<const GltfMatrix> Joints(int index, const std::string& user) {
        const tinygltf::Skin& skin = GltfElement(model_.skins, index, "skin", user);
        const auto [entry, isNew] = joints_.try_emplace(index);
        std::vector<GltfMatrix>& joints = entry->second;
        if (!isNew) return joints;
        const std::string place = file_ + ": skin " + std::to_string(index);
        for (const int joint : skin.joints) joints.push_back(nodes_.WorldMatrix(joint, place));
        if (skin.inverseBindMatrices < 0) return joints;
        GltfMatrix inverse;
        const std::vector<double> inverses = accessors_.Read(skin.inverseBindMatrices, inverse.size());
        if (inverses.size() < inverse.size() * joints.size())
            Refuse(place, "it has fewer inverse bind matrices than joints");
        for (std::size_t k = 0; k < joints.size(); ++k) {
            std::copy_n(&inverses[inverse.size() * k], inverse.size(), inverse.begin());
            joints[k] = Multiply(joints[k], inverse);
        }
        return joints;
    }

    /// A triangle that is mirrored at most of its corners is wound the other way, and so keeps its front.
    template <class MatrixOf>
    void AddShape(const GltfShape& shape, const MatrixOf& matrixOf) {
        const auto first = static_cast<std::uint32_t>(level_.vertices.size());
        std::vector<int> mirrored(shape.points.size() / 3);
        for (std::size_t vertex = 0; vertex < mirrored.size(); ++vertex) {
            const GltfMatrix matrix = matrixOf(vertex);
            level_.vertices.push_back(Transform(matrix, std::span(shape.points).subspan(3 * vertex, 3)));
            mirrored[vertex] = Mirrors(matrix) ? 1 : 0;
        }
        for (std::size_t k = 0; k < shape.corners.size(); k += 3) {
            const std::span corners(&shape.corners[k], 3);
            const std::size_t second =
                mirrored[corners[0]] + mirrored[corners[1]] + mirrored[corners[2]] > 1 ? 2 : 1;
            level_.indices.insert(level_.indices.end(),
                                  {first + corners[0], first + corners[second], first + corners[3 - second]});
        }
    }

    [[nodiscard]] const tinygltf::Material& MaterialOf(const tinygltf::Primitive& primitive) const {
        return primitive.material < 0 ? plainMaterial_
                                      : GltfElement(model_.materials, primitive.material, "material", file_);
    }

    const tinygltf::Model& model_;
    const std::string& file_;
    tinygltf::Material plainMaterial_;
    GltfNodes nodes_;
    GltfBuffers buffers_;
    GltfAccessors accessors_;
    GltfShapes shapes_;
    std::map<int, std::vector<GltfMatrix>> joints_;
    LevelGeometry level_;
    TagNumbering tags_;
    BackFaces backFaces_;
};

}  // namespace

LevelGeometry ParseGltf(std::string bytes, const std::string& file, const SideFileReader& readSideFile,
                        const std::string& encoding) {
    const GltfDocument document = LoadGltfDocument(std::move(bytes), file, encoding);
    return GltfScene(document, readSideFile).Flatten();
}

}  // namespace wend::detail
