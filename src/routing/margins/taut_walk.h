#pragma once

#include <span>

#include "core/vec2d.h"
#include "logic/policy_ground.h"
#include "routing/refining/route.h"
#include "walk/ray_pieces.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A part of a route between links, measured for moving it aside. Lengths are in plan and in lattice units,
/// and a place on it is named by its distance from the start.
class TautWalk {
public:
    /// A part that is straight in plan.
    struct Leg {
        Point from;
        Point to;
        double begin = 0;
        double length = 0;
        Vec2d ahead;  ///< Of unit length.
        std::uint32_t firstFace = 0;
        std::uint32_t endFace = 0;
    };

    /// The ground that the walk is on at one place.
    struct Ground {
        float y = 0;
        float own = kForbidden;  ///< Its multiplier there; on a border, the lesser.
        float dearest = 0;       ///< Its greatest multiplier near there.
        const NavTag* tag = nullptr;
        bool isByOneWayCrossing = false;
    };

    /// False if the walk has no length, or is not clear.
    bool Measure(const Rules& rules, std::span<const RoutePoint> points);

    [[nodiscard]] std::span<const Leg> Legs() const { return legs_; }
    [[nodiscard]] std::span<const std::uint32_t> Faces() const { return faces_; }
    [[nodiscard]] std::span<const std::uint32_t> FacesOf(const Leg& leg) const {
        return Faces().subspan(leg.firstFace, leg.endFace - leg.firstFace);
    }
    [[nodiscard]] double GetLength() const { return legs_.back().begin + legs_.back().length; }
    /// The sum of the angles of its bends.
    [[nodiscard]] double Turning() const;
    /// What is within `near` along the walk counts as near.
    [[nodiscard]] Ground GroundAt(double along, double near) const;
    /// Its mean multiplier between two places.
    [[nodiscard]] double MeanMultiplier(double begin, double end) const;
    /// The next place at which what is near changes much, on the side where less is near. Infinite if none.
    [[nodiscard]] double NextChange(double along, double near) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(legs_, faces_, stretches_, changes_, heights_, pieces_);
    }

private:
    /// It has one tag and one multiplier, and begins where the one before ends.
    struct Stretch {
        double end = 0;
        float multiplier = 1;
        const NavTag* tag = nullptr;
        bool hasNoWayBack = false;
    };
    struct Height {
        double along = 0;
        float y = 0;
    };

    bool AddLeg(const Rules& rules, std::span<const RoutePoint> points);
    void AddPieces(const Rules& rules, const Location& from, const Location& to, double begin, double end);

    Vector<Leg> legs_;
    Vector<std::uint32_t> faces_;
    Vector<Stretch> stretches_;
    Vector<double> changes_;
    Vector<Height> heights_;
    Vector<RayPiece> pieces_;
};

/// The angle between two directions of unit length, to within 2%.
double AngleBetween(Vec2d a, Vec2d b);

/// Gives lists room for a usual route, so that one search warms them up for the next.
template <class... Lists>
void ReserveForUsualRoute(Lists&... lists) {
    constexpr std::size_t kUsual = 128;
    (lists.reserve(kUsual), ...);
}

}  // namespace wend::detail
