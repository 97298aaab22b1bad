#include "wend/database/nav_graph.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/random.h"
#include "database/database_state.h"
#include "support/path_checks.h"
#include "support/scene_builder.h"
#include "wend/query/prepare_costs.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Links);

struct TakesNoLadders : SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag) { return !tag.Is("ladder"); }
};

NavData TwoRooms(const Placement& place) {
    return SceneBuilder(place).Floor({0, 0, 9, 10}).Floor({11, 0, 20, 10}).Build();
}

TEST_P(Links, JoinSectorsInEitherLoadOrderAndWaitForAMissingOne) {
    const Placement& place = GetParam();
    const NavData near = SceneBuilder(place)
                             .Floor({0, 0, 10, 10})
                             .Link({.from = place.At(8, 5), .to = place.At(202, 5), .cost = 5})
                             .Build();
    const NavData far = SceneBuilder(place).Floor({200, 0, 210, 10}).Build();
    for (const bool isNearFirst : {true, false}) {
        Database database;
        const SectorId first = *database.AddNavData(isNearFirst ? near : far);
        database.Update();
        const SectorId second = *database.AddNavData(isNearFirst ? far : near);
        database.Update();
        const auto search = [&] { return CheckedPath(database, place.At(2, 5), place.At(208, 5)); };
        EXPECT_NEAR(search()->Cost(), 17, 0.02);

        const NavGraph& graph = database.GetNavGraph();
        const SectorId owner = isNearFirst ? first : second;
        const LinkId link = graph.GetSectorLinks(owner)[0];
        ASSERT_TRUE(database.RemoveNavData(isNearFirst ? second : first));
        database.Update();
        EXPECT_EQ(search().result, PathResult::GoalOutside);
        EXPECT_EQ(graph.GetLink(link).state, LinkState::WaitingForFloor);
        EXPECT_TRUE(graph.GetLink(link).to.isWaiting);
        EXPECT_FALSE(graph.GetLink(link).from.isWaiting);

        ASSERT_TRUE(database.AddNavData(far));
        database.Update();
        EXPECT_NEAR(search()->Cost(), 17, 0.02);
        EXPECT_TRUE(database.GetTriangle(graph.GetLink(link).to.triangle));

        ASSERT_TRUE(database.RemoveNavData(owner));
        database.Update();
        EXPECT_EQ(graph.GetLinkCount(), 0U);
        EXPECT_EQ(database.GetTags(), std::vector{NavTag()});
        EXPECT_TRUE(database.Validate());
    }
}

TEST_P(Links, AreTakenOnlyByThoseWhomTheirTagAndDirectionAllow) {
    const Placement& place = GetParam();
    Database database(TwoRooms(place));
    NavGraph& graph = database.GetNavGraph();
    const LinkId link = *graph.AddLink({place.At(8, 5), place.At(12, 5), "ladder"});
    const Vec3f start = place.At(2, 5);
    const Vec3f goal = place.At(18, 5);
    EXPECT_EQ(graph.GetLink(link).state, LinkState::Pending);
    EXPECT_TRUE(database.HasPendingEdits());
    EXPECT_EQ(CheckedPath(database, start, goal).result, PathResult::Unreachable);
    database.Update();
    EXPECT_FALSE(database.HasPendingEdits());

    const FoundPath human = CheckedPath(database, start, goal);
    EXPECT_NEAR(human->Cost(), 16, 0.02);
    ASSERT_EQ(human->EdgeCount(), 3U);
    EXPECT_EQ(human->Points()[1].link, link);
    EXPECT_FALSE(human->IsLink(0) || human->IsLink(2));
    EXPECT_EQ(CheckedPath<TakesNoLadders>(database, start, goal).result, PathResult::Unreachable);
    EXPECT_EQ(CheckedPath(database, goal, start).result, PathResult::Unreachable);

    AStarQuery<> closed = ExactSearch(database, start, goal);
    closed.SetClosedLinks({&link, 1});
    closed.PerformQueryBlocking();
    EXPECT_EQ(closed.GetResult(), PathResult::Unreachable);

    ASSERT_TRUE(graph.SetLinkTag(link, "stairs"));
    database.Update();
    EXPECT_NEAR(CheckedPath<TakesNoLadders>(database, start, goal)->Cost(), 16, 0.02);
    ASSERT_TRUE(graph.SetLinkEnabled(link, false));
    database.Update();
    EXPECT_STREQ(ToString(graph.GetLink(link).state), "disabled");
    EXPECT_EQ(CheckedPath(database, start, goal).result, PathResult::Unreachable);
}

