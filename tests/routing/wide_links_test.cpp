#include "core/random.h"
#include "support/path_checks.h"
#include "support/stage.h"
#include "wend/query/field_queries.h"
#include "wend/query/multi_destination_query.h"
#include "wend/query/path_cost_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(WideLinks);

/// Two floors of 10 by 20 m with a gap at 10 < x < 12, and a link across it from z = 1 to z = 19.
struct Chasm {
    explicit Chasm(const Placement& where)
        : at(where), database(SceneBuilder(at).Floor({0, 0, 10, 20}).Floor({12, 0, 22, 20}, "far").Build()) {}

    LinkId Bridge(double z0, double z1, LinkDesc link = {}) {
        link.from = at.At(9.5, (z0 + z1) / 2);
        link.to = at.At(12.5, (z0 + z1) / 2);
        link.fromSpan = link.toSpan = at.At(0, z1) - at.At(0, z0);
        const LinkId id = Must(database.GetNavGraph().AddLink(link));
        database.Update();
        return id;
    }

    /// The cost of the way between two places, which is also checked against the path's own price.
    template <class Logic = PricedByTag>
    double Cost(Vec2f from, Vec2f to) {
        const FoundPath found =
            CheckedPath<Logic>(database, at.At(from.x, from.z), at.At(to.x, to.z), &prices, 0.01F);
        if (found.result != PathResult::Found) return -1;
        PathCostQuery<Logic> priced;
        priced.BindToDatabase(&database);
        priced.SetTraverseLogicUserData(&prices);
        priced.Initialize(found.path);
        priced.PerformQueryBlocking();
        EXPECT_EQ(priced.GetResult(), RayResult::Clear);
        EXPECT_NEAR(priced.GetCost(), found->Cost(), 0.01);
        return found->Cost();
    }

    Placement at;
    Database database;
    Prices prices;
};

/// The least cost over all lanes between two z, by trying one every millimetre.
double BestCost(Vec2f from, Vec2f to, double z0, double z1, double farMultiplier = 1) {
    double best = HUGE_VAL;
    for (int step = 0; z0 + step * 1e-3 <= z1; ++step) {
        const double z = z0 + step * 1e-3;
        best = std::min(best, std::hypot(9.5 - from.x, z - from.z) + 3 +
                                  farMultiplier * std::hypot(to.x - 12.5, z - to.z));
    }
    return best;
}

TEST_P(WideLinks, AreTakenAtTheBestPlaceEvenIfThatIsOnTheNextOne) {
    for (const float farMultiplier : {1.0F, 3.0F}) {
        Chasm chasm(GetParam());
        chasm.prices.byTag["far"] = farMultiplier;
        chasm.Bridge(1, 7.3);
        chasm.Bridge(7.3, 19);
        for (int trip = 0; trip < 60; ++trip) {
            const auto spread = [&](float step) { return std::fmod(static_cast<float>(trip) * step, 1.0F); };
            const Vec2f from{9.4F * spread(0.618F), 20 * spread(0.414F)};
            const Vec2f to{12.6F + 9 * spread(0.732F), 20 * spread(0.303F)};
            const double best = BestCost(from, to, 1, 19, farMultiplier);
            EXPECT_NEAR(chasm.Cost(from, to), best, 0.01) << trip;
            EXPECT_NEAR(chasm.Cost<WithTransitions<PricedByTriangle>>(from, to), best, 0.01) << trip;
        }
    }
}

/// A trip of a few metres over the chasm, whose ends are often right at the link's edges.
std::pair<Vec2f, Vec2f> ShortTrip(detail::Random& random) {
    const auto gap = [&] { return 0.02F + 3 * random.Between(0, 1) * random.Between(0, 1); };
    const Vec2f from{9.5F - gap(), random.Between(4, 16)};
    return {from, {12.5F + gap(), from.z + random.Between(-2, 2)}};
}

