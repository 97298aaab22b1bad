// A restored bot does just what the original went on to do.
#include "saving/saving_rig.h"
#include "wend/bot/planners.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Continuing);

/// What the game does before a tick.
using Script = std::function<void(House&, int tick)>;

/// Plays a script in `original`, and then in `copy` from the state after every `stride`-th tick. Returns the
/// whole trace, so that a test can tell that it came by what it is about.
std::string ExpectSameFromAnyTick(House& original, House& copy, int ticks, int stride, const Script& script) {
    constexpr int kTicksCompared = 15;
    std::vector<Bytes> saves;
    std::vector<std::string> before;
    std::vector<std::string> after;
    std::string trace;
    for (int tick = 0; tick < ticks; ++tick) {
        script(original, tick);
        saves.push_back(original.Save());
        before.push_back(original.Describe());
        trace += after.emplace_back(original.Tick());
    }
    for (int first = 0; first < ticks && !::testing::Test::HasFailure(); first += stride) {
        Must(copy.Restore(saves[first]));
        EXPECT_EQ(copy.Describe(), before[first]) << "saved before tick " << first;
        const int end = first % (20 * stride) == 0 ? ticks : std::min(ticks, first + kTicksCompared);
        for (int tick = first; tick < end && !::testing::Test::HasFailure(); ++tick) {
            if (tick != first) script(copy, tick);
            EXPECT_EQ(copy.Tick(), after[tick]) << "at tick " << tick << ", saved before " << first;
        }
    }
    return trace;
}

void ExpectIn(const std::string& trace, std::initializer_list<const char*> words) {
    for (const char* word : words) EXPECT_NE(trace.find(word), std::string::npos) << word;
}

TEST_P(Continuing, ANavigatorThroughDoorsAndOverLinks) {
    TwoHouses houses(GetParam());
    houses.original.locked = houses.copy.locked = {House::kPaintedDoor};
    const std::string trace =
        ExpectSameFromAnyTick(houses.original, houses.copy, 370, 5, [](House& house, int tick) {
            if (tick == 0) Must(house.navigator.MoveTo(house.At(31, 3)));
        });
    ExpectIn(trace, {"planning", "asks 1", "asks 2", "asks 0", "traversing_link", "finishes"});
    EXPECT_LT(Distance(houses.original.bot.GetPosition(), houses.original.At(31, 3)), 0.01);
}

TEST_P(Continuing, ABotThatTheGameMovesAndThatTurnsSlowly) {
    House original(GetParam(), false);
    House copy(GetParam(), true);
    original.AddBot(original.At(2, 12), {.maxSpeed = 5, .maxAcceleration = 6, .maxTurnRate = 4});
    copy.AddBot(copy.At(15, 15), {}, true);
    const std::string trace = ExpectSameFromAnyTick(original, copy, 300, 4, [](House& house, int tick) {
        if (tick == 0) Must(house.bot.RequestPath(house.At(31, 3)));
        if (tick == 20 || tick == 140) Must(house.bot.Pause());
        if (tick == 26 || tick == 146) Must(house.bot.Resume());
    });
    ExpectIn(trace, {"paused", "traversing_link", "arrived"});
}

TEST_P(Continuing, ABotThatIsPushedBehindAWall) {
    House original(GetParam(), false);
    House copy(GetParam(), true);
    original.AddBot(original.At(2, 17), {.maxSpeed = 4});
    copy.AddBot(copy.At(15, 15));
    const std::string trace = ExpectSameFromAnyTick(original, copy, 130, 1, [](House& house, int tick) {
        if (tick == 0) Must(house.bot.RequestPath(house.At(14, 17)));
        if (tick == 20) Must(house.bot.SetPosition(house.At(8.5, 14)));
    });
    ExpectIn(trace, {"arrived"});
}

TEST_P(Continuing, ABotAlongOneWayBorders) {
    House original(GetParam(), false);
    House copy(GetParam(), true);
    original.prices.noEntry = copy.prices.noEntry = {{"ground", "mud"}};
    original.AddBot<PricedOneWay>(original.At(5, 9), {.maxSpeed = 3}, true);
    copy.AddBot<PricedOneWay>(copy.At(15, 15));
    const std::string trace = ExpectSameFromAnyTick(original, copy, 170, 4, [](House& house, int tick) {
        if (tick == 0) Must(house.bot.RequestPath(house.At(2, 8)));
        if (tick == 40) Must(house.bot.RequestPath(house.At(8, 9)));
    });
    ExpectIn(trace, {"arrived"});
    EXPECT_LT(Distance(original.bot.GetPosition(), original.At(8, 9)), 0.01);
}

