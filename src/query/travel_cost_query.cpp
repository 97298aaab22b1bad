#include "wend/query/travel_cost_query.h"

#include "core/hooks/zone.h"
#include "query/lone_leg.h"
#include "query/scratch.h"

namespace wend {

PathResult TravelCostQueryBase::Search(std::uint64_t& steps, WorkingMemory& memory) {
    const detail::Zone zone("Wend travel cost");
    PathResult result = CheckInput(AreEndsInRange() && tolerance_ >= 0 && detail::IsFiniteNumber(tolerance_));
    if (result != PathResult::NotDone) return result;
    const detail::Rules rules = GetRules();
    const detail::DatabaseState& database = detail::Access::GetState(GetGround());
    auto& search = detail::Access::GetScratch(memory).Get<detail::LoneLeg>();
    if (GetStatus() == QueryStatus::Ready || ticket_ != search.Ticket()) {
        result = search.Place(rules, database, GetEnds(), GetHookingTolerance());
        ticket_ = search.Ticket();
        if (result != PathResult::NotDone) return result;
        search.Begin(rules, database, tolerance_, detail::LegSearch::Want::Cost);
    }
    result = search.Run(rules, database, steps);
    cost_ = search.Leg().GetCost();
    return result;
}

float TravelCostQueryBase::GetCost() const {
    return GetResult() == PathResult::Found ? cost_ : HUGE_VALF;
}

}  // namespace wend
