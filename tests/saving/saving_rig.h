#pragma once

#include <bit>
#include <functional>
#include <sstream>

#include "support/stage.h"
#include "wend/bot/saving.h"

// What the tests of saving share: a house that can be put together in two orders, with one bot in it.
namespace wend::test {

using Bytes = std::vector<std::byte>;
using PricedOneWay = WithTransitions<PricedByTag>;

/// Two sectors, 20 by 20 in all. A wall at 9 < x < 11 has a painted door at z = 3, a door that is a volume at
/// z = 10 and an open gap at z = 17. From (18, 1) a ladder leads up to a ledge, and from there two links by
/// way of a point in the air lead on to an island.
class House {
public:
    static constexpr float kTick = 0.05F;
    static constexpr std::uint32_t kPaintedDoor = 1;
    static constexpr std::uint32_t kVolumeDoor = 2;

    /// With `isShuffled`, everything is added in the opposite order and after things that go again.
    House(const Placement& placement, bool isShuffled) : at(placement), database(world.CreateDatabase()) {
        std::vector<std::function<void()>> parts{
            [&] { Must(database.AddNavData(West())); },
            [&] { Must(database.AddNavData(East())); },
            [&] {
                door = Must(database.AddTagVolume(
                    {PrismOver(at, {9.5, 8, 10.5, 12}), {"door", "open", kVolumeDoor}}));
            },
            [&] { mud = Must(database.AddTagVolume({PrismOver(at, {4, 6, 7, 13}), "mud"})); },
            [&] {
                ladder = Must(Graph().AddLink(
                    {At(18, 1), At(22, 1, 3), "ladder", true, {}, LinkTraversalKind::Ladder}));
            },
            [&] { AddZipLine(); }};
        if (isShuffled) {
            std::ranges::reverse(parts);
            Must(Graph().RemoveLink(Must(Graph().AddLink({At(1, 1), At(2, 2)}))));
            Must(database.RemoveTagVolume(Must(database.AddTagVolume({PrismOver(at, {1, 1, 2, 2}), "mud"}))));
        }
        for (const std::function<void()>& add : parts) add();
        database.Update();
    }

    [[nodiscard]] Vec3f At(double x, double z, double y = 0) const { return at.At(x, z, y); }
    NavGraph& Graph() { return database.GetNavGraph(); }

    template <class Logic = PricedByTag>
    void AddBot(Vec3f position, const BotSettings& settings = {}, bool updatesPosition = false) {
        bot =
            Must(world.AddBot({position, ProfileOf<Logic>(&prices), {}, settings, nullptr, updatesPosition}));
    }
    /// Its doors and its ladder take half a second, and the doors in `locked` then refuse.
    void AddNavigator() {
        navigator = Navigator(bot);
        const auto handler = [this](Navigator&, const PathStep& step, float elapsed) {
            log << " asks " << step.subject.smartObjectId << " at " << std::bit_cast<std::uint32_t>(elapsed);
            if (elapsed < 0.5F) return StepOutcome::Working;
            return locked.contains(step.subject.smartObjectId) ? StepOutcome::Refused : StepOutcome::Done;
        };
        navigator.SetHandler("open", handler);
        navigator.SetHandler("ladder", handler);
        navigator.SetOnFinished([this](Navigator&) { log << " finishes"; });
    }

    /// One update and the game's move. Returns all that the game can see of it, to the bit.
    std::string Tick() {
        Must(world.Update(kTick));
        if (!bot.GetUpdatePosition())
            Must(bot.SetPosition(bot.GetPosition() + bot.GetOutput().velocity * kTick));
        return std::exchange(log, {}).str() + Describe();
    }
    [[nodiscard]] std::string Describe() const {
        std::ostringstream text;
        const BotOutput output = bot.GetOutput();
        const PathProgress progress = bot.GetProgress();
        text.precision(9);
        for (const Vec3f vector :
             {bot.GetPosition(), output.velocity, output.facing, bot.GetGoal().value_or(Vec3f{})})
            text << " (" << vector.x << ' ' << vector.y << ' ' << vector.z << ')';
        text << ' ' << ToString(output.state) << ' ' << output.needsNewPath << ' '
             << ToString(bot.GetPathResult()) << ' ' << progress.nextPoint << ' '
             << progress.remainingDistance << ' ' << bot.IsComputingNewPath() << ' '
             << ToString(navigator.GetState()) << ' ' << navigator.GetReason() << ' '
             << navigator.GetReplanCount();
        return text.str();
    }
    /// False if `isDone()` is not true within a minute.
    bool RunUntil(const std::function<bool()>& isDone) {
        for (int tick = 0; tick < 1200 && !isDone(); ++tick) Tick();
        return isDone();
    }
    bool RunUntil(NavigatorState state) {
        return RunUntil([&] { return navigator.GetState() == state; });
    }
    bool RunUntil(BotState state) {
        return RunUntil([&] { return bot.GetState() == state; });
    }
    void Run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) Tick();
    }

    [[nodiscard]] Bytes Save() const { return Must(navigator.GetBot() ? SaveBot(navigator) : SaveBot(bot)); }
    Status Restore(std::span<const std::byte> bytes) {
        return navigator.GetBot() ? RestoreBot(navigator, bytes) : RestoreBot(bot, bytes);
    }

    Placement at;
    Prices prices{{{"mud", 3}, {"fire", kNever}}};
    std::set<std::uint32_t> locked;
    std::ostringstream log;
    World world;
    Database& database;
    VolumeId door;
    VolumeId mud;
    LinkId ladder;
    Bot bot;
    Navigator navigator;

private:
    [[nodiscard]] NavData West() const {
        SceneBuilder scene(at);
        scene.Floor({0, 0, 9, 20}).Floor({9, 2, 11, 4}, {"door", "open", kPaintedDoor});
        return scene.Floor({9, 9, 11, 11}).Floor({9, 16, 11, 18}).Build();
    }
    [[nodiscard]] NavData East() const {
        return SceneBuilder(at)
            .Floor({11, 0, 20, 20})
            .Floor({21, 0, 25, 4}, {}, 3)
            .Floor({28, 0, 32, 4})
            .Build();
    }
    void AddZipLine() {
        const GraphVertexId bend = Must(Graph().AddVertex(At(26.5, 2, 4), VertexPlacement::InAir));
        Must(Graph().AddEdge(Must(Graph().AddVertex(At(24, 3, 3))), bend));
        Must(Graph().AddEdge(bend, Must(Graph().AddVertex(At(29, 2))),
                             {.traversal = LinkTraversalKind::Jump}));
    }
};

/// A house, and a shuffled one to restore into, each with a bot and its navigator.
struct TwoHouses {
    explicit TwoHouses(const Placement& at = {}) : original(at, false), copy(at, true) {
        original.AddBot(at.At(2, 3), {.maxSpeed = 4}, true);
        original.AddNavigator();
        copy.AddBot(at.At(15, 15));
        copy.AddNavigator();
    }
    void Transfer() { Must(copy.Restore(original.Save())); }

    House original;
    House copy;
};

}  // namespace wend::test
