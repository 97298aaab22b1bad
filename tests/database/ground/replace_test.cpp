#include <gtest/gtest.h>

#include <map>
#include <random>

#include "support/live_ground.h"
#include "support/stage.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Replacing);

std::vector<LinkId> LinksOfSector(const Database& database, SectorId sector) {
    const std::span<const LinkId> links = database.GetNavGraph().GetSectorLinks(sector);
    return {links.begin(), links.end()};
}

NavData FloorWithLinks(const Placement& at, double tile, const std::vector<LinkDesc>& links) {
    SceneBuilder scene(at);
    scene.Floor({0, 0, 20, 20}, {}, 0, tile);
    for (const LinkDesc& link : links) scene.Link(link);
    return scene.Build();
}

TEST_P(Replacing, GroundAndLinksChangeInOneUpdateUnderAnyBudget) {
    const Placement& at = GetParam();
    const NavData before = FloorWithLinks(at, 10, {{at.At(2, 2), at.At(18, 2), "old"}});
    const NavData after = FloorWithLinks(at, 1, {{at.At(2, 9), at.At(18, 9), "new"}});
    for (const std::uint64_t steps : {1, 3, 20, 100000}) {
        Database database;
        const SectorId sector = Must(database.AddNavData(before));
        database.Update();
        Must(steps == 3 ? database.ReplaceNavData(sector, PreparedSector(after))
                        : database.ReplaceNavData(sector, after));
        int updates = 0;
        for (; database.HasPendingEdits(); ++updates) {
            UpdateAndValidate(database, {.editSteps = steps});
            const bool isNew = database.GetTriangleCount() == 800;
            ASSERT_TRUE(isNew || database.GetTriangleCount() == 8);
            ASSERT_EQ(database.GetNavGraph().GetLinkCount(), 1U);
            const LinkInfo link = database.GetNavGraph().GetLink(LinksOfSector(database, sector).at(0));
            ASSERT_EQ(link.state, LinkState::Open);
            ASSERT_EQ(link.desc->tag.GetName(), isNew ? "new" : "old");
        }
        EXPECT_EQ(updates > 1, steps < 100000);
        EXPECT_EQ(database.GetTriangleCount(), 800U);
        Must(database.RemoveNavData(sector));
        UpdateAndValidate(database);
        EXPECT_EQ(database.GetTriangleCount() + database.GetNavGraph().GetLinkCount(), 0U);
    }
}

TEST_P(Replacing, UnchangedLinksKeepTheirIdsAndWhatTheGameSet) {
    const Placement& at = GetParam();
    const auto row = [&](double z) { return LinkDesc{at.At(2, z), at.At(18, z)}; };
    LinkDesc widened = row(8);
    widened.capacity = 2;
    Database database;
    NavGraph& graph = database.GetNavGraph();
    const SectorId sector =
        Must(database.AddNavData(FloorWithLinks(at, 10, {row(2), row(4), row(6), row(8), row(10), row(2)})));
    const LinkId own = Must(graph.AddLink(row(15)));
    database.Update();
    const std::vector<LinkId> old = LinksOfSector(database, sector);
    Must(graph.SetLinkEnabled(old[0], false));
    Must(graph.RemoveLink(old[2]));
    Must(database.ReplaceNavData(sector, FloorWithLinks(at, 5, {widened, row(6), row(4), row(2), row(2)})));
    Must(graph.SetLinkCost(old[1], 3));
    UpdateAndValidate(database);

    const std::vector<LinkId> now = LinksOfSector(database, sector);
    EXPECT_EQ(now, (std::vector{now.at(0), old[2], old[1], old[0], old[5]}));
    EXPECT_EQ(graph.GetLink(now[0]).desc->capacity, 2U);
    EXPECT_EQ(graph.GetLink(old[0]).state, LinkState::Disabled);
    EXPECT_EQ(graph.GetLink(old[1]).cost, 3);
    for (const LinkId gone : {old[2], old[3], old[4]}) EXPECT_FALSE(graph.GetLink(gone));
    for (const LinkId open : {own, now[0], old[1], old[5]})
        EXPECT_EQ(graph.GetLink(open).state, LinkState::Open);
}

