#pragma once

#include <cstdint>
#include <optional>

#include "wend/core/detail/memory.h"
#include "wend/path/path.h"

namespace wend::detail {

/// Something that is not in the mesh: a rectangle in plan that is grown by `radius`.
struct CurveObstacle {
    Vec2f centre{};
    Vec2f axis{1, 0};
    Vec2f halfExtents{};
    float radius = 0;
    float bottom = 0;
    float top = 0;
    /// It is where another vehicle is about to drive. That is dear, and not forbidden.
    bool isTrack = false;
};

/// What a search for a curve is for.
enum class CurvePurpose : std::uint8_t {
    Goal,          ///< Round the obstacles, or if there is no such way, as if they were not there.
    RoundOthers,   ///< Round the obstacles or not at all.
    OffTheTracks,  ///< To the nearest place that is clear of all tracks.
};

struct CurveRequest {
    Vec3f from{};
    Vec2f facing{1, 0};
    Vec3f to{};
    float turnRadius = 0;
    bool mayReverse = true;
    std::optional<float> margin{};

    // What only a bot sets.
    CurvePurpose purpose = CurvePurpose::Goal;
    bool ignoresMesh = false;
    bool isThorough = false;    ///< It looks as long for a way round obstacles as for any other.
    Vector<Vec3f> waypoints{};  ///< If there are any, it passes near each and ends at the last.
    Vector<CurveObstacle> obstacles{};
};

}  // namespace wend::detail