TEST_P(WideLinks, BeatAnotherWayThatIsOnlyALittleDearer) {
    detail::Random random(1);
    for (int trip = 0; trip < 60; ++trip) {
        Chasm chasm(GetParam());
        const float farMultiplier = chasm.prices.byTag["far"] = trip % 2 == 0 ? 1 : 3;
        chasm.Bridge(1, 19);
        const auto [from, to] = ShortTrip(random);
        const double best = BestCost(from, to, 1, 19, farMultiplier);
        const std::array goals{chasm.at.At(to.x, to.z)};
        const Vec3f start = chasm.at.At(from.x, from.z);
        Must(chasm.database.GetNavGraph().AddLink(
            {.from = start, .to = goals[0], .cost = static_cast<float>(1.01 * best)}));
        chasm.database.Update();
        EXPECT_NEAR(CheckedPath<PricedByTag>(chasm.database, start, goals[0], &chasm.prices)->Cost(), best,
                    0.003 * best)
            << trip;

        MultiDestinationQuery<PricedByTag> nearest;
        nearest.BindToDatabase(&chasm.database);
        nearest.SetTraverseLogicUserData(&chasm.prices);
        nearest.SetTolerance(0);
        nearest.Initialize(start, goals);
        nearest.PerformQueryBlocking();
        EXPECT_NEAR(nearest.GetPath().Cost(), best, 0.003 * best) << trip;
    }
}

TEST_P(WideLinks, BeatItAlsoWithAWallCloseByToGoRound) {
    const Placement& at = GetParam();
    detail::Random random(4);
    for (int trip = 0; trip < 24; ++trip) {
        Chasm chasm(at);
        const double x = trip % 2 == 0 ? random.Between(8, 9.2F) : random.Between(12.6F, 14);
        const double z = random.Between(8, 12);
        Must(chasm.database.AddTagVolume(
            {.prism = PrismOver(at, {x, z - 1.5, x + 0.2, z + 1.5}), .isHole = true}));
        chasm.database.Update();
        const Vec3f start = at.At(7.5, z + random.Between(-1, 1));
        const Vec3f goal = at.At(14.5, z + random.Between(-1, 1));
        // There is no link yet, so each of the two walks keeps to its own side.
        float best = HUGE_VALF;
        for (int step = -150; step <= 150; ++step) {
            best =
                std::min(best, CheckedPath(chasm.database, start, at.At(9.5, z + 0.02 * step))->Cost() + 3 +
                                   CheckedPath(chasm.database, at.At(12.5, z + 0.02 * step), goal)->Cost());
        }
        Must(chasm.database.GetNavGraph().AddLink({.from = start, .to = goal, .cost = 1.008F * best}));
        chasm.Bridge(1, 19);
        EXPECT_NEAR(CheckedPath(chasm.database, start, goal)->Cost(), best, 0.004 * best) << trip;
    }
}

TEST_P(WideLinks, LetRangesAndFieldsReachTheGroundBeyond) {
    Chasm chasm(GetParam());
    chasm.Bridge(1, 19);
    detail::Random random(2);
    for (int trip = 0; trip < 60; ++trip) {
        const float farMultiplier = chasm.prices.byTag["far"] = trip % 2 == 0 ? 1 : 1.2F;
        const auto [from, to] = ShortTrip(random);
        const auto best = static_cast<float>(BestCost(from, to, 1, 19, farMultiplier));
        const Vec3f start = chasm.at.At(from.x, from.z);
        const Vec3f goal = chasm.at.At(to.x, to.z);
        const auto costIn = [&](auto field, Vec3f origin, Vec3f place) {
            field.BindToDatabase(&chasm.database);
            field.SetTraverseLogicUserData(&chasm.prices);
            field.Initialize(origin, best + 0.15F);
            field.PerformQueryBlocking();
            return field.GetCostAt(place);
        };
        for (const float cost : {costIn(CostRangeQuery<PricedByTag>(), start, goal),
                                 costIn(FlowFieldQuery<PricedByTag>(), goal, start)}) {
            EXPECT_GT(cost, best - 0.02) << trip;
            EXPECT_LT(cost, best + 0.15) << trip;
        }
    }
}