TEST_P(Continuing, ABotOnHills) {
    SceneBuilder hills(GetParam());
    const auto corner = [](int x, int z) {
        return std::array{2.0 * x, 30 + 2.0 * z, std::sin(1.1 * x) * std::cos(0.9 * z)};
    };
    for (int square = 0; square < 64; ++square) {
        const int x = square % 8;
        const int z = square / 8;
        if (square % 11 == 3) continue;
        hills.Polygon({corner(x, z), corner(x + 1, z), corner(x + 1, z + 1)},
                      square % 5 == 2 ? "mud" : "ground");
        hills.Polygon({corner(x, z), corner(x + 1, z + 1), corner(x, z + 1)});
    }
    TwoHouses houses(GetParam());
    for (House* house : {&houses.original, &houses.copy}) {
        Must(house->database.AddNavData(hills.Build()));
        house->database.Update();
    }
    Must(houses.original.bot.Teleport(GetParam().At(0.5, 30.5)));
    ExpectSameFromAnyTick(houses.original, houses.copy, 200, 5, [](House& house, int tick) {
        if (tick == 0) Must(house.navigator.MoveTo(house.At(15, 45)));
    });
    EXPECT_EQ(houses.original.navigator.GetState(), NavigatorState::Arrived);
}

TEST_P(Continuing, ABotThatIsBlockedAndThenLetThrough) {
    House original(GetParam(), false);
    House copy(GetParam(), true);
    original.AddBot(original.At(6, 10), {.maxSpeed = 4}, true);
    copy.AddBot(copy.At(15, 15));
    Must(original.bot.RequestPath(original.At(14, 10)));
    original.Run(3);
    const std::string trace = ExpectSameFromAnyTick(original, copy, 70, 1, [](House& house, int tick) {
        if (tick == 0) Must(house.bot.SetClosedVolumes(std::array{house.door}));
        if (tick == 12) Must(house.bot.SetClosedVolumes({}));
    });
    ExpectIn(trace, {"blocked", "arrived"});
}

TEST_P(Continuing, OrdersThatWaitForTheEndOfALink) {
    const std::vector<std::function<void(House&)>> orders{
        [](House& house) { Must(house.bot.Stop()); },
        [](House& house) { Must(house.bot.RequestPath(house.At(23, 3, 3), 7)); },
        [](House& house) {
            EXPECT_EQ(house.bot.RequestPathBlocking(house.At(23, 3, 3)), PathResult::NotDone);
        },
        [](House& house) {
            Must(house.bot.FollowPath(
                Path::FromPositions(std::array{house.At(22, 1, 3), house.At(24, 1, 3)})));
        }};
    House original(GetParam(), false);
    House copy(GetParam(), true);
    original.AddBot({}, {.maxSpeed = 4}, true);
    copy.AddBot({});
    for (const auto& order : orders) {
        Must(original.bot.Teleport(original.At(17, 1)));
        ExpectSameFromAnyTick(original, copy, 120, 20, [&](House& house, int tick) {
            if (tick == 0) Must(house.bot.RequestPath(house.At(31, 3)));
            if (tick != 40) return;
            EXPECT_TRUE(house.bot.IsTraversingLink());
            order(house);
        });
        EXPECT_NEAR(original.bot.GetPosition().y, original.At(0, 0, 3).y, 0.01);
        EXPECT_NE(original.bot.GetState(), BotState::Moving);
    }
}

TEST_P(Continuing, ARouteOffTheMesh) {
    TwoHouses houses(GetParam());
    for (House* house : {&houses.original, &houses.copy})
        house->navigator.SetPlanner(MakeDirectPlanner(DirectLine::Always));
    const std::string trace =
        ExpectSameFromAnyTick(houses.original, houses.copy, 80, 4, [](House& house, int tick) {
            if (tick == 0) Must(house.navigator.MoveTo(house.At(-6, 5, 1)));
        });
    ExpectIn(trace, {"finishes"});
}

TEST_P(Continuing, AStandingOrderPastItsArrival) {
    TwoHouses houses(GetParam());
    const std::string trace =
        ExpectSameFromAnyTick(houses.original, houses.copy, 50, 1,
                              [](House& house, int) { Must(house.navigator.MoveTo(house.At(6, 3))); });
    ExpectIn(trace, {"finishes"});
    EXPECT_EQ(trace.find("finishes"), trace.rfind("finishes"));
}

TEST_P(Continuing, ATripThatFails) {
    TwoHouses houses(GetParam());
    const std::string trace =
        ExpectSameFromAnyTick(houses.original, houses.copy, 8, 1, [](House& house, int tick) {
            if (tick == 0) Must(house.navigator.MoveTo(house.At(50, 50)));
        });
    ExpectIn(trace, {"failed"});
    EXPECT_EQ(houses.copy.navigator.GetFailure(), NavigationFailure::GoalOutside);
}

}  // namespace
}  // namespace wend::test
