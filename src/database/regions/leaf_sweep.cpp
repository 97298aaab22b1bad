#include "database/regions/leaf_sweep.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "search/plan_length.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

bool IsBetween(Point right, Point way, Point left) {
    return (Cross(right, way) | Cross(way, left)) >= 0;
}

}  // namespace

void LeafSweep::Begin(const LeafView& leaf, Point origin, float y, bool isReversed) {
    leaf_ = leaf;
    nodes_ = leaf.graph->nodes.data();
    sides_ = leaf.graph->sides.data();
    tiles_ = leaf.graph->tiles.data();
    edges_ = leaf.layer->edges.data();
    faces_ = leaf.layer->faces.data();
    origin_ = origin;
    y_ = y;
    ownEdges_ = {kNone, kNone};
    isReversed_ = isReversed;
    isLevel_ = leaf.leaf->isLevel;
    viewCount_ = 0;
    bends_.clear();
    sightingCount_ = 0;
}

inline LeafSweep::View& LeafSweep::AddView() {
    if (viewCount_ == views_.size()) [[unlikely]]
        views_.resize(2 * views_.size() + 64);
    return views_[viewCount_++];
}

void LeafSweep::StandOn(std::uint8_t tile, std::uint32_t face) {
    if (tiles_[tile].multiplier != HUGE_VALF) AddView() = {.face = face, .tile = tile, .isWhole = true};
}

void LeafSweep::BeginAt(const LeafView& leaf, std::uint8_t node, std::uint8_t tile) {
    const LeafGraph::Node& place = leaf.graph->nodes[node];
    Begin(leaf, place.at, place.y);
    if (place.side != kNoByte) {
        const std::uint32_t edge = leaf.layer->faces[leaf.FaceOf(place.tile)].firstEdge + place.side;
        ownEdges_ = {edge, leaf.layer->edges[edge].twin};
    }
    StandOn(tile, leaf.FaceOf(tile));
}

bool LeafSweep::Touches(std::uint32_t edge, Point right, Point left) const {
    return (Cross(right, left) == 0 && Dot(right, left) <= 0) || edge == ownEdges_[0] || edge == ownEdges_[1];
}

inline bool LeafSweep::IsWorthALook(std::uint32_t edge, const LeafGraph::Side& side) const {
    if (!IsOpen(side)) return false;
    const std::uint32_t mouth = tiles_[side.beyond].mouth;
    if (mouth == kNoByte || !skipsPockets_) return true;
    const Edge& live = edges_[edge];
    return faces_[live.neighbour].firstEdge + mouth != live.twin;
}

void LeafSweep::StepOver(std::uint32_t view, std::uint32_t edge, std::uint8_t tile) {
    if (std::ranges::any_of(std::span(views_).first(viewCount_),
                            [&](const View& other) { return other.tile == tile && other.isWhole; }))
        return;
    const Edge& side = edges_[edge];
    AddView() = {.face = side.neighbour, .entry = side.twin, .before = view, .tile = tile, .isWhole = true};
}

[[gnu::always_inline]] inline void LeafSweep::LookThrough(std::uint32_t view, std::uint32_t edge,
                                                          const LeafGraph::Side& side, Point right,
                                                          Point left) {
    const Edge& live = edges_[edge];
    std::uint32_t bend = views_[view].bend;
    if (side.bends) {
        const Point start = live.from - origin_;
        const Point rail = edges_[live.twin].from - live.from;
        const float y = isLevel_ ? y_ : leaf_.mesh->HeightOf(*leaf_.layer, edge);
        const float rise = isLevel_ ? 0 : leaf_.mesh->HeightOf(*leaf_.layer, live.twin) - y;
        bends_.push_back({start, rail, static_cast<float>(Cross(start, rail)), y, rise,
                          tiles_[views_[view].tile].multiplier, bend});
        bend = static_cast<std::uint32_t>(bends_.size() - 1);
    }
    AddView() = {live.neighbour, live.twin, right, left, view, bend, side.beyond, false};
}

