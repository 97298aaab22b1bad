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
};

}  // namespace wend::detail
