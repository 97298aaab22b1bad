#pragma once

#include <algorithm>

#include "core/memory/heap_bytes.h"
#include "routing/estimates/goal_estimate.h"
#include "routing/refining/extra_lanes.h"
#include "search/cone_search.h"
#include "search/point_search.h"
#include "wend/core/detail/memory.h"

// The clients that steer the two searches toward one goal.
namespace wend::detail {

/// A few faces, with a quick way to say no.
class FaceSet {
public:
    void Clear() {
        // Room for the usual goal, so that a search that is used again allocates nothing.
        constexpr std::size_t kUsual = 16;
        faces_.clear();
        faces_.reserve(kUsual);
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
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(faces_); }

private:
    static std::uint64_t BitOf(std::uint32_t face) { return std::uint64_t{1} << face % 64; }

    Vector<std::uint32_t> faces_;
    std::uint64_t filter_ = 0;
};

/// What a search for one goal keeps between slices.
struct GoalState {
    GoalEstimate estimate;
    FaceSet goalFaces;
    FaceSet wantedDeadEnds;
    float uniformCost = 0;
    float weight = 1;         ///< What the cone search multiplies estimates by.
    float leastLaneGain = 0;  ///< The share of a route's cost that an extra lane must save.

    PointWay best;  ///< In the cone search it comes from a root.
    std::uint32_t bestFace = kNone;

    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(estimate, goalFaces, wantedDeadEnds);
    }
};

class GoalSeeker : public PolicyGround {
public:
    GoalSeeker(const Rules& rules, ReadLog& log, GoalState& state)
        : PolicyGround(rules, log), state_(state) {}

    [[nodiscard]] float Bound() const { return state_.best.cost; }
    [[nodiscard]] bool Wants(std::uint32_t face) const { return state_.wantedDeadEnds.Contains(face); }
    float Priority(float cost, const LinkNode& node) {
        if (!node.ground) return cost + state_.weight * state_.estimate.InTheAir(ToLattice(node.position));
        const std::uint32_t face = GetRules().FaceOf(node.ground.triangle);
        return cost + state_.weight * state_.estimate.FromPoint(Layer(), face, node.ground, FaceCost(face));
    }
    void AddLanes(LinkStops& stops, const LaneApproach& approach) {
        if (auto lanes = ExtraLanes::Beside(*this, stops, approach))
            lanes->AddToward(state_.estimate.Goal().plan, state_.leastLaneGain);
    }

protected:
    [[nodiscard]] GoalState& State() const { return state_; }
    void Arrive(const PointWay& way, std::uint32_t face) {
        if (way.cost >= state_.best.cost) return;
        state_.best = way;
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
        const Vec2f goal = ToMetres(state.estimate.Goal().plan - part.right->from);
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
        const Point goal = State().estimate.Goal().plan;
        if (search_.Reaches(view, goal)) Arrive({search_.CostTo(view, goal), view.root}, view.face);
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
    PointSeeker(const Rules& rules, ReadLog& log, GoalState& state, PointSearch& search)
        : GoalSeeker(rules, log, state), search_(search), goal_(search.Local(state.estimate.Goal())) {}

    [[nodiscard]] bool IsRestricted() const { return GetRules().ChecksTransitions(); }

    void Estimate(const EdgeEstimate& points) {
        GoalEstimate& estimate = State().estimate;
        const EdgeLine& line = points.portal.line;
        const float rate = points.portal.leastMultiplier * estimate.LeastSlopeCost();
        const float atFirst = estimate.BesideStraightLine(points.first);
        const float atLast = estimate.BesideStraightLine(points.last);
        const Float4 fromFirst = Float4::All(atFirst);
        const Float4 fromLast = Float4::All(atLast - rate * line.length);
        const Float4 gradient = Float4::All((atLast - atFirst) / line.length);
        const Float4 perMetre = Float4::All(estimate.LeastPerMetre());
        for (std::size_t at = 0; at < points.along.size(); at += 4) {
            const Float4 along = Float4::Load(&points.along[at]);
            const Float4 dx = Float4::All(line.start.x - goal_.x) + Float4::All(line.unit.x) * along;
            const Float4 dz = Float4::All(line.start.z - goal_.z) + Float4::All(line.unit.z) * along;
            const Float4 walked = Float4::All(rate) * along;
            // What is left can dip that far between the ends, but seldom does.
            const Float4 least = Max(fromFirst - walked, fromLast + walked);
            const Float4 byEnds =
                Max(least, Min(fromFirst + gradient * along, least + Float4::All(points.error)));
            Max(byEnds, perMetre * Sqrt(dx * dx + dz * dz)).Store(&points.remaining[at]);
        }
    }

    void Visit(std::uint32_t face) {
        if (State().goalFaces.Contains(face)) Arrive(search_.CheapestWayTo(State().estimate.Goal()), face);
    }

private:
    PointSearch& search_;
    Vec3f goal_;
};

}  // namespace wend::detail
