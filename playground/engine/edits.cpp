#include "edits.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wend::playground {

Result<std::size_t> Edits::Paint(const std::string& tag, Vec3f from, Vec3f to, float radius) {
    if (!(radius > 0)) return Error{ErrorCode::InvalidArgument, "the radius of the brush must be above 0"};
    // Enough to cover a slope under the brush, and for a brush of a few metres too little to reach a storey.
    const float reach = std::max(0.5F, 0.7F * radius);
    Prism prism{.bottom = std::min(from.y, to.y) - reach, .top = std::max(from.y, to.y) + reach};

    constexpr int kCorners = 12;
    const Vec2f way = to.Plan() - from.Plan();
    for (int corner = 0; corner < kCorners; ++corner) {
        const float angle = 2 * std::numbers::pi_v<float> * (static_cast<float>(corner) + 0.5F) / kCorners;
        const Vec2f outward{std::cos(angle), std::sin(angle)};
        prism.outline.push_back((Dot(outward, way) > 0 ? to : from).Plan() + outward * radius);
    }
    return Keep(database_->AddTagVolume({.prism = std::move(prism), .tag = tag}));
}

Result<std::size_t> Edits::DropCrate(Vec3f place, float side) {
    return Keep(database_->AddObstacle(BoxObstacle{
        .position = place, .halfExtents = {side / 2, side / 2}, .height = side, .cutsMesh = true}));
}

Status Edits::Remove(std::size_t number) {
    if (number >= ids_.size()) return Error{ErrorCode::StaleId, "there is no edit with that number"};
    const auto* const volume = std::get_if<VolumeId>(&ids_[number]);
    return volume ? database_->RemoveTagVolume(*volume)
                  : database_->RemoveObstacle(std::get<ObstacleId>(ids_[number]));
}

}  // namespace wend::playground
