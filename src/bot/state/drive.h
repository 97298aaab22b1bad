#pragma once

#include <optional>

#include "bot/state/crowd_tuning.h"
#include "path/arcs.h"
#include "routing/curves/read_cells.h"
#include "wend/core/detail/memory.h"
#include "wend/vehicle/curve_query.h"

// What is kept of a bot that has a turning radius. Its Path is what it was told to do, and its Curve is how.
namespace wend::detail {

/// What a vehicle's search is for.
enum class CurveErrand : std::uint8_t {
    None,
    Order,        ///< A new goal.
    Course,       ///< It has a path, and no curve for it.
    RoundOthers,  ///< Its curve leads into something that is not in the mesh.
    GiveWay,      ///< It has to get out of the way of a vehicle, or of walkers.
    ToPost,       ///< It has made way, and goes back to where it was parked.
};

/// A place that a vehicle is about to pass.
struct TrackPoint {
    Vec2d position;
    float y = 0;
    double ahead = 0;  ///< Along its curve.
};

/// The step that it took or told the game to take.
struct CarStep {
    CarPose from;
    CarArc arc;
};

/// How it stands to others. Kept by traffic.cpp.
struct RoadState {
    double room = HUGE_VAL;         ///< How far they let it drive.
    double longestStep = HUGE_VAL;  ///< The same for this tick alone, if they move too.
    bool isHeldByMover = false;     ///< What limits `room` may yet go away by itself.
    bool isHeldByWalker = false;
    bool hasFixtureAhead = false;  ///< Its curve leads into something that will stay.
    bool hasGoalTaken = false;     ///< It is up against those that stand on its goal.
    float stoodSeconds = 0;
    float pauseSeconds = 0;          ///< Until it may search round others again.
    std::uint32_t searches = 0;      ///< Round others, since its way was last free.
    std::uint32_t failures = 0;      ///< Of those, since it last moved.
    std::uint32_t yieldsTo = kNone;  ///< The slot of the bot that it gives way to, or tries to.
    /// For how long it has given way to walkers, since none last came toward it.
    float yieldedSeconds = 0;
    CurveErrand wanted = CurveErrand::None;

    /// Whether it has let walkers pass for long enough, and they now have to let it.
    [[nodiscard]] bool HasTurn() const { return yieldedSeconds > kCrowd.vehicleTurnSeconds; }
};

/// How a parked vehicle makes way. Its BotRecord::rest has where it goes back to. Kept by making_way.cpp.
struct Parking {
    std::uint32_t askedBy = kNone;  ///< The slot of a vehicle that finds no way round it.
    std::uint32_t searches = 0;     ///< Since it last pulled aside.
    float pauseSeconds = 0;         ///< Until it looks again whether to move.
};

struct Drive {
    enum class Stage : std::uint8_t {
        Loose,      ///< The curve, if any, is only what it brakes along.
        OnCourse,   ///< The curve leads to the end of its path.
        GivingWay,  ///< The curve leads to where it waits for another to pass.
        Returning,  ///< The curve leads back to where it was parked.
    };
    /// The settings that its curve was planned for.
    struct Limits {
        float turnRadius = 0;
        bool mayReverse = true;

        friend bool operator==(const Limits&, const Limits&) = default;
    };

    // Kept by curve_taking.cpp.
    Curve curve;
    Vector<float> bendRadii;  ///< For each point, what its arc counts as for speed.
    Vector<double> marks;     ///< For each point of the path, where the curve passes it.
    Stage stage = Stage::Loose;
    bool isFree = false;         ///< Its path only outlines a curve, so any other way to its end will do.
    std::uint32_t reroutes = 0;  ///< How often it has replaced its path for that reason.

    // Kept by curve_following.cpp.
    double along = 0;
    std::optional<CarStep> lastStep;
    /// What the game's position, being of floats, could not hold of that step. Far from the origin and at a
    /// fine tick, that may be all of it.
    Vec2d roundedOff;
    float lastSeconds = 0;
    Vector<TrackPoint> track;  ///< From where it is. Empty unless it has somewhere to go.

    // Kept by curve_survey.cpp.
    Vec2f toWall;                     ///< Agent::toWall,
    std::optional<Vec2d> toWallFrom;  ///< and where that was looked for.
    double clearUntil = HUGE_VAL;
    /// Up to where it may overlap forbidden ground that it started on. None until the curve's first survey.
    std::optional<double> overlapUntil;
    Vector<float> costs;  ///< Of each arc.
    ReadCells readOnGround;
    ReadCells readAtHome;

    // Kept by vehicle_orders.cpp.
    Limits limits;
    Owned<CurveQueryBase> search;            ///< Made on first use.
    CurveErrand errand = CurveErrand::None;  ///< Of the search that is in the queue.
    double handover = HUGE_VAL;              ///< Where on the curve that search begins. It waits there.
    PathResult refusal =
        PathResult::NotDone;  ///< Why it dropped its last path, if that was for want of a curve.

    RoadState road;
    Parking parking;
    Curve spareCurve;
    Path sparePath;

    /// Says that its path has been replaced or dropped.
    void LoseCourse() {
        stage = Stage::Loose;
        isFree = false;
        refusal = PathResult::NotDone;
    }
    /// Says that it is no longer on its curve.
    void LeaveCurve() {
        stage = Stage::Loose;
        curve.Clear();
        track.clear();
        along = 0;
        lastStep.reset();
        roundedOff = {};
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(curve, bendRadii, marks, track, costs, readOnGround, readAtHome, search, spareCurve,
                         sparePath);
    }
};

}  // namespace wend::detail
