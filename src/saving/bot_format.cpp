#include "saving/bot_format.h"

#include <array>
#include <cfloat>

#include "core/files.h"
#include "core/sealed_sections.h"
#include "saving/archive.h"
#include "saving/contradictions.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

constexpr SealedFormat kBotFormat{"WBOT", 1, "saved bot data"};
constexpr std::uint32_t kMostPoints = 1U << 20U;
constexpr std::uint32_t kMostObjects = 4096;
constexpr std::uint32_t kMostClosedSteps = 1024;
constexpr double kLatestTime = 1e15;
constexpr double kLongestCurve = 1e12;

void PassWord(Archive& archive, std::uint32_t& word) {
    archive.Word(word);
}

void PassLabel(Archive& archive, std::string& label) {
    archive.Text(label);
}

void PassPlace(Archive& archive, Vec3f& place) {
    archive.Coordinates("a position", place, kMaxCoordinate);
}

void PassTime(Archive& archive, double& time) {
    archive.Number("a time", time, 0, kLatestTime);
}

void PassSide(Archive& archive, SavedSide& side) {
    bool hasInside = side.inside.has_value();
    archive.Flags("the kind of a side", {&side.isOnGround, &hasInside});
    if (hasInside) PassPlace(archive, side.inside ? *side.inside : side.inside.emplace());
}

void PassObject(Archive& archive, SavedObject& object) {
    archive.Flags("the kind of a link or volume", {&object.isGone});
    if (object.isGone) return;
    // A volume may reach up and down without end.
    archive.Coordinates("the place of a link or volume", object.first, HUGE_VALF);
    archive.Coordinates("the place of a link or volume", object.second, HUGE_VALF);
    archive.Text(object.tagName);
    archive.Word(object.smartObjectId);
}

void PassPathPoint(Archive& archive, SavedPoint& point) {
    PassPlace(archive, point.position);
    PassSide(archive, point.side);
    archive.Word(point.link);
    archive.Number("the cost of an edge", point.cost, 0, HUGE_VALF);
}

void PassPath(Archive& archive, SavedPath& path) {
    archive.Flags("an option of a path", {&path.ignoresMesh, &path.keepsCorners, &path.awaitsSector});
    archive.Word(path.escapeEdges);
    archive.List("points in a path", path.points, kMostPoints, PassPathPoint);
}

void PassSettings(Archive& archive, BotSettings& settings) {
    AvoidanceSettings& avoidance = settings.avoidance;
    for (float* value : {&settings.radius, &settings.height, &settings.maxSpeed, &settings.maxAcceleration,
                         &settings.maxTurnRate, &settings.hooking.up, &settings.hooking.down,
                         &settings.hooking.sideways, &avoidance.timeHorizon})
        archive.Number("a setting of the bot", *value, 0, HUGE_VALF);
    archive.Choice("the avoidance mode", avoidance.mode,
                   {AvoidanceMode::Full, AvoidanceMode::Passive, AvoidanceMode::Off});
    std::int32_t priority = avoidance.priority;
    archive.Word(priority);
    avoidance.priority = static_cast<std::int16_t>(priority);
    archive.Demand(avoidance.priority == priority, "the avoidance priority");
    archive.Word(avoidance.groups);
    archive.Word(avoidance.avoidedGroups);
}

void PassBody(Archive& archive, SavedBot& saved) {
    SavedBody& body = saved.body;
    PassSettings(archive, body.settings);
    archive.Flags("a switch of the bot", {&body.settings.headsForUnloadedGoals, &body.updatesPosition,
                                          &body.traversesLinks, &body.isPaused, &body.wasMoved});
    PassPlace(archive, body.position);
    for (double* part : {&body.footing.x, &body.footing.z})
        archive.Number("the footing", *part, -kMaxCoordinate, kMaxCoordinate);
    archive.Number("the footing", body.footingHeight, -kMaxCoordinate, kMaxCoordinate);
    PassSide(archive, body.side);
    archive.Coordinates("the velocity", body.velocity, kMostSavedSpeed);
    archive.Coordinates("the facing", body.facing, FLT_MAX);
    archive.Coordinates("the velocity", body.output, kMostSavedSpeed);
}

