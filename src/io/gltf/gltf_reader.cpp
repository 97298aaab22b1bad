#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "io/gltf/gltf_accessor.h"
#include "io/soup/parse.h"
#include "io/text/input_limits.h"
#include "navdata/meshing/tag_numbering.h"

namespace wend::detail {
namespace {

/// A 4x4 matrix in glTF's order: column after column.
using GltfMatrix = std::array<double, 16>;
constexpr GltfMatrix kIdentityMatrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

GltfMatrix Multiply(const GltfMatrix& outer, const GltfMatrix& inner) {
    GltfMatrix product{};
    for (std::size_t at = 0; at < product.size(); ++at) {
        for (std::size_t k = 0; k < 4; ++k) product[at] += outer[4 * k + at % 4] * inner[at / 4 * 4 + k];
    }
    return product;
}

bool Mirrors(const GltfMatrix& m) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) +
               m[2] * (m[4] * m[9] - m[5] * m[8]) <
           0;
}

/// Translation, rotation and scale; an empty one does nothing.
GltfMatrix Compose(std::span<const double> shift, std::span<const double> turn,
                   std::span<const double> scale) {
    GltfMatrix m = kIdentityMatrix;
    if (const double norm = std::inner_product(turn.begin(), turn.end(), turn.begin(), 0.0); norm > 0) {
        const auto q = [&](int a, int b) { return 2 * turn[a] * turn[b] / norm; };
        for (int a = 0; a < 3; ++a) {
            const int b = (a + 1) % 3;
            const int c = (a + 2) % 3;
            m[4 * a + a] = 1 - q(b, b) - q(c, c);
            m[4 * a + b] = q(a, b) + q(c, 3);
            m[4 * a + c] = q(a, c) - q(b, 3);
        }
    }
    for (std::size_t at = 0; at < 4 * scale.size(); ++at) m[at] *= scale[at / 4];
    std::ranges::copy(shift, m.begin() + 12);
    return m;
}

GltfMatrix LocalMatrix(const tinygltf::Node& node, const std::string& place) {
    const auto fits = [](const std::vector<double>& part, std::size_t size) {
        return part.empty() || part.size() == size;
    };
    if (!fits(node.matrix, 16) || !fits(node.translation, 3) || !fits(node.rotation, 4) ||
        !fits(node.scale, 3)) {
        Refuse(place, "its transform has the wrong number of values");
    }
    GltfMatrix matrix = Compose(node.translation, node.rotation, node.scale);
    std::ranges::copy(node.matrix, matrix.begin());
    return matrix;
}

/// Three vertex numbers for each triangle of a list, a strip or a fan.
std::vector<std::uint32_t> ListTriangles(std::span<const double> order, int mode) {
    std::vector<std::uint32_t> corners;
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        for (const std::size_t at : {a, b, c}) corners.push_back(static_cast<std::uint32_t>(order[at]));
    };
    for (std::size_t k = 2; k < order.size(); ++k) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) add(0, k - 1, k);
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) add(k - 2, k - 1 + k % 2, k - k % 2);
        if (mode == TINYGLTF_MODE_TRIANGLES && k % 3 == 2) add(k - 2, k - 1, k);
    }
    return corners;
}

class GltfScene {
public:
    GltfScene(const tinygltf::Model& model, const std::string& file) : model_(model), file_(file) {}

    LevelGeometry Flatten() {
        // Walks with a list of its own, as node chains may be far deeper than the stack.
        std::vector<std::pair<int, GltfMatrix>> waiting;
        for (const int root : RootNodes()) waiting.emplace_back(root, kIdentityMatrix);
        std::vector<bool> reached(model_.nodes.size());
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const auto [index, parent] = waiting[next];
            const tinygltf::Node& node = GltfElement(model_.nodes, index, "node", file_);
            const std::string place = file_ + ": node " + std::to_string(index);
            if (reached[index]) Refuse(place, "it is part of a cycle, or has two parents");
            reached[index] = true;
            const GltfMatrix world = Multiply(parent, LocalMatrix(node, place));
            if (node.mesh >= 0)
                AddMesh(GltfElement(model_.meshes, node.mesh, "mesh", place), Instances(node, world, place));
            for (const int child : node.children) waiting.emplace_back(child, world);
        }
        if (level_.indices.empty()) Refuse(file_, "the scene has no triangles", ErrorCode::NoWalkableGround);
        level_.tags = tags_.Tags();
        return std::move(level_);
    }

