#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "support/passages/crowd_layout.h"
#include "wend/bot/navigator.h"
#include "wend/world/world.h"

namespace wend::test::passages {

/// Plays a layout as a game would. Bot i is the layout's walker i. The layout must outlive it.
class CrowdRun {
public:
    explicit CrowdRun(const CrowdLayout& layout);

    void Tick();

    [[nodiscard]] const CrowdLayout& GetLayout() const { return layout_; }
    [[nodiscard]] const Database& GetDatabase() const { return *world_.GetDatabase(); }
    [[nodiscard]] std::span<const Bot> GetBots() const { return bots_; }
    [[nodiscard]] std::span<const Vec3f> GetPositions() const { return positions_; }
    [[nodiscard]] double GetSeconds() const { return static_cast<double>(ticks_) / layout_.ticksPerSecond; }
    /// Whether the bot says so, and its Navigator too if it has one.
    [[nodiscard]] bool HasArrived(std::size_t index) const;
    [[nodiscard]] bool HasGivenUp(std::size_t index) const;

private:
    const CrowdLayout& layout_;
    World world_;
    std::vector<Bot> bots_;
    std::vector<std::optional<Navigator>> navigators_;
    std::vector<Vec3f> positions_;
    std::size_t ticks_ = 0;
};

}  // namespace wend::test::passages
