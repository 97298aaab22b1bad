#include "io/gltf/gltf_accessor.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "io/text/input_limits.h"

namespace wend::detail {
namespace {

/// How some elements lie in a buffer view.
struct ElementRun {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int componentType = 0;
    bool normalized = false;
};

double DecodeComponent(std::span<const unsigned char> bytes, const ElementRun& run) {
    std::uint32_t bits = 0;
    for (std::size_t k = 0; k < bytes.size(); ++k) bits |= std::uint32_t{bytes[k]} << (8 * k);
    const auto scaled = [&](double value, double most) {
        return run.normalized ? std::max(value / most, -1.0) : value;
    };
    switch (run.componentType) {
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return std::bit_cast<float>(bits);
        case TINYGLTF_COMPONENT_TYPE_BYTE: return scaled(static_cast<std::int8_t>(bits), 127);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return scaled(bits, 255);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return scaled(static_cast<std::int16_t>(bits), 32767);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return scaled(bits, 65535);
        default: return bits;
    }
}

std::vector<double> ReadRun(GltfBuffers& buffers, const ElementRun& run, const std::string& place) {
    const auto [bytes, viewStride] = buffers.View(run.view, place);
    const int componentBytes =
        tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(run.componentType));
    if (componentBytes < 1 || componentBytes > 4) Refuse(place, "its component type is not one of glTF's");
    const auto size = static_cast<std::size_t>(componentBytes);
    const std::size_t stride = viewStride != 0 ? viewStride : size * run.width;
    if (stride < size * run.width) Refuse(place, "its stride is shorter than one element");
    if (run.count > 0 &&
        run.offset + std::uint64_t{run.count - 1} * stride + size * run.width > bytes.size()) {
        Refuse(place, "its elements reach outside their buffer view");
    }
    std::vector<double> numbers;
    numbers.reserve(run.count * run.width);
    for (std::size_t element = 0; element < run.count; ++element) {
        for (std::size_t k = 0; k < run.width; ++k) {
            numbers.push_back(
                DecodeComponent(bytes.subspan(run.offset + element * stride + k * size, size), run));
        }
    }
    return numbers;
}

/// The elements that a sparse accessor replaces.
struct SparseElements {
    std::vector<double> values;
    std::vector<double> targets;
};

SparseElements ReadSparse(GltfBuffers& buffers, const tinygltf::Accessor& accessor, ElementRun run,
                          const std::string& place) {
    const auto& sparse = accessor.sparse;
    if (!sparse.isSparse) return {};
    run.view = sparse.values.bufferView;
    run.offset = static_cast<std::uint32_t>(sparse.values.byteOffset);
    run.count = static_cast<std::uint32_t>(sparse.count);
    if (run.count > accessor.count) Refuse(place, "it has more sparse values than elements");
    return {ReadRun(buffers, run, place),
            ReadRun(buffers,
                    {sparse.indices.bufferView, static_cast<std::uint32_t>(sparse.indices.byteOffset),
                     run.count, 1, sparse.indices.componentType},
                    place)};
}

}  // namespace

void GltfAccessors::Spend(std::uint64_t numbers) {
    spent_ += numbers;
    CheckLimit(document_.file, spent_, kMaxGltfNumbers, "numbers in its instances");
}

std::vector<double> GltfAccessors::Read(int index, std::size_t width, std::optional<std::size_t> count) {
    const tinygltf::Accessor& accessor =
        GltfElement(document_.model.accessors, index, "accessor", document_.file);
    const std::string place = document_.file + ": accessor " + std::to_string(index);
    if (tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)) !=
        static_cast<int>(width)) {
        Refuse(place, "its use needs elements of " + std::to_string(width) + " numbers");
    }
    if (count && accessor.count != *count) {
        Refuse(place, "it has " + std::to_string(accessor.count) + " elements, but its primitive has " +
                          std::to_string(*count) + " vertices");
    }
    CheckLimit(place, accessor.count, kMaxInputVertices, "elements");
    Spend(accessor.count * width);
    const ElementRun run{accessor.bufferView,    accessor.byteOffset, accessor.count, width,
                         accessor.componentType, accessor.normalized};
    const SparseElements sparse = ReadSparse(buffers_, accessor, run, place);
    std::vector<double> numbers;
    if (accessor.bufferView >= 0) {
        numbers = ReadRun(buffers_, run, place);
    } else {
        // No bytes of the file vouch for this count, so it is held to what the file could make use of.
        if (!count && (!accessor.sparse.isSparse || accessor.count > buffers_.BytesRead()))
            Refuse(place, "it has no data");
        numbers.resize(accessor.count * width);
    }
    for (std::size_t k = 0; k < sparse.targets.size(); ++k) {
        const double target = sparse.targets[k];
        if (!(target >= 0 && target < static_cast<double>(accessor.count)))
            Refuse(place, "a sparse index is out of range");
        std::copy_n(&sparse.values[k * width], width, &numbers[static_cast<std::size_t>(target) * width]);
    }
    return numbers;
}

}  // namespace wend::detail
