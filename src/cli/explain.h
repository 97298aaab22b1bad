#pragma once

#include <string>

#include "cli/json_values.h"
#include "wend/query/astar_query.h"

// `wend path --explain`, for a search that has run.
namespace wend::cli {

/// Lines to follow the answer.
std::string ExplanationAsText(const AStarQueryBase& search);
void AddExplanation(Json& answer, const AStarQueryBase& search);

}  // namespace wend::cli
