// The events that have yet to fire, for saving a bot and restoring it.
#include "bot/bot_system.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

void BotSystem::ForEachWaitingEvent(const BotRecord& bot,
                                    FunctionRef<void(const BotEvent&, bool isForLink)> visit) const {
    for (const std::span<const Delivery> list :
         {std::span(firing_).subspan(firedCount_), std::span(deliveries_)}) {
        for (const Delivery& delivery : list) {
            if (delivery.event.bot.GetId() == IdOf(bot)) visit(delivery.event, delivery.isForLink);
        }
    }
    for (const BotEvent& event : bot.detail->events) visit(event, false);
}

void BotSystem::AddWaitingEvent(BotRecord& bot, BotEvent event, bool isForLink) {
    BotDetail& detail = *bot.detail;
    std::shared_ptr<EventListener> listener = isForLink ? nullptr : detail.listener;
    if (isForLink && detail.database != nullptr)
        listener = FindBinding(*detail.database, event.traversal.link).listener;
    if (!listener) return;
    // Deliveries fire before the events that bots keep.
    for (BotEvent& earlier : detail.events) {
        earlier.bot = HandleOf(bot);
        deliveries_.push_back({detail.listener, std::move(earlier)});
    }
    detail.events.clear();
    std::shared_ptr<const NavTag> tag = event.tag != nullptr ? MakeShared<NavTag>(*event.tag) : nullptr;
    event.tag = tag.get();
    event.bot = HandleOf(bot);
    deliveries_.push_back({std::move(listener), std::move(event), isForLink, std::move(tag)});
}

}  // namespace wend::detail