struct ByCentre : TraverseLogicWithCostPerTriangle<> {
    using UserData = const std::function<bool(Vec3f)>;
    static bool CanTraverseNavTriangle(UserData* allows, NavTriangle triangle, float* /*multiplier*/) {
        return (*allows)(triangle.GetCentre());
    }
};

TEST_P(WideLinks, LeadToAnyStripThatAPolicyAllows) {
    const Placement& at = GetParam();
    detail::Random random(3);
    for (int trip = 0; trip < 20; ++trip) {
        const double side = random.Between(2, 17);
        const double middle = side + 0.1;
        SceneBuilder scene(at);
        scene.Floor({0, 0, 10, 20}).Floor({12, 0, 16, side}).Floor({12, side, 16, side + 0.2});
        Database database(scene.Floor({12, side + 0.2, 16, 20}).Build());
        const Vec3f span = at.At(0, 18) - at.At(0, 0);
        Must(database.GetNavGraph().AddLink(
            {.from = at.At(9.5, 10), .to = at.At(12.5, 10), .fromSpan = span, .toSpan = span}));
        database.Update();
        const std::function<bool(Vec3f)> allows = [&](Vec3f centre) {
            const Vec3f offset = centre - at.At(11, middle);
            return Dot(offset, at.At(1, 0) - at.At(0, 0)) < 0 || std::abs(Dot(offset, span)) < 0.1 * 18;
        };
        const FoundPath found = CheckedPath<ByCentre>(database, at.At(2, middle), at.At(15, middle), &allows);
        ASSERT_EQ(found.result, PathResult::Found) << trip;
        EXPECT_NEAR(found->Cost(), 13, 0.02) << trip;
    }
}

TEST_P(WideLinks, KeepAStraightTripStraight) {
    Chasm chasm(GetParam());
    chasm.Bridge(1, 19, {.twoWay = true});
    for (const double z : {1.2, 4.45, 10.0, 18.77}) {
        const FoundPath found = FindPath(chasm.database, chasm.at.At(20, z), chasm.at.At(2, z));
        ASSERT_EQ(found->Points().size(), 4U);
        EXPECT_LT(Distance(found->Points()[1].position, chasm.at.At(12.5, z)), 0.02);
        EXPECT_LT(Distance(found->Points()[2].position, chasm.at.At(9.5, z)), 0.02);
    }
}

TEST_P(WideLinks, StayUsableBesideHolesAndForbiddenGround) {
    Chasm chasm(GetParam());
    const LinkId link = chasm.Bridge(1, 19, {.hookingRadius = 0});
    chasm.prices.byTag["fire"] = kNever;
    // What is left, from z = 14.3 to 14.7, holds none of the evenly spaced lanes.
    Must(chasm.database.AddTagVolume({PrismOver(chasm.at, {12, 14.7, 13, 20}), "fire"}));
    const VolumeId hole =
        Must(chasm.database.AddTagVolume({.prism = PrismOver(chasm.at, {9, 0, 10, 14.3}), .isHole = true}));
    chasm.database.Update();
    EXPECT_EQ(chasm.database.GetNavGraph().GetLink(link).state, LinkState::Open);
    EXPECT_NEAR(chasm.Cost({2, 18}, {20, 14.5F}), BestCost({2, 18}, {20, 14.5F}, 14.3, 14.7), 0.02);

    Must(chasm.database.RemoveTagVolume(hole));
    chasm.database.Update();
    EXPECT_NEAR(chasm.Cost({2, 5.5F}, {20, 5.5F}), 18, 0.01);
    Must(chasm.database.AddTagVolume({.prism = PrismOver(chasm.at, {9, 0, 10, 20}), .isHole = true}));
    chasm.database.Update();
    EXPECT_EQ(chasm.database.GetNavGraph().GetLink(link).state, LinkState::WaitingForFloor);
    EXPECT_EQ(chasm.Cost({2, 5}, {20, 5}), -1);
}

