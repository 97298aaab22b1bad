#include "support/passages/crowd_run.h"

namespace wend::test::passages {

CrowdRun::CrowdRun(const CrowdLayout& layout) : layout_(layout), navigators_(layout.walkers.size()) {
    world_.CreateDatabase(layout.navData);
    for (const Walker& walker : layout.walkers) {
        const Bot bot = OrThrow(world_.AddBot({.position = walker.start,
                                               .settings = walker.settings,
                                               .updatesPosition = !walker.isMovedByGame}));
        if (walker.goal && walker.hasNavigator) {
            OrThrow(navigators_[bots_.size()].emplace(bot).MoveTo(*walker.goal));
        } else if (walker.goal) {
            OrThrow(bot.RequestPath(*walker.goal));
        }
        bots_.push_back(bot);
        positions_.push_back(walker.start);
    }
}

void CrowdRun::Tick() {
    const float seconds = 1 / static_cast<float>(layout_.ticksPerSecond);
    OrThrow(world_.Update(seconds));
    for (std::size_t index = 0; index < bots_.size(); ++index) {
        const Bot& bot = bots_[index];
        if (layout_.walkers[index].isMovedByGame)
            OrThrow(bot.SetPosition(bot.GetPosition() + bot.GetOutput().velocity * seconds));
        positions_[index] = bot.GetPosition();
    }
    ++ticks_;
}

bool CrowdRun::HasArrived(std::size_t index) const {
    const std::optional<Navigator>& navigator = navigators_[index];
    return bots_[index].GetState() == BotState::Arrived &&
           (!navigator || navigator->GetState() == NavigatorState::Arrived);
}

bool CrowdRun::HasGivenUp(std::size_t index) const {
    return navigators_[index] && navigators_[index]->GetState() == NavigatorState::Failed;
}

}  // namespace wend::test::passages
