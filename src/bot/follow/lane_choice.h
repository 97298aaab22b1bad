#pragma once

#include <optional>

#include "bot/state/bot_record.h"
#include "mesh/link_lanes.h"

namespace wend::detail {

/// For a bot that others have pushed aside on its way to a wide link: the nearest lane, if it starts within
/// `reach` and will do as well as the one of its path.
std::optional<LinkLane> FindNearestLane(const BotRecord& bot, float reach);

}  // namespace wend::detail
