// How long a Trip bears with a bot that is stuck or off the mesh.
#include <utility>

#include "bot/bot_access.h"
#include "bot/follow/headway.h"
#include "bot/follow/pacing.h"
#include "core/describe_place.h"
#include "navigator/plan_failure.h"
#include "navigator/trip.h"
#include "walk/standing.h"

namespace wend::detail {
namespace {

/// For how long the game may have the bot off the mesh, beside the time in which it falls toward a floor.
constexpr double kLongestFlight = 3;

bool HasFloorBelow(const Bot& bot) {
    const Mesh* mesh = RulesOf(bot).mesh;
    return mesh != nullptr &&
           Hook(Live(*mesh), bot.GetPosition(), {0, 2 * kMaxCoordinate, bot.GetSettings().hooking.sideways});
}

NavigationFailure WhyOffMesh(const Bot& bot) {
    const Mesh* mesh = RulesOf(bot).mesh;
    return mesh != nullptr && IsTooTightAt(*mesh, bot.GetPosition(), bot.GetSettings().hooking)
               ? NavigationFailure::TooBig
               : NavigationFailure::StartOutside;
}

}  // namespace

void Trip::ForgetSetbacks() {
    setbacks_.stuckCount = 0;
    setbacks_.offMeshSince.reset();
}

bool Trip::MayYetLand() const {
    if (status_.failure != NavigationFailure::StartOutside || !planning_.asked.wasAloft) return false;
    // One that has landed is about to plan again.
    if (!IsAloft(bot)) return true;
    if (bot.GetUpdatePosition() && !HasFloorBelow(bot)) return false;
    return clock_.now - setbacks_.offMeshSince.value_or(clock_.now) < kLongestFlight;
}

void Trip::WatchFooting() {
    if (bot.GetState() != BotState::OffMesh) {
        setbacks_.offMeshSince.reset();
        return;
    }
    const float height = bot.GetPosition().y;
    const bool isFalling = height < std::exchange(setbacks_.lastHeight, height) && HasFloorBelow(bot);
    if (!setbacks_.offMeshSince || isFalling) setbacks_.offMeshSince = clock_.now;
    if (status_.state != NavigatorState::Moving || clock_.now - *setbacks_.offMeshSince < kLongestFlight)
        return;
    GiveUpSearch();
    Explain(WhyOffMesh(bot));
    GoWithoutRoute();
}

void Trip::WatchProgress() {
    if (status_.state != NavigatorState::Moving) return;
    if (chase_.isAlongside && IsGoalMoving()) NoteKeepingPace(*RecordOf(bot));
    const bool isKnown = planning_.need != PlanNeed::None ||
                         (planning_.search != PlanSearch::None && planning_.asked.wasStuck);
    if (bot.GetState() == BotState::Stuck && !isKnown) NoteStuck();
}

void Trip::NoteStuck() {
    constexpr float kSamePlace = 1;
    if (setbacks_.stuckCount == 0 || Distance(setbacks_.stuckAt, bot.GetPosition()) > kSamePlace) {
        setbacks_.stuckAt = bot.GetPosition();
        setbacks_.stuckCount = 0;
    }
    AskForPlan();
    // A knot of bots comes undone in the end.
    if (const BotRecord* record = RecordOf(bot); record != nullptr && IsInKnotOfBots(*record)) return;
    if (setbacks_.stuckCount++ == settings_.maxRetries)
        Fail(NavigationFailure::Stuck, "the bot is stuck at " + DescribePlace(setbacks_.stuckAt));
}

}  // namespace wend::detail
