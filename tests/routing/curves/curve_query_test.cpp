#include <numbers>

#include "core/random.h"
#include "path/arcs.h"
#include "routing/curves/shots.h"
#include "support/allocations.h"
#include "support/cart_oracle.h"
#include "support/stage.h"
#include "wend/database/nav_graph.h"
#include "wend/query/triangle_from_pos_query.h"
#include "wend/vehicle/curve_query.h"

namespace wend::test {
namespace {

using detail::CarPose;
using detail::Vec2d;

TEST(Arcs, AgreeWithTheLibrarysTrigonometry) {
    detail::Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        const double angle = (random.Unit() * 2 - 1) * std::numbers::pi;
        const Vec2d direction = detail::DirectionAt(angle);
        EXPECT_NEAR(direction.x, std::cos(angle), 1e-12);
        EXPECT_NEAR(direction.z, std::sin(angle), 1e-12);
        EXPECT_NEAR(detail::AngleFromTo({2, 0}, direction * 7), angle, 1e-11);
    }
}

TEST(Shots, EndOnTheirTargetsInEitherGear) {
    detail::Random random(2);
    const auto draw = [&] {
        return CarPose{{random.Unit() * 20, random.Unit() * 20}, detail::DirectionAt(random.Unit() * 7)};
    };
    for (int trial = 0; trial < 1000; ++trial) {
        const CarPose from = draw();
        const CarPose to = draw();
        CarPose end = from;
        for (const detail::CarArc& arc : ShootAtPose(from, to, 3, trial % 2 == 0).arcs) {
            EXPECT_TRUE(arc.length == 0 || arc.IsReverse() == (trial % 2 == 0));
            end = After(end, arc);
        }
        EXPECT_LT(Length(end.position - to.position) + Length(end.facing - to.facing), 1e-8);
    }
}

class Curves : public ::testing::TestWithParam<Placement> {
protected:
    static Vec3f At(double x, double z, double y = 0) { return GetParam().At(x, z, y); }
    static Vec3f Toward(double x, double z) { return Placement{"", GetParam().degrees}.At(x, z); }
    static SceneBuilder Floor(Rect rect) { return std::move(SceneBuilder(GetParam()).Floor(rect)); }

    template <class Query>
    PathResult Ask(Query& query, const Database& database, Vec3f from, Vec3f facing, Vec3f to) {
        query.BindToDatabase(&database);
        query.SetTraverseLogicUserData(&prices_);
        if (query.GetTurnRadius() == 0) query.SetTurnRadius(3);
        query.Initialize(from, facing, to);
        query.PerformQueryBlocking();
        if (query.GetCurve().IsEmpty()) return query.GetResult();

        const Curve& curve = query.GetCurve();
        EXPECT_STREQ(detail::FaultOfCurve(curve), nullptr);
        const CartGround ground(database, [&](const NavTag& tag) { return prices_.Of(tag) != kNever; });
        EXPECT_LT(Distance(curve.Points()[0].position, from), 0.002);
        watch_ = {curve.Points()[0].position, facing};
        room_ = HUGE_VAL;
        for (int step = 0; 0.02 * step < curve.Length(); ++step) {
            const Vec2f here = curve.Sample(0.02 * step).position.Plan();
            room_ = std::min(room_, ground.RoomAlong(here, here, query.GetBody().radius));
        }
        double last = 0;
        for (const CurvePoint& point : curve.Points()) {
            watch_.See(curve.Sample((std::exchange(last, point.distance) + point.distance) / 2).position);
            watch_.See(point.position);
        }
        EXPECT_GE(watch_.tightest, 0.998 * query.GetTurnRadius());
        if (query.GetResult() == PathResult::Found) {
            EXPECT_LT(Distance(curve.Points().back().position, to), 0.05);
        }
        return query.GetResult();
    }
    PathResult Ask(const Database& database, Vec3f from, Vec3f facing, Vec3f to) {
        return Ask(query_, database, from, facing, to);
    }

