// The queries that look at the ground near a position.

#include "support/allocations.h"
#include "support/path_checks.h"
#include "support/storeys.h"
#include "wend/query/clearance_queries.h"
#include "wend/query/inside_pos_from_outside_pos_query.h"
#include "wend/query/move_on_nav_mesh_query.h"
#include "wend/query/multiple_floor_triangles_query.h"
#include "wend/query/sweep_queries.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(ShapeQueries);

/// Calls `check(database, plan, prices, position, random)` at seeded positions on both storeys.
template <class Check>
void AtSeededPositions(const Placement& placement, int count, const Check& check) {
    const Prices prices{{{"water", kNever}}};
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        Storeys world(seed, 7, placement);
        detail::Random random(seed);
        for (Patchwork& floor : world.floors) {
            const FloorPlan plan(world.database, floor.RandomPoint(prices).y, prices);
            for (int trial = 0; trial < count; ++trial) {
                SCOPED_TRACE(testing::Message() << "seed " << seed << ", trial " << trial);
                const Vec3f position =
                    trial % 5 == 4 ? floor.RandomAwkwardPoint(prices) : floor.RandomPoint(prices);
                check(world.database, plan, prices, position, random);
            }
        }
    }
}

Vec2f RandomMove(detail::Random& random, float reach) {
    const float x = random.Between(-reach, reach);
    return {x, random.Between(-reach, reach)};
}

TEST_P(ShapeQueries, ClearanceIsThatOfTheNearestBorderOnTheSameFloor) {
    AtSeededPositions(GetParam(), 100, [](auto& database, auto& plan, auto& prices, Vec3f at, auto& random) {
        const float clearance = plan.Clearance(at.Plan());
        auto border = Bound<NearestBorderQuery<Allowing>>(database, &prices);
        ASSERT_EQ(Ask(border, at), LookupResult::Found);
        EXPECT_NEAR(border.GetDistance(), clearance, 1e-3);
        EXPECT_LT(Distance(border.GetBorder().position + border.GetBorder().normal * clearance, at), 0.005);

        const float radius = random.Between(0, 3);
        auto largest = Bound<DiskExpansionQuery<PricedByTriangle>>(database, &prices);
        ASSERT_EQ(Ask(largest, at, radius), LookupResult::Found);
        EXPECT_NEAR(largest.GetRadius(), std::min(radius, clearance), 1e-3);
        auto disk = Bound<DiskCollisionQuery<PricedByTag>>(database, &prices);
        EXPECT_EQ(Ask(disk, at, clearance), RayResult::Clear);
        EXPECT_EQ(Ask(disk, at, clearance + 0.01F), RayResult::Blocked);
        EXPECT_NEAR(disk.GetPenetration(), 0.01, 1e-3);
    });
}

TEST_P(ShapeQueries, ADiskStopsWhereItFirstTouchesABorder) {
    AtSeededPositions(GetParam(), 150, [](auto& database, auto& plan, auto& prices, Vec3f at, auto& random) {
        const Vec2f move = RandomMove(random, 6);
        const float radius = random.Between(0.02F, 1);
        const float room = plan.Clearance(FloorPlan::Side{at.Plan(), at.Plan() + move});
        if (std::fabs(room - radius) < 0.005F) return;
        auto canGo = Bound<DiskCanGoQuery<Allowing>>(database, &prices);
        auto cast = Bound<DiskCastQuery<PricedByTriangle>>(database, &prices);
        const RayResult expected = room > radius ? RayResult::Clear : RayResult::Blocked;
        ASSERT_EQ(Ask(canGo, at, at + Vec3f{move.x, 0, move.z}, radius), expected);
        ASSERT_EQ(Ask(cast, at, move, radius), expected);
        const Vec3f arrival = cast.GetArrivalPos();
        EXPECT_EQ(arrival.y, at.y);
        if (expected == RayResult::Clear) {
            EXPECT_NEAR(cast.GetDistance(), Length(move), 0.002);
        } else if (plan.Clearance(at.Plan()) < radius) {
            EXPECT_EQ(cast.GetDistance(), 0);
        } else {
            EXPECT_NEAR(plan.Clearance(FloorPlan::Side{at.Plan(), arrival.Plan()}), radius, 0.003);
            EXPECT_LT(Distance(cast.GetHit().position + cast.GetHit().normal * radius, arrival), 0.005);
            auto disk = Bound<DiskCollisionQuery<Allowing>>(database, &prices);
            EXPECT_EQ(Ask(disk, arrival, radius), RayResult::Clear);
        }
    });
}

