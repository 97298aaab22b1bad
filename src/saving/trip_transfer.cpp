#include "saving/trip_transfer.h"

#include <array>

#include "bot/bot_access.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// In the order of SavedRouteEnd and of SavedNeed.
constexpr std::array kRouteEnds{RouteEnd::Goal, RouteEnd::NearGoal, RouteEnd::SectorEdge, RouteEnd::WayOff,
                                RouteEnd::Ahead};
constexpr std::array kPlanNeeds{PlanNeed::None, PlanNeed::WhenDue, PlanNeed::AtOnce};

template <class Saved, class Live, std::size_t kCount>
Saved ToSaved(Live value, const std::array<Live, kCount>& values) {
    return static_cast<Saved>(std::ranges::find(values, value) - values.begin());
}

}  // namespace

Status TripTransfer::Check() const {
    if (!trip_->bot) return StaleBotError();
    if (trip_->bot.GetController() == trip_.get()) return {};
    return Error{ErrorCode::WrongState, "the navigator is no longer its bot's controller"};
}

Vector<std::string> TripTransfer::HandledLabels() const {
    Vector<std::string> labels;
    for (const auto& [label, handler] : trip_->errands_.handlers) labels.push_back(label);
    return labels;
}

SavedTrip TripTransfer::Capture(PlaceNamer& namer) const {
    const Trip& trip = *trip_;
    const TripPlanning& planning = trip.planning_;
    SavedTrip saved{.settings = trip.settings_,
                    .clock = trip.clock_.now,
                    .state = trip.status_.state,
                    .failure = trip.status_.failure,
                    .reason = trip.status_.reason,
                    .hasTarget = trip.IsActive() && (trip.order_.target || trip.order_.leader),
                    .isRouteOffMesh = trip.route_.isOffMesh,
                    .isSearching = planning.search != PlanSearch::None,
                    .wasAloft = planning.asked.wasAloft,
                    .end = ToSaved<SavedRouteEnd>(trip.route_.end, kRouteEnds),
                    .need = ToSaved<SavedNeed>(planning.need, kPlanNeeds),
                    .updatesSinceOrder = trip.clock_.updatesSinceOrder,
                    .goal = trip.order_.goal,
                    .endedAt = trip.status_.endedAt,
                    .planCount = planning.count,
                    .plannedFrom = planning.asked.from.position,
                    .plannedSide = namer.Name(planning.asked.from.triangle),
                    .plannedGoal = planning.asked.goal,
                    .withoutRouteSince = trip.route_.missingSince,
                    .offMeshSince = trip.setbacks_.offMeshSince,
                    .stuckAt = trip.setbacks_.stuckAt,
                    .stuckCount = trip.setbacks_.stuckCount};
    if (IsFiniteNumber(planning.asked.time)) saved.plannedAt = planning.asked.time;
    // A revision means nothing to another planner, so what it calls for is saved in its place.
    if (planning.planner->GetRevision() != planning.asked.plannerRevision)
        saved.need = std::max(saved.need, SavedNeed::WhenDue);
    for (const PathStep& step : trip.route_.steps) saved.steps.push_back(namer.Name(step));
    CaptureErrands(namer, saved);
    return saved;
}

void TripTransfer::CaptureErrands(PlaceNamer& namer, SavedTrip& saved) const {
    const TripErrands& errands = trip_->errands_;
    saved.handledLabels = HandledLabels();
    saved.heldFor = static_cast<std::uint32_t>(errands.heldFor);
    if (const std::optional<Errand>& errand = errands.current) {
        const PathStep step{.position = errand->stop, .label = errand->label, .subject = errand->subject};
        saved.errand = {namer.Name(step), errand->begunAt, errand->isDone};
    }
    if (errands.refusedAt) saved.refusedAt = namer.Name(*errands.refusedAt);
    for (const StepSubject& subject : errands.refusals) saved.refusals.push_back(namer.Name(subject));
    const Closures* closures = ClosuresOf(trip_->bot);
    if (closures == nullptr) return;
    if (closures->Awaited() != nullptr && trip_->IsActive()) saved.awaited = namer.Name(*closures->Awaited());
    for (const StepSubject& subject : closures->Subjects())
        saved.closed.push_back({namer.Name(subject), closures->EndOfStep(saved.closed.size())});
}

void TripTransfer::Clear() {
    trip_->End(NavigatorState::Idle);
    trip_->Reopen(HUGE_VAL);
}

