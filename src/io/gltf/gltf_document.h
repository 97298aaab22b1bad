#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/gltf/own_tinygltf.h"
#include "io/text/input_error.h"

namespace wend::detail {

/// Where the bytes of a buffer are.
struct GltfBufferSource {
    bool isInText = false;  ///< Then they are in the model's buffer.
    std::string uri;        ///< Otherwise they are in this file, or if it is empty in a GLB's binary chunk.
    std::size_t length = 0;
};

/// The parts of a `.gltf` or `.glb` file that bear on geometry. Numbers that refer to other parts are not
/// yet checked.
struct GltfDocument {
    std::string file;
    tinygltf::Model model;
    std::vector<GltfBufferSource> buffers;
    std::string binaryChunk;
};

/// Opens no other file, and never looks at images.
GltfDocument LoadGltfDocument(std::string bytes, const std::string& file, const std::string& encoding);

/// The element of a model's list that a number of the file refers to. Refuses one that is not there.
template <class Element>
const Element& GltfElement(const std::vector<Element>& list, int index, const char* kind,
                           const std::string& place) {
    if (index >= 0 && index < std::ssize(list)) return list[index];
    Refuse(place, std::string("refers to ") + kind + " " + std::to_string(index) + ", which does not exist");
}

/// A member of an extension's object; a null value if there is none.
const tinygltf::Value& GltfMember(const tinygltf::Value& object, const std::string& key);
/// A member that is a whole number. Refuses anything else.
int GltfWholeMember(const tinygltf::Value& object, const std::string& key, const std::string& place);

}  // namespace wend::detail
