#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/navdata/nav_data.h"

namespace wend::bench {

/// The distance between the centres of neighbouring rooms, in metres.
inline constexpr float kRoomPitch = 16;

/// A square of rooms at height 0, from the origin toward +x and +z, all connected through doors. With
/// the default clutter a room has about 44 triangles, so 152 rooms a side make a million.
struct WorldSpec {
    int roomsPerSide = 16;
    int clutterPerRoom = 5;  ///< Turned boxes that stand in each room, from 0 to 9.
    bool painted = false;    ///< Adds patches of `grass`, `sand` and `mud`.
    std::uint64_t seed = 1;
};

/// The world as one sector.
NavData GenerateWorld(const WorldSpec& spec);
/// The same ground in square sectors that join in a Database.
std::vector<NavData> GenerateSectors(const WorldSpec& spec, int roomsPerSectorSide = 8);

/// Level ground with a small square trunk in each of so many squares of 4 m. A trunk makes six triangles.
NavData GenerateForest(int trunksPerSide);

/// Seeded points, spread evenly over the ground.
std::vector<Vec3f> RandomPoints(const NavData& navData, std::size_t count, std::uint64_t seed);

}  // namespace wend::bench
