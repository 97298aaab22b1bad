#pragma once

#include "navigator/trip.h"
#include "saving/places.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Between a live navigator and a saved one.
class TripTransfer {
public:
    explicit TripTransfer(const Navigator& navigator) : trip_(navigator.trip_) {}

    /// Fails unless the navigator is in charge of a live bot.
    [[nodiscard]] Status Check() const;
    [[nodiscard]] SavedTrip Capture(PlaceNamer& namer) const;
    /// Ends the trip that is under way, and reopens what it closed.
    void Clear();
    /// For a trip that has been cleared, once its bot has been restored.
    void Apply(const SavedTrip& saved, const PlaceFinder& finder);

private:
    void CaptureErrands(PlaceNamer& namer, SavedTrip& saved) const;
    void ApplyErrands(const SavedTrip& saved, const PlaceFinder& finder);
    void ApplyPlanning(const SavedTrip& saved, const PlaceFinder& finder);
    [[nodiscard]] Vector<std::string> HandledLabels() const;
    [[nodiscard]] bool IsRouteBarred() const;

    std::shared_ptr<Trip> trip_;
};

}  // namespace wend::detail
