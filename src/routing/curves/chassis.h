#pragma once

#include <algorithm>
#include <optional>

#include "path/arcs.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {

/// The sizes of a vehicle, and the tolerances that follow from them. All are in metres.
struct Chassis {
    static Chassis Of(double turnRadius, double bodyRadius, std::optional<float> margin = {}) {
        constexpr double kLeastTurnRadius = 0.05;
        turnRadius = std::clamp<double>(turnRadius, kLeastTurnRadius, kMaxCoordinate);
        return {turnRadius, bodyRadius, margin ? *margin : std::max(bodyRadius / 2, turnRadius / 8),
                std::clamp(turnRadius / 40, 0.005, 0.025)};
    }

    double turnRadius = 1;
    double bodyRadius = 0;
    double margin = 0;  ///< The room that it prefers.
    double pad = 0;     ///< The room that it must have.

    /// Arcs are walked by chords that stray less than the pad, so a chord meets no wall that its arc clears.
    [[nodiscard]] double MostBulge() const { return 0.8 * pad; }
    /// How many such chords an arc needs.
    [[nodiscard]] int ChordsOf(const CarArc& arc) const {
        return std::max(1, static_cast<int>(std::ceil(Sqrt(arc.Bulge() / MostBulge()))));
    }
    /// How far it may drive before it has to be clear of forbidden ground that it starts on.
    [[nodiscard]] double WayToGetClear() const { return kHalfTurn * turnRadius + 4 * bodyRadius; }
};

/// Stopping to change gear is as much of a burden as driving this many turning radii.
inline constexpr double kGearChange = 0.75;

/// A vehicle on the mesh.
struct CarPlace {
    CarPose pose;
    float y = 0;
    std::uint32_t face = kNone;
    std::uint32_t homeFace =
        kNone;              ///< The same on the database's own mesh, which knows all forbidden ground.
    float overlapLeft = 0;  ///< How much further it may overlap forbidden ground. Zero once it is clear.
};

}  // namespace wend::detail
