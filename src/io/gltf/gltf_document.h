#pragma once

#include <tiny_gltf.h>

#include <string>

#include "io/soup/parse.h"

namespace wend::detail {

/// Loads the parts of a `.gltf` or `.glb` file that bear on geometry. Images are never looked at.
/// Numbers that refer to other parts are not yet checked.
tinygltf::Model LoadGltfModel(std::string bytes, const std::string& file, const SideFileReader& readSideFile,
                              const std::string& encoding);

/// The element of a model's list that a number of the file refers to. Refuses one that is not there.
template <class Element>
const Element& GltfElement(const std::vector<Element>& list, int index, const char* kind,
                           const std::string& place) {
    if (index >= 0 && index < std::ssize(list)) return list[index];
    Refuse(place, std::string("refers to ") + kind + " " + std::to_string(index) + ", which does not exist");
}

}  // namespace wend::detail
