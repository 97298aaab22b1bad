#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "database/live_mesh.h"

namespace wend::detail {

inline constexpr std::uint32_t kLandmarkCount = 32;

/// The costs between one vertex and the landmarks of its connected component, in a table's units.
struct alignas(2 * kLandmarkCount) LandmarkRow {
    static constexpr std::uint16_t kAbsent = 0xFFFF;

    std::array<std::uint16_t, kLandmarkCount> costs{kAbsent};

    [[nodiscard]] bool IsKnown() const { return costs[0] != kAbsent; }
};

/// Multipliers by tag id. Infinity forbids.
struct TagCosts {
    static constexpr float kUnknown = 0;

    std::vector<float> byTag;
    float fallback = 1;  ///< For tags that were not known when the costs were asked for.

    [[nodiscard]] float Of(std::uint32_t tag) const {
        return tag < byTag.size() && byTag[tag] != kUnknown ? byTag[tag] : fallback;
    }
};

/// Costs from far-apart landmarks to each stored vertex, measured with no volumes in place and with every
/// link open both ways. The difference between two rows therefore bounds the cost between their vertices
/// under any policy whose costs are no lower, whatever has since been cut away or closed.
struct LandmarkTable {
    std::vector<LandmarkRow> rows;  ///< By stored vertex.
    float unit = 0;                 ///< The cost that 1 stands for in a row.
    TagCosts costs;
    /// True if all allowed ground had one cost, so that the rows are exact. Otherwise they come from the
    /// point search, and may be a little high.
    bool isExact = true;
    bool hasForbidden = false;
    std::uint64_t sectorAdditions = 0;
    std::uint64_t linkGrowth = 0;

    /// False once a new sector or link may have made a way shorter.
    [[nodiscard]] bool IsValidFor(const LiveMesh& mesh) const {
        return sectorAdditions == mesh.sectorAdditions && linkGrowth == mesh.links.growth;
    }
    /// Null if the table says nothing about this stored vertex, which may be kNone.
    [[nodiscard]] const LandmarkRow* Find(std::uint32_t stored) const {
        return stored < rows.size() && rows[stored].IsKnown() ? &rows[stored] : nullptr;
    }
};

}  // namespace wend::detail
