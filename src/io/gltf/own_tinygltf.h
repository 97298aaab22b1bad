#pragma once

// Wend compiles its own copy of tinygltf from the header, without images and in a namespace of its own. Every
// packaging has the header. A shared one would clash with the other versions that Debian's Draco and many
// games contain.

#include <nlohmann/json.hpp>

#define TINYGLTF_NO_INCLUDE_JSON
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define tinygltf wend_tinygltf  // NOLINT(readability-identifier-naming): it replaces that name.
#include <tiny_gltf.h>
#undef tinygltf

namespace wend::detail {
namespace tinygltf = ::wend_tinygltf;
}  // namespace wend::detail
