// A plugin with the static archive inside it.

#include "game.h"

PLUGIN_API float FindCostAlongLane(bool hasKey) {
    const wend::Database database(game::MakeLane());
    const game::Keys keys{hasKey};
    const wend::FoundPath path = wend::FindPath<game::KeyHolder>(database, game::kStart, game::kGoal, &keys);
    return path ? path->Cost() : -1;
}
