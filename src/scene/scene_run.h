#pragma once

#include <deque>
#include <map>
#include <optional>

#include "scene/crowd_placer.h"
#include "scene/scene_world.h"
#include "wend/bot/navigator.h"
#include "wend/world/world.h"

namespace wend::detail {

/// A scene with its bots, tick by tick. Nothing is budgeted, so a run does not depend on the machine.
class SceneRun {
public:
    /// The bots that have the same rules.
    struct BotType {
        std::string name;  ///< The rules in words.
        BotRules rules;
        std::shared_ptr<const NavigationProfileBase> profile;
    };
    struct Runner {
        Runner(const Bot& bot, const BotType& itsType) : navigator(bot), type(itsType) {}

        Navigator navigator;
        const BotType& type;
        std::optional<double> arrivedAt;
    };

    /// Places the bots and plans their first routes.
    SceneRun(const Scene& scene, unsigned threads);

    /// True once all have arrived, or time is up.
    [[nodiscard]] bool IsOver() const { return HaveAllArrived() || ticksDone_ == tickCount_; }
    [[nodiscard]] bool HaveAllArrived() const { return arrivedCount_ == runners_.size(); }
    void Tick();

    [[nodiscard]] std::uint64_t TicksDone() const { return ticksDone_; }
    /// In seconds, and as round as the tick is: three ticks of 0.1 make 0.3.
    [[nodiscard]] double Time() const;
    [[nodiscard]] const std::deque<Runner>& Runners() const { return runners_; }
    [[nodiscard]] const SceneWorld& GetSceneWorld() const { return sceneWorld_; }

private:
    const BotType& TypeOf(const SceneBots& bots, const KnownTags& tags);
    void AddRunner(const SceneBots& bots, const BotType& type, const TripEnds& ends);
    void Update(float seconds);

    double tick_;
    std::uint64_t tickCount_;
    std::uint64_t ticksDone_ = 0;
    std::size_t arrivedCount_ = 0;
    SceneWorld sceneWorld_;
    std::map<std::string, BotType> types_;
    World world_;
    std::deque<Runner> runners_;
};

}  // namespace wend::detail
