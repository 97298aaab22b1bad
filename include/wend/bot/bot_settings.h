#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "wend/core/detail/arithmetic.h"
#include "wend/database/hooking.h"

namespace wend {

/// A bot's part in avoidance.
enum class AvoidanceMode : std::uint8_t {
    Full,     ///< It avoids others, and they avoid it.
    Passive,  ///< Others avoid it, and it never gives way: a player, or a character under a script.
    Off,      ///< It neither avoids nor is avoided.
};

/// How a bot deals with other bots and with obstacles.
struct AvoidanceSettings {
    AvoidanceMode mode = AvoidanceMode::Full;  ///< Its part in avoidance.
    std::int16_t priority = 0;                 ///< The higher dodges less, and goes first in a queue.
    std::uint32_t groups = 1;                  ///< The groups that it is in, one bit each.
    std::uint32_t avoidedGroups = ~0U;         ///< It avoids bots that are in any of these groups.
    float timeHorizon = 1.5F;                  ///< How many seconds ahead it looks for collisions.

    /// True if all parts are equal.
    friend bool operator==(const AvoidanceSettings&, const AvoidanceSettings&) = default;
};

/// As BotSettings::radius, stands for that of the mesh. As a number it is the 0.4 m that a bot has on a mesh
/// that states no body, short of the last bit, which tells it from a size that the game has set.
inline constexpr float kRadiusOfMesh = 0.39999998F;
/// The same for BotSettings::height, and 1.8 m.
inline constexpr float kHeightOfMesh = 1.7999998F;

/// A bot's body and the limits of its motion, in metres, seconds and radians. Speeds are in plan.
struct BotSettings {
    /// A bot that is wider than the mesh's own body gets only the routes that it fits.
    float radius = kRadiusOfMesh;
    /// The same for one that is taller. Bots whose heights do not overlap ignore each other.
    float height = kHeightOfMesh;
    float maxSpeed = 1.5F;                  ///< Zero or more.
    float maxAcceleration = 10;             ///< Also for braking. Above zero; infinity for no limit.
    float maxTurnRate = detail::kInfinity;  ///< Above zero; infinity for no limit.
    HookingTolerance hooking{};             ///< How far from its position, or its goal, the floor may be.
    AvoidanceSettings avoidance{};          ///< How it deals with others.
    /// Sent to where no sector is loaded, it gets as near as it can, waits, and goes on as sectors arrive.
    bool headsForUnloadedGoals = false;
    /// How much room it leaves between its body and walls, ledges and forbidden or much dearer ground, where
    /// there is room. By default a little. With zero its centre takes the taut path.
    std::optional<float> margin{};
    /// Of the tightest circle that it can drive. With zero it has that of its profile, which for most is
    /// none: it then turns on the spot.
    float turnRadius = 0;
    bool mayReverse = true;  ///< Whether a bot with a turning radius may back up.

    /// True if all parts are equal.
    friend bool operator==(const BotSettings&, const BotSettings&) = default;
};

/// How a type of bot follows paths. NavigationProfileBase::ConfigureFollower() may change it.
struct FollowerSettings {
    /// From this far before a corner, the bot heads for the next point if that is allowed and no dearer.
    float cornerDistance = 0.5F;
    /// The bot slows for a corner so as to swing at most about this far wide of the path.
    float maxSwing = 0.15F;
    /// How near to the goal counts as there, when the game moves the bot or others are in its way.
    float arrivalTolerance = 0.05F;
    float stuckSeconds = 3;       ///< How long it may make no progress before it is Stuck.
    float jumpHeight = 0.5F;      ///< How far above the higher end a jump without an arc peaks.
    float minJumpSeconds = 0.4F;  ///< No jump is quicker than this.
    float climbSpeed = 1;         ///< Metres a second, up or down a ladder.
    float turnRadius = 0;         ///< For bots whose own BotSettings::turnRadius is zero.
    /// A bot with a turning radius slows for a bend so as to feel no more than this, or than its
    /// maxAcceleration. Above zero; infinity for no limit.
    float maxSideAcceleration = 2;
    float reverseSpeedShare = 0.5F;  ///< Of its maxSpeed, at which it backs up. Above zero.
};

}  // namespace wend
