#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "io/gltf/gltf_buffers.h"

namespace wend::detail {

/// Reads the numbers of a file, whether they are strided, sparse or quantised.
class GltfAccessors {
public:
    GltfAccessors(const GltfDocument& document, GltfBuffers& buffers)
        : document_(document), buffers_(buffers) {}

    /// The numbers of an accessor, `width` to an element. Refuses one of another width, one that does not
    /// have `count` elements if that is given, and one that reaches outside its buffer.
    std::vector<double> Read(int index, std::size_t width, std::optional<std::size_t> count = {});
    /// Counts all that is read or made, used or not, so that a small file cannot ask for endless work.
    void Spend(std::uint64_t numbers);

private:
    const GltfDocument& document_;
    GltfBuffers& buffers_;
    std::uint64_t spent_ = 0;
};

}  // namespace wend::detail
