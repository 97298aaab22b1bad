#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/gltf/gltf_document.h"
#include "io/gltf/gltf_matrix.h"

namespace wend::detail {

/// Where the nodes of a file are. Refuses those that form no tree.
class GltfNodes {
public:
    explicit GltfNodes(const GltfDocument& document);

    /// The nodes of the default scene, parents first.
    [[nodiscard]] const std::vector<int>& OfScene() const { return ofScene_; }
    /// The matrix of a node with all its parents'. A joint may be outside the scene.
    const GltfMatrix& WorldMatrix(int node, const std::string& place);

private:
    [[nodiscard]] std::vector<int> WithoutParent() const;
    /// Works out the matrices of these nodes and all below them, and lists them.
    std::vector<int> Place(std::vector<int> roots);

    const GltfDocument& document_;
    std::vector<std::optional<GltfMatrix>> matrices_;
    std::vector<int> ofScene_;
};

}  // namespace wend::detail
