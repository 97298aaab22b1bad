#pragma once

#include <cstdint>
#include <optional>

#include "wend/core/export.h"
#include "wend/path/curve.h"
#include "wend/query/astar_query.h"
#include "wend/query/query_with_result.h"
#include "wend/vehicle/detail/curve_request.h"

namespace wend {
namespace detail {
struct CurveQueryParts;
}

/// The part of CurveQuery that does not depend on the policy.
class CurveQueryBase : public QueryWithResult<PathResult> {
public:
    /// Sets where the vehicle is, which way its front points in plan, and the goal. It may face any way
    /// there.
    void Initialize(Vec3f from, Vec3f facing, Vec3f to) {
        request_.from = from;
        request_.facing = facing.Plan();
        request_.to = to;
        request_.purpose = detail::CurvePurpose::Goal;
        request_.ignoresMesh = request_.isThorough = false;
        request_.waypoints.clear();
        request_.obstacles.clear();
        curve_.Clear();
        MarkReady();
    }
    /// The start that Initialize() set.
    [[nodiscard]] Vec3f GetStartPos() const { return request_.from; }
    /// The goal that Initialize() set.
    [[nodiscard]] Vec3f GetDestPos() const { return request_.to; }
    using IQuery::GetStartTriangle;
    using IQuery::SetStartTriangle;

    /// Sets the radius of the tightest circle that the vehicle's centre can drive. It has to be set, and to
    /// be above zero. Less than 5 cm counts as that.
    void SetTurnRadius(float metres) { request_.turnRadius = metres; }
    /// What SetTurnRadius() set.
    [[nodiscard]] float GetTurnRadius() const { return request_.turnRadius; }
    /// Sets whether the vehicle may back up, as it may by default.
    void SetMayReverse(bool may) { request_.mayReverse = may; }
    /// What SetMayReverse() set.
    [[nodiscard]] bool GetMayReverse() const { return request_.mayReverse; }
    /// Sets how much room the body prefers to leave to walls and forbidden ground. It closes no route. By
    /// default it is half the body's radius or an eighth of the turning radius, whichever is more.
    void SetMargin(std::optional<float> metres) { request_.margin = metres; }
    /// What SetMargin() set.
    [[nodiscard]] std::optional<float> GetMargin() const { return request_.margin; }
    /// Accepts, as Partial, a curve that ends within this distance in plan of a goal that the vehicle cannot
    /// reach or cannot stand on. Zero, the default, accepts none.
    void SetClosestDistance(float metres) { route_.SetClosestDistance(metres); }
    /// What SetClosestDistance() set.
    [[nodiscard]] float GetClosestDistance() const { return route_.GetClosestDistance(); }
    /// Lets a vehicle whose centre is on forbidden ground first drive off it. Off by default. One that only
    /// overlaps such ground may always drive clear.
    void SetLeaveForbiddenGround(bool leave) { route_.SetLeaveForbiddenGround(leave); }
    /// What SetLeaveForbiddenGround() set.
    [[nodiscard]] bool GetLeaveForbiddenGround() const { return route_.GetLeaveForbiddenGround(); }
    /// Gives up with StepLimit after about this many steps. Without it, the search still gives up once it has
    /// long got no nearer to the goal, with NoRoomToTurn.
    void SetMaxSteps(std::uint64_t steps) { route_.SetMaxSteps(steps); }
    /// What SetMaxSteps() set.
    [[nodiscard]] std::uint64_t GetMaxSteps() const { return route_.GetMaxSteps(); }

    /// The curve, after Found or Partial; else empty.
    [[nodiscard]] const Curve& GetCurve() const { return curve_; }
    /// How many steps the search has taken.
    [[nodiscard]] std::uint64_t GetStepCount() const { return stepCount_; }
    /// The bytes that it holds: its own working memory, and its curve.
    [[nodiscard]] WEND_API std::size_t GetMemoryUsage() const;

private:
    friend struct detail::CurveQueryParts;

    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override {
        return Conclude(Search(steps, memory));
    }
    WEND_API PathResult Search(std::uint64_t& steps, WorkingMemory& memory);
    [[nodiscard]] PathResult CheckRequest() const;
    void BeginRoute();
    PathResult FindRoute(std::uint64_t& steps, WorkingMemory& memory);

    detail::CurveRequest request_;
    detail::LogicTable withoutLinks_{};
    AStarQueryBase route_;  ///< That of a body which turns on the spot.
    detail::SearchTicket ticket_;
    std::uint64_t stepCount_ = 0;
    Curve curve_;
};

/// Finds a smooth curve for a vehicle that cannot turn on the spot, cheap under a policy. Its centre stays on
/// the ground that its body fits, and the whole body stays off forbidden ground. It takes no link.
template <TraverseLogic Logic = DefaultTraverseLogic>
class CurveQuery : public QueryWithLogic<Logic, CurveQueryBase> {};

/// @cond INTERNAL
/// What bots set and read beyond the public options.
struct detail::CurveQueryParts {
    static CurveRequest& Request(CurveQueryBase& query) { return query.request_; }
    static AStarQueryBase& Route(CurveQueryBase& query) { return query.route_; }
};
/// @endcond

}  // namespace wend
