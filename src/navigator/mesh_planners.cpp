#include <algorithm>
#include <cmath>
#include <utility>

#include "bot/bot_access.h"
#include "core/describe_place.h"
#include "core/memory/heap_bytes.h"
#include "navigator/plan_failure.h"
#include "routing/nearest_ground.h"
#include "wend/bot/bot.h"
#include "wend/bot/planners.h"
#include "wend/core/detail/memory.h"
#include "wend/query/query_queue.h"
#include "wend/query/ray_can_go_query.h"

namespace wend {
namespace {

Plan PlanOf(const AStarQueryBase& search, const PlanRequest& request) {
    const NavigationFailure failure = detail::FailureOfSearch(search.GetResult());
    if (failure != NavigationFailure::None) return detail::FailedPlan(failure, request);
    return {.path = search.GetPath(),
            .isPartial = search.GetResult() == PathResult::Partial,
            .escapeEdges = search.GetEscapeEdgeCount(),
            .awaitsSector = search.AwaitsSector()};
}

Plan PlanOf(CurveQueryBase& search, const PlanRequest& request) {
    const NavigationFailure failure = detail::FailureOfSearch(search.GetResult());
    if (failure != NavigationFailure::None) return detail::FailedPlan(failure, request);
    Plan plan{.isPartial = search.GetResult() == PathResult::Partial,
              .awaitsSector = detail::CurveQueryParts::Route(search).AwaitsSector(),
              .curve = search.GetCurve()};
    plan.curve.ToPath(plan.path);
    return plan;
}

/// A search measures `closestDistance` in plan, so that the goal's height may be rough. The goal's floor is
/// the ground nearest to it, whether or not the bot can get there or has room on it.
bool EndsOnAnotherStorey(const Plan& plan, const PlanRequest& request) {
    constexpr float kHighestLedge = 2.1F;
    const detail::Mesh* own = detail::RulesOf(request.bot).mesh;
    if (!plan.isPartial || plan.awaitsSector || plan.path.IsEmpty() || own == nullptr) return false;
    const auto isNearEnd = [&](float height) {
        return std::fabs(height - plan.path.Points().back().position.y) <=
               std::max(kHighestLedge, request.closestDistance);
    };
    if (isNearEnd(request.to.y)) return false;

    const detail::LiveMesh& mesh = detail::Live(own->Home());
    const auto anyGround = [](std::uint32_t /*triangle*/) { return true; };
    detail::NearestGround nearest;
    detail::ReadLog log;
    std::uint64_t steps = kUnlimitedSteps;
    log.Begin(mesh);
    nearest.Begin(mesh, request.to, request.closestDistance);
    nearest.Run(mesh, log, anyGround, steps);
    const detail::Location floor = nearest.Get(mesh, anyGround);
    return floor && !isNearEnd(floor.y);
}

class NavMeshPlanner final : public IPlanner, public detail::HookAllocated {
public:
    NavMeshPlanner(PlanTiming timing, int priority) : timing_(timing), priority_(priority) {}

    [[nodiscard]] std::string GetName() const override { return "navmesh"; }

    std::optional<Plan> MakePlan(const PlanRequest& request) override {
        if (!work_) Begin(request, request.closestDistance);
        while (work_->Query().IsFinished()) {
            Plan plan = work_->curve ? PlanOf(*work_->curve, request) : PlanOf(work_->search, request);
            const bool maySettle = std::exchange(work_, nullptr)->maySettle;
            if (!maySettle || !EndsOnAnotherStorey(plan, request)) return plan;
            // A search that may not settle says why the goal itself is out of reach.
            Begin(request, 0);
        }
        return std::nullopt;
    }

    void Cancel() override { work_.reset(); }
    [[nodiscard]] std::size_t GetMemoryUsage() const override {
        return sizeof(*this) + detail::HeapBytes(work_);
    }

private:
    /// Kept only while planning, since a search's memory grows with the mesh and there may be thousands of
    /// bots.
    struct Work {
        std::shared_ptr<const NavigationProfileBase> profile;  ///< It may own the user data.
        AStarQuery<> search;
        detail::Owned<CurveQueryBase> curve;  ///< Takes its place for a bot with a turning radius.
        bool maySettle = false;

