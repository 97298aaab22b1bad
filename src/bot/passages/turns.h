#pragma once

#include <span>
#include <tuple>

#include "bot/passages/lane_marks.h"
#include "bot/state/bot_record.h"
#include "core/memory/containers.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Decides who may use the passages. It runs on the caller's thread, between the two halves of a tick.
///
/// All who want a turn are put in one order, and each gets its whole passage unless that clashes with what an
/// earlier one got. Nothing is kept but each bot's own Turn, so no claim outlives its bot, route or ground.
class Turns {
public:
    static bool Concerns(const BotRecord& bot) {
        return bot.approach.wantsTurn || bot.turn.kind != Turn::Kind::None;
    }
    /// `slots` are those of all bots that it concerns. Some of the `vehicles` go before them all.
    void Update(std::span<BotRecord> bots, std::span<const std::uint32_t> slots,
                std::span<const std::uint32_t> vehicles, float greatestRadius, float seconds);
    [[nodiscard]] const LaneMarks& Marks() const { return marks_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(marks_, claims_, matches_, wideLinkUsers_);
    }

private:
    /// From the first to be served to the last.
    enum class Precedence : std::uint8_t {
        Unstoppable,  ///< It is on a link, or never gives way.
        Committed,
        Inside,  ///< It is in the passage without a turn.
        Due,     ///< It has waited for a whole turn.
        Asking,
        Lapsed,  ///< It has had its turn, and got nowhere.
    };

    struct Claim {
        Precedence precedence;
        std::int32_t major;
        double minor;
        std::uint32_t slot;

        friend bool operator<(const Claim& a, const Claim& b) {
            return std::tie(a.precedence, a.major, a.minor, a.slot) <
                   std::tie(b.precedence, b.major, b.minor, b.slot);
        }
    };

    /// What a claim ran into.
    struct Clash {
        LaneMark::Users holders;
        bool isBehindDue = false;
        float dueStill = HUGE_VALF;
    };

    [[nodiscard]] Claim ClaimOf(const BotRecord& bot, std::uint32_t slot) const;
    /// Also notes in `matches_` which mark each post would join.
    Clash Check(const BotRecord& bot, Precedence precedence);
    /// Meet() is for a mark in the opposite direction, and Join() for one in the same.
    static void Meet(const BotRecord& bot, Precedence precedence, const Post& post, const LaneMark& mark,
                     Clash& clash);
    static void Join(const BotRecord& bot, Precedence precedence, const Post& post, const LaneMark& mark,
                     Clash& clash);
    void Decide(BotRecord& bot, const Clash& clash, Precedence precedence, float seconds);
    std::uint32_t AddMark(const BotRecord& bot, const Post& post);
    /// Also notes how long those before it take.
    void Mark(BotRecord& bot, Precedence precedence);
    void AddOncomingWait(BotRecord& bot) const;

    LaneMarks marks_;
    Vector<Claim> claims_;
    Vector<std::uint32_t> matches_;
    /// The holders of wide links with a capacity. Their marks may lie too far apart to meet.
    OrderedMap<std::pair<const Mesh*, LinkId>, LaneMark::Users> wideLinkUsers_;
    float sinceReview_ = 0;
    std::uint32_t claimCount_ = 0;
    float tick_ = 0;
    std::uint32_t lastTicket_ = 0;
    std::int16_t greatestPriority_ = 0;  ///< Among those that want a turn.
};

}  // namespace wend::detail
