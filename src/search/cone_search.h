#pragma once

#include "core/memory/heap_bytes.h"
#include "mesh/fan.h"
#include "mesh/locate.h"
#include "search/link_stops.h"
#include "search/plan_length.h"
#include "wend/core/detail/memory.h"

// The exact any-angle search for ground of one cost. A node is a cone: what a root (a start, a corner or
// the end of a link) sees through an edge. Its bounds pass through vertices, so every test is exact.
// The idea is that of Polyanya (Cui, Harabor and Grastien, 2017).
//
// A Client steers it. Like the point search's, it is a `Ground`, whose multipliers are usable or infinite:
//   float FaceCost(face);  float CostAcross(face, edge);  float LinkCost(node, arc);
//   bool MayEnter(fromTag, toTag, at);  void Read(const Face&);   // told of each face that is looked at
//   bool IsRestricted();                                          // false if only walls ever block
// and it says where the search is going:
//   float Bound();                       // the search ends once no priority is below this
//   bool Wants(face);                    // whether a dead end is worth entering
//   float Priority(cost, const Edge&);   // of a route to the vertex that an edge starts at
//   float Priority(cost, const LinkNode&);
//   float Priority(const ConeOnEdge&);
//   void Visit(const ConeView&);         // called for each face that a cone enters
//   void AddLanes(LinkStops&, const LaneApproach&);   // optional: for lanes of wide links between their
//   nodes
namespace wend::detail {

/// Where a route starts or turns.
struct ConeRoot {
    Point at;
    float cost = 0;
    std::uint32_t parent = kNone;    ///< The root before a corner.
    std::uint32_t stop = kNone;      ///< The stop that a root at the end of a link comes from.
    std::uint32_t triangle = kNone;  ///< Under a root that is no corner.
    Spoke corner;
    bool hidesRight = false;
};

/// What a root sees of one face. The bounds are directions, and both are zero if it sees all of it.
struct ConeView {
    std::uint32_t root = 0;
    std::uint32_t face = 0;
    Point origin;
    float cost = 0;  ///< At the origin.
    Point left;
    Point right;

    [[nodiscard]] bool Sees(Point p) const {
        return Cross(right, p - origin) >= 0 && Cross(left, p - origin) <= 0;
    }
    /// The same for a point that may lie `slack` lattice units beside the view.
    [[nodiscard]] bool Sees(Point p, double slack) const {
        const auto isWithin = [&](std::int64_t side, Point bound) {
            return side >= 0 || static_cast<double>(-side) <= slack * Norm(bound);
        };
        return isWithin(Cross(right, p - origin), right) && isWithin(Cross(p - origin, left), left);
    }
};

/// The part of an edge that a root sees.
struct ConeOnEdge {
    Point origin;
    float cost = 0;
    const Edge* right = nullptr;  ///< Starts at the edge's right end.
    const Edge* left = nullptr;   ///< Starts at its left end.
    float first = 0;              ///< From 0 at the right end to 1 at the left.
    float last = 1;
};

class ConeSearch {
public:
    /// `multiplier` is that of all allowed ground, and `weight` what the client multiplies estimates by.
    void Begin(const LiveMesh& mesh, const FaceLayer& layer, float multiplier, float weight = 1) {
        deferral_ = weight - 1;
        mesh_ = &mesh;
        layer_ = &layer;
        costPerUnit_ = multiplier * kMetresPerUnit;
        asksEveryEdge_ = mesh.IsTriangles(layer);
        paused_.root = kNone;
        roots_.clear();
        cones_.clear();
        open_.Clear();
        cornerCosts_.Clear();
        sectorCosts_.Clear();
        stops_.Begin();
    }

    /// Starts a route on the allowed ones of `faces`, which touch `start`. It may be called again.
    template <class Client>
    void AddStart(Client& client, const Location& start, const FaceList& faces) {
        Resume();
        for (const std::uint32_t face : faces) {
            if (client.FaceCost(face) == HUGE_VALF) continue;
            const std::uint32_t triangle = EndInFace(*mesh_, *layer_, start, face).triangle;
            Radiate(client, ViewOf(AddRoot({.at = start.plan, .triangle = triangle}), face));
        }
    }

