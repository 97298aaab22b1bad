#pragma once

#include "search/link_stops.h"

namespace wend::detail {

/// Calls `visit(stop)` for the cheapest way to each node on the ground that one can get to from `node`
/// without touching the ground in between. Its `Ground` is as described in cone_search.h.
template <class Ground, class Visit>
void ForEachLanding(const LiveMesh& mesh, const FaceLayer& layer, Ground& ground, LinkStops& stops,
                    std::uint32_t node, const Visit& visit) {
    stops.Begin();
    stops.WalkTo(mesh, node, 0, kNone);
    const auto hasLanded = [&](std::uint32_t stop) {
        return stop != 0 && mesh.links.nodes[stops[stop].node].ground;
    };
    for (std::uint32_t stop = 0; stop < stops.All().size(); ++stop) {
        if (!hasLanded(stop) && !stops.IsOutdone(stop))
            stops.TakeLinks(mesh, layer, ground, stop, [](std::uint32_t) {});
    }
    for (std::uint32_t stop = 0; stop < stops.All().size(); ++stop) {
        if (hasLanded(stop) && !stops.IsOutdone(stop)) visit(stop);
    }
}

}  // namespace wend::detail
