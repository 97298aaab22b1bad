#include "routing/regions/region_route.h"
#include "wend/core/detail/memory.h"

#include <algorithm>

namespace wend::detail {

RegionRoute::Outcome RegionRoute::Trace(const Rules& rules, RegionSearch& search, const Location& start,
                                        const Location& goal) {
    rules_ = &rules;
    search_ = &search;
    stretches_.clear();
    walk_.Begin(rules);
    if (!search.Unpack(way_)) return Outcome::Lost;
    const Vector<LinkNode>& nodes = Live(*rules.mesh).links.nodes;
    bool keepsRules = true;
    Location end = goal;
    for (auto last = way_.begin();;) {
        const auto first = std::find_if(last, way_.end(),
                                        [](const Waypoint& waypoint) { return waypoint.graph == nullptr; });
        std::reverse(last, first);
        Stretch stretch{.start = start, .end = end, .firstCrossing = walk_.Crossings().size()};
        if (first != way_.end()) {
            stretch.stop = first->leaf;
            stretch.start = nodes[search.Stops()[stretch.stop].node].ground;
        }
        if (!TraceStretch({last, first}, stretch)) return Outcome::Lost;
        stretch.crossingCount = walk_.Crossings().size() - stretch.firstCrossing;
        keepsRules = Price(stretch) && keepsRules;
        stretches_.push_back(stretch);
        if (first == way_.end()) return keepsRules ? Outcome::Traced : Outcome::BreaksRules;
        std::uint32_t stop = stretch.stop;
        while (search.Stops()[stop].link) stop = search.Stops()[stop].parent;
        end = nodes[search.Stops()[stop].node].ground;
        last = first + 1;
    }
}

LeafView RegionRoute::ViewOf(const Waypoint& waypoint) const {
    return {&Live(*rules_->mesh), &rules_->Layer(), &search_->Map()[waypoint.leaf], waypoint.graph};
}

bool RegionRoute::TraceStretch(std::span<const Waypoint> way, Stretch& stretch) {
    if (way.empty()) return false;
    // The walk would wait for each of these in turn.
    for (const Waypoint& waypoint : way) {
        const LeafView leaf = ViewOf(waypoint);
        const std::uint8_t tile = waypoint.graph->nodes[waypoint.node].tile;
        Prefetch(&waypoint.graph->sides[waypoint.graph->tiles[tile].firstSide]);
        Prefetch(&leaf.layer->edges[leaf.layer->faces[leaf.FaceOf(tile)].firstEdge]);
        Prefetch(leaf.leaf->portals.data());
    }
    const std::array own{rules_->FaceOf(stretch.start.triangle), rules_->FaceOf(stretch.end.triangle)};
    const auto facesAt = [&](std::size_t end, bool isOfRoute) {
        const FaceList& faces = search_->FacesOfEnd(end);
        return isOfRoute ? std::span(faces.data(), faces.size()) : std::span(own).subspan(end, 1);
    };
    stretch.firstFace = walk_.SetOut(ViewOf(way.front()), search_->Map(), stretch.start,
                                     facesAt(0, stretch.stop == kNone), way.front().node);
    if (stretch.firstFace == kNone) return false;
    for (std::size_t index = 1; index < way.size(); ++index) {
        const Waypoint& last = way[index - 1];
        const Waypoint& next = way[index];
        const bool hasMoved =
            next.leaf == last.leaf
                ? walk_.GoTo(next.node)
                : last.point != kNoByte && walk_.GoThrough(walk_.Leaf().leaf->PortalOf(last.point),
                                                           ViewOf(next), search_->Map(), next.node);
        if (!hasMoved) return false;
    }
    if (!walk_.GoTo(stretch.end, facesAt(1, stretches_.empty()))) return false;
    stretch.start = EndInFace(*rules_->mesh, rules_->Layer(), stretch.start, stretch.firstFace);
    stretch.end = EndInFace(*rules_->mesh, rules_->Layer(), stretch.end, walk_.FaceHere());
    return true;
}

bool RegionRoute::Price(const Stretch& stretch) {
    const FaceLayer& layer = rules_->Layer();
    std::uint32_t face = stretch.firstFace;
    float multiplier = rules_->FaceCost(face);
    bool keepsRules = IsUsable(multiplier);
    if (!keepsRules) search_->Open(*rules_, face);
    for (EdgeCrossing& crossing : std::span(walk_.Crossings()).subspan(stretch.firstCrossing)) {
        const std::uint32_t beyond = layer.edges[crossing.edge].neighbour;
        if (rules_->IsPerTriangle() || layer.faces[face].surface != layer.faces[beyond].surface) {
            multiplier = rules_->CostAcross(face, crossing.edge);
            if (!IsUsable(multiplier)) {
                keepsRules = false;
                search_->Open(*rules_, face);
                search_->Open(*rules_, beyond);
            }
        }
        crossing.multiplier = multiplier;
        face = beyond;
    }
    return keepsRules;
}

void RegionRoute::Refine(const Rules& rules, const LinkStops& stops, CorridorRefiner& refiner,
                         float tolerance, Route& route) const {
    route.assign(1, {stretches_.front().end});
    for (const Stretch& stretch : stretches_) {
        refiner.Append(rules, stretch.start, stretch.firstFace,
                       walk_.Crossings().subspan(stretch.firstCrossing, stretch.crossingCount), tolerance,
                       route);
        if (stretch.stop != kNone) TraceLinksBack(Live(*rules.mesh), stops, stretch.stop, route);
    }
    std::ranges::reverse(route);
}

}  // namespace wend::detail
