#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace wend {

/// What one phase of an update did.
struct PhaseStats {
    std::chrono::nanoseconds time{};  ///< By the clock on the wall. Zero if there was nothing to do.
    std::uint64_t steps = 0;          ///< As its budget counts them.
    std::size_t bytes = 0;            ///< The memory that it holds.
    std::size_t waiting = 0;          ///< How many pieces of work it has left. Zero if it is done.
};

/// What Database::Update() did. The bytes of both phases add up to Database::GetMemoryUsage().
struct DatabaseStats {
    /// Sectors, volumes, obstacles, links and cost maps. The mesh counts among its bytes.
    PhaseStats edits{};
    PhaseStats upkeep{};  ///< The tables that make searches faster.
    /// True if edits were held back for a queued search that they kept restarting.
    bool wereEditsHeld = false;
};

}  // namespace wend