    /// Searches until the client's bound is reached or nothing is left (true), or the steps run out.
    template <class Client>
    bool Run(Client& client, std::uint64_t& steps) {
        Resume();
        taken_ = 0;
        allowed_ = steps;
        if (paused_.root != kNone) {
            ++taken_;
            Follow(client, std::exchange(paused_, {kNone}));
        }
        while (open_.LeastKey() < client.Bound() && taken_ < steps) {
            const std::uint32_t number = open_.Pop();
            ++taken_;
            if (number % 4 == kCone) {
                Follow(client, cones_[number / 4]);
            } else if (number % 4 == kCorner) {
                TurnCorner(client, number / 4);
            } else {
                LeaveStop(client, number / 4);
            }
        }
        Spend(steps, taken_);
        return paused_.root == kNone && open_.LeastKey() >= client.Bound();
    }

    /// Whether the view takes in a point that counts as in its face, and so may lie just outside that.
    [[nodiscard]] bool Reaches(const ConeView& view, Point p) const {
        return view.Sees(p) || (!Holds(*layer_, view.face, p) && view.Sees(p, 1.0));
    }
    [[nodiscard]] float CostTo(const ConeView& view, Point p) const {
        return view.cost + costPerUnit_ * NormF(p - view.origin);
    }
    [[nodiscard]] const ConeRoot& Root(std::uint32_t root) const { return roots_[root]; }
    /// The parent of a stop that was walked to is a root.
    [[nodiscard]] const LinkStops& Stops() const { return stops_; }
    /// The steps that the last Run() took, which may be a few more than it was given.
    [[nodiscard]] std::uint64_t StepsTaken() const { return taken_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(roots_, cones_, open_, cornerCosts_, sectorCosts_, stops_);
    }

private:
    static constexpr std::uint32_t kCone = 0;
    static constexpr std::uint32_t kCorner = 1;
    static constexpr std::uint32_t kStop = 2;

    struct Cone {
        std::uint32_t root;
        std::uint32_t face;
        std::uint32_t entry;  ///< The edge of `face` that it comes in by.
        Point left;
        Point right;
    };

    /// An edge that a cone goes on through, and the next edge of the same face.
    struct Opening {
        std::uint32_t edge;
        std::uint32_t next;
    };

    void Resume() { cornerCosts_.Fit(mesh_->vertices.size()); }

    std::uint32_t AddRoot(const ConeRoot& root) {
        roots_.push_back(root);
        return static_cast<std::uint32_t>(roots_.size() - 1);
    }
    [[nodiscard]] ConeView ViewOf(std::uint32_t root, std::uint32_t face) const {
        return {root, face, roots_[root].at, roots_[root].cost, {}, {}};
    }

    template <class Client>
    bool IsOpen(Client& client, std::uint32_t face, std::uint32_t edge) const {
        const Edge& side = layer_->edges[edge];
        if (side.IsWall()) return false;
        const Face& beyond = layer_->faces[side.neighbour];
        client.Read(beyond);
        if (beyond.surface == layer_->faces[face].surface && !asksEveryEdge_) return true;
        return client.CostAcross(face, edge) != HUGE_VALF;
    }

    template <class Client>
    bool IsWorthCrossing(Client& client, std::uint32_t face, std::uint32_t edge) const {
        const Edge& side = layer_->edges[edge];
        if (side.IsWall()) return false;
        if (layer_->faces[side.neighbour].IsDeadEndBehind(side.twin) && !client.Wants(side.neighbour))
            return false;
        return IsOpen(client, face, edge);
    }

    template <class Client>
    void Enter(Client& client, const ConeView& view) {
        client.Visit(view);
        if ((layer_->faces[view.face].flags & Face::kHasLinks) != 0) [[unlikely]]
            WalkToLinks(client, view);
    }