/// How far a line gets, by walking each border in steps of half a millimetre.
float SegmentReach(const FloorPlan& plan, Vec2f from, Vec2f move, float halfWidth) {
    const Vec2f ahead = move * (1 / Length(move));
    float reach = Length(move);
    for (const FloorPlan::Side& border : plan.borders) {
        if (FloorPlan::DistanceTo(border, {from, from + move}) > halfWidth) continue;
        const int steps = static_cast<int>(2000 * Length(border.b - border.a));
        for (int step = 0; step <= steps; ++step) {
            const Vec2f p = border.a - from + (border.b - border.a) * (static_cast<float>(step) / steps);
            if (std::fabs(Cross(ahead, p)) <= halfWidth && Dot(ahead, p) >= 0)
                reach = std::min(reach, Dot(ahead, p));
        }
    }
    return reach;
}

TEST_P(ShapeQueries, ASegmentStopsWhereItFirstTouchesABorder) {
    AtSeededPositions(GetParam(), 60, [](auto& database, auto& plan, auto& prices, Vec3f at, auto& random) {
        const Vec2f move = RandomMove(random, 6);
        const float halfWidth = random.Between(0.02F, 1);
        const float least = SegmentReach(plan, at.Plan(), move, halfWidth + 0.005F);
        const float most = SegmentReach(plan, at.Plan(), move, halfWidth - 0.005F);
        auto cast = Bound<SegmentCastQuery<Allowing>>(database, &prices);
        const RayResult result = Ask(cast, at, move, halfWidth);
        auto canGo = Bound<SegmentCanGoQuery<PricedByTriangle>>(database, &prices);
        EXPECT_EQ(Ask(canGo, at, at + Vec3f{move.x, 0, move.z}, halfWidth), result);
        EXPECT_GE(cast.GetDistance(), least - 0.005F);
        // A line that starts on a border may move off it.
        if (plan.Clearance(at.Plan()) < 0.005F) return;
        EXPECT_LE(cast.GetDistance(), most + 0.005F);
        if (least == Length(move) || most < Length(move) - 0.005F) {
            EXPECT_EQ(result, most < Length(move) ? RayResult::Blocked : RayResult::Clear);
        }
    });
}

TEST_P(ShapeQueries, NoPointWithTheMarginIsNearerThanTheInsidePos) {
    AtSeededPositions(GetParam(), 12, [](auto& database, auto& plan, auto& prices, Vec3f near, auto& random) {
        const Vec2f at = near.Plan() + RandomMove(random, 4);
        const float margin = random.Below(4) == 0 ? 0 : random.Between(0.1F, 2);
        auto inside = Bound<InsidePosFromOutsidePosQuery<Allowing>>(database, &prices);
        inside.SetMargin(margin);
        float distance = 5;
        if (Ask(inside, Vec3f{at.x, near.y, at.z}) == LookupResult::Found) {
            const Vec3f found = inside.GetInsidePos();
            distance = Length(found.Plan() - at);
            EXPECT_EQ(found.y, near.y);
            EXPECT_TRUE(RayCanGo<Allowing>(database, found, found, &prices));
            EXPECT_GE(plan.Clearance(found.Plan()), margin - 0.002F);
        }
        for (int ring = 1; ring <= 8; ++ring) {
            const float radius = distance * static_cast<float>(ring) / 8 - 0.005F;
            for (int spoke = 0; spoke < 20 * ring && radius > 0; ++spoke) {
                const float angle = 0.31416F * static_cast<float>(spoke) / static_cast<float>(ring);
                const Vec2f p = at + Vec2f{std::cos(angle), std::sin(angle)} * radius;
                ASSERT_FALSE(plan.Holds(p) && plan.Clearance(p) >= margin) << radius << " of " << distance;
            }
        }
    });
}

TEST_P(ShapeQueries, EveryFloorIsListedOnce) {
    AtSeededPositions(
        GetParam(), 30, [&](auto& database, auto& /*plan*/, auto& prices, Vec3f at, auto& /*random*/) {
            auto floors = Bound<MultipleFloorTrianglesQuery<Allowing>>(database, &prices);
            ASSERT_EQ(Ask(floors, at + Vec3f{0, 50, 0}), LookupResult::Found);
            for (const float y : {GetParam().shift.y, GetParam().shift.y + 3}) {
                const auto touches = [&](const FloorPlan& plan) {
                    return plan.Holds(at.Plan()) || plan.Clearance(at.Plan()) < 0.002F;
                };
                const auto isHere = [&](const FloorPoint& floor) { return floor.position.y == y; };
                const auto floor = std::ranges::find_if(floors.GetFloors(), isHere);
                ASSERT_EQ(std::ranges::count_if(floors.GetFloors(), isHere),
                          touches({database, y, {}}) ? 1 : 0);
                EXPECT_EQ(floor != floors.GetFloors().end() && floor->isAllowed,
                          touches({database, y, prices}));
            }
            EXPECT_LE(floors.GetFloors().front().position.y, floors.GetFloors().back().position.y);
        });
}