TEST_P(Links, BendInTheAirAndGoWithTheirVertex) {
    const Placement& place = GetParam();
    Database database(TwoRooms(place));
    NavGraph& graph = database.GetNavGraph();
    const GraphVertexId top = *graph.AddVertex(place.At(10, 5, 4), VertexPlacement::InAir);
    const LinkId up = *graph.AddEdge(*graph.AddVertex(place.At(7, 5, 0.5)), top, {.twoWay = true});
    ASSERT_TRUE(graph.AddEdge(*graph.AddVertex(place.At(13, 5)), top, {.twoWay = true}));
    database.Update();
    EXPECT_NEAR(graph.GetLink(up).cost, 5, 0.01) << "from the hooked end";
    EXPECT_NEAR(CheckedPath(database, place.At(2, 5), place.At(18, 5))->Cost(), 20, 0.02);

    ASSERT_TRUE(graph.RemoveVertex(top));
    database.Update();
    EXPECT_EQ(graph.GetLinkCount(), 0U);
    EXPECT_FALSE(graph.GetLink(up));
    EXPECT_EQ(CheckedPath(database, place.At(2, 5), place.At(18, 5)).result, PathResult::Unreachable);
}

TEST_P(Links, FollowTheGroundThatVolumesCut) {
    const Placement& place = GetParam();
    Database database(TwoRooms(place));
    const LinkId link = *database.GetNavGraph().AddLink({place.At(8, 5), place.At(12, 5)});
    database.Update();
    const auto search = [&] { return CheckedPath(database, place.At(2, 5), place.At(18, 5)); };
    const std::uint64_t growth = detail::Access::GetState(database).mesh.links.growth;

    ASSERT_TRUE(database.AddTagVolume({PrismOver(place, {7, 4, 8.5, 6}), "door"}));
    database.Update();
    EXPECT_NEAR(search()->Cost(), 16, 0.02);
    EXPECT_TRUE(
        database.GetTriangle(database.GetNavGraph().GetLink(link).from.triangle).GetNavTag().Is("door"));
    EXPECT_EQ(detail::Access::GetState(database).mesh.links.growth, growth)
        << "a door must not cost the landmarks";

    const VolumeId pit = *database.AddTagVolume(TagVolume::Hole(PrismOver(place, {6, 3, 10, 7})));
    database.Update();
    EXPECT_EQ(database.GetNavGraph().GetLink(link).state, LinkState::WaitingForFloor);
    EXPECT_EQ(search().result, PathResult::Unreachable);
    ASSERT_TRUE(database.RemoveTagVolume(pit));
    database.Update();
    EXPECT_NEAR(search()->Cost(), 16, 0.02);
}

TEST(NavGraph, MovesAnEndToANearerFloorThatComesLater) {
    Database database(SceneBuilder(Placement{}).Floor({0, 0, 10, 10}).Build());
    NavGraph& graph = database.GetNavGraph();
    const LinkId link = *graph.AddLink({{2, 0, 5}, {10.4F, 0, 5}});
    database.Update();
    EXPECT_NEAR(graph.GetLink(link).to.position.x, 10, 0.002);
    ASSERT_TRUE(graph.SetHookingTolerance({.sideways = 0.1F}));
    database.Update();
    EXPECT_TRUE(graph.GetLink(link).to.isWaiting);
    ASSERT_TRUE(graph.SetHookingTolerance({}));
    database.Update();

    ASSERT_TRUE(database.AddNavData(SceneBuilder(Placement{}).Floor({10.6, 0, 20, 10}).Build()));
    database.Update();
    EXPECT_NEAR(graph.GetLink(link).to.position.x, 10.6, 0.002);
    EXPECT_NEAR(graph.GetLink(link).cost, 8.6, 0.002);
}

