#pragma once

#include <cstddef>

// Each of these is listed in docs/formats.md.
namespace wend::detail {

inline constexpr std::size_t kMaxInputBytes = std::size_t{512} << 20;
/// For TOML and .gset files. A parsed TOML document takes some fifty times the room of its text.
inline constexpr std::size_t kMaxSettingsBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMaxLevelTriangles = 10'000'000;
inline constexpr std::size_t kMaxInputVertices = 30'000'000;
inline constexpr std::size_t kMaxImportedTriangles = 4'000'000;
inline constexpr std::size_t kMaxMaterials = 1'000'000;
inline constexpr std::size_t kMaxGridSide = 65'536;
inline constexpr std::size_t kMaxGridCells = std::size_t{1} << 27;
inline constexpr std::size_t kMaxQueries = 5'000'000;
inline constexpr std::size_t kMaxFieldsInLine = 1'000'000;
/// How deep JSON and TOML may nest, and how many parts a dotted TOML key may have.
inline constexpr std::size_t kMaxNesting = 100;
inline constexpr std::size_t kMaxJsonValues = 5'000'000;
inline constexpr std::size_t kMaxGltfInstances = 1'000'000;
inline constexpr std::size_t kMaxGltfNumbers = 500'000'000;
inline constexpr std::size_t kMaxDetourPolygons = 1'000'000;
inline constexpr std::size_t kMaxDetourTiles = std::size_t{1} << 20;

inline constexpr std::size_t kMaxSceneBots = 250'000;
inline constexpr std::size_t kMaxSceneBotTypes = 10'000;
inline constexpr std::size_t kMaxSceneTicks = 10'000'000;
inline constexpr std::size_t kMaxSceneLinks = 100'000;
inline constexpr std::size_t kMaxSceneVolumes = 100'000;
inline constexpr std::size_t kMaxSceneThreats = 1'000;
inline constexpr int kMaxSceneTickSeconds = 60;
inline constexpr int kMaxThreatRadius = 10'000;
inline constexpr int kMaxBotRadius = 100;
inline constexpr int kMaxBotSpeed = 1'000;

}  // namespace wend::detail
