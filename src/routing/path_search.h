#pragma once

#include "core/memory/heap_bytes.h"
#include "database/database_state.h"
#include "routing/barred_search.h"
#include "routing/exit_seeker.h"
#include "routing/fit_check.h"
#include "routing/leg_search.h"
#include "routing/margins/gap_closer.h"
#include "routing/margins/margin_keeper.h"
#include "routing/nearest_ground.h"
#include "walk/margin_search.h"
#include "wend/core/detail/memory.h"
#include "wend/query/detail/path_request.h"
#include "wend/query/path_result.h"

namespace wend::detail {

/// All that an AStarQuery does, and keeps between slices: hooking the ends, leaving forbidden ground,
/// the search itself, settling for a point near a goal that cannot be reached, and keeping margins.
class PathSearch {
public:
    /// What one slice works with.
    struct Context {
        const Rules& rules;
        const DatabaseState& database;
        const PathRequest& request;
        std::span<const Barrier> barriers{};
    };

    /// Returns NotDone if there is searching to do.
    PathResult Begin(const Context& context, const HookingTolerance& hooking);
    /// Whether what it has read changed since the last slice.
    bool HasDataChanged(const Rules& rules) {
        return log_.HasChanged(Live(*rules.mesh), rules.logic->kind == LogicKind::PerTriangle);
    }
    /// Returns NotDone if the steps ran out.
    PathResult Run(const Context& context, std::uint64_t& steps);

    /// After Found or Partial, appends the path and returns how many edges leave forbidden ground.
    std::size_t WritePath(const Mesh& mesh, Path& path) const;
    /// After Partial, whether the rest of the way is where no sector is loaded.
    [[nodiscard]] bool AwaitsSector() const { return isSettling_ && mayBeUnloaded_; }
    [[nodiscard]] std::uint64_t StepsTaken() const { return taken_; }
    [[nodiscard]] SearchTicket Ticket() const { return {this, serial_}; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(log_, leg_, barred_, flood_, nearest_, fit_, escape_, finisher_, escapeRoute_,
                         firstEscapeRoute_, keeper_, room_);
    }

private:
    enum class Phase : std::uint8_t { Escape, Search, Flood, Nearest, Fit, Margins };

    /// What it takes to keep the whole body off forbidden ground.
    struct RoomForBody {
        GapCloser gaps;
        ShapeFlood flood;
        MarginSearch places;

        [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(gaps, flood, places); }
    };

    PathResult Place(const Context& context, const HookingTolerance& hooking);
    PathResult BlameSize(const Context& context, PathResult result);
    PathResult RunFit(const Context& context, std::uint64_t& steps);
    PathResult RunPhase(const Context& context, std::uint64_t& steps);
    PathResult BeginEscape(const Context& context);
    PathResult RunEscape(const Context& context, std::uint64_t& steps);
    [[nodiscard]] bool MaySettle(const Context& context) const {
        return mayBeUnloaded_ || context.request.closestDistance > 0;
    }
    /// Goes for the goal, or once that is given up, for the nearest ground.
    PathResult BeginApproach(const Context& context);
    PathResult RunNearest(const Context& context, std::uint64_t& steps);
    PathResult BeginLeg(const Context& context, const Location& target);
    PathResult RunLeg(const Context& context, std::uint64_t& steps);
    /// Makes the ends ones that the body fits, or says which it does not.
    PathResult FitEnds(const Context& context);
    PathResult SearchLeg(const Context& context);
    PathResult FinishLeg(const Context& context);
    PathResult RunMargins(const Context& context, std::uint64_t& steps);
    /// NotDone if the search has begun again, and Found if the route may stand.
    PathResult HeedGaps(const Context& context, GapCloser::Verdict verdict);
    [[nodiscard]] std::span<const Barrier> BarriersOf(const Context& context) const {
        return needsRoom_ ? room_->gaps.Barriers() : context.barriers;
    }
    [[nodiscard]] Rules RulesOfLeg(const Context& context) const;
    [[nodiscard]] const Route& TautRoute() const { return isBarred_ ? barred_.GetRoute() : leg_.GetRoute(); }
    [[nodiscard]] PathResult Success() const { return isSettling_ ? PathResult::Partial : PathResult::Found; }
    PathResult BeginFlood(const Context& context);
    PathResult RunFlood(const Context& context, std::uint64_t& steps);

    std::uint64_t serial_ = 0;
    std::uint64_t taken_ = 0;
    Phase phase_ = Phase::Search;
    Location origin_;  ///< The hooked start.
    Location start_;   ///< The same, or the exit from forbidden ground.
    Location goal_;    ///< None if it is outside or forbidden.
    Location target_;  ///< Where the leg leads: the goal, or what stands for it.
    HookingTolerance hooking_;
    PathResult failure_ = PathResult::Unreachable;
    bool isEscaping_ = false;
    bool isSettling_ = false;  ///< The goal itself has been given up.
    bool isFlooded_ = false;
    bool isBarred_ = false;
    bool needsRoom_ = false;  ///< The whole body has to clear forbidden ground.
    /// The request heads for unloaded goals, and nothing so far shows that this is not one.
    bool mayBeUnloaded_ = false;

    ReadLog log_;
    LegSearch leg_;
    BarredSearch barred_;  ///< Takes the place of `leg_` if there are barriers.
    Flood flood_;
    NearestGround nearest_;
    FitCheck fit_;
    ConeSearch escape_;
    EscapeGround crossable_;
    ExitState exit_;
    RouteFinisher finisher_;
    Route escapeRoute_;
    Route firstEscapeRoute_;
    Owned<MarginKeeper> keeper_;  ///< These two are made on first use.
    Owned<RoomForBody> room_;
};

}  // namespace wend::detail
