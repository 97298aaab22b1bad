#pragma once

#include "saving/places.h"

// Between a live bot and a saved one.
namespace wend::detail {

/// Fills all of `saved` but its trip.
void CaptureBot(const Bot& handle, PlaceNamer& namer, SavedBot& saved);

/// Cannot fail. The bot has a database if the saved one is on a mesh or a link.
void ApplyBot(const Bot& handle, const SavedBot& saved, const PlaceFinder& finder);

}  // namespace wend::detail
