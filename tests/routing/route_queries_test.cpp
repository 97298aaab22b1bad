// The queries about whole routes: their cost, whether there is one, and the graph that they run on.

#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/graph_concepts.hpp>
#include <boost/graph/strong_components.hpp>

#include "support/allocations.h"
#include "support/path_checks.h"
#include "support/storeys.h"
#include "wend/graph/graph_view.h"
#include "wend/query/path_cost_query.h"
#include "wend/query/reachability_query.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(RouteQueries);

Prices RoutePrices() {
    return {{{"water", kNever}, {"grass", 0.5F}, {"mud", 3}},
            {{"ground", "mud"}, {"mud", "grass"}, {"link", "grass"}}};
}

/// Joins the storeys by one-way links, one of which bends in the air.
void AddStairs(Storeys& world, const Prices& prices) {
    NavGraph& graph = world.database.GetNavGraph();
    ASSERT_TRUE(
        graph.AddLink({world.floors[0].RandomAwkwardPoint(prices), world.floors[1].RandomPoint(prices)}));
    const Vec3f top = world.floors[1].RandomPoint(prices);
    const GraphVertexId bend = *graph.AddVertex(top + Vec3f{1, 4, 1}, VertexPlacement::InAir);
    ASSERT_TRUE(graph.AddEdge(*graph.AddVertex(top), bend));
    ASSERT_TRUE(graph.AddEdge(bend, *graph.AddVertex(world.floors[0].RandomPoint(prices))));
    world.database.Update();
}

template <class Logic>
void ExpectAgreementWithSearches(const Placement& placement, std::uint64_t seed) {
    const Prices prices = RoutePrices();
    Storeys world(seed, 8, placement);
    AddStairs(world, prices);
    auto search = Bound<AStarQuery<Logic>>(world.database, &prices);
    auto price = Bound<PathCostQuery<Logic>>(world.database, &prices);
    auto reach = Bound<ReachabilityQuery<Logic>>(world.database, &prices);
    search.SetLeaveForbiddenGround(true);
    for (std::size_t trip = 0; trip < 60; ++trip) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << trip);
        Patchwork& floor = world.floors[trip % 2];
        const Vec3f from = trip % 3 == 0 ? floor.RandomAwkwardPoint(prices) : floor.RandomPoint({});
        const Vec3f to = world.floors[trip / 2 % 2].RandomAwkwardPoint(prices);
        const PathResult result = Ask(search, from, to);
        if (Ask(reach, from, to) != PathResult::StartForbidden) {
            EXPECT_EQ(reach.GetResult(), result);
        }
        if (result != PathResult::Found) continue;
        ASSERT_EQ(Ask(price, search.GetPath(), search.GetEscapeEdgeCount()), RayResult::Clear);
        EXPECT_NEAR(price.GetCost(), search.GetPath().Cost(), 1e-4 * (1 + price.GetCost()));
    }
}

TEST_P(RouteQueries, AgreeWithEverySearch) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        ExpectAgreementWithSearches<Allowing>(GetParam(), seed);
        ExpectAgreementWithSearches<WithTransitions<Allowing>>(GetParam(), seed);
        ExpectAgreementWithSearches<WithTransitions<PricedByTag>>(GetParam(), seed);
        ExpectAgreementWithSearches<WithTransitions<PricedByTriangle>>(GetParam(), seed);
    }
}

TEST_P(RouteQueries, PolylinesAndReachabilityMatchBruteForce) {
    using Logic = WithTransitions<PricedByTag>;
    const Prices prices = RoutePrices();
    Storeys world(2, 4, GetParam());
    auto price = Bound<PathCostQuery<Logic>>(world.database, &prices);
    auto reach = Bound<ReachabilityQuery<Logic>>(world.database, &prices);
    int passed = 0;
    for (std::size_t trial = 0; trial < 300; ++trial) {
        Patchwork& floor = world.floors[trial % 2];
        const std::vector<Vec3f> points{floor.RandomPoint(prices), floor.RandomAwkwardPoint(prices),
                                        floor.RandomPoint(prices)};
        const double cost = floor.CostOf(Path::FromPositions(points), prices);
        ASSERT_EQ(Ask(price, points), cost == HUGE_VAL ? RayResult::Blocked : RayResult::Clear) << trial;
        if (cost != HUGE_VAL) {
            EXPECT_NEAR(price.GetCost(), cost, 0.02);
            ++passed;
        }
        if (trial >= 30) continue;
        EXPECT_EQ(Ask(reach, points[0], points[1]) == PathResult::Found,
                  floor.ShortestLength(points[0], points[1], prices) != HUGE_VAL);
        EXPECT_EQ(Ask(reach, points[0], world.floors[1 - trial % 2].RandomPoint(prices)),
                  PathResult::Unreachable);
    }
    EXPECT_GT(passed, 10);
}

