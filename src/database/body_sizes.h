#pragma once

#include "mesh/live_mesh.h"

namespace wend::detail {

/// What the sectors of a mesh say of bodies, and so which need ground of their own.
class BodySizes {
public:
    BodySizes() = default;
    explicit BodySizes(const LiveMesh& mesh);

    /// Whether every sector has the headroom stored that this height needs.
    [[nodiscard]] bool KnowsHeadroom(float height, bool isOfBot) const;
    /// The size that a body's ground is made for: RoundUp() of each part that some sector has too little room
    /// for, and else zero.
    [[nodiscard]] Body GroundFor(const Body& body) const;
    [[nodiscard]] bool HasSectors() const { return knownHeight_ != HUGE_VALF; }

    /// To the next 2.5 cm in radius and 5 cm in height, or less for a small body, so that near sizes share.
    static Body RoundUp(const Body& body);

private:
    Body least_{HUGE_VALF, HUGE_VALF};
    float knownHeight_ = HUGE_VALF;
    float knownHeightWhereStated_ = HUGE_VALF;
};

}  // namespace wend::detail
