#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "walk/border_band.h"
#include "wend/core/detail/arithmetic.h"

// How far a path is to stay from each kind of border. All is in lattice units.
namespace wend::detail {

/// One margin, with what it takes to go round a corner at that distance by straight edges.
struct Berth {
    /// Even with no margin a moved path keeps this far off, so that rounding cannot put it over a border.
    static constexpr double kHair = 2;

    double width = kHair;  ///< At which points are put. The edges between them dip to the margin itself.
    double dip = 0;
    double turn = 1.5;  ///< The angle between two such edges.
    double least = 0;   ///< As much of it as comes before any other margin.

    static Berth Of(double margin) {
        if (margin <= kHair) return {};
        constexpr double kUsualDip = 0.02 * kUnitsPerMetre;
        const double dip =
            std::max(std::clamp(kUsualDip, 0.009 * margin, 0.08 * margin), std::min(4.0, 0.3 * margin));
        // Dropping needless points may cost a quarter of a dip more.
        return {margin + 1.25 * dip + 1, dip, Sqrt(8 * dip / (margin + dip))};
    }
};

/// The berths of one walk.
struct Berths {
    enum Class : std::uint8_t { kWall, kForbiddenGround, kOtherGround, kClassCount };

    /// Ground is much dearer from this factor on.
    static constexpr float kMuchDearer = 1.5F;
    /// How fast a path gains its margin, beside an end that lacks it, for each metre along.
    static constexpr double kEase = 0.75;

    std::array<Berth, kClassCount> of{};

    static Class ClassOf(BandBorder::Kind kind) {
        if (kind == BandBorder::Kind::Wall) return kWall;
        return kind == BandBorder::Kind::Forbidden ? kForbiddenGround : kOtherGround;
    }
    [[nodiscard]] double Widest() const { return std::ranges::max(of, {}, &Berth::width).width; }
    [[nodiscard]] double Narrowest() const { return std::ranges::min(of, {}, &Berth::width).width; }
    /// How far a path may move aside. Beside a slanting wall that is more than its margin.
    [[nodiscard]] double Reach() const { return 1.2 * Widest(); }
};

}  // namespace wend::detail
