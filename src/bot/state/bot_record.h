#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bot/state/agent.h"
#include "bot/state/closures.h"
#include "core/heap_bytes.h"
#include "mesh/tag_table.h"
#include "walk/ground_profile.h"
#include "walk/move_on_mesh.h"
#include "walk/sides.h"
#include "wend/bot/bot_event.h"

// What is kept of a bot: a packed record that every tick reads, and details that few ticks do.
namespace wend::detail {

/// A part of a path's edge that has one multiplier. It begins where the edge's previous one ends.
struct CostStretch {
    std::uint32_t edge = 0;
    float end = 1;         ///< From 0 at the edge's start to 1 at its end.
    float multiplier = 1;  ///< For a link, its whole cost.
    float slopeCost = 1;   ///< What the slope of the edge multiplies that by.
};

/// A cell that a path crosses. kNone stands for a link that has no ground at either end.
struct CrossedCell {
    std::uint32_t cell = kNone;
    std::uint32_t lastEdge = 0;
};

/// An order that waits for the end of a link.
struct DeferredOrder {
    enum class Kind : std::uint8_t { None, Stop, Search, QueuedSearch, Follow };

    Kind kind = Kind::None;
    int priority = 0;
    Path path;
    FollowOptions options;
};

struct Crossing {
    LinkTraversal traversal;
    std::shared_ptr<EventListener> linkListener;
    Vec3f lastFloor;     ///< Where the bot last stood on the ground, which in a chain is further back.
    double share = 0;    ///< How much of the motion has been played.
    float overtime = 0;  ///< For how long the game has lagged behind the finished motion.
};

struct BotDetail {
    Database* database = nullptr;
    std::shared_ptr<const NavigationProfileBase> profile;
    BotUserData userData;
    BoundLogic logic;                    ///< What those two come to.
    std::unique_ptr<Closures> closures;  ///< Made on first use.

    std::optional<Vec3f> goal;
    PathResult pathResult = PathResult::NotDone;
    std::unique_ptr<AStarQueryBase> queuedSearch;  ///< Made on first use.
    /// The database's revision when its own search for the goal began. None if it has had other orders since.
    std::optional<std::uint64_t> searchedRevision;
    DeferredOrder deferred;

    Path path;
    /// Under transitions, the tag on each point's side. It outlasts the point's triangle.
    std::vector<const NavTag*> sideTags;
    /// Under transitions, a point inside the bot's triangle, which outlasts that. None if it has only been
    /// put here.
    std::optional<Point> inside;
    std::vector<CostStretch> stretches;  ///< In the order of the path, as last surveyed.
    std::vector<CrossedCell> cells;
    BreakOut breakOut;
    std::uint64_t surveyedRevision = 0;
    /// Until its first survey, the costs that the path states are taken to be those of this revision.
    std::uint64_t statedRevision = 0;
    std::uint32_t escapeEdges = 0;
    std::uint32_t holdPoint = kNone;
    Vec3f blockedAt;

    Crossing crossing;
    LinkId ticketLink;  ///< The link that it queues for, or has the turn on.
    std::uint64_t ticket = 0;

    std::shared_ptr<EventListener> listener;
    std::vector<BotEvent> events;  ///< Kept only if there is a listener.

    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(closures, queuedSearch, deferred.path, path, sideTags, stretches, cells, events);
    }
};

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
    bool hasQueue = false;  ///< The link limits how many may be on it.
};

enum class Activity : std::uint8_t { Idle, Following, Arrived, Crossing };
enum class Standing : std::uint8_t { Allowed, Forbidden, Nowhere };
enum class Blockage : std::uint8_t { None, OnPath, OffPath };
/// The search for a way back to the path, which a bot needs once it has lost sight of its point.
enum class WayBack : std::uint8_t { None, Wanted, Searching };

struct alignas(64) BotRecord {
    /// The point of the mesh that it stands on. The game's own position may be a little off it.
    Vec2d position;
    float y = 0;
    std::uint32_t face = kNone;
    TriangleId triangle;
    Vec3f reported;  ///< What Bot::GetPosition() returns.
    float groundCost = 1;
    TagTable::Pin tag;  ///< It may have left the database since the bot last stood on it.
    Rules rules;
    std::uint64_t seenRevision = 0;

