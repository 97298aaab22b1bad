#pragma once

#include <memory>

#include "wend/core/detail/arithmetic.h"
#include "wend/core/export.h"
#include "wend/core/function_ref.h"
#include "wend/query/astar_query.h"
#include "wend/query/query_with_result.h"

namespace wend {
namespace detail {
struct FieldState;
}

/// What a flow field says at one position.
struct FlowSample {
    /// Found; StartOutside, StartForbidden or Unreachable for the position; or why there is no field.
    PathResult result = PathResult::NotDone;
    float cost = detail::kInfinity;  ///< From here to the goal.
    Vec2f direction{};   ///< Which way to go, of unit length. Zero on the goal and on a link's start.
    float distance = 0;  ///< How far that direction holds.
    LinkId link{};       ///< The link to take after that distance; else null.

    /// True if the goal can be reached from here.
    explicit operator bool() const { return result == PathResult::Found; }
};

/// What CostRangeQuery and FlowFieldQuery share. Each keeps its field in the query object, not in a
/// WorkingMemory. Any number of threads may call the const methods at once.
///
/// Costs in a field are measured along the ground. They are exact on level ground of one cost, and otherwise
/// off by a fraction of a percent.
class FieldQueryBase : public QueryWithResult<PathResult> {
public:
    /// True if there is no field to read: the query has not ended Found, or ground that the field covers
    /// has changed since. It cannot know of changes in the policy's user data.
    [[nodiscard]] WEND_API bool IsStale() const;
    /// The field's cost at a position. Infinity if that is out of range, or the field is stale.
    /// Here and in the other calls, a `triangle` says which side of a border the position is on.
    [[nodiscard]] float GetCostAt(Vec3f position, TriangleId triangle = {}) const {
        return Read(position, triangle, false).cost;
    }

protected:
    /// @cond INTERNAL
    [[nodiscard]] WEND_API bool Reaches(Vec3f position, TriangleId triangle) const;
    void Aim(Vec3f origin, bool isInward, const float& budget) {
        origin_ = origin;
        isInward_ = isInward;
        budget_ = budget;
        MarkReady();
    }
    [[nodiscard]] Vec3f GetOrigin() const { return origin_; }
    [[nodiscard]] float GetLimit() const { return budget_; }
    [[nodiscard]] WEND_API FlowSample Read(Vec3f position, TriangleId triangle, bool wantsHeading) const;
    WEND_API PathResult Trace(Vec3f position, TriangleId triangle, Path& path);
    [[nodiscard]] WEND_API PathResult Outline(float step, FunctionRef<void(Vec3f, Vec3f)> visit) const;
    /// @endcond

private:
    QueryStatus Step(std::uint64_t& steps, WorkingMemory& /*memory*/) override {
        return Conclude(Spread(steps));
    }
    WEND_API PathResult Spread(std::uint64_t& steps);
    [[nodiscard]] PathResult CheckField() const;
    PathResult Locate(Vec3f position, TriangleId triangle, detail::Location& location) const;

    Vec3f origin_;
    bool isInward_ = false;
    float budget_ = 0;
    std::shared_ptr<detail::FieldState> state_;
};

/// Finds all that can be reached from a start within a budget of cost: a unit's movement range.
template <TraverseLogic Logic = DefaultTraverseLogic>
class CostRangeQuery : public QueryWithLogic<Logic, FieldQueryBase> {
public:
    /// Sets the start, and the most that a way may cost.
    void Initialize(Vec3f from, float budget) { this->Aim(from, false, budget); }
    /// The start that Initialize() set.
    [[nodiscard]] Vec3f GetStartPos() const { return this->GetOrigin(); }
    /// The budget that Initialize() set.
    [[nodiscard]] float GetBudget() const { return this->GetLimit(); }
    using IQuery::GetStartTriangle;
    using IQuery::SetStartTriangle;

    /// True if the position is within the range.
    [[nodiscard]] bool Contains(Vec3f position, TriangleId triangle = {}) const {
        return this->Reaches(position, triangle);
    }
    /// Sets `path` to the way from the start to a position in the range, without another search. It is
    /// empty unless the result is Found.
    PathResult GetPathTo(Vec3f position, Path& path, TriangleId triangle = {}) {
        return this->Trace(position, triangle, path);
    }
    /// Calls `visit(from, to)` for each segment of the range's outline, in no particular order. They run
    /// along borders and along the limit of the budget, which is followed in steps of at most `step` metres
    /// (0.01 or more). The range lies toward (from.z - to.z, 0, to.x - from.x). Returns Found, or why not.
    PathResult ForEachOutlineSegment(FunctionRef<void(Vec3f, Vec3f)> visit, float step = 0.25F) const {
        return this->Outline(step, visit);
    }
};

/// Finds the cost and the direction to one goal from everywhere, for all bots that share a policy.
template <TraverseLogic Logic = DefaultTraverseLogic>
class FlowFieldQuery : public QueryWithLogic<Logic, FieldQueryBase> {
public:
    /// Sets the goal, and the cost at which the field ends.
    void Initialize(Vec3f goal, const float& maxCost = detail::kInfinity) { this->Aim(goal, true, maxCost); }
    /// The goal that Initialize() set.
    [[nodiscard]] Vec3f GetDestPos() const { return this->GetOrigin(); }
    /// The limit that Initialize() set.
    [[nodiscard]] float GetMaxCost() const { return this->GetLimit(); }
    using IQuery::GetDestTriangle;
    using IQuery::SetDestTriangle;

    /// The cost and the direction at a position. Its time does not depend on how far the goal is.
    [[nodiscard]] FlowSample Sample(Vec3f position, TriangleId triangle = {}) const {
        return this->Read(position, triangle, true);
    }
    /// Sets `path` to the way from a position to the goal, without another search. A Bot can follow it. It
    /// is empty unless the result is Found.
    PathResult GetPathFrom(Vec3f position, Path& path, TriangleId triangle = {}) {
        return this->Trace(position, triangle, path);
    }
};

}  // namespace wend