TEST_P(WideLinks, AreTakenRightBesideWhatCoversThem) {
    for (int step = 0; step < 24; ++step) {
        Chasm chasm(GetParam());
        chasm.Bridge(1, 19);
        chasm.prices.byTag["fire"] = kNever;
        const double side = 8 + step * 0.125;
        const Rect cover = step % 2 == 0 ? Rect{12, 0, 16, side} : Rect{6, 0, 10, side};
        Must(chasm.database.AddTagVolume(
            {.prism = PrismOver(chasm.at, cover), .tag = "fire", .isHole = step % 3 == 0}));
        chasm.database.Update();
        // The way leads round the far corner of the cover, and along its side.
        const double around = std::hypot(4, side - 2) + 3.5 + 3 + std::hypot(7.5, side - 2);
        const double cost = chasm.Cost<WithTransitions<PricedByTag>>({2, 2}, {20, 2});
        EXPECT_LT(cost, around + 0.02) << step;
        EXPECT_GT(cost, around - (step % 3 == 0 ? 0.6 : 0.02)) << step;
    }
}

TEST_P(WideLinks, AreEditedAsOneLink) {
    Chasm chasm(GetParam());
    NavGraph& graph = chasm.database.GetNavGraph();
    const LinkId link = chasm.Bridge(1, 19);
    const auto costAfter = [&](const Status& edit) {
        Must(edit);
        chasm.database.Update();
        return chasm.Cost({2, 3.3F}, {20, 3.3F});
    };
    EXPECT_EQ(graph.GetLinkCount(), 1U);
    EXPECT_EQ(chasm.Cost({20, 3}, {2, 3}), -1);
    EXPECT_NEAR(costAfter(graph.SetLinkCost(link, 10)), 25, 0.01);
    chasm.prices.byTag["toll"] = 2;
    EXPECT_NEAR(costAfter(graph.SetLinkTag(link, "toll")), 35, 0.01);
    EXPECT_EQ(costAfter(graph.SetLinkEnabled(link, false)), -1);
    EXPECT_NEAR(costAfter(graph.SetLinkEnabled(link, true)), 35, 0.01);
    EXPECT_EQ(costAfter(graph.RemoveLink(link)), -1);
}

TEST_P(WideLinks, MayFunnelToOnePoint) {
    Chasm chasm(GetParam());
    const Placement& at = chasm.at;
    Must(chasm.database.GetNavGraph().AddLink({.from = at.At(9.5, 10),
                                               .to = at.At(13, 10),
                                               .twoWay = true,
                                               .fromSpan = at.At(0, 16) - at.At(0, 0)}));
    chasm.database.Update();
    EXPECT_NEAR(chasm.Cost({1, 3}, {20, 10}), std::hypot(12, 7) + 7, 0.01);
    EXPECT_NEAR(chasm.Cost({20, 10}, {1, 3}), std::hypot(12, 7) + 7, 0.01);
}

TEST(WideLink, IsRefusedWithTheCause) {
    Database database;
    NavGraph& graph = database.GetNavGraph();
    const auto causeOf = [&](const LinkDesc& link) { return graph.AddLink(link).GetError().message; };
    EXPECT_EQ(causeOf({.toSpan = {NAN, 0, 0}}), "a span of the link is not finite or reaches beyond 500 km");
    EXPECT_EQ(causeOf({.fromSpan = {1001, 0, 0}}), "the link is wider than 1 km");
    EXPECT_EQ(causeOf({.arc = JumpArc{}}), "the link has an arc, but its traversal is not a jump");
    EXPECT_FALSE(graph.AddLink({.traversal = LinkTraversalKind::Jump, .arc = JumpArc{-1, 0}}));
    EXPECT_FALSE(graph.AddLink({.hookingRadius = NAN}));
    EXPECT_FALSE(
        graph.AddEdge(Must(graph.AddVertex({})), Must(graph.AddVertex({1, 0, 0})), {.fromSpan = {0, 0, 1}}));
    EXPECT_EQ(graph.GetLinkCount(), 0U);
}

}  // namespace
}  // namespace wend::test
