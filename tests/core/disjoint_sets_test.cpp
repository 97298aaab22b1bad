#include "core/disjoint_sets.h"

#include <gtest/gtest.h>

#include <utility>
#include <vector>

namespace wend::test {
namespace {

TEST(DisjointSets, CanBeNamedByTheirLeastMembers) {
    detail::DisjointSets sets(8);
    for (const auto& [a, b] : {std::pair{1U, 7U}, {3U, 5U}, {7U, 5U}, {6U, 2U}, {2U, 4U}}) sets.Join(a, b);
    sets.NameByLeastMember();
    std::vector<std::uint32_t> names(8);
    for (std::uint32_t member = 0; member < names.size(); ++member) names[member] = sets.Find(member);
    EXPECT_EQ(names, (std::vector<std::uint32_t>{0, 1, 2, 1, 2, 1, 2, 1}));
}

}  // namespace
}  // namespace wend::test
