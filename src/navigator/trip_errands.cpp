// The stops that a Trip makes for its handlers.
#include <algorithm>
#include <utility>

#include "core/describe_place.h"
#include "navigator/plan_failure.h"
#include "navigator/trip.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

void Trip::SetHandler(const std::string& label, Navigator::StepHandler handler) {
    errands_.handlers.erase(label);
    if (handler && !label.empty())
        errands_.handlers[label] = MakeShared<Navigator::StepHandler>(std::move(handler));
    if (status_.state == NavigatorState::Moving && !bot.GetProgress().isAtHoldPoint)
        HoldAtNextHandledStep(bot.GetProgress().nextPoint);
}

void Trip::ForgetErrands() {
    errands_.refusals.clear();
    errands_.current.reset();
}

void Trip::LeaveErrandBehind() {
    constexpr float kLeftBehind = 2;
    if (errands_.current &&
        Distance(errands_.current->stop, bot.GetPosition()) > settings_.stopBefore + kLeftBehind)
        errands_.current.reset();
}

bool Trip::IsErrand(const PathStep& step) const {
    return errands_.current && errands_.current->label == step.label &&
           IsSame(errands_.current->subject, step.subject);
}

void Trip::RunHandler() {
    if (status_.state != NavigatorState::Handling) return;
    const std::size_t index = bot.GetHoldPoint() ? errands_.heldFor : route_.steps.size();
    if (index >= route_.steps.size()) {
        // The game has teleported or stopped the bot.
        Enter(NavigatorState::Moving);
        return;
    }
    const PathStep step = route_.steps[index];
    if (!IsErrand(step) || errands_.current->isDone)
        errands_.current = {step.subject, step.label, step.position, clock_.now};

    const std::uint32_t order = status_.endCount;
    const auto entry = errands_.handlers.find(step.label);
    const std::shared_ptr<Navigator::StepHandler> handler =
        entry != errands_.handlers.end() ? entry->second : nullptr;
    const StepOutcome outcome =
        handler ? (*handler)(*owner, step, static_cast<float>(clock_.now - errands_.current->begunAt))
                : StepOutcome::Done;
    if (order != status_.endCount || outcome == StepOutcome::Working) return;

    if (outcome == StepOutcome::Refused) {
        NoteRefusal(step);
    } else if (status_.state == NavigatorState::Handling) {
        errands_.current->isDone = true;
        Enter(NavigatorState::Moving);
        HoldAtNextHandledStep(index + 1);
    }
}

void Trip::NoteRefusal(const PathStep& step) {
    errands_.current.reset();
    errands_.refusedAt = step;
    if (!IsClosed(step.subject)) CloseUntil(step.subject, clock_.now + settings_.closeSeconds);
    PlanAtOnce();
    errands_.refusals.push_back(step.subject);
    const auto count = std::ranges::count_if(
        errands_.refusals, [&](const StepSubject& other) { return IsSame(other, step.subject); });
    if (static_cast<std::size_t>(count) > settings_.maxRetries) {
        Fail(NavigationFailure::Closed,
             "'" + step.label + "' at " + DescribePlace(step.subject.place) + " keeps refusing the bot");
    }
}

void Trip::HoldOnNewRoute(std::size_t escapeEdges) {
    // A bot that plans between its stop and the door has dealt with that door already.
    const auto labelled =
        std::ranges::find_if(route_.steps, [](const PathStep& step) { return !step.label.empty(); });
    const bool isDealtWith =
        labelled != route_.steps.end() && IsErrand(*labelled) && errands_.current->isDone;
    // Nor does it ask a door that it is being led out of.
    const bool isLeaving = labelled - route_.steps.begin() < static_cast<std::ptrdiff_t>(escapeEdges) &&
                           IsClosed(labelled->subject);
    HoldAtNextHandledStep(
        isDealtWith || isLeaving ? static_cast<std::size_t>(labelled - route_.steps.begin()) + 1 : 0);
}

void Trip::HoldAtNextHandledStep(std::size_t first) {
    const std::span<const PathPoint> points = bot.GetPath().Points();
    const auto isInAir = [&](std::size_t index) {
        return index > 0 && points[index].link && points[index - 1].link && !points[index].triangle;
    };
    std::optional<std::size_t> hold;
    for (std::size_t index = first; !hold && index < std::min(route_.steps.size(), points.size()); ++index) {
        if (!errands_.handlers.contains(route_.steps[index].label)) continue;
        // It cannot wait in the air, so it asks before it leaves the ground.
        std::size_t ground = index;
        while (isInAir(ground)) --ground;
        if (ground >= bot.GetProgress().nextPoint) hold = ground;
        errands_.heldFor = index;
    }
    static_cast<void>(bot.SetHoldPoint(hold));
    const bool isNewDoor = hold && !route_.steps[errands_.heldFor].subject.link &&
                           !(IsErrand(route_.steps[errands_.heldFor]) && errands_.current->isDone);
    Await(isNewDoor ? std::optional(route_.steps[errands_.heldFor].subject) : std::nullopt);
}

}  // namespace wend::detail
