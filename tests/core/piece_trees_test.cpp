#include "core/piece_trees.h"

#include <gtest/gtest.h>

#include <map>

#include "core/random.h"

namespace wend::test {
namespace {

using detail::PlanBox;

TEST(PieceTrees, FindWhatAListFindsWhileBoxesComeMoveAndGo) {
    for (const std::int32_t side : {8, 5000, 400'000'000}) {
        detail::Random random(side);
        const auto draw = [&] {
            const auto coordinate = [&] {
                return static_cast<std::int32_t>(random.Below(side + side / 4)) - side;
            };
            const auto extent = [&] {
                return static_cast<std::int32_t>(random.Below(1 + (side >> random.Below(10))));
            };
            const detail::Point low{coordinate(), coordinate()};
            return PlanBox{low, low + detail::Point{extent(), extent()}};
        };
        detail::PieceTrees trees;
        trees.Plant(std::vector(2, PlanBox{{-side, -side}, {0, 0}}));
        std::map<std::uint32_t, std::pair<std::uint32_t, PlanBox>> list;
        for (int change = 0; change < 3000; ++change) {
            const std::uint32_t piece = random.Below(700);
            if (random.Below(5) == 0) {
                trees.Remove(piece);
                list.erase(piece);
            } else {
                list[piece] = {random.Below(2), draw()};
                trees.Put(piece, list[piece].first, list[piece].second);
            }
            const PlanBox asked = draw();
            std::vector<std::uint32_t> found;
            trees.ForEach(
                1, [&](const PlanBox& box) { return box.Overlaps(asked); },
                [&](std::uint32_t hit) { found.push_back(hit); });
            std::ranges::sort(found);
            std::vector<std::uint32_t> expected;
            for (const auto& [number, entry] : list) {
                if (entry.first == 1 && entry.second.Overlaps(asked)) expected.push_back(number);
            }
            ASSERT_EQ(found, expected) << side << ", change " << change;
        }
    }
}

TEST(PieceTrees, LookAtFewOfManyBoxes) {
    detail::PieceTrees trees;
    trees.Plant(std::vector{PlanBox{{0, 0}, {1000, 1000}}});
    for (std::int32_t piece = 0; piece < 10000; ++piece) {
        const detail::Point low{piece % 100 * 10, piece / 100 * 10};
        trees.Put(piece, 0, {low, low + detail::Point{9, 9}});
    }
    int looks = 0;
    std::vector<std::uint32_t> found;
    const auto holds = [&](const PlanBox& box) {
        ++looks;
        return box.Overlaps({{505, 333}, {505, 333}});
    };
    trees.ForEach(0, holds, [&](std::uint32_t piece) { found.push_back(piece); });
    EXPECT_EQ(found, std::vector{3350U});
    EXPECT_LT(looks, 100);
}

}  // namespace
}  // namespace wend::test
