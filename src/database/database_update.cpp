// The order of an update, and its accounts.
#include "core/hooks/zone.h"
#include "core/maths/standard_floats.h"
#include "core/search_support.h"
#include "database/database_state.h"
#include "database/links/match_links.h"
#include "database/update_budget.h"
#include "wend/core/detail/memory.h"
#include "wend/database/database.h"

namespace wend {
namespace {

using detail::DatabaseObserver;
using detail::DatabaseState;
using detail::Duration;
using detail::Editor;
using detail::TimeAccount;
using detail::TimeLimit;

/// One update's edits, with the calls of observers between them.
class EditPass {
public:
    /// Hooks links to the ground again, given the cells that were set or removed.
    using ApplyLinks = FunctionRef<void(const detail::Vector<std::uint32_t>&)>;

    EditPass(DatabaseState& state, ApplyLinks applyLinks, std::uint64_t steps, TimeLimit limit, bool hasWork)
        : state_(state),
          ground_(state.ground),
          applyLinks_(applyLinks),
          steps_(steps),
          hasWork_(hasWork),
          isLimited_(limit || steps != kUnlimitedSteps) {
        if (limit) limit_ = *limit - std::min(state.accounts.observerTime, *limit * 3 / 4);
    }

    PhaseStats Run() {
        const detail::Zone zone("Wend edits");
        {
            const auto counting = account_.Count(hasWork_);
            state_.observers.Notify(&DatabaseObserver::BeforeEdits);
            RunRound();
            // The game's edits may have had to wait for those of cost maps.
            if (wereEditsBlocked_ && ground_.CanApply(Editor::Game) && taken_ < steps_ && !account_.IsUp())
                RunRound();
        }
        state_.accounts.observerTime = std::max(observers_.Spent(), state_.accounts.observerTime * 7 / 8);
        return {.time = account_.Spent(), .steps = taken_};
    }

private:
    void RunRound() {
        if (!isLimited_) ground_.GiveTurnTo(Editor::Game);
        account_.SetLimit(limit_);
        Apply(Editor::Game, steps_ - taken_);
        wereEditsBlocked_ = ground_.CountEdits() != 0 && !ground_.CanApply(Editor::Game);
        NotifyAfter(&DatabaseObserver::DropStaleData);
        // A cost map's area is known only once it has been recomputed, so its triangles come afterwards. An
        // update from within Recompute() must not take the triangles from under it.
        if (steps_ == 0 || state_.observers.IsNotifying()) return;
        if (!isLimited_ && ground_.GetFineBoxes().IsPending()) ground_.GiveTurnTo(Editor::CostMaps);
        if (!ground_.CanApply(Editor::CostMaps)) return;
        state_.observers.Notify(&DatabaseObserver::BeforeSplitting);
        if (limit_) account_.SetLimit(*limit_ + observers_.Spent());
        Apply(Editor::CostMaps, steps_ > taken_ ? steps_ - taken_ : 0);
        NotifyAfter(&DatabaseObserver::AfterSplitting);
    }

    void Apply(Editor editor, std::uint64_t steps) {
        const auto apply = [&](std::uint64_t granted) {
            detail::Effort effort(granted);
            applyLinks_(ground_.Apply(editor, effort));
            return effort.CountSteps();
        };
        taken_ += detail::RunInSlices(steps, detail::kEditSlice, account_, apply,
                                      [&] { return ground_.CanApply(editor); });
    }

    void NotifyAfter(void (DatabaseObserver::*dropStaleData)()) {
        const auto counting = observers_.Count(hasWork_);
        state_.observers.Notify(dropStaleData);
        state_.observers.Notify(&DatabaseObserver::AfterEdits);
    }