void PassObjects(Archive& archive, SavedBot& saved) {
    archive.List("links", saved.links, kMostObjects, PassObject);
    archive.List("volumes", saved.volumes, kMostObjects, PassObject);
}

void PassTraversal(Archive& archive, LinkTraversalKind& kind) {
    archive.Choice("the kind of traversal", kind,
                   {LinkTraversalKind::Linear, LinkTraversalKind::Jump, LinkTraversalKind::Ladder});
}

void PassCrossing(Archive& archive, SavedCrossing& crossing) {
    PassTraversal(archive, crossing.kind);
    PassPlace(archive, crossing.enteredFrom);
    PassPlace(archive, crossing.lastFloor);
    archive.Number("the share of the link", crossing.share, 0, 1);
    archive.Number("the overtime on the link", crossing.overtime, 0, FLT_MAX);
}

void PassResult(Archive& archive, PathResult& result) {
    using enum PathResult;
    archive.Choice(
        "the result of the search", result,
        {NotDone,       Found,       Partial,         StartOutside,    GoalOutside,   StartForbidden,
         GoalForbidden, Unreachable, StepLimit,       DataChanged,     Cancelled,     InvalidCost,
         InvalidInput,  NotBound,    BotRemoved,      MissingUserData, WrongUserData, StartTooTight,
         GoalTooTight,  WayTooTight, HeadroomUnknown, NoRoomToTurn});
}

void PassTask(Archive& archive, SavedBot& saved) {
    SavedTask& task = saved.task;
    archive.Choice("the activity", task.activity,
                   {SavedActivity::Idle, SavedActivity::Following, SavedActivity::AtHoldPoint,
                    SavedActivity::Arrived, SavedActivity::Crossing});
    archive.Flags("a flag of the task", {&task.isEscaping, &task.hasLostPath, &task.isDearer,
                                         &task.statesOwnCosts, &task.plansForItself, &task.awaitsLanding});
    archive.Optional("the goal", task.goal, PassPlace);
    PassResult(archive, task.result);
    PassPath(archive, task.path);
    archive.Word(task.next);
    archive.Optional("the hold point", task.holdPoint, PassWord);
    archive.Choice("the blockage", task.blockage,
                   {SavedBlockage::None, SavedBlockage::OnPath, SavedBlockage::OffPath});
    if (task.blockage != SavedBlockage::None) PassPlace(archive, task.blockedAt);
    if (task.activity == SavedActivity::Arrived) archive.Number("the shortfall", task.shortBy, 0, FLT_MAX);
    if (task.activity == SavedActivity::Crossing) PassCrossing(archive, task.crossing);
    archive.Choice("the order", task.order,
                   {SavedOrder::None, SavedOrder::Stop, SavedOrder::Search, SavedOrder::QueuedSearch,
                    SavedOrder::Follow});
    archive.Word(task.priority);
    if (task.order == SavedOrder::Follow) PassPath(archive, task.orderedPath);
}

void PassClosures(Archive& archive, SavedBot& saved) {
    archive.List("closed volumes", saved.closures.volumes, kMostObjects, PassWord);
    archive.List("closed links", saved.closures.links, kMostObjects, PassWord);
    archive.List("closed patches", saved.closures.patches, kMostObjects, PassPlace);
}

void PassRest(Archive& archive, SavedBot& saved) {
    SavedRest& rest = saved.rest ? *saved.rest : saved.rest.emplace();
    archive.Flags("a flag of the rest", {&rest.isShort});
    archive.Optional("the post", rest.post, PassPlace);
}

void PassArc(Archive& archive, JumpArc& arc) {
    for (float* size : {&arc.height, &arc.stepOff})
        archive.Number("a size of the arc", *size, 0, kMaxCoordinate);
}

void PassEndsAndArc(Archive& archive, SavedFlight& flight) {
    PassPlace(archive, flight.entry);
    PassPlace(archive, flight.exit);
    archive.Optional("the arc", flight.arc, PassArc);
}

void PassFlight(Archive& archive, SavedBot& saved) {
    PassEndsAndArc(archive, saved.flight ? *saved.flight : saved.flight.emplace());
}

