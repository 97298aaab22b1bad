#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "support/cart_oracle.h"
#include "wend/debug/draw_sink.h"

// Seeded trips of one cart, for a test and for bench/cart_sweep.
namespace wend::test {

enum class CartLevel : std::uint8_t {
    Town,         ///< tutorials/town.obj, on which the cart keeps to the roads.
    IronHarvest,  ///< Of the public data.
};

struct CartTally {
    int trips = 0;
    int arrived = 0;
    int solvable = 0;  ///< By the lattice.
    int solvedAndArrived = 0;
    std::map<std::string, int> failures;  ///< By name.
    /// Trips that neither arrived nor failed, turned too tightly, or touched something. One line each.
    std::vector<std::string> faults;
    std::vector<std::string> misses;  ///< Those that the lattice solves and the cart does not.
    double tightestShare = HUGE_VAL;  ///< The least radius that was driven, over the cart's.
    double leastRoom = HUGE_VAL;
    std::vector<double> planMillis;
    std::vector<double>
        stretches;  ///< The length driven, over that of the route of a body that turns on the spot.
};

/// Each cart in turn has another size, and every third may not reverse. A `sink` gets the ground and the
/// tracks.
/// To search the whole lattice in vain takes many seconds, which `mostLatticePoses` can cut short.
CartTally RunCartTrials(CartLevel level, int trips, std::uint64_t seed, std::size_t mostLatticePoses,
                        IDrawSink* sink = nullptr);

}  // namespace wend::test
