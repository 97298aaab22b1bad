#include "debug/replay/bot_story.h"

#include <algorithm>
#include <utility>

#include "bot/bot_access.h"
#include "debug/replay/route_text.h"
#include "navigator/trip.h"

namespace wend::detail {
namespace {

/// The triangles of a path's points change with edits that leave the route as it is.
bool IsSameRoute(const Path& a, const Path& b) {
    return std::ranges::equal(a.Points(), b.Points(), {}, &PathPoint::position, &PathPoint::position);
}

const Drive* DriveOf(const Bot& bot) {
    return RecordOf(bot)->isVehicle ? RecordOf(bot)->detail->drive.get() : nullptr;
}

/// Whether its route is one that is laid anew in each update, or that it only brakes along.
bool HasPassingRoute(const Bot& bot) {
    const Trip* trip = Trip::Of(bot);
    const Drive* drive = DriveOf(bot);
    return (trip != nullptr && trip->GetRoute().end == RouteEnd::Ahead) ||
           (drive != nullptr && drive->stage == Drive::Stage::Loose);
}

}  // namespace

BotStory::BotStory(double time, const Bot& bot)
    : track_(time, bot.GetPosition()), log_(RecordOf(bot)->detail->log) {}

void BotStory::Record(const ReplayFrame& frame, const Bot& bot, std::size_t view, std::string_view caption) {
    now_ = frame.time;
    track_.Record(now_, bot.GetPosition());
    RecordGuise(bot, view);
    RecordSetbacks(frame, bot);
    RecordGoal(bot);
    RecordRoute(frame, bot);
    RecordState(bot, caption);
    log_ = RecordOf(bot)->detail->log;
}

bool BotStory::HasHappened(const Bot& bot, BotEventKind kind) const {
    return RecordOf(bot)->detail->log.Count(kind) != log_.Count(kind);
}

JsonObject BotStory::BeginEvent(const char* kind, std::string_view text) const {
    return JsonObject().Time("time", now_).Text("kind", kind).Text("text", text);
}

void BotStory::RecordGuise(const Bot& bot, std::size_t view) {
    const Body body = bot.GetBody();
    if (std::exchange(guise_, std::pair(body, view)) == guise_) return;
    causeOfNextPlan_ = "its body or profile had changed";
    guises_.Add(JsonObject()
                    .Time("time", now_)
                    .Number("view", static_cast<double>(view))
                    .Number("radius", body.radius)
                    .Number("height", body.height)
                    .ToString());
}

void BotStory::RecordGoal(const Bot& bot) {
    constexpr float kNoticeable = 0.03F;
    const std::optional<Vec3f> goal = GoalOf(bot);
    if (goal && goal_ ? Distance(*goal, *goal_) < kNoticeable : goal == goal_) return;
    const Trip* trip = Trip::Of(bot);
    const bool hasMoved = goal_ && trip != nullptr && (trip->GetOrder().target || trip->GetOrder().leader);
    causeOfNextPlan_ = hasMoved ? "its goal had moved" : "it got a new goal";
    goal_ = goal;
    if (!goal) stuckAt_.reset();
    // A trip may be over by the frame in which it begins.
    if (!hasMoved && goal && plight_.HasArrived()) plight_ = {Plight::Kind::Planning};
    JsonObject entry = JsonObject().Time("time", now_);
    goals_.Add((goal ? entry.Place("at", *goal) : entry).ToString());
}

void BotStory::RecordSetbacks(const ReplayFrame& frame, const Bot& bot) {
    if (HasHappened(bot, BotEventKind::CostChanged)) {
        events_.Add(BeginEvent("dearer", "the rest of its route costs more than it did").ToString());
        causeOfNextPlan_ = "its route had become dearer";
    }
    if (HasHappened(bot, BotEventKind::Stuck)) {
        events_.Add(BeginEvent("stuck", ExplainPlight(bot, {Plight::Kind::Stuck})).ToString());
        causeOfNextPlan_ = "it was stuck";
        stuckAt_ = bot.GetPosition();
    }
    if (HasHappened(bot, BotEventKind::Blocked)) {
        const EventLog::Obstruction& obstruction = RecordOf(bot)->detail->log.GetObstruction();
        events_.Add(BeginEvent("blocked", "")
                        .Place("at", obstruction.place)
                        .Number("tag", frame.tags.Find(obstruction.tagHash))
                        .Number("link", frame.things.NumberOf(obstruction.link))
                        .ToString());
        causeOfNextPlan_ = "its route was blocked";
    }
}

void BotStory::RecordRoute(const ReplayFrame& frame, const Bot& bot) {
    bot.GetCurve().ToPath(outline_);
    const Path& path = outline_.IsEmpty() ? bot.GetPath() : outline_;
    const bool isNew = !IsSameRoute(path, path_) || HasHappened(bot, BotEventKind::PathFound);
    const std::pair pricing(frame.epoch, RecordOf(bot)->survey.count);
    if (std::exchange(pricedFor_, pricing) == pricing && !isNew) return;
    if (path.IsEmpty() && !isNew) return;
    std::string pieces = DescribePieces(bot.GetDatabase(), RulesOf(bot), path, frame.tags).ToString();
    if (!isNew && pieces == pieces_) return;
    pieces_ = std::move(pieces);
    if (isNew) {
        path_ = path;
        plannedAt_ = now_;
        const bool isAfterEdit = std::exchange(plannedEpoch_, frame.epoch) != frame.epoch;
        if (!path.IsEmpty() && !HasPassingRoute(bot)) RecordPlan(bot, isAfterEdit);
    }
    routes_.Add(JsonObject().Time("time", now_).Time("planned", plannedAt_).Raw("route", pieces_).ToString());
}

void BotStory::RecordPlan(const Bot& bot, bool isAfterEdit) {
    const auto cause = [&] {
        const Drive* drive = DriveOf(bot);
        if (drive != nullptr && drive->stage == Drive::Stage::GivingWay) return "it gives way to another";
        if (causeOfNextPlan_ != nullptr) return std::exchange(causeOfNextPlan_, nullptr);
        if (plight_.kind == Plight::Kind::NoRoute) return "a way had opened";
        if (plight_.kind == Plight::Kind::WaitsForHandler) return "a handler had refused it";
        const bool wasSearch = HasHappened(bot, BotEventKind::PathFound);
        if (!wasSearch && drive != nullptr) return "others or its own course called for another curve";
        if (!wasSearch)
            return Trip::Of(bot) != nullptr ? "it goes round a long queue" : "it was given a path";
        return isAfterEdit ? "the world or its rules had changed" : "it was asked to plan again";
    };
    events_.Add(BeginEvent("planned", cause()).ToString());
}

void BotStory::RecordState(const Bot& bot, std::string_view caption) {
    Plight plight = PlightOf(bot);
    const bool isTrying = plight.kind == Plight::Kind::OnItsWay || plight.kind == Plight::Kind::Planning;
    if (stuckAt_ && Distance(*stuckAt_, bot.GetPosition()) > 2 * bot.GetBody().radius) stuckAt_.reset();
    if (stuckAt_ && isTrying) plight = {Plight::Kind::Stuck};
    const bool hadReachedGoal =
        plight_.kind == Plight::Kind::Arrived || plight_.kind == Plight::Kind::MakesWay;
    if (hadReachedGoal && plight.kind == Plight::Kind::ShortForOthers) plight = {Plight::Kind::MakesWay};
    const char* ownState = plight.kind == Plight::Kind::Stuck ? ToString(BotState::Stuck) : NameState(bot);
    const std::string_view state = caption.empty() ? ownState : caption;
    if (state == state_ && plight == plight_) return;

    const std::string cause = ExplainPlight(bot, plight);
    const bool isNews = plight != plight_ && !(hadReachedGoal && plight.HasArrived());
    if (isNews && plight.kind == Plight::Kind::NoRoute) causeOfNextPlan_ = nullptr;
    if (isNews && plight.NameEvent() != nullptr)
        events_.Add(BeginEvent(plight.NameEvent(), cause).ToString());
    state_ = state;
    plight_ = plight;
    JsonObject entry =
        JsonObject().Time("time", now_).Text("text", state).Text("outcome", plight.NameOutcome());
    states_.Add((cause.empty() ? entry : entry.Text("cause", cause)).ToString());
}

std::size_t BotStory::ByteCount() const {
    return track_.ByteCount() + guises_.ByteCount() + goals_.ByteCount() + states_.ByteCount() +
           routes_.ByteCount() + events_.ByteCount();
}

void BotStory::Tell(JsonObject& news) const {
    track_.Tell(news);
    news.List("guises", guises_)
        .List("goals", goals_)
        .List("states", states_)
        .List("routes", routes_)
        .List("events", events_);
}

void BotStory::Forget() {
    track_.Forget();
    for (JsonList* list : {&guises_, &goals_, &states_, &routes_, &events_}) list->Clear();
}

}  // namespace wend::detail
