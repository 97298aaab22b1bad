#pragma once

#include <algorithm>
#include <vector>

#include "routing/goal_estimate.h"
#include "search/cone_search.h"
#include "search/point_search.h"

// The clients that steer the two searches toward one goal.
namespace wend::detail {

/// A few faces, with a quick way to say no.
class FaceSet {
public:
    void Clear() {
        faces_.clear();
        filter_ = 0;
    }
    void Insert(std::uint32_t face) {
        faces_.push_back(face);
        filter_ |= BitOf(face);
    }
    [[nodiscard]] bool Contains(std::uint32_t face) const {
        return (filter_ & BitOf(face)) != 0 && std::ranges::find(faces_, face) != faces_.end();
    }
    /// Inserts the dead ends that must be entered to get to `face`.
    void InsertWayInto(const FaceLayer& layer, std::uint32_t face) {
        while (layer.faces[face].exit != Face::kNoExit && !Contains(face)) {
            Insert(face);
            face = layer.edges[layer.faces[face].firstEdge + layer.faces[face].exit].neighbour;
        }
    }

private:
    static std::uint64_t BitOf(std::uint32_t face) { return std::uint64_t{1} << face % 64; }

    std::vector<std::uint32_t> faces_;
    std::uint64_t filter_ = 0;
};

/// What a search for one goal keeps between slices.
struct GoalState {
    GoalEstimate estimate;
    FaceSet goalFaces;
    FaceSet wantedDeadEnds;
    float uniformCost = 0;
    float weight = 1;  ///< What estimates are multiplied by.

    float bestCost = HUGE_VALF;
    std::uint32_t bestFrom = kNone;  ///< A root, or a reference of the point search.
    std::uint32_t bestFace = kNone;
};

class GoalSeeker : public PolicyGround {
public:
    GoalSeeker(const Rules& rules, ReadLog& log, GoalState& state)
        : PolicyGround(rules, log), state_(state) {}

    [[nodiscard]] float Bound() const { return state_.bestCost; }
    [[nodiscard]] bool Wants(std::uint32_t face) const { return state_.wantedDeadEnds.Contains(face); }
    float Priority(float cost, const LinkNode& node) {
        if (!node.ground) return cost + state_.weight * state_.estimate.InTheAir(ToLattice(node.position));
        const std::uint32_t face = GetRules().FaceOf(node.ground.triangle);
        return cost +
               state_.weight * state_.estimate.FromPoint(Layer(), face, node.ground.plan, FaceCost(face));
    }

protected:
    [[nodiscard]] GoalState& State() const { return state_; }
    void Arrive(float cost, std::uint32_t from, std::uint32_t face) {
        if (cost >= state_.bestCost) return;
        state_.bestCost = cost;
        state_.bestFrom = from;
        state_.bestFace = face;
    }

private:
    GoalState& state_;
};

class ConeSeeker : public GoalSeeker {
public:
    ConeSeeker(const Rules& rules, ReadLog& log, GoalState& state, const ConeSearch& search)
        : GoalSeeker(rules, log, state), search_(search) {}

    float FaceCost(std::uint32_t face) { return Uniform(GoalSeeker::FaceCost(face)); }
    float CostAcross(std::uint32_t face, std::uint32_t edge) {
        return Uniform(GoalSeeker::CostAcross(face, edge));
    }
    /// True if costs have become unequal since the search began, so that its answer is void.
    [[nodiscard]] bool SawOtherCost() const { return sawOtherCost_; }

    using GoalSeeker::Priority;
    float Priority(float cost, const Edge& corner) {
        return cost + State().weight * State().estimate.FromVertex(corner);
    }

    float Priority(const ConeOnEdge& part) {
        GoalState& state = State();
        const Vec2f right = ToMetres(part.right->from - part.origin);
        const Vec2f edge = ToMetres(part.left->from - part.right->from);

        // From a point of the edge, at least an end's estimate less the way to that end is left. The sum
        // with the way to the point is least where the two bounds meet.
        const float fromRight = state.estimate.FromVertex(*part.right);
        const float fromLeft = state.estimate.FromVertex(*part.left);
        const float across = state.uniformCost * Length(edge);
        const float along =
            std::max(part.first, std::min(part.last, 0.5F + 0.5F * (fromRight - fromLeft) / across));
        const float left = std::max(fromRight - across * along, fromLeft - across * (1 - along));
        const float byEnds = state.uniformCost * Length(right + edge * along) + state.weight * left;

        // The straight way to the goal, mirrored to the far side of the edge if need be.
        const Vec2f goal = ToMetres(state.estimate.Goal() - part.right->from);
        const float height = std::fabs(Cross(edge, goal));
        const float depth = Cross(right, edge);
        const float meeting =
            (height * -Dot(right, edge) + depth * Dot(goal, edge)) / ((height + depth) * Dot(edge, edge));
        const Vec2f via = edge * std::max(part.first, std::min(part.last, meeting));
        const float straight =
            state.estimate.LeastPerMetre() * (Length(right + via) + state.weight * Length(goal - via));
        return part.cost + std::max(byEnds, straight);
    }

    void Visit(const ConeView& view) {
        if (!State().goalFaces.Contains(view.face)) return;
        const Point goal = State().estimate.Goal();
        if (search_.Reaches(view, goal)) Arrive(search_.CostTo(view, goal), view.root, view.face);
    }

private:
    float Uniform(float multiplier) {
        sawOtherCost_ = sawOtherCost_ || (multiplier != State().uniformCost && multiplier != kForbidden);
        return multiplier;
    }

    const ConeSearch& search_;
    bool sawOtherCost_ = false;
};

class PointSeeker : public GoalSeeker {
public:
    PointSeeker(const Rules& rules, ReadLog& log, GoalState& state, const PointSearch& search)
        : GoalSeeker(rules, log, state), search_(search), goal_(search.Local(state.estimate.Goal())) {}

    [[nodiscard]] bool IsRestricted() const { return GetRules().ChecksTransitions(); }

    void Estimate(const PointPortal& portal, const Edge& first, const Edge& last,
                  std::span<PointBlock> blocks) {
        GoalState& state = State();
        const float across = portal.leastMultiplier * portal.length;
        const Float4 fromFirst = Float4::All(state.estimate.BesideStraightLine(first));
        const Float4 fromLast = Float4::All(state.estimate.BesideStraightLine(last) - across);
        const Float4 step = Float4::All(across * portal.step);
        const Float4 perMetre = Float4::All(state.estimate.LeastPerMetre());

        Float4 lanes = Float4::Load(kLaneNumbers.data());
        for (PointBlock& block : blocks) {
            const Float4 dx = Float4::Load(block.x.data()) - Float4::All(goal_.x);
            const Float4 dz = Float4::Load(block.z.data()) - Float4::All(goal_.z);
            const Float4 byEnds = Max(fromFirst - step * lanes, fromLast + step * lanes);
            (Max(byEnds, perMetre * Sqrt(dx * dx + dz * dz)) * Float4::All(state.weight))
                .Store(block.remaining.data());
            lanes = lanes + Float4::All(4);
        }
    }

    void Visit(std::uint32_t face) {
        if (!State().goalFaces.Contains(face)) return;
        const PointWay way = search_.CheapestWayTo(State().estimate.Goal());
        Arrive(way.cost, way.from, face);
    }

private:
    const PointSearch& search_;
    Vec2f goal_;
};

}  // namespace wend::detail
