#pragma once

#include <array>
#include <optional>
#include <vector>

#include "navdata/meshing/convex_merge.h"
#include "search/edge_points.h"
#include "search/link_stops.h"
#include "wend/core/detail/prefetch.h"

// The search for unequal costs and for ground that is not level. It keeps costs at points along the edges, both
// ends included, and moves them straight across faces, in space, as a Wavefront. All points of an edge wait in
// the open list as one, and are relaxed four at a time. What it finds is a corridor, whose crossings are then
// moved to their best places.
//
// Its Client is a `Ground` as described in cone_search.h, and has:
//   float Bound();  bool Wants(face);  float Priority(cost, const LinkNode&);   // as there
//   const Rules* SlopeRules();                             // null unless slopes have a price
//   void Estimate(const EdgeEstimate&);                    // fills in `remaining`
//   void Visit(face);                                      // may call CheapestWayTo()
namespace wend::detail {

/// How finely a point search looks.
struct PointPlan {
    Location centre;
    std::optional<Location> goal;
    /// How far the cost on one edge may be off, as a share of what a route over it costs in all.
    float error = 0;
    float leastCost = 0;      ///< No route that matters costs less than this.
    float leastPerMetre = 0;  ///< Nor less than this for each metre; it may be zero.
};

/// The points of a new portal, whose costs to the goal are to be estimated.
struct EdgeEstimate {
    const PointPortal& portal;
    const Edge& first;  ///< These start at its two ends.
    const Edge& last;
    std::span<const float> along;
    std::span<float> remaining;
};

class PointSearch : public EdgePoints {
public:
    /// A point's priority is its cost plus `weight` times the estimate of what remains.
    void Begin(const LiveMesh& mesh, const FaceLayer& layer, const PointPlan& plan, float weight = 1);
    /// Makes a point's priority `weight` times the sum of its cost and its estimate, so that Run() may have more
    /// to do.
    template <class Client>
    void Reweigh(Client& client, float weight) {
        costWeight_ = estimateWeight_ = weight;
        Requeue(client.Bound());
        for (std::uint32_t stop = 0; stop < stops_.All().size(); ++stop) {
            if (!isStopLeft_[stop]) PushStop(client, stop);
        }
    }

    /// Starts a route on the allowed ones of `faces`, which touch `start`. It may be called again.
    template <class Client>
    void AddStart(Client& client, const Location& start, const FaceList& faces) {
        portalOfEdge_.Fit(layer_->edges.size());
        for (const std::uint32_t face : faces)
            Radiate(client, {EndInFace(*mesh_, *layer_, start, face), face, kNone}, 0);
    }

    /// Searches until the client's bound is reached or nothing is left (true), or the steps run out.
    template <class Client>
    bool Run(Client& client, std::uint64_t& steps) {
        portalOfEdge_.Fit(layer_->edges.size());
        for (taken_ = 0; open_.LeastKey() < client.Bound() && taken_ < steps; ++taken_) {
            plan_.leastCost = std::max(plan_.leastCost, open_.LeastKey() / estimateWeight_);
            const std::uint32_t number = open_.Pop();
            if (number % 4 == kStop) {
                LeaveStop(client, number / 4);
            } else {
                LeavePortal(client, number / 4, number % 4);
            }
        }
        Spend(steps, taken_);
        return open_.LeastKey() >= client.Bound();
    }

    /// During Visit(), the cheapest way to a point of the visited face by the routes now moving into it.
    PointWay CheapestWayTo(const Location& location) { return WayTo(front_, Local(location)); }
    /// During Visit(), the origin that they come straight from, with its cost; else no way.
    [[nodiscard]] PointWay FromOrigin() const { return radiating_; }
    static PointWay WayTo(Wavefront& front, Vec3f local);

    /// The parent of a stop that was walked to is a reference.
    [[nodiscard]] const LinkStops& Stops() const { return stops_; }
    /// The way to a stop that was walked to.
    [[nodiscard]] PointWay WayToStop(std::uint32_t stop) const {
        return {stops_[stop].cost, stops_[stop].parent, viaOfStop_[stop]};
    }
    [[nodiscard]] std::uint64_t StepsTaken() const { return taken_; }
    [[nodiscard]] bool SawInvalidSlope() const { return front_.SawInvalidSlope(); }

private:
    static constexpr std::uint32_t kStop = 2;

    template <class Client>
    void Radiate(Client& client, const PointOrigin& origin, float cost) {
        front_.Enter(client.FaceCost(origin.face), client.SlopeRules());
        if (front_.Multiplier() == HUGE_VALF) return;
        radiating_ = {cost, kOriginBit | static_cast<std::uint32_t>(origins_.size())};
        front_.SetPoint(Local(origin.location), cost, radiating_.from);
        origins_.push_back(origin);
        CrossFace(client, origin.face, kNone);
        radiating_ = {};
    }

