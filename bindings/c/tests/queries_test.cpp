#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "yard.h"

namespace wend::test {
namespace {

using Queries = Yard;
using Policies = Yard;

const float kByCrosswalk = 2 * std::hypot(29.0F, 5.0F) + 10;

TEST_F(Queries, APathGoesRoundForbiddenGroundAndItsPointsAddUp) {
    WendPathInfo info{};
    EXPECT_OK(wend_query_find_path(query, offStreets, kSouth, kNorth, nullptr, &info, sizeof info));
    EXPECT_NEAR(info.cost, kByCrosswalk, 0.05);
    EXPECT_NEAR(info.length, kByCrosswalk, 0.05);
    const std::vector<WendPathPoint> points = LastPath();
    ASSERT_EQ(points.size(), info.pointCount);
    ASSERT_EQ(points.size(), 4U);
    EXPECT_NEAR(PlanDistance(points[1].position, {34, 0, 10}), 0, 0.02);
    EXPECT_NEAR(points[1].cost, 10, 0.02);
    EXPECT_NEAR(PathCost(anywhere, kSouth, kNorth), 20, 0.01);
}

TEST_F(Queries, ASearchWithoutAPathSaysWhyAndLeavesNoOldPoints) {
    EXPECT_OK(FindPath(anywhere, kSouth, kNorth));
    EXPECT_FAILS(FindPath(anywhere, kSouth, kIsland), WEND_UNREACHABLE, "no route");
    EXPECT_TRUE(LastPath().empty());
    EXPECT_RESULT(FindPath(anywhere, {5, 9, 5}, kNorth), WEND_START_OUTSIDE);
    EXPECT_RESULT(FindPath(anywhere, kSouth, {-9, 0, 5}), WEND_GOAL_OUTSIDE);
    EXPECT_RESULT(FindPath(offStreets, {5, 0, 15}, kNorth), WEND_START_FORBIDDEN);
    EXPECT_RESULT(FindPath(offStreets, kSouth, {5, 0, 15}), WEND_GOAL_FORBIDDEN);
    EXPECT_OK(wend_sector_remove(sector));
    Update();
    EXPECT_FAILS(FindPath(anywhere, kSouth, kNorth), WEND_START_OUTSIDE, "add a sector");
}

TEST_F(Queries, EachOptionOfAPathCounts) {
    const WendPathOptions usual = Defaults(wend_default_path_options);
    WendPathOptions options = usual;
    options.closestDistance = 8;
    EXPECT_RESULT(FindPath(anywhere, kSouth, kIsland, &options), WEND_PARTIAL);
    EXPECT_NEAR(LastPath().back().position.x, 39.6, 0.1);
    options = usual;
    options.headsForUnloadedGoal = 1;
    EXPECT_RESULT(FindPath(anywhere, kSouth, {5, 0, 500}, &options), WEND_PARTIAL);
    options = usual;
    options.leavesForbiddenGround = 1;
    EXPECT_OK(FindPath(offStreets, {5, 0, 15}, kNorth, &options));
    options = usual;
    options.hooking.down = 10;
    EXPECT_OK(FindPath(anywhere, {5, 9, 5}, kNorth, &options));
    options = usual;
    options.maxSteps = 1;
    options.tolerance = 0;
    EXPECT_RESULT(FindPath(offStreets, kSouth, kNorth, &options), WEND_STEP_LIMIT);

    const auto leastXOnTheStreet = [&](const WendPathOptions& chosen) {
        EXPECT_OK(FindPath(offStreets, kSouth, kNorth, &chosen));
        return std::ranges::max(LastPath(), {}, [](const WendPathPoint& point) { return point.position.x; })
            .position.x;
    };
    options = usual;
    options.groundMargin = 2;
    EXPECT_NEAR(leastXOnTheStreet(options), 36, 0.2);
    options = usual;
    options.keepsBodyOffForbiddenGround = 1;
    EXPECT_NEAR(leastXOnTheStreet(options), 34.4, 0.1);
    EXPECT_NEAR(leastXOnTheStreet(usual), 34, 0.02);
}

TEST_F(Queries, ALargerBodyGetsOnlyTheGroundThatItFits) {
    AddVolume({0, 14, 38, 16}, {}, true);  // That leaves 1.6 m for a centre, by the rim.
    WendPathOptions options = Defaults(wend_default_path_options);
    options.body.radius = 2;
    EXPECT_OK(wend_database_keep_body(database, options.body));
    EXPECT_RESULT(FindPath(anywhere, kSouth, kNorth, &options), WEND_WAY_TOO_TIGHT);
    EXPECT_OK(wend_database_release_body(database, options.body));
    EXPECT_RESULT(wend_database_release_body(database, options.body), WEND_ERROR_WRONG_STATE);
    options.body.radius = 0.8F;
    EXPECT_OK(FindPath(anywhere, kSouth, kNorth, &options));
    options.body.height = 50;
    EXPECT_RESULT(FindPath(anywhere, kSouth, kNorth, &options), WEND_ERROR_HEADROOM_UNKNOWN);
}

TEST_F(Queries, RaysSayWhatTheyHitAndWhatTheWayCosts) {
    const WendPolicy wary = MakePolicy({{"street", 4}});
    WendRayHit hit{};
    EXPECT_OK(wend_query_can_go(query, wary, kSouth, kNorth, nullptr, &hit, sizeof hit));
    EXPECT_NEAR(hit.cost, 10 + 4 * 10, 0.05);
    EXPECT_RESULT(wend_query_can_go(query, offStreets, kSouth, kNorth, nullptr, &hit, sizeof hit),
                  WEND_BLOCKED);
    EXPECT_STREQ(hit.tag.name, "street");
    EXPECT_NEAR(hit.distance, 5, 0.02);
    EXPECT_NEAR(hit.normal.z, -1, 1e-3);
    EXPECT_RESULT(wend_query_can_go(query, wary, kSouth, {5, 9, 25}, nullptr, nullptr, 0), WEND_WRONG_FLOOR);
    EXPECT_RESULT(wend_query_cast_ray(query, wary, kSouth, {-20, 0}, nullptr, &hit, sizeof hit),
                  WEND_BLOCKED);
    EXPECT_EQ(hit.tag.name, nullptr);
    EXPECT_NEAR(hit.position.x, 0.45, 0.06);  // The radius, and a hair of a coarse cell.
    EXPECT_RESULT(wend_query_slide(query, offStreets, kSouth, {10, 10}, nullptr, &hit, sizeof hit),
                  WEND_BLOCKED);
    EXPECT_NEAR(PlanDistance(hit.position, {15, 0, 10}), 0, 0.05);

    const std::array<WendVec3, 3> corner{kSouth, {5, 0, 15}, {8, 0, 15}};
    EXPECT_OK(
        wend_query_price_polyline(query, wary, corner.data(), corner.size(), nullptr, &hit, sizeof hit));
    EXPECT_NEAR(hit.cost, 5 + 4 * 8, 0.05);
    float cost = 0;
    EXPECT_OK(wend_query_find_travel_cost(query, offStreets, kSouth, kNorth, nullptr, &cost));
    EXPECT_NEAR(cost, kByCrosswalk, 0.02 * kByCrosswalk);
    EXPECT_RESULT(wend_query_find_travel_cost(query, wary, kSouth, kIsland, nullptr, &cost),
                  WEND_UNREACHABLE);
    EXPECT_EQ(cost, HUGE_VALF);
    EXPECT_OK(wend_policy_destroy(wary));
}

TEST_F(Queries, TheClosestPointIsOnAllowedGround) {
    WendPointOptions options = Defaults(wend_default_point_options);
    options.margin = 1;
    WendPoint point{};
    EXPECT_OK(wend_query_find_closest_point(query, offStreets, {5, 0, 12}, &options, &point, sizeof point));
    EXPECT_NEAR(point.position.z, 9, 0.05);
    EXPECT_NEAR(point.distance, 3, 0.05);
    EXPECT_STREQ(point.tag.name, "pavement");
    EXPECT_RESULT(wend_query_find_closest_point(query, anywhere, {-9, 0, 5}, nullptr, &point, sizeof point),
                  WEND_NONE_IN_REACH);
    EXPECT_EQ(point.tag.name, nullptr);
}

TEST_F(Queries, BadInputIsNamed) {
    const WendResult bad = WEND_ERROR_INVALID_ARGUMENT;
    EXPECT_FAILS(FindPath(anywhere, {NAN, 0, 0}, kNorth), bad, "'from'");
    EXPECT_FAILS(FindPath(anywhere, kSouth, {0, HUGE_VALF, 0}), bad, "'to'");
    using Member = float WendPathOptions::*;
    for (const Member member : {&WendPathOptions::tolerance, &WendPathOptions::wallMargin,
                                &WendPathOptions::groundMargin, &WendPathOptions::closestDistance}) {
        for (const float value : {NAN, -1.0F}) {
            WendPathOptions options = Defaults(wend_default_path_options);
            options.*member = value;
            EXPECT_FAILS(FindPath(anywhere, kSouth, kNorth, &options), bad, "negative or NaN");
        }
    }
    WendPathOptions options = Defaults(wend_default_path_options);
    options.wallMargin = 1;
    EXPECT_FAILS(wend_query_find_travel_cost(query, anywhere, kSouth, kNorth, &options, nullptr), bad,
                 "no option");
    options.body.radius = NAN;
    EXPECT_FAILS(FindPath(anywhere, kSouth, kNorth, &options), bad, "'body'");
    WendRayOptions ray = Defaults(wend_default_ray_options);
    ray.costMode = 3;
    EXPECT_FAILS(wend_query_can_go(query, anywhere, kSouth, kNorth, &ray, nullptr, 0), bad, "'costMode'");
    EXPECT_FAILS(wend_query_cast_ray(query, anywhere, kSouth, {NAN, 0}, nullptr, nullptr, 0), bad, "'move'");
    EXPECT_FAILS(wend_query_price_polyline(query, anywhere, nullptr, 0, nullptr, nullptr, 0), bad,
                 "one point");
    EXPECT_RESULT(wend_query_price_polyline(query, anywhere, &kSouth, SIZE_MAX, nullptr, nullptr, 0),
                  WEND_ERROR_LIMIT_EXCEEDED);
    size_t count = 0;
    EXPECT_FAILS(wend_query_get_path(query, nullptr, 5, &count), bad, "capacity");
    EXPECT_FAILS(wend_query_get_path(query, nullptr, 0, nullptr), bad, "'count'");
}

TEST_F(Queries, AnErrorKeepsTheLastPathAndAnAnswerReplacesIt) {
    WendPolicyDesc desc = Defaults(wend_default_policy_desc);
    desc.priceTag = [](void*, const WendTag*) { return NAN; };
    const WendPolicy broken = MakePolicy(desc);
    EXPECT_OK(FindPath(offStreets, kSouth, kNorth));
    const size_t count = LastPath().size();
    EXPECT_GE(count, 4U);
    EXPECT_RESULT(FindPath(anywhere, {NAN, 0, 0}, kNorth), WEND_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(LastPath().size(), count);
    EXPECT_RESULT(FindPath(broken, kSouth, kNorth), WEND_ERROR_INVALID_COST);
    EXPECT_EQ(LastPath().size(), count);
    EXPECT_RESULT(FindPath(anywhere, kSouth, kIsland), WEND_UNREACHABLE);
    EXPECT_TRUE(LastPath().empty());
    EXPECT_OK(wend_policy_destroy(broken));
}

TEST_F(Queries, AnOptionThatIsTooLargeIsNamed) {
    const WendResult bad = WEND_ERROR_INVALID_ARGUMENT;
    for (const auto& [member, name] : {std::pair(&WendPathOptions::tolerance, "'tolerance'"),
                                       std::pair(&WendPathOptions::wallMargin, "'wallMargin'"),
                                       std::pair(&WendPathOptions::groundMargin, "'groundMargin'")}) {
        WendPathOptions options = Defaults(wend_default_path_options);
        options.*member = HUGE_VALF;
        EXPECT_FAILS(FindPath(anywhere, kSouth, kNorth, &options), bad, name);
    }
    WendPointOptions options = Defaults(wend_default_point_options);
    options.margin = HUGE_VALF;
    EXPECT_FAILS(wend_query_find_closest_point(query, anywhere, kSouth, &options, nullptr, 0), bad,
                 "'margin'");
}

/// Makes a policy of callbacks, and destroys it at the end of the test.
struct Callbacks {
    explicit Callbacks(const WendPolicyDesc& desc) : policy(MakePolicy(desc)) {}
    Callbacks(const Callbacks&) = delete;
    Callbacks& operator=(const Callbacks&) = delete;
    ~Callbacks() { wend_policy_destroy(policy); }

    WendPolicy policy;
};

bool IsStreet(const WendTag& tag) {
    return std::strcmp(tag.name, "street") == 0;
}

TEST_F(Policies, ACallbackMultipliesTheTableAndMayChangeItsMind) {
    const WendTagCost row{"street", 2};
    float price = 1.5F;
    WendPolicyDesc desc = Defaults(wend_default_policy_desc);
    desc.costs = &row;
    desc.costCount = 1;
    desc.context = &price;
    desc.priceTag = [](void* context, const WendTag* tag) {
        return IsStreet(*tag) ? *static_cast<float*>(context) : 1;
    };
    const Callbacks own(desc);
    EXPECT_OK(wend_database_prepare_costs(database, own.policy));
    EXPECT_NEAR(PathCost(own.policy, kSouth, kNorth), 10 + 3 * 10, 0.05);
    price = HUGE_VALF;
    EXPECT_NEAR(PathCost(own.policy, kSouth, kNorth), kByCrosswalk, 0.05);
    for (const float invalid : {0.0F, -1.0F, NAN}) {
        price = invalid;
        EXPECT_RESULT(FindPath(own.policy, kSouth, kNorth), WEND_ERROR_INVALID_COST);
    }
}

TEST_F(Policies, CallbacksJudgeTrianglesTransitionsAndLinks) {
    WendPolicyDesc desc = Defaults(wend_default_policy_desc);
    desc.priceTriangle = [](void* /*context*/, const WendTriangle* triangle) {
        return IsStreet(triangle->tag) ? 2.0F : 1;
    };
    EXPECT_NEAR(PathCost(Callbacks(desc).policy, kSouth, kNorth), 30, 0.05);

    desc = Defaults(wend_default_policy_desc);
    desc.canEnter = [](void* /*context*/, const WendTag* from, const WendTag* to,
                       const WendVec3* at) -> WendBool {
        return (IsStreet(*to) && at->z < 19) || (IsStreet(*from) && at->x > 33.9F) ? 0 : 1;
    };
    EXPECT_NEAR(PathCost(Callbacks(desc).policy, kSouth, kNorth), kByCrosswalk, 0.05);
    EXPECT_NEAR(PathCost(Callbacks(desc).policy, kNorth, kSouth), 20, 0.05);

    WendLink bridge = AddBridge(WEND_TRAVERSAL_JUMP);
    desc = Defaults(wend_default_policy_desc);
    desc.context = &bridge;
    desc.priceLink = [](void* context, const WendLinkCrossing* link) {
        return link->index == static_cast<WendLink*>(context)->index && link->traversal == WEND_TRAVERSAL_JUMP
                   ? 3.0F
                   : 1;
    };
    EXPECT_NEAR(PathCost(Callbacks(desc).policy, kSouth, kIsland), 34 + 3 * 6 + 2, 0.05);
    desc.canJump = 0;
    EXPECT_RESULT(FindPath(Callbacks(desc).policy, kSouth, kIsland), WEND_UNREACHABLE);
}

TEST_F(Policies, SlopesArePricedByTheTableAndByACallback) {
    Floors ramp = Floors().Add({60, 0, 80, 10}, "hill");
    for (WendVec3& vertex : ramp.vertices) vertex.y = (vertex.x - 60) / 4;
    const WendNavData hill = ramp.Bake();
    EXPECT_OK(wend_sector_add(database, hill, nullptr));
    EXPECT_OK(wend_nav_data_destroy(hill));
    Update();
    WendPolicyDesc desc = Defaults(wend_default_policy_desc);
    desc.uphill = 4;
    const auto costOfClimb = [&] {
        WendRayHit hit{};
        EXPECT_OK(wend_query_can_go(query, Callbacks(desc).policy, {64, 1, 5}, {76, 4, 5}, nullptr, &hit,
                                    sizeof hit));
        return hit.cost / std::hypot(12, 3);
    };
    EXPECT_NEAR(costOfClimb(), 2, 0.05);
    desc.priceSlope = [](void* /*context*/, float rise) { return rise > 0.1F ? 3.0F : 1; };
    EXPECT_NEAR(costOfClimb(), 6, 0.15);
}

TEST_F(Policies, NoTagIsSpecialAndBadTablesAreRefused) {
    AddVolume({0, 10, 40, 20}, {.name = "safe_area"});
    EXPECT_NEAR(PathCost(offStreets, kSouth, kNorth), 20, 0.01);

    WendPolicyDesc desc = Defaults(wend_default_policy_desc);
    WendTagCost row{"mud", 0};
    desc.costs = &row;
    desc.costCount = 1;
    desc.release = [](void* /*context*/) {
        ADD_FAILURE() << "the context of a policy that was not made is the game's";
    };
    WendPolicy policy{};
    EXPECT_FAILS(wend_policy_create(&desc, &policy), WEND_ERROR_INVALID_COST, "mud");
    row = {nullptr, 1};
    EXPECT_FAILS(wend_policy_create(&desc, &policy), WEND_ERROR_INVALID_ARGUMENT, "name");
    desc.costCount = 0;
    desc.uphill = NAN;
    EXPECT_FAILS(wend_policy_create(&desc, &policy), WEND_ERROR_INVALID_COST, "uphill");
}

TEST_F(Policies, AnExceptionFromACallbackStaysInside) {
    WendPolicyDesc desc = Defaults(wend_default_policy_desc);
    desc.priceTag = [](void* /*context*/, const WendTag* /*tag*/) -> float {
        throw std::runtime_error("no");
    };
    desc.release = [](void* /*context*/) { throw std::runtime_error("no"); };
    const Callbacks own(desc);
    EXPECT_FAILS(FindPath(own.policy, kSouth, kNorth), WEND_ERROR_INVALID_COST, "threw");
    EXPECT_OK(FindPath(anywhere, kSouth, kNorth));
}

}  // namespace
}  // namespace wend::test
