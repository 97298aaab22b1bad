#pragma once

#include <type_traits>

#include "bot/bot_system.h"
#include "bot/follow/placement.h"

// How a Bot handle reaches its record, for its own calls and for the rooms above.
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

/// Null if the handle is stale. The pointer lasts until a bot is added.
inline BotRecord* RecordOf(const Bot& bot) {
    BotSystem* system = Access::GetSystem(bot);
    return system != nullptr ? system->Find(bot.GetId()) : nullptr;
}

/// The rules in force. Their `mesh` is null if the handle is stale or there is no database.
inline Rules RulesOf(const Bot& bot) {
    const BotRecord* record = RecordOf(bot);
    return record != nullptr ? record->rules : Rules{};
}

/// False if the handle is stale.
inline bool IsAloft(const Bot& bot) {
    const BotRecord* record = RecordOf(bot);
    return record != nullptr && IsAloft(*record);
}

/// Null if nothing has ever been closed for the bot, or the handle is stale.
inline const Closures* ClosuresOf(const Bot& bot) {
    const BotRecord* record = RecordOf(bot);
    return record != nullptr ? record->detail->closures.get() : nullptr;
}

/// Charges the time until the end of the scope to the planning of the update whose handlers are running, if
/// any. A world outlives that.
inline auto CountAsPlanning(const Bot& bot) {
    const BotSystem* system = Access::GetSystem(bot);
    return TimeAccount::CountIn(system != nullptr && system->IsNotifying() ? &system->GetPlanningTime()
                                                                           : nullptr);
}

/// Does nothing if the handle is stale.
inline void ChangeClosures(const Bot& bot, FunctionRef<void(Closures&)> change) {
    if (BotRecord* record = RecordOf(bot)) Access::GetSystem(bot)->ChangeClosures(*record, change);
}

}  // namespace wend::detail
