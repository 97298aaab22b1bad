#include "bake/ledge_probe.h"

namespace wend::detail {
namespace {

/// A drop may land this much further out for each metre that it falls, as off a steep bank.
constexpr float kDropGlide = 0.5F;
/// Heights may exceed a limit by this much, and the nearest landing lies this far inside the mesh.
constexpr float kLeeway = 0.02F;
/// Arcs prefer every third step, which keeps links wide where the ground below is uneven.
constexpr int kCoarseSteps = 3;
/// The hops with which a drop may begin, in metres, from the most wanted on.
constexpr std::array kHopHeights{0.3F, 0.1F};
/// A jump peaks at a quarter of its length, and no higher than this.
constexpr float kHighestJump = 0.5F;
/// A link has to save a walk of this many body heights. A walk of twice as many is never short.
constexpr float kSavedHeights = 2;

/// The most that the meshes on the two sides of a steep step can be apart.
float StepWidth(const BakePlan& plan) {
    return 2 * plan.agent.radius + static_cast<float>(6 * plan.cellSize);
}

float DeepestFoot(const LinkGeneration& limits) {
    return std::max(limits.maxDropHeight, limits.maxClimbHeight);
}

}  // namespace

float FlightReach(const BakePlan& plan, const LinkGeneration& limits) {
    return StepWidth(plan) + std::max(limits.maxJumpDistance, kDropGlide * (DeepestFoot(limits) + kLeeway));
}

float LongestNeedlessWalk(const AgentShape& agent, float length) {
    return kSavedHeights * agent.height + std::min(length, kSavedHeights * agent.height);
}

float LinkReach(const BakePlan& plan, const LinkGeneration& limits) {
    const float flight = FlightReach(plan, limits);
    const float walk = DeepestFoot(limits) > 0 ? LongestNeedlessWalk(plan.agent, HUGE_VALF) : 0;
    return std::max(flight + plan.agent.radius, (flight + walk) / 2);
}

Box3f LandingZone(const BakePlan& plan, const LinkGeneration& limits, LedgeLink kind,
                  const std::array<Vec3f, 2>& piece) {
    const auto zone = [&](float limit, float beyondStep, float lowest, float highest) -> Box3f {
        if (limit == 0) return {};
        const auto [low, high] = std::minmax(piece[0].y, piece[1].y);
        return {{2 * plan.agent.radius, low + lowest - plan.floorReach, piece[0].z},
                {StepWidth(plan) + beyondStep, high + highest, piece[1].z}};
    };
    const float drop = limits.maxDropHeight;
    switch (kind) {
        case LedgeLink::Drop: return zone(drop, kDropGlide * (drop + kLeeway), -drop, -plan.agent.climb);
        case LedgeLink::Climb:
            return zone(limits.maxClimbHeight, 0, -limits.maxClimbHeight, -plan.agent.climb);
        case LedgeLink::Jump: break;
    }
    return zone(limits.maxJumpDistance, limits.maxJumpDistance, -limits.maxJumpHeight,
                limits.maxJumpHeight + plan.floorReach);
}

bool LedgeProbe::MoveTo(const std::array<Vec3f, 2>& piece) {
    piece_ = piece;
    middle_ = Lerp(piece[0], piece[1], 0.5F);
    obstacles_.clear();
    const float radius = plan_->agent.radius;
    for (const LocalFacet& facet : view_->obstacles) {
        if (facet.bounds.max.z >= piece[0].z - radius && facet.bounds.min.z <= piece[1].z + radius)
            obstacles_.push_back(&facet);
    }
    if (IsWalledOff()) return false;
    for (Section& section : ground_) section.Clear();
    for (const LocalFacet& facet : view_->ground) {
        ground_[0].Add(facet, piece[0].z);
        ground_[1].Add(facet, piece[1].z);
        ground_[2].Add(facet, middle_.z);
    }
    for (std::size_t side = 0; side < 2; ++side) {
        footing_[side].Clear();
        for (const LocalFacet* facet : obstacles_) {
            if (facet->number != 0) footing_[side].Add(*facet, piece[side].z);
        }
        floors_[side] = FloorUnder(side, piece[side]);
    }
    FindFeet();
    return true;
}

/// Tries the part of the body that all ways from the piece have in common, as far as the nearest landing.
bool LedgeProbe::IsWalledOff() const {
    const float sag = std::abs(piece_[1].y - piece_[0].y) / 2;
    AgentShape common = plan_->agent;
    common.radius -= (piece_[1].z - piece_[0].z) / 2;
    common.climb += sag + (limits_->maxJumpDistance > 0 ? limits_->maxJumpHeight + kLeeway : 0);
    common.height -= sag;
    const Vec3f out = middle_ + Vec3f{DistanceOf(0), 0, 0};
    return common.radius > 0 && common.climb < common.height &&
           !IsClear({{middle_, middle_}, {out, out}}, common, obstacles_);
}

float LedgeProbe::DistanceOf(int step) const {
    return 2 * (plan_->agent.radius + kLeeway) + static_cast<float>(step * plan_->cellSize);
}

/// The highest ground between two heights, if it is as wide as the piece.
std::optional<Landing> LedgeProbe::LandingAt(int step, float lowest, float highest) const {
    const float x = DistanceOf(step);
    const std::optional<Section::Floor> middle = ground_[2].FloorAt(x, lowest, highest);
    if (!middle) return {};
    Landing landing{{}, middle->number, -HUGE_VALF};
    for (std::size_t side = 0; side < 2; ++side) {
        const auto floor =
            ground_[side].FloorAt(x, middle->y - plan_->floorReach, middle->y + plan_->floorReach);
        if (!floor) return {};
        landing.sides[side] = {x, floor->y, piece_[side].z};
        landing.fall = std::max(landing.fall, floors_[side] - FloorUnder(side, landing.sides[side]));
    }
    return landing;
}

/// The ground at a step that goes on from another landing, a step or so away.
std::optional<Landing> LedgeProbe::LandingNear(int step, const Landing& other) const {
    const float y = (other.sides[0].y + other.sides[1].y) / 2;
    return LandingAt(step, y - plan_->floorReach, y + plan_->floorReach);
}

/// The height of the level under a point of the mesh. Over a crack, that of the mesh has to do.
float LedgeProbe::FloorUnder(std::size_t side, Vec3f point) const {
    const auto floor =
        footing_[side].FloorAt(point.x, point.y - plan_->floorReach, point.y + plan_->floorReach);
    return floor ? floor->y : point.y;
}

/// Whether the body can move straight out, with its feet so far above the wall.
bool LedgeProbe::IsClearOut(float distance, float rise) const {
    const Vec3f up{0, rise, 0};
    const Vec3f out{distance, rise, 0};
    return IsClear({{piece_[0] + up, piece_[1] + up}, {piece_[0] + out, piece_[1] + out}}, plan_->agent,
                   obstacles_);
}

std::optional<Landing> LedgeProbe::WithArc(Landing landing, JumpArc arc) const {
    landing.arc = arc;
    if (!IsClear({piece_, landing.sides, LinkTraversalKind::Jump, arc}, plan_->agent, obstacles_)) return {};
    return landing;
}

void LedgeProbe::FindFeet() {
    feet_.clear();
    if (DeepestFoot(*limits_) == 0) return;
    const float deepest = DeepestFoot(*limits_) + kLeeway;
    const float climb = plan_->agent.climb;
    for (int step = 0; DistanceOf(step) <= StepWidth(*plan_) + kDropGlide * deepest; ++step) {
        const std::optional<Landing> foot =
            feet_.empty() ? LandingAt(step, middle_.y - deepest - plan_->floorReach, middle_.y + climb)
                          : LandingNear(step, feet_.back());
        if (foot && feet_.empty() && foot->fall > deepest) continue;
        if (foot && foot->fall <= climb) return;
        if (!foot || DistanceOf(step) > StepWidth(*plan_) + kDropGlide * foot->fall) {
            if (feet_.empty()) continue;
            return;
        }
        if (feet_.empty() && !IsClearOut(DistanceOf(step), 0)) return;
        if (feet_.empty()) firstFoot_ = step;
        feet_.push_back(*foot);
    }
}

std::optional<Landing> LedgeProbe::Find(LedgeLink kind) const {
    if (kind == LedgeLink::Drop) return FindDrop();
    return kind == LedgeLink::Climb ? FindClimb() : FindJump();
}

/// A hop is preferred, since a physics body can fly it too. Where there is no room for one, the agent steps
/// off and falls.
std::optional<Landing> LedgeProbe::FindDrop() const {
    if (limits_->maxDropHeight == 0) return {};
    const auto findWith = [&](JumpArc arc, int stride) -> std::optional<Landing> {
        for (std::size_t index = 0; index < feet_.size(); ++index) {
            const Landing& foot = feet_[index];
            if ((firstFoot_ + static_cast<int>(index)) % stride != 0 ||
                foot.fall > limits_->maxDropHeight + kLeeway)
                continue;
            const float stepOff = std::min(arc.stepOff, foot.sides[0].x - middle_.x);
            if (const std::optional<Landing> drop = WithArc(foot, {arc.height, stepOff})) return drop;
        }
        return {};
    };
    for (const float height : kHopHeights) {
        if (const std::optional<Landing> drop = findWith({height, 0}, kCoarseSteps)) return drop;
    }
    const std::optional<Landing> drop = findWith({0, 2 * plan_->agent.radius}, 1);
    return drop ? drop : findWith({0, StepWidth(*plan_)}, 1);
}

std::optional<Landing> LedgeProbe::FindClimb() const {
    for (const Landing& foot : feet_) {
        if (limits_->maxClimbHeight == 0 || foot.sides[0].x > StepWidth(*plan_)) break;
        if (foot.fall <= limits_->maxClimbHeight + kLeeway &&
            IsClear({foot.sides, piece_, LinkTraversalKind::Ladder}, plan_->agent, obstacles_))
            return foot;
    }
    return {};
}

/// How much of the way to a landing has nothing to stand on, where that is most.
float LedgeProbe::GapBefore(const Landing& landing) const {
    const auto fineStep = static_cast<float>(plan_->cellSize / 8);
    const auto steps = static_cast<int>(landing.sides[0].x / fineStep);
    int most = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        const auto [low, high] = std::minmax(piece_[side].y, landing.sides[side].y);
        int misses = 0;
        for (int step = 0; step < steps; ++step) {
            const float x = static_cast<float>(step) * fineStep;
            misses += footing_[side].FloorAt(x, low - plan_->agent.climb, high + plan_->agent.climb) ? 0 : 1;
        }
        most = std::max(most, misses);
    }
    // A gap of exactly the limit may hold one sample more than its share.
    return static_cast<float>(most - 1) * fineStep;
}

