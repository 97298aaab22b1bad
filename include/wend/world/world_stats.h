#pragma once

#include "wend/database/database_stats.h"

namespace wend {

/// What World::Update() did. WorldBudget::time bounds the first three phases together.
struct WorldStats {
    PhaseStats edits{};   ///< Of all databases.
    PhaseStats upkeep{};  ///< Of all databases.
    /// Queued queries, and all that bots and navigators do to get routes. It holds the queue's working
    /// memory.
    PhaseStats planning{};
    /// Steering, signals and handlers. A step is a bot, and what waits is a bot that lacks its way back.
    PhaseStats bots{};
};

}  // namespace wend
