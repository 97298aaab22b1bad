#include <gtest/gtest.h>

#include <array>
#include <optional>

#include "support/stage.h"
#include "wend/graph/graph_view.h"

namespace wend {
namespace {

using test::Must;

const test::Placement& Here() {
    return test::kPlacements[0];
}

/// Two of these give out the same numbers for everything.
struct Furnished {
    Furnished() {
        sector = Must(database.AddNavData(test::SceneBuilder(Here())
                                              .Floor({0, 0, 20, 4})
                                              .Paint({15, 0, 16, 4}, {"gate", "open"})
                                              .Link({{1, 0, 1}, {1, 0, 3}})
                                              .Build()));
        door = Must(database.AddTagVolume({test::PrismOver(Here(), {9, -1, 11, 5}), "door"}));
        crate = Must(database.AddObstacle(CylinderObstacle{}));
        limit = Must(database.AddEdgeLimit({{0, -1, 0}, {2, 1, 2}}, 2));
        link = Must(database.GetNavGraph().AddLink({{8, 0, 2}, {12, 0, 2}}));
        vertex = Must(database.GetNavGraph().AddVertex({3, 0, 3}));
        database.Update();
        database.ForEachTriangle([&](NavTriangle each) {
            triangle = each.GetId();
            if (each.GetPatch()) gate = each.GetPatch();
        });
    }

    Database database;
    SectorId sector;
    VolumeId door;
    ObstacleId crate;
    EdgeLimitId limit;
    LinkId link;
    GraphVertexId vertex;
    TriangleId triangle;
    PatchId gate;
};

void ExpectRefusedAsForeign(const Status& status) {
    ASSERT_FALSE(status);
    EXPECT_EQ(status.GetError().code, ErrorCode::StaleId);
    EXPECT_TRUE(status.GetError().message.ends_with("its id is from another database"))
        << status.GetError().message;
}

TEST(ForeignIds, AreRefusedByEveryEditEvenOfATwin) {
    const Furnished other;
    Furnished own;
    Database& database = own.database;
    NavGraph& graph = database.GetNavGraph();
    ExpectRefusedAsForeign(database.RemoveNavData(other.sector));
    ExpectRefusedAsForeign(database.RemoveTagVolume(other.door));
    ExpectRefusedAsForeign(database.SetTagVolumeTag(other.door, "fire"));
    ExpectRefusedAsForeign(database.SetObstacle(other.crate, CylinderObstacle{}));
    ExpectRefusedAsForeign(database.RemoveObstacle(other.crate));
    ExpectRefusedAsForeign(database.RemoveEdgeLimit(other.limit));
    ExpectRefusedAsForeign(graph.RemoveLink(other.link));
    ExpectRefusedAsForeign(graph.SetLinkEnabled(other.link, false));
    ExpectRefusedAsForeign(graph.RemoveVertex(other.vertex));
    ExpectRefusedAsForeign(graph.AddEdge(own.vertex, other.vertex).GetError());
    EXPECT_FALSE(database.HasPendingEdits());
    EXPECT_EQ(graph.GetLinkCount(), 2U);

    EXPECT_EQ(database.GetTagVolume(other.door), nullptr);
    EXPECT_EQ(database.GetObstacle(other.crate), nullptr);
    EXPECT_FALSE(database.GetTriangle(other.triangle));
    EXPECT_FALSE(graph.GetLink(other.link));
    EXPECT_TRUE(graph.GetSectorLinks(other.sector).empty());
    const Result<GraphView> view = MakeGraphView(database);
    EXPECT_EQ(view->FindVertex(other.triangle), GraphView::null_vertex());
    EXPECT_NE(view->FindVertex(own.triangle), GraphView::null_vertex());
}

TEST(ForeignIds, CloseNothing) {
    const Furnished other;
    const Furnished own;
    const auto search = [&](VolumeId door, LinkId link, PatchId gate) {
        AStarQuery<> query;
        query.BindToDatabase(&own.database);
        query.SetClosedVolumes(std::array{door});
        query.SetClosedLinks(std::array{link});
        query.SetClosedPatches(std::array{gate});
        query.Initialize({2, 0, 2}, {18, 0, 2});
        query.PerformQueryBlocking();
        return query.GetResult();
    };
    EXPECT_EQ(search(own.door, own.link, {}), PathResult::Unreachable);
    EXPECT_EQ(search({}, {}, own.gate), PathResult::Unreachable);
    EXPECT_EQ(search(other.door, own.link, other.gate), PathResult::Found);
    EXPECT_EQ(search(own.door, other.link, other.gate), PathResult::Found);
}

TEST(ForeignIds, OfTheLastLevelAreRefusedByTheNext) {
    std::optional<Furnished> level;
    for (int load = 0; load < 20; ++load) {
        const VolumeId old = level.emplace().door;
        ExpectRefusedAsForeign(level.emplace().database.RemoveTagVolume(old));
    }
}

TEST(ForeignIds, LeaveNumbersHashesAndPathsTheSameInEveryRun) {
    const Furnished first;
    Furnished second;
    EXPECT_EQ(first.door, second.door);
    EXPECT_EQ(std::hash<LinkId>()(first.link), std::hash<LinkId>()(second.link));
    EXPECT_EQ(FindPath(first.database, {2, 0, 2}, {18, 0, 3}).path,
              FindPath(second.database, {2, 0, 2}, {18, 0, 3}).path);
    // As a peer in a lockstep game would rebuild it.
    EXPECT_TRUE(second.database.RemoveTagVolume({first.door.index, first.door.generation}));
}

TEST(ForeignIds, OfBotsAreStaleInAnotherWorld) {
    World one;
    World other;
    const Bot bot = Must(one.AddBot({}));
    const Bot local = Must(other.AddBot({}));
    EXPECT_TRUE(one.GetBot(bot.GetId()));
    EXPECT_FALSE(other.GetBot(bot.GetId()));
    EXPECT_NE(other.GetBot(bot.GetId()), local);
}

}  // namespace
}  // namespace wend
