#pragma once

#include <optional>
#include <string>

#include "core/vec2d.h"
#include "wend/bot/bot_event.h"
#include "wend/bot/navigator.h"
#include "wend/core/detail/memory.h"

// What a saved bot says, as plain values that belong to no world. It mirrors the format in
// docs/saving-bots.md, and not the records of a live bot, which are free to change.
namespace wend::detail {

/// Names an entry of SavedBot::links or SavedBot::volumes, counting from 1. Zero is none.
using SavedRef = std::uint32_t;

/// How to know a link or a volume again: by its place, and among several there by its tag.
struct SavedObject {
    bool isGone = false;  ///< It had been removed, so the rest means nothing.
    Vec3f first;          ///< The start of a link, or the low corner of a volume's box.
    Vec3f second;         ///< The end, or the high corner.
    std::string tagName;
    std::uint32_t smartObjectId = 0;
};

/// The ground under a position.
struct SavedSide {
    bool isOnGround = false;
    std::optional<Vec3f> inside;  ///< A point well inside its triangle, which tells the side of a border.
};

struct SavedPoint {
    Vec3f position;
    SavedSide side;
    SavedRef link = 0;
    float cost = 0;
};

struct SavedPath {
    Vector<SavedPoint> points;
    std::uint32_t escapeEdges = 0;
    bool ignoresMesh = false;
    bool keepsCorners = false;
    bool awaitsSector = false;
};

struct SavedBody {
    BotSettings settings;
    bool updatesPosition = false;
    bool traversesLinks = true;
    bool isPaused = false;
    bool wasMoved = false;  ///< Since the last update.
    Vec3f position;
    Vec2d footing;  ///< Its point of the mesh as of the last update, in plan.
    float footingHeight = 0;
    SavedSide side;
    Vec2f velocity;
    Vec2f facing{1, 0};
    Vec3f output;
};

enum class SavedActivity : std::uint8_t { Idle, Following, AtHoldPoint, Arrived, Crossing };
enum class SavedBlockage : std::uint8_t { None, OnPath, OffPath };
enum class SavedOrder : std::uint8_t { None, Stop, Search, QueuedSearch, Follow };

/// The passage over the link that leads to the next point.
struct SavedCrossing {
    LinkTraversalKind kind = LinkTraversalKind::Linear;
    Vec3f enteredFrom;
    Vec3f lastFloor;
    double share = 0;
    float overtime = 0;
};

/// What a crossing has beyond the path's two points: the link's arc, and the lane that the bot took.
struct SavedFlight {
    Vec3f entry;
    Vec3f exit;
    std::optional<JumpArc> arc;
};

struct SavedTask {
    SavedActivity activity = SavedActivity::Idle;
    bool isEscaping = false;
    bool hasLostPath = false;
    bool awaitsLanding = false;
    bool isDearer = false;
    bool statesOwnCosts = false;  ///< The rest of the path was no dearer to this bot than its points say.
    bool plansForItself = false;  ///< The path is from the bot's own search.
    std::optional<Vec3f> goal;
    PathResult result = PathResult::NotDone;
    SavedPath path;
    std::uint32_t next = 0;
    std::optional<std::uint32_t> holdPoint;
    SavedBlockage blockage = SavedBlockage::None;
    Vec3f blockedAt;
    float shortBy = 0;
    SavedCrossing crossing;               ///< Only while it is crossing.
    SavedOrder order = SavedOrder::None;  ///< One that has yet to take effect.
    std::int32_t priority = 0;
    SavedPath orderedPath;  ///< Only for SavedOrder::Follow.
};

/// A corner on the way back to the path.
struct SavedDetour {
    Vec3f corner;
    SavedSide side;
    float lengthBeyond = 0;
    float multiplier = 1;
};

/// How it was steering. A bot can work all this out afresh, but not to the bit.
struct SavedAim {
    bool mustCheckPath = false;
    bool mustLook = false;
    Vec2f seenFrom;
    float exitSpeed = 0;
    float overshoot = 0;
    std::optional<SavedDetour> detour;
};

/// How a bot that is not under way stands to its place.
struct SavedRest {
    bool isShort = false;         ///< Others kept it from its goal.
    std::optional<Vec3f> post{};  ///< Where it goes back to, having made way.
};

/// The step that a vehicle told the game to take.
struct SavedStride {
    Vec2d from;
    Vec2d facing;
    double curvature = 0;
    double length = 0;
};

/// A vehicle on its curve.
struct SavedDrive {
    bool isOnCourse = false;  ///< Otherwise it brakes along the curve, and seeks another if it has a path.
    bool isFree = false;
    Vector<CurvePoint> points;
    double along = 0;
    Vector<double> marks;  ///< On course, one for each point of the path.
    std::optional<double> overlapUntil;
    std::optional<SavedStride> stride;
    float lastSeconds = 0;
};

/// What the game has closed.
struct SavedClosures {
    Vector<SavedRef> volumes;
    Vector<SavedRef> links;
    Vector<Vec3f> patches;
};

struct SavedSubject {
    std::optional<Vec3f> place;
    SavedRef link = 0;
    SavedRef volume = 0;
    std::uint32_t smartObjectId = 0;
    std::optional<Vec3f> patch;             ///< A point well inside its patch of the mesh.
    std::optional<std::uint32_t> gridCell;  ///< A cell of its patch of a grid.
};

struct SavedStep {
    Vec3f position;
    StepAction action = StepAction::Walk;
    SavedRef link = 0;
    std::string label;
    std::optional<SavedSubject> subject;
};

/// The step that a handler is working on, or has last let the bot through.
struct SavedErrand {
    SavedStep step;
    double begunAt = 0;
    bool isDone = false;
};

struct SavedClosedStep {
    SavedSubject subject;
    double until = 0;
};

enum class SavedRouteEnd : std::uint8_t { Goal, NearGoal, SectorEdge, WayOff, Ahead };
enum class SavedNeed : std::uint8_t { None, WhenDue, AtOnce };

/// A navigator. Its times are readings of `clock`.
struct SavedTrip {
    NavigatorSettings settings;
    double clock = 0;
    NavigatorState state = NavigatorState::Idle;
    NavigationFailure failure = NavigationFailure::None;
    std::string reason;
    bool hasTarget = false;
    bool isRouteOffMesh = false;
    bool isSearching = false;
    bool wasAloft = false;
    SavedRouteEnd end = SavedRouteEnd::Goal;
    SavedNeed need = SavedNeed::None;
    std::uint32_t updatesSinceOrder = 0;
    Vec3f goal;
    Vec3f endedAt;