    Vec2f velocity;
    Vec2f wish;  ///< The velocity that it would take if it were alone and had no inertia.
    Vec2f facing{1, 0};
    Vec3f outputVelocity;

    Aim aim;
    Vec2f pathEnd;
    Vec2f edgeStart;         ///< The point before `next`.
    std::uint32_t next = 0;  ///< The point of the path that it is heading for.
    double lengthAfterNext = 0;
    float bestRemaining = 0;  ///< What was left when it last made progress.
    float stalledSeconds = 0;

    BotSettings settings;
    FollowerSettings follower;
    AvoidanceMemory avoidance;

    std::uint32_t generation = 0;
    Activity activity = Activity::Idle;
    Standing standing = Standing::Nowhere;
    Blockage blockage = Blockage::None;
    WayBack wayBack = WayBack::None;
    bool updatesPosition : 1 = false;
    bool traversesLinks : 1 = true;
    bool isPaused : 1 = false;
    bool ignoresMesh : 1 = false;
    bool keepsCorners : 1 = false;
    bool hasListener : 1 = false;
    bool hasEvents : 1 = false;
    bool isMisplaced : 1 = true;  ///< `reported` has changed, or `face` can no longer be trusted.
    bool needsSurvey : 1 = false;
    bool needsSight : 1 = false;
    bool needsCosts : 1 = true;  ///< Its costs have yet to be prepared.
    bool isEscaping : 1 = false;
    bool isDearer : 1 = false;
    bool isStuck : 1 = false;
    bool hasLostPath : 1 = false;
    bool isDeflected : 1 = false;  ///< Avoidance changed its last step.
    bool isWaiting : 1 = false;
    bool isAtHoldPoint : 1 = false;
    bool awaitsDoor : 1 = false;    ///< Its closures have a door that it has yet to ask about.
    bool awaitsSector : 1 = false;  ///< Its path stops short of the goal for want of a sector.
    bool isAtLink : 1 = false;
    bool asksForTurn : 1 = false;
    bool hasTurn : 1 = false;

    std::unique_ptr<BotDetail> detail;  ///< Null in an unused slot.

    [[nodiscard]] bool UsesMesh() const { return rules.mesh != nullptr && !ignoresMesh; }
    [[nodiscard]] bool IsFollowing() const { return activity == Activity::Following; }
    /// Whether it is free to move over the ground, be it only to make way.
    [[nodiscard]] bool CanWalk() const {
        const bool hasGround =
            standing == Standing::Allowed || (standing == Standing::Forbidden && isEscaping);
        return hasGround && !isPaused && activity != Activity::Crossing;
    }
    [[nodiscard]] bool IsUnderway() const {
        return IsFollowing() && CanWalk() && blockage == Blockage::None && !isWaiting;
    }
    [[nodiscard]] Vec2f OffsetTo(Vec3f point) const { return (Vec2d::Of(point) - position).Narrow(); }
    [[nodiscard]] float RemainingInPlan() const { return Length(OffsetTo(aim.point)) + aim.lengthBeyond; }
    [[nodiscard]] std::span<const PathPoint> Points() const { return detail->path.Points(); }

    /// Keeps an event for the end of the update, if anyone listens.
    void Raise(BotEvent event) {
        if (!hasListener) return;
        detail->events.push_back(std::move(event));
        hasEvents = true;
    }
    void Raise(BotEventKind kind) {
        if (hasListener) Raise({.kind = kind, .position = reported});
    }

    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(detail); }
};

/// One worker's scratch space.
struct alignas(64) BotWorkspace {
    std::vector<RayPiece> pieces;
    std::vector<CostStretch> stretches;
    std::vector<PathPoint> points;
    SideChooser sides;
    GroundProfile profile;

    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(pieces, stretches, points, sides, profile);
    }
};

}  // namespace wend::detail
