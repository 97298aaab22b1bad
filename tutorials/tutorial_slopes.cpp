// A hiker for whom uphill is dearer climbs by the long trail, and comes back straight down the scree.
//
// A policy on any base may price slopes. The slope's multiplier comes on top of that of the ground.

#include "tutorial.h"
#include "wend/profiles/table_driven.h"
#include "wend/wend.h"

namespace {

// [policy]
struct Hiker : wend::TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(const void* /*userData*/, const wend::NavTag& tag, float* costMultiplier) {
        if (tag.Is("scree")) *costMultiplier = 2;
        return true;
    }
    // The rise is negative downhill. A climb of one in four costs twice as much as level ground.
    static float GetSlopeCostMultiplier(const void* /*userData*/, float risePerMetre) {
        return risePerMetre > 0 ? 1 + 4 * risePerMetre : 1;
    }
};
// [/policy]

constexpr wend::Vec3f kCamp{2, 0, -2};
constexpr wend::Vec3f kHut{2, 6, 14};

// A valley and a plateau 6 m above it, joined by 12 m of scree and by 24 m of trail.
wend::NavData MakeHillside() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, -4}, {14, 0, -4}, {14, 0, 0}, {0, 0, 0}});
    builder.AddPolygon({{0, 0, 0}, {4, 0, 0}, {4, 6, 12}, {0, 6, 12}}, "scree");
    builder.AddPolygon({{10, 0, 0}, {14, 0, 0}, {14, 6, 24}, {10, 6, 24}}, "trail");
    builder.AddPolygon({{0, 6, 12}, {8, 6, 12}, {8, 6, 24}, {0, 6, 24}});
    builder.AddPolygon({{0, 6, 24}, {14, 6, 24}, {14, 6, 28}, {0, 6, 28}});
    return tutorial::Check(builder.Build());
}

float CostOfStraightWalk(const wend::Database& database, wend::Vec3f from, wend::Vec3f to) {
    wend::RayCanGoQuery<Hiker> ray;
    ray.BindToDatabase(&database);
    // The other mode, Along3dAxis, would take the slope of the straight line, and not that of the ground.
    ray.SetComputeCostMode(wend::ComputeCostMode::AlongSurface);
    ray.Initialize(from, to);
    ray.PerformQueryBlocking();
    tutorial::Check(ray.GetResult() == wend::RayResult::Clear, "nothing is in the way");
    return ray.GetComputedCost();
}

}  // namespace

int main() {
    const wend::Database database(MakeHillside());
    const double scree = std::hypot(12, 6);
    tutorial::Show("Straight up the scree", CostOfStraightWalk(database, kCamp, kHut), 4 + scree * 2 * 3);
    tutorial::Show("Straight down it", CostOfStraightWalk(database, kHut, kCamp), 4 + scree * 2);

    const wend::FoundPath out = wend::FindPath<Hiker>(database, kCamp, kHut);
    const wend::FoundPath back = wend::FindPath<Hiker>(database, kHut, kCamp);
    tutorial::Check(out && back, "the hiker finds both ways");
    const double trail = std::hypot(24, 6);
    const double level = std::hypot(8, 2) + 2 + std::hypot(6, 10);
    tutorial::Show("Out by the trail: metres", out->Length(), level + trail, 0.1);
    tutorial::Show("Out by the trail: cost", out->Cost(), level + trail * 2, 0.1);
    tutorial::Show("Back by the scree: metres", back->Length(), 4 + scree, 0.1);
    tutorial::Show("Back by the scree: cost", back->Cost(), 4 + scree * 2, 0.1);

    // The same hiker as data. A profile file would say `uphill = 4`.
    wend::profiles::CostTable table;
    tutorial::Check(table.SetCost("scree", 2));
    tutorial::Check(table.SetSlopeCosts({.uphill = 4}));
    // [table]
    const wend::FoundPath path = wend::profiles::WithPolicyFor(
        table, [&](auto policy) { return wend::FindPath<decltype(policy)>(database, kCamp, kHut, &table); });
    // [/table]
    tutorial::Check(static_cast<bool>(path), "the table finds a way");
    tutorial::Show("Out by a table of costs", path->Cost(), out->Cost());

    wend::SvgPicture picture;
    wend::DrawDatabase<Hiker>(picture, database);
    wend::DrawPath(picture, *out, "out");
    wend::DrawPath(picture, *back, "back");
    tutorial::Check(picture.Save("slopes.svg"));
    std::puts("Wrote slopes.svg");
}