    std::uint32_t planCount = 0;
    std::optional<double> plannedAt;
    Vec3f plannedFrom;
    SavedSide plannedSide;
    Vec3f plannedGoal;
    std::optional<double> withoutRouteSince;
    std::optional<double> offMeshSince;
    Vec3f stuckAt;
    std::uint32_t stuckCount = 0;

    Vector<SavedStep> steps;
    Vector<std::string> handledLabels;  ///< In ascending order.
    std::uint32_t heldFor = 0;
    std::optional<SavedErrand> errand;
    std::optional<SavedSubject> awaited;
    std::optional<SavedStep> refusedAt;
    Vector<SavedSubject> refusals;
    Vector<SavedClosedStep> closed;
};

/// A signal that has yet to fire.
struct SavedSignal {
    BotEventKind kind = BotEventKind::PathFound;
    bool isForLink = false;  ///< It is for the link's object, and not for the bot's own signals.
    bool isAborted = false;
    Vec3f position;
    PathResult result = PathResult::NotDone;
    float cost = 0;
    std::optional<NavTag> tag;
    SavedRef link = 0;
    LinkTraversalKind traversal = LinkTraversalKind::Linear;
    Vec3f enteredFrom;
    SavedFlight flight;
};

struct SavedBot {
    SavedBody body;
    Vector<SavedObject> links;
    Vector<SavedObject> volumes;
    SavedTask task;
    SavedClosures closures;
    std::optional<SavedAim> aim;
    std::optional<SavedRest>
        rest;  ///< Without it, a bot stays where it is, and is short if it has a shortfall.
    std::optional<SavedFlight> flight;
    std::optional<SavedDrive> drive;
    std::optional<SavedTrip> trip;
    Vector<SavedSignal> signals;  ///< In the order of firing.
    /// The tag that its signals last told of, if the next update may find it on another.
    std::optional<NavTag> toldTag;
};

}  // namespace wend::detail