TEST_P(ShapeQueries, AMoveStaysOnAllowedGroundOfItsFloor) {
    AtSeededPositions(GetParam(), 100, [](auto& database, auto& plan, auto& prices, Vec3f at, auto& random) {
        const Vec2f move = RandomMove(random, 4);
        auto slide = Bound<MoveOnNavMeshQuery<Allowing>>(database, &prices);
        const RayResult result = Ask(slide, at, move);
        const Vec3f arrival = slide.GetArrivalPos();
        EXPECT_EQ(arrival.y, at.y);
        EXPECT_TRUE(RayCanGo<Allowing>(database, arrival, arrival, &prices));
        EXPECT_LE(Distance(arrival, at), Length(move) + 0.003F);
        EXPECT_GE(Dot(arrival.Plan() - at.Plan(), move), -0.003F * Length(move));
        if (plan.Clearance(FloorPlan::Side{at.Plan(), at.Plan() + move}) > 0.003F) {
            EXPECT_EQ(result, RayResult::Clear);
            EXPECT_LT(Length(arrival.Plan() - at.Plan() - move), 1e-3);
        } else if (!plan.Holds(at.Plan() + move) && plan.Clearance(at.Plan() + move) > 0.003F) {
            EXPECT_EQ(result, RayResult::Blocked);
        }
    });
}

TEST_P(ShapeQueries, AMoveSlidesAlongForbiddenGround) {
    const Placement& p = GetParam();
    const Database database(SceneBuilder(p).Floor({0, 0, 10, 10}).Floor({10, 0, 20, 10}, "water").Build());
    const Prices prices{{{"water", kNever}}};
    auto slide = Bound<MoveOnNavMeshQuery<Allowing>>(database, &prices);
    EXPECT_EQ(Ask(slide, p.At(8, 2), MoveAt(p, 4, 4)), RayResult::Blocked);
    EXPECT_LT(Distance(slide.GetArrivalPos(), p.At(10, 6)), 0.01);
    EXPECT_LT(Length(slide.GetHitNormal().Plan() - MoveAt(p, -1, 0)), 1e-3);
}

TEST_P(ShapeQueries, MovesThatAreFedBackStopWhereTwoWallsTouch) {
    const Placement& p = GetParam();
    const Prices prices{{{"water", kNever}}};
    for (const char* beyond : {"ground", "water"}) {
        const Database database(SceneBuilder(p)
                                    .Floor({0, 0, 3, 3})
                                    .Floor({3, 3, 6, 6}, beyond)
                                    .Floor({-3, -3, 0, 0}, beyond)
                                    .Build());
        auto slide = Bound<MoveOnNavMeshQuery<Allowing>>(database, &prices);
        for (const auto& [step, corner] : {std::pair{0.05, 3.0}, {-0.05, 0.0}}) {
            Vec3f at = p.At(1, 1.5);
            for (int move = 0; move < 100; ++move) {
                EXPECT_NE(Ask(slide, at, MoveAt(p, step, step)), RayResult::StartForbidden);
                at = slide.GetArrivalPos();
            }
            EXPECT_LT(Distance(at, p.At(corner, corner)), 0.02);
        }
    }
}

TEST_P(ShapeQueries, TheUpperStoreyKeepsWhatIsAimedAtIt) {
    const Placement& p = GetParam();
    const Database database(
        SceneBuilder(p).Floor({0, 0, 20, 20}).Floor({0, 0, 20, 20}, {}, 3).Hole({6, 6, 14, 14}, 3).Build());
    EXPECT_EQ(PricedRay(database, p.At(2, 2), p.At(18, 18, 3)).GetResult(), RayResult::WrongFloor);
    auto disk = Bound<DiskCanGoQuery<>>(database);
    EXPECT_EQ(Ask(disk, p.At(2, 2), p.At(18, 18, 3), 1.0F), RayResult::WrongFloor);
    EXPECT_EQ(Ask(disk, p.At(2, 2), p.At(18, 18), 1.0F), RayResult::Clear);

    auto inside = Bound<InsidePosFromOutsidePosQuery<>>(database);
    inside.SetHookingTolerance({.down = 0.5F, .sideways = 5});
    for (const float margin : {0.0F, 0.75F}) {
        inside.SetMargin(margin);
        ASSERT_EQ(Ask(inside, p.At(10, 10, 3)), LookupResult::Found);
        EXPECT_NEAR(inside.GetInsidePos().y, p.At(0, 0, 3).y, 1e-4);
        EXPECT_NEAR(Distance(inside.GetInsidePos(), p.At(10, 10, 3)), 4 + margin, 0.005);
    }
    inside.SetMargin(1.5F);
    EXPECT_EQ(Ask(inside, p.At(10, 10, 3)), LookupResult::NoneInReach);
}

