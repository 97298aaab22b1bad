#pragma once

#include <array>

#include "core/memory/heap_bytes.h"
#include "navdata/meshing/convex_merge.h"
#include "search/edge_points.h"
#include "search/link_stops.h"
#include "wend/core/detail/memory.h"
#include "wend/core/detail/prefetch.h"

// The search for unequal costs and for ground that is not level. It keeps costs at points along the edges,
// both ends included, and moves them straight across faces, in space, as a Wavefront. All points of an edge
// wait in the open list as one, and are relaxed four at a time. What it finds is a corridor, whose crossings
// are then moved to their best places.
//
// Its Client is a `Ground` as described in cone_search.h, and has:
//   float Bound();  bool Wants(face);  float Priority(cost, const LinkNode&);   // as there
//   SlopePricer Slopes();
//   void Estimate(const EdgeEstimate&);                    // fills in `remaining`
//   void Visit(face);                                      // may call CheapestWayTo()
namespace wend::detail {

/// How finely a point search looks.
struct PointPlan {
    Location centre;
    /// How far the cost on one edge may be off, as a share of what a route over it costs in all.
    float error = 0;
    float leastCost = 0;  ///< No route that matters costs less than this.
    float leastGain = 0;  ///< A smaller difference in cost is rounding.
};

/// The points of a new portal, whose costs to the goal are to be estimated.
struct EdgeEstimate {
    const PointPortal& portal;
    const Edge& first;  ///< These start at its two ends.
    const Edge& last;
    std::span<const float> along;
    std::span<float> remaining;
    float error = 0;  ///< By how much an estimate may be too high.
};

class PointSearch : public EdgePoints {
public:
    /// A point's priority is its cost plus `weight` times the estimate of what remains.
    void Begin(const LiveMesh& mesh, const FaceLayer& layer, const PointPlan& plan, float weight = 1);
    /// Once the client has a bound, makes Run() go back over all points whose cost and estimate together,
    /// times `weight`, are below it. It takes them in the order of their costs, so that few are taken twice.
    template <class Client>
    void Reconsider(Client& client, float weight) {
        costWeight_ = estimateWeight_ = weight;
        isReconsidering_ = true;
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
            Radiate(client, {EndInFace(*mesh_, *layer_, start, face), face});
    }

    /// Searches until the client's bound is reached or nothing is left (true), or the steps run out.
    template <class Client>
    bool Run(Client& client, std::uint64_t& steps) {
        portalOfEdge_.Fit(layer_->edges.size());
        for (taken_ = 0; !IsOver(client) && taken_ < steps; ++taken_) {
            if (!isReconsidering_)
                plan_.leastCost = std::max(plan_.leastCost, open_.LeastKey() / estimateWeight_);
            const std::uint32_t number = open_.Pop();
            if (number % 4 == kStop) {
                LeaveStop(client, number / 4);
            } else {
                LeavePortal(client, number / 4, number % 4);
            }
        }
        Spend(steps, taken_);
        return IsOver(client);
    }

    /// During Visit(), the cheapest way to a point of the visited face by the routes now moving into it.
    PointWay CheapestWayTo(const Location& location) { return WayTo(front_, source_, Local(location)); }
    /// During Visit(), the origin that they come straight from, with its cost; else no way.
    [[nodiscard]] PointWay FromOrigin() const { return radiating_; }
    /// The same for any wavefront, which comes from the origin or portal with this reference.
    static PointWay WayTo(Wavefront& front, std::uint32_t source, Vec3f local);

    /// The parent of a stop that was walked to is a reference.
    [[nodiscard]] const LinkStops& Stops() const { return stops_; }
    /// The way to a stop that was walked to.
    [[nodiscard]] PointWay WayToStop(std::uint32_t stop) const {
        return {stops_[stop].cost, stops_[stop].parent, viaOfStop_[stop]};
    }
    [[nodiscard]] std::uint64_t StepsTaken() const { return taken_; }
    [[nodiscard]] bool SawInvalidSlope() const { return front_.SawInvalidSlope(); }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return EdgePoints::GetMemoryUsage() + HeapBytes(open_, stops_, viaOfStop_, isStopLeft_);
    }

private:
    static constexpr std::uint32_t kStop = 2;

    template <class Client>
    [[nodiscard]] bool IsOver(Client& client) const {
        return open_.LeastKey() >= (isReconsidering_ ? HUGE_VALF : client.Bound());
    }

