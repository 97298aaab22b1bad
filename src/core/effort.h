#pragma once

#include <algorithm>
#include <cstdint>

namespace wend::detail {

/// What one call may spend on edits. Work is charged by its size, never by a clock, in ticks that stand for
/// about a nanosecond. A piece of work starts while anything is left, so the last one may overshoot.
class Effort {
public:
    static constexpr std::uint64_t kTicksPerStep = 20000;

    /// Without a limit.
    Effort() = default;
    explicit Effort(std::uint64_t steps)
        : limit_(std::min(steps, kNoLimit / kTicksPerStep) * kTicksPerStep) {}

    void Spend(std::uint64_t ticks) { spent_ += ticks; }
    [[nodiscard]] bool IsLeft() const { return spent_ < limit_; }
    [[nodiscard]] std::uint64_t TicksLeft() const { return IsLeft() ? limit_ - spent_ : 0; }
    [[nodiscard]] std::uint64_t CountSteps() const { return (spent_ + kTicksPerStep - 1) / kTicksPerStep; }

    /// Calls `work(cursor++)` until the cursor is at `end`, and returns true then. False if it runs out
    /// first.
    template <class Cursor, class Work>
    bool WorkUpTo(Cursor& cursor, std::size_t end, const Work& work) {
        while (cursor < end && IsLeft()) work(cursor++);
        return cursor >= end;
    }

private:
    static constexpr std::uint64_t kNoLimit = ~std::uint64_t{0};

    std::uint64_t limit_ = kNoLimit;
    std::uint64_t spent_ = 0;
};

}  // namespace wend::detail