void PassTag(Archive& archive, NavTag& tag) {
    std::string name = tag.GetName();
    std::string label = tag.GetLabel();
    std::uint32_t smartObjectId = tag.GetSmartObjectId();
    NavTag::UserValues values = tag.GetUserValues();
    archive.Text(name);
    archive.Text(label);
    archive.Word(smartObjectId);
    for (std::int32_t& value : values) archive.Word(value);
    tag = {std::move(name), std::move(label), smartObjectId, values};
}

void PassSignal(Archive& archive, SavedSignal& signal) {
    using enum BotEventKind;
    archive.Choice("the kind of a signal", signal.kind,
                   {PathFound, PathFailed, Arrived, Blocked, CostChanged, TagEntered, TagLeft, Stuck,
                    LinkEnter, LinkExit});
    archive.Flags("a flag of a signal", {&signal.isForLink, &signal.isAborted});
    PassPlace(archive, signal.position);
    PassResult(archive, signal.result);
    archive.Number("the cost in a signal", signal.cost, 0, HUGE_VALF);
    archive.Optional("the tag of a signal", signal.tag, PassTag);
    archive.Word(signal.link);
    PassTraversal(archive, signal.traversal);
    PassPlace(archive, signal.enteredFrom);
    PassEndsAndArc(archive, signal.flight);
}

void PassSignals(Archive& archive, SavedBot& saved) {
    archive.List("waiting signals", saved.signals, kMostPoints, PassSignal);
    archive.Optional("the tag last told", saved.toldTag, PassTag);
}

void PassDetour(Archive& archive, SavedDetour& detour) {
    PassPlace(archive, detour.corner);
    PassSide(archive, detour.side);
    archive.Number("the length of a detour", detour.lengthBeyond, -FLT_MAX, FLT_MAX);
    archive.Number("the cost of a detour", detour.multiplier, 0, HUGE_VALF);
}

void PassAim(Archive& archive, SavedBot& saved) {
    SavedAim& aim = saved.aim ? *saved.aim : saved.aim.emplace();
    archive.Flags("a flag of the aim", {&aim.mustCheckPath, &aim.mustLook});
    archive.Coordinates("a position", aim.seenFrom, kMaxCoordinate);
    archive.Number("the speed at the aim", aim.exitSpeed, 0, HUGE_VALF);
    archive.Number("the overshoot", aim.overshoot, 0, 2 * kMaxCoordinate);
    archive.Optional("the detour", aim.detour, PassDetour);
}

void PassSubject(Archive& archive, SavedSubject& subject) {
    archive.Optional("the place of a door", subject.place, PassPlace);
    archive.Word(subject.link);
    archive.Word(subject.volume);
    archive.Word(subject.smartObjectId);
    archive.Optional("the patch of a door", subject.patch, PassPlace);
    archive.Optional("the cell of a door", subject.gridCell, PassWord);
}

void PassStep(Archive& archive, SavedStep& step) {
    PassPlace(archive, step.position);
    archive.Choice("the action of a step", step.action,
                   {StepAction::Walk, StepAction::Jump, StepAction::Custom});
    archive.Word(step.link);
    archive.Text(step.label);
    archive.Optional("the subject of a step", step.subject, PassSubject);
}

void PassErrand(Archive& archive, SavedErrand& errand) {
    PassStep(archive, errand.step);
    PassTime(archive, errand.begunAt);
    archive.Flags("a flag of the errand", {&errand.isDone});
}

void PassClosedStep(Archive& archive, SavedClosedStep& closed) {
    PassSubject(archive, closed.subject);
    archive.Number("a time", closed.until, 0, HUGE_VAL);
}

void PassSettings(Archive& archive, NavigatorSettings& settings) {
    for (float* value : {&settings.resampleSpacing, &settings.stopBefore, &settings.simplifyAngle,
                         &settings.closest, &settings.replanInterval, &settings.goalSlack,
                         &settings.waitForRoute, &settings.closeSeconds, &settings.waitForSector})
        archive.Number("a setting of the navigator", *value, 0, HUGE_VALF);
    archive.Word(settings.maxRetries);
    archive.Flags("a switch of the navigator", {&settings.collapseLabels, &settings.replanWhenDearer});
}

