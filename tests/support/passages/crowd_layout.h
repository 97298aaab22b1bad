#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "wend/bot/bot_settings.h"
#include "wend/core/result.h"
#include "wend/navdata/nav_data.h"

// Seeded crowds in tight places, and a judge of how they get through. None of it needs a test framework.
namespace wend::test::passages {

/// Bodies that are nearer than this in height stand on one storey.
inline constexpr float kStoreyHeight = 1;

/// One bot of a layout.
struct Walker {
    Vec3f start{};
    std::optional<Vec3f> goal{};  ///< None for one that only stands in the way.
    BotSettings settings{};
    bool hasNavigator = false;
    bool isMovedByGame = false;
};

/// Ground, and a crowd that can get to its goals on it.
struct CrowdLayout {
    std::string description{};
    NavData navData{};
    std::vector<Walker> walkers{};
    int ticksPerSecond = 20;
    double secondsAllowed = 0;
};

inline void OrThrow(const Status& status) {
    if (!status) throw std::runtime_error(status.GetError().message);
}

template <class T>
T OrThrow(Result<T> result) {
    if (!result) throw std::runtime_error(result.GetError().message);
    return *std::move(result);
}

/// Bodies that keep a gap between them.
class Spots {
public:
    explicit Spots(float gap) : gap_(gap) {}

    [[nodiscard]] bool IsFree(Vec3f at, float radius) const {
        for (const auto& [other, otherRadius] : taken_) {
            const bool isLevel = std::fabs(other.y - at.y) < 2 * kStoreyHeight;
            if (isLevel && PlanDistance(at, other) < radius + otherRadius + gap_) return false;
        }
        return true;
    }
    void Take(Vec3f at, float radius) { taken_.emplace_back(at, radius); }

private:
    float gap_;
    std::vector<std::pair<Vec3f, float>> taken_;
};

}  // namespace wend::test::passages
