#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/query/astar_query.h"
#include "wend/query/query_with_result.h"

namespace wend {
namespace detail {
struct Footing;
struct GoalSearch;
}  // namespace detail

/// What a MultiDestinationQuery is to find out.
enum class DestinationMode : std::uint8_t {
    Cheapest,  ///< Which goal is the cheapest to reach. It stops as soon as that is known.
    Each,      ///< The cost of reaching each goal, and the path.
    EachCost,  ///< The cost of reaching each goal, as TravelCostQuery gives it, and no paths.
};

/// What is known of one goal.
struct Destination {
    /// Found, GoalOutside, GoalForbidden or Unreachable; NotDone if a cheaper goal ended the search.
    PathResult result = PathResult::NotDone;
    float cost = detail::kInfinity;  ///< Of the path, after Found.
    Path path{};                     ///< Empty unless it was found, and in DestinationMode::EachCost.
};

/// The part of MultiDestinationQuery that does not depend on the policy.
class MultiDestinationQueryBase : public QueryWithResult<PathResult> {
public:
    /// Sets the start and at least one goal. The list is copied.
    void Initialize(Vec3f from, std::span<const Vec3f> goals) {
        from_ = from;
        if (goals.data() != goals_.data() || goals.size() != goals_.size())
            goals_.assign(goals.begin(), goals.end());
        MarkReady();
    }
    /// The start that Initialize() set.
    [[nodiscard]] Vec3f GetStartPos() const { return from_; }
    /// The goals that Initialize() set.
    [[nodiscard]] std::span<const Vec3f> GetGoals() const { return goals_; }
    using IQuery::GetStartTriangle;
    using IQuery::SetStartTriangle;

    /// Sets what to find out. The default is DestinationMode::Cheapest.
    void SetMode(DestinationMode mode) { mode_ = mode; }
    /// What SetMode() set.
    [[nodiscard]] DestinationMode GetMode() const { return mode_; }
    /// Counts goals that cost more than this as unreachable, which bounds the search. No limit by default.
    void SetMaxCost(float cost) { maxCost_ = cost; }
    /// What SetMaxCost() set.
    [[nodiscard]] float GetMaxCost() const { return maxCost_; }

    /// Asks for costs within 1 + `tolerance` of the best, as AStarQuery::SetTolerance() does.
    void SetTolerance(float tolerance) { tolerance_ = tolerance; }
    /// What SetTolerance() set.
    [[nodiscard]] float GetTolerance() const { return tolerance_; }

    /// After Found or Unreachable, one entry for each goal, in their order; else empty.
    [[nodiscard]] std::span<const Destination> GetDestinations() const {
        const bool hasRun = GetResult() == PathResult::Found || GetResult() == PathResult::Unreachable;
        return {destinations_.data(), hasRun ? goals_.size() : 0};
    }
    /// After Found, the number of the cheapest goal; else none.
    [[nodiscard]] std::optional<std::size_t> GetCheapestIndex() const {
        return GetResult() == PathResult::Found && !destinations_.empty() ? cheapest_ : std::nullopt;
    }
    /// After Found, the path to that goal; else empty.
    [[nodiscard]] const Path& GetPath() const {
        const std::optional<std::size_t> cheapest = GetCheapestIndex();
        return cheapest ? destinations_[*cheapest].path : noPath_;
    }

private:
    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override {
        return Conclude(Search(steps, memory));
    }
    WEND_API PathResult Search(std::uint64_t& steps, WorkingMemory& memory);
    PathResult Begin(const detail::Rules& rules, detail::GoalSearch& state);
    void Divide(const detail::Rules& rules, detail::GoalSearch& state, const detail::Footing& start);
    WEND_API PathResult Spread(const detail::Rules& rules, detail::GoalSearch& state, std::uint64_t& steps);
    PathResult AskTables(const detail::Rules& rules, detail::GoalSearch& state, std::uint64_t& steps);
    PathResult RunLeg(const detail::Rules& rules, detail::GoalSearch& state, std::uint64_t& steps);
    void Settle(std::size_t number, float cost);
    PathResult Finish();

    Vec3f from_;
    detail::Vector<Vec3f> goals_;
    DestinationMode mode_ = DestinationMode::Cheapest;
    float maxCost_ = detail::kInfinity;
    float tolerance_ = detail::PathRequest{}.tolerance;
    detail::SearchTicket ticket_;
    detail::Vector<Destination> destinations_;  ///< Never shrinks, so that the paths keep their memory.
    std::optional<std::size_t> cheapest_;
    Path noPath_;
};

/// Finds the cheapest of many goals, or the way to each, in one query. It ends Found if it can reach any;
/// goals that are off the mesh or forbidden are passed over.
template <TraverseLogic Logic = DefaultTraverseLogic>
class MultiDestinationQuery : public QueryWithLogic<Logic, MultiDestinationQueryBase> {};

}  // namespace wend