void PassFailure(Archive& archive, NavigationFailure& failure) {
    using enum NavigationFailure;
    archive.Choice("the failure", failure,
                   {None, StartOutside, GoalOutside, StartForbidden, GoalForbidden, Unreachable, Closed,
                    Stuck, TargetLost, SearchLimit, InvalidInput, BotRemoved, MissingUserData, NotLoaded,
                    TooBig, HeadroomUnknown, NoRoomToTurn});
}

void PassTrip(Archive& archive, SavedBot& saved) {
    using enum NavigatorState;
    SavedTrip& trip = saved.trip ? *saved.trip : saved.trip.emplace();
    PassSettings(archive, trip.settings);
    PassTime(archive, trip.clock);
    archive.Choice("the navigator's state", trip.state,
                   {Idle, Planning, Moving, Handling, WaitingForRoute, Arrived, Failed});
    PassFailure(archive, trip.failure);
    archive.Text(trip.reason);
    archive.Flags("a flag of the trip",
                  {&trip.hasTarget, &trip.isRouteOffMesh, &trip.isSearching, &trip.wasAloft});
    archive.Choice("the end of the route", trip.end,
                   {SavedRouteEnd::Goal, SavedRouteEnd::NearGoal, SavedRouteEnd::SectorEdge,
                    SavedRouteEnd::WayOff, SavedRouteEnd::Ahead});
    archive.Choice("the need for a plan", trip.need,
                   {SavedNeed::None, SavedNeed::WhenDue, SavedNeed::AtOnce});
    for (Vec3f* place : {&trip.goal, &trip.endedAt, &trip.stuckAt, &trip.plannedGoal, &trip.plannedFrom})
        PassPlace(archive, *place);
    PassSide(archive, trip.plannedSide);
    for (std::uint32_t* count : {&trip.planCount, &trip.stuckCount, &trip.heldFor, &trip.updatesSinceOrder})
        archive.Word(*count);
    for (std::optional<double>* time : {&trip.plannedAt, &trip.withoutRouteSince, &trip.offMeshSince})
        archive.Optional("a time", *time, PassTime);
    archive.List("steps", trip.steps, kMostPoints, PassStep);
    archive.List("handlers", trip.handledLabels, kMostObjects, PassLabel);
    archive.Optional("the errand", trip.errand, PassErrand);
    archive.Optional("the awaited door", trip.awaited, PassSubject);
    archive.Optional("the last refusal", trip.refusedAt, PassStep);
    archive.List("refusals", trip.refusals, kMostPoints, PassSubject);
    archive.List("closed steps", trip.closed, kMostClosedSteps, PassClosedStep);
}

void PassGain(Archive& archive, SavedBot& saved) {
    if (archive.Demand(saved.trip.has_value(), "a setting without a navigator"))
        archive.Number("a setting of the navigator", saved.trip->settings.replanForGain, 0, HUGE_VALF);
}

bool HasOwnGain(const SavedBot& saved) {
    return saved.trip && saved.trip->settings.replanForGain != NavigatorSettings().replanForGain;
}

void PassMargin(Archive& archive, float& margin) {
    archive.Number("a setting of the bot", margin, 0, HUGE_VALF);
}

void PassTurning(Archive& archive, SavedBot& saved) {
    BotSettings& settings = saved.body.settings;
    archive.Optional("the margin", settings.margin, PassMargin);
    archive.Number("a setting of the bot", settings.turnRadius, 0, HUGE_VALF);
    archive.Flags("a switch of the bot", {&settings.mayReverse});
}

bool HasOwnTurning(const SavedBot& saved) {
    const BotSettings& settings = saved.body.settings;
    return settings.margin || settings.turnRadius != 0 || !settings.mayReverse;
}

void PassDistance(Archive& archive, double& distance) {
    archive.Number("a distance on the curve", distance, 0, kLongestCurve);
}

void PassCurvePoint(Archive& archive, CurvePoint& point) {
    PassPlace(archive, point.position);
    archive.Coordinates("a facing on the curve", point.facing, FLT_MAX);
    PassDistance(archive, point.distance);
    archive.Number("a curvature", point.curvature, -FLT_MAX, FLT_MAX);
    archive.Flags("the gear", {&point.isReverse});
    archive.Number("the cost of an arc", point.cost, 0, HUGE_VALF);
}