void TripTransfer::Apply(const SavedTrip& saved, const PlaceFinder& finder) {
    Trip& trip = *trip_;
    trip.settings_ = saved.settings;
    trip.clock_ = {.now = saved.clock,
                   .updatesSinceOrder = static_cast<std::uint8_t>(
                       std::min<std::uint32_t>(saved.updatesSinceOrder, TripClock::kLongAgo))};
    trip.Enter(saved.state);
    trip.Explain(saved.failure, saved.reason);
    trip.status_.endedAt = saved.endedAt;
    trip.order_ = {saved.goal};
    trip.review_ = {};
    if (saved.hasTarget) trip.order_.target = MakeShared<Navigator::Target>([] { return std::nullopt; });
    // With no revision for its labels, the route is searched for doors that are new.
    trip.route_ = {.end = kRouteEnds[static_cast<std::size_t>(saved.end)],
                   .isOffMesh = saved.isRouteOffMesh,
                   .missingSince = saved.withoutRouteSince};
    trip.route_.reroutes = trip.ReroutesOfBot();
    if (saved.isRouteOffMesh) trip.KeepToGrid(trip.planning_.planner->GetGridOfRoute());
    for (const SavedStep& step : saved.steps) trip.route_.steps.push_back(finder.Find(step));
    trip.setbacks_ = {
        .stuckAt = saved.stuckAt, .stuckCount = saved.stuckCount, .offMeshSince = saved.offMeshSince};
    ApplyErrands(saved, finder);
    ApplyPlanning(saved, finder);
}

void TripTransfer::ApplyErrands(const SavedTrip& saved, const PlaceFinder& finder) {
    Trip& trip = *trip_;
    TripErrands& errands = trip.errands_;
    trip.ForgetErrands();
    errands.heldFor = saved.heldFor;
    if (saved.errand) {
        const PathStep step = finder.Find(saved.errand->step);
        errands.current = {step.subject, step.label, step.position, saved.errand->begunAt,
                           saved.errand->isDone};
    }
    errands.refusedAt = saved.refusedAt ? std::optional(finder.Find(*saved.refusedAt)) : std::nullopt;
    for (const SavedSubject& subject : saved.refusals) errands.refusals.push_back(finder.Find(subject));
    for (const SavedClosedStep& closed : saved.closed)
        trip.CloseUntil(finder.Find(closed.subject), closed.until);
    if (saved.awaited) trip.Await(finder.Find(*saved.awaited));

    const PathProgress progress = trip.bot.GetProgress();
    if (saved.state == NavigatorState::Moving && !progress.isAtHoldPoint &&
        saved.handledLabels != HandledLabels())
        trip.HoldAtNextHandledStep(progress.nextPoint);
}

/// Nothing tells whether the ground is as it was, so it counts as changed unless a search is about to see it.
void TripTransfer::ApplyPlanning(const SavedTrip& saved, const PlaceFinder& finder) {
    Trip& trip = *trip_;
    TripPlanning& planning = trip.planning_;
    const std::uint64_t revision = planning.planner->GetRevision();
    trip.route_.plannerRevision = IsRouteBarred() ? ~revision : revision;
    planning.need = kPlanNeeds[static_cast<std::size_t>(saved.need)];
    planning.hasNewHope = !saved.isSearching;
    planning.count = saved.planCount;
    planning.asked = {.time = saved.plannedAt.value_or(-HUGE_VAL),
                      .from = {saved.plannedFrom, finder.Find(saved.plannedFrom, saved.plannedSide)},
                      .goal = saved.plannedGoal,
                      .plannerRevision = saved.isSearching ? revision : trip.route_.plannerRevision,
                      .databaseRevision = saved.isSearching ? trip.DatabaseRevision() : 0,
                      .wasAloft = saved.wasAloft};
    if (saved.isSearching) {
        planning.search = PlanSearch::ForRoute;
        trip.AskPlanner();
    } else if (saved.state == NavigatorState::Planning) {
        trip.AskForPlan();
    }
}

/// A bot checks a route on the mesh for itself. Any other, only its planner can.
bool TripTransfer::IsRouteBarred() const {
    const Trip& trip = *trip_;
    if (!trip.IsActive() || !trip.route_.isOffMesh) return false;
    Vec3f from = trip.bot.GetPosition();
    const Aim& aim = RecordOf(trip.bot)->course.aim;
    if (aim.isWayBack &&
        trip.planning_.planner->IsBarred(trip.bot, std::exchange(from, aim.point), aim.point))
        return true;
    for (const PathPoint& point : trip.bot.GetPath().Points().subspan(trip.bot.GetProgress().nextPoint)) {
        if (trip.planning_.planner->IsBarred(trip.bot, std::exchange(from, point.position), point.position))
            return true;
    }
    return false;
}

}  // namespace wend::detail
