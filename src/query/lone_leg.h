#pragma once

#include "core/memory/heap_bytes.h"
#include "database/database_state.h"
#include "routing/leg_search.h"
#include "walk/standing.h"
#include "wend/query/detail/path_request.h"

namespace wend::detail {

/// A LegSearch between two positions, for the queries that neither leave forbidden ground nor settle for
/// less.
class LoneLeg {
public:
    /// Finds the ends. Returns NotDone if a route may join them.
    PathResult Place(const Rules& rules, const DatabaseState& database, const PathRequest& request,
                     const HookingTolerance& hooking) {
        ++serial_;
        const auto start = Stand<PathResult>(rules, {request.from, request.fromTriangle}, hooking, start_);
        if (start != PathResult::NotDone && start != PathResult::StartForbidden) return start;
        const PathResult goal = Stand(rules, {request.to, request.toTriangle}, hooking, goal_,
                                      PathResult::GoalOutside, PathResult::GoalForbidden);
        // Faults are named in the same order as by an AStarQuery.
        if (goal != PathResult::NotDone &&
            (start == PathResult::NotDone || goal != PathResult::GoalForbidden))
            return goal;
        if (start != PathResult::NotDone) return start;
        return database.upkeep.components.MayConnect(database.mesh, Start().triangle, Goal().triangle)
                   ? PathResult::NotDone
                   : PathResult::Unreachable;
    }
    void Begin(const Rules& rules, const DatabaseState& database, float tolerance, LegSearch::Want want) {
        log_.Begin(database.mesh);
        log_.Read(database.mesh.triangles.faces[Start().triangle]);
        log_.Read(database.mesh.triangles.faces[Goal().triangle]);
        leg_.Begin(rules, database.upkeep, Start(), Goal(), tolerance, want);
    }
    /// Returns NotDone if the steps ran out.
    PathResult Run(const Rules& rules, const DatabaseState& database, std::uint64_t& steps) {
        if (log_.HasChanged(database.mesh, rules.logic->kind == LogicKind::PerTriangle))
            return PathResult::DataChanged;
        return leg_.Run(rules, log_, database.upkeep, steps);
    }

    [[nodiscard]] const Location& Start() const { return start_.location; }
    [[nodiscard]] const Location& Goal() const { return goal_.location; }
    [[nodiscard]] const LegSearch& Leg() const { return leg_; }
    [[nodiscard]] SearchTicket Ticket() const { return {this, serial_}; }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(log_, leg_); }

private:
    std::uint64_t serial_ = 0;
    Footing start_;
    Footing goal_;
    ReadLog log_;
    LegSearch leg_;
};

}  // namespace wend::detail
