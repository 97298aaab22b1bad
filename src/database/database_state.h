#pragma once

#include "database/body_grounds.h"
#include "database/edit_hold.h"
#include "database/edits/ground_editor.h"
#include "database/observers.h"
#include "database/update_accounts.h"
#include "database/upkeep/upkeep.h"
#include "mesh/live_mesh.h"
#include "navdata/fitting/fit_target.h"
#include "wend/core/detail/memory.h"
#include "wend/database/database.h"

namespace wend::detail {

/// The parts of a Database.
struct DatabaseState {
    explicit DatabaseState(const DatabaseSettings& given) : settings(given), upkeep(given) {}
    /// For the ground of a larger body.
    DatabaseState(const DatabaseState& home, const FitTarget& fit, std::uint32_t salt)
        : base(&home),
          target(fit),
          settings(home.settings),
          mesh(home.mesh, fit.body, salt),
          upkeep(settings) {}

    /// Itself, unless it is the ground of a larger body.
    [[nodiscard]] const DatabaseState& Home() const { return base != nullptr ? *base : *this; }

    [[nodiscard]] bool HasOwnEdits() const {
        return ground.IsPending() || graph.IsPending() || observers.IsAnyPending();
    }

    const Database* self = nullptr;
    const DatabaseState* base = nullptr;
    FitTarget target;  ///< What the ground of a larger body is for.
    DatabaseSettings settings;
    LiveMesh mesh;
    GroundEditor ground{mesh};
    NavGraph graph{mesh};
    Upkeep upkeep;
    Observers observers;
    BodyGrounds bodies;
    EditHold hold;
    UpdateAccounts accounts;
    /// A cache keeps a copy, to tell this database from a later one at the same address.
    std::shared_ptr<const char> identity = MakeShared<char>();
};

/// Applies the edits and does the upkeep of one mesh, within a budget.
DatabaseStats UpdateMesh(DatabaseState& state, const DatabaseBudget& budget, bool isHeld);

}  // namespace wend::detail