    DatabaseState& state_;
    detail::GroundEditor& ground_;
    ApplyLinks applyLinks_;
    std::uint64_t steps_;
    bool hasWork_;
    bool isLimited_;
    bool wereEditsBlocked_ = false;
    TimeLimit limit_;  ///< Less what observers are expected to take.
    TimeAccount account_;
    TimeAccount observers_;
    std::uint64_t taken_ = 0;
};

PhaseStats RunUpkeep(DatabaseState& state, std::uint64_t steps, TimeLimit limit) {
    const detail::Zone zone("Wend upkeep");
    const auto isPending = [&] { return state.upkeep.IsPending(state.mesh); };
    const auto advance = [&](std::uint64_t granted) {
        std::uint64_t left = granted;
        state.upkeep.Advance(state.mesh, left);
        return granted - left;
    };
    TimeAccount account(limit);
    const auto counting = account.Count(isPending());
    const std::uint64_t taken = detail::RunInSlices(steps, detail::kUpkeepSlice, account, advance, isPending);
    return {.time = account.Spent(), .steps = taken};
}

}  // namespace

DatabaseStats detail::UpdateMesh(DatabaseState& state, const DatabaseBudget& budget, bool isHeld) {
    detail::UpdateAccounts& accounts = state.accounts;
    state.mesh.tags.FreeUnused();
    const TimeLimit limit = detail::ToTimeLimit(budget.time);
    const bool missesTurn = accounts.editOverrun.MissesTurn(limit && budget.upkeepSteps > 0 &&
                                                            state.upkeep.IsPending(state.mesh));
    const bool hasEdits = state.HasOwnEdits();
    DatabaseStats stats{.wereEditsHeld = hasEdits && isHeld};
    if (!hasEdits || (!isHeld && !missesTurn)) {
        const detail::ScopeExit outdate([&] {
            if (hasEdits) accounts.editBytes.Outdate();
        });
        const TimeLimit share = detail::ShareOf(limit, {}, budget.upkeepSteps > 0 ? 2 : 3, 3);
        const auto applyLinks = [&](const detail::Vector<std::uint32_t>& cells) {
            for (const detail::GroundEditor::Swap& swap : state.ground.TakeShownSwaps()) {
                const std::span<const LinkDesc> links = swap.after.GetLinks();
                Access::ReplaceSectorLinks(state.graph, swap.sector, links,
                                           detail::MatchLinks(swap.before.GetLinks(), links));
            }
            Access::Apply(state.graph, cells);
        };
        stats.edits = EditPass(state, applyLinks, budget.editSteps, share, hasEdits).Run();
        accounts.editOverrun.Note(stats.edits.time, limit);
    }
    stats.upkeep = RunUpkeep(state, budget.upkeepSteps, detail::ShareOf(limit, stats.edits.time));
    return stats;
}

void Database::Update(const DatabaseBudget& budget) {
    const detail::StandardFloats floats;
    const detail::Zone zone("Wend database");
    DatabaseState& state = *state_;
    const bool isHeld = state.hold.BeginUpdate(budget.time || budget.editSteps != kUnlimitedSteps);
    const std::size_t busyBodies = state.bodies.IsEmpty() ? 0 : state.bodies.CountBusy();
    state.mesh.body = {GetAgentShape().radius, GetAgentShape().height};
    DatabaseStats stats = UpdateMesh(state, detail::ShareOfBudget(budget, 1 + busyBodies), isHeld);
    state.bodies.Update(state, budget, isHeld, stats);
    state.ground.EndUpdate();
    state.graph.EndUpdate();
    state.hold.EndUpdate(HasPendingEdits());
    state.accounts.last = stats;
}

DatabaseStats Database::GetUpdateStats() const {
    const DatabaseState& state = *state_;
    DatabaseStats stats = state.accounts.last;
    stats.upkeep.bytes = state.upkeep.GetMemoryUsage();
    const std::size_t bodyBytes = state.bodies.GetMemoryUsage();
    stats.edits.bytes = state.accounts.editBytes.Get([&] {
        return GetMemoryUsage() - stats.upkeep.bytes - bodyBytes;
    }) + bodyBytes;
    stats.edits.waiting = std::max<std::size_t>(state.ground.CountEdits(), HasPendingEdits() ? 1 : 0);
    stats.upkeep.waiting = HasPendingUpkeep() ? 1 : 0;
    return stats;
}

std::size_t Database::GetMemoryUsage() const {
    return sizeof(DatabaseState) + state_->mesh.GetMemoryUsage() + state_->ground.GetMemoryUsage() +
           state_->graph.GetMemoryUsage() + state_->upkeep.GetMemoryUsage() +
           state_->observers.GetMemoryUsage() + state_->bodies.GetMemoryUsage();
}

}  // namespace wend