private:
    [[nodiscard]] std::vector<int> RootNodes() const {
        if (!model_.scenes.empty()) {
            return GltfElement(model_.scenes, std::max(model_.defaultScene, 0), "scene", file_).nodes;
        }
        std::vector<int> roots(model_.nodes.size());
        std::iota(roots.begin(), roots.end(), 0);
        for (const tinygltf::Node& node : model_.nodes) {
            for (const int child : node.children) {
                if (child >= 0 && child < std::ssize(roots)) roots[child] = -1;
            }
        }
        std::erase(roots, -1);
        if (roots.empty() && !model_.nodes.empty()) Refuse(file_, "its nodes form a cycle");
        return roots;
    }

    /// Counts all that is read or made, used or not, so that a small file cannot ask for endless work.
    void Spend(std::size_t numbers) {
        spent_ += numbers;
        CheckLimit(file_, spent_, kMaxGltfNumbers, "numbers in its instances");
    }

    std::vector<double> Read(int accessor, std::size_t width) {
        std::vector<double> numbers = ReadAccessor(model_, accessor, width, file_);
        Spend(numbers.size());
        return numbers;
    }

    std::vector<GltfMatrix> Instances(const tinygltf::Node& node, const GltfMatrix& world,
                                      const std::string& place) {
        const auto found = node.extensions.find("EXT_mesh_gpu_instancing");
        if (found == node.extensions.end() || !found->second.Has("attributes")) return {world};
        const tinygltf::Value& attributes = found->second.Get("attributes");
        constexpr std::array kNames{"TRANSLATION", "ROTATION", "SCALE"};
        constexpr std::array<std::size_t, 3> kWidths{3, 4, 3};
        std::array<std::vector<double>, 3> parts;
        std::size_t count = 0;
        for (std::size_t k = 0; k < parts.size(); ++k) {
            if (!attributes.Has(kNames[k])) continue;
            const tinygltf::Value& accessor = attributes.Get(kNames[k]);
            parts[k] = Read(accessor.IsInt() ? accessor.Get<int>() : -1, kWidths[k]);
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
            instances.push_back(Multiply(world, Compose(part(0), part(1), part(2))));
        }
        return instances;
    }

    void AddMesh(const tinygltf::Mesh& mesh, std::span<const GltfMatrix> instances) {
        constexpr std::size_t kOverhead = 50;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            Spend(kOverhead);
            const auto position = primitive.attributes.find("POSITION");
            if (position == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES) continue;
            const std::vector<double>& points = Positions(position->second);
            std::vector<std::uint32_t> corners = Corners(primitive, points.size() / 3);
            if (corners.empty()) continue;
            // Primitives often share one long list of vertices, of which each needs a few.
            std::vector<std::uint32_t> used = corners;
            std::ranges::sort(used);
            used.erase(std::unique(used.begin(), used.end()), used.end());
            for (std::uint32_t& corner : corners) {
                corner = static_cast<std::uint32_t>(std::ranges::lower_bound(used, corner) - used.begin());
            }
            CheckLimit(file_, (level_.indices.size() + corners.size() * instances.size()) / 3,
                       kMaxLevelTriangles, "triangles");
            for (const GltfMatrix& matrix : instances) AddInstance(points, used, corners, matrix);
            level_.triangleTags.resize(level_.indices.size() / 3, TagOf(primitive.material));
        }
    }

    const std::vector<double>& Positions(int accessor) {
        if (accessor != lastPositionAccessor_ || accessor < 0) lastPositions_ = Read(accessor, 3);
        lastPositionAccessor_ = accessor;
        return lastPositions_;
    }

    std::vector<std::uint32_t> Corners(const tinygltf::Primitive& primitive, std::size_t vertexCount) {
        std::vector<double> order;
        if (primitive.indices >= 0) {
            order = Read(primitive.indices, 1);
        } else {
            order.resize(vertexCount);
            std::iota(order.begin(), order.end(), 0.0);
        }
        const auto isVertex = [&](double index) {
            return index >= 0 && index < static_cast<double>(vertexCount);
        };
        if (!std::ranges::all_of(order, isVertex)) {
            Refuse(file_, "accessor " + std::to_string(primitive.indices) + " names a vertex beyond the " +
                              std::to_string(vertexCount) + " of its primitive");
        }
        if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
            Refuse(file_, "a primitive's mode is not one of glTF's");
        if (primitive.mode == TINYGLTF_MODE_TRIANGLES && order.size() % 3 != 0) {
            Refuse(file_, "a primitive of triangles has " + std::to_string(order.size()) + " corners");
        }
        return ListTriangles(order, primitive.mode);
    }

    void AddInstance(std::span<const double> points, std::span<const std::uint32_t> used,
                     std::span<const std::uint32_t> corners, const GltfMatrix& m) {
        const auto first = static_cast<std::uint32_t>(level_.vertices.size());
        for (const std::uint32_t vertex : used) {
            const std::span<const double> p = points.subspan(3 * std::size_t{vertex}, 3);
            const auto row = [&](std::size_t r) {
                const double value = m[r] * p[0] + m[4 + r] * p[1] + m[8 + r] * p[2] + m[12 + r];
                return static_cast<float>(std::isfinite(value) ? std::clamp(value, -1e30, 1e30) : value);
            };
            level_.vertices.push_back({row(0), row(1), row(2)});
        }
        const std::size_t second = Mirrors(m) ? 2 : 1;
        for (std::size_t k = 0; k < corners.size(); k += 3) {
            level_.indices.insert(level_.indices.end(), {first + corners[k], first + corners[k + second],
                                                         first + corners[k + 3 - second]});
        }
    }

    std::uint32_t TagOf(int material) {
        if (material < 0) return tags_.NumberOf({});
        const std::string& name = GltfElement(model_.materials, material, "material", file_).name;
        return tags_.NumberOf(name.empty() ? NavTag() : NavTag(name));
    }

    const tinygltf::Model& model_;
    const std::string& file_;
    LevelGeometry level_;
    TagNumbering tags_;
    std::size_t spent_ = 0;
    int lastPositionAccessor_ = -1;
    std::vector<double> lastPositions_;
};

}  // namespace

LevelGeometry ParseGltf(std::string bytes, const std::string& file, const SideFileReader& readSideFile,
                        const std::string& encoding) {
    const tinygltf::Model model = LoadGltfModel(std::move(bytes), file, readSideFile, encoding);
    return GltfScene(model, file).Flatten();
}

}  // namespace wend::detail
