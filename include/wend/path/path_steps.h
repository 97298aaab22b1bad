#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/core/export.h"
#include "wend/core/vec.h"
#include "wend/database/ids.h"

namespace wend {

/// How a step is reached from the one before it.
enum class StepAction : std::uint8_t {
    Walk,    ///< Over the ground, in a straight line.
    Jump,    ///< Through the air.
    Custom,  ///< In some other way, such as by a ladder or a teleporter.
};

/// The door or link that a label speaks of. It stays with the label when StopBefore() moves that.
struct StepSubject {
    Vec3f place{};                    ///< A point of the labelled ground, or where the link is entered.
    LinkId link{};                    ///< The link, if it is one.
    VolumeId volume{};                ///< The volume that gives the ground its tag, if one does.
    std::uint32_t smartObjectId = 0;  ///< From the tag.
    PatchId patch{};  ///< Which ground it is, if that has the tag itself: on the mesh or on a grid.

    /// True if all parts are equal.
    friend bool operator==(const StepSubject&, const StepSubject&) = default;
};

/// A place on a route, and what a bot does to get there and on getting there.
struct PathStep {
    Vec3f position{};                      ///< Where it is.
    StepAction action = StepAction::Walk;  ///< How it is reached.
    std::string label{};    ///< What to deal with before going on, such as "door". May be empty.
    LinkId link{};          ///< The link by which it is reached, if any.
    StepSubject subject{};  ///< What the label speaks of.

    /// True if it is walked to and has no label.
    [[nodiscard]] bool IsPlainWalk() const { return action == StepAction::Walk && label.empty(); }
    /// True if all parts are equal.
    friend bool operator==(const PathStep&, const PathStep&) = default;
};

/// A route as steps, from its start to its end. ReadSteps() makes them from a Path.
using PathSteps = std::vector<PathStep>;

/// The angle below which Simplify() drops a turn unless told otherwise, in degrees.
inline constexpr float kDefaultSimplifyAngle = 8;
/// How far StopBefore() moves a label at most unless told otherwise, in metres.
inline constexpr float kDefaultStopDistance = 0.9F;

/// Adds plain steps, evenly, so that no walk between two steps is longer than `spacing`. Every given step
/// stays. A spacing of zero adds none, and one below 0.01 m counts as 0.01 m.
[[nodiscard]] WEND_API PathSteps Resample(std::span<const PathStep> steps, float spacing);

/// Drops the inner plain steps that turn by less than `degrees` from the line through the last kept step.
/// It keeps both ends, every labelled, jump or custom step, and the step from which one of the last two is
/// reached. It knows nothing of walls: the form in wend/query/path_tools.h does.
[[nodiscard]] WEND_API PathSteps Simplify(std::span<const PathStep> steps,
                                          float degrees = kDefaultSimplifyAngle);

/// Turns each unbroken run of one label into its first step. Two doors or links break a run even if their
/// labels are the same. A step that the route cannot do without (its end, or an end of a jump or a link)
/// only loses its label.
[[nodiscard]] WEND_API PathSteps CollapseLabels(std::span<const PathStep> steps);

/// Moves each label back to the step before, if that is a plain walk and within `distance`, so that a bot
/// stops outside a closed door. The old step stays, without the label. A label at the far end of a link
/// stays put, and a distance of zero moves none.
[[nodiscard]] WEND_API PathSteps StopBefore(std::span<const PathStep> steps,
                                            float distance = kDefaultStopDistance);

/// True if the last step is within `distance` of `goal`, ignoring height. False if there is no step.
[[nodiscard]] WEND_API bool EndsNear(std::span<const PathStep> steps, Vec3f goal, float distance);

/// A waypoint from another navigation system.
struct Waypoint {
    Vec3f position{};                      ///< Where it is.
    StepAction action = StepAction::Walk;  ///< How it is reached.
    std::string_view label{};              ///< Whatever that system calls it: a door, or only its floor.
};

/// Makes steps from waypoints. Labels that are blank or name one of `floorMaterials`, in any letter case,
/// are dropped.
[[nodiscard]] WEND_API PathSteps FromWaypoints(std::span<const Waypoint> waypoints,
                                               std::span<const std::string_view> floorMaterials);
/// The same for common floors: ground, grass, concrete, wood and the like.
[[nodiscard]] WEND_API PathSteps FromWaypoints(std::span<const Waypoint> waypoints);

}  // namespace wend
