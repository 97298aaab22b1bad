#pragma once

#include <cstdint>

#include "bot/state/crowd_tuning.h"
#include "core/vec2d.h"

// What avoidance knows of a bot.
namespace wend::detail {

/// What a bot is to the others, from the first to be given room to the last.
enum class Role : std::uint8_t {
    Fixed,     ///< It cannot make way.
    Clearing,  ///< It goes along a holder's lane, to get out of it.
    Holder,    ///< It is in a passage, on its turn.

    Free,
    Sidestepping,  ///< It steps out of a lane.
    Queuing,       ///< It is coming up to a narrow place.
    Held,          ///< It waits for its turn.
    Returning,     ///< It goes back to its post, and may still nudge others for that.
    Resting,
};

/// A bot as the others see it during one tick. Nothing writes to it while they look.
struct Agent {
    Vec2d position;
    Vec2f velocity;
    Vec2f wish;
    Vec2f goal;     ///< The end of its path, or the mouth that it queues at.
    Vec2f way;      ///< The direction of the narrow place that it is at; otherwise zero.
    Vec2f heading;  ///< Inside a narrow place, the direction of its path; otherwise zero.
    Vec2f toWall;   ///< For a vehicle, to the nearest place that a wall keeps walkers from; otherwise zero.
    /// One order for all bots. Of two that meet the lower is the earlier, and the other makes the room.
    std::uint64_t rank = 0;
    float bottom = 0;
    float top = 0;
    float radius = 0;
    float horizon = 0;   ///< In seconds; no longer than it will go on moving.
    float pressure = 0;  ///< How hard it is pressed to make room, from 0 to 1.
    float toMouth = 0;   ///< For a holder that has yet to enter a passage for one; else negative.
    float stillSeconds = 0;
    float oncomingSeconds = 0;
    std::uint32_t groups = 0;
    std::uint32_t avoidedGroups = 0;  ///< None if it cannot react.
    std::int16_t priority = 0;
    Role role = Role::Fixed;
    bool isUnderway : 1 = false;
    bool isSettled : 1 = false;  ///< It has arrived at `goal`.
    bool isQueuing : 1 = false;  ///< `goal` is a mouth.
    bool isInFile : 1 = false;   ///< It has had to wait in that queue.
    bool isInKnot : 1 = false;   ///< It takes turns where lanes have failed.
    /// Backing out has led nowhere, so it waits for the holder to squeeze by.
    bool standsItsGround : 1 = false;
    bool isForcing : 1 = false;
    bool isJammed : 1 = false;
    bool isParked : 1 = false;  ///< It is a vehicle with nowhere to go.
};

/// One that rests is walked round by those of lower priority, for as long as that gets them on.
inline bool KeepsPlaceAgainst(const Agent& resting, const Agent& other) {
    return resting.role == Role::Resting && resting.priority > other.priority && other.way == Vec2f{} &&
           other.stillSeconds < kCrowd.lapseSeconds;
}

/// Whether a bot cannot get between a vehicle and the wall beside it.
inline bool IsShutAtWall(const Agent& vehicle, const Agent& walker) {
    return vehicle.toWall != Vec2f{} &&
           Length(vehicle.toWall) < kCrowd.comfortPairs * (vehicle.radius + walker.radius);
}

/// Whether a bot is under way, and near no narrow place.
inline bool IsInTheOpen(const Agent& agent) {
    return agent.role == Role::Free && agent.way == Vec2f{};
}

/// Whether a bot is at a passage, where nobody dodges.
inline bool IsAtPassage(const Agent& agent) {
    return agent.role == Role::Holder || agent.role == Role::Clearing || agent.role == Role::Sidestepping ||
           agent.role == Role::Held;
}

}  // namespace wend::detail
