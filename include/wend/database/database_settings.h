#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace wend {

/// A budget without a limit.
inline constexpr std::uint64_t kUnlimitedSteps = ~std::uint64_t{0};

/// How much one Database::Update() may do. Steps, unlike time, keep results reproducible.
struct DatabaseBudget {
    /// Steps of about 20 microseconds to spend on edits. One that needs more takes several updates, and
    /// appears whole at the end.
    std::uint64_t editSteps = kUnlimitedSteps;
    /// Search steps to spend on landmarks, which make searches faster. Answers are right without them.
    std::uint64_t upkeepSteps = kUnlimitedSteps;
    /// A limit for both together, beside the steps. With it, when an edit takes effect depends on the
    /// machine.
    std::optional<std::chrono::microseconds> time{};
};

/// Fixed choices for a Database.
struct DatabaseSettings {
    /// Whether to keep landmarks for plain distance: 32 or 64 bytes a vertex, for much faster searches.
    bool useLandmarks = true;
    /// The most memory for prepared costs. Beyond it the set that was asked for longest ago is dropped.
    std::size_t maxPreparedBytes = std::size_t{64} << 20;
};

}  // namespace wend