    template <class Client>
    void PushStop(Client& client, std::uint32_t stop) {
        isStopLeft_.resize(stops_.All().size());
        viaOfStop_.resize(stops_.All().size());
        const float remaining = client.Priority(0.0F, mesh_->links.nodes[stops_[stop].node]);
        open_.Push(costWeight_ * stops_[stop].cost + estimateWeight_ * remaining, 4 * stop + kStop);
    }

    template <class Client>
    void LeaveStop(Client& client, std::uint32_t index) {
        isStopLeft_[index] = true;
        if (stops_.IsOutdone(index)) return;
        stops_.TakeLinks(*mesh_, *layer_, client, index, [&](std::uint32_t stop) { PushStop(client, stop); });
        const LinkStop stop = stops_[index];
        const Location& ground = mesh_->links.nodes[stop.node].ground;
        if (stop.link && ground)
            Radiate(client, {ground, mesh_->FaceOfTriangle(*layer_, ground.triangle), index}, stop.cost);
    }

    template <class Client>
    void LeavePortal(Client& client, std::uint32_t index, std::uint32_t side) {
        PointPortal& portal = portals_[index];
        portal.queuedAt[side] = HUGE_VALF;
        const PointPortal::Range range = std::exchange(portal.waiting[side], {});
        if (range.end == 0) return;
        front_.Enter(portal.multiplier[side], client.SlopeRules());
        Gather(portal, portal.first + std::max<std::uint32_t>(range.begin, 1) - 1,
               portal.first + std::min<std::uint32_t>(range.end + 1, portal.count), front_);
        // Running along the edge and turning back pays only if this side is the cheaper.
        const bool mayTurnBack = portal.multiplier[1 - side] > portal.multiplier[side];
        CrossFace(client, portal.face[side], mayTurnBack ? kNone : portal.edge[side]);
    }

    template <class Client>
    void CrossFace(Client& client, std::uint32_t index, std::uint32_t skipped) {
        const Face& face = layer_->faces[index];
        const std::span<const Edge> sides(&layer_->edges[face.firstEdge], face.EndEdge() - face.firstEdge);
        client.Visit(index);
        mesh_->ForEachLinkNode(*layer_, index, [&](std::uint32_t node) {
            const PointWay way = CheapestWayTo(mesh_->links.nodes[node].ground);
            const std::uint32_t stop = stops_.WalkTo(*mesh_, node, way.cost, way.from);
            if (stop == kNone) return;
            PushStop(client, stop);
            viaOfStop_[stop] = way.via;
        });
        // Each stage is a long chain of arithmetic for one edge. Run for all edges in turn, with no branch on
        // a result between them, the chains overlap.
        std::array<std::uint32_t, kMostPolygonEdges> entries;  // NOLINT(*-member-init): written before read.
        std::array<float, kMostPolygonEdges> priorities;       // NOLINT(*-member-init)
        std::uint32_t open = 0;
        for (std::uint32_t side = 0; side < sides.size(); ++side)
            open |= (sides[side].IsWall() || face.firstEdge + side == skipped ? 0U : 1U) << side;
        std::size_t count = 0;
        for (; open != 0; open &= open - 1) {
            const std::uint32_t edge = face.firstEdge + static_cast<std::uint32_t>(std::countr_zero(open));
            const std::uint32_t* known = portalOfEdge_.Find(edge);
            entries[count] = known != nullptr ? *known : Discover(client, index, edge);
            count += entries[count] != kNone ? 1 : 0;
        }
        const float bound = client.Bound();
        for (std::size_t at = 0; at < count; ++at) priorities[at] = Relax(portals_[entries[at] / 2], entries[at] % 2);
        for (std::size_t at = 0; at < count; ++at) {
            const std::uint32_t ahead = 1 - entries[at] % 2;
            float& queuedAt = portals_[entries[at] / 2].queuedAt[ahead];
            if (priorities[at] >= std::min(bound, queuedAt)) continue;
            queuedAt = priorities[at];
            open_.Push(queuedAt, 4 * (entries[at] / 2) + ahead);
        }
    }

