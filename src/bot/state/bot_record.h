#pragma once

#include <memory>
#include <optional>

#include "bot/state/bot_states.h"
#include "bot/state/closures.h"
#include "bot/state/crowd_states.h"
#include "bot/state/drive.h"
#include "bot/state/event_log.h"
#include "bot/state/pace.h"
#include "bot/state/route_narrows.h"
#include "core/memory/heap_bytes.h"
#include "mesh/tag_table.h"
#include "routing/curves/car_sweep.h"
#include "walk/ground_profile.h"
#include "walk/move_on_mesh.h"
#include "walk/sides.h"
#include "wend/bot/bot_event.h"
#include "wend/core/detail/memory.h"
#include "wend/database/detail/body_fit.h"
#include "wend/grid/walk_grid.h"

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
    Vec3f lastFloor;  ///< Where the bot last stood on the ground, which in a chain is further back.

    double share = 0;    ///< How much of the motion has been played.
    float overtime = 0;  ///< For how long the game has lagged behind the finished motion.
    Vec2f blockedWay{};  ///< The velocity that it would have, if bots on the ground hold it up.
};

/// The grid of a bot's planner. Kept by grid_ground.cpp.
struct GridGround {
    const WalkGrid* grid = nullptr;
    Vector<std::uint32_t> closed;       ///< The cells of the doors that are closed for it, sorted.
    Vector<std::uint32_t> withAwaited;  ///< The same with the door that it has yet to ask about.
    /// The revisions of the grid and of the closures that those are for.
    std::optional<std::pair<std::uint64_t, std::uint64_t>> seen;

    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(closed, withAwaited); }
};

struct BotDetail {
    EventLog log;
    Database* database = nullptr;
    BotSettings givenSettings;  ///< As the game set them. The record has what they come to on its mesh.
    BodyFit fit;
    std::shared_ptr<const NavigationProfileBase> profile;
    BotUserData userData;
    BoundLogic logic;              ///< What those two come to.
    Owned<Closures> closures;      ///< Made on first use.
    Owned<GridGround> gridGround;  ///< The same.

    std::optional<Vec3f> goal;
    PathResult pathResult = PathResult::NotDone;
    Owned<AStarQueryBase> queuedSearch;  ///< Borrowed until it has an answer.
    /// The database's revision when its own search for the goal began. None if it has had other orders
    /// since.
    std::optional<std::uint64_t> searchedRevision;
    DeferredOrder deferred;

    Path path;
    /// Under transitions, the tag on each point's side. It outlasts the point's triangle.
    Vector<const NavTag*> sideTags;
    /// Under transitions, a point inside the bot's triangle, which outlasts that. None if it has only
    /// been put here.
    std::optional<Point> inside;
    Vector<CostStretch> stretches;  ///< In the order of the path, as last surveyed.
    Vector<CrossedCell> cells;
    Vector<Vec3f> wayBackCorners;  ///< From its aim on, as many as there is room for.
    RouteNarrows narrows;
    ShunnedPassages shunned;
    std::uint64_t surveyedRevision = 0;
    /// Until its first survey, the costs that the path states are taken to be those of this revision.
    std::uint64_t statedRevision = 0;
    std::uint32_t escapeEdges = 0;
    std::uint32_t holdPoint = kNone;
    Vec3f blockedAt;

    Owned<Crossing> crossing;  ///< Made with the first path that has a link.
    Owned<Drive> drive;        ///< There for as long as the bot has a turning radius.

    std::shared_ptr<EventListener> listener;
    Vector<BotEvent> events;  ///< Kept only if there is a listener.

    /// The database as its body finds it. Null without one.
    [[nodiscard]] const Database* Ground() const { return fit.GroundOr(database); }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(closures, gridGround, queuedSearch, deferred.path, path, sideTags, stretches, cells,
                         wayBackCorners, narrows, crossing, drive, events) +
               (listener ? listener->GetOwnSize() : 0);
    }
};

