#include "bot/state/event_log.h"

#include <string>
#include <utility>

#include "core/describe_place.h"
#include "core/hooks/log.h"

namespace wend::detail {

void EventLog::Note(const BotEvent& event) {
    const auto say = [&](const char* what) {
        return "bot " + std::to_string(slot_) + what + DescribePlace(event.position);
    };
    ++counts_[static_cast<std::size_t>(event.kind)];
    if (event.kind == BotEventKind::Stuck) {
        Log(LogLevel::Warning, [&] { return say(" is stuck at "); });
    } else if (event.kind == BotEventKind::PathFound) {
        lastResult_ = event.result;
    } else if (event.kind == BotEventKind::PathFailed) {
        failure_ = event.result;
        if (std::exchange(lastResult_, event.result) == event.result) return;
        Log(LogLevel::Warning, [&] { return say(" found no path from ") + ": " + ToString(event.result); });
    } else if (event.kind == BotEventKind::Blocked) {
        obstruction_ = {event.position, event.traversal.link,
                        event.tag != nullptr ? event.tag->GetNameHash() : 0};
        Log(LogLevel::Info, [&] { return say(" is blocked at "); });
    }
}

}  // namespace wend::detail
