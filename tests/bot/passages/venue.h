#pragma once

#include <deque>
#include <functional>
#include <sstream>

#include "support/stage.h"
#include "wend/bot/navigator.h"

// What the tests of passages share. Widths are those that are left for the centres of bots.
namespace wend::test {

inline constexpr int kWest = -1;
inline constexpr int kEast = 1;

/// Two rooms, west and east of x = 0, and a passage between them at each of `doors` along z.
inline SceneBuilder Rooms(const Placement& placement, double length = 2, double width = 0.4,
                          std::initializer_list<double> doors = {0}) {
    SceneBuilder scene(placement);
    scene.Floor({-24, -12, -length / 2, 12}).Floor({length / 2, -12, 24, 12});
    for (const double z : doors) scene.Floor({-length / 2, z - width / 2, length / 2, z + width / 2});
    return scene;
}

/// A stage that knows where each bot should end up, and how deeply any two have overlapped.
struct Venue : Stage {
    Venue(const Placement& where, const SceneBuilder& scene, unsigned threads = 1)
        : Stage(where, scene.Build(), threads) {
        tick = 0.1F;
    }

    [[nodiscard]] Vec2f Where(const Bot& bot) const { return Local(bot.GetPosition()); }

    /// Adds a bot that has no orders, and may end up anywhere.
    Bot Stand(Vec3f position, BotDesc desc = {}) {
        desc.position = position;
        desc.updatesPosition = desc.settings.avoidance.mode != AvoidanceMode::Passive;
        goals.emplace_back();
        return bots.emplace_back(Must(world.AddBot(desc)));
    }
    /// Notes where a bot should end up, if anywhere.
    void Expect(const Bot& bot, std::optional<Vec3f> goal) {
        goals[static_cast<std::size_t>(std::ranges::find(bots, bot) - bots.begin())] = goal;
    }
    /// Gives a bot a goal, through a new Navigator if `usesNavigators`.
    void Order(const Bot& bot, Vec3f goal) {
        Expect(bot, goal);
        Must(usesNavigators ? navigators.emplace_back(bot).MoveTo(goal) : bot.RequestPath(goal));
    }
    Bot Go(Vec3f start, Vec3f goal, const BotDesc& desc = {}) {
        Bot bot = Stand(start, desc);
        Order(bot, goal);
        return bot;
    }
    /// Sends a block of bots, five abreast, from one room to places of their own behind the other's block.
    std::vector<Bot> Group(int count, int side, const BotDesc& desc = {}, double from = 6) {
        std::vector<Bot> group;
        const int rows = (count + 4) / 5;
        for (int index = 0; index < count; ++index) {
            const int row = index / 5;
            const double z = 1.5 * ((index + 2) % 5 - 2) * scale;
            group.push_back(Go(At(side * (from + 1.2 * row) * scale, z),
                               At(-side * (from + 5 + 1.5 * (rows - row)) * scale, z), desc));
        }
        return group;
    }

    /// As RunUntil(), but it measures overlaps and calls `eachTick`.
    bool Watch(double seconds, const std::function<bool()>& isDone = [] { return false; }) {
        return RunUntil(seconds, [&] {
            if (eachTick) eachTick();
            MeasureOverlaps();
            return isDone();
        });
    }
    /// All that have a goal come to stand on it in time, and no two bots overlap by more than a fifth.
    void ExpectAllThrough(double seconds) {
        const auto areAllThere = [&] {
            for (std::size_t index = 0; index < bots.size(); ++index) {
                if (!IsThere(index)) return false;
            }
            return true;
        };
        EXPECT_TRUE(Watch(seconds, areAllThere)) << Stragglers();
        EXPECT_LE(deepest, 0.2) << "after " << deepestTime << " s, at " << deepestAt.x << ", " << deepestAt.z;
    }

    std::vector<std::optional<Vec3f>> goals;
    std::deque<Navigator> navigators;
    std::function<void()> eachTick;
    bool usesNavigators = false;
    double scale = 1;  ///< Of a Group().
    float deepest = 0;
    double deepestTime = 0;
    Vec2f deepestAt;

private:
    [[nodiscard]] bool IsThere(std::size_t index) const {
        const Bot& bot = bots[index];
        if (!bot || !goals[index]) return true;
        return bot.GetState() == BotState::Arrived &&
               Length(bot.GetPosition() - *goals[index]) < 2.5F * bot.GetSettings().radius;
    }
    [[nodiscard]] std::string Stragglers() const {
        std::ostringstream text;
        for (std::size_t index = 0; index < bots.size(); ++index) {
            if (IsThere(index)) continue;
            const Vec2f at = Where(bots[index]);
            text << index << " is " << ToString(bots[index].GetState()) << " at " << at.x << ", " << at.z
                 << "; ";
        }
        for (const Navigator& navigator : navigators) text << navigator.GetReason();
        return text.str();
    }
    /// Bots on links, and those that avoid nobody, are left out.
    void MeasureOverlaps() {
        struct Body {
            Vec3f at;
            float radius;
        };
        std::vector<Body> bodies;
        bodies.reserve(bots.size());
        for (const Bot& bot : bots) {
            const BotSettings settings = bot.GetSettings();
            if (!bot || bot.IsTraversingLink() || settings.avoidance.mode == AvoidanceMode::Off) continue;
            const Vec3f at = bot.GetPosition();
            for (const Body& other : std::span(bodies)) {
                const float pair = settings.radius + other.radius;
                const float dx = at.x - other.at.x;
                if (dx > pair || dx < -pair) continue;
                const float depth = 1 - Length(at - other.at) / pair;
                if (depth <= deepest) continue;
                deepest = depth;
                deepestTime = time;
                deepestAt = Local(at);
            }
            bodies.push_back({at, settings.radius});
        }
    }
};

inline const BotDesc kPlayer{.settings = {.avoidance = {.mode = AvoidanceMode::Passive}}};

}  // namespace wend::test
