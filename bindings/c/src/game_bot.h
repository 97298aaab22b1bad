// A bot with its navigator, which turns their signals and handlers into events.
#pragma once

#include <optional>

#include "event_log.h"
#include "objects.h"
#include "wend/bot/bot_event.h"
#include "wend/bot/navigator.h"

namespace wend::c {

class GameBot final : public detail::EventListener {
public:
    /// The log and the database must outlive the bot's place in its world.
    GameBot(const Bot& bot, WendBot handle, std::uint64_t userValue, DatabaseObject& home, EventLog& log);

    [[nodiscard]] const Bot& GetBot() const { return navigator_.GetBot(); }
    [[nodiscard]] Navigator& GetNavigator() { return navigator_; }
    [[nodiscard]] DatabaseObject& GetHome() const { return *home_; }
    [[nodiscard]] WendBotStatus GetStatus() const;

    void SetStopsAt(const char* label, bool stops);
    WendResult AnswerStep(bool mayPass);
    /// After these two the next step is news, even if it is the same one.
    void Stop();
    WendResult Restore(std::span<const std::byte> bytes);

private:
    /// The step that the game has been told of.
    struct OpenStep {
        StepSubject subject;
        std::uint64_t update = 0;  ///< The last in which the bot waited at it.
        StepOutcome answer = StepOutcome::Working;
    };

    void Notify(const BotEvent& event) override;
    /// Logs an event of the navigator, after those of the bot that led to it.
    void Tell(const WendEvent& event);
    StepOutcome Handle(const PathStep& step, float elapsed);
    [[nodiscard]] WendEvent NewEvent(WendEventKind kind, Vec3f position) const;
    [[nodiscard]] WendResult GetTripResult() const;
    [[nodiscard]] WendLink HandleOf(LinkId link) const {
        return ToHandle<WendLink>(home_->bits, Kind::Link, link);
    }

    Navigator navigator_;
    WendBot handle_;
    std::uint64_t userValue_;
    DatabaseObject* home_;
    EventLog* log_;
    std::optional<OpenStep> step_;
};

}  // namespace wend::c
