#pragma once

#include <array>
#include <cstdint>

#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

inline constexpr std::uint32_t kMostLandmarks = 32;

/// For each vertex a row: its costs to the landmarks of its connected component, in a table's units.
class LandmarkRows {
public:
    /// In the first column, it marks a row that is not known.
    static constexpr std::uint16_t kAbsent = 0xFFFF;

    /// Twice the landmarks save about a quarter of a search. A large mesh takes the memory instead.
    static constexpr std::uint32_t WidthFor(std::size_t vertexCount) {
        return vertexCount <= 25000 ? kMostLandmarks : kMostLandmarks / 2;
    }

    /// Makes rows that are all unknown.
    void Assign(std::size_t count, std::uint32_t width) {
        count_ = count;
        width_ = width;
        Line unknown{};
        unknown.costs.fill(kAbsent);
        lines_.assign((count * width + kMostLandmarks - 1) / kMostLandmarks, unknown);
    }

    [[nodiscard]] std::uint32_t Width() const { return width_; }
    std::uint16_t* operator[](std::size_t row) {
        return &lines_[row * width_ / kMostLandmarks].costs[row * width_ % kMostLandmarks];
    }
    /// Null if the row is unknown or out of range.
    [[nodiscard]] const std::uint16_t* Find(std::size_t row) const {
        if (row >= count_) return nullptr;
        const std::uint16_t* costs =
            &lines_[row * width_ / kMostLandmarks].costs[row * width_ % kMostLandmarks];
        return *costs != kAbsent ? costs : nullptr;
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return lines_.capacity() * sizeof(Line); }

private:
    struct alignas(64) Line {
        std::array<std::uint16_t, kMostLandmarks> costs;
    };

    Vector<Line> lines_;
    std::size_t count_ = 0;
    std::uint32_t width_ = 0;
};

/// Multipliers by tag id. Infinity forbids.
struct TagCosts {
    static constexpr float kUnknown = 0;

    Vector<float> byTag;
    float fallback = 1;  ///< For tags that were not known when the costs were asked for.

    [[nodiscard]] float Of(std::uint32_t tag) const {
        return tag < byTag.size() && byTag[tag] != kUnknown ? byTag[tag] : fallback;
    }
};

/// Costs from far-apart landmarks to each stored vertex, measured with no volumes in place and with every
/// link open both ways. The difference between two rows therefore bounds the cost between their vertices
/// under any policy whose costs are no lower, whatever has since been cut away or closed.
struct LandmarkTable {
    LandmarkRows rows;  ///< By stored vertex.
    float unit = 0;     ///< The cost that 1 stands for in a row.
    TagCosts costs;
    /// True if all allowed ground had one cost and was mostly level, so that the rows are exact lengths in
    /// plan. Otherwise they come from the point search, along the ground, and may be a little high.
    bool isExact = true;
    float error = 0;  ///< By how much the difference between two such rows may be too great.
    bool hasForbidden = false;
    std::uint64_t sectorAdditions = 0;
    std::uint64_t linkGrowth = 0;

    /// False once a new sector or link may have made a way shorter.
    [[nodiscard]] bool IsValidFor(const LiveMesh& mesh) const {
        return sectorAdditions == mesh.sectorAdditions && linkGrowth == mesh.links.growth;
    }
};

}  // namespace wend::detail
