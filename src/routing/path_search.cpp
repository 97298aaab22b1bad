#include "routing/path_search.h"

#include <utility>

#include "routing/loaded_space.h"
#include "walk/ray_pieces.h"
#include "walk/sides.h"
#include "walk/standing.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

PathResult PathSearch::Begin(const Context& context, const HookingTolerance& hooking) {
    hooking_ = hooking;
    phase_ = Phase::Search;
    return BlameSize(context, Place(context, hooking));
}

/// Where there is no route, has the search go on to find out whether a smaller body would have one.
PathResult PathSearch::BlameSize(const Context& context, PathResult result) {
    if (result != PathResult::Unreachable || phase_ == Phase::Fit) return result;
    phase_ = Phase::Fit;
    return fit_.Begin(context.rules, context.database, start_, goal_, hooking_);
}

PathResult PathSearch::RunFit(const Context& context, std::uint64_t& steps) {
    const std::uint64_t before = steps;
    const PathResult result = fit_.Run(context.rules, context.database, steps);
    taken_ += before - steps;
    return result;
}

PathResult PathSearch::Place(const Context& context, const HookingTolerance& hooking) {
    const Rules& rules = context.rules;
    const PathRequest& request = context.request;
    const LiveMesh& mesh = context.database.mesh;
    ++serial_;
    taken_ = 0;
    isSettling_ = isFlooded_ = false;
    needsRoom_ = request.keepsBodyOffForbiddenGround && rules.body.radius > 0;
    failure_ = PathResult::Unreachable;
    escapeRoute_.clear();
    firstEscapeRoute_.clear();
    log_.Begin(mesh);

    const Location from = Hook(rules, request.from, request.fromTriangle, hooking);
    if (!from) return WhyNoFloor(mesh, request.from, hooking, PathResult::StartOutside);
    const Footing start = FindFooting(rules, from);
    const Location to = Hook(rules, request.to, request.toTriangle, hooking);
    const Footing goal = to ? FindFooting(rules, to) : Footing{};
    if (start.cost == kInvalidCost || goal.cost == kInvalidCost) return PathResult::InvalidCost;
    mayBeUnloaded_ = request.headsForUnloadedGoal &&
                     (to ? goal.cost != kForbidden : !IsInLoadedSpace(mesh, request.to, hooking));
    if (!to) failure_ = WhyNoFloor(mesh, request.to, hooking, PathResult::GoalOutside);
    if (!to && !MaySettle(context)) return failure_;
    isEscaping_ = start.cost == kForbidden;
    if (isEscaping_ && !request.leaveForbiddenGround) return PathResult::StartForbidden;

    origin_ = start_ = start.location;
    goal_ = goal.cost != kForbidden ? goal.location : Location{};
    log_.Read(mesh.triangles.faces[origin_.triangle]);
    if (goal_) {
        log_.Read(mesh.triangles.faces[goal_.triangle]);
    } else if (to) {
        failure_ = PathResult::GoalForbidden;
    }
    isSettling_ =
        !goal_ || !context.database.upkeep.components.MayConnect(mesh, origin_.triangle, goal_.triangle);
    if (isSettling_ && !MaySettle(context)) return failure_;
    if (!isEscaping_) return BeginApproach(context);
    crossable_ = {mesh.TagOf(rules.Layer().faces[start.face]).GetNameHash(), rules.IsClosed(start.face)};
    flood_.Begin(mesh, rules.Layer());
    return BeginEscape(context);
}

PathResult PathSearch::Run(const Context& context, std::uint64_t& steps) {
    PathResult result = PathResult::NotDone;
    while (result == PathResult::NotDone && steps > 0) {
        if (taken_ >= context.request.maxSteps) {
            // A margin is only a wish, and costs no route.
            if (phase_ != Phase::Margins || needsRoom_) return PathResult::StepLimit;
            keeper_->GiveUp();
            return Success();
        }
        const std::uint64_t granted = std::min(steps, context.request.maxSteps - taken_);
        std::uint64_t left = granted;
        result = BlameSize(context, RunPhase(context, left));
        Spend(steps, granted - left);
    }
    return result;
}

PathResult PathSearch::RunPhase(const Context& context, std::uint64_t& steps) {
    if (phase_ == Phase::Search) return RunLeg(context, steps);
    if (phase_ == Phase::Margins) return RunMargins(context, steps);
    if (phase_ == Phase::Fit) return RunFit(context, steps);
    if (phase_ == Phase::Nearest) return RunNearest(context, steps);
    return phase_ == Phase::Escape ? RunEscape(context, steps) : RunFlood(context, steps);
}

