#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/random.h"
#include "support/passages/floor_plan.h"

namespace wend::test::passages {

enum class Kind : std::uint8_t {
    Door,
    ThinDoor,  ///< The jambs come to a point, so the narrowest place has no length.
    Corridor,
    Bend,
    Zigzag,
    Tee,
    Cross,
    Stairs,
    DeadEnd,
    TwoDoors,
    Bays,  ///< Passages in a row, with room for a few between them.
    Ladder,
    Idlers,  ///< Bots with no goal stand in the passage.
    Inside,  ///< Some start in the passage.
};

inline constexpr std::array<std::string_view, 14> kKindNames{
    "door",   "thin_door", "corridor",  "bend", "zigzag", "tee",    "cross",
    "stairs", "dead_end",  "two_doors", "bays", "ladder", "idlers", "inside"};

/// In metres.
struct Measures {
    float width = 0;  ///< Of the ground in a passage. Two pass if their radii together are less.
    float body = 0;   ///< The largest bot's diameter.
    float room = 0;   ///< The side of a room that holds one side's crowd.
};

/// Lays passages of a kind, and returns the areas between which bots travel. That of a dead end is last.
std::vector<Area> LayPassages(Kind kind, const Measures& measures, FloorPlan& plan, detail::Random& random);

}  // namespace wend::test::passages