    template <class Client>
    void Radiate(Client& client, const PointOrigin& origin) {
        front_.Enter(client.FaceCost(origin.face), client.Slopes());
        if (front_.Multiplier() == HUGE_VALF) return;
        radiating_ = {origin.cost, kOriginBit | static_cast<std::uint32_t>(origins_.size())};
        source_ = radiating_.from;
        front_.SetPoint({Local(origin.location)}, 0, origin.cost);
        origins_.push_back(origin);
        CrossFace(client, origin.face, kNone);
        radiating_ = {};
    }

    template <class Client>
    void PushStop(Client& client, std::uint32_t stop) {
        isStopLeft_.resize(stops_.All().size());
        viaOfStop_.resize(stops_.All().size());
        const float remaining = client.Priority(0.0F, stops_.Node(*mesh_, stops_[stop].node));
        const float priority = costWeight_ * stops_[stop].cost + estimateWeight_ * remaining;
        if (!isReconsidering_) {
            open_.Push(priority, 4 * stop + kStop);
        } else if (priority < client.Bound()) {
            open_.Push(stops_[stop].cost, 4 * stop + kStop);
        }
    }

    template <class Client>
    void WalkToLinks(Client& client, std::uint32_t face) {
        const auto walkTo = [&](std::uint32_t node) {
            const PointWay way = CheapestWayTo(stops_.Node(*mesh_, node).ground);
            const std::uint32_t stop = stops_.WalkTo(*mesh_, node, way.cost, way.from);
            if (stop == kNone) return stop;
            PushStop(client, stop);
            viaOfStop_[stop] = way.via;
            return stop;
        };
        mesh_->ForEachLinkNode(*layer_, face, [&](std::uint32_t node) {
            const std::uint32_t stop = walkTo(node);
            if (stop != kNone)
                stops_.WalkToExtraLanes(*mesh_, client, [&] { return ApproachOf(stop); }, walkTo);
        });
    }

    /// A wavefront does not know where its routes last turned. It is taken for one that has come straight.
    [[nodiscard]] LaneApproach ApproachOf(std::uint32_t stop) const {
        const PointWay way = WayToStop(stop);
        const std::uint32_t node = stops_[stop].node;
        const Vec2f last = (Local(mesh_->links.nodes[node].ground) - PositionOf(way)).Plan();
        const float stretch =
            IsOrigin(way.from) ? 1 : way.cost / (front_.Multiplier() * (Length(last) + kMetresPerUnit));
        return {node, way.cost, last * std::max(stretch, 1.0F), front_.Multiplier()};
    }

    template <class Client>
    void LeaveStop(Client& client, std::uint32_t index) {
        isStopLeft_[index] = true;
        if (stops_.IsOutdone(index)) return;
        stops_.TakeLinks(*mesh_, *layer_, client, index, [&](std::uint32_t stop) { PushStop(client, stop); });
        const LinkStop stop = stops_[index];
        const Location ground = stops_.Node(*mesh_, stop.node).ground;
        if (stop.link && ground)
            Radiate(client, {ground, mesh_->FaceOfTriangle(*layer_, ground.triangle), index, stop.cost});
    }

    template <class Client>
    void LeavePortal(Client& client, std::uint32_t index, std::uint32_t side) {
        PointPortal& portal = portals_[index];
        if (std::exchange(portal.queuedAt[side], HUGE_VALF) >= client.Bound()) return;
        const PointPortal::Range range = std::exchange(portal.waiting[side], {});
        source_ = index;
        front_.Enter(portal.multiplier[side], client.Slopes());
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
        if ((face.flags & Face::kHasLinks) != 0) [[unlikely]]
            WalkToLinks(client, index);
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
        for (std::size_t at = 0; at < count; ++at) {
            PointPortal& portal = portals_[entries[at] / 2];
            priorities[at] = Relax(client, portal, entries[at] % 2);
        }
        for (std::size_t at = 0; at < count; ++at) {
            if (priorities[at] < bound) Queue(entries[at] / 2, 1 - entries[at] % 2, priorities[at]);
        }
    }

