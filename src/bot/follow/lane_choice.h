#pragma once

#include <optional>

#include "bot/state/bot_record.h"
#include "mesh/link_lanes.h"

namespace wend::detail {

/// For a bot that others have pushed aside on its way to a wide link: the lane at its feet, if that will do
/// as well as the one of its path.
std::optional<LinkLane> FindLaneAtFeet(const BotRecord& bot);

}  // namespace wend::detail
