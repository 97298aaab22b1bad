#pragma once

#include "debug/replay/thing_story.h"

namespace wend::detail {

/// What the frame that is being recorded has for every bot.
struct ReplayFrame {
    double time = 0;
    std::uint64_t epoch = 0;  ///< Grows whenever prices may have changed,
    double editedAt = 0;      ///< which they last did then.
    ReplayTags& tags;
    const ThingStory& things;
};

}  // namespace wend::detail
