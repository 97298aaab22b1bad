#include "wend/query/reachability_query.h"

#include "query/lone_leg.h"
#include "query/scratch.h"
#include "routing/zone_map.h"
#include "wend/core/detail/memory.h"

namespace wend {

void ReachabilityQueryBase::Forget() {
    if (zones_) zones_->Forget();
}

PathResult ReachabilityQueryBase::Ask(std::uint64_t& steps, WorkingMemory& memory) {
    PathResult result = CheckInput(AreEndsInRange());
    if (result != PathResult::NotDone) return result;
    const detail::Rules rules = GetRules();
    const detail::DatabaseState& database = detail::Access::GetState(GetGround());
    auto& leg = detail::Access::GetScratch(memory).Get<detail::LoneLeg>();
    const auto searches = [&] { return ticket_.scratch != nullptr; };
    const bool starts = GetStatus() == QueryStatus::Ready || (searches() && ticket_ != leg.Ticket());
    if (!zones_) zones_ = detail::MakeShared<detail::ZoneMap>();
    if (starts) zones_->BeginQuestion(rules, database);
    if ((starts || !searches()) && !zones_->IsCurrent(rules, database)) {
        wasFloodVoided_ = wasFloodVoided_ || !starts;
        if (!starts) return PathResult::DataChanged;
        zones_->Clear(rules, database);
        tableQuestions_ = 0;
    }
    if (starts) result = Pose(rules, leg);
    if (result != PathResult::NotDone) return result;
    return searches() ? leg.Run(rules, database, steps) : zones_->Run(rules, steps);
}

PathResult ReachabilityQueryBase::Pose(const detail::Rules& rules, detail::LoneLeg& leg) {
    // So many triangles are flooded in the time that tables take for one answer.
    constexpr std::uint64_t kTrianglesPerQuestion = 400;
    const detail::DatabaseState& database = detail::Access::GetState(GetGround());
    ticket_ = {};
    const PathResult result = leg.Place(rules, database, GetEnds(), GetHookingTolerance());
    if (result != PathResult::NotDone) return result;
    // A search reads less ground than a flood, so edits are less likely to void it too.
    const bool mustSearch = std::exchange(wasFloodVoided_, false);
    // Finding the tables of a policy that prices each triangle takes as long as the flood.
    if (mustSearch || (rules.logic->kind != detail::LogicKind::PerTriangle &&
                       ++tableQuestions_ * kTrianglesPerQuestion < database.mesh.TriangleCount())) {
        leg.Begin(rules, database, detail::PathRequest{}.tolerance, detail::LegSearch::Want::Existence);
        if (mustSearch || leg.Leg().HasTables()) {
            ticket_ = leg.Ticket();
            return PathResult::NotDone;
        }
        leg.Leg().Abandon(database.mesh.TriangleCount() / 16);
        tableQuestions_ = database.mesh.TriangleCount();
    }
    zones_->Ask(rules, leg.Start(), leg.Goal());
    return PathResult::NotDone;
}

}  // namespace wend