struct alignas(64) BotRecord {
    Stance stance;
    Rules rules;
    std::uint64_t seenRevision = 0;
    Motion motion;
    Vec2f wish;  ///< The velocity that it would take if it were alone and had no inertia.
    Task task;
    Course course;
    Survey survey;
    Control control;
    Pace pace;

    BotSettings settings;
    FollowerSettings follower;

    Headway headway;
    NarrowsStamp narrows;
    Approach approach;
    Turn turn;
    Encounter encounter;
    Surroundings surroundings;
    Rest rest;

    std::uint32_t generation = 0;
    bool hasListener : 1 = false;
    bool hasEvents : 1 = false;
    bool needsCosts : 1 = true;    ///< Its costs have yet to be prepared.
    bool awaitsDoor : 1 = false;   ///< Its closures have a door that it has yet to ask about.
    bool isVehicle : 1 = false;    ///< It has a Drive.
    bool isNavigated : 1 = false;  ///< Its controller is a Trip.
    bool hasGrid : 1 = false;      ///< Its planner has given it one.

    Owned<BotDetail> detail;  ///< Null in an unused slot.

    [[nodiscard]] bool UsesMesh() const { return rules.mesh != nullptr && !task.ignoresMesh; }
    [[nodiscard]] bool UsesGrid() const { return hasGrid && !UsesMesh() && !task.ignoresGrid; }
    [[nodiscard]] bool HasWalls() const { return UsesMesh() || UsesGrid(); }
    [[nodiscard]] float TurnRadius() const {
        return settings.turnRadius > 0 ? settings.turnRadius : follower.turnRadius;
    }
    /// Whether it moves along curves now. One that got its turning radius on a link finishes that first.
    [[nodiscard]] bool Drives() const { return isVehicle && task.activity != Activity::Crossing; }
    [[nodiscard]] bool IsFollowing() const { return task.activity == Activity::Following; }
    /// Whether it is free to move over the ground, be it only to make way.
    [[nodiscard]] bool CanWalk() const {
        const bool hasGround = stance.standing == Standing::Allowed ||
                               (stance.standing == Standing::Forbidden && task.isEscaping);
        return hasGround && !control.isPaused && task.activity != Activity::Crossing;
    }
    [[nodiscard]] bool IsUnderway() const {
        return IsFollowing() && CanWalk() && survey.blockage == Blockage::None && !task.isAtHoldPoint;
    }
    /// Whether it is a parked vehicle that is pulling aside for others, or going back.
    [[nodiscard]] bool IsShunting() const {
        return isVehicle && (detail->drive->stage == Drive::Stage::Returning ||
                             (detail->drive->stage == Drive::Stage::GivingWay && !IsFollowing()));
    }
    /// Whether a vehicle has somewhere to go, for its own sake or for others'.
    [[nodiscard]] bool IsDriving() const { return IsUnderway() || (IsShunting() && CanWalk()); }
    /// Whether it has no path to go on along now. A blocked one may yet find its way back to that.
    [[nodiscard]] bool IsResting() const { return !IsFollowing() || task.isAtHoldPoint; }
    [[nodiscard]] Vec2f OffsetTo(Vec3f point) const { return (Vec2d::Of(point) - stance.position).Narrow(); }
    [[nodiscard]] float RemainingInPlan() const {
        return Length(OffsetTo(course.aim.point)) + course.aim.lengthBeyond;
    }
    [[nodiscard]] std::span<const PathPoint> Points() const { return detail->path.Points(); }

    /// Keeps an event for the end of the update, if anyone listens.
    void Raise(BotEvent event) {
        detail->log.Note(event);
        if (!hasListener) return;
        detail->events.push_back(std::move(event));
        hasEvents = true;
    }
    void Raise(BotEventKind kind) { Raise({.kind = kind, .position = stance.reported}); }

    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(detail, pace.controller); }
};

/// One worker's scratch space.
struct alignas(64) BotWorkspace {
    Vector<RayPiece> pieces;
    Vector<CostStretch> stretches;
    Vector<PathPoint> points;
    SideChooser sides;
    GroundProfile profile;
    CarSweep sweep;

    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(pieces, stretches, points, sides, profile, sweep);
    }
};

}  // namespace wend::detail
