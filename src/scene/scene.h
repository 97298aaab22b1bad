#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/settings/profile_file.h"
#include "wend/bake/bake_settings.h"
#include "wend/bot/bot_settings.h"
#include "wend/database/tag_volume.h"
#include "wend/database/threat_cost_map.h"

// What a scene file says. Each part keeps its place in the file, for faults that show only beside the mesh.
namespace wend::detail {

struct SceneLink {
    LinkDesc desc;
    std::string place;
};

struct SceneVolume {
    TagVolume volume;
    double appears = 0;
    double disappears = HUGE_VAL;
    std::string place;
};

struct SceneCrowd {
    std::size_t count = 0;
    BakeRectangle fromBox;
    BakeRectangle toBox;
    std::uint64_t seed = 0;
};

/// A `[[bot]]`, or all the bots of a `[[crowd]]`.
struct SceneBots {
    Vec3f from;
    Vec3f to;
    std::optional<SceneCrowd> crowd;
    BotSettings settings;
    std::optional<float> turnRadius;  ///< None leaves it to the profile.
    std::optional<Vec3f> facing;
    std::optional<float> closest;
    std::string profile;  ///< A name, or a path that can be opened as it is. May be empty.
    std::vector<TagCost> costs;
    GivenSlopeCosts slopes;
    std::vector<std::string> keys;
    std::string place;
};

struct Scene {
    std::string navDataPath;
    std::string navDataPlace;  ///< Empty for a bare navmesh.
    double tick = 0.05;
    std::uint64_t tickCount = 0;
    std::vector<SceneLink> links;
    std::vector<SceneVolume> volumes;
    std::vector<Threat> threats;
    std::vector<SceneBots> bots;  ///< In file order.
};

/// Checks all that can be checked without opening another file. `path` is where relative paths start from.
Scene ReadScene(const TomlValue& file, const std::string& path);

}  // namespace wend::detail
