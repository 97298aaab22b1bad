#pragma once

#include <span>

#include "bot/crowd/crowd.h"

// A parked vehicle that shuts the only way pulls aside, and goes back to its post once the others have
// passed. Its orders and its state stay as they are, like those of a walker that makes way.
namespace wend::detail {

/// Whether a vehicle is parked, and would pull aside for this bot.
bool MakesWayFor(const BotRecord& vehicle, const BotRecord& other);

/// Asks those that are parked on the next `length` metres of a vehicle's curve to pull aside. All of them,
/// since the first may be unable to get past the others.
void AskParkedToMakeWay(std::span<BotRecord> bots, const Crowd& crowd, std::uint32_t slot, double length);

/// The search that a vehicle with no path to follow needs now, if any.
CurveErrand ChooseErrandOfParked(std::span<BotRecord> bots, const Crowd& crowd, std::uint32_t slot,
                                 float seconds);

/// Sets a parked vehicle off on the curve that it has been given for this errand.
void BeginShunting(BotRecord& bot, CurveErrand errand);
/// Parks it again, at the end of that curve or wherever it has got to.
void EndShunting(BotRecord& bot, bool isThere);

}  // namespace wend::detail
