#pragma once

#include "routing/curves/border_probe.h"
#include "routing/curves/chassis.h"
#include "walk/ray_pieces.h"
#include "wend/core/detail/memory.h"
#include "wend/vehicle/detail/curve_request.h"

namespace wend::detail {

/// What a stretch of driving comes to.
struct CarFare {
    double cost = 0;    ///< Under the policy.
    double burden = 0;  ///< The same with what a driver dislikes: bends, reversing and close shaves.
};

/// Drives a vehicle's body along arcs. Planning and the checks of a bot both use it, so they agree.
class CarSweep {
public:
    struct Setup {
        Rules rules;  ///< Without a mesh, all ground is open.
        Chassis chassis;
        std::span<const CurveObstacle> obstacles{};
        bool heedsCosts = true;  ///< Otherwise all allowed ground is as much of a burden.
        bool heedsTracks = true;
    };

    /// Forgets what it has read.
    void Begin(const Setup& setup);
    /// Takes up the same work in a later slice.
    void Resume(const Setup& setup);

    /// A vehicle at `pose`, which is at `ground` to within the slack.
    CarPlace Stand(const CarPose& pose, const Location& ground);
    /// Moves `place` to the end of the arc and adds to `fare`. False if something is in the way, or once the
    /// burden is over `most`. The place is then one on the way.
    bool Drive(CarPlace& place, const CarArc& arc, CarFare& fare, double most = HUGE_VAL);
    /// Moves a place a little, to where the vehicle may stand. False if there is none near.
    bool MoveClear(CarPlace& place);

    /// From a point of a face to the nearest wall within `reach`; zero if there is none.
    Vec2d FindWall(std::uint32_t face, Vec2d point, float y, double reach);

    [[nodiscard]] const Setup& GetSetup() const { return setup_; }
    /// The forbidden ground that last stopped it; null for anything else.
    [[nodiscard]] const NavTag* GetObstruction() const { return obstruction_; }
    [[nodiscard]] bool HasMetForbiddenGround() const { return hasMetForbiddenGround_; }
    [[nodiscard]] bool SawInvalidCost() const { return sawInvalidCost_; }
    /// The chords that it has walked since the last call, as a measure of work.
    std::uint64_t TakeSteps() { return std::exchange(steps_, 0); }
    [[nodiscard]] ReadCells& ReadOnGround() { return ground_.Read(); }
    [[nodiscard]] ReadCells& ReadAtHome() { return home_.Read(); }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(ground_, home_, pieces_, near_); }

private:
    /// How a chord stands to what is beside it.
    struct Passing {
        bool isClear = true;
        bool endsOverlapping = false;
        double dislike = 0;  ///< What the burden is multiplied by, less one.
    };

    [[nodiscard]] bool HasOwnGround() const { return setup_.rules.mesh->base != nullptr; }
    /// The least distance from the centre to such a border.
    [[nodiscard]] double RoomFor(const NearBorder& border) const;
    bool DriveChord(CarPlace& place, const CarArc& arc, CarFare& fare, double most);
    /// Returns the mean multiplier, which is not usable if the centre cannot get to `end`.
    float WalkCentre(const CarPlace& start, CarPlace& end);
    float WalkOffForbidden(const CarPlace& start, CarPlace& end);
    void FindBorders(const CarPlace& place, Vec2d to, double extra);
    void PassBorders(const CarPlace& start, const CarArc& arc, Vec2d to, Passing& passing);
    void PassObstacles(const CarPlace& start, Vec2d to, Passing& passing) const;

    Setup setup_;
    Rules homeRules_;
    BorderProbe ground_;
    BorderProbe home_;
    Vector<RayPiece> pieces_;
    Vector<NearBorder> near_;
    const NavTag* obstruction_ = nullptr;
    bool hasMetForbiddenGround_ = false;
    bool sawInvalidCost_ = false;
    std::uint64_t steps_ = 0;
};

}  // namespace wend::detail
