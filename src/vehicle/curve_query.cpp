#include "wend/vehicle/curve_query.h"

#include "core/hooks/zone.h"
#include "query/scratch.h"
#include "routing/curves/curve_search.h"
#include "walk/standing.h"

namespace wend {
namespace {

detail::CostBits RefuseLink(void* /*userData*/, const NavGraphEdge& /*edge*/) {
    return detail::kForbiddenBits;
}

}  // namespace

std::size_t CurveQueryBase::GetMemoryUsage() const {
    return GetOwnMemoryUsage() + detail::HeapBytes(request_.waypoints, request_.obstacles, route_, curve_);
}

PathResult CurveQueryBase::CheckRequest() const {
    if (request_.ignoresMesh) return PathResult::NotDone;
    const Vec2f facing = request_.facing;
    return CheckInput(detail::IsInRange(request_.from) && detail::IsInRange(request_.to) &&
                      detail::IsInRange({facing.x, 0, facing.z}) && facing != Vec2f{} &&
                      request_.turnRadius > 0 && detail::IsFiniteNumber(request_.turnRadius) &&
                      detail::IsSoundSize(request_.margin.value_or(0)) && GetClosestDistance() >= 0);
}

void CurveQueryBase::BeginRoute() {
    route_.BindToDatabase(GetDatabase());
    detail::Access::AskFor(route_, GetFit().asked, GetFit().isOfBot);
    route_.SetClosedVolumes(GetClosedVolumes());
    route_.SetClosedPatches(GetClosedPatches());
    route_.SetHookingTolerance(GetHookingTolerance());
    route_.Initialize(request_.from, request_.to);
    route_.SetStartTriangle(GetStartTriangle());
}

/// Returns NotDone both while it searches and once there is a route.
PathResult CurveQueryBase::FindRoute(std::uint64_t& steps, WorkingMemory& memory) {
    detail::Access::SetLogic(route_, detail::BoundLogic{&withoutLinks_, GetLogic().userData});
    detail::Spend(steps, route_.Advance(steps, &memory));
    stepCount_ = route_.GetStepCount();
    const PathResult result = route_.GetResult();
    return result == PathResult::Found || result == PathResult::Partial ? PathResult::NotDone : result;
}

PathResult CurveQueryBase::Search(std::uint64_t& steps, WorkingMemory& memory) {
    const detail::Zone zone("Wend curve");
    curve_.Clear();
    const bool isNew = GetStatus() == QueryStatus::Ready;
    if (isNew) {
        stepCount_ = 0;
        ticket_ = {};
    }
    if (const PathResult fault = CheckRequest(); fault != PathResult::NotDone) return fault;
    withoutLinks_ = GetLogic().InForce();
    withoutLinks_.linkCost = &RefuseLink;
    withoutLinks_.allowsAllAlike = false;
    withoutLinks_.pricesEachLink = true;
    detail::Rules rules = request_.ignoresMesh ? detail::Rules{.body = GetBody()} : GetRules();
    rules.logic = &withoutLinks_;

    const bool needsRoute =
        request_.waypoints.empty() && request_.purpose != detail::CurvePurpose::OffTheTracks;
    if (needsRoute && ticket_.scratch == nullptr) {
        if (isNew) BeginRoute();
        const PathResult failure = FindRoute(steps, memory);
        if (failure != PathResult::NotDone || !route_.IsFinished()) return failure;
    }
    const detail::CurveSearch::Context context{
        .rules = rules,
        .request = request_,
        .route = needsRoute ? &route_.GetPath() : nullptr,
        .isRoutePartial = needsRoute && route_.GetResult() == PathResult::Partial,
        .awaitsSector = needsRoute && route_.AwaitsSector(),
        .leavesForbiddenGround = GetLeaveForbiddenGround(),
        .closestDistance = GetClosestDistance(),
        .maxSteps = GetMaxSteps(),
        .hooking = GetHookingTolerance(),
        .startTriangle = GetStartTriangle()};
    auto& search = detail::Access::GetScratch(memory).Get<detail::CurveSearch>();
    PathResult result = PathResult::NotDone;
    if (ticket_ != search.Ticket()) {
        result = search.Begin(context, needsRoute ? route_.GetStepCount() : 0);
        ticket_ = search.Ticket();
    } else if (search.HasDataChanged(rules)) {
        return PathResult::DataChanged;
    }
    if (result == PathResult::NotDone) result = search.Run(context, steps, curve_);
    stepCount_ = search.StepsTaken();
    // A hard search takes megabytes, which each lane of a world's queue would come to keep.
    if (result != PathResult::NotDone && GetFit().isOfBot) search.FreeIfLarge(rules);
    return result;
}

}  // namespace wend
