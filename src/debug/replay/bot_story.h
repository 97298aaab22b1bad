#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bot/state/event_log.h"
#include "debug/replay/bot_track.h"
#include "debug/replay/plight.h"
#include "debug/replay/thing_story.h"

namespace wend::detail {

/// What the frame that is being recorded has for every bot.
struct ReplayFrame {
    double time = 0;
    std::uint64_t epoch = 0;  ///< Grows whenever prices may have changed.
    ReplayTags& tags;
    const ThingStory& things;
};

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
    void RecordGuise(const Bot& bot, std::size_t view);
    void RecordGoal(const Bot& bot);
    void RecordSetbacks(const ReplayFrame& frame, const Bot& bot);
    void RecordRoute(const ReplayFrame& frame, const Bot& bot);
    void RecordPlan(const Bot& bot, bool isAfterEdit);
    void RecordState(const Bot& bot, std::string_view caption);

    BotTrack track_;
    JsonList guises_;
    JsonList goals_;
    JsonList states_;
    JsonList routes_;
    JsonList events_;

    double now_ = 0;
    EventLog log_;                                       ///< The bot's, as it was in the last frame.
    std::optional<std::pair<Body, std::size_t>> guise_;  ///< With its view.
    std::optional<Vec3f> goal_;
    std::string state_;
    Plight plight_;
    /// A new plan has a stuck bot count as moving for a while. It is still stuck until it has left this
    /// place.
    std::optional<Vec3f> stuckAt_;

    Path path_;
    Path outline_;  ///< Of a vehicle's curve, which is shown in place of its path.
    std::string pieces_;
    double plannedAt_ = 0;
    /// The frame's epoch and the bot's Survey::count, which also follows its user data.
    std::pair<std::uint64_t, std::uint16_t> pricedFor_;
    std::uint64_t plannedEpoch_ = 0;
    const char* causeOfNextPlan_ = nullptr;  ///< The last thing that called for one.
};

}  // namespace wend::detail
