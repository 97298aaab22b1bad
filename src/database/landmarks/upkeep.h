#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "database/landmarks/landmarks.h"
#include "mesh/components.h"
#include "wend/core/result.h"
#include "wend/database/database_settings.h"

namespace wend::detail {

class LandmarkBuilder;
class UncutMesh;

/// What speeds searches up and may lag behind the mesh: connected components and landmarks.
class Upkeep {
public:
    /// Tag costs that landmarks are kept for. The table is null until it has been computed.
    struct CostSet {
        TagCosts costs;
        std::shared_ptr<const LandmarkTable> table;
        std::uint64_t askedAt = 0;  ///< Zero for plain distance, which is never dropped.
        bool isOutdated = false;    ///< More tags have become known since the table was computed.
    };

    explicit Upkeep(const DatabaseSettings& settings);
    ~Upkeep();

    /// Asks for landmarks for these costs from now on.
    Status Prepare(const LiveMesh& mesh, TagCosts costs);
    /// Takes what it spends from `steps`.
    void Advance(LiveMesh& mesh, std::uint64_t& steps);

    [[nodiscard]] bool IsPending(const LiveMesh& mesh) const;
    /// Whether those for plain distance are ready, and found the ground nearly level.
    [[nodiscard]] bool HasLandmarksInPlan(const LiveMesh& mesh) const {
        return std::ranges::any_of(sets_, [&](const CostSet& set) {
            return set.askedAt == 0 && set.table && set.table->isExact && set.table->IsValidFor(mesh);
        });
    }
    [[nodiscard]] const std::vector<CostSet>& CostSets() const { return sets_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

    Components components;

private:
    [[nodiscard]] std::size_t MostPreparedSets(const LiveMesh& mesh) const;
    void DropBeyondCap(const LiveMesh& mesh);

    std::size_t maxPreparedBytes_;
    std::vector<CostSet> sets_;
    std::uint64_t requestCount_ = 0;
    std::unique_ptr<UncutMesh> uncut_;
    std::unique_ptr<LandmarkBuilder> builder_;
    std::size_t building_ = 0;  ///< Which set the builder works for.
};

}  // namespace wend::detail
