// Every kind of query, for a body that is larger than the mesh's.
#include "support/bodies.h"

#include <gtest/gtest.h>

#include "support/allocations.h"
#include "support/stage.h"
#include "wend/wend.h"

namespace wend::test {
namespace {

constexpr Body kOgre{1, 0};

class LargeBody : public ::testing::TestWithParam<Placement> {
protected:
    [[nodiscard]] static Vec3f At(double x, double z) { return GetParam().At(x, z); }
    template <class Query, class... Arguments>
    Query Ask(const Body& body, const Arguments&... arguments) {
        Query query;
        query.BindToDatabase(&database_);
        query.SetBody(body);
        query.Initialize(arguments...);
        query.PerformQueryBlocking();
        return query;
    }
    AStarQuery<> Cross(const Body& body) { return SearchFor(body, database_, At(5, 5), At(17, 5)); }

    Database database_{TwoHalls(GetParam(), {"gate", "door"})};
};
INSTANTIATE_TEST_SUITE_P(Every, LargeBody, ::testing::ValuesIn(kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

/// From (5, 5) round two corners of radius 0.6 at (10, 23.4) and (12, 23.4) to (17, 5).
double OgresWay() {
    const double straight = std::hypot(5, 18.4);
    return 2 * (std::sqrt(straight * straight - 0.36) +
                0.6 * (std::atan2(18.4, 5) + std::asin(0.6 / straight))) +
           2;
}

TEST_P(LargeBody, GoesRoundByTheGateThatItFits) {
    EXPECT_NEAR(Cross({}).GetPath().Length(), 12, 0.01);
    EXPECT_NEAR(Cross({0.65F, 2.4F}).GetPath().Length(), 12, 0.01);
    EXPECT_NEAR(Cross(kOgre).GetPath().Length(), OgresWay(), 0.06);
    EXPECT_GT(Cross({0.75F, 0}).GetPath().Length(), 40);
    EXPECT_NEAR(Cross({1, 2.5F}).GetPath().Length(), OgresWay(), 0.06);
}

TEST_P(LargeBody, TheMeshsOwnBodyAndSmallerOnesCostNothing) {
    const std::size_t bytes = database_.GetMemoryUsage();
    for (const Body body : {Body{0.4F, 1.8F}, Body{0.1F, 0.3F}})
        EXPECT_EQ(Cross(body).GetPath(), Cross({}).GetPath());
    EXPECT_EQ(Must(database_.ForBody({0.4F, 1})).get(), &database_);
    EXPECT_EQ(database_.GetMemoryUsage(), bytes);
}

TEST_P(LargeBody, NamesWhereItDoesNotFit) {
    EXPECT_EQ(Cross({2.1F, 0}).GetResult(), PathResult::WayTooTight);
    EXPECT_EQ(Cross({1, 2.6F}).GetResult(), PathResult::WayTooTight);
    EXPECT_EQ(SearchFor(kOgre, database_, At(11, 5), At(5, 5)).GetResult(), PathResult::StartTooTight);
    EXPECT_EQ(SearchFor(kOgre, database_, At(5, 5), At(11, 5)).GetResult(), PathResult::GoalTooTight);
    EXPECT_EQ(SearchFor(kOgre, database_, At(5, 5), At(11, 15)).GetResult(), PathResult::GoalOutside);
    EXPECT_EQ(Cross({1, 6.1F}).GetResult(), PathResult::HeadroomUnknown);
    for (const Body bad : {Body{-1, 0}, Body{NAN, 0}, Body{1, HUGE_VALF}}) {
        EXPECT_EQ(Cross(bad).GetResult(), PathResult::InvalidInput);
        EXPECT_EQ(database_.ForBody(bad).GetError().code, ErrorCode::InvalidArgument);
    }
    Must(database_.AddTagVolume(TagVolume::Hole(PrismOver(GetParam(), {10.5, 0, 11.5, 30}))));
    database_.Update();
    EXPECT_EQ(Cross(kOgre).GetResult(), PathResult::Unreachable);
}

TEST_P(LargeBody, ExplainsWhatStopsIt) {
    const auto onlyObstruction = [](const AStarQueryBase& search) {
        const Obstructions found = FindObstructions(search);
        EXPECT_TRUE(found.isConnected);
        EXPECT_EQ(found.inTheWay.size(), 1U);
        return found.inTheWay.empty() ? Obstruction{} : found.inTheWay.front();
    };
    for (const AStarQuery<>& search : {Cross({2.1F, 0}), SearchFor(kOgre, database_, At(5, 5), At(11, 5))}) {
        const Obstruction narrow = onlyObstruction(search);
        EXPECT_EQ(narrow.kind, ObstructionKind::Narrow);
        EXPECT_LT(Distance(narrow.place, At(11, 5)), 1.1);
        EXPECT_NEAR(narrow.width, 1.4, 0.05);
    }
    const Obstruction low = onlyObstruction(SearchFor({1, 3}, database_, At(5, 25), At(17, 25)));
    EXPECT_EQ(low.kind, ObstructionKind::Low);
    EXPECT_LT(Distance(low.place, At(11, 25)), 1.1);
    const Prices noGate{{{"gate", kNever}}};
    EXPECT_EQ(SearchFor<Allowing>(kOgre, database_, At(5, 25), At(17, 25), &noGate).GetResult(),
              PathResult::WayTooTight);
}

TEST_P(LargeBody, HoldsForRaysMovesAndLookups) {
    EXPECT_EQ(Ask<RayCanGoQuery<>>({}, At(5, 5), At(17, 5)).GetResult(), RayResult::Clear);
    const auto ray = Ask<RayCanGoQuery<>>(kOgre, At(5, 15), At(17, 15));
    EXPECT_EQ(ray.GetResult(), RayResult::Blocked);
    EXPECT_LT(Distance(ray.GetArrivalPos(), At(9.4, 15)), 0.02);
    EXPECT_EQ(Ask<RayCanGoQuery<>>(kOgre, At(9.7, 15), At(5, 15)).GetResult(), RayResult::StartTooTight);
    EXPECT_EQ(Ask<RayCanGoQuery<>>({1, 7}, At(5, 15), At(6, 15)).GetResult(), RayResult::HeadroomUnknown);
    EXPECT_LT(
        Distance(Ask<MoveOnNavMeshQuery<>>(kOgre, At(5, 15), (At(17, 15) - At(5, 15)).Plan()).GetArrivalPos(),
                 At(9.4, 15)),
        0.03);
    EXPECT_NEAR(Ask<NearestBorderQuery<>>(kOgre, At(3, 15)).GetDistance(), 2.4, 0.02);
    EXPECT_EQ(Ask<TriangleFromPosQuery<>>(kOgre, At(11, 5)).GetResult(), TriangleFromPosResult::TooTight);
    const NavTriangle gate = Ask<TriangleFromPosQuery<>>(kOgre, At(11, 25)).GetTriangle();
    ASSERT_TRUE(gate);
    EXPECT_TRUE(gate.GetNavTag().Is("gate"));
    EXPECT_EQ(gate.GetPatch(), Ask<TriangleFromPosQuery<>>({}, At(11, 25)).GetTriangle().GetPatch());
}

TEST_P(LargeBody, HoldsForCostsAndFields) {
    EXPECT_NEAR(Ask<TravelCostQuery<>>(kOgre, At(5, 5), At(17, 5)).GetCost(), OgresWay(), 0.02 * OgresWay());
    EXPECT_EQ(Ask<ReachabilityQuery<>>(kOgre, At(5, 5), At(17, 5)).GetResult(), PathResult::Found);
    EXPECT_EQ(Ask<ReachabilityQuery<>>({2.1F, 0}, At(5, 5), At(17, 5)).GetResult(), PathResult::Unreachable);
    EXPECT_NEAR(Ask<FlowFieldQuery<>>(kOgre, At(17, 5)).Sample(At(5, 5)).cost, OgresWay(), 0.02 * OgresWay());
    EXPECT_EQ(Ask<PathCostQuery<>>(kOgre, Cross({}).GetPath()).GetResult(), RayResult::Blocked);
    const Path path = Cross(kOgre).GetPath();
    EXPECT_NEAR(Ask<PathCostQuery<>>(kOgre, path).GetCost(), path.Cost(), 0.001);
}

TEST_P(LargeBody, ItsGroundServesWhateverTakesADatabase) {
    const std::shared_ptr<const Database> ground = Must(database_.ForBody(kOgre));
    EXPECT_EQ(FindPath(*ground, At(5, 5), At(17, 5)).path, Cross(kOgre).GetPath());
    EXPECT_FALSE(RayCanGo(*ground, At(5, 5), At(17, 5)));
    const Prices prices;
    EXPECT_NEAR(FindPath<PricedByTriangle>(*ground, At(5, 5), At(17, 5), &prices)->Length(), OgresWay(), 0.3);
    EXPECT_EQ(Must(database_.ForBody({0.99F, 1.8F})), ground);
    EXPECT_FLOAT_EQ(ground->GetAgentShape().radius, 1);
    Must(ground->Validate());
}

TEST_P(LargeBody, IsKeptOutOfPatchesThatAreClosedByTheirOwnIds) {
    AStarQuery<> search = Cross(kOgre);
    search.SetClosedPatches(std::array{Ask<TriangleFromPosQuery<>>({}, At(11, 25)).GetTriangle().GetPatch()});
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::WayTooTight);
}

TEST_P(LargeBody, AllocatesNothingOnceWarm) {
    for (AStarQuery<>& search : std::array{Cross(kOgre), Cross({2.1F, 0})}) {
        const std::size_t before = AllocationCount();
        search.PerformQueryBlocking();
        EXPECT_EQ(AllocationCount(), before);
    }
}

TEST(LargeBodies, AMeshThatStatesNoBodyIsRoomForAnyCentre) {
    const Database database(SceneBuilder({}).Floor({0, 0, 10, 0.2}).Build());
    EXPECT_EQ(SearchFor({3, 0}, database, {1, 0, 0.1F}, {9, 0, 0.1F}).GetResult(), PathResult::Found);
    EXPECT_EQ(SearchFor({3, 2.5F}, database, {1, 0, 0.1F}, {9, 0, 0.1F}).GetResult(),
              PathResult::HeadroomUnknown);
    EXPECT_EQ(database.ForBody({0, 2.5F}).GetError().code, ErrorCode::HeadroomUnknown);
}

TEST(LargeBodies, ThreadsThatAskForNewSizesAtOnceGetWhatOneThreadGets) {
    const Database shared(TwoHalls({}));
    const Database alone(TwoHalls({}));
    const auto pathOf = [](const Database& database, std::size_t index) {
        return SearchFor({0.5F + 0.1F * static_cast<float>(index % 5), 0}, database, {5, 0, 5}, {17, 0, 5})
            .GetPath();
    };
    std::vector<Path> paths(20);
    MakeThreadPool(4)->Run(
        paths.size(), [&](std::size_t index, unsigned /*worker*/) { paths[index] = pathOf(shared, index); });
    for (std::size_t index = 0; index < paths.size(); ++index) EXPECT_EQ(paths[index], pathOf(alone, index));
}

}  // namespace
}  // namespace wend::test
