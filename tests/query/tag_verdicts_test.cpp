#include "wend/query/tag_verdicts.h"

#include <gtest/gtest.h>

#include "support/scene_builder.h"

namespace wend {
namespace {

using Lines = std::vector<std::string>;

WEND_PLACED_SUITE(TagVerdicts);

NavData Riverside(const test::Placement& here) {
    return test::SceneBuilder(here)
        .Floor({0, 0, 4, 4})
        .Floor({4, 0, 8, 4}, "street")
        .Floor({8, 0, 12, 4}, {"gate", "open", 3})
        .Floor({0, 4, 4, 8}, "water")
        .Link({here.At(1, 1), here.At(1, 6), "dive"})
        .Build();
}

Lines LinesOf(const Result<std::vector<TagVerdict>>& verdicts) {
    Lines lines;
    for (const TagVerdict& verdict : *verdicts) lines.push_back(ToString(verdict));
    return lines;
}

TEST_P(TagVerdicts, ListCostsRefusalsAndTransitionsOnEveryBase) {
    const Database database(Riverside(GetParam()));
    const test::Prices prices{{{"street", test::kNever}, {"water", 2.5F}, {"gate", -1}},
                              {{"ground", "water"}, {"dive", "water"}}};
    const Lines expected{"dive: links x1", "gate 'open' #3: ground invalid", "ground: ground x1",
                         "street: ground forbidden", "water: ground x2.5; no entry from dive, ground"};
    const auto byTag = ListTagVerdicts<test::WithTransitions<test::PricedByTag>>(database, &prices);
    EXPECT_EQ(LinesOf(byTag), expected);
    EXPECT_EQ(LinesOf(ListTagVerdicts<test::WithTransitions<test::PricedByTriangle>>(database, &prices)),
              expected);
    EXPECT_EQ((*byTag)[3].ground.forbidden, 2U);
    EXPECT_EQ(LinesOf(ListTagVerdicts<test::Allowing>(database, &prices)).back(), "water: ground x1");
}

struct ByOrderOfAsking : TraverseLogicWithCostPerTriangle<> {
    using UserData = int;
    static bool CanTraverseNavTriangle(int* asked, NavTriangle /*triangle*/, float* multiplier) {
        *multiplier = static_cast<float>(++*asked);
        return *asked != 4;
    }
};

TEST(TagVerdict, GivesTheRangeWhereTrianglesOfOneTagDiffer) {
    const Database database(test::SceneBuilder(test::kPlacements[0]).Floor({0, 0, 2, 1}, {}, 0, 1).Build());
    int asked = 0;
    EXPECT_EQ(LinesOf(ListTagVerdicts<ByOrderOfAsking>(database, &asked)),
              Lines{"ground: ground x1 to x3 or forbidden"});
    EXPECT_EQ(ListTagVerdicts<ByOrderOfAsking>(database).GetError().code, ErrorCode::MissingUserData);
}

}  // namespace
}  // namespace wend
