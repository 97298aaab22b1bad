// How long a Trip bears with a bot that is stuck or off the mesh.
#include "navigator/plan_failure.h"
#include "navigator/trip.h"

namespace wend::detail {

void Trip::ForgetSetbacks() {
    setbacks_.stuckCount = 0;
}

void Trip::WatchFooting() {
    // The game may have the bot in the air for a moment.
    constexpr double kLongestFlight = 3;
    if (status_.state != NavigatorState::Moving || bot.GetState() != BotState::OffMesh) {
        setbacks_.offMeshSince.reset();
        return;
    }
    if (!setbacks_.offMeshSince) setbacks_.offMeshSince = clock_.now;
    if (clock_.now - *setbacks_.offMeshSince < kLongestFlight) return;
    GiveUpSearch();
    Explain(NavigationFailure::StartOutside);
    GoWithoutRoute();
}

void Trip::NoteStuck() {
    constexpr float kSamePlace = 1;
    if (setbacks_.stuckCount == 0 || Distance(setbacks_.stuckAt, bot.GetPosition()) > kSamePlace) {
        setbacks_.stuckAt = bot.GetPosition();
        setbacks_.stuckCount = 0;
    }
    AskForPlan();
    if (setbacks_.stuckCount++ == settings_.maxRetries)
        Fail(NavigationFailure::Stuck, "the bot is stuck at " + DescribePlace(setbacks_.stuckAt));
}

}  // namespace wend::detail
