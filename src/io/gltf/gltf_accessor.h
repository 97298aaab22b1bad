#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/gltf/gltf_document.h"

namespace wend::detail {

/// The numbers of an accessor, `width` to an element, whether they are strided, sparse or quantised.
/// Refuses an accessor of another width, or one that reaches outside its buffer.
std::vector<double> ReadAccessor(const tinygltf::Model& model, int index, std::size_t width,
                                 const std::string& file);

}  // namespace wend::detail
