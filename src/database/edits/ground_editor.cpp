#include "database/edits/ground_editor.h"

#include <string>
#include <tuple>
#include <utility>

#include "core/maths/elementary.h"
#include "database/edits/obstacle_prism.h"
#include "database/ground/sector_overlap.h"
#include "navdata/meshing/refine.h"

namespace wend::detail {
namespace {

bool CutsMesh(const Obstacle& obstacle) {
    return std::visit([](const auto& shape) { return shape.cutsMesh; }, obstacle);
}

}  // namespace

Status GroundEditor::CheckRoomFor(const NavData& data, SectorId own) const {
    std::optional<Vec3f> overlap;
    sectors_.ForEach([&](SectorId id, const Sector& other) {
        if (!overlap && id != own) overlap = FindOverlap(other.data, data);
    });
    if (!overlap) return {};
    return Error{ErrorCode::SectorOverlap,
                 "the sector overlaps one that is already there, at (" + std::to_string(overlap->x) + ", " +
                     std::to_string(overlap->y) + ", " + std::to_string(overlap->z) + ")"};
}

Result<SectorId> GroundEditor::AddSector(const NavData& data, std::shared_ptr<const SectorWork> work) {
    if (const Status room = CheckRoomFor(data, {}); !room) return room.GetError();
    const SectorId id = sectors_.Insert({data});
    if (data.GetTriangleCount() != 0) queue_.push_back({.sector = id, .data = data, .work = std::move(work)});
    UpdateAgentShape();
    return id;
}

Status GroundEditor::ReplaceSector(SectorId id, const NavData& data, std::shared_ptr<const SectorWork> work) {
    Sector* current = sectors_.Find(id);
    if (current == nullptr) return StaleIdError(id, sectors_.Owner(), "sector");
    if (Status room = CheckRoomFor(data, id); !room) return room;
    // A version that nothing has been done for, and that nothing follows, need never appear.
    const bool supersedes =
        !queue_.empty() && queue_.back().sector == id && (queue_.size() > 1 || !preparer_);
    Edit& edit = supersedes ? queue_.back() : queue_.emplace_back(Edit{.sector = id});
    if (!edit.replaced) edit.replaced = current->data;
    edit.data = current->data = data;
    edit.work = std::move(work);
    UpdateAgentShape();
    return {};
}

Status GroundEditor::RemoveSector(SectorId id) {
    if (!sectors_.Erase(id)) return StaleIdError(id, sectors_.Owner(), "sector");
    if (slots_.contains(id)) queue_.push_back({.sector = id});
    UpdateAgentShape();
    return {};
}

void GroundEditor::UpdateAgentShape() {
    const auto rank = [](const AgentShape& a) {
        return std::tuple(a.radius, a.height, a.climb, a.slopeDegrees);
    };
    const AgentShape* widest = nullptr;
    sectors_.ForEach([&](SectorId /*id*/, const Sector& sector) {
        if (sector.data.GetTriangleCount() == 0) return;
        const AgentShape& agent = sector.data.GetAgentShape();
        if (widest == nullptr || rank(agent) > rank(*widest)) widest = &agent;
    });
    if (widest == nullptr || *widest == agent_) return;
    agent_ = *widest;
    obstacles_.ForEach([&](ObstacleId /*id*/, const ObstacleEntry& entry) {
        if (CutsMesh(entry.obstacle)) QueueObstacle(entry);
    });
}

void GroundEditor::QueueOverlay(std::uint64_t serial, std::optional<Overlay> overlay) {
    if (overlay) overlay->serial = serial;
    if (wanted_.insert_or_assign(serial, std::move(overlay)).second) queue_.push_back({.serial = serial});
}

void GroundEditor::QueueVolume(VolumeId id, const VolumeEntry& entry, LatticePrism prism) {
    QueueOverlay(entry.serial, Overlay{.kind = entry.volume.isHole ? Overlay::Kind::Hole : Overlay::Kind::Tag,
                                       .prism = std::move(prism),
                                       .volume = id,
                                       .tag = entry.volume.tag,
                                       .priority = entry.volume.priority});
}

Result<VolumeId> GroundEditor::AddVolume(const TagVolume& volume) {
    Result<LatticePrism> prism = MakeLatticePrism(volume.prism);
    if (!prism) return prism.GetError();
    const VolumeId id = volumes_.Insert({volume, ++lastSerial_});
    QueueVolume(id, *volumes_.Find(id), *std::move(prism));
    return id;
}

Status GroundEditor::RemoveVolume(VolumeId id) {
    const VolumeEntry* entry = volumes_.Find(id);
    if (entry == nullptr) return StaleIdError(id, volumes_.Owner(), "volume");
    QueueOverlay(entry->serial, std::nullopt);
    volumes_.Erase(id);
    return {};
}

Status GroundEditor::SetVolumeTag(VolumeId id, const NavTag& tag) {
    VolumeEntry* entry = volumes_.Find(id);
    if (entry == nullptr) return StaleIdError(id, volumes_.Owner(), "volume");
    if (entry->volume.isHole)
        return Error{ErrorCode::WrongState, "the volume is a hole, which has no ground to tag"};
    if (entry->volume.tag == tag) return {};
    entry->volume.tag = tag;
    QueueVolume(id, *entry, *MakeLatticePrism(entry->volume.prism));
    return {};
}

void GroundEditor::QueueObstacle(const ObstacleEntry& entry) {
    QueueOverlay(entry.serial,
                 Overlay{.prism = MakeObstaclePrism(entry.obstacle, agent_), .obstacle = entry.obstacle});
}

Result<ObstacleId> GroundEditor::AddObstacle(const Obstacle& obstacle) {
    if (const Status checked = CheckObstacle(obstacle); !checked) return checked.GetError();
    const ObstacleEntry entry{obstacle, ++lastSerial_};
    if (CutsMesh(obstacle)) QueueObstacle(entry);
    return obstacles_.Insert(entry);
}

Status GroundEditor::SetObstacle(ObstacleId id, const Obstacle& obstacle) {
    ObstacleEntry* entry = obstacles_.Find(id);
    if (entry == nullptr) return StaleIdError(id, obstacles_.Owner(), "obstacle");
    if (Status checked = CheckObstacle(obstacle); !checked) return checked;
    const bool wasCut = CutsMesh(entry->obstacle);
    entry->obstacle = obstacle;
    if (CutsMesh(obstacle)) {
        QueueObstacle(*entry);
    } else if (wasCut) {
        QueueOverlay(entry->serial, std::nullopt);
    }
    return {};
}

Status GroundEditor::RemoveObstacle(ObstacleId id) {
    const ObstacleEntry* entry = obstacles_.Find(id);
    if (entry == nullptr) return StaleIdError(id, obstacles_.Owner(), "obstacle");
    if (CutsMesh(entry->obstacle)) QueueOverlay(entry->serial, std::nullopt);
    obstacles_.Erase(id);
    return {};
}

Result<EdgeLimitId> GroundEditor::AddEdgeLimit(const Box3f& box, float maxEdgeLength) {
    if (const Status checked = CheckEdgeLimit(maxEdgeLength); !checked) return checked.GetError();
    if (box.IsEmpty()) return Error{ErrorCode::InvalidArgument, "the box is empty or not a number"};
    const double squares = FineBox{box, maxEdgeLength}.CountSquares();
    if (IsNan(squares) || squares > kMostFineSquares) {
        return Error{ErrorCode::LimitExceeded,
                     "the box holds over 500,000 squares of that edge length; shrink it or raise the length"};
    }
    Overlay overlay{.kind = Overlay::Kind::EdgeLimit, .maxEdgeLength = maxEdgeLength};
    overlay.prism.bounds = box;
    QueueOverlay(++lastSerial_, std::move(overlay));
    return edgeLimits_.Insert(lastSerial_);
}

Status GroundEditor::RemoveEdgeLimit(EdgeLimitId id) {
    const std::uint64_t* serial = edgeLimits_.Find(id);
    if (serial == nullptr) return StaleIdError(id, edgeLimits_.Owner(), "edge limit");
    QueueOverlay(*serial, std::nullopt);
    edgeLimits_.Erase(id);
    return {};
}

}  // namespace wend::detail
