#include "wend/path/path_steps.h"

#include <algorithm>
#include <array>
#include <numbers>

#include "core/maths/elementary.h"
#include "core/maths/standard_floats.h"
#include "path/step_tools.h"
#include "wend/core/detail/lattice.h"

namespace wend {
namespace {

constexpr float kLeastSpacing = 0.01F;

/// Whether the route leaves the ground, or ends, after this step.
bool IsEndOfWalk(std::span<const PathStep> steps, std::size_t index) {
    return index + 1 == steps.size() || steps[index + 1].action != StepAction::Walk;
}

float TurnInDegrees(Vec3f from, Vec3f at, Vec3f to) {
    const Vec3f in = at - from;
    const Vec3f out = to - at;
    if (in == Vec3f{} || out == Vec3f{}) return 0;
    return detail::Atan2(Length(Cross(in, out)), Dot(in, out)) * (180 / std::numbers::pi_v<float>);
}

/// The first step after `kept` that the angle rule keeps.
std::size_t NextByAngle(std::span<const PathStep> steps, std::size_t kept, float degrees) {
    std::size_t next = kept + 1;
    while (steps[next].IsPlainWalk() && !IsEndOfWalk(steps, next) &&
           TurnInDegrees(steps[kept].position, steps[next].position, steps[next + 1].position) < degrees) {
        ++next;
    }
    return next;
}

bool HaveOneLabel(const PathStep& a, const PathStep& b) {
    return !a.label.empty() && a.label == b.label && a.subject.link == b.subject.link &&
           a.subject.volume == b.subject.volume && a.subject.smartObjectId == b.subject.smartObjectId;
}

void RemoveLabel(PathStep& step) {
    step.label.clear();
    step.subject = {};
    // Without a link, a custom step was custom only in what its label asked for.
    if (step.action == StepAction::Custom && !step.link) step.action = StepAction::Walk;
}

char LowerAscii(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool IsOnlyAFloor(std::string_view label, std::span<const std::string_view> floorMaterials) {
    return label.find_first_not_of(" \t\r\n") == std::string_view::npos ||
           std::ranges::any_of(floorMaterials, [&](std::string_view material) {
               return std::ranges::equal(label, material, {}, LowerAscii, LowerAscii);
           });
}

}  // namespace

detail::Vector<PathStep> detail::SimplifyWhere(std::span<const PathStep> steps, float degrees,
                                               FunctionRef<bool(std::size_t, std::size_t)> mayJoin) {
    if (steps.empty()) return {};
    Vector<PathStep> result{steps.front()};
    for (std::size_t kept = 0; kept + 1 < steps.size();) {
        // Trying the whole run first, then halving, keeps a finely resampled route from costing a ray a step.
        std::size_t good = kept + 1;
        std::size_t bad = NextByAngle(steps, kept, degrees) + 1;
        for (std::size_t tried = bad - 1; tried > good; tried = good + (bad - good) / 2) {
            (mayJoin(kept, tried) ? good : bad) = tried;
        }
        kept = good;
        result.push_back(steps[kept]);
    }
    return result;
}

detail::Vector<PathStep> detail::Resampled(std::span<const PathStep> steps, float spacing) {
    Vector<PathStep> result;
    for (const PathStep& step : steps) {
        if (!result.empty() && spacing > 0 && step.action == StepAction::Walk &&
            IsInRange(result.back().position) && IsInRange(step.position)) {
            const Vec3f from = result.back().position;
            const float parts = std::ceil(Distance(from, step.position) / std::max(spacing, kLeastSpacing));
            for (int part = 1; part < static_cast<int>(parts); ++part) {
                result.push_back({Lerp(from, step.position, static_cast<float>(part) / parts)});
            }
        }
        result.push_back(step);
    }
    return result;
}

detail::Vector<PathStep> detail::Simplified(std::span<const PathStep> steps, float degrees) {
    return SimplifyWhere(steps, degrees, [](std::size_t, std::size_t) { return true; });
}

detail::Vector<PathStep> detail::WithLabelsCollapsed(std::span<const PathStep> steps) {
    Vector<PathStep> result;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        PathStep step = steps[index];
        if (index > 0 && HaveOneLabel(steps[index - 1], step)) {
            RemoveLabel(step);
            const bool runGoesOn = index + 1 < steps.size() && HaveOneLabel(steps[index], steps[index + 1]);
            const bool nextIsWalked =
                !IsEndOfWalk(steps, index) ||
                (runGoesOn && steps[index + 1].action == StepAction::Custom && !steps[index + 1].link);
            if (step.IsPlainWalk() && nextIsWalked) continue;
        }
        result.push_back(std::move(step));
    }
    return result;
}

detail::Vector<PathStep> detail::WithStopsBefore(std::span<const PathStep> steps, float distance) {
    Vector<PathStep> result(steps.begin(), steps.end());
    if (!(distance > 0)) return result;
    // It reads the input, not the result, so that no label moves onto a step that another has just left.
    for (std::size_t index = 1; index < steps.size(); ++index) {
        const PathStep& step = steps[index];
        const PathStep& before = steps[index - 1];
        if (step.label.empty() || step.link || !before.IsPlainWalk()) continue;
        if (!(Distance(before.position, step.position) <= distance)) continue;
        result[index - 1].label = step.label;
        result[index - 1].subject = step.subject;
        RemoveLabel(result[index]);
    }
    return result;
}

PathSteps Resample(std::span<const PathStep> steps, float spacing) {
    const detail::StandardFloats floats;
    return detail::ToStdVector(detail::Resampled(steps, spacing));
}

PathSteps Simplify(std::span<const PathStep> steps, float degrees) {
    const detail::StandardFloats floats;
    return detail::ToStdVector(detail::Simplified(steps, degrees));
}

PathSteps CollapseLabels(std::span<const PathStep> steps) {
    return detail::ToStdVector(detail::WithLabelsCollapsed(steps));
}

PathSteps StopBefore(std::span<const PathStep> steps, float distance) {
    const detail::StandardFloats floats;
    return detail::ToStdVector(detail::WithStopsBefore(steps, distance));
}

bool EndsNear(std::span<const PathStep> steps, Vec3f goal, float distance) {
    const detail::StandardFloats floats;
    return floats.Settled(!steps.empty() && PlanDistance(steps.back().position, goal) <= distance);
}

PathSteps FromWaypoints(std::span<const Waypoint> waypoints,
                        std::span<const std::string_view> floorMaterials) {
    PathSteps steps;
    steps.reserve(waypoints.size());
    for (const Waypoint& waypoint : waypoints) {
        PathStep& step = steps.emplace_back(PathStep{waypoint.position, waypoint.action});
        if (IsOnlyAFloor(waypoint.label, floorMaterials)) continue;
        step.label = waypoint.label;
        step.subject.place = waypoint.position;
    }
    return steps;
}

PathSteps FromWaypoints(std::span<const Waypoint> waypoints) {
    static constexpr auto kCommonFloors = std::to_array<std::string_view>(
        {"asphalt", "brick",   "carpet",   "cobblestone", "concrete", "crosswalk", "dirt",
         "floor",   "granite", "grass",    "gravel",      "ground",   "ice",       "marble",
         "metal",   "mud",     "pavement", "plastic",     "road",     "rock",      "sand",
         "slate",   "snow",    "stone",    "street",      "tile",     "wood"});
    return FromWaypoints(waypoints, kCommonFloors);
}

}  // namespace wend
