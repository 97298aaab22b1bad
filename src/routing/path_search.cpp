#include "routing/path_search.h"

#include <utility>

#include "walk/ray_pieces.h"
#include "walk/sides.h"

namespace wend::detail {

PathResult PathSearch::Begin(const Context& context, const HookingTolerance& hooking) {
    const Rules& rules = context.rules;
    const PathRequest& request = context.request;
    const LiveMesh& mesh = context.database.mesh;
    ++serial_;
    taken_ = 0;
    isSettling_ = isFlooded_ = false;
    failure_ = PathResult::Unreachable;
    escapeRoute_.clear();
    firstEscapeRoute_.clear();
    log_.Begin(mesh);

    const Location from = Hook(rules, request.from, request.fromTriangle, hooking);
    if (!from) return PathResult::StartOutside;
    const Footing start = FindFooting(rules, from);
    const Location to = Hook(rules, request.to, request.toTriangle, hooking);
    const Footing goal = to ? FindFooting(rules, to) : Footing{};
    if (start.cost == kInvalidCost || goal.cost == kInvalidCost) return PathResult::InvalidCost;
    if (!to && request.closestDistance == 0) return PathResult::GoalOutside;
    isEscaping_ = start.cost == kForbidden;
    if (isEscaping_ && !request.leaveForbiddenGround) return PathResult::StartForbidden;

    origin_ = start_ = start.location;
    goal_ = goal.cost != kForbidden ? goal.location : Location{};
    log_.Read(mesh.triangles.faces[origin_.triangle]);
    if (goal_) {
        log_.Read(mesh.triangles.faces[goal_.triangle]);
    } else {
        failure_ = to ? PathResult::GoalForbidden : PathResult::GoalOutside;
    }
    isSettling_ =
        !goal_ || !context.database.upkeep.components.MayConnect(mesh, origin_.triangle, goal_.triangle);
    if (isSettling_ && request.closestDistance == 0) return failure_;
    if (!isEscaping_) return BeginLeg(context);
    crossable_ = {mesh.TagOf(rules.Layer().faces[start.face]).GetNameHash(), rules.IsClosed(start.face)};
    flood_.Begin(mesh, rules.Layer());
    return BeginEscape(context);
}

PathResult PathSearch::Run(const Context& context, std::uint64_t& steps) {
    PathResult result = PathResult::NotDone;
    while (result == PathResult::NotDone && steps > 0) {
        if (taken_ >= context.request.maxSteps) return PathResult::StepLimit;
        const std::uint64_t granted = std::min(steps, context.request.maxSteps - taken_);
        std::uint64_t left = granted;
        result = RunPhase(context, left);
        Spend(steps, granted - left);
    }
    return result;
}

PathResult PathSearch::RunPhase(const Context& context, std::uint64_t& steps) {
    if (phase_ == Phase::Search) return RunLeg(context, steps);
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
        if (context.request.closestDistance == 0) return failure_;
        escapeRoute_ = firstEscapeRoute_;
        isSettling_ = true;
    }
    start_ = escapeRoute_.back().location;
    return BeginLeg(context);
}

PathResult PathSearch::BeginLeg(const Context& context) {
    const Rules& rules = context.rules;
    const LiveMesh& mesh = context.database.mesh;
    const Upkeep& upkeep = context.database.upkeep;
    target_ = goal_;
    if (isSettling_) {
        const HookingTolerance reach{2 * kMaxCoordinate, 2 * kMaxCoordinate, context.request.closestDistance};
        target_ = Hook(mesh, context.request.to, reach, [&](std::uint32_t triangle) {
            const std::uint32_t face = rules.FaceOf(triangle);
            if (isFlooded_) return flood_.HasReached(face);
            return IsUsable(rules.FaceCost(face)) &&
                   upkeep.components.MayConnect(mesh, start_.triangle, triangle);
        });
        if (!target_) return failure_;
    }
    phase_ = Phase::Search;
    leg_.Begin(rules, log_, upkeep, start_, target_, context.request.tolerance);
    return PathResult::NotDone;
}

PathResult PathSearch::RunLeg(const Context& context, std::uint64_t& steps) {
    switch (leg_.Run(context.rules, log_, context.database.upkeep, steps, taken_)) {
        case LegSearch::Outcome::Paused: return PathResult::NotDone;
        case LegSearch::Outcome::Found: return isSettling_ ? PathResult::Partial : PathResult::Found;
        case LegSearch::Outcome::InvalidCost: return PathResult::InvalidCost;
        case LegSearch::Outcome::Unreachable: break;
    }
    // Learn what can be reached from here: to pass over other exits that lead there, or to pick a target.
    const bool triesOtherExits = isEscaping_ && !isSettling_;
    if (!triesOtherExits) {
        if (isFlooded_ || context.request.closestDistance == 0) return failure_;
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
    return isSettling_ ? BeginLeg(context) : BeginEscape(context);
}

std::size_t PathSearch::WritePath(const Mesh& mesh, Path& path) const {
    const std::size_t escapeEdges = escapeRoute_.empty() ? 0 : escapeRoute_.size() - 1;
    AppendToPath(mesh, escapeRoute_, escapeEdges, path);
    AppendToPath(mesh, leg_.GetRoute(), leg_.GetRoute().size(), path);
    return escapeEdges;
}

}  // namespace wend::detail
