#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/oracle/oracle_ground.h"

namespace wend::test::oracle {

/// A kind of seeded world.
enum class Family : std::uint8_t {
    Level,          ///< Equal costs on level ground with holes, from 10 m to 4 km.
    Gentle,         ///< Hills with gradients up to 0.25.
    Steep,          ///< Hills with gradients up to 1.2.
    HillCosts,      ///< Hills with patches of unequal cost.
    Fields,         ///< Patches on a grid with holes, from 10 m to 4 km.
    Slivers,        ///< The same on irregular triangles.
    Roads,          ///< Thin cheap roads across a field of up to 4 km.
    Strips,         ///< Thin dear strips across one.
    OneWay,         ///< Fields, slivers or roads with forbidden transitions.
    Links,          ///< Patches, some on hills, with links that are cheap or dear.
    Floors,         ///< Stacked floors, joined by ramps and sometimes by links.
    Slopes,         ///< Hills on which climbing costs more than falling.
    SlopesAndTags,  ///< The same with patches, and sometimes with forbidden transitions and links.
    Meadows,        ///< Equal costs on ground that is nearly level, with holes and sometimes links.
    Mounds          ///< Level ground with a few hills on it. Mostly climbing costs more.
};

/// In the order of Family.
inline constexpr std::array<std::string_view, 15> kFamilyNames{
    "level",   "gentle", "steep",  "hill_costs", "fields",          "slivers", "roads", "strips",
    "one_way", "links",  "floors", "slopes",     "slopes_and_tags", "meadows", "mounds"};

struct Trip {
    Vec3f from;
    Vec3f to;
};

struct TrialWorld {
    Ground ground;  ///< Each tag's first user value is its number.
    Rules rules;
    /// Long ones, and short ones that are mostly near borders. Ends are at least 5 mm inside allowed
    /// triangles.
    std::vector<Trip> trips;
};

/// A turned and shifted world of up to 300 triangles. Asking for more trips leaves the first ones the same.
TrialWorld MakeTrialWorld(Family family, std::uint64_t seed, std::size_t tripCount);

}  // namespace wend::test::oracle
