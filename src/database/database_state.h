#pragma once

#include "database/ground_editor.h"
#include "database/live_mesh.h"
#include "database/observers.h"
#include "database/upkeep.h"
#include "wend/database/database.h"

namespace wend::detail {

/// The parts of a Database.
struct DatabaseState {
    explicit DatabaseState(const DatabaseSettings& settings) : upkeep(settings) {}

    LiveMesh mesh;
    GroundEditor ground;
    NavGraph graph{mesh};
    Upkeep upkeep;
    Observers observers;
    /// A cache keeps a copy, to tell this database from a later one at the same address.
    std::shared_ptr<const char> identity = std::make_shared<char>();
};

}  // namespace wend::detail