TEST_P(ShapeQueries, ABalconyThatARampLeadsToIsNotInTheWay) {
    const Placement& p = GetParam();
    const Database database(SceneBuilder(p)
                                .Floor({0, 0, 20, 20})
                                .Polygon({{20, 8, 0}, {26, 8, 3}, {26, 12, 3}, {20, 12, 0}})
                                .Floor({26, 8, 28, 14}, {}, 3)
                                .Floor({2, 12, 26, 14}, {}, 3)
                                .Build());
    auto border = Bound<NearestBorderQuery<>>(database);
    ASSERT_EQ(Ask(border, p.At(14, 11)), LookupResult::Found);
    EXPECT_NEAR(border.GetDistance(), std::hypot(6, 1), 0.003);
    EXPECT_EQ(Ask(border, p.At(14, 11), 6.0F), LookupResult::NoneInReach);
    auto disk = Bound<DiskCastQuery<>>(database);
    EXPECT_EQ(Ask(disk, p.At(4, 10), MoveAt(p, 30, 0), 3.0F), RayResult::Blocked);
    EXPECT_NEAR(disk.GetDistance(), 16 - std::sqrt(5), 0.005);
    EXPECT_EQ(Ask(disk, p.At(4, 10), MoveAt(p, 30, 0), 1.0F), RayResult::Blocked);
    EXPECT_LT(Distance(disk.GetArrivalPos(), p.At(27, 10, 3)), 0.005);
}

TEST_P(ShapeQueries, ShapesFitACorridorOfTheirOwnWidth) {
    const Placement& p = GetParam();
    const Database database(SceneBuilder(p).Floor({0, 0, 20, 2}, {}, 0, 1).Build());
    auto disk = Bound<DiskCanGoQuery<>>(database);
    EXPECT_EQ(Ask(disk, p.At(1, 1), p.At(19, 1), 1.0F), RayResult::Clear);
    EXPECT_EQ(Ask(disk, p.At(1, 1), p.At(19, 1), 1.01F), RayResult::Blocked);
    EXPECT_EQ(Ask(disk, p.At(0, 0), p.At(20, 0), 0.0F), RayResult::Clear);
    auto segment = Bound<SegmentCanGoQuery<>>(database);
    EXPECT_EQ(Ask(segment, p.At(0, 1), p.At(20, 1), 0.5F), RayResult::Clear);
    EXPECT_EQ(Ask(segment, p.At(1, 1), p.At(19, 1), 1.0F), RayResult::Clear);
    EXPECT_EQ(Ask(segment, p.At(1, 1), p.At(19, 1), 1.01F), RayResult::Blocked);
    auto inside = Bound<InsidePosFromOutsidePosQuery<>>(database);
    inside.SetMargin(1);
    ASSERT_EQ(Ask(inside, p.At(-2, -1)), LookupResult::Found);
    EXPECT_LT(Distance(inside.GetInsidePos(), p.At(1, 1)), 0.005);
}

TEST_P(ShapeQueries, AOneWayBorderStopsShapesFromOneSide) {
    const Placement& p = GetParam();
    const Database database(
        SceneBuilder(p).Floor({0, 0, 10, 10}, {}, 0, 2).Floor({10, 0, 20, 10}, "water", 0, 2).Build());
    const Prices prices{{}, {{"ground", "water"}}};
    using Logic = WithTransitions<PricedByTriangle>;
    auto disk = Bound<DiskCanGoQuery<Logic>>(database, &prices);
    auto segment = Bound<SegmentCanGoQuery<Logic>>(database, &prices);
    for (const double z : {5.0, 7.0}) {
        EXPECT_EQ(Ask(disk, p.At(15, 5), p.At(5, z), 2.5F), RayResult::Clear);
        EXPECT_EQ(Ask(segment, p.At(15, 5), p.At(5, z), 2.5F), RayResult::Clear);
        EXPECT_EQ(Ask(segment, p.At(5, z), p.At(15, 5), 2.5F), RayResult::Blocked);
    }
    EXPECT_EQ(Ask(disk, p.At(10.5, 1.5), p.At(9.5, 8.5), 1.0F), RayResult::Clear);
    EXPECT_EQ(Ask(disk, p.At(10.5, 1.5), p.At(10.5, 8.5), 1.0F), RayResult::Clear);
    ASSERT_EQ(Ask(disk, p.At(5, 5), p.At(15, 5), 2.5F), RayResult::Blocked);
    EXPECT_NEAR(disk.GetDistance(), 2.5, 0.005);
    EXPECT_EQ(disk.GetHit().tag->GetName(), "water");
    auto border = Bound<NearestBorderQuery<Logic>>(database, &prices);
    Ask(border, p.At(9, 5));
    EXPECT_NEAR(border.GetDistance(), 1, 0.003);
    Ask(border, p.At(11, 5));
    EXPECT_NEAR(border.GetDistance(), 5, 0.003);
}