TEST_P(RouteQueries, APolylineIsPricedPieceByPieceUpToWhereItFails) {
    const Placement& p = GetParam();
    const Database database(SceneBuilder(p)
                                .Floor({0, 0, 10, 10}, {}, 0, 2)
                                .Floor({10, 0, 14, 10}, "mud")
                                .Floor({14, 0, 20, 10}, "water")
                                .Floor({0, 0, 10, 10}, {}, 3)
                                .Build());
    Prices prices{{{"mud", 3}, {"water", kNever}}};
    auto price = Bound<PathCostQuery<WithTransitions<PricedByTag>>>(database, &prices);
    ASSERT_EQ(Ask(price, std::vector{p.At(1, 1), p.At(1, 5), p.At(18, 5)}), RayResult::Blocked);
    EXPECT_EQ(price.GetPassedEdgeCount(), 1U);
    EXPECT_LT(Distance(price.GetArrivalPos(), p.At(14, 5)), 0.005);
    EXPECT_EQ(price.GetHitNavTag()->GetName(), "water");
    ASSERT_EQ(price.GetPieces().size(), 3U);
    EXPECT_NEAR(price.GetCost(), 4 + 9 + 12, 0.02);
    EXPECT_EQ(price.GetPieces()[2].tag->GetName(), "mud");
    EXPECT_LT(Distance(price.GetPieces()[2].from, p.At(10, 5)), 0.005);

    // Each of these two edges passes a ray.
    prices.noEntry = {{"ground", "mud"}};
    EXPECT_EQ(Ask(price, std::vector{p.At(5, 5), p.At(10, 5), p.At(12, 5)}), RayResult::Blocked);
    EXPECT_NEAR(price.GetCost(), 5, 0.02);
    EXPECT_EQ(Ask(price, std::vector{p.At(12, 5), p.At(10, 5), p.At(10, 8), p.At(12, 8)}), RayResult::Clear);
    EXPECT_EQ(Ask(price, std::vector{p.At(1, 1), p.At(5, 5, 3)}), RayResult::WrongFloor);
    EXPECT_EQ(Ask(price, std::vector<Vec3f>{}), RayResult::InvalidInput);
    EXPECT_EQ(Ask(price, std::vector<Vec3f>{p.At(1, 1), {NAN, 0, 0}}), RayResult::InvalidInput);
}

TEST(RouteQuery, PiecesNameTheirVolumeAndHowTheirLinkIsCrossed) {
    Database database(SceneBuilder({})
                          .Floor({0, 0, 10, 10})
                          .Floor({12, 0, 20, 10})
                          .Link({.from = {9, 0, 5}, .to = {13, 0, 5}, .traversal = LinkTraversalKind::Jump})
                          .Build());
    const Result<VolumeId> near = database.AddTagVolume({PrismOver({}, {2, -1, 4, 11}), "door"});
    const Result<VolumeId> far = database.AddTagVolume({PrismOver({}, {4, -1, 6, 11}), "door"});
    ASSERT_TRUE(near && far);
    database.Update();
    const Prices prices;
    auto price = Bound<PathCostQuery<PricedByTag>>(database, &prices);
    ASSERT_EQ(Ask(price, *FindPath(database, {1, 0, 5}, {18, 0, 5})), RayResult::Clear);
    ASSERT_EQ(price.GetPieces().size(), 6U);
    EXPECT_FALSE(price.GetPieces()[0].volume);
    EXPECT_EQ(price.GetPieces()[1].volume, *near);
    EXPECT_EQ(price.GetPieces()[2].volume, *far);
    EXPECT_EQ(price.GetPieces()[4].traversal, LinkTraversalKind::Jump);
}

