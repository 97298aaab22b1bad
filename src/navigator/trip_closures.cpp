// The doors and links that a Trip closes for its bot. The bot keeps them, in its one closed set.
#include <algorithm>

#include "bot/bot_access.h"
#include "navigator/trip.h"

namespace wend::detail {

bool Trip::IsSame(const StepSubject& a, const StepSubject& b) const {
    return IsSameSubject(RulesOf(bot).mesh, a, b);
}

bool Trip::HasClosedSteps() const {
    const Closures* closures = ClosuresOf(bot);
    return closures != nullptr && closures->StepCount() != 0;
}

bool Trip::IsClosed(const StepSubject& subject) const {
    return HasClosedSteps() && ClosuresOf(bot)->HasStep(RulesOf(bot).mesh, subject);
}

void Trip::CloseUntil(const StepSubject& subject, double until) {
    ChangeClosures(bot, [&](Closures& closures) { closures.CloseStep(RulesOf(bot).mesh, subject, until); });
}

bool Trip::Reopen(double time) {
    if (!HasClosedSteps() || !ClosuresOf(bot)->IsAnyStepDue(time)) return false;
    ChangeClosures(bot, [&](Closures& closures) { closures.Expire(time); });
    return true;
}

void Trip::Close(const StepSubject& subject, float seconds) {
    CloseUntil(subject, now_ + seconds);
    isCruising_ = false;
    if (!IsActive()) return;
    const bool isOnRoute = std::ranges::any_of(
        steps, [&](const PathStep& step) { return !step.label.empty() && IsSame(step.subject, subject); });
    if (isOnRoute || search_ != Search::None) PlanAtOnce();
}

}  // namespace wend::detail
