// Margins on baked slopes, where a taut path has many bends that no wall explains.
#include <gtest/gtest.h>

#include "routing/margins/margin_scenes.h"
#include "support/public_data.h"
#include "support/slope_tolls.h"
#include "support/stage.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"

namespace wend::test {
namespace {

void ExpectNoSpikes(const std::string& level, const BakeSettings& settings,
                    std::initializer_list<std::pair<Vec3f, Vec3f>> trips) {
    const Database database(Must(Bake(Must(ReadLevel(DataPath("levels/" + level))), settings)));
    const SlopeTolls tolls{.uphill = 3};
    for (const auto& [from, to] : trips) {
        const auto sharpest = [&](float margin) {
            return SharpestTurnInDegrees(
                PathWithMargins<PaysSlopeTolls>(database, from, to, margin, margin, &tolls));
        };
        ASSERT_LT(sharpest(0), 90) << from.x;
        EXPECT_LT(sharpest(2), 110) << from.x;
    }
}

TEST(MarginsOnHills, DoNotDoubleBackWhereRibsDisagree) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    BakeSettings slim;
    slim.agent.radius = 0.2F;
    ExpectNoSpikes("dungeon.obj", slim, {{{25.75F, 15.242F, -80.38F}, {-13.341F, 9.996F, -20.846F}}});
}

TEST(MarginsOnHills, DoNotDoubleBackInsideSeveralBends) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    ExpectNoSpikes("undulating.obj", {},
                   {{{5015.386F, -2.261F, 5023.881F}, {5052.536F, 1.934F, 5000.955F}},
                    {{5024.569F, 0.032F, 5043.876F}, {5072.133F, 2.148F, 5085.368F}},
                    {{5096.238F, 2.06F, 5091.492F}, {5090.429F, -1.555F, 5028.519F}},
                    {{5020.441F, 0.361F, 5006.626F}, {5065.92F, 2.158F, 5085.675F}}});
}

}  // namespace
}  // namespace wend::test
