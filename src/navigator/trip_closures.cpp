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
    ChangeClosures(bot, [&](Closures& closures) { closures.Expire(RulesOf(bot).mesh, time); });
    return true;
}

void Trip::Await(const std::optional<StepSubject>& subject) {
    const Closures* closures = ClosuresOf(bot);
    if (!subject && (closures == nullptr || closures->WithAwaited() == nullptr)) return;
    ChangeClosures(bot, [&](Closures& changed) { changed.Await(RulesOf(bot).mesh, subject); });
}

bool Trip::MustBackOut() const {
    const BotRecord* record = RecordOf(bot);
    if (!errands_.refusedAt || record == nullptr || record->rules.closed == nullptr || record->isVehicle)
        return false;
    const Rules& rules = record->rules;
    if (rules.mesh == nullptr || route_.isOffMesh) return false;
    const Location ground = Hook(Live(*rules.mesh), SearchStart(*record).position, record->settings.hooking);
    const Footing footing = ground ? FindFooting(rules, ground) : Footing{};
    if (!ground || !rules.IsClosed(footing.face)) return false;
    const Face& face = rules.Layer().faces[footing.face];
    const StepSubject& door = errands_.refusedAt->subject;
    return door.volume
               ? std::ranges::count(rules.mesh->surfaces[face.surface].volumes, door.volume) != 0
               : IsSame(
                     door,
                     {ground.Position(), {}, {}, door.smartObjectId, rules.mesh->PatchOf(ground.triangle)});
}

Plan Trip::AfterBackingOut(Plan plan) const {
    Path path;
    path.Append({bot.GetPosition(), {}, {}, Distance(bot.GetPosition(), errands_.refusedAt->position)});
    for (const PathPoint& point : plan.path.Points()) path.Append(point);
    if (plan.path.IsEmpty()) path.Append({errands_.refusedAt->position});
    plan.path = std::move(path);
    ++plan.escapeEdges;
    return plan;
}

void Trip::Close(const StepSubject& subject, float seconds) {
    CloseUntil(subject, clock_.now + seconds);
    Wake();
    if (!IsActive()) return;
    const bool isOnRoute = std::ranges::any_of(route_.steps, [&](const PathStep& step) {
        return !step.label.empty() && IsSame(step.subject, subject);
    });
    if (isOnRoute || planning_.search != PlanSearch::None) PlanAtOnce();
}

}  // namespace wend::detail
