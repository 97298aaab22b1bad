// Links as passages.
#include "bot/passages/venue.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(LinkTurns);

/// Two rooms, the east one 3 m up, and a link both ways between them.
struct Ledge : Venue {
    Ledge(const Placement& where, LinkTraversalKind kind, std::uint32_t capacity)
        : Venue(where, SceneBuilder(where).Floor({-24, -12, -1, 12}).Floor({1, -12, 24, 12}, {}, 3)),
          link(Must(database.GetNavGraph().AddLink(
              {At(-1.5, 0), At(1.5, 0, 3), "link", true, {}, kind, capacity}))) {
        database.Update();
        for (int index = 0; index < 4; ++index) {
            Go(At(-5, index - 1.5), At(9, 2 * index - 3, 3));
            Go(At(5, index - 1.5, 3), At(-9, 2 * index - 3));
        }
        eachTick = [this] { Count(); };
    }

    void Count() {
        std::array<std::uint32_t, 2> byDirection{};
        for (std::size_t a = 0; a < bots.size(); ++a) {
            if (!bots[a].IsTraversingLink()) continue;
            ++byDirection[a % 2];
            for (std::size_t b = 0; b < bots.size(); ++b) {
                if (b != a && bots[b])
                    nearest = std::min(nearest, Length(bots[a].GetPosition() - bots[b].GetPosition()));
            }
        }
        most = std::max(most, byDirection[0] + byDirection[1]);
        haveMet = haveMet || (byDirection[0] > 0 && byDirection[1] > 0);
    }

    LinkId link;
    std::uint32_t most = 0;
    bool haveMet = false;
    float nearest = HUGE_VALF;  ///< From a bot on the link to any other.
};

TEST_P(LinkTurns, EveryKindKeepsItsCapacityAndOneDirection) {
    for (const auto kind : {LinkTraversalKind::Linear, LinkTraversalKind::Jump, LinkTraversalKind::Ladder}) {
        for (const std::uint32_t capacity : {0U, 1U, 3U}) {
            SCOPED_TRACE(testing::Message()
                         << "kind " << static_cast<int>(kind) << ", capacity " << capacity);
            Ledge venue(GetParam(), kind, capacity);
            venue.ExpectAllThrough(75);
            EXPECT_FALSE(venue.haveMet);
            EXPECT_GT(venue.nearest, 0.6);
            EXPECT_LE(venue.most, capacity == 0 ? 4 : capacity);
            EXPECT_GE(venue.most, capacity == 1 ? 1U : 2U);
        }
    }
}

TEST_P(LinkTurns, BotsThatTheGameTakesAcrossTakeTurnsHoweverSlowItIs) {
    Ledge venue(GetParam(), LinkTraversalKind::Ladder, 1);
    for (const Bot& bot : venue.bots) Must(bot.SetAutoTraverseLinks(false));
    int ticks = 0;
    venue.eachTick = [&] {
        venue.Count();
        for (const Bot& bot : venue.bots) {
            const auto crossing = bot.CurrentLinkTraversal();
            if (!crossing) continue;
            const Vec3f way = crossing->exitPosition - crossing->enterPosition;
            Must(bot.SetPosition(crossing->enterPosition + way * (static_cast<float>(++ticks) / 80)));
            if (ticks < 80) continue;
            Must(bot.CompleteLinkTraversal());
            ticks = 0;
        }
    };
    venue.ExpectAllThrough(110);
    EXPECT_EQ(venue.most, 1U);
}

TEST_P(LinkTurns, ATraversalThatIsAbortedOrWhoseBotGoesFreesTheLink) {
    for (const bool removes : {false, true}) {
        Ledge venue(GetParam(), LinkTraversalKind::Ladder, 1);
        ASSERT_TRUE(venue.Watch(10, [&] { return venue.most > 0; }));
        const Bot climber = *std::ranges::find_if(venue.bots, &Bot::IsTraversingLink);
        Must(removes ? venue.world.RemoveBot(climber) : climber.AbortLinkTraversal());
        venue.Expect(climber, {});
        venue.ExpectAllThrough(70);
        EXPECT_EQ(venue.most, 1U);
    }
}

}  // namespace
}  // namespace wend::test
