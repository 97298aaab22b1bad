#pragma once

#include <array>
#include <cstdint>

#include "wend/bot/bot_event.h"

namespace wend::detail {

/// Follows one bot's events, whether or not it has signals. It tells the game's Logger of those that mean
/// trouble, and keeps enough for a replay to learn of those that are over within one update.
class EventLog {
public:
    /// What last blocked the path.
    struct Obstruction {
        Vec3f place;
        LinkId link;
        std::uint64_t tagHash = 0;  ///< Zero at a wall or a link.
    };

    explicit EventLog(std::uint32_t slot = 0) : slot_(slot) {}

    void Note(const BotEvent& event);
    /// How many of a kind there have been. It wraps round.
    [[nodiscard]] std::uint8_t Count(BotEventKind kind) const {
        return counts_[static_cast<std::size_t>(kind)];
    }
    [[nodiscard]] const Obstruction& GetObstruction() const { return obstruction_; }
    /// How the last search that failed did so.
    [[nodiscard]] PathResult GetFailure() const { return failure_; }

private:
    Obstruction obstruction_;
    std::array<std::uint8_t, static_cast<std::size_t>(BotEventKind::LinkExit) + 1> counts_{};
    PathResult failure_ = PathResult::NotDone;
    std::uint32_t slot_;
    PathResult lastResult_ = PathResult::NotDone;  ///< A navigator may try several times a second.
};

}  // namespace wend::detail
