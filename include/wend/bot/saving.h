#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wend/bot/navigator.h"
#include "wend/core/export.h"

namespace wend {

/// The bytes of a bot: its settings, motion, path and orders, and what the game has closed for it. They hold
/// no ids, so they suit any World with the same ground, and every later release reads them.
WEND_API Result<std::vector<std::byte>> SaveBot(const Bot& bot);
/// The same with its navigator's settings, trip and closed doors.
WEND_API Result<std::vector<std::byte>> SaveBot(const Navigator& navigator);

/// Makes `bot` what the saved one was. It keeps its own database, profile, user data, signals and controller,
/// so give it those first. Ground that differs is dealt with as an edit is. A failure changes nothing.
WEND_API Status RestoreBot(const Bot& bot, std::span<const std::byte> bytes);
/// The same for a navigator and its bot. It keeps its own planner and handlers. If the trip was after a
/// moving target, give that order again before the next update: the trip then goes on, and else it fails with
/// NavigationFailure::TargetLost.
WEND_API Status RestoreBot(Navigator& navigator, std::span<const std::byte> bytes);

}  // namespace wend
