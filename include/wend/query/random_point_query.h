#pragma once

#include <cstddef>
#include <span>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/query/astar_query.h"
#include "wend/query/lookup_result.h"
#include "wend/query/query_with_result.h"

namespace wend {

/// The part of RandomPointQuery that does not depend on the policy.
class RandomPointQueryBase : public QueryWithResult<LookupResult> {
public:
    /// The most points that one run draws.
    static constexpr std::size_t kMaxCount = std::size_t{1} << 24;

    /// Asks for points anywhere on allowed ground.
    void Initialize(std::uint64_t seed) { Aim(Region::Anywhere, seed, {}, 0); }
    /// Asks for points within `radius` of `centre` in plan, that can be walked to from there without
    /// leaving the circle.
    void InitializeInCircle(std::uint64_t seed, Vec3f centre, float radius) {
        Aim(Region::Circle, seed, centre, radius);
    }
    /// Asks for points that can be reached from `from` within a budget, as CostRangeQuery counts it.
    void InitializeWithinCost(std::uint64_t seed, Vec3f from, float budget) {
        Aim(Region::CostRange, seed, from, budget);
    }
    /// The seed that was set.
    [[nodiscard]] std::uint64_t GetSeed() const { return seed_; }
    /// The centre or the start that was set.
    [[nodiscard]] Vec3f GetInputPos() const { return centre_; }
    /// The radius or the budget that was set.
    [[nodiscard]] float GetLimit() const { return limit_; }
    /// Sets how many points to draw, from 1 (the default) to kMaxCount. The region is found only once.
    void SetCount(std::size_t count) { count_ = count; }
    /// What SetCount() set.
    [[nodiscard]] std::size_t GetCount() const { return count_; }

    /// After Found, the points; else empty.
    [[nodiscard]] std::span<const Vec3f> GetPoints() const { return points_; }
    /// After Found, the first of them.
    [[nodiscard]] Vec3f GetPoint() const { return points_.empty() ? centre_ : points_.front(); }

private:
    enum class Region : std::uint8_t { Anywhere, Circle, CostRange };

    void Aim(Region region, std::uint64_t seed, Vec3f centre, float limit) {
        region_ = region;
        seed_ = seed;
        centre_ = centre;
        limit_ = limit;
        points_.clear();
        MarkReady();
    }
    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override {
        return Conclude(Draw(steps, memory));
    }
    WEND_API LookupResult Draw(std::uint64_t& steps, WorkingMemory& memory);
    LookupResult DrawAnywhere(const detail::Rules& rules, WorkingMemory& memory);
    LookupResult DrawInCircle(const detail::Rules& rules, WorkingMemory& memory);
    LookupResult DrawWithinCost(const detail::Rules& rules, std::uint64_t& steps, WorkingMemory& memory);

    Region region_ = Region::Anywhere;
    std::uint64_t seed_ = 0;
    Vec3f centre_;
    float limit_ = 0;
    std::size_t count_ = 1;
    detail::SearchTicket ticket_;
    detail::Vector<Vec3f> points_;
};

/// Draws points on allowed ground, evenly by area in plan. The same seed gives the same points.
template <TraverseLogic Logic = DefaultTraverseLogic>
class RandomPointQuery : public QueryWithLogic<Logic, RandomPointQueryBase> {};

}  // namespace wend
