#pragma once

#include <cstdint>

#include "core/vec2d.h"
#include "mesh/tag_table.h"
#include "wend/database/ids.h"

// The parts of a bot that change as it walks. Each names the file that keeps it up. Other files read it, and
// tell it of news through its methods or that file's functions.
namespace wend::detail {

/// The point that a bot steers for: one of its path, or a corner on the way back to that.
struct Aim {
    Vec3f point;
    TriangleId triangle;     ///< Says which side of a border the point is on.
    float exitSpeed = 0;     ///< The most that it may have there.
    float overshoot = 0;     ///< How far beyond it one step may end.
    float lengthBeyond = 0;  ///< From there to the end of the path.
    Vec2f seenFrom;          ///< Where the bot was when the way there was last found clear.
    float multiplier = 1;    ///< The mean that a leg of the way back should have.
    bool isWayBack = false;
    bool isStop = false;  ///< The end of the path, or the hold point.
    bool isHold = false;
    bool isLinkEntry = false;
};

enum class Activity : std::uint8_t { Idle, Following, Arrived, Crossing };
enum class Standing : std::uint8_t { Allowed, Forbidden, Nowhere };
enum class Blockage : std::uint8_t { None, OnPath, OffPath };
/// The search for a way back to the path, which a bot needs once it has lost sight of its point.
enum class WayBack : std::uint8_t { None, Wanted, Searching };

/// Where it stands. Kept by placement.cpp.
struct Stance {
    /// The point of the mesh that it stands on. The game's own position may be a little off it.
    Vec2d position;
    float y = 0;
    std::uint32_t face = kNone;
    TriangleId triangle;
    Vec3f reported;  ///< What Bot::GetPosition() returns.
    Vec2f shift;     ///< How far the game moved it since the last tick.
    float groundCost = 1;
    Standing standing = Standing::Nowhere;
    bool isMisplaced = true;  ///< `reported` has changed, or `face` can no longer be trusted.
    TagTable::Pin tag;        ///< It may have left the database since the bot last stood on it.

    /// Has the bot's ground looked for again.
    void Doubt() { isMisplaced = true; }
    /// Takes note that the game, or a link, has moved the bot.
    void Report(Vec3f place) {
        isMisplaced = isMisplaced || place != reported;
        reported = place;
    }
};

/// How it moves. Kept by stepping.cpp, and on a link by link_crossing.cpp.
struct Motion {
    Vec2f velocity;
    Vec2f facing{1, 0};
    Vec3f output;
    bool isDeflected = false;  ///< Avoidance changed its last step.

    void Halt() { velocity = {}; }
};

/// What it has been told to do, and how far that has got. Kept by following.cpp.
struct Task {
    Vec2f pathEnd;
    Activity activity = Activity::Idle;
    bool ignoresMesh = false;
    bool ignoresGrid = false;  ///< Its path does not come from the planner whose grid it has.
    bool keepsCorners = false;
    bool awaitsSector = false;   ///< Its path stops short of the goal for want of a sector.
    bool awaitsLanding = false;  ///< It had no ground when it was given its goal.
    bool isEscaping = false;
    bool hasLostPath = false;
    bool isAtHoldPoint = false;
    bool isShort = false;      ///< Others kept it from the end of its path.
    bool hasLeftGoal = false;  ///< It has stepped off the end of its path for others, and is not back yet.
};

/// Where on its path it is heading. Kept by aiming.cpp.
struct Course {
    Aim aim;
    Vec2f edgeStart;         ///< The point before `next`.
    std::uint32_t next = 0;  ///< The point of the path that it is heading for.
    WayBack wayBack = WayBack::None;
    bool needsSight = false;
    double lengthAfterNext = 0;

    /// Has the way to the aim looked along again.
    void DoubtSight() { needsSight = true; }
};

/// Whether the rest of its path holds. Kept by path_survey.cpp.
struct Survey {
    Blockage blockage = Blockage::None;
    bool isDearer = false;
    bool isDue = false;
    std::uint16_t count = 0;  ///< Of the paths that it has taken, and the times that it has checked them.
    std::uint16_t requestedCount = 0;  ///< The same without the checks that only an edit has caused.

    void Request() { isDue = true; }
    void Unblock() { blockage = Blockage::None; }
};

/// The game's switches. Kept by the calls of Bot, and by its navigator.
struct Control {
    bool updatesPosition = false;
    bool traversesLinks = true;
    bool isPaused = false;
    bool hasLeader = false;  ///< Its navigator keeps it in a place by a leader.
};

}  // namespace wend::detail
