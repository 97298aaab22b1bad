#pragma once

#include "bot/passages/lane_marks.h"
#include "bot/state/bot_record.h"

namespace wend::detail {

/// What a bot has to do about the lanes of others.
struct LaneDuty {
    enum class Kind : std::uint8_t {
        None,
        KeepOut,  ///< It is at the edge of one.
        StepAside,
        GoAlong,  ///< It is in one that has no room at its sides.
    };

    Kind kind = Kind::None;
    Vec2f velocity;  ///< What is left of its wish, or what takes its place.
    float toEnd = 0;
    float holdersStill = HUGE_VALF;
};

/// A bot that rests or is held leaves the lanes of all who have a turn. One that queues on its own turn
/// leaves the exits of the other side. Any other only leaves a lane that it goes against, with no room for
/// both.
LaneDuty FindLaneDuty(const BotRecord& bot, const LaneMarks& marks, Vec2f wish, float seconds);

/// For a bot that has come out into a waiting crowd, the velocity that keeps to the lane through it.
std::optional<Vec2f> FollowExit(const BotRecord& bot, const LaneMarks& marks, Vec2f wish);

}  // namespace wend::detail