TEST(NavGraph, NamesBadInputAndChangesNothing) {
    Database database(TwoRooms({}));
    NavGraph& graph = database.GetNavGraph();
    const LinkId old = *graph.AddLink({{8, 0, 5}, {12, 0, 5}});
    ASSERT_TRUE(graph.RemoveLink(old));
    const LinkId link = *graph.AddLink({{8, 0, 5}, {12, 0, 5}});
    const GraphVertexId vertex = *graph.AddVertex({1, 0, 1});
    database.Update();

    for (const Error& error :
         {graph.AddLink({{NAN, 0, 0}, {}}).GetError(), graph.AddLink({.cost = -1}).GetError(),
          graph.AddVertex({0, HUGE_VALF, 0}).GetError(), graph.AddEdge(vertex, vertex).GetError(),
          graph.SetLinkCost(link, NAN).GetError(), graph.SetHookingTolerance({.up = -1}).GetError()}) {
        EXPECT_EQ(error.code, ErrorCode::InvalidArgument);
        EXPECT_FALSE(error.message.empty());
    }
    for (const Error& error : {graph.RemoveLink(old).GetError(), graph.SetLinkEnabled({}, false).GetError(),
                               graph.SetLinkTag(old, "x").GetError(), graph.SetLinkCost(old, 1).GetError(),
                               graph.AddEdge(vertex, {}).GetError(), graph.RemoveVertex({}).GetError()}) {
        EXPECT_EQ(error.code, ErrorCode::StaleId);
    }
    EXPECT_FALSE(database.HasPendingEdits());
    EXPECT_EQ(graph.GetLinkCount(), 1U);
    EXPECT_EQ(graph.GetLink(link).state, LinkState::Open);
}

TEST(NavGraph, ChoosesAmongEqualLinksWhateverTheirOrder) {
    std::vector<LinkDesc> links{
        {{8, 0, 3}, {12, 0, 3}}, {{8, 0, 7}, {12, 0, 7}}, {{8, 0, 3}, {12, 0, 3}, "rope"}};
    std::vector<std::pair<float, NavTag>> choices;
    for (int turn = 0; turn < 6; ++turn) {
        Database database(TwoRooms({}));
        for (const LinkDesc& link : links) {
            ASSERT_TRUE(database.GetNavGraph().AddLink(link));
            database.Update();
        }
        const PathPoint entry = CheckedPath(database, {2, 0, 5}, {18, 0, 5})->Points()[1];
        choices.emplace_back(entry.position.z, database.GetNavGraph().GetLink(entry.link).desc->tag);
        std::swap(links[turn % 2], links[turn % 2 + 1]);
    }
    EXPECT_EQ(std::ranges::count(choices, choices[0]), 6);
}

struct PricesRopes : TraverseLogicWithCostPerNavTag<> {
    static float Price(const NavTag& tag) { return tag.Is("rope") ? 0.25F : 1; }
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag, float* costMultiplier) {
        *costMultiplier = Price(tag);
        return true;
    }
};

/// A hall of pillars in which links come, go and change, and the cheapest routes by brute force.
class TeleporterHall {
public:
    TeleporterHall(const Placement& place, std::uint64_t seed, bool useLandmarks)
        : database({.useLandmarks = useLandmarks}), place_(place), random_(seed) {
        SceneBuilder plan(place);
        plan.Floor({0, 0, 100, 60});
        for (int index = 0; index < 8; ++index) {
            const double x = 5 + 12 * index;
            const double z = random_.Between(2, 25);
            pillars_.push_back({x, z, x + random_.Between(1, 6), z + random_.Between(10, 32)});
            plan.Hole(pillars_.back());
        }
        EXPECT_TRUE(database.AddNavData(plan.Build()));
    }

    Vec2f RandomSpot() {
        while (true) {
            const Vec2f spot{random_.Between(1, 99), random_.Between(1, 59)};
            if (IsClear(spot, spot, -0.1)) return spot;
        }
    }

    void EditLinks() {
        NavGraph& graph = database.GetNavGraph();
        const std::uint32_t choice = links_.empty() ? 0 : random_.Below(6);
        if (choice < 3) {
            Known link{RandomSpot(), RandomSpot()};
            link.desc = {At(link.from), At(link.to), random_.Below(3) == 0 ? "rope" : "link",
                         random_.Below(2) == 0, RandomCost()};
            link.id = *graph.AddLink(link.desc);
            links_.push_back(link);
            return;
        }
        const auto link = links_.begin() + random_.Below(links_.size());
        if (choice == 3) {
            link->isEnabled = !link->isEnabled;
            EXPECT_TRUE(graph.SetLinkEnabled(link->id, link->isEnabled));
        } else if (choice == 4) {
            link->desc.cost = RandomCost();
            EXPECT_TRUE(graph.SetLinkCost(link->id, link->desc.cost));
        } else {
            EXPECT_TRUE(graph.RemoveLink(link->id));
            links_.erase(link);
        }
    }