std::optional<Landing> LedgeProbe::FindJump() const {
    if (limits_->maxJumpDistance == 0) return {};
    const float rise = limits_->maxJumpHeight + kLeeway;
    const float reach = rise + plan_->floorReach;
    const float furthest = StepWidth(*plan_) + limits_->maxJumpDistance;
    for (int step = 0; DistanceOf(step) <= furthest; ++step) {
        const std::optional<Landing> nearest = LandingAt(step, middle_.y - reach, middle_.y + reach);
        if (!nearest || std::abs(nearest->fall) > rise) continue;
        const float above = std::min(nearest->sides[0].y - piece_[0].y, nearest->sides[1].y - piece_[1].y);
        if (!IsClearOut(DistanceOf(step), std::max(0.0F, above))) return {};
        if (const float gap = GapBefore(*nearest); gap <= 0 || gap > limits_->maxJumpDistance) return {};
        const int coarse = (step + kCoarseSteps - 1) / kCoarseSteps * kCoarseSteps;
        for (const std::optional<Landing>& landing : {LandingNear(coarse, *nearest), nearest}) {
            if (!landing || landing->sides[0].x > furthest || std::abs(landing->fall) > rise) continue;
            if (auto jump = WithArc(*landing, {std::min(kHighestJump, landing->sides[0].x / 4), 0}))
                return jump;
        }
        return {};
    }
    return {};
}

}  // namespace wend::detail
