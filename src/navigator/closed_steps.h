#pragma once

#include <span>
#include <vector>

#include "wend/bot/bot.h"
#include "wend/path/path_steps.h"

namespace wend::detail {

/// Whether two labelled steps, perhaps of different routes, speak of one door or link. Two doors of a mesh
/// that have one tag are told apart by place.
bool IsSameSubject(const StepSubject& a, const StepSubject& b);

/// The doors and links that are closed for one bot, and until when. It keeps the bot's closed lists in step,
/// and leaves alone what the game has put on them.
class ClosedSteps {
public:
    void Close(const Bot& bot, const StepSubject& subject, double until);
    /// Reopens those whose time is up. True if there were any.
    bool Expire(const Bot& bot, double now);
    /// Takes all of them off the bot's lists, or puts them back.
    void SetInForce(const Bot& bot, bool inForce);

    [[nodiscard]] bool Contains(const StepSubject& subject) const;
    [[nodiscard]] std::span<const StepSubject> Subjects() const { return subjects_; }

private:
    std::vector<StepSubject> subjects_;
    std::vector<double> untils_;
};

}  // namespace wend::detail