    void Queue(std::uint32_t index, std::uint32_t side, float priority) {
        PointPortal& portal = portals_[index];
        const float before = portal.queuedAt[side];
        if (priority >= before) return;
        portal.queuedAt[side] = priority;
        if (!isReconsidering_) {
            open_.Push(priority, 4 * index + side);
        } else if (before == HUGE_VALF) {
            open_.Push(0.5F * (cost_[portal.first] + cost_[portal.first + portal.count - 1]),
                       4 * index + side);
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
        portal.multiplier = {multiplier, ahead};
        portal.leastMultiplier = std::min(multiplier, ahead);
        const std::uint32_t next = here.Next(edge);
        portal.line = EdgeLine::Between(CornerAt(edge), CornerAt(next));
        PlacePoints(portal);
        Estimate(client, portal, side, layer_->edges[next]);
        Prefetch(&layer_->edges[beyond.firstEdge]);
        const bool hasWayBack =
            isAlike || !client.IsRestricted() || client.CostAcross(side.neighbour, side.twin) != HUGE_VALF;
        portalOfEdge_.Set(side.twin, hasWayBack ? 2 * index + 1 : kNone);
        return portalOfEdge_.Set(edge, 2 * index);
    }

    [[gnu::always_inline]] [[nodiscard]] Vec3f CornerAt(std::uint32_t edge) const {
        const Point plan = layer_->edges[edge].from;
        return Local(plan, hasOneHeight_ ? plan_.centre.y : mesh_->HeightOf(*layer_, edge));
    }

    [[gnu::always_inline]] void PlacePoints(PointPortal& portal) {
        constexpr std::array<float, 8> kShares{0, 1.0F / 3, 2.0F / 3, 1, 1.0F / 6, 0.5F, 5.0F / 6, 1};
        MakeRoom();
        portal.first = pointCount_;
        portal.count = 4;
        // Between faces of one cost, refining the route mends most of what too few points get wrong.
        const float error = plan_.error * plan_.leastCost;
        const float dearer = std::max(portal.multiplier[0], portal.multiplier[1]);
        portal.isLong = portal.line.length * dearer > (dearer == portal.leastMultiplier ? 28 : 12) * error;
        // The price of a slope may be any number, and may jump.
        portal.isLong =
            portal.isLong || (front_.PricesSlopes() &&
                              ((layer_->faces[portal.face[0]].flags | layer_->faces[portal.face[1]].flags) &
                               Face::kSloped) != 0);
        // Each gain sends a new wave over all that lies beyond, so those well within the error are let go.
        portal.leastGain =
            std::max(plan_.leastGain,
                     std::min(10 * plan_.error * portal.leastMultiplier * portal.line.length, 0.25F * error));
        (Float4::Load(kShares.data()) * Float4::All(portal.line.length)).Store(&along_[portal.first]);
        (Float4::Load(&kShares[4]) * Float4::All(portal.line.length)).Store(&along_[portal.first + 4]);
        Float4::All(HUGE_VALF).Store(&cost_[portal.first]);
        pointCount_ += portal.isLong ? 8 : 4;
    }
    template <class Client>
    [[gnu::always_inline]] void Estimate(Client& client, const PointPortal& portal, const Edge& first,
                                         const Edge& last) {
        const std::uint32_t count = pointCount_ - portal.first;
        client.Estimate(EdgeEstimate{portal,
                                     first,
                                     last,
                                     {&along_[portal.first], count},
                                     {&remaining_[portal.first], count},
                                     0.5F * plan_.error * plan_.leastCost});
    }
    void Requeue(float bound);

    /// Moves the wavefront to the points of a portal, through its face `side`. A point has one cost for both
    /// directions, since a route that reaches it more dearly from the far side has nothing to gain here.
    /// Returns the least priority of the points that got cheaper.
    template <class Client>
    [[gnu::always_inline]] float Relax(Client& client, PointPortal& portal, std::uint32_t side) {
        if (portal.isLong) return RelaxLong(client, portal, side);
        const Wavefront::Arrivals arrivals = front_.Reach(portal.line, Float4::Load(&along_[portal.first]));
        if (AreFourEnough(portal, arrivals.cost)) [[likely]]
            return Accept(portal, side, 0, arrivals);
        portal.isLong = true;
        AddPoints(client.Slopes(), portal, {});
        Estimate(client, portal, layer_->edges[portal.edge[0]], layer_->edges[portal.edge[1]]);
        return RelaxLong(client, portal, side);
    }
    /// Judges by the second differences of the costs. They dip where routes fan out from near the edge, which
    /// the sag partly follows. They peak where two fronts meet, and a route could be traced back along the
    /// wrong one.
    [[gnu::always_inline]] [[nodiscard]] bool AreFourEnough(const PointPortal& portal,
                                                            Float4 arriving) const {
        const Float4 merged = Min(arriving, Float4::Load(&cost_[portal.first]));
        const Float4 middle = Float4::Pairs<1>(arriving, merged);
        const Float4 dip =
            (Float4::Pairs<0>(arriving, merged) - middle) + (Float4::Pairs<2>(arriving, merged) - middle);
        const Float4 error = Max(dip * Float4::All(1.0F / 3), Float4::All(0) - dip);
        return (Float4::All(plan_.error * plan_.leastCost) < error).Bits() == 0;
    }
    /// The same for a portal that first gets the points that this wavefront needs.
    template <class Client>
    [[gnu::noinline]] float RelaxLong(Client& client, PointPortal& portal, std::uint32_t side) {
        float between = HUGE_VALF;
        while (!MeasureErrors(portal, client.Bound(), between) && portal.count < kMostPointsOnEdge) {
            AddPoints(client.Slopes(), portal, std::span(errorShares_).first(portal.count - 1));
            Estimate(client, portal, layer_->edges[portal.edge[0]], layer_->edges[portal.edge[1]]);
        }
        float priority = HUGE_VALF;
        for (std::uint32_t offset = 0; offset < portal.count; offset += 4) {
            const Wavefront::Arrivals arrivals{Float4::Load(&arrivalCosts_[offset]),
                                               Float4::Load(&arrivalVias_[offset])};
            priority = std::min(priority, Accept(portal, side, offset, arrivals));
        }
        return priority != HUGE_VALF ? std::min(priority, between) : priority;
    }
    [[nodiscard]] Float4 PriorityOfStretches(const PointPortal& portal, std::uint32_t at, Float4 low,
                                             Float4 middle, Float4 high) const;
    [[nodiscard]] float PriorityOfLong(const PointPortal& portal) const;
    bool MeasureAtDips(const PointPortal& portal);
    /// Returns whether the points will do. `between` is the least priority of the places between them.
    bool MeasureErrors(const PointPortal& portal, float bound, float& between);

    [[gnu::always_inline]] float Accept(PointPortal& portal, std::uint32_t side, std::uint32_t offset,
                                        Wavefront::Arrivals arrivals) {
        const std::uint32_t at = portal.first + offset;
        const Float4 known = Float4::Load(&cost_[at]);
        const Float4 isBetter =
            arrivals.cost + Float4::All(portal.leastGain) < known * Float4::All(1 - 10 * kCostRounding);
        if (isBetter.Bits() == 0) return HUGE_VALF;
        const Float4 cost = Select(isBetter, arrivals.cost, known);
        cost.Store(&cost_[at]);
        Select(isBetter, Float4::OfBits(source_ + side * kSideBit), Float4::Load(&parent_[at]))
            .Store(&parent_[at]);
        Select(isBetter, arrivals.via, Float4::Load(&via_[at])).Store(&via_[at]);
        PointPortal::Range& waiting = portal.waiting[1 - side];
        waiting = {std::min(waiting.begin, static_cast<std::uint8_t>(offset)),
                   std::max(waiting.end, static_cast<std::uint8_t>(offset + 4))};
        // The stretch from a point that has not gained to one that has gains too.
        return Least(PriorityOf(cost, at));
    }
    [[nodiscard]] Float4 PriorityOf(Float4 cost, std::uint32_t at) const {
        return Float4::All(costWeight_) * cost + Float4::All(estimateWeight_) * Float4::Load(&remaining_[at]);
    }

    const LiveMesh* mesh_ = nullptr;
    const FaceLayer* layer_ = nullptr;
    PointPlan plan_;
    bool hasOneHeight_ = false;
    bool isReconsidering_ = false;
    float costWeight_ = 1;
    float estimateWeight_ = 1;
    std::uint64_t taken_ = 0;
    OpenList open_;
    LinkStops stops_;
    Vector<float> viaOfStop_;
    Vector<bool> isStopLeft_;
    /// What MeasureErrors() found for each point of a portal, and for the stretch after it.
    std::array<float, kMostPointsOnEdge + 4> arrivalCosts_{};
    std::array<float, kMostPointsOnEdge + 4> arrivalVias_{};
    std::array<float, kMostPointsOnEdge + 4> errorShares_{};
    Wavefront front_;
    std::uint32_t source_ = kNone;  ///< The reference of where that comes from.
    PointWay radiating_;
};

}  // namespace wend::detail
