#include "support/stage.h"
#include "wend/bot/link_motion.h"
#include "wend/bot/saving.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(BotsOnWideLinks);

/// A terrace 3 m high at x < 0, and a link 16 m wide down from it.
struct Terrace : Stage {
    explicit Terrace(const Placement& where,
                     LinkDesc desc = {.traversal = LinkTraversalKind::Jump, .arc = JumpArc{0, 0.8F}})
        : Stage(where, SceneBuilder(where).Floor({-20, -10, 0, 10}, {}, 3).Floor({1, -10, 20, 10}).Build()) {
        desc.from = At(-0.1, 0, 3);
        desc.to = At(1.5, 0);
        desc.fromSpan = desc.toSpan = At(0, 16) - At(0, 0);
        link = Must(database.GetNavGraph().AddLink(desc));
        database.Update();
    }

    /// Runs until all have arrived, and returns how many were on the link at once.
    std::ptrdiff_t MostAbreast() {
        std::ptrdiff_t most = 0;
        EXPECT_TRUE(RunUntil(120, [&] {
            most = std::max(most, std::ranges::count_if(bots, &Bot::IsTraversingLink));
            return HaveAllArrived();
        }));
        return most;
    }

    LinkId link;
};

TEST_P(BotsOnWideLinks, CrossAbreastUpToTheCapacity) {
    for (const auto kind : {LinkTraversalKind::Linear, LinkTraversalKind::Jump, LinkTraversalKind::Ladder}) {
        for (const std::uint32_t capacity : {0U, 3U}) {
            Terrace terrace(GetParam(), {.traversal = kind, .capacity = capacity});
            for (int index = 0; index < 10; ++index)
                terrace.Send(terrace.At(-6, 1.3 * index - 6, 3), terrace.At(9, 1.3 * index - 6));
            EXPECT_EQ(terrace.MostAbreast(), capacity == 0 ? 10 : 3) << static_cast<int>(kind);
        }
    }
}

TEST_P(BotsOnWideLinks, SpreadOutWhenAllWantTheSamePlace) {
    const auto secondsFor = [&](bool isWide) {
        Terrace terrace(GetParam(), {});
        if (!isWide) {
            Must(terrace.database.GetNavGraph().RemoveLink(terrace.link));
            Must(terrace.database.GetNavGraph().AddLink({terrace.At(-0.1, 0, 3), terrace.At(1.5, 0)}));
            terrace.database.Update();
        }
        // Each one's goal mirrors its start, so all their paths meet in the middle of the link.
        for (int row = 0; row < 5; ++row) {
            for (int file = -3; file <= 3; ++file)
                terrace.Send(terrace.At(-4.1 - row, file, 3), terrace.At(1.5 + 2 * (4 + row), -2 * file));
        }
        EXPECT_TRUE(terrace.RunUntil(120, [&] {
            return std::ranges::all_of(
                terrace.bots, [&](const Bot& bot) { return bot.GetPosition().y < terrace.At(0, 0, 0.1).y; });
        }));
        const double seconds = terrace.time;
        terrace.MostAbreast();
        return seconds;
    };
    EXPECT_LT(secondsFor(true), 0.5 * secondsFor(false));
}

TEST_P(BotsOnWideLinks, AreBlockedOnlyIfTheirOwnLaneGoes) {
    Terrace terrace(GetParam());
    const Bot spared = terrace.Send(terrace.At(-9, -5.3, 3), terrace.At(9, -5.3));
    const Bot blocked = terrace.Send(terrace.At(-9, 0.3, 3), terrace.At(9, 0.3));
    Must(terrace.database.AddTagVolume({.prism = terrace.Around({0.5, -2, 3, 2}), .isHole = true}));
    terrace.Run(0.5);
    EXPECT_EQ(spared.GetState(), BotState::Moving);
    EXPECT_EQ(blocked.GetState(), BotState::Blocked);
    EXPECT_EQ(blocked.RequestPathBlocking(terrace.At(9, 0.3)), PathResult::Found);
    terrace.MostAbreast();
}

TEST_P(BotsOnWideLinks, KeepToTheArcWhenSavedOnItEvenIfTheLinkIsGone) {
    Terrace original(GetParam());
    const Bot bot = original.Send(original.At(-3, 2.3, 3), original.At(9, 4));
    ASSERT_TRUE(original.RunUntil(9, bot, BotState::TraversingLink));
    original.Run(0.1);
    Terrace copy(GetParam());
    Must(copy.database.GetNavGraph().RemoveLink(copy.link));
    copy.database.Update();
    const Bot restored = Must(copy.world.AddBot({copy.At(5, 5)}));
    Must(RestoreBot(restored, Must(SaveBot(bot))));
    while (bot.IsTraversingLink()) {
        original.Tick();
        copy.Tick();
        ASSERT_EQ(restored.GetPosition(), bot.GetPosition());
        EXPECT_LE(bot.GetPosition().y, original.At(0, 0, 3).y);
    }
}

TEST(JumpArcs, StepOffAtTheHigherEndInEitherDirection) {
    const Vec3f top{0, 4, 0};
    const Vec3f foot{3, 0, 0};
    for (const auto& [from, to] : {std::pair(top, foot), std::pair(foot, top)}) {
        const LinkMotion motion =
            LinkMotion::Across({{}, LinkTraversalKind::Jump, from, to, from, JumpArc{0, 1}}, 2);
        for (int moment = 0; moment <= 50; ++moment) {
            const Vec3f at = motion.GetPosition(motion.GetDuration() * static_cast<float>(moment) / 50);
            const float beyond = std::max(0.0F, at.x - 1);
            EXPECT_NEAR(at.y, 4 - beyond * beyond, 1e-4);
        }
    }
}

TEST(JumpArcs, DecideHowHighALaunchThrows) {
    Terrace terrace({}, {.traversal = LinkTraversalKind::Jump, .arc = JumpArc{0.1F, 0}});
    const Bot bot = terrace.Send({-3, 3, 2}, {9, 0, 2});
    ASSERT_TRUE(terrace.RunUntil(9, bot, BotState::TraversingLink));
    EXPECT_NEAR(Must(BallisticLaunch().Launch(bot, 10, 2)).y, std::sqrt(2 * 10 * 0.1), 1e-3);
}

}  // namespace
}  // namespace wend::test
