#include "bench/support/crowd_trips.h"

#include <algorithm>
#include <string>

#include "bench/support/detour_crowd.h"
#include "bench/support/wend_crowd.h"
#include "support/passages/motion_gauge.h"

namespace wend::bench {
namespace {

template <class Crowd>
void ReportCrowd(benchmark::State& state, const std::string& name, Crowd& crowd, const CrowdScene& scene,
                 int seconds) {
    constexpr float kArrivalDistance = 0.5F;
    const std::size_t count = scene.trips.size();
    test::passages::MotionGauge gauge(std::vector(count, scene.body.radius), kCrowdTicksPerSecond);
    std::vector<Vec3f> positions(count);
    std::vector<int> hasArrived(count);
    std::size_t arrivals = 0;
    double travelTicks = 0;
    int lastTick = 0;
    for (int tick = 1; tick <= seconds * kCrowdTicksPerSecond && arrivals < count; ++tick) {
        crowd.Tick();
        for (std::size_t index = 0; index < count; ++index) {
            positions[index] = crowd.Position(index);
            if (hasArrived[index] != 0 ||
                Distance(positions[index], scene.trips[index].to) > kArrivalDistance)
                continue;
            hasArrived[index] = 1;
            ++arrivals;
            travelTicks += tick;
            lastTick = tick;
        }
        gauge.Observe(positions);
    }
    const double secondsUnderWay = kCrowdTick * travelTicks + static_cast<double>(count - arrivals) * seconds;
    state.counters[name + "_arrived%"] = 100 * static_cast<double>(arrivals) / static_cast<double>(count);
    state.counters[name + "_travel_s"] =
        kCrowdTick * travelTicks / std::max(static_cast<double>(arrivals), 1.0);
    state.counters[name + "_last_s"] = kCrowdTick * static_cast<double>(lastTick);
    state.counters[name + "_overlap%"] = 100 * gauge.GetDeepShare();
    state.counters[name + "_deepest%"] = 100 * gauge.GetDeepestOverlap().share;
    state.counters[name + "_reversals"] = static_cast<double>(gauge.GetReversals()) / secondsUnderWay;
}

}  // namespace

void CompareTrips(benchmark::State& state, const CrowdScene& scene, int seconds) {
    WendCrowd wend(scene, 1);
    DetourCrowd detour(scene);
    for ([[maybe_unused]] const auto once : state) {
        ReportCrowd(state, "wend", wend, scene, seconds);
        ReportCrowd(state, "detour", detour, scene, seconds);
    }
}

}  // namespace wend::bench
