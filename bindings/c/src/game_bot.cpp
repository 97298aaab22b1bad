#include "game_bot.h"

#include "bot/bot_access.h"
#include "wend/bot/saving.h"

namespace wend::c {

static_assert(static_cast<int>(BotEventKind::Arrived) == WEND_EVENT_PATH_ENDED &&
              static_cast<int>(BotEventKind::LinkExit) == WEND_EVENT_LINK_LEFT);
static_assert(static_cast<int>(BotState::OffMesh) == WEND_BOT_OFF_MESH);
static_assert(static_cast<int>(NavigatorState::Failed) == WEND_TRIP_FAILED);

GameBot::GameBot(const Bot& bot, WendBot handle, std::uint64_t userValue, DatabaseObject& home, EventLog& log)
    : navigator_(bot), handle_(handle), userValue_(userValue), home_(&home), log_(&log) {
    // BotSignals would cost ten signals a bot. This pointer owns nothing: the bot is removed before its
    // listener goes, and no event of a removed bot is told.
    detail::BotRecord& record = *detail::RecordOf(bot);
    record.detail->listener = {std::shared_ptr<void>(), this};
    record.hasListener = true;
    navigator_.SetOnFinished([this](Navigator& /*navigator*/) {
        WendEvent event = NewEvent(WEND_EVENT_TRIP_ENDED, GetBot().GetPosition());
        event.result = GetTripResult();
        Tell(event);
    });
}

WendEvent GameBot::NewEvent(WendEventKind kind, Vec3f position) const {
    return {.kind = kind, .bot = handle_, .userValue = userValue_, .position = ToC(position)};
}

WendResult GameBot::GetTripResult() const {
    const WendResult failure = ToResult(navigator_.GetFailure());
    return failure == WEND_OK && navigator_.IsPartial() ? WEND_PARTIAL : failure;
}

WendBotStatus GameBot::GetStatus() const {
    const Bot& bot = GetBot();
    const BotOutput output = bot.GetOutput();
    const PathProgress progress = bot.GetProgress();
    const LinkTraversal crossing = bot.CurrentLinkTraversal().value_or(LinkTraversal());
    return {.state = static_cast<WendBotState>(output.state),
            .tripState = static_cast<WendTripState>(navigator_.GetState()),
            .tripResult = GetTripResult(),
            .position = ToC(bot.GetPosition()),
            .velocity = ToC(output.velocity),
            .facing = ToC(output.facing),
            .remainingDistance = progress.remainingDistance,
            .shortBy = navigator_.GetShortBy(),
            .nextPoint = static_cast<std::uint32_t>(progress.nextPoint),
            .traversal = ToC(crossing.kind),
            .linkFrom = ToC(crossing.enterPosition),
            .linkTo = ToC(crossing.exitPosition),
            .link = HandleOf(crossing.link),
            .userValue = userValue_,
            .tag = ToC(bot.GetNavTag())};
}

void GameBot::Notify(const BotEvent& event) {
    WendEvent told = NewEvent(static_cast<WendEventKind>(event.kind), event.position);
    if (event.kind == BotEventKind::PathFound || event.kind == BotEventKind::PathFailed) {
        // The navigator reports the search, so this one means what it does for a trip.
        told.result = event.result == PathResult::InvalidInput ? ToResult(NavigationFailure::InvalidInput)
                                                               : ToResult(event.result);
    }
    told.cost = event.cost;
    told.link = HandleOf(event.traversal.link);
    told.linkFrom = ToC(event.traversal.enterPosition);
    told.linkTo = ToC(event.traversal.exitPosition);
    told.traversal = ToC(event.traversal.kind);
    told.isAborted = ToC(event.isAborted);
    told.tag = ToC(event.tag);
    log_->Add(told);
}

void GameBot::Tell(const WendEvent& event) {
    // Navigators run after the world has told the bots' events, so what they cause would wait for an update.
    detail::BotRecord& record = *detail::RecordOf(GetBot());
    for (const BotEvent& cause : record.detail->events) Notify(cause);
    record.detail->events.clear();
    record.hasEvents = false;
    log_->Add(event);
}

void GameBot::SetStopsAt(const char* label, bool stops) {
    Navigator::StepHandler handler;
    if (stops)
        handler = [this](Navigator& /*navigator*/, const PathStep& step, float elapsed) {
            return Handle(step, elapsed);
        };
    navigator_.SetHandler(label, std::move(handler));
}

StepOutcome GameBot::Handle(const PathStep& step, float elapsed) {
    // A question stands while the bot waits, update after update. An answer also outlasts a new plan that
    // keeps the bot at the step, which is when the navigator's clock for the step runs on.
    const bool hasWaited =
        step_ && step_->update + 1 == log_->GetUpdate() && (elapsed > 0 || step_->subject == step.subject);
    const bool isAnswered = step_ && step_->answer != StepOutcome::Working && elapsed > 0;
    if (!hasWaited && !isAnswered) {
        step_ = {step.subject};
        WendEvent event = NewEvent(WEND_EVENT_STEP_REACHED, step.subject.place);
        event.link = HandleOf(step.subject.link);
        event.volume = ToHandle<WendVolume>(home_->bits, Kind::Volume, step.subject.volume);
        event.tag = {.name = "", .label = step.label.c_str(), .smartObjectId = step.subject.smartObjectId};
        Tell(event);
    }
    step_->update = log_->GetUpdate();
    const StepOutcome answer = step_->answer;
    if (answer != StepOutcome::Working) step_.reset();
    return answer;
}

WendResult GameBot::AnswerStep(bool mayPass) {
    if (!step_ || navigator_.GetState() != NavigatorState::Handling)
        return Fail(WEND_ERROR_WRONG_STATE, {"the bot is not waiting at a step"});
    step_->answer = mayPass ? StepOutcome::Done : StepOutcome::Refused;
    return WEND_OK;
}

void GameBot::Stop() {
    navigator_.Stop();
    step_.reset();
}

WendResult GameBot::Restore(std::span<const std::byte> bytes) {
    WEND_TRY(Report(RestoreBot(navigator_, bytes)));
    step_.reset();
    return WEND_OK;
}

}  // namespace wend::c
