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
        log_->Add(event);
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
    if (event.kind == BotEventKind::PathFound || event.kind == BotEventKind::PathFailed)
        told.result = ToResult(event.result);
    told.cost = event.cost;
    told.link = HandleOf(event.traversal.link);
    told.linkFrom = ToC(event.traversal.enterPosition);
    told.linkTo = ToC(event.traversal.exitPosition);
    told.traversal = ToC(event.traversal.kind);
    told.isAborted = ToC(event.isAborted);
    told.tag = ToC(event.tag);
    log_->Add(told);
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
    // The navigator's clock for a step starts again when it comes to another, and only then.
    if (step_ && elapsed > 0 && elapsed >= step_->elapsed) {
        step_->elapsed = elapsed;
    } else if (!step_ || step_->subject != step.subject || step_->elapsed > 0) {
        step_ = {step.subject, elapsed};
        WendEvent event = NewEvent(WEND_EVENT_STEP_REACHED, step.subject.place);
        event.link = HandleOf(step.subject.link);
        event.volume = ToHandle<WendVolume>(home_->bits, Kind::Volume, step.subject.volume);
        event.tag = {.name = "", .label = step.label.c_str(), .smartObjectId = step.subject.smartObjectId};
        log_->Add(event);
    }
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
