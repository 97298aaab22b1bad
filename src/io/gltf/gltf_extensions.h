#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace wend::detail {

// What the extensions that Wend reads are called in a loaded model. Each has one name there, whichever
// vendor's the file uses.
inline constexpr const char* kGltfInstancing = "instancing";
inline constexpr const char* kGltfMeshopt = "meshopt";
inline constexpr const char* kGltfDraco = "draco";

/// Refuses a file that requires an extension which Wend does not read and which may bear on geometry.
void CheckRequiredExtensions(const nlohmann::json& root, const std::string& file);

/// Removes all extras, and the extensions that Wend does not read. The others get the names above.
void KeepReadExtensions(nlohmann::json& value);

}  // namespace wend::detail
