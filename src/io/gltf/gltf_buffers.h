#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "io/gltf/gltf_document.h"
#include "io/soup/parse.h"

namespace wend::detail {

struct GltfView {
    std::span<const unsigned char> bytes;
    std::size_t stride = 0;  ///< Zero if elements follow each other.
};

/// The bytes of a file. Buffers are read, and views decompressed, only once geometry needs them.
class GltfBuffers {
public:
    GltfBuffers(const GltfDocument& document, const SideFileReader& readSideFile)
        : document_(document), readSideFile_(readSideFile) {}

    /// The buffer view that `place` refers to. Its bytes last as long as this object.
    GltfView View(int index, const std::string& place);
    /// The size of all buffers and decompressed views that were needed so far.
    [[nodiscard]] std::size_t BytesRead() const { return bytesRead_; }

private:
    std::span<const unsigned char> Buffer(int index, const std::string& place);
    std::span<const unsigned char> Part(int buffer, std::size_t offset, std::size_t length,
                                        const std::string& place);
    std::vector<unsigned char> Decompress(const tinygltf::Value& extension, const std::string& place);
    void Count(std::uint64_t bytes);

    const GltfDocument& document_;
    const SideFileReader& readSideFile_;
    std::map<int, std::span<const unsigned char>> buffers_;
    std::map<int, std::string> sideFiles_;
    std::map<int, std::vector<unsigned char>> decompressed_;
    std::size_t bytesRead_ = 0;
};

}  // namespace wend::detail
