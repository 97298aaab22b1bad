#include "wend/bot/bot_event.h"

namespace wend {

const char* ToString(BotEventKind kind) {
    switch (kind) {
        case BotEventKind::PathFound: return "path_found";
        case BotEventKind::PathFailed: return "path_failed";
        case BotEventKind::Arrived: return "arrived";
        case BotEventKind::Blocked: return "blocked";
        case BotEventKind::CostChanged: return "cost_changed";
        case BotEventKind::TagEntered: return "tag_entered";
        case BotEventKind::TagLeft: return "tag_left";
        case BotEventKind::Stuck: return "stuck";
        case BotEventKind::LinkEnter: return "link_enter";
        case BotEventKind::LinkExit: return "link_exit";
    }
    return "unknown";
}

}  // namespace wend
