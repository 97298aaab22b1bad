// The order of an update, and its accounts.
#include "database/database_state.h"
#include "wend/database/database.h"

namespace wend {

void Database::Update(const DatabaseBudget& budget) {
    state_->observers.Notify(&detail::DatabaseObserver::BeforeEdits);
    state_->graph.Apply(state_->ground.Apply(state_->mesh, budget.editSteps));
    state_->observers.Notify(&detail::DatabaseObserver::DropStaleData);
    state_->observers.Notify(&detail::DatabaseObserver::AfterEdits);
    // A cost map's area is known only once it has been recomputed, so its triangles come in a second round.
    // An update from within Recompute() must not take the triangles from under it.
    if (budget.editSteps > 0 && state_->ground.GetFineBoxes().IsPending() &&
        !state_->observers.IsNotifying()) {
        state_->observers.Notify(&detail::DatabaseObserver::BeforeSplitting);
        state_->graph.Apply(state_->ground.ApplyFineBoxes(state_->mesh, budget.editSteps));
        state_->observers.Notify(&detail::DatabaseObserver::AfterSplitting);
        state_->observers.Notify(&detail::DatabaseObserver::AfterEdits);
    }
    std::uint64_t upkeepSteps = budget.upkeepSteps;
    state_->upkeep.Advance(state_->mesh, upkeepSteps);
}

std::size_t Database::GetMemoryUsage() const {
    return state_->mesh.GetMemoryUsage() + state_->ground.GetMemoryUsage() + state_->graph.GetMemoryUsage() +
           state_->upkeep.GetMemoryUsage();
}

}  // namespace wend
