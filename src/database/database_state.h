#pragma once

#include "database/edit_hold.h"
#include "database/edits/ground_editor.h"
#include "database/observers.h"
#include "database/update_accounts.h"
#include "database/upkeep/upkeep.h"
#include "mesh/live_mesh.h"
#include "wend/database/database.h"

namespace wend::detail {

/// The parts of a Database.
struct DatabaseState {
    explicit DatabaseState(const DatabaseSettings& settings) : upkeep(settings) {}

    /// Itself, unless it is the ground of a larger body.
    [[nodiscard]] const DatabaseState& Home() const { return base != nullptr ? *base : *this; }

    const DatabaseState* base = nullptr;
    LiveMesh mesh;
    GroundEditor ground{mesh};
    NavGraph graph{mesh};
    Upkeep upkeep;
    Observers observers;
    EditHold hold;
    UpdateAccounts accounts;
    /// A cache keeps a copy, to tell this database from a later one at the same address.
    std::shared_ptr<const char> identity = std::make_shared<char>();
};

}  // namespace wend::detail
