#include <gtest/gtest.h>

#include <atomic>
#include <filesystem>
#include <set>
#include <unordered_set>
#include <vector>

#include "core/files.h"
#include "core/slot_map.h"
#include "support/allocations.h"
#include "wend/core/coord_system.h"
#include "wend/core/detail/lattice.h"
#include "wend/core/jobs.h"

namespace wend::detail {
namespace {

TEST(Ids, AreKeysOfMapsAndSets) {
    using Key = Id<struct KeyKind>;
    const std::vector<Key> keys{{1, 2}, {2, 1}, {1, 3}, {1, 2}};
    EXPECT_EQ(std::set(keys.begin(), keys.end()).size(), 3U);
    EXPECT_EQ(std::unordered_set(keys.begin(), keys.end()).size(), 3U);
}

TEST(Vectors, ChangeInPlace) {
    Vec3f place{1, 2, 3};
    place += 2 * Vec3f{1, 0, -1};
    place -= Vec3f{2, 2, 2} / 2;
    place *= 3;
    EXPECT_EQ(place /= 2, (Vec3f{3, 1.5F, 0}));
    Vec2f plan{1, 3};
    plan += 2 * Vec2f{1, -1};
    plan -= Vec2f{2, 2} / 2;
    plan *= 3;
    EXPECT_EQ(plan /= 2, (Vec2f{3, 0}));
}

TEST(Lattice, SideTestsAreExactAtTheLimitOfTheRange) {
    const Point low = ToLattice(-kMaxCoordinate, -kMaxCoordinate);
    const Point high = ToLattice(kMaxCoordinate, kMaxCoordinate);
    EXPECT_EQ(Orient(low, high, {7, 7}), 0);
    EXPECT_EQ(Orient(low, high, {7, 8}), 1024000000);
    EXPECT_EQ(Orient(low, high, {high.x, low.z}), -1048576000000000000);
}

TEST(Lattice, RoundsHalvesUpOnBothSidesOfZero) {
    EXPECT_EQ(RoundUnits(2.5), 3);
    EXPECT_EQ(RoundUnits(-2.5), -2);
    EXPECT_EQ(RoundUnits(-2.51), -3);
}

TEST(Lattice, MeasuresToTheNearestPartOfASegment) {
    EXPECT_EQ(SquaredDistanceToSegment({0, 0}, {10, 0}, {5, 3}), 9);
    EXPECT_EQ(SquaredDistanceToSegment({0, 0}, {10, 0}, {13, 4}), 25);
    EXPECT_EQ(SquaredDistanceToSegment({2, 2}, {2, 2}, {2, 4}), 4);
}

TEST(CoordSystem, ConvertsZUpCentimetresBothWays) {
    const CoordSystem engine{UpAxis::Z, 0.01F};
    EXPECT_LT(Distance(engine.ToWend({100, 200, 300}), {1, 3, -2}), 1e-5);
    EXPECT_LT(Distance(engine.FromWend({1, 3, -2}), {100, 200, 300}), 1e-3);
    EXPECT_EQ((CoordSystem{UpAxis::Z, 1, true}.ToWend({1, 2, 3})), (Vec3f{1, 3, 2}));
}

TEST(SlotMap, AnIdStaysStaleWhenItsSlotIsReused) {
    SlotMap<Id<int>, int> map;
    const Id<int> first = map.Insert(1);
    ASSERT_TRUE(map.Erase(first));
    const Id<int> second = map.Insert(2);
    EXPECT_EQ(second.index, first.index);
    EXPECT_EQ(map.Find(first), nullptr);
    EXPECT_EQ(map.Find({}), nullptr);
    EXPECT_EQ(*map.Find(second), 2);
}

TEST(ThreadPool, RunsEveryJobOnceAndNeverSharesAWorker) {
    const auto pool = MakeThreadPool(5);
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    ASSERT_EQ(pool->GetWorkerCount(), 1U);
#else
    ASSERT_EQ(pool->GetWorkerCount(), 5U);
#endif
    std::vector<int> runs(100);
    std::vector<std::atomic<int>> inside(5);
    for (int batch = 0; batch < 200; ++batch) {
        pool->Run(runs.size(), [&](std::size_t index, unsigned worker) {
            EXPECT_EQ(inside[worker]++, 0);
            ++runs[index];
            --inside[worker];
        });
    }
    EXPECT_EQ(runs, std::vector<int>(100, 200));
}

// On Windows, making a link takes a privilege.
#ifndef _WIN32
TEST(Files, ReplacesAFileThroughASymbolicLink) {
    const std::string target = testing::TempDir() + "wend_files_target";
    const std::string link = testing::TempDir() + "wend_files_link";
    ASSERT_TRUE(WriteFileWhole(target, "old"));
    std::filesystem::remove(link);
    std::filesystem::create_symlink(target, link);
    ASSERT_TRUE(WriteFileWhole(link, "new"));
    EXPECT_TRUE(std::filesystem::is_symlink(link));
    EXPECT_EQ(*ReadFile(target), "new");
    EXPECT_EQ(ReadFile(target, 2).GetError().code, ErrorCode::LimitExceeded);
}
#endif

TEST(Files, ErrorsNameTheFile) {
    const std::string missing = testing::TempDir() + "wend_no_such_folder/file";
    EXPECT_EQ(ReadFile(missing).GetError().message.rfind(missing, 0), 0U);
    EXPECT_EQ(WriteFileWhole(missing, "x").GetError().code, ErrorCode::FileAccess);
    EXPECT_EQ(ReadFile(testing::TempDir()).GetError().code, ErrorCode::FileAccess);
}

TEST(AllocationCount, SeesAnAllocation) {
    const std::size_t before = test::AllocationCount();
    const auto pool = MakeThreadPool(1);
    EXPECT_GT(test::AllocationCount(), before);
}

}  // namespace
}  // namespace wend::detail
