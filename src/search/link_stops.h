#pragma once

#include "core/memory/heap_bytes.h"
#include "core/search_support.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A route that has come to a link node, on foot or by a link.
struct LinkStop {
    std::uint32_t node = 0;
    float cost = 0;                ///< Of the whole route so far.
    std::uint32_t parent = kNone;  ///< After a link, the stop before it. Else the search's own reference.
    LinkId link;                   ///< Null if it came on foot.
    float linkCost = 0;
    const NavTag* tag = nullptr;  ///< What it stands on: the ground's tag, or in the air the link's.
    std::uint32_t state = 0;      ///< kNone on an extra lane, which only one route comes to.
};

/// How a route comes to a node on foot.
struct LaneApproach {
    std::uint32_t node = 0;
    float cost = 0;
    Vec2f arrival;  ///< To the node from where the route seems to come straight, in metres.
    float multiplier = 1;
};

/// A lane of a wide link that only one search has, in the direction of that search.
struct ExtraLane {
    LinkId link;
    float cost = 0;
    std::uint32_t besideEnd = 0;  ///< The far node of the lane beside it.
    float sidestep = 0;           ///< The cost of walking from there to its own end. May be infinite.
};

/// The part of a search that is off the mesh. Its `Ground` is as described in cone_search.h.
class LinkStops {
public:
    void Begin() {
        stops_.clear();
        least_.Clear();
        lanes_.clear();
        laneEnds_.clear();
    }
    /// A node of the mesh, or an end of an extra lane.
    [[nodiscard]] const LinkNode& Node(const LiveMesh& mesh, std::uint32_t node) const {
        return node < kFirstLaneEnd ? mesh.links.nodes[node] : laneEnds_[node - kFirstLaneEnd];
    }
    [[nodiscard]] const LinkStop& operator[](std::uint32_t stop) const { return stops_[stop]; }
    [[nodiscard]] const Vector<LinkStop>& All() const { return stops_; }
    [[nodiscard]] bool IsOutdone(std::uint32_t stop) const {
        return stops_[stop].state != kNone && *least_.Find(stops_[stop].state) < stops_[stop].cost;
    }

    /// Of the routes so far to a node of the mesh that is on the ground.
    [[nodiscard]] float LeastCostAt(std::uint32_t node) const {
        const float* least = least_.FindIfFits(std::size_t{3} * node);
        return least != nullptr ? *least : HUGE_VALF;
    }

    /// Records a walk to a node. Returns the new stop, or kNone if a route as cheap is known.
    std::uint32_t WalkTo(const LiveMesh& mesh, std::uint32_t node, float cost, std::uint32_t parent) {
        const NavTag& tag = mesh.TagOf(mesh.triangles.faces[Node(mesh, node).ground.triangle]);
        if (node >= kFirstLaneEnd)
            return cost != HUGE_VALF ? Add({node, cost, parent, {}, 0, &tag, kNone}) : kNone;
        return Offer({node, cost, parent, {}, 0, &tag, 3 * node});
    }

    /// Lets a client that has AddLanes() add some beside a node, and calls `walkTo(node)` for the start of
    /// each. `approach()` gives the LaneApproach.
    template <class Client, class Approach, class Walk>
    void WalkToExtraLanes(const LiveMesh& mesh, Client& client, const Approach& approach,
                          const Walk& walkTo) {
        if constexpr (requires { client.AddLanes(*this, approach()); }) {
            if (mesh.links.wide.empty()) return;
            auto end = static_cast<std::uint32_t>(laneEnds_.size());
            client.AddLanes(*this, approach());
            for (; end < laneEnds_.size(); end += 2) walkTo(kFirstLaneEnd + end);
        }
    }
    /// The policy must allow the lane and its two ends, and `start` be on the face that is being crossed.
    void AddLane(const ExtraLane& lane, const Location& start, const Location& end) {
        lanes_.push_back(lane);
        for (const Location& ground : {start, end}) laneEnds_.push_back({ground.Position(), ground});
    }

    /// Takes each allowed link from a stop, and calls `reach(stop)` for the new stops.
    template <class Ground, class Reach>
    void TakeLinks(const LiveMesh& mesh, const FaceLayer& layer, Ground& ground, std::uint32_t from,
                   const Reach& reach) {
        const LinkStop here = stops_[from];
        if (here.node >= kFirstLaneEnd) {
            if (const std::uint32_t stop = here.link ? kNone : TakeExtraLane(from); stop != kNone)
                reach(stop);
            return;
        }
        const LinkNode& node = mesh.links.nodes[here.node];
        for (const LinkArc& arc : node.arcs) {
            const float multiplier = ground.LinkCost(here.node, arc);
            if (multiplier == HUGE_VALF || !ground.MayEnter(*here.tag, *arc.tag, node.position)) continue;
            const float linkCost = arc.cost * multiplier;
            // In the air the link that led there still matters, since it decides the next transition.
            LinkStop next{arc.to,
                          here.cost + linkCost,
                          from,
                          arc.id,
                          linkCost,
                          arc.tag,
                          3 * arc.id.index + (here.node < arc.to ? 1 : 2)};
            if (const LinkNode& end = mesh.links.nodes[arc.to]; end.ground) {
                const std::uint32_t face = mesh.FaceOfTriangle(layer, end.ground.triangle);
                next.tag = &mesh.TagOf(layer.faces[face]);
                next.state = 3 * arc.to;
                if (ground.FaceCost(face) == HUGE_VALF || !ground.MayEnter(*arc.tag, *next.tag, end.position))
                    continue;
            }
            if (const std::uint32_t stop = Offer(next); stop != kNone) reach(stop);
        }
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(stops_, least_, lanes_, laneEnds_); }

private:
    static constexpr std::uint32_t kFirstLaneEnd = 1U << 31U;

    std::uint32_t TakeExtraLane(std::uint32_t from) {
        const LinkStop& here = stops_[from];
        const ExtraLane& lane = lanes_[(here.node - kFirstLaneEnd) / 2];
        const float cost = here.cost + lane.cost;
        if (LeastCostAt(lane.besideEnd) + lane.sidestep <= cost) return kNone;
        return Add({here.node + 1, cost, from, lane.link, lane.cost, nullptr, kNone});
    }
    std::uint32_t Offer(const LinkStop& stop) {
        least_.Fit(std::size_t{stop.state} + 1);
        float& least = least_.Get(stop.state, HUGE_VALF);
        if (stop.cost >= least * (1 - kCostRounding)) return kNone;
        least = stop.cost;
        return Add(stop);
    }
    std::uint32_t Add(const LinkStop& stop) {
        stops_.push_back(stop);
        return static_cast<std::uint32_t>(stops_.size() - 1);
    }

    Vector<LinkStop> stops_;
    StampedArray<float> least_;
    Vector<ExtraLane> lanes_;
    Vector<LinkNode> laneEnds_;  ///< Two for each lane, and without arcs.
};

}  // namespace wend::detail
