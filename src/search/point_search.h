#pragma once

#include <array>
#include <vector>

#include "core/simd.h"
#include "mesh/face_width.h"
#include "mesh/locate.h"
#include "navdata/meshing/convex_merge.h"
#include "search/link_stops.h"
#include "wend/core/detail/prefetch.h"

// The search for unequal costs. It runs over points spaced along the edges, both ends included, with
// straight moves across faces. All points of an edge wait in the open list as one, and are relaxed four
// at a time. What it finds is a corridor, whose crossings are then slid to their best places.
//
// Its Client is a `Ground` as described in cone_search.h, and has:
//   float Bound();  bool Wants(face);  float Priority(cost, const LinkNode&);   // as there
//   void Estimate(const PointPortal&, const Edge& first, const Edge& last, span<PointBlock>);
//                       // fills in `remaining`; the two edges start at the ends of the portal
//   void Visit(face);                                      // may call CheapestWayTo()
namespace wend::detail {

inline constexpr std::array<float, 4> kLaneNumbers{0, 1, 2, 3};

/// Four points of an edge. Positions are in metres from the search's centre.
struct PointBlock {
    std::array<float, 4> x;
    std::array<float, 4> z;
    std::array<float, 4> cost;
    std::array<float, 4> remaining;
    std::array<float, 4> parent;  ///< The bits of a PointSearch reference.
    std::uint32_t portal;
};

/// An edge between two faces, seen from each. Its points run from the start of edge[0] to its end.
struct PointPortal {
    std::array<std::uint32_t, 2> edge{};
    std::array<std::uint32_t, 2> face{};
    std::array<float, 2> multiplier{};  ///< Of each face; infinite if it may not be entered from the other.
    float length = 0;
    float step = 0;             ///< From one point to the next, as a share of the edge.
    float leastMultiplier = 0;  ///< Of moving along the edge.
    std::uint32_t firstBlock = 0;
    std::uint32_t blockCount = 0;
    std::array<std::uint32_t, 2> waiting{};  ///< For each face, the blocks that have yet to move into it.
    std::array<float, 2> queuedAt{HUGE_VALF, HUGE_VALF};
};

/// Where a route starts, or leaves a link.
struct PointOrigin {
    Location location;
    std::uint32_t face = kNone;
    std::uint32_t stop = kNone;
};

/// A route's cost to some point, and a reference to the point or origin that it last passed.
struct PointWay {
    float cost = HUGE_VALF;
    std::uint32_t from = kNone;
};

/// A route's crossing of an edge.
struct PointCrossing {
    std::uint32_t face = kNone;  ///< The face that it came through.
    std::uint32_t edge = kNone;  ///< Of that face.
    float along = 0;
    std::uint32_t from = kNone;  ///< A reference to what it passed before.
};

class PointSearch {
public:
    /// Points are spaced so that a step along an edge costs about `spacing`, with 4 to 64 on each edge.
    /// Between two narrow faces there are also about `pointsPerWidth` in the width of the wider, since a
    /// route across a run of them would otherwise have too few directions to choose from.
    void Begin(const LiveMesh& mesh, const FaceLayer& layer, Point centre, float spacing,
               float pointsPerWidth = 0) {
        blocksPerWidth_ = 0.25F * pointsPerWidth;
        mesh_ = &mesh;
        layer_ = &layer;
        centre_ = centre;
        blocksPerCost_ = 0.25F / spacing;
        portals_.clear();
        blockCount_ = 0;
        origins_.clear();
        portalOfEdge_.Clear();
        open_.Clear();
        stops_.Begin();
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

    /// During Visit(), the cheapest way to a point of the visited face from the points now moving into it.
    [[nodiscard]] PointWay CheapestWayTo(Point p) const {
        PointWay way;
        const Vec2f to = Local(p);
        for (const Sources& sources : std::span(sources_).first(sourceCount_)) {
            for (std::uint32_t lane = 0; lane < 4; ++lane) {
                const Vec2f from{Least(sources.x[lane]), Least(sources.z[lane])};
                const float cost = Least(sources.cost[lane]) + multiplier_ * Length(to - from);
                if (cost < way.cost) way = {cost, sources.first + lane};
            }
        }
        return way;
    }

    static bool IsOrigin(std::uint32_t reference) { return (reference & kOriginBit) != 0; }
    [[nodiscard]] const PointOrigin& Origin(std::uint32_t reference) const {
        return origins_[reference & kIndexBits];
    }
    [[nodiscard]] PointCrossing Crossing(std::uint32_t reference) const {
        const std::uint32_t point = reference & kIndexBits;
        const PointBlock& block = blocks_[point / 4];
        const PointPortal& portal = portals_[block.portal];
        const auto parent = std::bit_cast<std::uint32_t>(block.parent[point % 4]);
        const std::uint32_t side = parent / kSideBit;
        const float along =
            static_cast<float>(point - 4 * portal.firstBlock) / static_cast<float>(4 * portal.blockCount - 1);
        return {portal.face[side], portal.edge[side], side == 0 ? along : 1 - along, parent % kSideBit};
    }

    [[nodiscard]] Vec2f Local(Point p) const { return ToMetres(p - centre_); }
    [[nodiscard]] std::span<const PointPortal> Portals() const { return portals_; }
    [[nodiscard]] std::span<const PointBlock> BlocksOf(const PointPortal& portal) const {
        return {&blocks_[portal.firstBlock], portal.blockCount};
    }
    /// The portal on an edge, or null if the search has not come to it.
    [[nodiscard]] const PointPortal* PortalAt(std::uint32_t edge) const {
        const std::uint32_t* entry = portalOfEdge_.Find(edge);
        return entry != nullptr && *entry != kNone ? &portals_[*entry / 2] : nullptr;
    }
    /// The parent of a stop that was walked to is a reference.
    [[nodiscard]] const LinkStops& Stops() const { return stops_; }
    [[nodiscard]] std::uint64_t StepsTaken() const { return taken_; }

private:
    static constexpr std::uint32_t kStop = 2;
    static constexpr std::uint32_t kMostBlocks = 16;
    /// In a parent: the point was reached through its portal's second face.
    static constexpr std::uint32_t kSideBit = 1U << 31;
    static constexpr std::uint32_t kOriginBit = 1U << 29;
    static constexpr std::uint32_t kIndexBits = kOriginBit - 1;

    /// Four points that are moving across a face. Those that are not there have an infinite cost.
    struct Sources {
        /// Each number is in all lanes, ready to meet four other points.
        std::array<Float4, 4> x;
        std::array<Float4, 4> z;
        std::array<Float4, 4> cost;
        std::uint32_t first;  ///< The reference of the first. The others follow.

        void Set(const PointBlock& block, std::uint32_t reference) {
            const auto spread = [](std::array<Float4, 4>& to, const std::array<float, 4>& from) {
                to = {Float4::All(from[0]), Float4::All(from[1]), Float4::All(from[2]), Float4::All(from[3])};
            };
            spread(x, block.x);
            spread(z, block.z);
            spread(cost, block.cost);
            first = reference;
        }
    };

    template <class Client>
    void Radiate(Client& client, const PointOrigin& origin, float cost) {
        multiplier_ = client.FaceCost(origin.face);
        if (multiplier_ == HUGE_VALF) return;
        const Vec2f at = Local(origin.location.plan);
        sources_[0].Set({{at.x}, {at.z}, {cost, HUGE_VALF, HUGE_VALF, HUGE_VALF}},
                        kOriginBit | static_cast<std::uint32_t>(origins_.size()));
        sourceCount_ = 1;
        origins_.push_back(origin);
        CrossFace(client, origin.face, kNone);
    }

    template <class Client>
    void PushStop(Client& client, std::uint32_t stop) {
        if (stop == kNone) return;
        open_.Push(client.Priority(stops_[stop].cost, mesh_->links.nodes[stops_[stop].node]),
                   4 * stop + kStop);
    }

    template <class Client>
    void LeaveStop(Client& client, std::uint32_t index) {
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
        sourceCount_ = 0;
        for (unsigned waiting = std::exchange(portal.waiting[side], 0); waiting != 0;
             waiting &= waiting - 1) {
            const std::uint32_t number =
                portal.firstBlock + static_cast<std::uint32_t>(std::countr_zero(waiting));
            sources_[sourceCount_++].Set(blocks_[number], 4 * number);
        }
        if (sourceCount_ == 0) return;
        multiplier_ = portal.multiplier[side];
        // Running along the edge and turning back pays only if this side is the cheaper.
        const bool mayTurnBack = portal.multiplier[1 - side] > multiplier_;
        CrossFace(client, portal.face[side], mayTurnBack ? kNone : portal.edge[side]);
    }

    template <class Client>
    void CrossFace(Client& client, std::uint32_t index, std::uint32_t skipped) {
        const Face& face = layer_->faces[index];
        const std::span<const Edge> sides(&layer_->edges[face.firstEdge], face.EndEdge() - face.firstEdge);
        client.Visit(index);
        mesh_->ForEachLinkNode(*layer_, index, [&](std::uint32_t node) {
            const PointWay way = CheapestWayTo(mesh_->links.nodes[node].ground.plan);
            PushStop(client, stops_.WalkTo(*mesh_, node, way.cost, way.from));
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
        for (std::size_t at = 0; at < count; ++at)
            priorities[at] = Relax(portals_[entries[at] / 2], entries[at] % 2, bound);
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
        const Face& beyond = layer_->faces[side.neighbour];
        client.Read(beyond);
        const bool isAlike = beyond.surface == layer_->faces[face].surface && !mesh_->IsTriangles(*layer_);
        const float ahead = isAlike ? multiplier_ : client.CostAcross(face, edge);
        const bool isPointless = (beyond.flags & Face::kPlainDeadEnd) != 0 &&
                                 beyond.IsDeadEndBehind(side.twin) && ahead >= multiplier_ &&
                                 !client.Wants(side.neighbour);
        if (ahead == HUGE_VALF || isPointless) return portalOfEdge_.Set(edge, kNone);

        const auto index = static_cast<std::uint32_t>(portals_.size());
        PointPortal& portal = portals_.emplace_back();
        portal.edge = {edge, side.twin};
        portal.face = {face, side.neighbour};
        portal.multiplier = {
            isAlike || !client.IsRestricted() ? multiplier_ : client.CostAcross(side.neighbour, side.twin),
            ahead};
        portal.leastMultiplier = std::min(multiplier_, ahead);
        const Edge& next = layer_->edges[layer_->faces[face].Next(edge)];
        const float byWidth = blocksPerWidth_ / GreaterWidth(layer_->faces[face], beyond);
        PlacePoints(portal, index, side, next, std::max(multiplier_, ahead) * blocksPerCost_, byWidth);
        client.Estimate(portal, side, next, {&blocks_[portal.firstBlock], portal.blockCount});
        Prefetch(&layer_->edges[beyond.firstEdge]);
        portalOfEdge_.Set(side.twin, portal.multiplier[0] != HUGE_VALF ? 2 * index + 1 : kNone);
        return portalOfEdge_.Set(edge, 2 * index);
    }

    void PlacePoints(PointPortal& portal, std::uint32_t index, const Edge& first, const Edge& last,
                     float blocksPerMetre, float blocksPerMetreByWidth) {
        const Vec2f from = Local(first.from);
        const Vec2f along = ToMetres(last.from - first.from);
        portal.length = Length(along);
        portal.firstBlock = blockCount_;
        portal.blockCount = 1;
        float step = 1.0F / 3;
        constexpr float kMostByWidth = 5;
        const float byWidth = std::min(portal.length * blocksPerMetreByWidth, kMostByWidth);
        if (const float more = std::max(portal.length * blocksPerMetre, byWidth); more >= 1) [[unlikely]] {
            portal.blockCount += static_cast<std::uint32_t>(std::min(more, kMostBlocks - 1.0F));
            step = 1 / static_cast<float>(4 * portal.blockCount - 1);
        }
        portal.step = step;
        blockCount_ += portal.blockCount;
        if (blocks_.size() < blockCount_) blocks_.resize(std::size_t{2} * blockCount_);

        Float4 lanes = Float4::Load(kLaneNumbers.data());
        for (PointBlock& block : std::span(&blocks_[portal.firstBlock], portal.blockCount)) {
            const Float4 share = lanes * Float4::All(step);
            (Float4::All(from.x) + Float4::All(along.x) * share).Store(block.x.data());
            (Float4::All(from.z) + Float4::All(along.z) * share).Store(block.z.data());
            Float4::All(HUGE_VALF).Store(block.cost.data());
            block.portal = index;
            lanes = lanes + Float4::All(4);
        }
    }

    /// The cheapest ways to four points from four sources, and the sources that give them.
    struct Arrivals {
        Float4 cost;
        Float4 parent;
    };
    [[gnu::always_inline]] static Arrivals Reach(const Sources& sources, Float4 x, Float4 z,
                                                 Float4 multiplier, std::uint32_t side) {
        const auto costFrom = [&](std::uint32_t lane) {
            const Float4 dx = x - sources.x[lane];
            const Float4 dz = z - sources.z[lane];
            return sources.cost[lane] + multiplier * Sqrt(dx * dx + dz * dz);
        };
        const std::array<Float4, 4> costs{costFrom(0), costFrom(1), costFrom(2), costFrom(3)};
        const Float4 low = Min(costs[0], costs[1]);
        const Float4 high = Min(costs[2], costs[3]);
        const Float4 isHigh = high < low;
        const Float4 isOdd = Select(isHigh, costs[3] < costs[2], costs[1] < costs[0]);
        const Float4 lane = (isHigh & Float4::OfBits(2)) | (isOdd & Float4::OfBits(1));
        return {Min(low, high), Float4::OfBits(sources.first + side * kSideBit) | lane};
    }

    /// Moves the sources to the points of a portal, through its face `side`. A point has one cost for both
    /// directions, since a route that reaches it more dearly from the far side has nothing to gain here.
    /// Returns the least priority of the points that got cheaper.
    float Relax(PointPortal& portal, std::uint32_t side, float bound) {
        const Float4 multiplier = Float4::All(multiplier_);
        const Float4 never = Float4::All(HUGE_VALF);
        Float4 priorities = never;
        std::uint32_t improved = 0;
        for (std::uint32_t offset = 0; offset < portal.blockCount; ++offset) {
            PointBlock& block = blocks_[portal.firstBlock + offset];
            const Float4 x = Float4::Load(block.x.data());
            const Float4 z = Float4::Load(block.z.data());
            const Float4 known = Float4::Load(block.cost.data());
            Arrivals best = Reach(sources_[0], x, z, multiplier, side);
            for (const Sources& sources : std::span(sources_).subspan(1, sourceCount_ - 1)) {
                const Arrivals next = Reach(sources, x, z, multiplier, side);
                best = {Min(next.cost, best.cost), Select(next.cost < best.cost, next.parent, best.parent)};
            }
            const Float4 isBetter = best.cost < known * Float4::All(1 - kCostRounding);
            Select(isBetter, best.cost, known).Store(block.cost.data());
            Select(isBetter, best.parent, Float4::Load(block.parent.data())).Store(block.parent.data());
            const Float4 priority = Select(isBetter, best.cost + Float4::Load(block.remaining.data()), never);
            priorities = Min(priorities, priority);
            improved |= ((priority < Float4::All(bound)).Bits() != 0 ? 1U : 0U) << offset;
        }
        portal.waiting[1 - side] |= improved;
        return Least(priorities);
    }

    const LiveMesh* mesh_ = nullptr;
    const FaceLayer* layer_ = nullptr;
    Point centre_;
    float blocksPerCost_ = 0;
    float blocksPerWidth_ = 0;
    std::uint64_t taken_ = 0;
    std::vector<PointPortal> portals_;
    std::vector<PointBlock> blocks_;
    std::uint32_t blockCount_ = 0;
    std::vector<PointOrigin> origins_;
    StampedArray<std::uint32_t> portalOfEdge_;  ///< Twice the portal, plus which of its sides the edge is.
    OpenList open_;
    LinkStops stops_;

    /// The points that are moving across a face, and its multiplier.
    std::array<Sources, kMostBlocks> sources_{};
    std::uint32_t sourceCount_ = 0;
    float multiplier_ = 1;
};

}  // namespace wend::detail
