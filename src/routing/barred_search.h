#pragma once

#include "core/memory/heap_bytes.h"
#include "routing/estimates/goal_estimate.h"
#include "routing/refining/barrier_set.h"
#include "routing/refining/corridor_refiner.h"
#include "routing/refining/route_finisher.h"
#include "wend/core/detail/memory.h"
#include "wend/query/path_result.h"

namespace wend::detail {

/// A search between two allowed locations that walks across no barrier.
///
/// A barrier cuts faces and edges in two, which tables, cones and wavefronts cannot express. So this is plain
/// A* over single points on the edges and round the posts, with a step for each point, and it tests every
/// move between them.
class BarredSearch {
public:
    void Begin(const Rules& rules, const Upkeep& upkeep, std::span<const Barrier> barriers,
               const Location& start, const Location& goal, float tolerance);
    /// Returns Found, Unreachable, InvalidCost, or NotDone if the steps ran out.
    PathResult Run(const Rules& rules, ReadLog& log, std::uint64_t& steps);
    /// After Found.
    [[nodiscard]] const Route& GetRoute() const { return route_; }
    [[nodiscard]] const BarrierSet& GetBarriers() const { return barriers_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(barriers_, guidance_, estimate_, nodes_, nodesOfEdge_, bypassesOfFace_, open_,
                         stops_, shares_, walk_, pins_, crossings_, refiner_, finisher_, piece_, route_);
    }

private:
    /// A point at which a route enters a face: over an edge, at the start, or from a link. Or a bypass.
    struct Node {
        Location at;  ///< On an edge it has no triangle.
        std::uint32_t face = kNone;
        EdgeCrossing entry;  ///< It has the face's multiplier, even if it has no edge.
        float cost = HUGE_VALF;
        float remaining = -1;          ///< Negative until it has been estimated.
        std::uint32_t parent = kNone;  ///< None at the start and after a link.
        std::uint32_t stop = kNone;    ///< The stop of the link that led here.
        bool isLeft = false;
    };
    struct NodeRange {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    void AddOrigins(PolicyGround& ground, const Location& at, const FaceList& faces, std::uint32_t stop);
    NodeRange NodesBeyond(PolicyGround& ground, std::uint32_t face, std::uint32_t edge);
    NodeRange BypassesIn(const Rules& rules, std::uint32_t face, float multiplier);
    void Relax(const Rules& rules, std::uint32_t from, NodeRange targets);
    void PushNode(const Rules& rules, std::uint32_t index);
    void PushStop(const Rules& rules, std::uint32_t stop);
    void LeaveNode(PolicyGround& ground, std::uint32_t index);
    void LeaveStop(PolicyGround& ground, std::uint32_t stop);
    float CostOfGoingOn(const Rules& rules, const Node& from, const Location& to);

    void Trace(const Rules& rules);
    void AppendWalkBackwards(const Rules& rules);
    void RefinePiece(const Rules& rules, std::span<const std::uint32_t> nodes);

    Location start_;
    Location goal_;
    float tolerance_ = 0;
    bool hasBegun_ = false;
    bool sawInvalidCost_ = false;
    float bestCost_ = HUGE_VALF;
    std::uint32_t bestNode_ = kNone;

    BarrierSet barriers_;
    Guidance guidance_;
    GoalEstimate estimate_;
    FaceList goalFaces_;
    Vector<Node> nodes_;
    StampedArray<NodeRange> nodesOfEdge_;
    StampedArray<NodeRange> bypassesOfFace_;
    OpenList open_;  ///< Of twice a node's number, or twice a stop's and one.
    LinkStops stops_;
    Vector<double> shares_;

    Vector<std::uint32_t> walk_;  ///< The nodes of the route between two links.
    Vector<std::size_t> pins_;
    Vector<EdgeCrossing> crossings_;
    CorridorRefiner refiner_;
    RouteFinisher finisher_;
    Route piece_;
    Route route_;
};

}  // namespace wend::detail