PathResult PathSearch::BeginEscape(const Context& context) {
    phase_ = Phase::Escape;
    exit_ = {};
    PolicyGround ground(context.rules, log_);
    ExitSeeker seeker(ground, crossable_, exit_, escape_, flood_);
    escape_.Begin(context.database.mesh, context.rules.Layer(), 1);
    escape_.AddStart(
        seeker, origin_,
        FacesTouching(context.rules.Layer(), context.rules.FaceOf(origin_.triangle), origin_.plan));
    return ground.SawInvalidCost() ? PathResult::InvalidCost : PathResult::NotDone;
}

PathResult PathSearch::RunEscape(const Context& context, std::uint64_t& steps) {
    PolicyGround ground(context.rules, log_);
    ExitSeeker seeker(ground, crossable_, exit_, escape_, flood_);
    const bool isOver = escape_.Run(seeker, steps);
    taken_ += escape_.StepsTaken();
    if (ground.SawInvalidCost()) return PathResult::InvalidCost;
    if (!isOver) return PathResult::NotDone;

    if (exit_.root != kNone) {
        TraceCones(escape_, context.rules, exit_.root, exit_.exit, escapeRoute_);
        finisher_.FinishUniform(escapeRoute_, {context.rules.mesh, &kLogicTable<DefaultTraverseLogic>}, 1);
        if (firstEscapeRoute_.empty()) firstEscapeRoute_ = escapeRoute_;
    } else if (firstEscapeRoute_.empty()) {
        if (std::exchange(crossable_.isEnclosed, true)) return PathResult::StartForbidden;
        return BeginEscape(context);
    } else {
        // No exit leads to the goal. The nearest one may still lead near it.
        if (!MaySettle(context)) return failure_;
        escapeRoute_ = firstEscapeRoute_;
        isSettling_ = true;
    }
    start_ = escapeRoute_.back().location;
    return BeginApproach(context);
}

PathResult PathSearch::BeginApproach(const Context& context) {
    if (!isSettling_) return BeginLeg(context, goal_);
    phase_ = Phase::Nearest;
    nearest_.Begin(context.database.mesh, context.request.to,
                   mayBeUnloaded_ ? HUGE_VALF : context.request.closestDistance);
    return PathResult::NotDone;
}

PathResult PathSearch::RunNearest(const Context& context, std::uint64_t& steps) {
    const Rules& rules = context.rules;
    const LiveMesh& mesh = context.database.mesh;
    const auto mayBeReached = [&](std::uint32_t triangle) {
        const std::uint32_t face = rules.FaceOf(triangle);
        if (isFlooded_) return flood_.HasReached(face);
        return IsUsable(rules.FaceCost(face)) &&
               context.database.upkeep.components.MayConnect(mesh, start_.triangle, triangle);
    };
    const std::uint64_t before = steps;
    const bool isOver = nearest_.Run(mesh, log_, mayBeReached, steps);
    taken_ += before - steps;
    if (!isOver) return PathResult::NotDone;
    const Location target = nearest_.Get(mesh, mayBeReached);
    if (!target) return failure_;
    if (!mayBeUnloaded_ || !goal_ || LeavesLoadedSpace(mesh, target.plan, goal_.plan, hooking_.sideways))
        return BeginLeg(context, target);
    // Only ground that is known to be reachable can show that no missing sector is in the way.
    if (!isFlooded_) return BeginFlood(context);
    mayBeUnloaded_ = false;
    return MaySettle(context) ? BeginApproach(context) : failure_;
}

PathResult PathSearch::BeginLeg(const Context& context, const Location& target) {
    target_ = target;
    const PathResult lack = needsRoom_ ? FitEnds(context) : PathResult::NotDone;
    return lack != PathResult::NotDone ? lack : SearchLeg(context);
}

PathResult PathSearch::FitEnds(const Context& context) {
    const Rules& rules = context.rules;
    const PathRequest& request = context.request;
    if (!room_) room_ = MakeOwned<RoomForBody>();
    const bool isStartTight = room_->gaps.TouchesAt(rules, start_);
    if (isStartTight && !request.leaveForbiddenGround) return PathResult::StartTooTight;
    room_->gaps.Begin(rules, context.barriers, isStartTight);
    if (!room_->gaps.TouchesAt(rules, target_)) return PathResult::NotDone;

    const PathResult failure = isSettling_ ? failure_ : PathResult::GoalTooTight;
    if (!isSettling_ && request.closestDistance == 0) return failure;
    const HookingTolerance reach{hooking_.up, hooking_.down, 3 * rules.body.radius};
    target_ = room_->places.Find(rules, room_->flood, target_.Position(), reach, target_, rules.body.radius);
    const bool mayBeFar = isSettling_ && mayBeUnloaded_;
    if (!target_ || (!mayBeFar && PlanDistance(target_.Position(), request.to) > request.closestDistance))
        return failure;
    mayBeUnloaded_ = mayBeFar;
    isSettling_ = true;
    return PathResult::NotDone;
}

