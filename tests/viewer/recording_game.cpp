// A small game with a ReplayRecorder of its own, for the browser tests. It writes its replay to the file
// given.
//
// Each bot has a lane along X, four metres wide, over two sectors that meet at x = 20.

#include <array>
#include <cstdio>
#include <list>

#include "support/stage.h"
#include "wend/wend.h"

namespace wend::test {
namespace {

constexpr float kTick = 0.05F;
constexpr int kTickCount = 400;
constexpr int kLaneCount = 10;

struct NoDoors : SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag) { return !tag.Is("door"); }
};

Vec3f InLane(int lane, float x) {
    return {x, 0, 5.0F * static_cast<float>(lane) + 2};
}

NavData MakeSector(float from, float to) {
    NavDataBuilder builder;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const float z = InLane(lane, 0).z;
        builder.AddPolygon({{from, 0, z - 2}, {to, 0, z - 2}, {to, 0, z + 2}, {from, 0, z + 2}});
    }
    return Must(builder.Build());
}

class Game {
public:
    Game() {
        Must(database_.AddNavData(MakeSector(0, 20)));
        east_ = Must(database_.AddNavData(MakeSector(20, 30)));
        Must(database_.AddTagVolume({Prism::FromBox({{5, -1, 19}, {6, 1, 25}}), {"door", "knock"}}));
        bridge_ = Must(
            database_.GetNavGraph().AddLink({.from = InLane(5, 10), .to = InLane(6, 10), .tag = "plank"}));
        database_.Update();

        Must(Send("traveller", InLane(0, 10), InLane(0, 25)).SetSettings({.waitForRoute = 100}));
        Send("<b id=bold>porter</b>", InLane(1, 1), InLane(1, 15));
        Must(Add("dreamer", InLane(2, 1), true).bot.RequestPath(InLane(3, 1)));
        Must(Add("statue", InLane(3, 15), false).bot.RequestPath(InLane(3, 19)));
        Send("visitor", InLane(4, 1), InLane(4, 10))
            .SetHandler("knock", [](Navigator&, const PathStep&, float elapsed) {
                return elapsed < 1 ? StepOutcome::Working : StepOutcome::Done;
            });
        Send("sailor", InLane(5, 1), InLane(6, 15));

        // Each of these trips is followed by the next order within its last update. The second goal is off
        // the mesh.
        Send("patrol", InLane(7, 1), InLane(7, 3)).SetOnFinished([round = 0](Navigator& self) mutable {
            const std::array goals{InLane(7, -9), InLane(7, 1), InLane(7, -8)};
            if (round < 3)
                Must(self.MoveTo(goals.at(round++)));
            else
                self.Stop();
        });
        faller_ = Send("faller", InLane(8, 1), InLane(8, 2)).GetBot();
        flier_ = Add("flier", InLane(9, 1) + Vec3f{0, 9, 0}, false).bot;
    }

    void Play(int tick) {
        if (tick == 20)
            Must(database_.AddTagVolume({Prism::FromBox({{0, -1, 4.5F}, {20, 1, 9.5F}}), "rain"}));
        if (tick == 20) Must(database_.AddObstacle(BoxObstacle{InLane(1, 10), {0.5F, 0.5F}, 1, 0, {}, true}));
        if (tick == 40) Send("guest", InLane(2, 5), InLane(2, 19));
        if (tick == 30) Must(flier_.Teleport(InLane(9, 1)));
        if (tick == 70) Must(faller_.SetPosition(InLane(8, 2) - Vec3f{0, 50, 0}));
        if (tick == 50) Must(database_.GetNavGraph().SetLinkEnabled(bridge_, false));
        if (tick == 60) Must(database_.RemoveNavData(east_));
        if (tick == 80) {
            Must(world_.RemoveBot(characters_.back().bot));
            characters_.pop_back();
            Send("heir", InLane(2, 15), InLane(2, 17));
        }
        if (tick == 100) {
            Must(characters_.front().bot.SetProfile(ProfileOf<NoDoors>()));
            Must(characters_.front().bot.SetSettings({.radius = 0.25F}));
        }
        if (tick == 120) east_ = Must(database_.AddNavData(MakeSector(20, 30)));
        Must(world_.Update(tick == 0 ? 0 : kTick, {.database = DatabaseBudget(), .queries = QueryBudget()}));

        Must(recorder_.BeginFrame(100 + tick * 0.05, database_));
        for (const Character& character : characters_)
            Must(recorder_.RecordBot(character.bot, {.name = character.name}));
    }

    [[nodiscard]] const ReplayRecorder& GetRecorder() const { return recorder_; }

private:
    struct Character {
        const char* name;
        Bot bot;
        Navigator navigator{};
    };

    Character& Add(const char* name, Vec3f position, bool isMoved) {
        return characters_.emplace_back(
            Character{name, Must(world_.AddBot({.position = position, .updatesPosition = isMoved}))});
    }

    Navigator& Send(const char* name, Vec3f from, Vec3f to) {
        Character& character = Add(name, from, true);
        character.navigator = Navigator(character.bot);
        Must(character.navigator.MoveTo(to));
        return character.navigator;
    }

    World world_;
    Database& database_ = world_.CreateDatabase();
    SectorId east_;
    LinkId bridge_;
    Bot faller_;
    Bot flier_;
    std::list<Character> characters_;
    ReplayRecorder recorder_;
};

}  // namespace
}  // namespace wend::test

int main(int count, char** words) {
    if (count != 2) return 2;
    wend::test::Game game;
    for (int tick = 0; tick <= wend::test::kTickCount; ++tick) game.Play(tick);
    const wend::Status saved = game.GetRecorder().Save(words[1]);
    if (!saved) std::puts(saved.GetError().message.c_str());
    return saved && !testing::Test::HasFailure() ? 0 : 1;
}
