// A turn in a tactics game: show where a soldier can get to, then choose the best cover among those places.

#include <array>
#include <vector>

#include "tutorial.h"
#include "wend/wend.h"

namespace {

struct Soldier : wend::TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(const void* /*userData*/, const wend::NavTag& tag, float* costMultiplier) {
        if (tag.Is("mud")) *costMultiplier = 3;
        return !tag.Is("water");
    }
};

constexpr wend::Vec3f kSoldier{15, 0, 10};
constexpr wend::Vec3f kEnemy{15, 0, 27};
constexpr float kMovePoints = 11;
// Nobody can walk through any of these, but the last is a trough that is too low to hide behind.
constexpr std::array kSolids{wend::Box3f{{6, -1, 13}, {10, 2, 14}}, wend::Box3f{{19, -1, 11}, {22, 2, 12}},
                             wend::Box3f{{14, -1, 14}, {16, 0.5F, 15}}};

wend::NavData MakeFarmyard() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {32, 0, 0}, {32, 0, 29}, {0, 0, 29}});
    builder.PaintTag(wend::Prism::FromBox({{17, -1, 4}, {27, 1, 16}}), "mud");
    builder.PaintTag(wend::Prism::FromBox({{9, -1, 2}, {13, 1, 6}}), "water");
    for (const wend::Box3f& solid : kSolids) builder.CutHole(wend::Prism::FromBox(solid));
    return tutorial::Check(builder.Build());
}

// [cover]
// Places in range that are close to a wall and hidden from the enemy. The navmesh does not know what blocks
// sight, so `canSee` is the game's own test, such as a ray in its physics.
std::vector<wend::Vec3f> FindCover(const wend::Database& database, const wend::CostRangeQuery<Soldier>& range,
                                   wend::FunctionRef<bool(wend::Vec3f from, wend::Vec3f to)> canSee) {
    wend::RandomPointQuery<Soldier> candidates;
    candidates.BindToDatabase(&database);
    candidates.InitializeWithinCost(/*seed=*/1, kSoldier, kMovePoints);
    candidates.SetCount(400);
    candidates.PerformQueryBlocking();

    // The edge of water is no cover, so walls are looked for under the default policy.
    wend::NearestBorderQuery<> wall;
    wall.BindToDatabase(&database);
    std::vector<wend::Vec3f> cover;
    for (const wend::Vec3f candidate : candidates.GetPoints()) {
        wall.Initialize(candidate, /*maxDistance=*/1.5F);
        wall.PerformQueryBlocking();
        if (wall.GetResult() != wend::LookupResult::Found) continue;
        const wend::Vec3f spot = wall.GetBorder().position + wall.GetBorder().normal * 0.4F;
        if (range.Contains(spot) && !canSee(kEnemy, spot)) cover.push_back(spot);
    }
    return cover;
}
// [/cover]

}  // namespace

int main() {
    const wend::Database database(MakeFarmyard());
    wend::SvgPicture picture;
    wend::DrawDatabase<Soldier>(picture, database);

    // [range]
    wend::CostRangeQuery<Soldier> range;
    range.BindToDatabase(&database);
    range.Initialize(kSoldier, kMovePoints);
    range.PerformQueryBlocking();
    range.ForEachOutlineSegment([&](wend::Vec3f from, wend::Vec3f to) {
        picture.DrawLine(from, to, {wend::DrawMeaning::Path, "range"});
    });
    const float costUnderCursor = range.GetCostAt({19, 0, 10});
    // [/range]
    tutorial::Show("Two metres of ground, then two of mud", costUnderCursor, 2 + 2 * 3);
    tutorial::Check(range.Contains({4.1F, 0, 10}) && !range.Contains({20.1F, 0, 10}),
                    "mud shortens the range");

    const std::vector<wend::Vec3f> cover = FindCover(database, range, [](wend::Vec3f from, wend::Vec3f to) {
        return tutorial::HaveEyeContact(kSolids, from, to);
    });
    std::printf("%zu places in range give cover\n", cover.size());

    // [choose]
    wend::MultiDestinationQuery<Soldier> choice;
    choice.BindToDatabase(&database);
    choice.Initialize(kSoldier, cover);
    choice.PerformQueryBlocking();
    const wend::Path& run = choice.GetPath();
    // [/choose]
    tutorial::Check(choice.GetResult() == wend::PathResult::Found, "the soldier gets to cover");
    const wend::Vec3f chosen = cover[*choice.GetCheapestIndex()];
    std::printf("The cheapest is (%.1f, %.1f), for %.1f points\n", chosen.x, chosen.z, run.Cost());
    tutorial::Check(chosen.x < 10, "the trough hides nobody and one wall stands in mud, so the other wins");

    wend::DrawPath(picture, run, "to cover");
    picture.DrawPoint(kEnemy, 0, {wend::DrawMeaning::Note, "enemy"});
    tutorial::Check(picture.Save("cover_and_range.svg"));
    std::puts("Wrote cover_and_range.svg");
}