    template <class Client>
    void WalkToLinks(Client& client, const ConeView& view) {
        const auto walkTo = [&](std::uint32_t node) {
            const Point at = stops_.Node(*mesh_, node).ground.plan;
            if (!Reaches(view, at)) return kNone;
            const std::uint32_t stop = stops_.WalkTo(*mesh_, node, CostTo(view, at), view.root);
            PushStop(client, stop);
            return stop;
        };
        mesh_->ForEachLinkNode(*layer_, view.face, [&](std::uint32_t node) {
            const Point at = mesh_->links.nodes[node].ground.plan;
            const auto approach = [&] {
                return LaneApproach{node, CostTo(view, at), ToMetres(at - view.origin),
                                    costPerUnit_ / kMetresPerUnit};
            };
            // A root that is close by may see the best lane, and neither of those beside it.
            constexpr auto kCloseBy = static_cast<std::int64_t>(2 * kUnitsPerMetre);
            if (walkTo(node) != kNone || Dot(at - view.origin, at - view.origin) < kCloseBy * kCloseBy)
                stops_.WalkToExtraLanes(*mesh_, client, approach, walkTo);
        });
    }

    template <class Client>
    void PushStop(Client& client, std::uint32_t stop) {
        if (stop == kNone) return;
        open_.Push(client.Priority(stops_[stop].cost, stops_.Node(*mesh_, stops_[stop].node)),
                   4 * stop + kStop);
    }

    template <class Client>
    void LeaveStop(Client& client, std::uint32_t index) {
        if (stops_.IsOutdone(index)) return;
        stops_.TakeLinks(*mesh_, *layer_, client, index, [&](std::uint32_t stop) { PushStop(client, stop); });
        const LinkStop stop = stops_[index];
        const Location ground = stops_.Node(*mesh_, stop.node).ground;
        if (!stop.link || !ground) return;
        const std::uint32_t root =
            AddRoot({.at = ground.plan, .cost = stop.cost, .stop = index, .triangle = ground.triangle});
        const std::uint32_t landing = mesh_->FaceOfTriangle(*layer_, ground.triangle);
        for (const std::uint32_t face : FacesOpenFrom(*layer_, client, landing, ground.plan)) {
            Radiate(client, ViewOf(root, face));
        }
    }

    /// The cone through `edge` of the viewed face, cut down to the view.
    [[nodiscard]] Cone Narrow(const ConeView& view, Opening opening) const {
        const Edge& side = layer_->edges[opening.edge];
        const Point right = side.from - view.origin;
        const Point left = layer_->edges[opening.next].from - view.origin;
        return {view.root, side.neighbour, side.twin, Cross(view.left, left) > 0 ? view.left : left,
                Cross(view.right, right) < 0 ? view.right : right};
    }

    template <class Client>
    float PriorityOf(Client& client, const ConeView& view, Opening opening) const {
        ConeOnEdge part{view.origin, view.cost, &layer_->edges[opening.edge], &layer_->edges[opening.next]};
        const Point right = part.right->from - view.origin;
        const Point left = part.left->from - view.origin;
        if (const std::int64_t side = Cross(view.right, right); side < 0) {
            part.first = static_cast<float>(side) / static_cast<float>(side - Cross(view.right, left));
        }
        if (const std::int64_t side = Cross(view.left, left); side > 0) {
            part.last = 1 - static_cast<float>(side) / static_cast<float>(side - Cross(view.left, right));
        }
        return client.Priority(part);
    }

    void PushCone(float priority, const Cone& cone) {
        open_.Push(priority, 4 * static_cast<std::uint32_t>(cones_.size()) + kCone);
        cones_.push_back(cone);
    }

