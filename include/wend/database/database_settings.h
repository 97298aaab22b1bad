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
    /// Steps to spend on region tables and landmarks, which make searches faster. Answers are right without
    /// them. A step takes some tens of nanoseconds.
    std::uint64_t upkeepSteps = kUnlimitedSteps;
    /// A limit for both together, beside the steps. With it, when an edit takes effect depends on the
    /// machine.
    std::optional<std::chrono::microseconds> time{};
};

/// Fixed choices for a Database.
struct DatabaseSettings {
    /// Whether to make region tables and landmarks by itself, for the costs that searches ask about. Without
    /// this it has only what PrepareCosts() asks for.
    bool useLandmarks = true;
    /// The most memory for the tables and landmarks of all costs but plain distance. When it is full, costs
    /// that no search has used lately make room; failing that, new ones go without.
    std::size_t maxPreparedBytes = std::size_t{256} << 20;
};

}  // namespace wend
