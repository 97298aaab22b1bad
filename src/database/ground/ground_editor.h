#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "core/slot_map.h"
#include "database/ground/cell_rebuilder.h"
#include "database/ground/fine_boxes.h"
#include "mesh/live_mesh.h"
#include "wend/database/ids.h"
#include "wend/database/obstacle.h"
#include "wend/database/tag_volume.h"

namespace wend::detail {

/// Holds the sectors, volumes, obstacles and edge limits that the game has asked for, checks each
/// request, and queues it until Apply().
class GroundEditor {
public:
    struct VolumeEntry {
        TagVolume volume;
        std::uint64_t serial = 0;

        [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(volume.prism.outline); }
    };
    struct ObstacleEntry {
        Obstacle obstacle;
        std::uint64_t serial = 0;
    };

    /// Its ids bear the mark `owner`.
    explicit GroundEditor(std::uint32_t owner)
        : sectors_(owner), volumes_(owner), obstacles_(owner), edgeLimits_(owner) {}

    Result<SectorId> AddSector(const NavData& data);
    Status RemoveSector(SectorId id);

    Result<VolumeId> AddVolume(const TagVolume& volume);
    Status RemoveVolume(VolumeId id);
    Status SetVolumeTag(VolumeId id, const NavTag& tag);
    [[nodiscard]] const SlotMap<VolumeId, VolumeEntry>& Volumes() const { return volumes_; }

    Result<ObstacleId> AddObstacle(const Obstacle& obstacle);
    Status SetObstacle(ObstacleId id, const Obstacle& obstacle);
    Status RemoveObstacle(ObstacleId id);
    [[nodiscard]] const SlotMap<ObstacleId, ObstacleEntry>& Obstacles() const { return obstacles_; }

    Result<EdgeLimitId> AddEdgeLimit(const Box3f& box, float maxEdgeLength);
    Status RemoveEdgeLimit(EdgeLimitId id);

    /// Applies waiting edits, rebuilding about `steps` cells. Returns the cells that were set or removed.
    std::vector<std::uint32_t> Apply(LiveMesh& mesh, std::uint64_t steps);
    /// What cost maps want. It has a queue of its own, since they know it only after the other edits.
    [[nodiscard]] FineBoxes& GetFineBoxes() { return fineBoxes_; }
    /// As Apply(), for that queue.
    std::vector<std::uint32_t> ApplyFineBoxes(LiveMesh& mesh, std::uint64_t steps);
    /// The steps that the last Apply() or ApplyFineBoxes() took.
    [[nodiscard]] std::uint64_t CountLastSteps() const { return spentSteps_; }
    /// How many edits Apply() has yet to finish.
    [[nodiscard]] std::size_t CountEdits() const { return queue_.size(); }
    [[nodiscard]] bool IsPending() const { return !queue_.empty() || fineBoxes_.IsPending(); }
    /// That of the sector made for the widest body, so that it does not depend on the order of loading.
    [[nodiscard]] const AgentShape& GetAgentShape() const { return agent_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return rebuilder_.GetMemoryUsage(); }

private:
    struct Sector {
        NavData data;
        std::uint32_t slot = kNone;  ///< In LiveMesh::sectors, once it is there.
    };
    struct Edit {
        enum class Kind : std::uint8_t { AddSector, RemoveSector, ChangeOverlay };

        Kind kind = Kind::ChangeOverlay;
        SectorId sector;
        std::uint32_t slot = kNone;
        std::uint64_t serial = 0;
    };

    void UpdateAgentShape();
    void QueueOverlay(std::uint64_t serial, std::optional<Overlay> overlay);
    void QueueVolume(VolumeId id, const VolumeEntry& entry, LatticePrism prism);
    void QueueObstacle(const ObstacleEntry& entry);
    void ApplyEdit(LiveMesh& mesh, const Edit& edit);

    SlotMap<SectorId, Sector> sectors_;
    SlotMap<VolumeId, VolumeEntry> volumes_;
    SlotMap<ObstacleId, ObstacleEntry> obstacles_;
    SlotMap<EdgeLimitId, std::uint64_t> edgeLimits_;
    std::uint64_t lastSerial_ = 0;
    AgentShape agent_;

    std::deque<Edit> queue_;
    /// What each queued overlay is to become. One that changes again keeps its place in the queue, so an
    /// obstacle that moves every frame neither fills the queue nor waits for ever.
    std::map<std::uint64_t, std::optional<Overlay>> wanted_;
    FineBoxes fineBoxes_;
    std::uint64_t spentSteps_ = 0;
    CellRebuilder rebuilder_;
};

}  // namespace wend::detail
