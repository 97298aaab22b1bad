#include "io/gltf/gltf_nodes.h"

#include <algorithm>
#include <numeric>

namespace wend::detail {
namespace {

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

}  // namespace

GltfNodes::GltfNodes(const GltfDocument& document)
    : document_(document), matrices_(document.model.nodes.size()) {
    const tinygltf::Model& model = document.model;
    if (!model.scenes.empty()) {
        ofScene_ =
            Place(GltfElement(model.scenes, std::max(model.defaultScene, 0), "scene", document.file).nodes);
        return;
    }
    ofScene_ = Place(WithoutParent());
    if (ofScene_.empty() && !model.nodes.empty()) Refuse(document.file, "its nodes form a cycle");
}

const GltfMatrix& GltfNodes::WorldMatrix(int node, const std::string& place) {
    const std::optional<GltfMatrix>& matrix = GltfElement(matrices_, node, "node", place);
    if (!matrix) {
        std::vector<int> others = WithoutParent();
        std::erase_if(others, [&](int root) { return matrices_[root].has_value(); });
        Place(std::move(others));
    }
    if (!matrix) Refuse(place, "its node " + std::to_string(node) + " hangs from a cycle");
    return *matrix;
}

std::vector<int> GltfNodes::WithoutParent() const {
    std::vector<int> roots(matrices_.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const tinygltf::Node& node : document_.model.nodes) {
        for (const int child : node.children) {
            if (child >= 0 && child < std::ssize(roots)) roots[child] = -1;
        }
    }
    std::erase(roots, -1);
    return roots;
}

std::vector<int> GltfNodes::Place(std::vector<int> roots) {
    // Walks with a list of its own, as node chains may be far deeper than the stack.
    std::vector<int> reached = std::move(roots);
    std::vector<const GltfMatrix*> parents(reached.size(), &kIdentityMatrix);
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const int index = reached[next];
        const tinygltf::Node& node = GltfElement(document_.model.nodes, index, "node", document_.file);
        const std::string place = document_.file + ": node " + std::to_string(index);
        if (matrices_[index]) Refuse(place, "it is part of a cycle, or has two parents");
        const GltfMatrix& world =
            matrices_[index].emplace(Multiply(*parents[next], LocalMatrix(node, place)));
        reached.insert(reached.end(), node.children.begin(), node.children.end());
        parents.resize(reached.size(), &world);
    }
    return reached;
}

}  // namespace wend::detail
