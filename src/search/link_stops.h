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
    std::uint32_t state = 0;
};

/// The part of a search that is off the mesh. Its `Ground` is as described in cone_search.h.
class LinkStops {
public:
    void Begin() {
        stops_.clear();
        least_.Clear();
    }
    [[nodiscard]] const LinkStop& operator[](std::uint32_t stop) const { return stops_[stop]; }
    [[nodiscard]] const Vector<LinkStop>& All() const { return stops_; }
    [[nodiscard]] bool IsOutdone(std::uint32_t stop) const {
        return *least_.Find(stops_[stop].state) < stops_[stop].cost;
    }

    /// Records a walk to a node. Returns the new stop, or kNone if a route as cheap is known.
    std::uint32_t WalkTo(const LiveMesh& mesh, std::uint32_t node, float cost, std::uint32_t parent) {
        const NavTag& tag = mesh.TagOf(mesh.triangles.faces[mesh.links.nodes[node].ground.triangle]);
        return Offer({node, cost, parent, {}, 0, &tag, 3 * node});
    }

    /// Takes each allowed link from a stop, and calls `reach(stop)` for the new stops.
    template <class Ground, class Reach>
    void TakeLinks(const LiveMesh& mesh, const FaceLayer& layer, Ground& ground, std::uint32_t from,
                   const Reach& reach) {
        const LinkStop here = stops_[from];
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
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(stops_, least_); }

private:
    std::uint32_t Offer(const LinkStop& stop) {
        least_.Fit(std::size_t{stop.state} + 1);
        float& least = least_.Get(stop.state, HUGE_VALF);
        if (stop.cost >= least * (1 - kCostRounding)) return kNone;
        least = stop.cost;
        stops_.push_back(stop);
        return static_cast<std::uint32_t>(stops_.size() - 1);
    }

    Vector<LinkStop> stops_;
    StampedArray<float> least_;
};

}  // namespace wend::detail
