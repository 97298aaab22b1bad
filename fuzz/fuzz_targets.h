#pragma once

#include <array>
#include <string>
#include <string_view>

// Each target gives some bytes to a family of readers, and uses whatever they accept. It returns whether
// one did, and throws std::logic_error if what was accepted is not sound.
namespace wend::fuzz {

/// Mends the checksum first, so that the checks behind it are reached.
bool FuzzWnav(const std::string& bytes);
/// Mends the checksum too, restores a navigator and lets it run.
bool FuzzSavedBot(const std::string& bytes);
bool FuzzDetour(const std::string& bytes);
/// OBJ, `.mesh` and `.map`.
bool FuzzMeshes(const std::string& bytes);
bool FuzzGltf(const std::string& bytes);
/// Query files, TOML and `.gset`.
bool FuzzTables(const std::string& bytes);

struct Target {
    std::string_view name;  ///< Also the folder of its corpus.
    bool (*run)(const std::string& bytes);
};

inline constexpr std::array<Target, 6> kTargets{{
    {"wnav", &FuzzWnav},
    {"wbot", &FuzzSavedBot},
    {"detour", &FuzzDetour},
    {"meshes", &FuzzMeshes},
    {"gltf", &FuzzGltf},
    {"tables", &FuzzTables},
}};

}  // namespace wend::fuzz