Rules PathSearch::RulesOfLeg(const Context& context) const {
    Rules rules = context.rules;
    if (needsRoom_) rules.closed = room_->gaps.Closed();
    return rules;
}

PathResult PathSearch::SearchLeg(const Context& context) {
    phase_ = Phase::Search;
    const Upkeep& upkeep = context.database.upkeep;
    const float tolerance = context.request.tolerance;
    isBarred_ = !BarriersOf(context).empty();
    if (isBarred_) {
        barred_.Begin(RulesOfLeg(context), upkeep, BarriersOf(context), start_, target_, tolerance);
    } else {
        leg_.Begin(RulesOfLeg(context), upkeep, start_, target_, tolerance);
    }
    return PathResult::NotDone;
}

PathResult PathSearch::RunLeg(const Context& context, std::uint64_t& steps) {
    const Rules rules = RulesOfLeg(context);
    const std::uint64_t before = isBarred_ ? steps : leg_.StepsTaken();
    const PathResult result =
        isBarred_ ? barred_.Run(rules, log_, steps) : leg_.Run(rules, log_, context.database.upkeep, steps);
    taken_ += isBarred_ ? before - steps : leg_.StepsTaken() - before;
    if (result == PathResult::Found) return FinishLeg(context);
    if (result != PathResult::Unreachable) return result;
    return needsRoom_ && room_->gaps.HasShutAny() ? PathResult::WayTooTight : BeginFlood(context);
}

PathResult PathSearch::FinishLeg(const Context& context) {
    if (!needsRoom_ && !context.request.margins.IsAny()) return Success();
    const Rules& rules = context.rules;
    if (needsRoom_) {
        const PathResult result = HeedGaps(context, room_->gaps.CheckTautRoute(rules, log_, TautRoute()));
        if (result != PathResult::Found) return result;
    }
    phase_ = Phase::Margins;
    if (!keeper_) keeper_ = MakeOwned<MarginKeeper>();
    keeper_->Begin(rules, log_, TautRoute(), context.request.margins, needsRoom_ ? rules.body.radius : 0);
    return PathResult::NotDone;
}

PathResult PathSearch::RunMargins(const Context& context, std::uint64_t& steps) {
    const std::uint64_t before = keeper_->StepsTaken();
    const bool isOver = keeper_->Run(
        {context.rules, log_, context.barriers, isBarred_ ? &barred_.GetBarriers() : nullptr}, steps);
    taken_ += keeper_->StepsTaken() - before;
    if (!isOver) return PathResult::NotDone;
    const PathResult result =
        needsRoom_ ? HeedGaps(context, room_->gaps.CheckMovedRoute(context.rules, keeper_->GetRoute()))
                   : PathResult::Found;
    return result == PathResult::Found ? Success() : result;
}

PathResult PathSearch::HeedGaps(const Context& context, GapCloser::Verdict verdict) {
    taken_ += room_->gaps.TakeSteps();
    if (verdict == GapCloser::Verdict::SearchAgain) return SearchLeg(context);
    return verdict == GapCloser::Verdict::Fits ? PathResult::Found : PathResult::WayTooTight;
}

/// Learns what can be reached from here: to pass over other exits that lead there, or to pick a target.
PathResult PathSearch::BeginFlood(const Context& context) {
    const bool triesOtherExits = isEscaping_ && !isSettling_;
    if (!triesOtherExits) {
        if (isFlooded_ || !MaySettle(context)) return failure_;
        isSettling_ = true;
        flood_.Begin(context.database.mesh, context.rules.Layer());
    }
    phase_ = Phase::Flood;
    flood_.AddStart(context.rules.FaceOf(start_.triangle));
    return PathResult::NotDone;
}

PathResult PathSearch::RunFlood(const Context& context, std::uint64_t& steps) {
    PolicyGround ground(context.rules, log_);
    const std::uint64_t before = steps;
    const bool isOver = flood_.Run(ground, steps);
    taken_ += before - steps;
    if (ground.SawInvalidCost()) return PathResult::InvalidCost;
    if (!isOver) return PathResult::NotDone;
    isFlooded_ = isSettling_;
    return isSettling_ ? BeginApproach(context) : BeginEscape(context);
}

std::size_t PathSearch::WritePath(const Mesh& mesh, Path& path) const {
    const std::size_t escapeEdges = escapeRoute_.empty() ? 0 : escapeRoute_.size() - 1;
    AppendToPath(mesh, escapeRoute_, escapeEdges, path);
    const Route& route = phase_ == Phase::Margins ? keeper_->GetRoute() : TautRoute();
    AppendToPath(mesh, route, route.size(), path);
    return escapeEdges;
}

}  // namespace wend::detail