    Prices prices_{{{"lava", kNever}, {"mud", 5}}};
    CurveQuery<PricedByTag> query_;
    TurnWatch watch_{{}, {}};
    double room_ = 0;
};
INSTANTIATE_TEST_SUITE_P(Every, Curves, ::testing::ValuesIn(kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

TEST_P(Curves, InTheOpenAreAsShortAsDubinsSays) {
    const Database database(Floor({-40, -40, 40, 40}).Build());
    ASSERT_EQ(Ask(database, At(0, 0), Toward(1, 0), At(30, 0)), PathResult::Found);
    EXPECT_NEAR(query_.GetCurve().Length(), 30, 0.01);
    // Half a circle, and then straight back.
    ASSERT_EQ(Ask(database, At(0, 0), Toward(1, 0), At(-30, 6)), PathResult::Found);
    EXPECT_NEAR(query_.GetCurve().Length(), 30 + 3 * std::numbers::pi, 0.4);
    EXPECT_NEAR(query_.GetCurve().Cost(), query_.GetCurve().Length(), 0.01);
    ASSERT_EQ(Ask(database, At(0, 0), Toward(1, 0), At(0, 0)), PathResult::Found);
    EXPECT_EQ(query_.GetCurve().Points().size(), 2U);
    EXPECT_LT(query_.GetCurve().Length(), 0.01);
}

TEST_P(Curves, BackUpToAGoalJustBehindOrElseLoop) {
    const Database database(Floor({-40, -40, 40, 40}).Build());
    ASSERT_EQ(Ask(database, At(0, 0), Toward(1, 0), At(-2, 0)), PathResult::Found);
    EXPECT_NEAR(watch_.reversed, 2, 0.01);
    query_.SetMayReverse(false);
    ASSERT_EQ(Ask(database, At(0, 0), Toward(1, 0), At(-2, 0)), PathResult::Found);
    EXPECT_EQ(watch_.reversed, 0);
    EXPECT_NEAR(watch_.length, 3 * (2 * std::numbers::pi - 2 * std::atan(2.0 / 3)) + 2, 0.4);
}

TEST_P(Curves, TurnRoundInALaneByReversingOrFailByName) {
    const Database database(Floor({0, 0, 80, 4.5}).Build());
    ASSERT_EQ(Ask(database, At(70, 1), Toward(1, 0), At(5, 2)), PathResult::Found);
    EXPECT_GE(watch_.gearChanges, 1);
    EXPECT_LE(watch_.gearChanges, 2);
    EXPECT_LT(watch_.reversed, 8);
    EXPECT_GT(room_, 0);
    query_.SetMayReverse(false);
    EXPECT_EQ(Ask(database, At(70, 1), Toward(1, 0), At(5, 2)), PathResult::NoRoomToTurn);
    EXPECT_TRUE(query_.GetCurve().IsEmpty());
}

TEST_P(Curves, GoRoundTheBlockIfTheyMayNotReverse) {
    const Database database(Floor({0, 0, 60, 40}).Hole({4, 4, 56, 36}).Build());
    query_.SetMayReverse(false);
    ASSERT_EQ(Ask(database, At(30, 2), Toward(1, 0), At(20, 2)), PathResult::Found);
    EXPECT_NEAR(watch_.length, 2 * (54 + 34) - 10, 6);
    EXPECT_GT(room_, 0);
}

TEST_P(Curves, ThreadAGateThatLeavesTheBodyAHandsBreadth) {
    const Database database(
        Floor({0, 0, 40, 30}).Paint({19, 0, 21, 13.9}, "lava").Paint({19, 16.1, 21, 30}, "lava").Build());
    query_.SetBody({1});
    ASSERT_EQ(Ask(database, At(10, 4), Toward(0, -1), At(30, 27)), PathResult::Found);
    EXPECT_GT(room_, 0);
    query_.SetBody({1.2F});
    EXPECT_EQ(Ask(database, At(10, 4), Toward(0, -1), At(30, 27)), PathResult::WayTooTight);
}

TEST_P(Curves, KeepSomeRoomFromACornerWhereThereIsSome) {
    const Database database(Floor({0, 0, 40, 40}).Hole({10, 10, 40, 40}).Build());
    query_.SetMargin(1.0F);
    ASSERT_EQ(Ask(database, At(35, 5), Toward(-1, 0), At(5, 35)), PathResult::Found);
    EXPECT_GT(room_, 0.4);
    EXPECT_LT(watch_.length, 1.05 * 2 * std::hypot(25, 5));
}

TEST_P(Curves, GoRoundDearGroundAndPayForWhatTheyCross) {
    const Database patch(Floor({0, 0, 60, 30}).Paint({20, 8, 40, 22}, "mud").Build());
    ASSERT_EQ(Ask(patch, At(2, 15), Toward(1, 0), At(58, 15)), PathResult::Found);
    EXPECT_LT(query_.GetCurve().Cost(), 1.04 * (2 * std::hypot(18, 7) + 20));
    const Database strip(Floor({0, 0, 60, 30}).Paint({20, 0, 30, 30}, "mud").Build());
    ASSERT_EQ(Ask(strip, At(2, 15), Toward(1, 0), At(58, 15)), PathResult::Found);
    EXPECT_NEAR(query_.GetCurve().Cost(), 46 + 10 * 5, 0.05);
    CurveQuery<PricedByTriangle> byTriangle;
    ASSERT_EQ(Ask(byTriangle, strip, At(2, 15), Toward(1, 0), At(58, 15)), PathResult::Found);
    EXPECT_NEAR(byTriangle.GetCurve().Cost(), 46 + 10 * 5, 0.05);
}

TEST_P(Curves, RespectOneWayBordersAndWhatIsClosed) {
    Database database(Floor({0, 0, 60, 30}).Paint({28, 0, 32, 20}, "gate").Build());
    prices_.noEntry = {{NavTag().GetName(), "gate"}};
    CurveQuery<WithTransitions<PricedByTag>> oneWay;
    ASSERT_EQ(Ask(oneWay, database, At(5, 5), Toward(1, 0), At(55, 5)), PathResult::Found);
    EXPECT_GT(watch_.length, 2 * std::hypot(23, 15) + 4);
    ASSERT_EQ(Ask(oneWay, database, At(30, 5), Toward(1, 0), At(55, 5)), PathResult::Found);
    EXPECT_NEAR(watch_.length, 25, 0.01);

    const VolumeId door = Must(database.AddTagVolume({PrismOver(GetParam(), {27, 20, 33, 31}), "door"}));
    database.Update();
    oneWay.SetClosedVolumes({&door, 1});
    EXPECT_EQ(Ask(oneWay, database, At(5, 5), Toward(1, 0), At(55, 5)), PathResult::Unreachable);
}

TEST_P(Curves, ClimbARampToAGoalRightOverTheStart) {
    const Database database(Floor({0, 0, 30, 8})
                                .Polygon({{30, 0, 0}, {45, 0, 0}, {45, 8, 0}, {30, 8, 0}})
                                .Polygon({{30, 8, 0}, {45, 8, 0}, {45, 20, 2}, {30, 20, 2}})
                                .Floor({0, 20, 45, 30}, {}, 2)
                                .Polygon({{0, 8, 4}, {15, 8, 4}, {15, 20, 2}, {0, 20, 2}})
                                .Floor({0, 0, 15, 8}, {}, 4)
                                .Build());
    ASSERT_EQ(Ask(database, At(5, 4), Toward(1, 0), At(5, 4, 4)), PathResult::Found);
    EXPECT_GT(watch_.length, 60);
    EXPECT_GT(query_.GetCurve().Cost(), query_.GetCurve().Length() + 0.2);
    const Curve& curve = query_.GetCurve();
    for (int step = 0; 0.5 * step < curve.Length(); ++step) {
        const double distance = 0.5 * step;
        TriangleFromPosQuery<> floor;
        floor.BindToDatabase(&database);
        floor.SetHookingTolerance({0.05F, 0.05F, 0});
        floor.Initialize(curve.Sample(distance).position);
        floor.PerformQueryBlocking();
        EXPECT_EQ(floor.GetResult(), TriangleFromPosResult::Found) << distance;
    }
}

TEST_P(Curves, DriveClearOfForbiddenGroundThatTheyStartOn) {
    const Database database(Floor({0, 0, 60, 20}).Paint({0, 0, 60, 5}, "lava").Build());
    query_.SetBody({1});
    query_.SetMayReverse(false);
    ASSERT_EQ(Ask(database, At(5, 5.4), Toward(1, -0.1), At(55, 6.5)), PathResult::Found);
    EXPECT_GT(Dot(query_.GetCurve().Sample(8).position - At(0, 6), Toward(0, 1)), 0);
    EXPECT_EQ(Ask(database, At(5, 4), Toward(1, 0), At(55, 10)), PathResult::StartForbidden);
    query_.SetLeaveForbiddenGround(true);
    ASSERT_EQ(Ask(database, At(5, 4), Toward(1, 0), At(55, 10)), PathResult::Found);
    EXPECT_GT(Dot(query_.GetCurve().Sample(8).position - At(0, 6), Toward(0, 1)), 0);
}

TEST_P(Curves, StopShortOfAGoalThatTheBodyCannotStandOn) {
    const Database database(Floor({0, 0, 60, 20}).Paint({0, 0, 60, 5}, "lava").Build());
    query_.SetBody({1});
    EXPECT_EQ(Ask(database, At(5, 10), Toward(1, 0), At(50, 5.3)), PathResult::GoalTooTight);
    query_.SetClosestDistance(1);
    ASSERT_EQ(Ask(database, At(5, 10), Toward(1, 0), At(50, 5.3)), PathResult::Partial);
    EXPECT_LT(Distance(query_.GetCurve().Points().back().position, At(50, 6)), 0.05);
    EXPECT_GT(room_, 0);
    EXPECT_EQ(Ask(database, At(5, 20), Toward(1, 0), At(60, 20)), PathResult::Found)
        << "from a wall to a corner";
}

TEST_P(Curves, TakeNoLink) {
    Database database(Floor({0, 0, 20, 20}).Floor({22, 0, 40, 20}).Build());
    Must(database.GetNavGraph().AddLink({At(19, 10), At(23, 10)}));
    database.Update();
    ASSERT_TRUE(FindPath(database, At(5, 10), At(35, 10)));
    EXPECT_EQ(Ask(database, At(5, 10), Toward(1, 0), At(35, 10)), PathResult::Unreachable);
}

TEST_P(Curves, ServeToysAndLongWays) {
    const Database table(Floor({0, 0, 2, 2}).Hole({0.8, 0, 1.2, 1.5}).Build());
    query_.SetTurnRadius(0.15F);
    ASSERT_EQ(Ask(table, At(0.4, 0.3), Toward(0, -1), At(1.6, 0.3)), PathResult::Found);
    EXPECT_LT(watch_.length, 3.9);
    const Database plain(Floor({0, 0, 3000, 1000}).Hole({1400, 0, 1600, 800}).Build());
    query_.SetTurnRadius(2);
    ASSERT_EQ(Ask(plain, At(100, 100), Toward(-1, 0), At(2900, 100)), PathResult::Found);
    EXPECT_LT(watch_.length, 1.01 * (2 * std::hypot(1300, 700) + 200));
    EXPECT_LT(query_.GetStepCount(), 100'000U);
}

TEST_P(Curves, AreTheSameInAnySlicesAndAllocateNothingWhenWarm) {
    Database database(Floor({0, 0, 60, 40}).Hole({4, 4, 56, 36}).Paint({20, 0, 24, 2}, "mud").Build());
    ASSERT_EQ(Ask(database, At(30, 2), Toward(1, 0), At(2, 30)), PathResult::Found);
    const Curve whole = query_.GetCurve();
    for (const std::uint64_t slice : {1U, 37U}) {
        const std::size_t before = AllocationCount();
        query_.Restart();
        while (!query_.IsFinished()) query_.Advance(slice);
        EXPECT_EQ(AllocationCount(), before);
        EXPECT_EQ(query_.GetCurve(), whole);
    }
    const std::uint64_t steps = query_.GetStepCount();
    query_.Restart();
    query_.Advance(steps / 2);
    Must(database.AddTagVolume({PrismOver(GetParam(), {26, 0, 28, 1}), "mud"}));
    database.Update();
    query_.Advance(steps);
    EXPECT_EQ(query_.GetResult(), PathResult::DataChanged);
    query_.SetMaxSteps(50);
    query_.PerformQueryBlocking();
    EXPECT_EQ(query_.GetResult(), PathResult::StepLimit);
}

TEST_P(Curves, NameBadInput) {
    const Database database(Floor({0, 0, 20, 20}).Build());
    EXPECT_EQ(Ask(database, At(5, 5), {0, 1, 0}, At(15, 5)), PathResult::InvalidInput);
    EXPECT_EQ(Ask(database, At(5, 5), {NAN, 0, 0}, At(15, 5)), PathResult::InvalidInput);
    EXPECT_EQ(Ask(database, At(-5, 5), Toward(1, 0), At(15, 5)), PathResult::StartOutside);
    EXPECT_EQ(Ask(database, At(5, 5), Toward(1, 0), At(35, 5)), PathResult::GoalOutside);
    for (const float radius : {-1.0F, NAN, HUGE_VALF}) {
        query_.SetTurnRadius(radius);
        EXPECT_EQ(Ask(database, At(5, 5), Toward(1, 0), At(15, 5)), PathResult::InvalidInput);
    }
    query_.SetTurnRadius(1e30F);
    EXPECT_EQ(Ask(database, At(5, 5), Toward(1, 0), At(15, 9)), PathResult::NoRoomToTurn);
    CurveQuery<> unbound;
    unbound.Initialize({}, {1, 0, 0}, {});
    unbound.PerformQueryBlocking();
    EXPECT_EQ(unbound.GetResult(), PathResult::NotBound);
}

}  // namespace
}  // namespace wend::test
