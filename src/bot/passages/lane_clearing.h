#pragma once

#include "bot/passages/lane_marks.h"
#include "bot/state/bot_record.h"

namespace wend::detail {

/// What a bot without a turn has to do about the lanes of those that have one.
struct LaneDuty {
    enum class Kind : std::uint8_t {
        None,
        KeepOut,  ///< It is at the edge of one.
        StepAside,
        GoAlong,  ///< It is in one that has no room at its sides.
    };

    Kind kind = Kind::None;
    Vec2f velocity;
    float toEnd = 0;
    float holdersStill = HUGE_VALF;
};

/// A bot that is on its own way only leaves a lane that it is going against, and that has no room for both.
LaneDuty FindLaneDuty(const BotRecord& bot, const LaneMarks& marks, float seconds);

}  // namespace wend::detail