    /// Sends cones from a root in a face, or on its rim, through the edges in view. At most one bound
    /// of the view is set.
    template <class Client>
    void Radiate(Client& client, const ConeView& view) {
        ++taken_;
        Enter(client, view);
        const Face& face = layer_->faces[view.face];
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            if (layer_->edges[edge].IsWall()) continue;
            const Opening opening{edge, face.Next(edge)};
            const Point right = layer_->edges[edge].from - view.origin;
            const Point left = layer_->edges[opening.next].from - view.origin;
            if (Cross(right, left) <= 0) {
                // An edge that is seen end-on hides what is beyond it behind its nearer end. So does one that
                // is seen from behind, by a start that rounding has put just outside a sliver.
                if (Dot(right, left) <= 0) continue;
                const bool isRightNearer = Dot(right, right) < Dot(left, left);
                OfferCorner(client, view, isRightNearer ? edge : opening.next, isRightNearer);
                continue;
            }
            if (view.left != Point{} && Cross(view.left, right) >= 0) continue;
            if (view.right != Point{} && Cross(view.right, left) <= 0) continue;
            if (!IsWorthCrossing(client, view.face, edge)) continue;
            const float priority = PriorityOf(client, view, opening);
            if (priority < client.Bound()) PushCone(priority, Narrow(view, opening));
        }
    }

    /// Carries a cone on for as long as it need not wait its turn in the open list.
    template <class Client>
    void Follow(Client& client, Cone cone) {
        const Edge* const edges = layer_->edges.data();
        ConeView view = ViewOf(cone.root, cone.face);
        for (;; ++taken_) {
            view.face = cone.face;
            view.left = cone.left;
            view.right = cone.right;
            Enter(client, view);
            const Face& face = layer_->faces[cone.face];

            Opening opening = PassRightBound(client, view, face, cone.entry);
            Opening chosen{kNone, kNone};
            float least = -1;
            for (;; opening = {opening.next, face.Next(opening.next)}) {
                if (IsWorthCrossing(client, cone.face, opening.edge))
                    Choose(client, view, opening, chosen, least);
                if (Cross(cone.left, edges[opening.next].from - view.origin) >= 0) break;
            }
            PassLeftBound(client, view, face, cone.entry, opening.next);

            if (chosen.edge == kNone || least >= client.Bound()) return;
            cone = Narrow(view, chosen);
            if (least > open_.LeastKey()) {
                PushCone(least, cone);
                return;
            }
            if (taken_ >= allowed_) [[unlikely]] {
                paused_ = cone;
                return;
            }
        }
    }

    /// Offers the corners on the view's right bound, and returns the first edge in view.
    template <class Client>
    Opening PassRightBound(Client& client, const ConeView& view, const Face& face, std::uint32_t entry) {
        const Edge* const edges = layer_->edges.data();
        Opening opening{face.Next(entry), face.Next(face.Next(entry))};
        for (std::int64_t side = Cross(view.right, edges[opening.edge].from - view.origin);;) {
            const std::int64_t ahead = Cross(view.right, edges[opening.next].from - view.origin);
            if (ahead > 0) return opening;
            if (side == 0 && (ahead < 0 || !edges[opening.edge].IsWall()))
                OfferCorner(client, view, opening.edge, true);
            side = ahead;
            opening = {opening.next, face.Next(opening.next)};
        }
    }

    /// Offers the corners on the view's left bound, from the entry back to the last edge in view.
    template <class Client>
    void PassLeftBound(Client& client, const ConeView& view, const Face& face, std::uint32_t corner,
                       std::uint32_t last) {
        const Edge* const edges = layer_->edges.data();
        while (corner != last && Cross(view.left, edges[corner].from - view.origin) == 0) {
            const std::uint32_t before = face.Previous(corner);
            const bool hides =
                !edges[before].IsWall() || Cross(view.left, edges[before].from - view.origin) > 0;
            if (hides) OfferCorner(client, view, corner, false);
            corner = before;
        }
    }

    /// Keeps the most promising opening, and queues the others. A lone one needs no priority.
    template <class Client>
    void Choose(Client& client, const ConeView& view, Opening opening, Opening& chosen, float& least) {
        if (chosen.edge == kNone) {
            chosen = opening;
            return;
        }
        if (least < 0) least = PriorityOf(client, view, chosen);
        float priority = PriorityOf(client, view, opening);
        if (priority < least) {
            std::swap(priority, least);
            std::swap(opening, chosen);
        }
        if (priority < client.Bound()) PushCone(priority, Narrow(view, opening));
    }

