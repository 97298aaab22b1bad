#include "wend/grid/grid_query.h"

#include "core/hooks/zone.h"
#include "grid/cell_search.h"
#include "query/scratch.h"

namespace wend {

const char* ToString(GridResult result) {
    switch (result) {
        case GridResult::NotDone: return "not_done";
        case GridResult::Found: return "found";
        case GridResult::StartOutside: return "start_outside";
        case GridResult::GoalOutside: return "goal_outside";
        case GridResult::StartBlocked: return "start_blocked";
        case GridResult::GoalBlocked: return "goal_blocked";
        case GridResult::StartForbidden: return "start_forbidden";
        case GridResult::GoalForbidden: return "goal_forbidden";
        case GridResult::Unreachable: return "unreachable";
        case GridResult::DataChanged: return "data_changed";
        case GridResult::Cancelled: return "cancelled";
        case GridResult::InvalidCost: return "invalid_cost";
        case GridResult::InvalidLogic: return "invalid_logic";
        case GridResult::NotBound: return "not_bound";
        case GridResult::MissingUserData: return "missing_user_data";
    }
    return "unknown";
}

GridResult GridQueryBase::GetResult() const {
    if (GetStatus() == QueryStatus::DataChanged) return GridResult::DataChanged;
    if (GetStatus() == QueryStatus::Cancelled) return GridResult::Cancelled;
    return GetStatus() == QueryStatus::Done ? result_ : GridResult::NotDone;
}

QueryStatus GridQueryBase::Search(std::uint64_t& steps, WorkingMemory& memory) {
    const detail::Zone zone("Wend grid path");
    path_.Clear();
    cells_.clear();
    const detail::BoundLogic& logic = GetLogic();
    if (grid_ == nullptr || logic.fault != detail::UserDataFault::None) {
        result_ = grid_ == nullptr ? GridResult::NotBound : GridResult::MissingUserData;
        return QueryStatus::Done;
    }
    auto& search = detail::Access::GetScratch(memory).Get<detail::CellSearch>();
    if (GetStatus() == QueryStatus::Ready || ticket_ != search.Ticket()) {
        result_ = search.Begin({detail::Access::GetCells(*grid_), *logic.table, logic.userData,
                                GetClosedPatches(), from_, to_, search_, GetBody().radius});
        ticket_ = search.Ticket();
    } else if (search.HasChanged(detail::Access::GetCells(*grid_))) {
        return QueryStatus::DataChanged;
    }
    if (result_ == GridResult::NotDone) result_ = search.Run(steps);
    if (result_ == GridResult::Found) search.WriteRoute(cells_, path_);
    return result_ == GridResult::NotDone ? QueryStatus::Running : QueryStatus::Done;
}

}  // namespace wend
