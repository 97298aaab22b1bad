#pragma once

#include <span>

#include "bot/passages/lane_marks.h"
#include "bot/state/bot_record.h"
#include "wend/core/detail/memory.h"
#include "wend/query/query_queue.h"

namespace wend::detail {

/// Looks for a way round its passage for one bot of a long queue at a time.
///
/// The expected wait is the price of a passage. A way round has to beat that clearly, with its own queues
/// counted, and a bot does not go back to a passage that it has left. So a crowd shares itself out, and
/// nobody goes to and fro.
class OtherWays {
public:
    /// Whether the bot has waited, or is going to wait, long enough to be worth a search.
    static bool IsWanted(const BotRecord& bot);

    /// Starts a search for one of the bots in `slots`, and takes the result of the last.
    void Update(std::span<BotRecord> bots, std::span<const std::uint32_t> slots, const LaneMarks& marks,
                QueryQueue& queue, float seconds);
    /// The better path that the last Update() found for a bot, if it found one.
    [[nodiscard]] const Path* FoundFor(std::uint32_t slot) const {
        return slot == found_ ? &search_.GetPath() : nullptr;
    }
    /// Whose that is; kNone for nobody's.
    [[nodiscard]] std::uint32_t GetFinder() const { return found_; }
    /// Drops the search for a slot, whose rules must not be read any more.
    void Cancel(std::uint32_t slot, QueryQueue& queue);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(search_, closedLinks_); }

private:
    void Begin(BotRecord& bot, QueryQueue& queue);
    [[nodiscard]] bool IsBetter(const BotRecord& bot, const LaneMarks& marks) const;

    AStarQueryBase search_;
    Vector<LinkId> closedLinks_;
    std::uint32_t seeker_ = kNone;
    std::size_t cursor_ = 0;
    std::uint32_t found_ = kNone;
    std::uint32_t route_ = 0;  ///< The seeker's Survey::count when the search began.
    Vec2f avoided_;
    float pauseSeconds_ = 0;
};

}  // namespace wend::detail
