#include "bench/support/wend_crowd.h"

#include "bench/support/require.h"
#include "bot/bot_system.h"

namespace wend::bench {

WendCrowd::WendCrowd(const CrowdScene& scene, unsigned threads) : world_({.threads = threads}) {
    world_.CreateDatabase(scene.navData);
    for (const Trip& trip : scene.trips) {
        bots_.push_back(
            Require(world_.AddBot({.position = trip.from, .settings = scene.body, .updatesPosition = true})));
        Require(bots_.back().RequestPath(trip.to));
    }
    Require(world_.Update(0, {.queries = {}}));
}

void WendCrowd::Tick() {
    Require(world_.Update(kCrowdTick));
}

double WendCrowd::BytesPerBot() const {
    return static_cast<double>(detail::Access::GetSystem(bots_[0])->CountFixedBytes()) /
           static_cast<double>(bots_.size());
}

}  // namespace wend::bench
