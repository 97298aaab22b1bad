#include "database/body_sizes.h"

#include <algorithm>

namespace wend::detail {
namespace {

/// Sizes that differ by no more than this are the same but for rounding.
constexpr float kSameSize = 1e-4F;

float RoundSizeUp(float size, double step) {
    constexpr double kLeastSteps = 16;
    constexpr double kFinestStep = 0.002;
    while (size < kLeastSteps * step && step > kFinestStep) step /= 2;
    return static_cast<float>(std::max(0.0, std::ceil((size - kSameSize) / step)) * step);
}

}  // namespace

BodySizes::BodySizes(const LiveMesh& mesh) {
    for (const LiveSector& sector : mesh.sectors) {
        if (sector.cellCount == 0) continue;
        const NavDataStorage& stored = Access::GetStorage(sector.data);
        const float known = std::max(stored.agent.height, stored.headroom.limit);
        knownHeight_ = std::min(knownHeight_, known);
        if (!stored.StatesBody()) continue;
        knownHeightWhereStated_ = std::min(knownHeightWhereStated_, known);
        least_ = {std::min(least_.radius, stored.agent.radius), std::min(least_.height, stored.agent.height)};
    }
}

bool BodySizes::KnowsHeadroom(float height, bool isOfBot) const {
    return height <= (isOfBot ? knownHeightWhereStated_ : knownHeight_) + kSameSize;
}

Body BodySizes::GroundFor(const Body& body) const {
    // One that is taller than is known still keeps out from under all that is.
    const float height = std::min(body.height, knownHeightWhereStated_);
    const Body rounded = RoundUp({body.radius, height});
    const bool isTaller = height > least_.height + kSameSize;
    return {body.radius > least_.radius + kSameSize ? rounded.radius : 0, isTaller ? rounded.height : 0};
}

Body BodySizes::RoundUp(const Body& body) {
    return {RoundSizeUp(body.radius, 0.025), RoundSizeUp(body.height, 0.05)};
}

}  // namespace wend::detail
