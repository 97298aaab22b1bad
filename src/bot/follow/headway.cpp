#include "bot/follow/headway.h"

#include <algorithm>

#include "bot/follow/placement.h"

namespace wend::detail {
namespace {

using Trend = Headway::Trend;
using Verdict = Headway::Verdict;

float LeastGain(const BotRecord& bot) {
    const float radius = bot.settings.radius;
    return radius > 0
               ? std::clamp(radius / 4, ExactReach(bot), std::max(kCrowd.progressMetres, ExactReach(bot)))
               : kCrowd.progressMetres;
}

float Setback(const BotRecord& bot) {
    return LeastGain(bot) + bot.settings.radius;
}

/// Whether the bot has got further. Gaining a quarter of what it could in the time is always enough.
bool HasGained(BotRecord& bot, bool isWaiting) {
    Headway& headway = bot.headway;
    const float left = bot.RemainingInPlan();
    const float wanted =
        bot.encounter.arrivals >= Arrivals::WithItsGoal ? bot.settings.radius : LeastGain(bot);
    const float gain = std::min(wanted, 0.25F * bot.settings.maxSpeed * bot.follower.stuckSeconds);
    if (left <= headway.mark - gain) {
        headway.mark = left;
        const bool isNewGround = left <= headway.best - gain / 2;
        headway.best = std::min(headway.best, left);
        if (isNewGround) headway.lapses = 0;
        headway.trend = isNewGround ? Trend::Gaining : Trend::Recovering;
        return true;
    }
    const float setback = Setback(bot);
    if (left <= headway.mark + setback) return false;
    // Making way for those who get on is no fault of its own, however often it happens.
    if (isWaiting || headway.trend == Trend::Gaining) headway.trend = Trend::SetBack;
    if (headway.trend == Trend::SetBack) {
        headway.mark = left - setback;
    } else {
        headway.trend = Trend::Pacing;
        headway.mark = headway.best;
    }
    return false;
}

}  // namespace

void ResetHeadway(BotRecord& bot) {
    const float left = bot.RemainingInPlan();
    bot.headway = {left, left};
}

void CarryHeadwayOver(BotRecord& bot, float leftBefore) {
    Headway& headway = bot.headway;
    const float change = bot.RemainingInPlan() - leftBefore;
    headway.best += change;
    headway.mark += change;
    if (headway.verdict != Verdict::Stuck) return;
    // It gets a new chance, but those who wait for it have waited all the same.
    const float left = bot.RemainingInPlan();
    // On the same way as before, the ground that it has paced is no more new than it was.
    const bool pacesOn = std::fabs(change) < Setback(bot) &&
                         (headway.trend == Trend::Pacing || left - headway.best < 2 * Setback(bot));
    headway = {.best = headway.lapses > 0 || pacesOn ? headway.best : left,
               .mark = pacesOn ? std::min(headway.best, left) : left,
               .stillSeconds = headway.stillSeconds,
               .lapses = headway.lapses,
               .trend = pacesOn ? Trend::Pacing : Trend::Gaining};
}

void WatchHeadway(BotRecord& bot, float seconds) {
    Headway& headway = bot.headway;
    const float othersStill = std::min(bot.encounter.leadersStill, bot.turn.holdersStill);
    const float patience = bot.follower.stuckSeconds;
    if (HasGained(bot, othersStill < LapseSeconds(bot))) {
        headway.stillSeconds = 0;
        if (!headway.GoesInCircles()) {
            headway.stalledSeconds = 0;
            headway.verdict = Verdict::Moving;
            return;
        }
    }
    headway.stalledSeconds += seconds;
    headway.stillSeconds = std::min(headway.stillSeconds, othersStill) + seconds;
    // A queue stands still for a while when a turn lapses, before it is known whether that helps.
    const float allowance = othersStill != HUGE_VALF || bot.encounter.hasCompany ? LapseSeconds(bot) : 0;
    const bool isSettling = bot.encounter.arrivals >= Arrivals::WithItsGoal ||
                            (bot.encounter.arrivals != Arrivals::None &&
                             headway.stalledSeconds < kCrowd.crowdedOutSeconds + 2 * seconds);
    const bool isQueueStill = headway.GoesInCircles() || headway.stillSeconds - allowance >= patience;
    if (!isSettling && isQueueStill && headway.stalledSeconds >= patience) {
        if (std::exchange(headway.verdict, Verdict::Stuck) != Verdict::Stuck) bot.Raise(BotEventKind::Stuck);
    } else if ((isSettling || othersStill < patience) && headway.stalledSeconds >= kCrowd.waitingSeconds) {
        headway.verdict = Verdict::Queuing;
    }
}

void WatchStandstill(BotRecord& bot, bool hasMoved, float seconds) {
    bot.headway.stillSeconds = hasMoved ? 0 : bot.headway.stillSeconds + seconds;
}

}  // namespace wend::detail