void PassStride(Archive& archive, SavedStride& stride) {
    for (double* part : {&stride.from.x, &stride.from.z, &stride.facing.x, &stride.facing.z,
                         &stride.curvature, &stride.length})
        archive.Number("the last step", *part, -kLongestCurve, kLongestCurve);
}

void PassDrive(Archive& archive, SavedBot& saved) {
    SavedDrive& drive = saved.drive ? *saved.drive : saved.drive.emplace();
    archive.Flags("a flag of the curve", {&drive.isOnCourse, &drive.isFree});
    archive.List("points in a curve", drive.points, kMostPoints, PassCurvePoint);
    PassDistance(archive, drive.along);
    archive.List("marks on a curve", drive.marks, kMostPoints, PassDistance);
    archive.Optional("the end of an overlap", drive.overlapUntil, PassDistance);
    archive.Optional("the last step", drive.stride, PassStride);
    archive.Number("the last tick", drive.lastSeconds, 0, FLT_MAX);
}

struct BotSection {
    SectionKind kind;
    void (*pass)(Archive&, SavedBot&);
    bool (*isThere)(const SavedBot&) = nullptr;  ///< For one that may be absent.
};

constexpr std::array<BotSection, 12> kBotSections{{
    {{"BODY"}, PassBody},
    {{"OBJS"}, PassObjects},
    {{"TASK"}, PassTask},
    {{"SHUT"}, PassClosures},
    {{"AIMS", true, true}, PassAim, [](const SavedBot& saved) { return saved.aim.has_value(); }},
    {{"TRIP", true}, PassTrip, [](const SavedBot& saved) { return saved.trip.has_value(); }},
    {{"GAIN", true, true}, PassGain, HasOwnGain},
    {{"REST", true, true}, PassRest, [](const SavedBot& saved) { return saved.rest.has_value(); }},
    {{"FLIT", true, true}, PassFlight, [](const SavedBot& saved) { return saved.flight.has_value(); }},
    {{"TURN", true}, PassTurning, HasOwnTurning},
    {{"CURV", true, true}, PassDrive, [](const SavedBot& saved) { return saved.drive.has_value(); }},
    {{"SIGS", true, true},
     PassSignals,
     [](const SavedBot& saved) { return !saved.signals.empty() || saved.toldTag; }},
}};

Error TooLargeError() {
    return {ErrorCode::LimitExceeded, "a saved bot takes at most 1 GiB"};
}

Error UnsavableError(const std::string& fault) {
    return {ErrorCode::LimitExceeded, "the bot cannot be saved: " + fault};
}

}  // namespace

Result<Vector<std::byte>> EncodeBot(SavedBot saved) {
    SectionWriter writer(kBotFormat);
    std::optional<Error> fault;
    for (const BotSection& section : kBotSections) {
        if (section.kind.mayBeAbsent && !section.isThere(saved)) continue;
        writer.Add(section.kind, [&](WordWriter& out) {
            Archive archive(out);
            section.pass(archive, saved);
            fault = archive.Fault();
        });
        if (fault) return UnsavableError(fault->message);
    }
    if (const auto contradiction = FindContradiction(saved)) return UnsavableError(*contradiction);
    Vector<std::byte> bytes = writer.Seal();
    if (bytes.size() > kMaxFileBytes) return TooLargeError();
    return bytes;
}

Result<SavedBot> DecodeBot(std::span<const std::byte> bytes) {
    if (bytes.size() > kMaxFileBytes) return TooLargeError();
    std::array<SectionKind, kBotSections.size()> kinds;
    std::ranges::transform(kBotSections, kinds.begin(), &BotSection::kind);
    SavedBot saved;
    std::optional<Error> fault;
    const Status read = ReadSections(kBotFormat, kinds, bytes, [&](std::size_t index, WordReader& body) {
        Archive archive(body);
        kBotSections[index].pass(archive, saved);
        fault = archive.Fault();
    });
    if (fault) return fault->code == ErrorCode::BadFormat ? kBotFormat.Damaged(fault->message) : *fault;
    if (!read) return read.GetError();
    if (const auto contradiction = FindContradiction(saved)) return kBotFormat.Damaged(*contradiction);
    return saved;
}

}  // namespace wend::detail
