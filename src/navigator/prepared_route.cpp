#include "navigator/prepared_route.h"

#include <algorithm>

#include "bot/bot_access.h"
#include "bot/follow/bot_margins.h"
#include "navigator/rounded_steps.h"
#include "path/step_tools.h"
#include "walk/route_tracer.h"
#include "walk/sides.h"
#include "wend/core/detail/memory.h"
#include "wend/query/path_tools.h"

namespace wend::detail {
namespace {

/// Off the mesh nothing can vouch for a shortcut, so only steps that lie on a line are dropped.
constexpr float kStraightAngle = 0.5F;

/// How much of a margin simplifying may give away. A slight bend may be all that keeps a route off a corner.
std::optional<float> MostStrayOf(const Bot& bot) {
    constexpr float kOfMargin = 0.005F;
    const BotRecord* record = RecordOf(bot);
    return record != nullptr && KeepsMargins(*record) ? std::optional(kOfMargin) : std::nullopt;
}

bool RunsOnMesh(const Bot& bot, const Plan& plan) {
    return !plan.path.IsEmpty() && bot.GetDatabase() != nullptr;
}

/// Everything but the last stage, which depends on where the route runs.
Vector<PathStep> PlaceLabels(std::span<const PathStep> given, const NavigatorSettings& settings) {
    // Without a label to move, simplifying would only take out again what resampling put in.
    const bool isUndone = settings.simplifyAngle > 0 &&
                          std::ranges::all_of(given, [](const PathStep& step) { return step.label.empty(); });
    Vector<PathStep> steps = Resampled(given, isUndone ? 0 : settings.resampleSpacing);
    if (settings.collapseLabels) steps = WithLabelsCollapsed(steps);
    return WithStopsBefore(steps, settings.stopBefore);
}

Path PathOffMesh(std::span<const PathStep> steps) {
    Vector<Vec3f> positions;
    for (const PathStep& step : steps) positions.push_back(step.position);
    return Path::FromPositions(positions);
}

/// Puts the steps on the ground, and prices the walks between them. Links keep the costs that they had.
Path PathOnMesh(const Rules& rules, Vector<PathStep>& steps, const Path& planned) {
    const Vector<PathPoint> sides =
        PointsOfSteps(rules, steps, planned.Points().front().triangle, planned.Points().back().triangle);
    RouteTracer tracer(rules);
    Vector<PathPoint> points;
    auto plannedLink = planned.Points().begin();
    RoutePlace place;
    for (PathStep& step : steps) {
        if (points.empty()) {
            place = tracer.Locate(step.position, planned.Points().front().triangle);
        } else if (step.link) {
            plannedLink = std::ranges::find(plannedLink, planned.Points().end(), step.link, &PathPoint::link);
            points.back() = *plannedLink++;
            place = tracer.Locate(step.position, plannedLink->triangle);
        } else {
            const RouteLeg leg = tracer.Walk(place, step.position, sides[points.size()].triangle);
            const bool isOpen = leg.multiplier != kForbidden;
            if (isOpen) step.position.y = leg.end.ground.y;
            points.back().cost = isOpen ? leg.multiplier * PlainCost(rules, place.position, step.position)
                                        : Distance(place.position, step.position);
            place = {step.position, leg.end.ground};
        }
        const bool isInAir = step.link && !plannedLink->triangle;
        points.push_back({step.position,
                          place.ground && !isInAir ? rules.mesh->IdOf(place.ground.triangle) : TriangleId{}});
    }
    return Path(points);
}

}  // namespace

Vector<PathStep> StepsOfPlan(const Bot& bot, const Plan& plan) {
    if (plan.path.IsEmpty()) return ToVector(plan.steps);
    if (!RunsOnMesh(bot, plan)) return StepsOfPoints(plan.path);
    return ReadSteps(*bot.GetDatabase(), RulesOf(bot), plan.path);
}

PreparedRoute PrepareRoute(const Bot& bot, const Plan& plan, const NavigatorSettings& settings) {
    PreparedRoute route{StepsOfPlan(bot, plan)};
    route.options.awaitsSector = plan.awaitsSector;
    if (!RunsOnMesh(bot, plan)) {
        route.steps =
            Simplified(PlaceLabels(route.steps, settings), std::min(settings.simplifyAngle, kStraightAngle));
        route.path = PathOffMesh(route.steps);
        route.options.ignoresMesh = true;
        return route;
    }

    // The way out of forbidden ground stays as it is.
    const std::span<const PathPoint> points = plan.path.Points();
    const PathPoint& out = points[std::min(plan.escapeEdges, plan.path.EdgeCount())];
    const auto firstFree = std::ranges::find(route.steps, out.position, &PathStep::position);
    route.options.escapeEdges = static_cast<std::size_t>(firstFree - route.steps.begin());
    Vector<PathStep> rest = PlaceLabels({firstFree, route.steps.end()}, settings);
    if (settings.simplifyAngle > 0 && rest.size() > 2)
        rest = Simplify(RulesOf(bot), rest, settings.simplifyAngle, out.triangle, points.back().triangle,
                        MostStrayOf(bot));
    if (!std::ranges::equal(rest, points, {}, &PathStep::position, &PathPoint::position))
        RoundToOpenSide(RulesOf(bot), rest, out.triangle);
    route.steps.erase(firstFree, route.steps.end());
    route.steps.insert(route.steps.end(), rest.begin(), rest.end());

    const bool isUnchanged =
        std::ranges::equal(route.steps, points, {}, &PathStep::position, &PathPoint::position);
    route.path = isUnchanged ? plan.path : PathOnMesh(RulesOf(bot), route.steps, plan.path);
    return route;
}

}  // namespace wend::detail
