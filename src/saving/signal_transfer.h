#pragma once

#include <span>

#include "saving/places.h"
#include "wend/core/detail/memory.h"

// The signals of a bot that have yet to fire.
namespace wend::detail {

void CaptureSignals(const Bot& handle, PlaceNamer& namer, SavedBot& saved);
/// Leaves out those that wait already, as they do if the bot is the one that has just been saved.
void ApplySignals(const Bot& handle, std::span<const SavedSignal> signals, const PlaceFinder& finder);
/// For a bot that has just been put on the ground, which the original was to be in its next update.
void TellChangeOfTag(const Bot& handle, const NavTag& told, const PlaceFinder& finder);

}  // namespace wend::detail
