#include "wend/bot/navigator.h"

#include <numbers>

#include "bot/bot_access.h"
#include "core/maths/elementary.h"
#include "core/maths/standard_floats.h"
#include "navigator/trip.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace {

Status CheckOrder(const detail::Trip& trip, Vec3f goal) {
    if (!trip.bot) return Error{ErrorCode::StaleId, "the navigator has no bot, or its bot has been removed"};
    if (trip.bot.GetController() != &trip)
        return Error{ErrorCode::WrongState, "another controller has taken the bot over"};
    if (!detail::IsInRange(goal)) return Error{ErrorCode::InvalidArgument, "the goal is NaN or out of range"};
    return {};
}

}  // namespace

const char* ToString(NavigatorState state) {
    switch (state) {
        case NavigatorState::Idle: return "idle";
        case NavigatorState::Planning: return "planning";
        case NavigatorState::Moving: return "moving";
        case NavigatorState::Handling: return "handling";
        case NavigatorState::WaitingForRoute: return "waiting_for_route";
        case NavigatorState::Arrived: return "arrived";
        case NavigatorState::Failed: return "failed";
    }
    return "unknown";
}

Navigator::Navigator(const Bot& bot) : trip_(detail::MakeShared<detail::Trip>(bot)) {
    trip_->self = trip_;
    trip_->owner = this;
}

Navigator::Navigator(Navigator&& other) noexcept : Navigator() {
    Swap(other);
}

Navigator& Navigator::operator=(Navigator&& other) noexcept {
    Navigator(std::move(other)).Swap(*this);
    return *this;
}

void Navigator::Swap(Navigator& other) {
    trip_.swap(other.trip_);
    trip_->owner = this;
    other.trip_->owner = &other;
}

Navigator::~Navigator() {
    trip_->Release();
}

Status Navigator::MoveTo(Vec3f goal) {
    const detail::StandardFloats floats;
    if (Status status = CheckOrder(*trip_, goal); !status) return status;
    trip_->Begin({.goal = goal});
    return {};
}

Status Navigator::MoveTo(Target target, float reach) {
    const detail::StandardFloats floats;
    if (!(reach >= 0)) return Error{ErrorCode::InvalidArgument, "the reach is negative or NaN"};
    const std::shared_ptr<detail::Trip> trip = trip_;  // The target may destroy this navigator.
    const std::optional<Vec3f> goal = target ? target() : std::nullopt;
    if (!goal) return Error{ErrorCode::InvalidArgument, "the target has no position"};
    if (Status status = CheckOrder(*trip, *goal); !status) return status;
    trip->Begin({*goal, detail::MakeShared<Target>(std::move(target)), reach});
    return {};
}

Status Navigator::Follow(Leader leader, Vec2f offset) {
    const detail::StandardFloats floats;
    if (!detail::IsInRange(Vec3f{offset.x, 0, offset.z}))
        return Error{ErrorCode::InvalidArgument, "the offset is NaN or out of range"};
    const std::shared_ptr<detail::Trip> trip = trip_;  // The leader may destroy this navigator.
    const std::optional<Pose> pose = leader ? leader() : std::nullopt;
    if (!detail::IsSound(pose))
        return Error{ErrorCode::InvalidArgument, "the leader or target has no position and facing in range"};
    if (Status status = CheckOrder(*trip, pose->position); !status) return status;
    trip->BeginAtPlace(detail::MakeShared<Leader>(std::move(leader)), *pose, offset);
    return {};
}

Status Navigator::Surround(Target target, float radius, std::uint32_t index, std::uint32_t count) {
    const detail::StandardFloats floats;
    if (!detail::IsSoundSize(radius))
        return Error{ErrorCode::InvalidArgument, "the radius is negative, NaN or out of range"};
    if (index >= count)
        return Error{ErrorCode::InvalidArgument, "the index is not below the count of places"};
    const double angle = 2 * std::numbers::pi * index / count;
    const auto centre = [target = std::move(target)]() -> std::optional<Pose> {
        const std::optional<Vec3f> position = target ? target() : std::nullopt;
        return position ? std::optional(Pose{*position, {1, 0, 0}}) : std::nullopt;
    };
    return Follow(centre, (detail::Vec2d{detail::Cos(angle), detail::Sin(angle)} * radius).Narrow());
}

