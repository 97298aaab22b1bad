#pragma once

#include <span>
#include <vector>

#include "core/memory/heap_bytes.h"
#include "database/upkeep/upkeep.h"
#include "logic/policy_ground.h"

namespace wend::detail {

/// The points of region tables are spaced for the default tolerance. Stricter searches need landmarks
/// instead.
inline constexpr float kLeastToleranceOfTables = 0.0195F;

/// Finds the tables and landmarks that a database has for a policy's costs, and tells it what was missing.
class Guidance {
public:
    /// Asks the policy about all ground.
    void Begin(const Rules& rules, const Upkeep& upkeep);
    /// Call before each later slice. Returns true if it had to begin again, as the database has changed.
    bool Resume(const Rules& rules, const Upkeep& upkeep);
    void Report(Need need) const;

    [[nodiscard]] const CostSurvey& Survey() const { return survey_; }
    [[nodiscard]] const RegionMap& Regions() const { return upkeep_->regions; }
    /// Null unless it has been surveyed.
    [[nodiscard]] const Region* LeafAt(const Location& location) const;
    /// The set to take tables from; null if there is none, or it has too few.
    [[nodiscard]] const CostSet* Tables() const { return hasTables_ ? match_.set : nullptr; }
    /// Whether tables are yet to come, so that their lack says nothing about the need for landmarks.
    [[nodiscard]] bool AwaitsTables() const;
    /// What the costs in the tables are to be multiplied by.
    [[nodiscard]] float Scale() const { return scale_; }
    /// Calls `visit(triangle)` where the policy's costs are not those of the tables.
    void ForEachDifference(FunctionRef<void(std::uint32_t)> visit) const;

    /// Whether the landmarks that suit the costs best are there.
    [[nodiscard]] bool HasLandmarks() const;
    /// The sets whose landmarks may serve, the better first. Either may be null.
    [[nodiscard]] std::array<const CostSet*, 2> LandmarkSets() const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(costs_.multipliers); }

private:
    [[nodiscard]] bool HasOwnLandmarks() const { return isPriced_ && !costs_.isByTriangle && !isEven_; }

    const Upkeep* upkeep_ = nullptr;
    const LiveMesh* mesh_ = nullptr;
    std::uint64_t version_ = 0;
    std::uint64_t revision_ = 0;
    CostSurvey survey_;
    GroundCosts costs_;
    CostSets::Match match_;
    float scale_ = 1;
    bool isPriced_ = false;
    bool isEven_ = false;  ///< All ground is allowed, at one cost.
    bool hasTables_ = false;
};

/// Whether the policy has its own estimate to spare itself a long scan of the ground, which tables would
/// need.
bool SkipsScan(const Rules& rules);
/// Whether tables cannot serve such searches, or not on all ground, however long their routes are.
bool NeedsLandmarks(const Rules& rules, float tolerance);

/// Sets `costs` to what the policy says of the ground, and returns their range.
CostRange PriceGround(const Rules& rules, GroundCosts& costs);

/// Whether all ground is allowed, at one cost.
inline bool IsEven(const CostRange& range) {
    return !range.hasForbidden && range.least >= range.greatest;
}

/// Whether the tables for plain distance serve such costs.
inline bool ArePlain(const GroundCosts& costs, const CostRange& range) {
    return !costs.isByTriangle && !costs.pricesSlopes && IsEven(range);
}

}  // namespace wend::detail