float LeafSweep::CostTo(const View& view, Point at, float y) const {
    const Point way = at - origin_;
    if (!isLevel_) return CostOnSlopes(view, way, y);
    float multiplier = tiles_[view.tile].multiplier;
    float mean = 0;
    float end = 1;
    for (std::uint32_t index = view.bend; index != kNone; index = bends_[index].before) {
        const Bend& bend = bends_[index];
        const float share =
            std::min(end, bend.reach / std::max(1.0F, static_cast<float>(Cross(way, bend.rail))));
        mean += (std::exchange(end, share) - share) * std::exchange(multiplier, bend.multiplier);
    }
    return (mean + end * multiplier) * MetresOf(way);
}

float LeafSweep::CostOnSlopes(const View& view, Point way, float y) const {
    const float metres = MetresOf(way);
    const auto lengthOf = [&](float share, float rise) {
        return Sqrt(share * metres * share * metres + rise * rise);
    };
    float multiplier = tiles_[view.tile].multiplier;
    float cost = 0;
    float end = 1;
    for (std::uint32_t index = view.bend; index != kNone; index = bends_[index].before) {
        const Bend& bend = bends_[index];
        const float scale = 1 / std::max(1.0F, static_cast<float>(Cross(way, bend.rail)));
        const float share = std::min(end, bend.reach * scale);
        const float height =
            bend.y + bend.rise * std::clamp(static_cast<float>(Cross(bend.right, way)) * scale, 0.0F, 1.0F);
        cost += std::exchange(multiplier, bend.multiplier) *
                lengthOf(std::exchange(end, share) - share, std::exchange(y, height) - height);
    }
    return cost + multiplier * lengthOf(end, y - y_);
}

inline void LeafSweep::See(const View& view, std::uint8_t node) {
    const LeafGraph::Node& place = nodes_[node];
    const float cost = isLevel_ && view.bend == kNone
                           ? tiles_[view.tile].multiplier * MetresOf(place.at - origin_)
                           : CostTo(view, place.at, place.y);
    const std::uint8_t known = placeOfNode_[node];
    if (known < sightingCount_ && sightings_[known].node == node) {
        sightings_[known].cost = std::min(sightings_[known].cost, cost);
    } else {
        placeOfNode_[node] = static_cast<std::uint8_t>(sightingCount_);
        sightings_[sightingCount_++] = {node, cost};
    }
}

void LeafSweep::SeeWhole(std::uint32_t index) {
    const View view = views_[index];
    const Face& face = faces_[view.face];
    const LeafGraph::Side* side = &sides_[tiles_[view.tile].firstSide];
    for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge, ++side) {
        if (side->corner != kNoByte) See(view, side->corner);
        for (std::uint8_t point = 0; point < side->pointCount; ++point) See(view, side->firstPoint + point);
        if (!IsWorthALook(edge, *side)) continue;
        const Point right = edges_[edge].from - origin_;
        const Point left = edges_[face.Next(edge)].from - origin_;
        if (Touches(edge, right, left)) {
            StepOver(index, edge, side->beyond);
        } else if (Cross(right, left) > 0) {
            LookThrough(index, edge, *side, right, left);
        }
    }
}

[[gnu::always_inline]] inline void LeafSweep::SeePointsOf(const View& view, LeafGraph::Side side) {
    for (std::uint32_t point = side.firstPoint, end = point + side.pointCount; point < end; ++point) {
        if (IsBetween(view.right, nodes_[point].at - origin_, view.left))
            See(view, static_cast<std::uint8_t>(point));
    }
}

/// The ends of the edge that it enters by, and the points on that, were seen from the tile before.
[[gnu::always_inline]] inline void LeafSweep::SeeCone(std::uint32_t index) {
    const View view = views_[index];
    const Point origin = origin_;
    const std::uint32_t first = faces_[view.face].firstEdge;
    const std::uint32_t count = faces_[view.face].edgeCount;
    const std::uint32_t entry = view.entry - first;
    const Edge* const edges = edges_ + first;
    const LeafGraph::Side* const sides = sides_ + tiles_[view.tile].firstSide;
    std::uint32_t at = entry + 1 == count ? 0 : entry + 1;
    Point right = edges[at].from - origin;
    bool isRightInView = false;
    for (std::uint32_t next = 0; at != entry; at = next) {
        next = at + 1 == count ? 0 : at + 1;
        const Point left = edges[next].from - origin;
        const std::int64_t pastRight = Cross(view.right, left);
        const Point before = std::exchange(right, left);
        const Point newRight = std::exchange(isRightInView, pastRight > 0) ? before : view.right;
        if (pastRight < 0) continue;
        const LeafGraph::Side side = sides[at];
        const std::int64_t shortOfLeft = Cross(left, view.left);
        SeePointsOf(view, side);
        if (IsWorthALook(first + at, side) && Cross(before, left) > 0) {
            const Point newLeft = shortOfLeft > 0 ? left : view.left;
            if (Cross(newRight, newLeft) > 0) LookThrough(index, first + at, side, newRight, newLeft);
        }
        if (shortOfLeft < 0) break;
        if (sides[next].corner != kNoByte && next != entry) See(view, sides[next].corner);
    }
}

