#pragma once

#include <cstdint>

#include "wend/bot/bot_event.h"

namespace wend::detail {

/// Tells the game's Logger of one bot's events that mean trouble, whether or not the bot has signals.
class EventLog {
public:
    explicit EventLog(std::uint32_t slot = 0) : slot_(slot) {}

    void Note(const BotEvent& event);

private:
    std::uint32_t slot_;
    PathResult lastResult_ = PathResult::NotDone;  ///< A navigator may try several times a second.
};

}  // namespace wend::detail