TEST(RouteQuery, ReachabilityFollowsThePolicyAndTheDatabase) {
    Database database(
        SceneBuilder({}).Floor({0, 0, 10, 10}).Floor({10, 0, 12, 10}, "door").Floor({12, 0, 20, 10}).Build());
    Prices prices;
    const Vec3f west{2, 0, 5};
    const Vec3f east{18, 0, 5};
    using Logic = WithTransitions<Allowing>;
    auto reach = Bound<ReachabilityQuery<Logic>>(database, &prices);
    EXPECT_EQ(Ask(reach, west, east), PathResult::Found);
    prices.noEntry = {{"ground", "door"}};
    EXPECT_EQ(Ask(reach, west, east), PathResult::Unreachable);
    prices = {{{"door", kNever}}};
    EXPECT_EQ(Ask(reach, Vec3f{11, 0, 5}, east), PathResult::StartForbidden);
    reach.Initialize(west, east);
    EXPECT_EQ(reach.Advance(1), 1U);
    while (!reach.IsFinished()) reach.Advance(1);
    EXPECT_EQ(reach.GetResult(), PathResult::Unreachable);

    const LinkId link = *database.GetNavGraph().AddLink({{9, 0, 5}, {13, 0, 5}});
    database.Update();
    EXPECT_EQ(Ask(reach, west, east), PathResult::Found);
    EXPECT_EQ(Ask(reach, east, west), PathResult::Unreachable);
    const Path path = FindPath<Logic>(database, west, east, &prices).path;
    const std::size_t before = AllocationCount();
    EXPECT_EQ(Ask(reach, west, east), PathResult::Found);
    EXPECT_EQ(AllocationCount(), before);
    prices.byTag["link"] = kNever;
    EXPECT_EQ(Ask(reach, west, east), PathResult::Unreachable);
    prices.byTag["link"] = 1;
    reach.SetClosedLinks({&link, 1});
    EXPECT_EQ(Ask(reach, west, east), PathResult::Unreachable);
    EXPECT_EQ(Ask(reach, west, Vec3f{NAN, 0, 0}), PathResult::InvalidInput);

    ASSERT_TRUE(database.GetNavGraph().RemoveLink(link));
    database.Update();
    auto price = Bound<PathCostQuery<Logic>>(database, &prices);
    EXPECT_EQ(Ask(price, path), RayResult::Blocked);
    EXPECT_EQ(price.GetPassedEdgeCount(), 1U);
}

BOOST_CONCEPT_ASSERT((boost::VertexAndEdgeListGraphConcept<GraphView>));
BOOST_CONCEPT_ASSERT((boost::BidirectionalGraphConcept<GraphView>));
BOOST_CONCEPT_ASSERT((boost::AdjacencyGraphConcept<GraphView>));
BOOST_CONCEPT_ASSERT((boost::ReadablePropertyGraphConcept<GraphView, std::uint32_t, boost::edge_weight_t>));
BOOST_CONCEPT_ASSERT((boost::ReadablePropertyGraphConcept<GraphView, std::uint32_t, boost::vertex_index_t>));

TEST_P(RouteQueries, BoostAlgorithmsOnTheViewAgreeWithSearches) {
    using Logic = WithTransitions<PricedByTag>;
    const Prices prices = RoutePrices();
    Storeys world(4, 8, GetParam());
    AddStairs(world, prices);
    const Database& database = world.database;
    // [graph]
    const Result<GraphView> view = MakeGraphView<Logic>(database, &prices);
    std::vector<std::size_t> regions(num_vertices(*view));
    boost::strong_components(*view, regions.data());
    // [/graph]
    auto locate = Bound<TriangleFromPosQuery<>>(database);
    Ask(locate, world.floors[0].RandomPoint(prices));
    const std::uint32_t start = view->FindVertex(locate.GetTriangle().GetId());
    std::vector<float> costs(num_vertices(*view));
    boost::dijkstra_shortest_paths(*view, start, boost::distance_map(costs.data()).distance_inf(kNever));
    std::size_t arriving = 0;
    for (std::uint32_t other = 0; other < costs.size(); ++other) {
        const FoundPath there =
            FindPath<Logic>(database, view->GetCentre(start), view->GetCentre(other), &prices);
        const FoundPath back =
            FindPath<Logic>(database, view->GetCentre(other), view->GetCentre(start), &prices);
        ASSERT_EQ(costs[other] != kNever, static_cast<bool>(there));
        EXPECT_EQ(regions[other] == regions[start], there && back);
        EXPECT_GE(costs[other], 0.97F * there->Cost());
        for (auto [edge, end] = in_edges(other, *view); edge != end; ++edge)
            arriving += target(*edge, *view) == other ? 1 : 0;
    }
    EXPECT_EQ(arriving, num_edges(*view));
}

TEST(RouteQuery, TheViewWeighsAStepFromCentreToCentre) {
    const Database database(SceneBuilder({})
                                .Polygon({{0, 0, 0}, {3, -1, 0}, {3, 1, 0}})
                                .Polygon({{6, 0, 0}, {3, -1, 0}, {3, 1, 0}}, "mud")
                                .Build());
    Prices prices{{{"mud", 4}}};
    const GraphView view = *MakeGraphView<PricedByTag>(database, &prices);
    ASSERT_EQ(num_edges(view), 2U);
    EXPECT_FLOAT_EQ(get(boost::edge_weight, view, 0U), 1 + 4);
    EXPECT_EQ(view.FindVertex({}), GraphView::null_vertex());
    prices.byTag["mud"] = 0;
    EXPECT_EQ(MakeGraphView<PricedByTag>(database, &prices).GetError().code, ErrorCode::InvalidCost);
}

}  // namespace
}  // namespace wend::test
