#include "debug/replay/plight.h"

#include "bot/bot_access.h"
#include "core/describe_place.h"
#include "navigator/plan_failure.h"
#include "navigator/trip.h"

namespace wend::detail {
namespace {

using PlightKind = Plight::Kind;

/// Null unless a Navigator has given the bot its goal.
const Trip* TripWithGoal(const Bot& bot) {
    const Trip* trip = Trip::Of(bot);
    return trip != nullptr && trip->GetStatus().state != NavigatorState::Idle ? trip : nullptr;
}

Plight PlightOfArrival(bool isPartial, bool isShort) {
    if (isPartial) return {PlightKind::ShortOfRoute};
    return {isShort ? PlightKind::ShortForOthers : PlightKind::Arrived};
}

Plight PlightOfIdle(const Bot& bot) {
    if (bot.IsComputingNewPath()) return {PlightKind::Planning};
    const PathResult result = bot.GetPathResult();
    if (!bot.GetGoal() || result == PathResult::NotDone || GivesPath(result)) return {};
    return {PlightKind::NoRoute, FailureOfSearch(result)};
}

Plight PlightOfWaiting(const Bot& bot) {
    const PathProgress progress = bot.GetProgress();
    if (progress.isWaitingForSector) return {PlightKind::WaitsForSector};
    if (progress.isAtHoldPoint) return {PlightKind::WaitsAtHoldPoint};
    return {RecordOf(bot)->approach.wantsTurn ? PlightKind::WaitsForPassage : PlightKind::WaitsInQueue};
}

Plight PlightOfBotAlone(const Bot& bot) {
    switch (bot.GetState()) {
        case BotState::Idle: return PlightOfIdle(bot);
        case BotState::Waiting: return PlightOfWaiting(bot);
        case BotState::Arrived:
            return PlightOfArrival(bot.GetPathResult() == PathResult::Partial, bot.GetProgress().shortBy > 0);
        case BotState::Blocked: return {PlightKind::Blocked};
        case BotState::Stuck: return {PlightKind::Stuck};
        case BotState::OffMesh: return {PlightKind::OffMesh};
        case BotState::OnForbiddenGround: return {PlightKind::OnForbiddenGround};
        case BotState::MissingUserData: return {PlightKind::NoRoute, NavigationFailure::MissingUserData};
        default: break;
    }
    const BotRecord& record = *RecordOf(bot);
    if (record.task.activity == Activity::Arrived) return {PlightKind::Arrived};
    if (record.task.activity == Activity::Idle) return PlightOfIdle(bot);
    return {bot.GetPathResult() == PathResult::Partial ? PlightKind::OnPartialRoute : PlightKind::OnItsWay};
}

Plight PlightOfTrip(const Trip& trip) {
    const NavigationFailure failure = trip.GetStatus().failure;
    const NavigatorState state = trip.GetReportedState();
    const Plight own = PlightOfBotAlone(trip.bot);
    if (state == NavigatorState::Arrived)
        return own.IsOfPlace() ? own : PlightOfArrival(trip.GetRoute().IsPartial(), trip.GetShortBy() > 0);
    if (state == NavigatorState::Handling) return {PlightKind::WaitsForHandler};
    if (state == NavigatorState::WaitingForRoute && trip.GetRoute().end == RouteEnd::SectorEdge)
        return {PlightKind::WaitsForSector};
    if (failure != NavigationFailure::None) return {PlightKind::NoRoute, failure};
    if (state == NavigatorState::Planning) return {PlightKind::Planning};

    // Only the Navigator says when its trip is over.
    const bool isOver = own.kind == PlightKind::NoGoal || own.kind == PlightKind::NoRoute || own.HasArrived();
    if (!isOver && !own.IsTrying() && own.kind != PlightKind::WaitsAtHoldPoint) return own;
    return {trip.GetRoute().IsPartial() ? PlightKind::OnPartialRoute : PlightKind::OnItsWay};
}

std::string ExplainStuck(const BotRecord& bot) {
    if (bot.task.activity == Activity::Crossing) return "it has not got across its link";
    if (bot.isVehicle) return "others leave it no way";
    if (bot.surroundings.obstacleCount != 0)
        return "an obstacle that is not cut out of the mesh is in its way";
    if (bot.encounter.isBarred) return "one that will not make way is in front of it";
    if (bot.turn.IsHeld()) return "its turn at the passage does not come";
    if (bot.encounter.hasCompany) return "other bots are in its way";
    return bot.control.updatesPosition ? "it gets no further along its route"
                                       : "the game has not moved it along its route";
}

std::string ExplainHandler(const Trip& trip) {
    const Vector<PathStep>& steps = trip.GetRoute().steps;
    const std::size_t step = trip.GetErrands().heldFor;
    return step < steps.size() ? "for the handler of '" + steps[step].label + "'" : "for a handler";
}

}  // namespace

const char* Plight::NameOutcome() const {
    if (kind == Kind::NoGoal) return "idle";
    if (kind < Kind::Arrived) return "underway";
    if (kind == Kind::Arrived) return "arrived";
    return kind < Kind::NoRoute ? "short" : "failed";
}

const char* Plight::NameEvent() const {
    if (kind <= Kind::OnPartialRoute || kind == Kind::Blocked || kind == Kind::Stuck) return nullptr;
    return kind < Kind::Arrived ? "waiting" : NameOutcome();
}

bool HasTrip(const Bot& bot) {
    return TripWithGoal(bot) != nullptr;
}

Ending EndingOfTrip(const Bot& bot) {
    const TripFinish& finish = Trip::Of(bot)->GetStatus().finish;
    if (finish.failure != NavigationFailure::None)
        return {{PlightKind::NoRoute, finish.failure}, finish.reason, finish.goal};
    const Plight plight = PlightOfArrival(finish.isPartial, finish.isShort);
    return {plight, ExplainPlight(bot, plight), finish.goal};
}

Ending EndingOfBotAlone(const Bot& bot, bool hasArrived, std::optional<Vec3f> goal) {
    const Plight now = PlightOfBotAlone(bot);
    if (hasArrived ? now.HasArrived() : now.kind == PlightKind::NoRoute)
        return {now, ExplainPlight(bot, now), bot.GetGoal()};
    if (hasArrived) return {{PlightKind::Arrived}, {}, goal};
    const PathResult result = RecordOf(bot)->detail->log.GetFailure();
    return {{PlightKind::NoRoute, FailureOfSearch(result)},
            std::string("its search ended with ") + ToString(result),
            {}};
}

Plight PlightOf(const Bot& bot) {
    const Trip* trip = TripWithGoal(bot);
    return trip != nullptr ? PlightOfTrip(*trip) : PlightOfBotAlone(bot);
}

std::string ExplainPlight(const Bot& bot, const Plight& plight) {
    const BotRecord& record = *RecordOf(bot);
    const Trip* trip = TripWithGoal(bot);
    const Vec3f at = bot.GetPosition();
    switch (plight.kind) {
        case PlightKind::WaitsForPassage:
            return "for its turn at the passage at " +
                   DescribePlace({record.approach.mouth.x, at.y, record.approach.mouth.z});
        case PlightKind::OnPartialRoute: return "on a route that ends short of its goal";
        case PlightKind::WaitsInQueue: return "in a queue behind others";
        case PlightKind::WaitsForHandler: return ExplainHandler(*trip);
        case PlightKind::WaitsAtHoldPoint: return "at the hold point that the game set";
        case PlightKind::WaitsForSector: return "for a sector on the way to its goal";
        case PlightKind::ShortOfRoute: return "no route reaches its goal, and this is as near as it can get";
        case PlightKind::ShortForOthers: return "others stand between it and its goal";
        case PlightKind::MakesWay: return "it had arrived, and has stepped aside for others";
        case PlightKind::NoRoute:
            return trip != nullptr ? trip->GetStatus().reason
                                   : FailedPlan(plight.failure, {bot, at, GoalOf(bot).value_or(at)}).reason;
        case PlightKind::Blocked: return "its route is blocked at " + DescribePlace(record.detail->blockedAt);
        case PlightKind::Stuck: return ExplainStuck(record);
        case PlightKind::OffMesh: return "there is no ground under it at " + DescribePlace(at);
        case PlightKind::OnForbiddenGround:
            return "it may not use the ground under it at " + DescribePlace(at);
        default: return {};
    }
}

std::optional<Vec3f> GoalOf(const Bot& bot) {
    const Trip* trip = TripWithGoal(bot);
    return trip != nullptr ? trip->GetOrder().goal : bot.GetGoal();
}

const char* NameState(const Bot& bot) {
    const Trip* trip = TripWithGoal(bot);
    const bool saysMore = trip != nullptr && trip->GetReportedState() != NavigatorState::Moving;
    return saysMore ? ToString(trip->GetReportedState()) : ToString(bot.GetState());
}

const char* NameState(const Bot& bot, const Plight& plight) {
    if (plight.kind == PlightKind::Stuck) return ToString(BotState::Stuck);
    if (plight.kind == PlightKind::NoGoal && bot.GetState() == BotState::Arrived)
        return ToString(BotState::Idle);
    return plight.IsOfPlace() ? ToString(bot.GetState()) : NameState(bot);
}

}  // namespace wend::detail
