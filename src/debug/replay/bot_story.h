#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bot/state/event_log.h"
#include "debug/replay/bot_track.h"
#include "debug/replay/plight.h"
#include "debug/replay/route_story.h"

namespace wend::detail {

/// Where one bot has been, with which goals and routes, and what happened to it.
class BotStory {
public:
    BotStory(double time, const Bot& bot);

    /// `caption` replaces the name of its state, unless it is empty.
    void Record(const ReplayFrame& frame, const Bot& bot, std::size_t view, std::string_view caption);

    [[nodiscard]] std::size_t ByteCount() const;
    void Tell(JsonObject& news) const;
    void Forget();

private:
    [[nodiscard]] bool HasHappened(const Bot& bot, BotEventKind kind) const;
    [[nodiscard]] JsonObject BeginEvent(const char* kind, std::string_view text) const;
    void RecordPosition(double time, const Bot& bot);
    void RecordGuise(const ReplayFrame& frame, const Bot& bot, std::size_t view);
    void RecordSetbacks(const ReplayFrame& frame, const Bot& bot);
    [[nodiscard]] std::optional<Ending> FindEnding(const Bot& bot) const;
    void RecordGoal(const Bot& bot);
    void RecordPlan(const ReplayFrame& frame, const Bot& bot);
    void RecordState(const Bot& bot, std::string_view caption);
    /// Takes the bot to be in a plight from now on, with an event if that is news.
    void Enter(const Ending& next, std::string_view state, bool isNews);

    BotTrack track_;
    RouteStory routes_;
    JsonList guises_;
    JsonList goals_;
    JsonList states_;
    JsonList events_;

    // As they were in the last frame.
    double now_ = 0;
    EventLog log_;
    std::uint32_t finishCount_ = 0;
    std::string guise_;
    std::optional<Vec3f> goal_;
    std::string state_;
    Plight plight_;

    std::optional<Vec3f> goalOfPlight_;
    /// A new plan has a stuck bot count as moving for a while. It is still stuck until it has left this
    /// place.
    std::optional<Vec3f> stuckAt_;
    const char* causeOfNextPlan_ = nullptr;  ///< The last thing that called for one.
};

}  // namespace wend::detail
