#pragma once

#include <array>
#include <cstdint>

#include "walk/move_on_mesh.h"

// What avoidance knows of a bot.
namespace wend::detail {

/// Who has the right of way. A bot that is pushed takes on the rank of the one that pushes it, so a
/// whole queue backs off for one bot.
struct Rank {
    /// Lower wins. It is the distance left to go, so the bot that gives way loses ever more clearly.
    float claim = HUGE_VALF;
    std::uint32_t owner = kNone;  ///< The slot of the bot whose rank it is.
    std::int16_t priority = INT16_MIN;
    std::uint16_t hops = 0;  ///< How often it has been passed on.

    [[nodiscard]] bool Beats(const Rank& other) const {
        if (priority != other.priority) return priority > other.priority;
        if (claim != other.claim) return claim < other.claim;
        return owner != other.owner ? owner < other.owner : hops < other.hops;
    }
};

/// A bot as the others see it during one tick. Nothing writes to it while they look.
struct Agent {
    Vec2d position;
    Vec2f velocity;
    Vec2f wish;  ///< If it pushes, the velocity that it pushes with.

    Vec2f goal;
    float bottom = 0;
    float top = 0;
    float radius = 0;
    float horizon = 0;  ///< In seconds; no longer than it will go on moving.
    std::uint32_t groups = 0;
    std::uint32_t avoidedGroups = 0;  ///< None if it cannot react.
    Rank rank;
    bool isUnderway = false;
    bool isSettled = false;  ///< It has arrived at `goal`.
    bool isPushing = false;
};

/// For how long a bot that has stepped aside tries in vain to get back to its post.
inline constexpr float kReturnSeconds = 4;

/// How a cornered bot pushes its way out. It is seldom read, so it lies apart from the rest.
struct BreakOut {
    Vec2f wish;
    Rank rank;
    bool goesLeft = false;
};

/// What avoidance carries from one tick to the next.
struct AvoidanceMemory {
    static constexpr std::size_t kMostObstacles = 4;

    Rank borrowedRank;  ///< Of the bot that it makes way for; it has no owner if there is none.
    Vec2f borrowedWish;
    Vec2f lastShift;  ///< How far the game moved it since the last tick.
    float impededSeconds = 0;
    float pushingSeconds = 0;  ///< For how much longer it pushes rather than dodges.
    float pinnedSeconds = 0;   ///< For how long it has been pushed and unable to give way.
    /// For how long what cannot make way has held it up, or kept it from making way.
    float barredSeconds = 0;
    float hemmedInSeconds = 0;  ///< For how much longer it passes a push on.
    float leadSeconds = 0;      ///< Since `claimScale` last changed.
    float claimScale = 1;       ///< Below 1 once it has been pinned, so that the other has to give way.
    std::uint8_t upsets = 0;    ///< How often that has happened in this jam.
    float range = HUGE_VALF;    ///< A distance that held enough neighbours.
    Vec2f post;                 ///< Where it stood before it stepped aside.
    float secondsToReturn = 0;  ///< For how much longer it tries to get back there.
    float lostGround = 0;       ///< How far it has been pushed back.

    bool isBreakingOut = false;   ///< It is idle, and pushes its way out of a corner.
    bool isSeparating = false;    ///< It overlaps another.
    bool touchesWall = false;     ///< Its last step ran into one.
    bool touchesArrived = false;  ///< It is up against a bot that has arrived.
    bool touchesSettled = false;  ///< That bot had the same goal.
    bool isGoalTaken = false;     ///< That bot stands on the goal itself, so there is no getting nearer.
    bool isInCrowd = false;       ///< It is up against bots that can make way.
    std::uint8_t obstacleCount = 0;
    std::array<std::uint32_t, kMostObstacles> obstacles{};  ///< The nearest, for this tick.
};

}  // namespace wend::detail
