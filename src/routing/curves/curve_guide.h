#pragma once

#include <optional>
#include <span>

#include "routing/cost_field.h"
#include "routing/curves/car_sweep.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Which way a body that turns on the spot would go from a place, and what that would cost.
struct CurveHint {
    double cost = 0;
    Vec2d aim;  ///< Where it would next turn.
    bool isKnown = false;
};

/// Leads the search for a curve: by a field of costs, from waypoint to waypoint, or off other vehicles'
/// tracks.
class CurveGuide {
public:
    enum class Kind : std::uint8_t { Field, Waypoints, OffTheTracks };

    /// RunField() has to finish before it is asked anything.
    void BeginField(const Rules& rules, const CarPlace& goal, float budget);
    PathResult RunField(const Rules& rules, std::uint64_t& steps) { return field_.Run(rules, steps); }
    /// `goal` stands for the last waypoint.
    void BeginWaypoints(const CarSweep::Setup& setup, std::span<const Vec3f> waypoints, const CarPlace& goal);
    void BeginOffTheTracks() { kind_ = Kind::OffTheTracks; }
    bool HasDataChanged(const Rules& rules) { return kind_ == Kind::Field && field_.HasDataChanged(rules); }

    [[nodiscard]] Kind GetKind() const { return kind_; }
    [[nodiscard]] const CarPlace& Goal() const { return goal_; }
    /// The waypoint to head for after a straight move, for one that headed for `leg` before it.
    [[nodiscard]] std::uint32_t LegAfter(std::uint32_t leg, const CarPlace& from, const CarPlace& to) const;
    [[nodiscard]] bool IsLastLeg(std::uint32_t leg) const {
        return kind_ != Kind::Waypoints || leg + 1 == legs_.size();
    }
    [[nodiscard]] CurveHint HintAt(const Rules& rules, const CarPlace& place, std::uint32_t leg) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(field_, legs_); }

private:
    struct Leg {
        Vec3f end;
        double reach = 0;  ///< How near counts as past it.
        double lengthBeyond = 0;
    };

    Kind kind_ = Kind::Field;
    CarPlace goal_;
    CostField field_;
    Vector<Leg> legs_;
};

/// Whether a vehicle that stands there is in the way of none of the tracks.
bool IsOffTheTracks(const CarSweep::Setup& setup, const CarPlace& place);

}  // namespace wend::detail
