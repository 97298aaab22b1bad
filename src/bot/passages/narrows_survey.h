#pragma once

#include "bot/passages/gate_finder.h"
#include "bot/state/bot_record.h"

namespace wend::detail {

/// Measures a bot's route for the places where it and another cannot pass, or only just. Each worker has one.
class NarrowsSurveyor {
public:
    /// Surveys the route again if it, its walls or the other bots have changed. `othersRadius` is the
    /// greatest that it may meet, and zero if it is alone. True if it did.
    bool Renew(BotRecord& bot, float othersRadius);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(finder_, legs_, found_); }

private:
    /// An edge of the path, or of the bot's way to its next point.
    struct Leg {
        PathPoint from;
        Vec3f to;
        float leftAtEnd = 0;
        std::uint32_t edge = 0;

        [[nodiscard]] float Span() const {
            return from.link ? Distance(from.position, to) : PlanDistance(from.position, to);
        }
    };

    void ListLegs(const BotRecord& bot);
    void MeasureLeg(BotRecord& bot, const Leg& leg, float passing);
    /// Copies what was found into the bot's posts, with aprons, and groups them.
    void Assemble(BotRecord& bot, float passing);
    /// Adds the lane out of the last passage, if that opens into a room. All who come out share it.
    static bool AddExit(BotRecord& bot);
    /// Adds posts on open ground between two places of the route.
    void AddApron(BotRecord& bot, float from, float to);

    GateFinder finder_;
    std::vector<Leg> legs_;
    std::size_t apronLeg_ = 0;
    std::vector<Post> found_;
};

}  // namespace wend::detail
