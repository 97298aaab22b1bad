#pragma once

#include <cstdint>

#include "wend/core/vec.h"
#include "wend/database/database_settings.h"
#include "wend/database/ids.h"

namespace wend::detail {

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
};

/// Says which search a WorkingMemory holds.
struct SearchTicket {
    const void* scratch = nullptr;
    std::uint64_t serial = 0;

    friend bool operator==(const SearchTicket&, const SearchTicket&) = default;
};

}  // namespace wend::detail
