#include "debug/replay/bot_story.h"

#include <utility>

#include "bot/bot_access.h"
#include "core/describe_place.h"
#include "navigator/trip.h"

namespace wend::detail {
namespace {

std::uint32_t CountFinishes(const Bot& bot) {
    const Trip* trip = Trip::Of(bot);
    return trip != nullptr ? trip->GetStatus().finish.count : 0;
}

bool AreAlike(const std::optional<Vec3f>& a, const std::optional<Vec3f>& b) {
    constexpr float kNoticeable = 0.03F;
    return a && b ? Distance(*a, *b) < kNoticeable : a == b;
}

}  // namespace

// If the bot has been stopped, its last trip counts even if that ended before this frame.
BotStory::BotStory(double time, const Bot& bot)
    : track_(time, bot.GetPosition()),
      now_(time),
      log_(RecordOf(bot)->detail->log),
      finishCount_(HasTrip(bot) ? CountFinishes(bot) : 0) {}

// Of the causes of a plan, those that are recorded later win.
void BotStory::Record(const ReplayFrame& frame, const Bot& bot, std::size_t view, std::string_view caption) {
    RecordPosition(frame.time, bot);
    RecordSetbacks(frame, bot);
    if (const std::optional<Ending> ending = FindEnding(bot)) {
        // One that has waited for a route in vain has been told of already.
        const bool isNews = ending->plight != plight_ || !AreAlike(ending->goal, goalOfPlight_);
        Enter(*ending, ending->plight.HasArrived() ? "arrived" : "failed", isNews);
    }
    RecordGoal(bot);
    RecordGuise(frame, bot, view);
    if (routes_.Record(frame, bot, HasHappened(bot, BotEventKind::PathFound))) RecordPlan(frame, bot);
    RecordState(bot, caption);
    log_ = RecordOf(bot)->detail->log;
    finishCount_ = CountFinishes(bot);
}

bool BotStory::HasHappened(const Bot& bot, BotEventKind kind) const {
    return RecordOf(bot)->detail->log.Count(kind) != log_.Count(kind);
}

JsonObject BotStory::BeginEvent(const char* kind, std::string_view text) const {
    return JsonObject().Time("time", now_).Text("kind", kind).Text("text", text);
}

void BotStory::RecordPosition(double time, const Bot& bot) {
    const double furthest = 1 + 2 * bot.GetSettings().maxSpeed * (time - std::exchange(now_, time));
    const Vec3f from = track_.GetPosition();
    track_.Record(time, bot.GetPosition());
    if (Distance(from, track_.GetPosition()) <= furthest || bot.IsTraversingLink() ||
        HasHappened(bot, BotEventKind::LinkExit))
        return;
    events_.Add(BeginEvent("moved", "the game put it from " + DescribePlace(from) + " to " +
                                        DescribePlace(bot.GetPosition()))
                    .ToString());
    causeOfNextPlan_ = "the game had moved it";
}

void BotStory::RecordGuise(const ReplayFrame& frame, const Bot& bot, std::size_t view) {
    JsonList closed;
    for (const VolumeId volume : bot.GetClosedVolumes())
        closed.Add(std::to_string(frame.things.NumberOf(volume)));
    for (const LinkId link : bot.GetClosedLinks()) closed.Add(std::to_string(frame.things.NumberOf(link)));
    JsonObject guise = JsonObject().Raw("view", std::to_string(view)).List("closed", closed);
    guise.Number("radius", bot.GetBody().radius).Number("height", bot.GetBody().height);
    if (!bot.GetClosedPatches().empty())
        guise.Raw("closedPatches", std::to_string(bot.GetClosedPatches().size()));
    const std::string before = std::exchange(guise_, guise.ToString());
    if (before == guise_) return;
    if (!before.empty()) causeOfNextPlan_ = "its body, its profile or what is closed to it had changed";
    guises_.Add(guise.Time("time", now_).ToString());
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

std::optional<Ending> BotStory::FindEnding(const Bot& bot) const {
    // A new Navigator counts from zero again.
    if (CountFinishes(bot) != finishCount_ && CountFinishes(bot) != 0) return EndingOfTrip(bot);
    const bool hasArrived = HasHappened(bot, BotEventKind::Arrived);
    if (HasTrip(bot) || !(hasArrived || HasHappened(bot, BotEventKind::PathFailed))) return {};
    return EndingOfBotAlone(bot, hasArrived, goal_);
}

void BotStory::RecordGoal(const Bot& bot) {
    const std::optional<Vec3f> goal = GoalOf(bot);
    if (AreAlike(goal, goal_)) return;
    const Trip* trip = Trip::Of(bot);
    const bool hasMoved = goal_ && trip != nullptr && (trip->GetOrder().target || trip->GetOrder().leader);
    causeOfNextPlan_ = hasMoved ? "its goal had moved" : "it got a new goal";
    goal_ = goal;
    if (!goal) stuckAt_.reset();
    JsonObject entry = JsonObject().Time("time", now_);
    goals_.Add((goal ? entry.Place("at", *goal) : entry).ToString());
}

void BotStory::RecordPlan(const ReplayFrame& frame, const Bot& bot) {
    const Trip* trip = Trip::Of(bot);
    const Drive* drive = RecordOf(bot)->isVehicle ? RecordOf(bot)->detail->drive.get() : nullptr;
    // These routes are laid anew in each update, or only braked along.
    if (trip != nullptr && trip->GetRoute().end == RouteEnd::Ahead) return;
    if (drive != nullptr && drive->stage == Drive::Stage::Loose) return;

    const auto cause = [&] {
        constexpr double kLongestDelay = 2;
        if (drive != nullptr && drive->stage == Drive::Stage::GivingWay) return "it gives way to another";
        if (causeOfNextPlan_ != nullptr) return std::exchange(causeOfNextPlan_, nullptr);
        if (plight_.kind == Plight::Kind::NoRoute) return "a way had opened";
        const bool wasSearch = HasHappened(bot, BotEventKind::PathFound);
        if (!wasSearch && drive != nullptr) return "others or its own course called for another curve";
        if (!wasSearch) return HasTrip(bot) ? "it goes round a long queue" : "it was given a path";
        return now_ - frame.editedAt < kLongestDelay ? "the world had just changed"
                                                     : "it was asked to plan again";
    };
    events_.Add(BeginEvent("planned", cause()).ToString());
}

void BotStory::RecordState(const Bot& bot, std::string_view caption) {
    Plight plight = PlightOf(bot);
    if (stuckAt_ && Distance(*stuckAt_, bot.GetPosition()) > 2 * bot.GetBody().radius) stuckAt_.reset();
    if (stuckAt_ && plight.IsTrying()) plight = {Plight::Kind::Stuck};
    const bool hadReachedGoal =
        plight_.kind == Plight::Kind::Arrived || plight_.kind == Plight::Kind::MakesWay;
    if (hadReachedGoal && plight.kind == Plight::Kind::ShortForOthers) plight = {Plight::Kind::MakesWay};
    // A bot that has not moved since still counts as arrived at the goal before the one that it failed to
    // reach.
    const bool hasNoTripLeft =
        !state_.empty() && (plight_.kind == Plight::Kind::NoRoute || plight_.kind == Plight::Kind::NoGoal);
    if (hasNoTripLeft && plight.HasArrived() && !HasTrip(bot)) plight = {};
    const std::string_view state = caption.empty() ? NameState(bot, plight) : caption;

    const bool failsAnew = plight.kind == Plight::Kind::NoRoute &&
                           HasHappened(bot, BotEventKind::PathFailed) && !AreAlike(goal_, goalOfPlight_);
    if (state == state_ && plight == plight_ && !failsAnew) return;
    Enter({plight, ExplainPlight(bot, plight), goal_}, state,
          failsAnew || (plight != plight_ && !(hadReachedGoal && plight.HasArrived())));
}

void BotStory::Enter(const Ending& next, std::string_view state, bool isNews) {
    state_ = state;
    plight_ = next.plight;
    goalOfPlight_ = next.goal;
    JsonObject entry =
        JsonObject().Time("time", now_).Text("text", state).Text("outcome", plight_.NameOutcome());
    if (!next.cause.empty()) entry.Text("cause", next.cause);
    if (plight_.IsOfPlace()) entry.Flag("isOfPlace", true);
    if (isNews && plight_.NameEvent() != nullptr) {
        JsonObject event = BeginEvent(plight_.NameEvent(), next.cause);
        events_.Add((next.goal && plight_.HasArrived() ? event.Place("at", *next.goal) : event).ToString());
        entry.Flag("isNews", true);
    }
    states_.Add(entry.ToString());
    if (isNews && plight_.kind == Plight::Kind::NoRoute) causeOfNextPlan_ = nullptr;
}

std::size_t BotStory::ByteCount() const {
    return track_.ByteCount() + routes_.ByteCount() + guises_.ByteCount() + goals_.ByteCount() +
           states_.ByteCount() + events_.ByteCount();
}

void BotStory::Tell(JsonObject& news) const {
    track_.Tell(news);
    routes_.Tell(news);
    news.List("guises", guises_).List("goals", goals_).List("states", states_).List("events", events_);
}

void BotStory::Forget() {
    track_.Forget();
    routes_.Forget();
    for (JsonList* list : {&guises_, &goals_, &states_, &events_}) list->Clear();
}

}  // namespace wend::detail
