#pragma once

#include "wend/bot/navigator.h"

// Places beside a leader.
namespace wend::detail {

struct BotRecord;

/// An offset that turns with a leader.
struct Station {
    Vec2f offset{};
    Vec2f leaderAt{};     ///< Where the leader was when `facing` was last set.
    Vec2f facing{1, 0};   ///< The leader's.
    Vec2f heading{1, 0};  ///< The formation's, which follows that.
    double turnedAt = 0;

    /// Turns toward the way that the leader faces, by at most this many radians.
    void Turn(const Navigator::Pose& leader, float most);
    /// The radians a second at which a bot with this speed can follow its place round the leader.
    [[nodiscard]] float TurnRate(float maxSpeed) const;
};

bool IsSound(const std::optional<Navigator::Pose>& pose);

/// Where a walk from the leader toward the place ends under the bot's rules, sliding along what is in the
/// way. It is the place itself if the leader is near no ground that the bot may use.
Vec3f FindPlace(const BotRecord& bot, Vec3f leader, const Station& place);

}  // namespace wend::detail
