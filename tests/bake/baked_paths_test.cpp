// Paths on a baked level, whose triangles are less even than those of the seeded worlds.
#include <gtest/gtest.h>

#include "support/oracle/oracle.h"
#include "support/path_checks.h"
#include "support/public_data.h"
#include "support/stage.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"

namespace wend::test {
namespace {

/// Each best route fans out from close to an edge, and another is a little over 2% dearer.
TEST(BakedHills, ShortTripsKeepTheTolerance) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const NavData navData = Must(Bake(Must(ReadLevel(DataPath("levels/undulating.obj"))), {}));
    ASSERT_FALSE(HasFailure());
    const Database database(navData);
    const oracle::Ground ground = oracle::Ground::Of(navData);
    const oracle::Rules rules{std::vector<double>(ground.Tags().size(), 1)};
    oracle::Oracle best(ground, rules,
                        {.piecesPerEdge = 2, .rounds = 3, .rivalsPerRound = 2, .margin = 0.03});
    for (const auto& [from, to] :
         {std::pair(Vec3f{5004.6543F, 1.3722F, 5004.5498F}, Vec3f{5008.0938F, 3.4764F, 5026.0234F}),
          std::pair(Vec3f{5053.6558F, 2.1928F, 5047.7373F}, Vec3f{5023.6279F, -0.0232F, 5056.6318F})}) {
        EXPECT_LE(CheckedPath(database, from, to, nullptr, 0.02F)->Cost(), 1.02 * best.BestCost(from, to));
    }
}

}  // namespace
}  // namespace wend::test
