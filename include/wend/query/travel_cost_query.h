#pragma once

#include "wend/query/astar_query.h"
#include "wend/query/query_with_result.h"

namespace wend {

/// The part of TravelCostQuery that does not depend on the policy.
class TravelCostQueryBase : public QueryWithResult<PathResult> {
public:
    /// Sets the ends of the route that is asked about.
    void Initialize(Vec3f from, Vec3f to) {
        from_ = from;
        to_ = to;
        MarkReady();
    }
    /// The start that Initialize() set.
    [[nodiscard]] Vec3f GetStartPos() const { return from_; }
    /// The goal that Initialize() set.
    [[nodiscard]] Vec3f GetDestPos() const { return to_; }
    using IQuery::GetDestTriangle;
    using IQuery::GetStartTriangle;
    using IQuery::SetDestTriangle;
    using IQuery::SetStartTriangle;

    /// Asks for a cost within 1 + `tolerance` of the best, as AStarQuery::SetTolerance() does.
    void SetTolerance(float tolerance) { tolerance_ = tolerance; }
    /// What SetTolerance() set.
    [[nodiscard]] float GetTolerance() const { return tolerance_; }

    /// After Found, the cost of a route that exists; else infinity.
    [[nodiscard]] float GetCost() const { return GetResult() == PathResult::Found ? cost_ : HUGE_VALF; }

private:
    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override {
        return Conclude(Search(steps, memory));
    }
    PathResult Search(std::uint64_t& steps, WorkingMemory& memory);

    Vec3f from_;
    Vec3f to_;
    float tolerance_ = detail::PathRequest{}.tolerance;
    float cost_ = HUGE_VALF;
    detail::SearchTicket ticket_;
};

/// Says what the cheapest route costs under a policy, and makes no path, which takes a fraction of the time.
/// It ends as AStarQuery would. The two costs may differ within the tolerance.
template <TraverseLogic Logic = DefaultTraverseLogic>
class TravelCostQuery : public QueryWithLogic<Logic, TravelCostQueryBase> {};

}  // namespace wend