TEST(ShapeQuery, BadInputGetsANamedResult) {
    const Database database(SceneBuilder({})
                                .Floor({0, 0, 10, 10})
                                .Floor({10, 0, 20, 10}, "water")
                                .Floor({0, 10, 10, 20}, "mud")
                                .Build());
    const Prices prices{{{"water", kNever}, {"mud", -1}}};
    const Vec3f at{5, 0, 8};
    auto disk = Bound<DiskCastQuery<PricedByTag>>(database, &prices);
    auto fits = Bound<DiskCollisionQuery<PricedByTag>>(database, &prices);
    auto border = Bound<NearestBorderQuery<PricedByTag>>(database, &prices);
    auto largest = Bound<DiskExpansionQuery<PricedByTag>>(database, &prices);
    auto inside = Bound<InsidePosFromOutsidePosQuery<PricedByTag>>(database, &prices);
    auto floors = Bound<MultipleFloorTrianglesQuery<PricedByTag>>(database, &prices);
    auto slide = Bound<MoveOnNavMeshQuery<PricedByTag>>(database, &prices);
    for (const float bad : {-1.0F, NAN}) {
        EXPECT_EQ(Ask(disk, at, Vec2f{1, 0}, bad), RayResult::InvalidInput);
        EXPECT_EQ(Ask(fits, at, bad), RayResult::InvalidInput);
        EXPECT_EQ(Ask(border, at, bad), LookupResult::InvalidInput);
        EXPECT_EQ(Ask(largest, at, bad), LookupResult::InvalidInput);
        inside.SetMargin(bad);
        EXPECT_EQ(Ask(inside, at), LookupResult::InvalidInput);
    }
    EXPECT_EQ(Ask(slide, at, Vec2f{NAN, 0}), RayResult::InvalidInput);
    EXPECT_EQ(Ask(floors, Vec3f{0, NAN, 0}), LookupResult::InvalidInput);
    EXPECT_EQ(Ask(floors, Vec3f{-5, 0, 0}), LookupResult::NoneInReach);
    EXPECT_EQ(Ask(disk, Vec3f{-5, 0, 0}, Vec2f{}, 1.0F), RayResult::StartOutside);
    EXPECT_EQ(Ask(border, Vec3f{15, 0, 5}), LookupResult::StartForbidden);
    EXPECT_EQ(Ask(border, at), LookupResult::InvalidCost);
    EXPECT_EQ(Ask(disk, at, Vec2f{0, 1}, 1.5F), RayResult::InvalidCost);
    EXPECT_EQ(Ask(slide, at, Vec2f{0, 5}), RayResult::InvalidCost);
    inside.SetMargin(4e5F);
    inside.SetHookingTolerance({kNever, kNever, kNever});
    EXPECT_EQ(Ask(inside, Vec3f{5, 0, 1}), LookupResult::NoneInReach);
    NearestBorderQuery<> unbound;
    EXPECT_STREQ(ToString(Ask(unbound, at)), "not_bound");
}

TEST(ShapeQuery, AllocatesNothingOnceWarm) {
    Storeys world(2, 7, {});
    const Vec3f at = world.floors[0].RandomPoint({});
    auto disk = Bound<DiskCastQuery<>>(world.database);
    auto inside = Bound<InsidePosFromOutsidePosQuery<>>(world.database);
    auto floors = Bound<MultipleFloorTrianglesQuery<>>(world.database);
    inside.SetMargin(3);
    std::size_t before = 0;
    for (int round = 0; round < 2; ++round) {
        before = AllocationCount();
        Ask(disk, at, Vec2f{9, 9}, 0.2F);
        Ask(inside, at);
        Ask(floors, at);
    }
    EXPECT_EQ(AllocationCount(), before);
}

}  // namespace
}  // namespace wend::test