    /// Where the least cost of coming to a corner is kept, negated once the corner has been turned; null if
    /// nothing blocks the way around it. Where the policy may divide the fan, each run of one surface has its
    /// own.
    template <class Client>
    float* CornerCost(Client& client, Spoke corner) {
        const std::uint32_t vertex = layer_->edges[corner.edge].vertex;
        const std::uint8_t flags = mesh_->vertices[vertex].flags;
        if (!client.IsRestricted() || ((flags & Vertex::kOnBorder) == 0 && !asksEveryEdge_)) {
            return (flags & Vertex::kOnWall) != 0 ? &cornerCosts_.Get(vertex, HUGE_VALF) : nullptr;
        }
        bool isBlocked = (flags & Vertex::kOnWall) != 0;
        if (!isBlocked) {
            ForEachSpoke(*layer_, corner, [&](Spoke spoke) {
                isBlocked = isBlocked || !IsOpen(client, spoke.face, spoke.edge) ||
                            !IsOpen(client, spoke.face, LeftEdge(*layer_, spoke));
            });
        }
        if (!isBlocked) return nullptr;
        const std::uint32_t surface = layer_->faces[corner.face].surface;
        for (Spoke next = TurnLeft(*layer_, corner);
             !asksEveryEdge_ && next && layer_->faces[next.face].surface == surface;
             next = TurnLeft(*layer_, next)) {
            corner = next;
        }
        sectorCosts_.Fit(layer_->edges.size());
        return &sectorCosts_.Get(corner.edge, HUGE_VALF);
    }

    /// The vertex at the start of `edge` is on a bound of the view, with ground hidden behind it.
    template <class Client>
    void OfferCorner(Client& client, const ConeView& view, std::uint32_t edge, bool hidesRight) {
        float* const least = CornerCost(client, {view.face, edge});
        if (least == nullptr) return;
        const Edge& corner = layer_->edges[edge];
        const float cost = CostTo(view, corner.from);
        if (cost >= std::fabs(*least) * (1 - kCostRounding)) return;
        *least = std::copysign(cost, *least);
        // Weighted estimates reach corners in the wrong order, and each small gain would send a new wave over
        // all that lies beyond. Weighting the cost too holds that back for as long as the bound allows.
        const float priority = client.Priority(cost, corner) + (std::signbit(*least) ? deferral_ * cost : 0);
        if (priority >= client.Bound()) return;
        const std::uint32_t root =
            AddRoot({corner.from, cost, view.root, kNone, kNone, {view.face, edge}, hidesRight});
        open_.Push(priority, 4 * root + kCorner);
    }

    /// Fans out from a corner over what it hid from its parent.
    template <class Client>
    void TurnCorner(Client& client, std::uint32_t index) {
        const ConeRoot root = roots_[index];
        float* const least = CornerCost(client, root.corner);
        if (least == nullptr || std::fabs(*least) < root.cost) return;
        *least = -root.cost;
        ConeView view = ViewOf(index, root.corner.face);
        (root.hidesRight ? view.left : view.right) = root.at - roots_[root.parent].at;
        for (Spoke spoke = root.corner;;) {
            Radiate(client, view);
            if (!IsWorthCrossing(client, spoke.face, root.hidesRight ? spoke.edge : LeftEdge(*layer_, spoke)))
                return;
            spoke = root.hidesRight ? TurnRight(*layer_, spoke) : TurnLeft(*layer_, spoke);
            if (spoke.edge == root.corner.edge) return;
            view = ViewOf(index, spoke.face);
        }
    }

    const LiveMesh* mesh_ = nullptr;
    const FaceLayer* layer_ = nullptr;
    float costPerUnit_ = 0;
    float deferral_ = 0;
    bool asksEveryEdge_ = false;
    std::uint64_t taken_ = 0;
    std::uint64_t allowed_ = 0;
    /// A cone that ran out of steps goes on outside the heap, so slicing does not change the order.
    Cone paused_{kNone};
    Vector<ConeRoot> roots_;
    Vector<Cone> cones_;
    OpenList open_;
    StampedArray<float> cornerCosts_;  ///< By vertex.
    StampedArray<float> sectorCosts_;  ///< By the last edge of a run of one surface around a vertex.
    LinkStops stops_;
};

}  // namespace wend::detail
