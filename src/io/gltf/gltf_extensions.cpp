#include "io/gltf/gltf_extensions.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>

#include "io/text/input_error.h"
#include "io/text/text.h"

namespace wend::detail {
namespace {

using Json = nlohmann::json;

struct ReadExtension {
    std::string_view name;
    const char* nameInModel;
};

constexpr auto kReadExtensions = std::to_array<ReadExtension>({{"EXT_mesh_gpu_instancing", kGltfInstancing},
                                                               {"EXT_meshopt_compression", kGltfMeshopt},
                                                               {"KHR_meshopt_compression", kGltfMeshopt},
                                                               {"KHR_draco_mesh_compression", kGltfDraco}});

/// Each vendor has its own extensions for the same subjects, so these are matched against the start of each
/// word of a name.
constexpr auto kSubjectsWithoutGeometry = std::to_array<std::string_view>(
    {"material",  "texture",     "image",         "technique",    "shader",
     "light",     "environment", "sky",           "outline",      "camera",
     "animation", "audio",       "sound",         "physics",      "collider",
     "collision", "visibility",  "selectability", "hoverability", "interactivity",
     "xmp",       "metadata",    "features",      "lod",          "vrm"});

/// These leave the triangles of the default scene as Wend reads them anyway.
constexpr auto kNeutralExtensions = std::to_array<std::string_view>(
    {"KHR_mesh_quantization", "KHR_implicit_shapes", "KHR_gaussian_splatting", "EXT_mesh_manifold",
     "GODOT_single_root", "OMI_seat", "OMI_spawn_point", "OMI_link", "OMI_personality"});

bool IsKnownToBeHarmless(const std::string& name) {
    const std::string words = ToLower(name);
    const auto isSubject = [&](std::string_view subject) {
        return words.find("_" + std::string(subject)) != std::string::npos;
    };
    return std::ranges::any_of(kSubjectsWithoutGeometry, isSubject) ||
           std::ranges::find(kNeutralExtensions, name) != kNeutralExtensions.end() ||
           std::ranges::find(kReadExtensions, name, &ReadExtension::name) != kReadExtensions.end();
}

void CollectExtensions(const std::string& key, const Json& value, std::set<std::string>& names) {
    if (key == "extras" || !value.is_structured()) return;
    for (const auto& entry : value.items()) {
        if (key == "extensions") names.insert(entry.key());
        CollectExtensions(entry.key(), entry.value(), names);
    }
}

/// The extensions that the file uses only on things which have no shape, whatever they are called.
std::set<std::string> ExtensionsOfLooksAlone(const Json& root) {
    constexpr auto kLooks = std::to_array<std::string_view>(
        {"materials", "textures", "images", "samplers", "cameras", "animations"});
    std::set<std::string> ofLooks;
    std::set<std::string> ofOthers;
    for (const auto& entry : root.items()) {
        const bool isLook = std::ranges::find(kLooks, entry.key()) != kLooks.end();
        CollectExtensions(entry.key(), entry.value(), isLook ? ofLooks : ofOthers);
    }
    for (const std::string& name : ofOthers) ofLooks.erase(name);
    return ofLooks;
}

}  // namespace

void CheckRequiredExtensions(const Json& root, const std::string& file) {
    const auto required = root.find("extensionsRequired");
    if (required == root.end()) return;
    const std::set<std::string> ofLooks = ExtensionsOfLooksAlone(root);
    for (const Json& extension : *required) {
        const std::string name = extension.is_string() ? extension.get<std::string>() : extension.dump();
        if (IsKnownToBeHarmless(name) || ofLooks.contains(name)) continue;
        Refuse(file,
               "needs the extension " + Quoted(name) +
                   ", which Wend cannot read and which may bear on geometry; export without it",
               ErrorCode::Unsupported);
    }
}

void KeepReadExtensions(Json& value) {
    if (!value.is_structured()) return;
    Json kept;
    if (value.is_object()) {
        for (const auto& [name, nameInModel] : kReadExtensions) {
            if (value.contains("extensions") && value["extensions"].contains(name))
                kept[nameInModel] = std::move(value["extensions"][name]);
        }
        value.erase("extensions");
        value.erase("extras");
    }
    for (Json& part : value) KeepReadExtensions(part);
    if (kept.is_null()) return;
    KeepReadExtensions(kept);
    value["extensions"] = std::move(kept);
}

}  // namespace wend::detail
