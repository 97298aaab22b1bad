#pragma once

#include "support/path_checks.h"
#include "support/scene_builder.h"
#include "support/town.h"

namespace wend::test {

inline Prices TownPrices() {
    return {{{"grass", 2.0F}, {"mud", 6.0F}, {"road", 0.6F}, {"water", kNever}}};
}

/// Adds the sectors, asks for a plain path, and brings all up to date.
inline std::vector<SectorId> Load(Database& database, const Town& town) {
    std::vector<SectorId> sectors;
    for (const NavData& sector : town.Sectors()) sectors.push_back(*database.AddNavData(sector));
    database.Update();
    EXPECT_TRUE(FindPath(database, town.FirstCrossing(), town.LastCrossing()));
    database.Update();
    return sectors;
}

/// A search at the default tolerance that is ready to run.
template <class Logic = DefaultTraverseLogic>
AStarQuery<Logic> UsualSearch(const Database& database, Vec3f from, Vec3f to,
                              UserDataOf<Logic>* userData = nullptr) {
    AStarQuery<Logic> search = ExactSearch<Logic>(database, from, to, userData);
    search.SetTolerance(AStarQuery<Logic>().GetTolerance());
    return search;
}

/// The steps of a search from the first street crossing to the last, which must find its way.
template <class Logic = DefaultTraverseLogic>
std::uint64_t StepsAcross(const Database& database, const Town& town, UserDataOf<Logic>* userData = nullptr,
                          float tolerance = 0.02F) {
    auto search = ExactSearch<Logic>(database, town.FirstCrossing(), town.LastCrossing(), userData);
    search.SetTolerance(tolerance);
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::Found);
    return search.GetStepCount();
}

}  // namespace wend::test
