#pragma once

#include <cstdint>

#include "wend/core/vec.h"
#include "wend/database/database_settings.h"
#include "wend/database/ids.h"

namespace wend {
class AStarQueryBase;
}

namespace wend::detail {

/// The distances that a path keeps where there is room, in metres.
struct Margins {
    static constexpr float kWidest = 1000;

    float walls = 0;
    float ground = 0;  ///< From ground that is forbidden or much dearer.
    /// If above zero, both give up as much of `walls` as it takes for that part to lengthen a walk by no more
    /// than this share.
    float mostDetour = 0;

    [[nodiscard]] bool IsAny() const { return walls > 0 || ground > 0; }
};

void SetMargins(AStarQueryBase& search, const Margins& margins);

struct PathRequest {
    Vec3f from{};
    Vec3f to{};
    float tolerance = 0.02F;
    float closestDistance = 0;
    bool leaveForbiddenGround = false;
    bool headsForUnloadedGoal = false;
    std::uint64_t maxSteps = kUnlimitedSteps;
    TriangleId fromTriangle{};
    TriangleId toTriangle{};
    Margins margins{};
    bool keepsBodyOffForbiddenGround = false;
};

/// Says which search a WorkingMemory holds.
struct SearchTicket {
    const void* scratch = nullptr;
    std::uint64_t serial = 0;

    friend bool operator==(const SearchTicket&, const SearchTicket&) = default;
};

}  // namespace wend::detail
