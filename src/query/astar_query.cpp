#include "wend/query/astar_query.h"

#include <algorithm>

#include "core/hooks/zone.h"
#include "query/scratch.h"
#include "routing/path_search.h"
#include "routing/refining/route.h"

namespace wend {
namespace {

bool IsSoundMargin(float metres) {
    return metres >= 0 && metres <= detail::Margins::kWidest;
}

bool IsSound(const detail::PathRequest& request) {
    return IsSoundMargin(request.margins.walls) && IsSoundMargin(request.margins.ground) &&
           detail::IsInRange(request.from) && detail::IsInRange(request.to) && request.tolerance >= 0 &&
           detail::IsFiniteNumber(request.tolerance) && request.closestDistance >= 0;
}

bool HasEndsInRange(const detail::Barrier& barrier) {
    return detail::IsInRange(barrier.left) && detail::IsInRange(barrier.right);
}

}  // namespace

void detail::SetBarriers(AStarQueryBase& search, std::span<const Barrier> barriers) {
    search.barriers_.assign(barriers.begin(), barriers.end());
    if (search.GetStatus() == QueryStatus::Running) search.Restart();
}

void detail::SetMargins(AStarQueryBase& search, const Margins& margins) {
    search.request_.margins = margins;
}

void AStarQueryBase::ReserveShortPath() {
    detail::ReserveShortRoute(path_);
}

const char* ToString(PathResult result) {
    switch (result) {
        case PathResult::NotDone: return "not_done";
        case PathResult::Found: return "found";
        case PathResult::Partial: return "partial";
        case PathResult::StartOutside: return "start_outside";
        case PathResult::GoalOutside: return "goal_outside";
        case PathResult::StartForbidden: return "start_forbidden";
        case PathResult::GoalForbidden: return "goal_forbidden";
        case PathResult::Unreachable: return "unreachable";
        case PathResult::StepLimit: return "step_limit";
        case PathResult::DataChanged: return "data_changed";
        case PathResult::Cancelled: return "cancelled";
        case PathResult::InvalidCost: return "invalid_cost";
        case PathResult::InvalidInput: return "invalid_input";
        case PathResult::NotBound: return "not_bound";
        case PathResult::MissingUserData: return "missing_user_data";
        case PathResult::BotRemoved: return "bot_removed";
        case PathResult::WrongUserData: return "wrong_user_data";
        case PathResult::StartTooTight: return "start_too_tight";
        case PathResult::GoalTooTight: return "goal_too_tight";
        case PathResult::WayTooTight: return "way_too_tight";
        case PathResult::HeadroomUnknown: return "headroom_unknown";
        case PathResult::NoRoomToTurn: return "no_room_to_turn";
    }
    return "unknown";
}

PathResult AStarQueryBase::GetResult() const {
    if (GetStatus() == QueryStatus::DataChanged) return PathResult::DataChanged;
    if (GetStatus() == QueryStatus::Cancelled) return PathResult::Cancelled;
    return GetStatus() == QueryStatus::Done ? result_ : PathResult::NotDone;
}

QueryStatus AStarQueryBase::Search(std::uint64_t& steps, WorkingMemory& memory) {
    const detail::Zone zone("Wend path");
    path_.Clear();
    escapeEdges_ = 0;
    result_ = CheckSetUp<PathResult>(IsSound(request_) && std::ranges::all_of(barriers_, HasEndsInRange));
    if (result_ != PathResult::NotDone) {
        stepCount_ = 0;
        return QueryStatus::Done;
    }
    const detail::Rules rules = GetRules();
    request_.fromTriangle = GetStartTriangle();
    request_.toTriangle = GetDestTriangle();
    const detail::PathSearch::Context context{rules, detail::Access::GetState(GetGround()), request_,
                                              barriers_};
    auto& search = detail::Access::GetScratch(memory).Get<detail::PathSearch>();
    if (GetStatus() == QueryStatus::Ready || ticket_ != search.Ticket()) {
        result_ = search.Begin(context, GetHookingTolerance());
        ticket_ = search.Ticket();
    } else if (search.HasDataChanged(rules)) {
        return QueryStatus::DataChanged;
    }
    if (result_ == PathResult::NotDone) result_ = search.Run(context, steps);
    stepCount_ = search.StepsTaken();
    awaitsSector_ = search.AwaitsSector();
    if (result_ == PathResult::Found || result_ == PathResult::Partial)
        escapeEdges_ = search.WritePath(*rules.mesh, path_);
    return result_ == PathResult::NotDone ? QueryStatus::Running : QueryStatus::Done;
}

}  // namespace wend