        IQuery& Query() { return curve ? static_cast<IQuery&>(*curve) : search; }
        [[nodiscard]] std::size_t GetMemoryUsage() const { return detail::HeapBytes(search, curve); }
    };

    void Begin(const PlanRequest& request, float closestDistance) {
        work_ = detail::MakeOwned<Work>();
        work_->maySettle = closestDistance > 0;
        work_->profile = request.bot.GetProfile();
        detail::BotSystem* system = detail::Access::GetSystem(request.bot);
        const bool isQueued = timing_ == PlanTiming::Queued || (system != nullptr && system->IsTimed());
        QueryQueue* queue = isQueued ? request.bot.GetQueryQueue() : nullptr;
        if (detail::BotRecord* bot = detail::RecordOf(request.bot); bot != nullptr && bot->isVehicle) {
            work_->curve = detail::MakeOwned<CurveQueryBase>();
            system->PrepareCurve(*bot, *work_->curve, request.to, isQueued);
            work_->curve->SetClosestDistance(closestDistance);
        } else {
            AStarQuery<>& search = work_->search;
            search.Initialize(request.from, request.to);
            search.SetStartTriangle(request.fromTriangle);
            // Without a database this fails, and so does the search, with a result that says so.
            static_cast<void>(request.bot.PrepareSearch(search));
            search.SetClosestDistance(closestDistance);
        }
        if (queue == nullptr || !queue->Push(work_->Query(), {}, priority_))
            work_->Query().PerformQueryBlocking();
    }

    PlanTiming timing_;
    int priority_;
    detail::Owned<Work> work_;
};

class DirectPlanner final : public IPlanner, public detail::HookAllocated {
public:
    explicit DirectPlanner(DirectLine when) : when_(when) {}

    [[nodiscard]] std::string GetName() const override { return "direct line"; }

    std::optional<Plan> MakePlan(const PlanRequest& request) override {
        if (when_ == DirectLine::Always) return Plan{.steps = {{request.from}, {request.to}}};

        RayCanGoQuery<> ray;
        if (detail::BotRecord* bot = detail::RecordOf(request.bot)) BindRules(*bot, ray);
        ray.Initialize(request.from, request.to);
        ray.SetStartTriangle(request.fromTriangle);
        ray.SetComputeCostMode(ComputeCostMode::Along3dAxis);
        ray.PerformQueryBlocking();
        switch (ray.GetResult()) {
            case RayResult::Clear: break;
            case RayResult::Blocked:
                return Plan{NavigationFailure::Unreachable,
                            "the line is blocked at " + detail::DescribePlace(ray.GetArrivalPos())};
            case RayResult::WrongFloor:
                return Plan{NavigationFailure::Unreachable, "the goal is on another floor"};
            case RayResult::NotBound:
            case RayResult::StartTooTight: return detail::FailedPlan(NavigationFailure::TooBig, request);
            case RayResult::HeadroomUnknown:
                return detail::FailedPlan(NavigationFailure::HeadroomUnknown, request);
            case RayResult::StartOutside: return detail::FailedPlan(NavigationFailure::StartOutside, request);
            case RayResult::StartForbidden:
                return detail::FailedPlan(NavigationFailure::StartForbidden, request);
            case RayResult::MissingUserData:
                return detail::FailedPlan(NavigationFailure::MissingUserData, request);
            default: return detail::FailedPlan(NavigationFailure::InvalidInput, request);
        }
        Plan plan;
        plan.path.Append({request.from, request.fromTriangle, {}, ray.GetComputedCost()});
        plan.path.Append({ray.GetArrivalPos(), ray.GetArrivalTriangle()});
        return plan;
    }

private:
    DirectLine when_;
};

}  // namespace

std::unique_ptr<IPlanner> MakeNavMeshPlanner(PlanTiming timing, int priority) {
    return std::make_unique<NavMeshPlanner>(timing, priority);
}

std::unique_ptr<IPlanner> MakeDirectPlanner(DirectLine when) {
    return std::make_unique<DirectPlanner>(when);
}

}  // namespace wend
