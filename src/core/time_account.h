#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "core/scope_exit.h"

namespace wend::detail {

using Duration = std::chrono::nanoseconds;
/// None for no limit.
using TimeLimit = std::optional<Duration>;

/// A limit from the game, made safe to add up.
inline TimeLimit ToTimeLimit(std::optional<std::chrono::microseconds> time) {
    if (!time) return {};
    return std::clamp<std::chrono::microseconds>(*time, {}, std::chrono::hours(24));
}

/// The tighter of a limit from the game and one that was derived.
inline std::optional<std::chrono::microseconds> Tighter(std::optional<std::chrono::microseconds> time,
                                                        TimeLimit other) {
    if (!other) return time;
    const auto whole = std::chrono::duration_cast<std::chrono::microseconds>(*other);
    return time ? std::min(*time, whole) : whole;
}

/// Adds up the time that some work takes, and says when it has had its limit. It reads the clock only while
/// the work runs.
class TimeAccount {
public:
    explicit TimeAccount(TimeLimit limit = {}) : limit_(limit) {}

    /// Counts the time until the end of the scope, unless there is no account. Scopes inside one another
    /// count once.
    static auto CountIn(TimeAccount* account) {
        if (account != nullptr && account->depth_++ == 0) account->since_ = Clock::now();
        return ScopeExit([account] {
            if (account != nullptr && --account->depth_ == 0)
                account->spent_ += Clock::now() - account->since_;
        });
    }
    /// Work that is known to be next to nothing passes false, and spares the clock.
    auto Count(bool isWorthIt = true) { return CountIn(isWorthIt ? this : nullptr); }
    /// Starts from nothing again.
    void Restart(TimeLimit limit) {
        limit_ = limit;
        spent_ = {};
    }
    void SetLimit(TimeLimit limit) { limit_ = limit; }

    [[nodiscard]] bool HasLimit() const { return limit_.has_value(); }
    [[nodiscard]] Duration Spent() const { return depth_ == 0 ? spent_ : spent_ + (Clock::now() - since_); }
    [[nodiscard]] bool IsUp() const { return limit_ && Spent() >= *limit_; }

private:
    using Clock = std::chrono::steady_clock;

    TimeLimit limit_;
    Duration spent_{};
    Clock::time_point since_;
    unsigned depth_ = 0;
};

/// `parts` in `whole` of what is left of a limit.
inline TimeLimit ShareOf(TimeLimit limit, Duration spent, int parts = 1, int whole = 1) {
    if (!limit) return {};
    return std::max(*limit - spent, Duration()) * parts / whole;
}

/// Keeps work that cannot stop in time, such as the game's own, from starving the work that comes after it:
/// once it has left that next to nothing, it misses a turn.
class Overrun {
public:
    void Note(Duration spent, TimeLimit limit) {
        owesTurn_ = limit && *limit > Duration() && spent > *limit - *limit / 8;
    }
    /// Call it once an update.
    bool MissesTurn(bool doOthersWait) { return std::exchange(owesTurn_, false) && doOthersWait; }

private:
    bool owesTurn_ = false;
};

}  // namespace wend::detail
