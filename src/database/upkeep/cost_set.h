#pragma once

#include <atomic>
#include <memory>

#include "database/landmarks/landmarks.h"
#include "database/regions/chores.h"
#include "database/regions/region_table.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// What a policy said of all ground when it was asked. Upkeep works from this, and never calls a policy.
struct GroundCosts {
    static constexpr float kUnknown = 0;

    bool isByTriangle = false;
    bool pricesSlopes = false;  ///< Tables are then for level ground only.
    /// By surface or by triangle. Infinity forbids.
    Vector<float> multipliers;

    [[nodiscard]] bool IsOfKind(const GroundCosts& other) const {
        return isByTriangle == other.isByTriangle && pricesSlopes == other.pricesSlopes;
    }
    [[nodiscard]] const FaceLayer& Layer(const Mesh& mesh) const {
        return isByTriangle || pricesSlopes ? mesh.triangles : mesh.polygons;
    }
    [[nodiscard]] float At(std::size_t index) const {
        return index < multipliers.size() ? multipliers[index] : kUnknown;
    }
};

/// One set of costs that searches have asked about, and what is kept to make them fast.
struct CostSet {
    GroundCosts costs;
    bool isPlain = false;     ///< All ground costs 1.
    bool isPrepared = false;  ///< The game has asked for it, so it stays until its room is needed.
    bool isUrgent = false;    ///< It may take the room of sets that are in use.
    bool isAdmitted = false;  ///< It has a share of the memory. Until then its use is only counted.

    bool hasTables = false;
    /// By region. A table stays while it is outdated, since the region often turns out to be as it was.
    Vector<const RegionTable*> tables;
    Vector<std::uint8_t> isFresh;
    Chores chores;
    std::uint32_t freshLeaves = 0;
    std::size_t tableBytes = 0;

    std::shared_ptr<const LandmarkTable> landmarks;
    bool hasHadLandmarks = false;

    // Searches write these from any thread. Their order makes no difference.
    mutable std::atomic<std::uint64_t> usedAt = 0;
    /// The steps of searches that could have used tables, and of those that lacked landmarks.
    mutable std::atomic<std::uint64_t> stepsForTables = 0;
    mutable std::atomic<std::uint64_t> stepsForLandmarks = 0;
    mutable std::atomic<bool> needsLandmarks = false;  ///< The first ones are then made at once.

    [[nodiscard]] bool HasFreshTable(std::uint32_t region) const {
        return region < isFresh.size() && isFresh[region] != 0;
    }
    /// Null unless it is fresh.
    [[nodiscard]] const RegionTable* TableOf(std::uint32_t region) const {
        return HasFreshTable(region) ? tables[region] : nullptr;
    }
    /// Null unless they are valid.
    [[nodiscard]] const LandmarkTable* LandmarksFor(const LiveMesh& mesh) const {
        return landmarks && landmarks->IsValidFor(mesh) ? landmarks.get() : nullptr;
    }
};

/// What a search would have been faster with, in its own steps.
struct Need {
    std::uint64_t tables = 0;
    std::uint64_t landmarks = 0;
    std::uint64_t urgentLandmarks = 0;  ///< For a search that tables can never serve.
};

}  // namespace wend::detail
