// The methods of Database that edit ground within its sectors.
#include "core/maths/standard_floats.h"
#include "database/database_state.h"
#include "wend/database/database.h"

namespace wend {

Result<VolumeId> Database::AddTagVolume(const TagVolume& volume) {
    const detail::StandardFloats floats;
    return state_->ground.AddVolume(volume);
}

Status Database::RemoveTagVolume(VolumeId volume) {
    return state_->ground.RemoveVolume(volume);
}

Status Database::SetTagVolumeTag(VolumeId volume, const NavTag& tag) {
    const detail::StandardFloats floats;
    return state_->ground.SetVolumeTag(volume, tag);
}

const TagVolume* Database::GetTagVolume(VolumeId volume) const {
    const auto* entry = state_->Home().ground.Volumes().Find(volume);
    return entry != nullptr ? &entry->volume : nullptr;
}

void Database::ForEachTagVolume(FunctionRef<void(VolumeId, const TagVolume&)> visit) const {
    state_->Home().ground.Volumes().ForEach([&](VolumeId id, const auto& entry) { visit(id, entry.volume); });
}

Result<ObstacleId> Database::AddObstacle(const Obstacle& obstacle) {
    const detail::StandardFloats floats;
    return state_->ground.AddObstacle(obstacle);
}

Status Database::SetObstacle(ObstacleId id, const Obstacle& obstacle) {
    const detail::StandardFloats floats;
    return state_->ground.SetObstacle(id, obstacle);
}

Status Database::RemoveObstacle(ObstacleId obstacle) {
    return state_->ground.RemoveObstacle(obstacle);
}

const Obstacle* Database::GetObstacle(ObstacleId obstacle) const {
    const auto* entry = state_->Home().ground.Obstacles().Find(obstacle);
    return entry != nullptr ? &entry->obstacle : nullptr;
}

void Database::ForEachObstacle(FunctionRef<void(ObstacleId, const Obstacle&)> visit) const {
    state_->Home().ground.Obstacles().ForEach(
        [&](ObstacleId id, const auto& entry) { visit(id, entry.obstacle); });
}

Result<EdgeLimitId> Database::AddEdgeLimit(const Box3f& box, float maxEdgeLength) {
    const detail::StandardFloats floats;
    return state_->ground.AddEdgeLimit(box, maxEdgeLength);
}

Status Database::RemoveEdgeLimit(EdgeLimitId limit) {
    return state_->ground.RemoveEdgeLimit(limit);
}

}  // namespace wend
