#pragma once

#include <memory>
#include <vector>

#include "wend/bot/planner.h"
#include "wend/core/export.h"
#include "wend/grid/grid_query.h"

namespace wend {

/// When the navmesh planner searches.
enum class PlanTiming : std::uint8_t {
    Queued,  ///< In World::Update(), within its budget.
    AtOnce,  ///< When asked, however long that takes. Inside an update with a time limit, as Queued.
};

/// Plans on the bot's database, with its profile. Queued searches of higher priority go first.
[[nodiscard]] WEND_API std::unique_ptr<IPlanner> MakeNavMeshPlanner(PlanTiming timing = PlanTiming::Queued,
                                                                    int priority = 0);

/// Plans from cell to cell under the bot's policy and for its radius, and again whenever the grid changes.
/// Plans inside World::Update() count against its budget. The grid must outlive the planner.
[[nodiscard]] WEND_API std::unique_ptr<IPlanner> MakeGridPlanner(const WalkGrid& grid,
                                                                 GridSearch search = GridSearch::AStar);

/// When a straight line will do.
enum class DirectLine : std::uint8_t {
    IfClear,  ///< If a ray under the bot's policy finds it clear, whatever it costs.
    Always,   ///< Without looking: a last resort, for a bot that the game moves and collides itself.
};

/// Plans a straight line to the goal.
[[nodiscard]] WEND_API std::unique_ptr<IPlanner> MakeDirectPlanner(DirectLine when = DirectLine::IfClear);

/// Tries planners in order and takes the first route. Its reason lists the name and reason of each that
/// failed. If all do, its failure is the first one's.
[[nodiscard]] WEND_API std::unique_ptr<IPlanner> MakeFallbackPlanner(
    std::vector<std::unique_ptr<IPlanner>> planners);

/// The same, with the planners as arguments.
template <class... More>
[[nodiscard]] std::unique_ptr<IPlanner> MakeFallbackPlanner(std::unique_ptr<IPlanner> first, More... more) {
    std::vector<std::unique_ptr<IPlanner>> planners;
    planners.push_back(std::move(first));
    (planners.push_back(std::move(more)), ...);
    return MakeFallbackPlanner(std::move(planners));
}

}  // namespace wend