    /// Bellman and Ford's method over the ends, the links' ends and the pillars' corners.
    [[nodiscard]] double BestCost(Vec2f from, Vec2f to, bool pricesRopes) const {
        struct Move {
            std::size_t from;
            std::size_t to;
            double cost;
        };
        std::vector<Vec2f> spots{from, to};
        std::vector<Move> moves;
        for (const Known& link : links_) {
            if (!link.isEnabled) continue;
            const double cost = link.desc.cost.value_or(Length(link.to - link.from)) *
                                (pricesRopes ? PricesRopes::Price(link.desc.tag) : 1);
            moves.push_back({spots.size(), spots.size() + 1, cost});
            if (link.desc.twoWay) moves.push_back({spots.size() + 1, spots.size(), cost});
            spots.insert(spots.end(), {link.from, link.to});
        }
        for (const Rect& pillar : pillars_) {
            for (const double x : {pillar.x0, pillar.x1}) {
                for (const double z : {pillar.z0, pillar.z1})
                    spots.push_back({static_cast<float>(x), static_cast<float>(z)});
            }
        }
        for (std::size_t a = 0; a < spots.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const double length = Length(spots[a] - spots[b]);
                if (IsClear(spots[a], spots[b], 1e-4))
                    moves.insert(moves.end(), {{a, b, length}, {b, a, length}});
            }
        }
        std::vector<double> costs(spots.size(), HUGE_VAL);
        costs[0] = 0;
        for (std::vector<double> before; before != costs;) {
            before = costs;
            for (const Move& move : moves)
                costs[move.to] = std::min(costs[move.to], costs[move.from] + move.cost);
        }
        return costs[1];
    }

    [[nodiscard]] Vec3f At(Vec2f spot) const { return place_.At(spot.x, spot.z); }

    Database database;

private:
    struct Known {
        Vec2f from;
        Vec2f to;
        LinkDesc desc;
        LinkId id;
        bool isEnabled = true;
    };

    std::optional<float> RandomCost() {
        if (random_.Below(4) == 0) return std::nullopt;
        return random_.Below(4) == 0 ? 0 : random_.Between(0, 40);
    }

    [[nodiscard]] bool IsClear(Vec2f a, Vec2f b, double inset) const {
        return std::ranges::none_of(pillars_, [&](const Rect& pillar) {
            double enter = 0;
            double leave = 1;
            const auto clip = [&](double start, double way, double low, double high) {
                const double first = (low + inset - start) / way;
                const double second = (high - inset - start) / way;
                enter = std::max(enter, std::min(first, second));
                leave = std::min(leave, std::max(first, second));
            };
            clip(a.x, b.x - a.x, pillar.x0, pillar.x1);
            clip(a.z, b.z - a.z, pillar.z0, pillar.z1);
            return enter < leave;
        });
    }

    Placement place_;
    detail::Random random_;
    std::vector<Rect> pillars_;
    std::vector<Known> links_;
};

TEST_P(Links, GiveTheCheapestRouteWithLandmarksFreshLaggingOrAbsent) {
    for (const std::uint64_t upkeep : {std::uint64_t{0}, std::uint64_t{1500}, kUnlimitedSteps}) {
        TeleporterHall hall(GetParam(), upkeep + static_cast<std::uint64_t>(GetParam().degrees), upkeep != 0);
        for (int edit = 0; edit < 45; ++edit) {
            hall.EditLinks();
            hall.database.Update({.upkeepSteps = upkeep});
            if (edit == 20 && upkeep != 0) {
                EXPECT_TRUE(PrepareCosts<PricesRopes>(hall.database));
            }
            ASSERT_TRUE(hall.database.Validate()) << hall.database.Validate().GetError().message;
            for (int trip = 0; trip < 2; ++trip) {
                SCOPED_TRACE(testing::Message()
                             << "upkeep " << upkeep << ", edit " << edit << ", trip " << trip);
                const Vec2f from = hall.RandomSpot();
                const Vec2f to = hall.RandomSpot();
                EXPECT_NEAR(CheckedPath(hall.database, hall.At(from), hall.At(to))->Cost(),
                            hall.BestCost(from, to, false), 0.02);
                EXPECT_NEAR(CheckedPath<PricesRopes>(hall.database, hall.At(from), hall.At(to))->Cost(),
                            hall.BestCost(from, to, true), 0.02);
            }
        }
    }
}

}  // namespace
}  // namespace wend::test
