// The route that a Trip has, and what it does without one.
#include <algorithm>
#include <utility>

#include "bot/bot_access.h"
#include "bot/follow/grid_ground.h"
#include "navigator/plan_failure.h"
#include "navigator/prepared_route.h"
#include "navigator/trip.h"
#include "wend/query/path_tools.h"

namespace wend::detail {
namespace {

/// The steps of a curve stay on it.
NavigatorSettings SettingsForCurve(NavigatorSettings settings) {
    constexpr float kOnlyStraights = 0.1F;
    settings.simplifyAngle = std::min(settings.simplifyAngle, kOnlyStraights);
    return settings;
}

Status Follow(const Bot& bot, const Plan& plan, const PreparedRoute& route) {
    BotRecord* record = RecordOf(bot);
    if (record == nullptr || !record->isVehicle || plan.path.IsEmpty() || FaultOfCurve(plan.curve) != nullptr)
        return bot.FollowPath(route.path, route.options);
    Access::GetSystem(bot)->FollowCurve(*record, plan.curve, route.path, route.options);
    record->detail->drive->isFree = true;
    return {};
}

}  // namespace

void Trip::ForgetRoute() {
    route_.steps.clear();
    route_.end = RouteEnd::Goal;
    route_.missingSince.reset();
}

void Trip::KeepToGrid(const WalkGrid* grid) const {
    BotRecord* record = RecordOf(bot);
    if (record != nullptr && bot.GetController() == this) SetGrid(*record, grid);
}

const Path* Trip::OtherWay() const {
    const BotSystem* system = Access::GetSystem(bot);
    const Path* path = system != nullptr ? system->OtherWayFor(bot.GetId()) : nullptr;
    const bool isFree = path != nullptr && status_.state == NavigatorState::Moving &&
                        planning_.search == PlanSearch::None &&
                        (route_.end == RouteEnd::Goal || route_.end == RouteEnd::NearGoal);
    return isFree && planning_.planner->GetName() == "navmesh" ? path : nullptr;
}

void Trip::TakeOtherWay() {
    const Path* path = OtherWay();
    // A handler may have given a new order since.
    if (path == nullptr ||
        Distance(path->Points().back().position, bot.GetGoal().value_or(Vec3f{})) > kSameGoal)
        return;
    TakeRoute({.reason = status_.reason, .path = *path, .isPartial = route_.IsPartial()});
}

std::uint32_t Trip::ReroutesOfBot() const {
    const BotRecord* record = RecordOf(bot);
    return record != nullptr && record->isVehicle ? record->detail->drive->reroutes : route_.reroutes;
}

void Trip::WatchReroutes() {
    if (status_.state != NavigatorState::Moving || ReroutesOfBot() == route_.reroutes) return;
    route_.reroutes = ReroutesOfBot();
    if (RecordOf(bot)->detail->drive->stage != Drive::Stage::OnCourse || !RecordOf(bot)->IsFollowing())
        return;
    TakeRoute({.reason = status_.reason,
               .path = bot.GetPath(),
               .isPartial = route_.IsPartial(),
               .awaitsSector = route_.end == RouteEnd::SectorEdge,
               .curve = bot.GetCurve()});
}

bool Trip::GiveUpRefusedRoute() {
    const BotRecord* record = RecordOf(bot);
    if (record == nullptr || !record->isVehicle || record->detail->drive->refusal == PathResult::NotDone)
        return false;
    Explain(FailureOfSearch(record->detail->drive->refusal));
    WaitOrFail();
    return true;
}

bool Trip::TakeRoute(const Plan& plan) {
    const auto counting = CountAsPlanning(bot);
    PreparedRoute route =
        PrepareRoute(bot, plan, plan.curve.IsEmpty() ? settings_ : SettingsForCurve(settings_));
    // A route that leads no further does not end the wait.
    if (plan.awaitsSector && status_.state == NavigatorState::WaitingForRoute &&
        bot.GetProgress().isWaitingForSector && route.path.Length() <= settings_.goalSlack)
        return true;
    if (!Follow(bot, plan, route)) {
        AskForPlan();
        return false;
    }
    KeepToGrid(planning_.planner->GetGridOfRoute());
    route_.steps = std::move(route.steps);
    Enter(NavigatorState::Moving);
    Explain(NavigationFailure::None, plan.reason);
    route_.end = plan.isPartial ? RouteEnd::NearGoal : RouteEnd::Goal;
    if (plan.awaitsSector) route_.end = RouteEnd::SectorEdge;
    route_.isOffMesh = route.options.ignoresMesh;
    if (route_.end == RouteEnd::Goal && PlaceAheadOfGoal()) route_.end = RouteEnd::Ahead;
    route_.plannerRevision = planning_.asked.plannerRevision;
    route_.labelsRevision = DatabaseRevision();
    route_.missingSince.reset();
    route_.reroutes = ReroutesOfBot();

    RestartReview();
    HoldOnNewRoute(route.options.escapeEdges);
    return true;
}

void Trip::TakeRouteAhead(const Path& path) {
    if (!bot.FollowPath(path)) return;
    SkipPlan();
    route_.steps.clear();
    for (const PathPoint& point : path.Points()) route_.steps.push_back({point.position});
    route_.end = RouteEnd::Ahead;
    route_.labelsRevision = DatabaseRevision();
    Enter(NavigatorState::Moving);
    RestartReview();
}

bool Trip::MayHaveNewLabels() const {
    return !errands_.handlers.empty() && !route_.isOffMesh &&
           bot.GetProgress().checkedRevision > route_.labelsRevision;
}

/// A door that shuts on the way neither blocks the path nor makes it dearer, but it is a new step.
void Trip::WatchLabels() {
    if (status_.state != NavigatorState::Moving || !MayHaveNewLabels() || bot.GetDatabase() == nullptr)
        return;
    const auto isNew = [&](const PathStep& found) {
        return errands_.handlers.contains(found.label) &&
               std::ranges::none_of(route_.steps, [&](const PathStep& known) {
                   return known.label == found.label && IsSame(known.subject, found.subject);
               });
    };
    if (std::ranges::any_of(ReadSteps(*bot.GetDatabase(), RulesOf(bot), bot.GetPath()), isNew)) PlanAtOnce();
    route_.labelsRevision = bot.GetProgress().checkedRevision;
}

/// Off the mesh no wall stops a bot, so it must halt if its way closes before it can plan and brake.
void Trip::WatchPlannersData() {
    if (status_.state != NavigatorState::Moving || !route_.isOffMesh ||
        planning_.planner->GetRevision() == route_.plannerRevision)
        return;
    const BotSettings body = bot.GetSettings();
    float room =
        body.radius + body.maxSpeed * (settings_.replanInterval + body.maxSpeed / (2 * body.maxAcceleration));
    const std::span<const PathPoint> points = bot.GetPath().Points();
    Vec3f from = bot.GetPosition();
    for (std::size_t next = bot.GetProgress().nextPoint; next < points.size() && room > 0; ++next) {
        const float length = Distance(from, points[next].position);
        if (planning_.planner->IsBarred(
                bot, from, Lerp(from, points[next].position, length > room ? room / length : 1))) {
            static_cast<void>(bot.Teleport(bot.GetPosition()));
            PlanAtOnce();
            return;
        }
        from = points[next].position;
        room -= length;
    }
}

void Trip::WaitForSector() {
    Enter(NavigatorState::WaitingForRoute);
    Explain(NavigationFailure::NotLoaded);
    route_.missingSince = clock_.now;
}

bool Trip::SeekWayOff() {
    // One try is enough: the game may be holding the bot where it is.
    if (route_.end == RouteEnd::WayOff) {
        route_.end = RouteEnd::Goal;
        if (bot.GetState() != BotState::Moving) return false;
    }
    if (MustBackOut()) {
        TakeWayOff(AfterBackingOut({}));
        return true;
    }
    const BotRecord* record = RecordOf(bot);
    if (record == nullptr || record->stance.standing != Standing::Forbidden) return false;
    SearchForWayOff();
    return true;
}

void Trip::TakeWayOff(const Plan& plan) {
    const bool isTaken = !plan.curve.IsEmpty()
                             ? TakeRoute(plan)
                             : plan.escapeEdges != 0 &&
                                   TakeRoute({.path = Path(plan.path.Points().first(plan.escapeEdges + 1)),
                                              .escapeEdges = plan.escapeEdges});
    if (isTaken) {
        route_.end = RouteEnd::WayOff;
    } else {
        WaitOrFail();
    }
}

void Trip::GoWithoutRoute() {
    if (!SeekWayOff()) WaitOrFail();
}

bool Trip::HasWaitedEnough() const {
    const float patience =
        route_.end == RouteEnd::SectorEdge ? settings_.waitForSector : settings_.waitForRoute;
    return clock_.now - *route_.missingSince >= patience && !MayYetLand();
}

void Trip::WaitOrFail() {
    route_.steps.clear();
    if (std::exchange(route_.end, RouteEnd::Goal) == RouteEnd::SectorEdge || !route_.missingSince)
        route_.missingSince = clock_.now;
    if (status_.failure == NavigationFailure::InvalidInput || HasWaitedEnough()) {
        Finish(NavigatorState::Failed);
        return;
    }
    Enter(NavigatorState::WaitingForRoute);
    static_cast<void>(bot.Stop());
}

}  // namespace wend::detail
