#include "routing/curves/curve_search.h"

#include "routing/curves/curve_writer.h"
#include "walk/standing.h"

namespace wend::detail {
namespace {

/// How many poses are tried in vain before giving up. Others may yet move, so less is spent on them.
constexpr std::uint32_t kPatience = 30000;
constexpr std::uint32_t kPatienceWithOthers = 3000;
constexpr std::uint32_t kPatienceOnTracks = 250;
constexpr double kMostHaste = 6;
/// The field reaches this much beyond the route's cost, and then this many turning radii further.
constexpr double kFieldFactor = 1.5;
constexpr double kFieldRadii = 25;
/// A goal that has to move no more than this many pads, as one on a wall does, is still the goal.
constexpr double kSameGoalPads = 2;

}  // namespace

CarSweep::Setup CurveSearch::SetupFor(const Context& context) const {
    const CurveRequest& request = context.request;
    const float radius = context.rules.body.radius;
    return {context.rules,
            phase_ == Phase::Blaming ? Chassis::Of(std::min(request.turnRadius, radius / 2), radius, 0.0F)
                                     : Chassis::Of(request.turnRadius, radius, request.margin),
            heedsObstacles_ ? std::span(request.obstacles) : std::span<const CurveObstacle>(),
            context.route != nullptr, request.purpose != CurvePurpose::OffTheTracks};
}

PathResult CurveSearch::PlaceStart(const Context& context) {
    const CurveRequest& request = context.request;
    CarPose pose = CarPose::Of(Vec2d::Of(request.from), request.facing);
    Footing footing{{.y = request.from.y}};
    if (context.rules.mesh != nullptr) {
        const auto fault =
            Stand<PathResult>(context.rules, {request.from, context.startTriangle}, context.hooking, footing);
        const bool isEscaping = fault == PathResult::StartForbidden && context.leavesForbiddenGround;
        if (fault != PathResult::NotDone && !isEscaping) return fault;
        if (footing.location.plan != pose.position.Lattice())
            pose.position = Vec2d::Of(footing.location.plan);
    }
    plan_.start = sweep_.Stand(pose, footing.location);
    return PathResult::NotDone;
}

PathResult CurveSearch::PlaceGoal(const Context& context, CarPlace& goal) {
    const CurveRequest& request = context.request;
    const PathPoint end =
        context.route != nullptr ? context.route->Points().back() : PathPoint{request.waypoints.back()};
    goal = {{Vec2d::Of(end.position)}, end.position.y};
    plan_.wanted = goal.pose.position;
    if (context.rules.mesh == nullptr) return PathResult::NotDone;

    Footing footing;
    const PathResult fault = Stand(context.rules, {end.position, end.triangle}, context.hooking, footing,
                                   PathResult::GoalOutside, PathResult::GoalForbidden);
    if (fault != PathResult::NotDone) return fault;
    const Vec2d hooked = Vec2d::Of(footing.location.plan);
    goal = sweep_.Stand({hooked}, footing.location);
    if (!sweep_.MoveClear(goal)) return PathResult::GoalTooTight;
    isPartial_ = context.isRoutePartial;
    plan_.wanted = isPartial_ && !context.awaitsSector ? Vec2d::Of(request.to) : hooked;
    if (Length(goal.pose.position - hooked) <= kSameGoalPads * sweep_.GetSetup().chassis.pad)
        return PathResult::NotDone;
    isPartial_ = true;
    const bool mayDo =
        context.awaitsSector || Length(goal.pose.position - plan_.wanted) <= context.closestDistance;
    return mayDo ? PathResult::NotDone : PathResult::GoalTooTight;
}

PathResult CurveSearch::Begin(const Context& context, std::uint64_t taken) {
    ++serial_;
    taken_ = taken;
    phase_ = Phase::Field;
    heedsObstacles_ = true;
    isPartial_ = false;
    plan_ = {.mayReverse = context.request.mayReverse};
    sweep_.Begin(SetupFor(context));
    if (const PathResult fault = PlaceStart(context); fault != PathResult::NotDone) return fault;
    if (context.request.purpose == CurvePurpose::OffTheTracks) {
        guide_.BeginOffTheTracks();
        BeginPoses(context);
        return PathResult::NotDone;
    }
    CarPlace goal;
    if (const PathResult fault = PlaceGoal(context, goal); fault != PathResult::NotDone) return fault;
    const double radius = sweep_.GetSetup().chassis.turnRadius;
    plan_.closest = context.awaitsSector ? 2 * radius : context.closestDistance;
    if (context.route == nullptr) {
        guide_.BeginWaypoints(sweep_.GetSetup(), context.request.waypoints, goal);
        BeginPoses(context);
        return PathResult::NotDone;
    }
    const float length = context.route->Length();
    plan_.startCost = context.route->Cost();
    plan_.multiplier = length > radius ? plan_.startCost / length : context.rules.FaceCost(goal.face);
    guide_.BeginField(
        context.rules, goal,
        static_cast<float>(kFieldFactor * plan_.startCost + kFieldRadii * radius * plan_.multiplier));
    return PathResult::NotDone;
}

bool CurveSearch::HasDataChanged(const Rules& rules) {
    return rules.mesh != nullptr &&
           (guide_.HasDataChanged(rules) || sweep_.ReadOnGround().HaveChanged(*rules.mesh) ||
            sweep_.ReadAtHome().HaveChanged(rules.mesh->Home()));
}

/// Where a track cannot be avoided, proving that would take a search of all the ground before it.
bool CurveSearch::MayBeHastier() const {
    const CarSweep::Setup& setup = sweep_.GetSetup();
    return plan_.haste < kMostHaste && setup.heedsTracks &&
           std::ranges::any_of(setup.obstacles, &CurveObstacle::isTrack);
}

void CurveSearch::BeginPoses(const Context& context) {
    phase_ = Phase::Poses;
    sweep_.Resume(SetupFor(context));
    plan_.patience =
        sweep_.GetSetup().obstacles.empty() || context.request.isThorough ? kPatience : kPatienceWithOthers;
    if (MayBeHastier()) plan_.patience = kPatienceOnTracks;
    poses_.Begin(plan_, sweep_, guide_);
}

PathResult CurveSearch::RunField(const Context& context, std::uint64_t& steps) {
    const PathResult result = guide_.RunField(context.rules, steps);
    if (result != PathResult::Found) return result;
    BeginPoses(context);
    return PathResult::NotDone;
}

/// The ordinary route knows of the walls, but lets the body overlap forbidden ground.
PathResult CurveSearch::BeginBlaming(const Context& context) {
    if (!sweep_.HasMetForbiddenGround() || context.rules.body.radius == 0) return PathResult::NoRoomToTurn;
    phase_ = Phase::Blaming;
    sweep_.Resume(SetupFor(context));
    plan_.mayReverse = true;
    plan_.patience = kPatience / 4;
    poses_.Begin(plan_, sweep_, guide_);
    return PathResult::NotDone;
}

PathResult CurveSearch::StepPoses(const Context& context) {
    const PoseSearch::Outcome outcome = poses_.Step(sweep_, guide_);
    if (sweep_.SawInvalidCost()) return PathResult::InvalidCost;
    if (outcome == PoseSearch::Outcome::Searching) return PathResult::NotDone;
    if (phase_ == Phase::Blaming)
        return outcome == PoseSearch::Outcome::Failed ? PathResult::WayTooTight : PathResult::NoRoomToTurn;
    if (outcome != PoseSearch::Outcome::Reached && !sweep_.GetSetup().obstacles.empty()) {
        if (MayBeHastier()) {
            plan_.haste *= 2;
        } else if (context.request.purpose == CurvePurpose::Goal) {
            heedsObstacles_ = false;
            plan_.haste = PoseSearch::Plan().haste;
        } else {
            return PathResult::NoRoomToTurn;
        }
        BeginPoses(context);
        return PathResult::NotDone;
    }
    if (outcome == PoseSearch::Outcome::Failed) return BeginBlaming(context);
    isPartial_ = isPartial_ || outcome == PoseSearch::Outcome::Near;
    poses_.Trace(arcs_);
    const bool hasWaypoints = guide_.GetKind() == CurveGuide::Kind::Waypoints;
    smoother_.Begin(
        {plan_.start, plan_.multiplier, hasWaypoints ? sweep_.GetSetup().chassis.turnRadius / 8 : HUGE_VAL},
        arcs_, sweep_);
    phase_ = Phase::Smoothing;
    return PathResult::NotDone;
}

PathResult CurveSearch::StepSmoothing(Curve& curve) {
    if (smoother_.Step(sweep_)) return PathResult::NotDone;
    WriteCurve(sweep_, plan_.start, smoother_.Arcs(), curve);
    return isPartial_ ? PathResult::Partial : PathResult::Found;
}

PathResult CurveSearch::Run(const Context& context, std::uint64_t& steps, Curve& curve) {
    sweep_.Resume(SetupFor(context));
    PathResult result = PathResult::NotDone;
    while (result == PathResult::NotDone && steps > 0) {
        if (taken_ >= context.maxSteps && phase_ != Phase::Smoothing) return PathResult::StepLimit;
        std::uint64_t spent = 0;
        if (phase_ == Phase::Field) {
            const std::uint64_t granted = std::min(steps, context.maxSteps - taken_);
            std::uint64_t left = granted;
            result = RunField(context, left);
            spent = granted - left;
        } else {
            result = phase_ == Phase::Smoothing ? StepSmoothing(curve) : StepPoses(context);
            spent = 1 + sweep_.TakeSteps();
        }
        taken_ += spent;
        Spend(steps, spent);
    }
    return result;
}

void CurveSearch::FreeIfLarge(const Rules& rules) {
    constexpr std::size_t kBytesKept = std::size_t{256} * 1024;
    // Even a short search has arrays as long as the mesh, which would take far longer to make than to use.
    constexpr std::size_t kBytesKeptPerFace = 128;
    const std::size_t faces = rules.mesh != nullptr ? rules.Layer().faces.size() : 0;
    if (HeapBytes(poses_) > kBytesKept) poses_ = PoseSearch();
    if (HeapBytes(guide_) > kBytesKept + kBytesKeptPerFace * faces) guide_ = CurveGuide();
}

}  // namespace wend::detail
