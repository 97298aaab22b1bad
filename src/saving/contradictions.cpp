#include "saving/contradictions.h"

#include <algorithm>

#include "bot/bot_system.h"
#include "saving/drive_transfer.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Whether every reference names an entry.
bool AreRefsSound(const SavedBot& saved) {
    const auto isLink = [&](SavedRef ref) { return ref <= saved.links.size(); };
    const auto isVolume = [&](SavedRef ref) { return ref <= saved.volumes.size(); };
    const auto isSubject = [&](const std::optional<SavedSubject>& subject) {
        return !subject || (isLink(subject->link) && isVolume(subject->volume));
    };
    const auto isStep = [&](const SavedStep& step) { return isLink(step.link) && isSubject(step.subject); };
    using std::ranges::all_of;
    if (!all_of(saved.task.path.points, isLink, &SavedPoint::link) ||
        !all_of(saved.task.orderedPath.points, isLink, &SavedPoint::link) ||
        !all_of(saved.signals, isLink, &SavedSignal::link) || !all_of(saved.closures.links, isLink) ||
        !all_of(saved.closures.volumes, isVolume))
        return false;
    if (!saved.trip) return true;
    const SavedTrip& trip = *saved.trip;
    return all_of(trip.steps, isStep) && all_of(trip.refusals, isSubject) &&
           all_of(trip.closed, isSubject, &SavedClosedStep::subject) && isSubject(trip.awaited) &&
           (!trip.errand || isStep(trip.errand->step)) && (!trip.refusedAt || isStep(*trip.refusedAt));
}

bool CanBeFollowed(const SavedPath& path) {
    return path.escapeEdges < path.points.size();
}

const char* FaultOfProgress(const SavedTask& task) {
    const Vector<SavedPoint>& points = task.path.points;
    if (task.activity == SavedActivity::Idle) {
        const bool isBare = points.empty() && !task.holdPoint && task.blockage == SavedBlockage::None &&
                            !task.isEscaping && !task.isDearer;
        return isBare ? nullptr : "an idle bot has a path";
    }
    if (!CanBeFollowed(task.path)) return "the path has too few points";
    if (task.next >= points.size()) return "the next point is not on the path";
    if (task.holdPoint && *task.holdPoint >= points.size()) return "the hold point is not on the path";
    if (task.activity == SavedActivity::AtHoldPoint && task.holdPoint != task.next)
        return "the bot is held at another point than its next";
    if (task.activity == SavedActivity::Arrived && task.next + 1 != points.size())
        return "the bot has arrived before the end of its path";
    if (task.activity == SavedActivity::Crossing && (task.next == 0 || points[task.next - 1].link == 0))
        return "the bot crosses an edge that is no link";
    return nullptr;
}

const char* FaultOfOrder(const SavedTask& task) {
    const bool isSearch = task.order == SavedOrder::Search || task.order == SavedOrder::QueuedSearch;
    if (isSearch && !task.goal) return "a search has no goal";
    if (task.order == SavedOrder::Follow && !CanBeFollowed(task.orderedPath))
        return "the ordered path has too few points";
    const bool needsLink = task.order != SavedOrder::None && task.order != SavedOrder::QueuedSearch;
    return needsLink && task.activity != SavedActivity::Crossing ? "an order waits for no link" : nullptr;
}

const char* FaultOfTrip(const SavedTrip& trip) {
    const std::optional<double> begunAt = trip.errand ? std::optional(trip.errand->begunAt) : std::nullopt;
    for (const std::optional<double>& time :
         {trip.plannedAt, trip.withoutRouteSince, trip.offMeshSince, begunAt}) {
        if (time > trip.clock) return "a time of the trip has yet to come";
    }
    if (trip.state == NavigatorState::WaitingForRoute && !trip.withoutRouteSince)
        return "the wait for a route has no beginning";
    const bool isOver = trip.state == NavigatorState::Idle || trip.state == NavigatorState::Arrived ||
                        trip.state == NavigatorState::Failed;
    if (isOver && (trip.isSearching || trip.hasTarget || trip.awaited)) return "a trip that is over goes on";
    return nullptr;
}

/// Handlers rely on what their kind of signal brings.
const char* FaultOfSignals(std::span<const SavedSignal> signals) {
    for (const SavedSignal& signal : signals) {
        const bool isOfTag = signal.kind == BotEventKind::TagEntered || signal.kind == BotEventKind::TagLeft;
        const bool isOfLink = signal.kind == BotEventKind::LinkEnter || signal.kind == BotEventKind::LinkExit;
        if (isOfTag && !signal.tag) return "the signal of a tag has none";
        if (isOfLink ? signal.link == 0 : signal.isForLink) return "the signal of a link has none";
    }
    return nullptr;
}

}  // namespace

std::optional<std::string> FindContradiction(const SavedBot& saved) {
    constexpr float kFacingSlack = 0.01F;
    if (const Status status = CheckSettings(saved.body.settings); !status) return status.GetError().message;
    if (std::fabs(Length(saved.body.facing) - 1) > kFacingSlack) return "the facing is no unit vector";
    if (!AreRefsSound(saved)) return "a link or volume is not listed";
    for (const char* fault :
         {FaultOfProgress(saved.task), FaultOfOrder(saved.task), FaultOfDrive(saved),
          FaultOfSignals(saved.signals), saved.trip ? FaultOfTrip(*saved.trip) : nullptr}) {
        if (fault != nullptr) return fault;
    }
    return std::nullopt;
}

}  // namespace wend::detail
