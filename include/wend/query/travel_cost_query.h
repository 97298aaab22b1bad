#pragma once

#include "wend/core/detail/arithmetic.h"
#include "wend/core/export.h"
#include "wend/query/astar_query.h"
#include "wend/query/trip_query.h"

namespace wend {

/// The part of TravelCostQuery that does not depend on the policy.
class TravelCostQueryBase : public TripQuery {
public:
    /// Asks for a cost within 1 + `tolerance` of the best, as AStarQuery::SetTolerance() does.
    void SetTolerance(float tolerance) { tolerance_ = tolerance; }
    /// What SetTolerance() set.
    [[nodiscard]] float GetTolerance() const { return tolerance_; }

    /// After Found, the cost of a route that exists; else infinity.
    [[nodiscard]] WEND_API float GetCost() const;

private:
    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override {
        return Conclude(Search(steps, memory));
    }
    WEND_API PathResult Search(std::uint64_t& steps, WorkingMemory& memory);

    float tolerance_ = detail::PathRequest{}.tolerance;
    float cost_ = detail::kInfinity;
    detail::SearchTicket ticket_;
};

/// Says what the cheapest route costs under a policy, and makes no path, which takes a fraction of the time.
/// It ends as AStarQuery would. The two costs may differ within the tolerance.
template <TraverseLogic Logic = DefaultTraverseLogic>
class TravelCostQuery : public QueryWithLogic<Logic, TravelCostQueryBase> {};

}  // namespace wend
