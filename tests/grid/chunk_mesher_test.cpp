#include "grid/chunk_mesher.h"

#include <gtest/gtest.h>

#include <map>
#include <string>

#include "core/random.h"

namespace wend::test {
namespace {

TEST(GridChunks, HaveVerticesOnlyWhereTheGroundTurns) {
    detail::GridCells cells({.width = 9, .height = 7, .cellSize = 1});
    EXPECT_EQ(detail::MeshChunk(cells, 0, 0.25F)->GetTriangleCount(), 2U);
    cells.Set({4, 3}, 0, true);
    for (const float radius : {0.0F, 0.25F}) {
        const NavData ring = *detail::MeshChunk(cells, 0, radius);
        EXPECT_EQ(ring.GetTriangleCount(), 8U);
        const double margins = 2 * radius;
        EXPECT_DOUBLE_EQ(ring.ComputeArea(), (9 - margins) * (7 - margins) - (1 + margins) * (1 + margins));
    }
}

// With a radius the strips are unequally wide, which changes which corners see each other.
TEST(GridChunks, CoverWhatIsARadiusFromEveryBlockedCell) {
    constexpr int kSide = 20;
    constexpr int kParts = 8;  // The radius is one part of a cell.
    detail::Random random(5);
    for (int round = 0; round < 20; ++round) {
        detail::GridCells cells({.width = kSide, .height = kSide, .cellSize = 1});
        const std::uint32_t mud = cells.InternTag("mud");
        for (int change = 0; change < 6 * round; ++change) {
            const auto cell = static_cast<int>(random.Below(kSide * kSide));
            cells.Set({cell % kSide, cell / kSide}, mud, change % 2 == 0);
        }
        const auto tagOfPart = [&](int x, int z) {
            return x < 0 || z < 0 ? detail::kNone : cells.OpenTagOf({x / kParts, z / kParts});
        };
        std::map<std::string, double> expected;
        for (int part = 0; part < kSide * kParts * kSide * kParts; ++part) {
            const int x = part % (kSide * kParts);
            const int z = part / (kSide * kParts);
            if (std::max({tagOfPart(x - 1, z - 1), tagOfPart(x + 1, z - 1), tagOfPart(x - 1, z + 1),
                          tagOfPart(x + 1, z + 1)}) != detail::kNone)
                expected[cells.Tag(tagOfPart(x, z)).GetName()] += 1.0 / (kParts * kParts);
        }

        const NavData ground = *detail::MeshChunk(cells, 0, 1.0F / kParts);
        ASSERT_TRUE(ground.Validate());
        std::map<std::string, double> areas;
        for (std::size_t k = 0; k < ground.GetTriangleCount(); ++k) {
            const auto [a, b, c] = ground.GetTriangle(k);
            areas[ground.GetTriangleTag(k).GetName()] += Cross(b - a, c - a).y / 2.0;
        }
        EXPECT_EQ(areas, expected) << round;
    }
}

}  // namespace
}  // namespace wend::test