void Navigator::Replan() {
    const detail::StandardFloats floats;
    trip_->Replan();
}

void Navigator::Stop() {
    const detail::StandardFloats floats;
    trip_->End(NavigatorState::Idle);
}

Status Navigator::Close(const PathStep& step, float seconds) {
    const detail::StandardFloats floats;
    if (step.label.empty()) return Error{ErrorCode::InvalidArgument, "only a labelled step can be closed"};
    if (!(seconds >= 0))
        return Error{ErrorCode::InvalidArgument, "the time to close a step for is negative or NaN"};
    if (Status status = CheckOrder(*trip_, {}); !status) return status;
    if (const detail::Mesh* mesh = detail::RulesOf(trip_->bot).mesh) {
        const StepSubject& door = step.subject;
        if (detail::IsForeign(door.volume, mesh->owner) || detail::IsForeign(door.patch, mesh->owner) ||
            detail::IsForeign(door.link, mesh->owner))
            return Error{ErrorCode::StaleId, "the step is from another database than the bot's"};
    }
    trip_->Close(step.subject, seconds);
    return {};
}

Status Navigator::SetSettings(const NavigatorSettings& settings) {
    const detail::StandardFloats floats;
    for (const auto& [name, value] : {std::pair{"resampleSpacing", settings.resampleSpacing},
                                      {"stopBefore", settings.stopBefore},
                                      {"simplifyAngle", settings.simplifyAngle},
                                      {"closest", settings.closest},
                                      {"replanInterval", settings.replanInterval},
                                      {"goalSlack", settings.goalSlack},
                                      {"waitForRoute", settings.waitForRoute},
                                      {"waitForSector", settings.waitForSector},
                                      {"closeSeconds", settings.closeSeconds},
                                      {"replanForGain", settings.replanForGain}}) {
        if (!(value >= 0))
            return Error{ErrorCode::InvalidArgument, std::string(name) + " is negative or NaN"};
    }
    trip_->SetSettings(settings);
    return {};
}

NavigatorState Navigator::GetState() const {
    return trip_->GetReportedState();
}

NavigationFailure Navigator::GetFailure() const {
    return trip_->GetStatus().failure;
}

const std::string& Navigator::GetReason() const {
    return trip_->GetStatus().reason;
}

bool Navigator::IsPartial() const {
    const detail::StandardFloats floats;
    return floats.Settled(trip_->GetRoute().IsPartial() || GetShortBy() > 0);
}

float Navigator::GetShortBy() const {
    const detail::StandardFloats floats;
    return floats.Settled(trip_->GetShortBy());
}

std::span<const PathStep> Navigator::GetSteps() const {
    return trip_->GetRoute().steps;
}

std::uint32_t Navigator::GetReplanCount() const {
    return trip_->GetPlanning().count > 0 ? trip_->GetPlanning().count - 1 : 0;
}

const Bot& Navigator::GetBot() const {
    return trip_->bot;
}

void Navigator::SetHandler(const std::string& label, StepHandler handler) {
    const detail::StandardFloats floats;
    trip_->SetHandler(label, std::move(handler));
}

const Navigator::StepHandler* Navigator::GetHandler(const std::string& label) const {
    const auto entry = trip_->GetErrands().handlers.find(label);
    return entry != trip_->GetErrands().handlers.end() ? entry->second.get() : nullptr;
}

void Navigator::SetOnFinished(FinishHandler onFinished) {
    trip_->onFinished = detail::MakeShared<FinishHandler>(std::move(onFinished));
}

const Navigator::FinishHandler* Navigator::GetOnFinished() const {
    return trip_->onFinished.get();
}

void Navigator::SetPlanner(std::unique_ptr<IPlanner> planner) {
    trip_->SetPlanner(std::move(planner));
}

IPlanner& Navigator::GetPlanner() const {
    return *trip_->GetPlanning().planner;
}

const NavigatorSettings& Navigator::GetSettings() const {
    return trip_->GetSettings();
}

}  // namespace wend
