#pragma once

#include <benchmark/benchmark.h>

#include "bench/support/crowd_scene.h"

namespace wend::bench {

/// Plays a scene in both libraries until all have arrived or `seconds` are up. Each gets these counters:
///   arrived%   The bots that have been within half a metre of their goals. dtCrowd has no other arriving
///   travel_s   Their mean time
///   last_s     The time of the last of them
///   overlap%   The bots that overlap another by over a fifth of their radii together, averaged over time
///   deepest%   The deepest overlap
///   reversals  Turns of over 120 degrees between two ticks, for each second that a bot is on its way
void CompareTrips(benchmark::State& state, const CrowdScene& scene, int seconds);

}  // namespace wend::bench
