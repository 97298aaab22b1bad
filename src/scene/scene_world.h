#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/bot_rules.h"
#include "scene/scene.h"
#include "wend/database/database.h"

namespace wend::detail {

/// Reads a `.toml` file as a scene, and any other, or a folder, as a scene that has only that navmesh.
Scene LoadSceneOrNavMesh(const std::string& path);

/// The end of a sentence about a link that lacks a floor; nothing if it has its floors.
std::optional<std::string> DescribeMissingFloor(const LinkInfo& link);

/// The ground and the links of a scene at time 0.
std::vector<NavData> LoadAsSectors(const Scene& scene);
/// The same in one piece.
NavData LoadAsNavData(const Scene& scene);

/// The world of a scene, without its bots: the mesh, the links, the threats and the volumes that are due.
class SceneWorld {
public:
    /// As the scene stands at time 0.
    SceneWorld(const Scene& scene, const DatabaseSettings& settings);

    /// Asks for the edits that are due before a tick. A volume is there for every tick that its time
    /// overlaps.
    void PrepareTick(double begin, double end);
    /// Adds to the threats, and updates the database.
    void AddThreats(std::span<const Threat> threats, const std::string& place);

    [[nodiscard]] const std::shared_ptr<Database>& GetDatabase() const { return database_; }
    [[nodiscard]] const ThreatCostMap& GetThreats() const { return threats_; }
    /// Every tag that is there at any time.
    [[nodiscard]] KnownTags ListTags() const;
    /// A line for each link that has no floor now.
    [[nodiscard]] std::vector<std::string> ListWarnings() const;
    [[nodiscard]] std::span<const NavData> GetSectors() const { return sectors_; }

private:
    struct Change {
        double time = 0;
        std::size_t volume = 0;
    };

    std::vector<NavData> sectors_;
    std::shared_ptr<Database> database_;
    ThreatCostMap threats_;
    std::vector<std::pair<LinkId, std::string>> links_;
    std::vector<SceneVolume> volumes_;
    std::vector<VolumeId> volumeIds_;
    /// What is still to come, the earliest last.
    std::vector<Change> appearances_;
    std::vector<Change> disappearances_;
};

}  // namespace wend::detail
