#pragma once

#include <type_traits>

#include "bot/bot_system.h"

// The two ways in which a Bot handle reaches its record.
namespace wend::detail {

inline BotRecord* FindBot(const std::shared_ptr<BotSystem>& system, BotId id) {
    return system ? system->Find(id) : nullptr;
}

/// Calls `change(record)`, which may return a Status, or fails if the handle is stale.
template <class Change>
Status ChangeBot(const std::shared_ptr<BotSystem>& system, BotId id, const Change& change) {
    BotRecord* bot = FindBot(system, id);
    if (bot == nullptr) return StaleBotError();
    if constexpr (std::is_void_v<decltype(change(*bot))>) {
        change(*bot);
        return {};
    } else {
        return change(*bot);
    }
}

/// Returns `read(record)`, or an empty value if the handle is stale.
template <class Read>
auto ReadBot(const std::shared_ptr<BotSystem>& system, BotId id, const Read& read) {
    const BotRecord* bot = FindBot(system, id);
    return bot != nullptr ? read(*bot) : decltype(read(*bot)){};
}

}  // namespace wend::detail
