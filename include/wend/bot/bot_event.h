#pragma once

#include <cstdint>

#include "wend/bot/bot.h"
#include "wend/core/export.h"

namespace wend {

/// What happened to a bot. Each kind has a signal of the same name in BotSignals.
enum class BotEventKind : std::uint8_t {
    PathFound,    ///< A search gave a path, which the bot now follows.
    PathFailed,   ///< A search gave none.
    Arrived,      ///< The bot reached the end of its path.
    Blocked,      ///< The rest of its path became impassable.
    CostChanged,  ///< The rest of its path became dearer, and can still be walked.
    TagEntered,   ///< It came onto ground with another tag.
    TagLeft,      ///< It left ground with this tag.
    Stuck,        ///< It has made no progress for FollowerSettings::stuckSeconds.
    LinkEnter,    ///< It entered a link.
    LinkExit,     ///< It left a link, at the far end or by aborting.
};

/// The kind's name in snake case.
WEND_API const char* ToString(BotEventKind kind);

/// What handlers are told.
struct BotEvent {
    BotEventKind kind = BotEventKind::PathFound;  ///< What happened.
    Bot bot{};                                    ///< To whom.
    Vec3f position{};                             ///< Where the bot was; for Blocked, where the way is.
    PathResult result = PathResult::NotDone;      ///< For PathFound and PathFailed, how the search ended.
    float cost = 0;  ///< For PathFound and CostChanged, the cost of the rest of the path.
    /// The tag entered or left; for Blocked, the one in the way, or null at a wall or a link.
    const NavTag* tag = nullptr;
    LinkTraversal traversal{};  ///< For LinkEnter and LinkExit. For Blocked, `link` names a link in the way.
    bool isAborted = false;     ///< For LinkExit: the bot did not get across, or was removed.
};

namespace detail {

/// All that the runtime knows of signals. Boost.Signals2 is thus compiled only in the game, with the
/// game's own choice of exceptions and RTTI.
class EventListener {
public:
    virtual ~EventListener() = default;
    virtual void Notify(const BotEvent& event) = 0;
    /// Its size, if Wend has made it.
    [[nodiscard]] virtual std::size_t GetOwnSize() const { return 0; }
};

}  // namespace detail
}  // namespace wend