TEST_P(Replacing, AFailureChangesNothing) {
    const Placement& at = GetParam();
    Database database;
    const SectorId sector = Must(database.AddNavData(FloorWithLinks(at, 10, {{at.At(2, 2), at.At(9, 2)}})));
    const SectorId other = Must(database.AddNavData(TiledSector(at, {20, 0}, {40, 20}, 2, 2)));
    database.Update();
    const std::uint64_t revision = database.GetRevision();
    const NavData wider = TiledSector(at, {0, 0}, {25, 20}, 2, 2, 1);
    EXPECT_EQ(database.ReplaceNavData(sector, wider).GetError().code, ErrorCode::SectorOverlap);
    EXPECT_EQ(database.ReplaceNavData({}, wider).GetError().code, ErrorCode::StaleId);
    EXPECT_EQ(Database().ReplaceNavData(other, wider).GetError().code, ErrorCode::StaleId);
    EXPECT_FALSE(database.HasPendingEdits());
    database.Update();
    EXPECT_EQ(database.GetRevision(), revision);
    EXPECT_EQ(database.GetAgentShape().radius, 0);
    EXPECT_EQ(LinksOfSector(database, sector).size(), 1U);
}

TEST(ReplacingOften, DoesNotFillTheQueue) {
    const Placement at;
    Database database;
    const SectorId sector = Must(database.AddNavData(FloorWithLinks(at, 10, {})));
    const std::array versions{FloorWithLinks(at, 1, {}), FloorWithLinks(at, 2, {})};
    for (std::size_t frame = 0; frame < 300; ++frame) {
        Must(database.ReplaceNavData(sector, versions.at(frame % 2)));
        database.Update({.editSteps = 1});
        ASSERT_LE(database.GetUpdateStats().edits.waiting, 3U);
    }
    EXPECT_NE(database.GetTriangleCount(), 0U);
}

/// Sectors that come, go, grow into each other's places and lose all their ground, among holes and a crate.
class ShiftingSectors {
public:
    ShiftingSectors(const Placement& at, unsigned seed) : at_(at), random_(seed) { AddOverlays(database_); }

    void Step() {
        const int place = Below(4);
        const int tiles = 1 + Below(6);
        SceneBuilder scene(at_);
        scene.Floor({10.0 * place, 0, 10.0 * (place + 1 + Below(2)), 10}, {}, 0, 10.0 / tiles);
        for (int count = Below(3); count > 0; --count)
            scene.Link({at_.At(10 * place + 1, 1 + Below(2)), at_.At(35, 9)});
        const NavData data = Below(8) == 0 ? NavData() : scene.Build();
        const auto some = std::next(sectors_.begin(), Below(static_cast<int>(sectors_.size()) + 1));
        if (some == sectors_.end()) {
            if (const Result<SectorId> id = database_.AddNavData(data)) sectors_[*id] = data;
        } else if (Below(5) == 0) {
            Must(database_.RemoveNavData(some->first));
            sectors_.erase(some);
        } else if (database_.ReplaceNavData(some->first, data)) {
            some->second = data;
        }
        for (int count = Below(4); count > 0; --count)
            UpdateAndValidate(database_, {.editSteps = 1U + static_cast<unsigned>(Below(12))});
    }

    void ExpectSameAsFresh() {
        Database fresh;
        AddOverlays(fresh);
        for (const auto& [id, data] : sectors_) Must(fresh.AddNavData(data));
        fresh.Update();
        UpdateAndValidate(database_);
        EXPECT_EQ(RecordGround(database_), RecordGround(fresh));
        const NavGraph& graph = database_.GetNavGraph();
        EXPECT_EQ(graph.GetLinkCount(), fresh.GetNavGraph().GetLinkCount());
        for (const auto& [id, data] : sectors_) {
            std::vector<LinkDesc> live;
            for (const LinkId link : graph.GetSectorLinks(id)) live.push_back(*graph.GetLink(link).desc);
            EXPECT_TRUE(std::ranges::equal(live, data.GetLinks()));
        }
    }

private:
    int Below(int end) { return static_cast<int>(random_() % static_cast<unsigned>(end)); }
    void AddOverlays(Database& database) const {
        Must(database.AddTagVolume(TagVolume::Hole(PrismOver(at_, {8, 3, 13, 5}))));
        Must(database.AddTagVolume({PrismOver(at_, {17, 6, 33, 8}), "mud"}));
        Must(database.AddObstacle(
            BoxObstacle{.position = at_.At(24, 3), .halfExtents = {1, 1}, .cutsMesh = true}));
    }

    Placement at_;
    std::mt19937 random_;
    Database database_;
    std::map<SectorId, NavData> sectors_;
};

TEST_P(Replacing, AnySequenceEndsAsAFreshDatabaseWould) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        ShiftingSectors world(GetParam(), seed);
        for (int step = 0; step < 40; ++step) world.Step();
        world.ExpectSameAsFresh();
    }
}

}  // namespace
}  // namespace wend::test
