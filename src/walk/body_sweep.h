#pragma once

#include <optional>

#include "walk/border_band.h"
#include "walk/ground_profile.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Finds where a body that walks straight first touches forbidden ground. Walls are not its concern, since
/// the mesh is room for the body's centre.
class BodySweep {
public:
    struct Touch {
        double share = 0;  ///< Of the ray. Zero if the body is on such ground from the start.
        double stop = 0;   ///< A little less, where the body is clear however its place is rounded.
        Location border;   ///< The point that it touches. It has no triangle.
        const NavTag* tag = nullptr;
    };

    /// Looks along the part of the ray that the body's centre can walk.
    std::optional<Touch> Find(const Rules& rules, Ray ray);
    /// Whether the body touches any where it stands.
    bool TouchesAt(const Rules& rules, const Location& place) {
        return Find(rules, {rules.FaceOf(place.triangle), place.plan, place.plan}).has_value();
    }
    /// Those that the last call looked at.
    [[nodiscard]] std::span<const std::uint32_t> Faces() const { return band_.Faces(); }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(profile_, starts_, band_); }

private:
    /// The ground under the last ray at a share of it.
    [[nodiscard]] GroundProfile::Station GroundAt(double share) const;

    GroundProfile profile_;
    Vector<std::uint32_t> starts_;
    BorderBand band_;
};

}  // namespace wend::detail