    /// Returns twice the new portal's number, or kNone if the edge is not worth crossing from this side.
    template <class Client>
    std::uint32_t Discover(Client& client, std::uint32_t face, std::uint32_t edge) {
        const Edge& side = layer_->edges[edge];
        const Face& here = layer_->faces[face];
        const Face& beyond = layer_->faces[side.neighbour];
        client.Read(beyond);
        const float multiplier = front_.Multiplier();
        const bool isAlike = beyond.surface == here.surface && !mesh_->IsTriangles(*layer_);
        const float ahead = isAlike ? multiplier : client.CostAcross(face, edge);
        const bool isPointless = (beyond.flags & Face::kPlainDeadEnd) != 0 &&
                                 beyond.IsDeadEndBehind(side.twin) && ahead >= multiplier &&
                                 !client.Wants(side.neighbour);
        if (ahead == HUGE_VALF || isPointless) return portalOfEdge_.Set(edge, kNone);

        const auto index = static_cast<std::uint32_t>(portals_.size());
        PointPortal& portal = portals_.emplace_back();
        portal.edge = {edge, side.twin};
        portal.face = {face, side.neighbour};
        portal.multiplier = {
            isAlike || !client.IsRestricted() ? multiplier : client.CostAcross(side.neighbour, side.twin), ahead};
        portal.leastMultiplier = std::min(multiplier, ahead);
        const std::uint32_t next = here.Next(edge);
        portal.line = EdgeLine::Between(CornerAt(edge), CornerAt(next));
        PlacePoints(portal, index, std::max(multiplier, ahead));
        client.Estimate(EdgeEstimate{portal, side, layer_->edges[next], {&along_[portal.first], portal.count},
                                     {&remaining_[portal.first], portal.count}});
        Prefetch(&layer_->edges[beyond.firstEdge]);
        portalOfEdge_.Set(side.twin, portal.multiplier[0] != HUGE_VALF ? 2 * index + 1 : kNone);
        return portalOfEdge_.Set(edge, 2 * index);
    }

    [[nodiscard]] Vec3f CornerAt(std::uint32_t edge) const {
        const Point plan = layer_->edges[edge].from;
        return Local(plan, hasOneHeight_ ? plan_.centre.y : mesh_->HeightOf(*layer_, edge));
    }

    void PlacePoints(PointPortal& portal, std::uint32_t index, float multiplier) {
        constexpr std::array<float, 4> kThirds{0, 1.0F / 3, 2.0F / 3, 1};
        MakeRoom();
        portal.first = pointCount_;
        portal.count = 4;
        if (portal.line.length * multiplier <= TUNE(SHORT, 24) * plan_.error * plan_.leastCost) {
            (Float4::Load(kThirds.data()) * Float4::All(portal.line.length)).Store(&along_[portal.first]);
        } else {
            portal.count = PlaceManyPoints(portal, multiplier);
        }
        for (; pointCount_ < portal.first + portal.count; pointCount_ += 4) {
            Float4::All(HUGE_VALF).Store(&cost_[pointCount_]);
            portalOfBlock_[pointCount_ / 4] = index;
        }
    }
    std::uint32_t PlaceManyPoints(const PointPortal& portal, float multiplier);
    void Requeue(float bound);

    /// Moves the wavefront to the points of a portal, through its face `side`. A point has one cost for both
    /// directions, since a route that reaches it more dearly from the far side has nothing to gain here.
    /// Returns the least priority of the points that got cheaper.
    float Relax(PointPortal& portal, std::uint32_t side) {
        const Float4 never = Float4::All(HUGE_VALF);
        // Each gain sends a new wave over all that lies beyond, so those within the error are let go.
        const Float4 leastGain = Float4::All(plan_.error * std::min(TUNE(GAIN, 2) * portal.leastMultiplier * portal.line.length, TUNE(GAINCAP, 0.25) * plan_.leastCost));
        Float4 priorities = never;
        PointPortal::Range& waiting = portal.waiting[1 - side];
        for (std::uint32_t offset = 0; offset < portal.count; offset += 4) {
            const std::uint32_t at = portal.first + offset;
            const Wavefront::Arrivals best = front_.Reach(Positions4::Along(portal.line, Float4::Load(&along_[at])));
            const Float4 known = Float4::Load(&cost_[at]);
            const Float4 isBetter = best.cost + leastGain < known * Float4::All(1 - kCostRounding);
            const Float4 parent = best.parent | Float4::OfBits(side * kSideBit);
            Select(isBetter, best.cost, known).Store(&cost_[at]);
            Select(isBetter, parent, Float4::Load(&parent_[at])).Store(&parent_[at]);
            Select(isBetter, best.via, Float4::Load(&via_[at])).Store(&via_[at]);
            priorities = Min(priorities, Select(isBetter, PriorityOf(best.cost, at), never));
            const bool hasGained = isBetter.Bits() != 0;
            waiting.begin = std::min(waiting.begin, static_cast<std::uint8_t>(hasGained ? offset : UINT8_MAX));
            waiting.end = std::max(waiting.end, static_cast<std::uint8_t>(hasGained ? offset + 4 : 0));
        }
        return Least(priorities);
    }
    [[nodiscard]] Float4 PriorityOf(Float4 cost, std::uint32_t at) const {
        return Float4::All(costWeight_) * cost + Float4::All(estimateWeight_) * Float4::Load(&remaining_[at]);
    }

    const LiveMesh* mesh_ = nullptr;
    const FaceLayer* layer_ = nullptr;
    PointPlan plan_;
    bool hasOneHeight_ = false;
    float costWeight_ = 1;
    float estimateWeight_ = 1;
    std::uint64_t taken_ = 0;
    OpenList open_;
    LinkStops stops_;
    std::vector<float> viaOfStop_;
    std::vector<bool> isStopLeft_;
    std::vector<Vec3f> foci_;
    Wavefront front_;
    PointWay radiating_;
};

}  // namespace wend::detail
