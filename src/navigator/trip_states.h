#pragma once

#include <memory>

#include "core/memory/containers.h"
#include "navigator/goal_track.h"
#include "navigator/places.h"
#include "walk/standing.h"
#include "wend/bot/navigator.h"
#include "wend/bot/planners.h"
#include "wend/core/detail/memory.h"
#include "wend/query/travel_cost_query.h"

// The states that make up a Trip. Any part of it reads them, and each is written by the one file that it
// names. Times are in seconds on the trip's clock.
namespace wend::detail {

/// All that most updates in a crowd read. Written by trip.cpp.
struct TripClock {
    double now = 0;
    float tick = 0;  ///< The length of the last update in which time passed.
    /// Only news from the bot can call for a decision.
    bool isCruising = false;
    /// How many updates have begun since a goal was last given. It counts no further than kLongAgo.
    std::uint8_t updatesSinceOrder = kLongAgo;

    static constexpr std::uint8_t kLongAgo = 2;
};

/// How the last trip that arrived or failed did so. It outlasts the next order, for a replay to learn of.
struct TripFinish {
    std::uint32_t count = 0;
    NavigationFailure failure = NavigationFailure::None;
    bool isPartial = false;
    bool isShort = false;
    Vec3f goal;
    std::string reason;  ///< Of a failure.
};

/// How the trip stands, as the game is told. Written by trip.cpp.
struct TripStatus {
    NavigatorState state = NavigatorState::Idle;
    NavigationFailure failure = NavigationFailure::None;
    std::string reason;
    Vec3f endedAt;
    TripFinish finish;
    /// Counts the trips that have ended, so that code which has called back can tell whether it still
    /// applies.
    std::uint32_t endCount = 0;
    bool isCallingBack = false;
};

/// What the game has asked for. Written by trip_orders.cpp.
struct TripOrder {
    Vec3f goal;
    std::shared_ptr<Navigator::Target> target{};  ///< Null for a fixed goal.
    float reach = 0;
    /// Set while the goal is a place beside a leader. It outlasts the trips to that place.
    std::shared_ptr<Navigator::Leader> leader{};
    Station place{};
};

/// How the goal moves, and how the bot stands to it. Written by trip_orders.cpp.
struct TripChase {
    GoalTrack track;
    /// The game has been told of the arrival, and the trip goes on only because the goal does.
    bool isAlongside = false;
};

/// Scratch space for the routes that run just ahead of a bot near a moving goal. Written by trip_pursuit.cpp.
struct TripPursuit {
    Vector<RayPiece> pieces;
    Path path;
};

enum class ReviewStage : std::uint8_t { None, Booked, Asking };

/// The looking for a cheaper route after an edit. Written by trip_review.cpp.
struct TripReview {
    std::uint64_t revision = 0;  ///< No edit up to this one has opened a cheaper route.
    ReviewStage stage = ReviewStage::None;
    std::uint64_t turn = 0;  ///< The update that it has booked.
    double askedAt = -HUGE_VAL;
    float costToBeat = 0;
    Owned<TravelCostQueryBase> query;  ///< Made on first use.
};

enum class PlanNeed : std::uint8_t {
    None,
    WhenDue,  ///< Once NavigatorSettings::replanInterval has passed.
    AtOnce,
};

enum class PlanSearch : std::uint8_t {
    None,
    ForRoute,
    /// No route was found, and this one ignores what is closed, to learn whether that is the cause.
    ForCause,
    /// No route was found, and this one only leads off the forbidden ground that the bot stands on.
    ForWayOff,
};

/// What a planner was last asked, and how things stood then.
struct PlanQuestion {
    double time = -HUGE_VAL;
    SidedPosition from{{}};
    Vec3f goal;
    std::uint64_t plannerRevision = 0;
    std::uint64_t databaseRevision = 0;
    bool wasAloft = false;
    bool wasStuck = false;
};

/// The getting of routes. Written by trip_planning.cpp.
struct TripPlanning {
    std::unique_ptr<IPlanner> planner = MakeNavMeshPlanner();
    std::unique_ptr<IPlanner> wayOffPlanner;  ///< Made on first use.
    bool usesDefaultPlanner = true;
    PlanNeed need = PlanNeed::None;
    /// Since the last plan, something that is not in the database may have opened a way.
    bool hasNewHope = false;
    PlanSearch search = PlanSearch::None;
    std::uint32_t count = 0;
    PlanQuestion asked;
    std::optional<Plan> answer;
};

/// Where a route leads.
enum class RouteEnd : std::uint8_t {
    Goal,        ///< Also while there is no route.
    NearGoal,    ///< As near as the bot can get.
    SectorEdge,  ///< It stops short for want of a sector.
    WayOff,      ///< It only leaves forbidden ground.
    Ahead,       ///< It runs a little way on with a moving goal, and is laid anew in each update.
};

/// The route in use. Written by trip_route.cpp.
struct TripRoute {
    Vector<PathStep> steps;
    RouteEnd end = RouteEnd::Goal;
    bool isOffMesh = false;
    std::uint64_t plannerRevision = 0;  ///< The planner's revision when it was asked for this route.
    std::uint64_t labelsRevision = 0;   ///< The database's revision that `steps` were last right for.
    std::optional<double> missingSince;
    std::uint32_t reroutes = 0;  ///< Drive::reroutes, when `steps` were read.

    [[nodiscard]] bool IsPartial() const { return end == RouteEnd::NearGoal || end == RouteEnd::SectorEdge; }
};

/// The step that a handler is working on, or has last let the bot through.
struct Errand {
    StepSubject subject;
    std::string label;
    Vec3f stop;
    double begunAt = 0;
    bool isDone = false;
};

/// The dealings with doors and links. Written by trip_errands.cpp.
struct TripErrands {
    /// Callbacks are shared, so that one may replace itself.
    OrderedMap<std::string, std::shared_ptr<Navigator::StepHandler>> handlers;
    std::size_t heldFor = 0;  ///< The step that the bot's hold point is for.
    std::optional<Errand> current;
    Vector<StepSubject> refusals;
    std::optional<PathStep> refusedAt;
};

/// What has gone wrong on the way. Written by trip_setbacks.cpp.
struct TripSetbacks {
    Vec3f stuckAt;
    std::uint32_t stuckCount = 0;
    std::optional<double> offMeshSince;  ///< Or since it last fell, with a floor to land on.
    float lastHeight = 0;
};

}  // namespace wend::detail
