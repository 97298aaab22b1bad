#pragma once

#include <string>

#include "debug/replay/recording.h"
#include "wend/query/astar_query.h"

namespace wend::playground {

/// Runs a search and times it. The JSON has its route, or what is in the way. See Search in page/engine.js.
std::string RunAndDescribe(AStarQueryBase& search, detail::Recording& recording);

}  // namespace wend::playground
