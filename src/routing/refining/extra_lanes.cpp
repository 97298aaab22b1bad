#include "routing/refining/extra_lanes.h"

#include <algorithm>

#include "routing/refining/link_slider.h"

namespace wend::detail {
namespace {

/// In metres. Further along a link than this, another of its lanes is nearer.
constexpr float kHalfSpace = kLaneSpacing / 2;
/// A lane that is nearer than this to the node's is no other.
constexpr float kLeastOffset = 0.01F;

/// A straight leg of which one end slides, and what a metre of it costs.
struct SlidingLeg {
    Vec3f reach;
    Vec3f step;
    float multiplier = 0;

    [[nodiscard]] float CostAt(float offset) const { return multiplier * Length(reach + step * offset); }
    [[nodiscard]] float SlopeAt(float offset) const {
        const Vec3f leg = reach + step * offset;
        return multiplier * Dot(leg, step) / (Length(leg) + kMetresPerUnit);
    }
};

Vec3f InSpace(Vec2f plan) {
    return {plan.x, 0, plan.z};
}

Rules Forward(const Rules& rules) {
    return rules.isReversed ? rules.Reversed() : rules;
}

}  // namespace

std::optional<ExtraLanes> ExtraLanes::Beside(PolicyGround& ground, LinkStops& stops,
                                             const LaneApproach& approach) {
    const LinkTable& links = Live(*ground.GetRules().mesh).links;
    const Vector<LinkArc>& arcs = links.nodes[approach.node].arcs;
    if (arcs.size() != 1 || !(arcs[0].isOpen || ground.GetRules().isReversed)) return {};
    // A route that is this much too late at either end of the node's lane is too late beside it as well.
    const float late = approach.cost - kLaneSpacing * approach.multiplier;
    if (stops.LeastCostAt(approach.node) < late || stops.LeastCostAt(arcs[0].to) < late) return {};
    const WideLink* link = links.FindWide(arcs[0].id);
    if (link == nullptr || !links.nodes[arcs[0].to].ground) return {};
    const ExtraLanes lanes(ground, stops, approach, arcs[0], *link);
    return lanes.lane_.IsOpen() && lanes.width_ > kLeastOffset ? std::optional(lanes) : std::nullopt;
}

ExtraLanes::ExtraLanes(PolicyGround& ground, LinkStops& stops, const LaneApproach& approach,
                       const LinkArc& arc, const WideLink& link)
    : ground_(&ground),
      stops_(&stops),
      approach_(approach),
      near_(&Live(*ground.GetRules().mesh).links.nodes[approach.node]),
      far_(&Live(*ground.GetRules().mesh).links.nodes[arc.to]),
      farNumber_(arc.to),
      lane_{arc.id,    &link,         arc.isFromStart == ground.GetRules().isReversed,
            arc.share, near_->ground, far_->ground},
      width_(link.Width()),
      nearStep_((arc.isFromStart ? link.from : link.to).span.Plan() * (1 / width_)),
      farStep_((arc.isFromStart ? link.to : link.from).span.Plan() * (1 / width_)) {
    if (ground.GetRules().isReversed) std::swap(lane_.entry, lane_.exit);
}

void ExtraLanes::AddToward(Point goal, float leastShare) {
    constexpr float kCloseBy = 2;
    const Rules& rules = ground_->GetRules();
    const std::uint32_t landing = rules.FaceOf(far_->ground.triangle);
    const float beyond = ground_->FaceCost(landing);
    const float across = rules.LinkCost(lane_.View());
    if (!IsUsable(beyond) || !IsUsable(across)) return;
    const float left = beyond * Length(ToMetres(goal - far_->ground.plan));
    const float leastGain = leastShare * (approach_.cost + lane_.Cost() * across + left);
    AddBestFor(goal, across, beyond, leastGain);

    // The route may first have to go round a corner. Those of the gap itself lie behind it.
    const FaceLayer& layer = rules.Layer();
    const Vec2f onward = ToMetres(far_->ground.plan - near_->ground.plan);
    for (std::uint32_t edge = layer.faces[landing].firstEdge; edge < layer.faces[landing].EndEdge(); ++edge) {
        const Edge& corner = layer.edges[edge];
        const bool isAhead =
            LandsWithin(kCloseBy, corner.from) && Dot(ToMetres(corner.from - far_->ground.plan), onward) > 0;
        if (isAhead &&
            (Live(*rules.mesh).vertices[corner.vertex].flags & (Vertex::kOnWall | Vertex::kOnBorder)) != 0)
            AddBestFor(corner.from, across, beyond, leastGain);
    }
}

void ExtraLanes::AddBestFor(Point target, float across, float beyond, float leastGain) {
    const Rules& rules = ground_->GetRules();
    const std::array<SlidingLeg, 3> legs{
        {{InSpace(approach_.arrival), InSpace(nearStep_), approach_.multiplier},
         {far_->position - near_->position, InSpace(farStep_ - nearStep_), lane_.link->cost ? 0 : across},
         {InSpace(ToMetres(far_->ground.plan - target)), InSpace(farStep_), beyond}}};
    const auto slopeAt = [&](float at) {
        return legs[0].SlopeAt(at) + legs[1].SlopeAt(at) + legs[2].SlopeAt(at);
    };
    const auto costAt = [&](float at) {
        return legs[0].CostAt(at) + legs[1].CostAt(at) + legs[2].CostAt(at);
    };

    // The cost is convex, so it gains no more than its slope says, and is least where that turns.
    const float slope = slopeAt(0);
    float before = 0;
    if (std::fabs(slope) * kLaneSpacing <= leastGain) return;
    float after = std::copysign(kLaneSpacing, -slope);
    if (slopeAt(after) * slope > 0) return;
    // The next lane sees to the far half of the space, if that is on the same face.
    if (Holds(rules.Layer(), rules.FaceOf(near_->ground.triangle),
              near_->ground.plan + ToLattice(nearStep_ * after))) {
        after = std::copysign(kHalfSpace + kLeastOffset, after);
        if (slopeAt(after) * slope > 0) return;
    }
    while (std::fabs(after - before) > kLeastOffset / 2) {
        const float middle = (before + after) / 2;
        (slopeAt(middle) * slope > 0 ? before : after) = middle;
    }
    const float offset = (before + after) / 2;
    if (costAt(0) - costAt(offset) > leastGain) Add(offset);
}

void ExtraLanes::AddForSpreading(float bound) {
    // Further beyond the link than this, in metres, its own lanes are at most a tenth of a metre too dear.
    constexpr float kShadow = 1.25F;
    constexpr float kLeastShare = 0.01F;
    const float across = ground_->GetRules().LinkCost(lane_.View());
    const float beyond = ground_->FaceCost(ground_->GetRules().FaceOf(far_->ground.triangle));
    if (!IsUsable(across) || !IsUsable(beyond)) return;
    const float landed = approach_.cost + lane_.Cost() * across;
    if (landed - kHalfSpace * approach_.multiplier > bound) return;

    const float square = Dot(nearStep_, nearStep_);
    const float foot = square > 0 ? -Dot(approach_.arrival, nearStep_) / square : 0;
    const float gap = Length(approach_.arrival + nearStep_ * foot);
    const float excess = approach_.multiplier * (Length(Vec2f{gap, kHalfSpace}) - gap);
    const bool isCloseBy = std::fabs(foot) <= gap + kHalfSpace && excess > kLeastShare * landed;
    if (isCloseBy && std::fabs(foot) <= kHalfSpace) Add(foot);
    if (!isCloseBy && landed + kShadow * beyond < bound) return;
    for (const float offset : {-0.8F, -0.4F, 0.4F, 0.8F}) Add(offset * kHalfSpace);
}

void ExtraLanes::Add(float offset) {
    const Rules& rules = ground_->GetRules();
    const LiveMesh& mesh = Live(*rules.mesh);
    const double share = lane_.share + offset / width_;
    if (std::fabs(offset) < kLeastOffset || share < 0 || share > 1) return;
    const std::optional<LinkLane> lane = HookLane(mesh, lane_, share);
    if (!lane || !IsKnownByItsEnds(mesh, *lane)) return;
    const Location& start = rules.isReversed ? lane->exit : lane->entry;
    const Location& end = rules.isReversed ? lane->entry : lane->exit;
    const std::uint32_t landing = rules.FaceOf(end.triangle);
    ground_->ReadLink(approach_.node, farNumber_);
    ground_->Read(rules.Layer().faces[landing]);
    const float cost = CostOfLane(Forward(rules), *lane);
    if (cost == kForbidden || rules.FaceOf(start.triangle) != rules.FaceOf(near_->ground.triangle)) return;
    const bool isBeside = landing == rules.FaceOf(far_->ground.triangle) && !rules.PricesSlopes();
    const float sidestep =
        isBeside ? rules.FaceCost(landing) * Distance(far_->position, end.Position()) : HUGE_VALF;
    stops_->AddLane({lane->id, cost, farNumber_, sidestep}, start, end);
}

}  // namespace wend::detail