std::span<const LeafSweep::Sighting> LeafSweep::SeeAll(bool skipsPockets) {
    skipsPockets_ = skipsPockets;
    const Vector<LeafGraph::Node>& nodes = leaf_.graph->nodes;
    for (std::uint32_t index = 0; index < viewCount_; ++index) {
        views_[index].isWhole ? SeeWhole(index) : SeeCone(index);
    }
    for (std::size_t node = leaf_.graph->firstLinkNode; node < nodes.size(); ++node) {
        for (const View& view : std::span(views_).first(viewCount_)) {
            if (nodes[node].tile == view.tile && IsBetween(view.right, nodes[node].at - origin_, view.left))
                See(view, static_cast<std::uint8_t>(node));
        }
    }
    return std::span(sightings_).first(sightingCount_);
}

/// Where the way runs along an edge or through a vertex, the faces on both sides are tried.
void LeafSweep::FollowWay(std::uint32_t index, Point way, bool hasArrived) {
    const View view = views_[index];
    const Face& face = faces_[view.face];
    Point left = edges_[face.firstEdge].from - origin_;
    for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
        const Point right = std::exchange(left, edges_[face.Next(edge)].from - origin_);
        const LeafGraph::Side& side = sides_[tiles_[view.tile].firstSide + (edge - face.firstEdge)];
        if (!IsOpen(side) || edge == view.entry) continue;
        if (view.isWhole && Touches(edge, right, left)) {
            StepOver(index, edge, side.beyond);
        } else if (!hasArrived && IsBetween(right, way, left) && Cross(right, left) > 0) {
            // Like a sweep, it keeps some width. Otherwise it could fork at every vertex on its line.
            const Point newRight = view.isWhole || Cross(view.right, right) > 0 ? right : view.right;
            const Point newLeft = view.isWhole || Cross(left, view.left) > 0 ? left : view.left;
            if (Cross(newRight, newLeft) > 0) LookThrough(index, edge, side, newRight, newLeft);
        }
    }
}

template <class Holds>
std::uint32_t LeafSweep::AimAt(Point at, float y, const Holds& holds) {
    std::uint32_t best = kNone;
    float least = HUGE_VALF;
    for (std::uint32_t index = 0; index < viewCount_; ++index) {
        const View& view = views_[index];
        const bool hasArrived =
            holds(view, std::span(sides_ + tiles_[view.tile].firstSide, faces_[view.face].edgeCount));
        if (hasArrived && leaf_.graph->hasOneCost) return index;
        if (const float cost = hasArrived ? CostTo(view, at, y) : HUGE_VALF; cost < least)
            std::tie(least, best) = std::pair(cost, index);
        if (!hasArrived || view.isWhole) FollowWay(index, at - origin_, hasArrived);
    }
    return best;
}

std::uint32_t LeafSweep::Aim(std::uint8_t node) {
    const LeafGraph::Node& place = nodes_[node];
    return AimAt(place.at, place.y, [&](const View& view, std::span<const LeafGraph::Side> sides) {
        return view.tile == place.tile || std::ranges::any_of(sides, [&](const LeafGraph::Side& side) {
                   return side.corner == node || side.HasPoint(node);
               });
    });
}

std::uint32_t LeafSweep::Aim(Point at, float y, std::span<const std::uint32_t> faces) {
    return AimAt(at, y,
                 [&](const View& view, auto /*sides*/) { return std::ranges::count(faces, view.face) != 0; });
}

}  // namespace wend::detail
