// Rays and user data: can this guard walk straight there, and what would it cost?
//
// One policy serves every guard. What differs between them is in the user data.

#include "tutorial.h"
#include "wend/wend.h"

namespace {

// [policy]
struct Kit {
    bool hasBoots = false;
    bool hasKey = false;
};

struct Guard : wend::TraverseLogicWithCostPerNavTag<> {
    using UserData = const Kit;  // Passing any other type is now a compile error.

    static bool CanTraverseNavTag(const Kit* kit, const wend::NavTag& tag, float* costMultiplier) {
        if (tag.Is("mud")) *costMultiplier = kit->hasBoots ? 2 : 5;
        return !tag.Is("gate") || kit->hasKey;
    }
};
// [/policy]

// A lane 30 m long, with 10 m of mud and then a gate.
wend::NavData MakeLane() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {30, 0, 0}, {30, 0, 4}, {0, 0, 4}});
    builder.PaintTag(wend::Prism::FromBox({{5, -1, -1}, {15, 1, 5}}), "mud");
    builder.PaintTag(wend::Prism::FromBox({{22, -1, -1}, {23, 1, 5}}), "gate");
    return tutorial::Check(builder.Build());
}

}  // namespace

int main() {
    const wend::Database database(MakeLane());

    // [ray]
    Kit kit;
    wend::RayCanGoQuery<Guard> ray;
    ray.BindToDatabase(&database);
    ray.SetTraverseLogicUserData(&kit);
    ray.SetComputeCostMode(wend::QUERY_COMPUTE_COST_ALONG_3DAXIS);
    ray.Initialize({0, 0, 2}, {20, 0, 2});
    ray.PerformQueryBlocking();
    // [/ray]
    tutorial::Check(ray.GetResult() == wend::RayResult::Clear, "mud can be crossed");
    tutorial::Show("Cost of 20 m without boots", ray.GetComputedCost(), 10 + 10 * 5);

    // The policy is asked afresh on every run, so a change of user data counts at once.
    kit.hasBoots = true;
    ray.PerformQueryBlocking();
    tutorial::Show("Cost of 20 m with boots", ray.GetComputedCost(), 10 + 10 * 2);

    // Initialize() keeps the options and the user data. A blocked ray says where, and by what.
    ray.Initialize({0, 0, 2}, {30, 0, 2});
    ray.PerformQueryBlocking();
    tutorial::Check(ray.GetResult() == wend::RayResult::Blocked, "the gate needs a key");
    tutorial::Check(ray.GetHitNavTag() != nullptr && ray.GetHitNavTag()->Is("gate"),
                    "the ray names the gate");
    tutorial::Show("Without the key, stopped at x", ray.GetArrivalPos().x, 22);

    // Searches obey the same policy, and agree with rays about the cost.
    kit.hasKey = true;
    const wend::FoundPath path = wend::FindPath<Guard>(database, {0, 0, 2}, {30, 0, 2}, &kit);
    tutorial::Show("With the key, cost of the path to the end", path->Cost(), 20 + 10 * 2);
}
