#pragma once

#include <boost/signals2/dummy_mutex.hpp>
#include <boost/signals2/signal.hpp>
#include <boost/signals2/signal_type.hpp>
#include <memory>

#include "wend/bot/bot_event.h"
#include "wend/core/detail/memory.h"

namespace wend {

/// A Boost.Signals2 signal. It fires at the end of World::Update(), on that thread, so it takes no lock.
/// A handler may give orders, and add or remove bots and links. If it throws, the exception leaves
/// World::Update(), and the events that remain fire in the next one.
using BotSignal =
    boost::signals2::signal_type<void(const BotEvent&),
                                 boost::signals2::keywords::mutex_type<boost::signals2::dummy_mutex>>::type;

// NOLINTBEGIN(readability-identifier-naming): signals are named like the calls that they make.

/// The signals of one bot, from Bot::GetSignals(). They go when the bot does.
class BotSignals final : public detail::EventListener {
public:
    BotSignal PathFound;    ///< See BotEventKind::PathFound.
    BotSignal PathFailed;   ///< See BotEventKind::PathFailed.
    BotSignal Arrived;      ///< See BotEventKind::Arrived.
    BotSignal Blocked;      ///< See BotEventKind::Blocked.
    BotSignal CostChanged;  ///< See BotEventKind::CostChanged.
    BotSignal TagEntered;   ///< See BotEventKind::TagEntered.
    BotSignal TagLeft;      ///< See BotEventKind::TagLeft.
    BotSignal Stuck;        ///< See BotEventKind::Stuck.
    BotSignal LinkEnter;    ///< See BotEventKind::LinkEnter.
    BotSignal LinkExit;     ///< See BotEventKind::LinkExit.

private:
    [[nodiscard]] std::size_t GetOwnSize() const override { return sizeof(BotSignals); }
    void Notify(const BotEvent& event) override {
        switch (event.kind) {
            case BotEventKind::PathFound: PathFound(event); break;
            case BotEventKind::PathFailed: PathFailed(event); break;
            case BotEventKind::Arrived: Arrived(event); break;
            case BotEventKind::Blocked: Blocked(event); break;
            case BotEventKind::CostChanged: CostChanged(event); break;
            case BotEventKind::TagEntered: TagEntered(event); break;
            case BotEventKind::TagLeft: TagLeft(event); break;
            case BotEventKind::Stuck: Stuck(event); break;
            case BotEventKind::LinkEnter: LinkEnter(event); break;
            case BotEventKind::LinkExit: LinkExit(event); break;
        }
    }
};

/// The game's side of a link: derive from it or connect to it, and pass it to World::SetLinkObject().
/// Every entry is followed by one exit, even if the bot or the link is removed in between.
class LinkObject : public detail::EventListener {
public:
    /// Called when a bot has entered the link, before LinkEntered fires.
    virtual void OnLinkEntered(const BotEvent& /*event*/) {}
    /// Called when a bot has left the link, before LinkExited fires.
    virtual void OnLinkExited(const BotEvent& /*event*/) {}

    BotSignal LinkEntered;  ///< A bot has entered the link.
    BotSignal LinkExited;   ///< A bot has left the link.

private:
    void Notify(const BotEvent& event) final {
        if (event.kind == BotEventKind::LinkEnter) {
            OnLinkEntered(event);
            LinkEntered(event);
        } else {
            OnLinkExited(event);
            LinkExited(event);
        }
    }
};

// NOLINTEND(readability-identifier-naming)

inline BotSignals* Bot::GetSignals() const {
    const auto make = []() -> std::shared_ptr<detail::EventListener> {
        return detail::MakeShared<BotSignals>();
    };
    if (detail::EventListener* listener = GetListener(make)) return static_cast<BotSignals*>(listener);
    // Nothing fires these. They are emptied on each call, so that handlers do not pile up in them.
    thread_local BotSignals unheard;
    for (BotSignal* signal :
         {&unheard.PathFound, &unheard.PathFailed, &unheard.Arrived, &unheard.Blocked, &unheard.CostChanged,
          &unheard.TagEntered, &unheard.TagLeft, &unheard.Stuck, &unheard.LinkEnter, &unheard.LinkExit})
        signal->disconnect_all_slots();
    return &unheard;
}

}  // namespace wend
