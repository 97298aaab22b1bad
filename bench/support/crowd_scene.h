#pragma once

#include <vector>

#include "bench/support/workload.h"
#include "wend/bot/bot_settings.h"

namespace wend::bench {

inline constexpr int kCrowdTicksPerSecond = 20;
inline constexpr float kCrowdTick = 1.0F / kCrowdTicksPerSecond;

/// Bots of one body, each with a trip to make.
struct CrowdScene {
    NavData navData;
    std::vector<Trip> trips;
    BotSettings body;
};

}  // namespace wend::bench
