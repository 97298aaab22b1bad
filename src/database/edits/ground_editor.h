#pragma once

#include <cstdint>
#include <optional>

#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "core/slot_map.h"
#include "database/edits/cell_rebuilder.h"
#include "database/edits/fine_boxes.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"
#include "wend/database/ids.h"
#include "wend/database/obstacle.h"
#include "wend/database/tag_volume.h"

namespace wend::detail {

/// Who has asked for an edit. Cost maps have a queue of their own, since they know what they want only after
/// the game's edits.
enum class Editor : std::uint8_t { Game, CostMaps };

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
    /// A sector that has become another version of itself.
    struct Swap {
        SectorId sector;
        NavData before;
        NavData after;
    };

    explicit GroundEditor(LiveMesh& mesh)
        : sectors_(mesh.owner),
          volumes_(mesh.owner),
          obstacles_(mesh.owner),
          edgeLimits_(mesh.owner),
          rebuilder_(mesh) {}

    /// `work` is null if the sector has not been prepared.
    Result<SectorId> AddSector(const NavData& data, std::shared_ptr<const SectorWork> work);
    Status ReplaceSector(SectorId id, const NavData& data, std::shared_ptr<const SectorWork> work);
    Status RemoveSector(SectorId id);
    /// The swaps that Apply() has shown since the last call, in order, less those of sectors that are gone.
    Vector<Swap> TakeShownSwaps();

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

    [[nodiscard]] FineBoxes& GetFineBoxes() { return fineBoxes_; }

    /// Sets or removes an overlay as it is. The ground of a larger body gets those of its database so.
    void QueueOverlay(std::uint64_t serial, std::optional<Overlay> overlay);
    /// What has been taken from the queue: the overlays, and for each sector its place in LiveMesh::sectors.
    [[nodiscard]] const CellRebuilder& GetRebuilder() const { return rebuilder_; }
    [[nodiscard]] const HashMap<SectorId, std::uint32_t>& GetSlots() const { return slots_; }
    /// Whether a sector has yet to come, go or change.
    [[nodiscard]] bool HasSectorEdits() const;
    /// Grows whenever GetSlots() changes.
    [[nodiscard]] std::uint64_t CountSectorEdits() const { return sectorEdits_; }
    /// Those that follow it have done so.
    void EndUpdate() { rebuilder_.ForgetChanges(); }

    /// Works on an editor's edits, in order, and returns the cells that were set or removed. Edits are
    /// gathered into changes that fit the effort, or into one that takes several calls.
    Vector<std::uint32_t> Apply(Editor editor, Effort& effort);
    /// False if the editor has no edits, or must wait. One change is under way at a time, and the editors
    /// take turns, so that neither starves.
    [[nodiscard]] bool CanApply(Editor editor) const;
    /// Says who goes first when the change that is under way is over.
    void GiveTurnTo(Editor editor) { turn_ = editor; }
    /// How many of the game's edits are not over.
    [[nodiscard]] std::size_t CountEdits() const { return queue_.size() + takenEdits_; }
    [[nodiscard]] bool IsPending() const { return underWay_ || !queue_.empty() || fineBoxes_.IsPending(); }
    /// That of the sector made for the widest body, so that it does not depend on the order of loading.
    [[nodiscard]] const AgentShape& GetAgentShape() const { return agent_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    struct Sector {
        NavData data;  ///< The version that was last asked for.
    };
    /// Changes an overlay, or gives a sector its ground. That is none for a sector that is removed.
    struct Edit {
        std::uint64_t serial = 0;  ///< Of the overlay.
        SectorId sector;           ///< Null for an overlay.
        std::optional<NavData> data;
        std::shared_ptr<const SectorWork> work;  ///< Null until `data` has been prepared.
        std::optional<NavData> replaced;         ///< The version whose links go when this one appears.

        [[nodiscard]] std::size_t CountTriangles() const { return data ? data->GetTriangleCount() : 0; }
        [[nodiscard]] std::size_t GetMemoryUsage() const {
            return HeapBytes(data) + (work ? work->GetMemoryUsage() : 0);
        }
    };

    /// Fails if `data` overlaps a sector other than `own`.
    [[nodiscard]] Status CheckRoomFor(const NavData& data, SectorId own) const;
    void UpdateAgentShape();
    void QueueVolume(VolumeId id, const VolumeEntry& entry, LatticePrism prism);
    void QueueObstacle(const ObstacleEntry& entry);
    [[nodiscard]] bool IsWaiting(Editor editor) const {
        return editor == Editor::Game ? !queue_.empty() : fineBoxes_.IsPending();
    }
    bool Gather(Effort& effort);
    [[nodiscard]] bool HasRoomForEdit(const Effort& effort) const;
    bool TakeEdit(Edit& edit, Effort& effort);
    bool TakeSectorEdit(Edit& edit, Effort& effort);

    SlotMap<SectorId, Sector> sectors_;
    SlotMap<VolumeId, VolumeEntry> volumes_;
    SlotMap<ObstacleId, ObstacleEntry> obstacles_;
    SlotMap<EdgeLimitId, std::uint64_t> edgeLimits_;
    std::uint64_t lastSerial_ = 0;
    AgentShape agent_;

    Deque<Edit> queue_;
    /// What each queued overlay is to become. One that changes again keeps its place in the queue, so an
    /// obstacle that moves every frame neither fills the queue nor waits for ever.
    OrderedMap<std::uint64_t, std::optional<Overlay>> wanted_;
    FineBoxes fineBoxes_;
    CellRebuilder rebuilder_;
    /// For each sector whose ground the rebuilder has, its place in LiveMesh::sectors.
    HashMap<SectorId, std::uint32_t> slots_;
    std::uint64_t sectorEdits_ = 0;
    std::uint64_t shownSectorEdits_ = 0;
    Vector<Swap> takenSwaps_;  ///< In the change that is under way, and not yet shown.
    Vector<Swap> shownSwaps_;

    std::optional<Editor> underWay_;  ///< Whose change the rebuilder has.
    Editor turn_ = Editor::Game;
    bool isGathering_ = false;
    std::size_t takenEdits_ = 0;              ///< Of the game's, in that change.
    std::size_t gaps_ = 0;                    ///< How many sectors it removes without a new one after them.
    std::optional<SectorPreparer> preparer_;  ///< For the sector at the front of the queue.
};

}  // namespace wend::detail
