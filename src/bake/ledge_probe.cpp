#include "bake/ledge_probe.h"

#include "bake/level/swept_body.h"

namespace wend::detail {
namespace {

// A drop may land this much further out for each metre that it falls, as off a steep bank.
constexpr float kDropGlide = 0.5F;
// Link ends lie this far inside the mesh, so that rounding cannot put them off it.
constexpr float kLandingInset = 0.02F;

/// The most that the meshes on the two sides of a sheer step can be apart.
float StepWidth(const BakePlan& plan) {
    return static_cast<float>(2 * plan.wallDistance + 6 * plan.cellSize);
}

float DeepestFoot(const LinkGeneration& limits) {
    return std::max(limits.maxDropHeight, limits.maxClimbHeight);
}

}  // namespace

float LinkReach(const BakePlan& plan, const LinkGeneration& limits) {
    return StepWidth(plan) + std::max(limits.maxJumpDistance, kDropGlide * DeepestFoot(limits));
}

LedgeProbe::LedgeProbe(const BakePlan& plan, const LinkGeneration& limits, Vec3f start, Vec2f outward,
                       std::span<const Facet> ground, std::span<const Facet> obstacles)
    : plan_(&plan),
      limits_(&limits),
      start_(start),
      outward_(outward),
      step_(static_cast<float>(plan.cellSize / 2)),
      ground_(ground),
      obstacles_(obstacles) {}

/// The highest ground between two heights.
std::optional<Vec3f> LedgeProbe::GroundAt(float distance, float lowest, float highest) const {
    const auto heightAt = [&](Vec2f at) {
        std::optional<double> best;
        for (const Facet& facet : ground_) {
            const std::optional<double> y = facet.HeightOver(at.x, at.z);
            if (y && *y >= lowest && *y <= highest) best = std::max(best, y);
        }
        return best;
    };
    const Vec2f at = PlanAt(distance);
    const std::optional<double> y = heightAt(at);
    if (!y || !heightAt(PlanAt(distance - kLandingInset))) return {};
    return Vec3f{at.x, static_cast<float>(*y), at.z};
}

bool LedgeProbe::IsClearTo(Vec2f from, Vec2f to, float lowestFeet, float highestFeet) const {
    const AgentShape& agent = plan_->agent;
    // The mesh itself can be that much nearer to an obstacle than the radius.
    const float radius = std::max(agent.radius - step_, step_);
    return IsClear({from, to, radius, lowestFeet + std::max(agent.climb, step_), highestFeet + agent.height},
                   obstacles_);
}

std::optional<Vec3f> LedgeProbe::FindFoot() const {
    const float deepest = DeepestFoot(*limits_) + kLandingInset;
    const auto steps = static_cast<int>((StepWidth(*plan_) + kDropGlide * deepest) / step_);
    for (int step = 2; step <= steps; ++step) {
        const float distance = static_cast<float>(step) * step_;
        const std::optional<Vec3f> foot =
            GroundAt(distance, start_.y - deepest, start_.y + plan_->agent.climb);
        if (!foot) continue;
        const float fall = start_.y - foot->y;
        if (fall <= plan_->agent.climb || !IsClearTo(start_.Plan(), foot->Plan(), start_.y, start_.y))
            return {};
        if (distance > StepWidth(*plan_) + kDropGlide * fall) continue;
        if (IsClearTo(foot->Plan(), foot->Plan(), foot->y, start_.y)) return foot;
    }
    return {};
}

bool LedgeProbe::CanDropTo(Vec3f foot) const {
    return limits_->maxDropHeight > 0 && start_.y - foot.y <= limits_->maxDropHeight + kLandingInset;
}

bool LedgeProbe::CanClimbFrom(Vec3f foot) const {
    return limits_->maxClimbHeight > 0 && start_.y - foot.y <= limits_->maxClimbHeight + kLandingInset &&
           PlanDistance(start_, foot) <= StepWidth(*plan_);
}

/// How much of the way to a landing has nothing to stand on.
float LedgeProbe::GapBefore(Vec3f landing) const {
    const float lowest = std::min(start_.y, landing.y) - plan_->agent.climb;
    const float highest = std::max(start_.y, landing.y) + plan_->agent.climb;
    std::vector<Facet> footing;
    for (const Facet& facet : obstacles_) {
        if (facet.FacesUp(plan_->minNormalY) && !plan_->isUnwalkable[facet.tag]) footing.push_back(facet);
    }
    const float fineStep = step_ / 4;
    const auto steps = static_cast<int>(PlanDistance(start_, landing) / fineStep);
    int misses = 0;
    for (int step = 0; step < steps; ++step) {
        const Vec2f at = PlanAt(static_cast<float>(step) * fineStep);
        misses += std::ranges::none_of(footing,
                                       [&](const Facet& facet) {
                                           const std::optional<double> y = facet.HeightOver(at.x, at.z);
                                           return y && *y >= lowest && *y <= highest;
                                       })
                      ? 1
                      : 0;
    }
    // A gap of exactly the limit may hold one sample more than its share.
    return static_cast<float>(misses - 1) * fineStep;
}

std::optional<Vec3f> LedgeProbe::FindFarSide() const {
    const float rise = limits_->maxJumpHeight + kLandingInset;
    const auto steps = static_cast<int>((StepWidth(*plan_) + limits_->maxJumpDistance) / step_);
    for (int step = 2; step <= steps; ++step) {
        const float distance = static_cast<float>(step) * step_;
        const std::optional<Vec3f> landing = GroundAt(distance, start_.y - rise, start_.y + rise);
        if (!landing) continue;
        const float feet = std::max(start_.y, landing->y);
        const float arc = std::min(0.5F, distance / 4);
        if (!IsClearTo(start_.Plan(), landing->Plan(), feet, feet + arc)) return {};
        const float gap = GapBefore(*landing);
        return gap > 0 && gap <= limits_->maxJumpDistance ? landing : std::nullopt;
    }
    return {};
}

}  // namespace wend::detail
