#include "routing/regions/leaf_walk.h"
#include "wend/core/detail/memory.h"

#include <algorithm>

namespace wend::detail {

inline void LeafWalk::StandOn(std::uint32_t face, std::uint8_t tile) {
    const Face& live = leaf_.layer->faces[face];
    here_ = {&leaf_.graph->sides[leaf_.graph->tiles[tile].firstSide],
             &leaf_.layer->edges[live.firstEdge],
             face,
             live.edgeCount,
             0,
             tile};
}

inline void LeafWalk::Note(std::uint32_t face, std::uint32_t edge, Point from, Point to) {
    const FaceLayer& layer = *leaf_.layer;
    const Edge& side = layer.edges[edge];
    double along = 0;
    if (rules_->IsPerTriangle() || layer.faces[face].surface != layer.faces[side.neighbour].surface) {
        const Point left = layer.edges[side.twin].from;
        const std::int64_t across = Cross(to - from, left - side.from);
        along = across == 0 ? NearestAlong(side.from, left, from)
                            : std::clamp(static_cast<double>(Cross(side.from - from, to - from)) /
                                             static_cast<double>(across),
                                         0.0, 1.0);
    }
    const EdgeCrossing crossing{edge, 0, along};
    crossings_.push_back(crossing);
}

inline bool LeafWalk::CrossSide(std::uint32_t side, Point target) {
    if (!here_.sides[side].mayLeave) return false;
    const Edge& edge = here_.edges[side];
    const Edge* const first = leaf_.layer->edges.data();
    Note(here_.face, static_cast<std::uint32_t>(&edge - first), at_, target);
    StandOn(edge.neighbour, here_.sides[side].beyond);
    here_.side = edge.twin - static_cast<std::uint32_t>(here_.edges - first);
    return true;
}

inline bool LeafWalk::FindNode() {
    for (here_.side = 0; here_.side < here_.count; ++here_.side) {
        const LeafGraph::Side& side = here_.sides[here_.side];
        if (side.corner == node_ || side.HasPoint(node_)) return true;
    }
    return false;
}

template <class Stops>
bool LeafWalk::Turn(bool isLeft, const Stops& stops) {
    const Place start = here_;
    const std::size_t count = crossings_.size();
    while (CrossSide(isLeft ? here_.Before(here_.side) : here_.side, at_) && here_.face != start.face) {
        if (!isLeft) here_.side = here_.After(here_.side);
        if (stops()) return true;
    }
    here_ = start;
    crossings_.resize(count);
    return false;
}

void LeafWalk::TakeCheaperSide(std::uint32_t side) {
    const Vector<LeafGraph::Tile>& tiles = leaf_.graph->tiles;
    if (here_.sides[side].bends && tiles[here_.sides[side].beyond].multiplier < tiles[here_.tile].multiplier)
        CrossSide(side, at_);
}

inline bool LeafWalk::HasOneCostRound(const Edge& corner) const {
    return leaf_.graph->hasOneCost ||
           (!rules_->IsPerTriangle() && (leaf_.mesh->vertices[corner.vertex].flags & Vertex::kOnBorder) == 0);
}

/// After Ahead, the line leaves the face by an edge after Place::side.
LeafWalk::Sight LeafWalk::LookFromCorner(std::uint8_t node) {
    const Point way = leaf_.graph->nodes[node].at - at_;
    std::uint32_t shared = kNone;
    const auto sees = [&] {
        const std::uint32_t before = here_.Before(here_.side);
        shared = here_.Holds(here_.side, node) ? here_.side : (here_.Holds(before, node) ? before : kNone);
        if (shared != kNone) return true;
        const Point right = here_.edges[here_.After(here_.side)].from - at_;
        const Point left = here_.edges[before].from - at_;
        const std::int64_t pastRight = Cross(right, way);
        const std::int64_t shortOfLeft = Cross(way, left);
        if ((pastRight | shortOfLeft) < 0) return false;
        if (pastRight > 0 && shortOfLeft > 0) return true;
        return HasOneCostRound(here_.edges[here_.side]) &&
               ((pastRight == 0 && Dot(way, right) > 0) || (shortOfLeft == 0 && Dot(way, left) > 0));
    };
    if (!sees()) {
        // In the open the inside of the turn is the shorter way round. At a wall, that is where the wall is.
        const bool isOnWall =
            (leaf_.mesh->vertices[here_.edges[here_.side].vertex].flags & Vertex::kOnWall) != 0;
        const bool isLeft = (Cross(cameFrom_ - at_, way) > 0) != isOnWall;
        if (!Turn(isLeft, sees) && !Turn(!isLeft, sees)) return Sight::None;
    }
    if (shared == kNone) return Sight::Ahead;
    TakeCheaperSide(shared);
    return Sight::Arrived;
}

LeafWalk::Sight LeafWalk::LookFromSide(std::uint8_t node) {
    if (here_.Holds(here_.side, node)) {
        TakeCheaperSide(here_.side);
        return Sight::Arrived;
    }
    const Point target = leaf_.graph->nodes[node].at;
    const std::int64_t depth =
        Orient(here_.edges[here_.side].from, here_.edges[here_.After(here_.side)].from, target);
    if (depth == 0 || (depth < 0 && !CrossSide(here_.side, at_))) return Sight::None;
    return Cross(target - at_, here_.edges[here_.After(here_.side)].from - at_) < 0 ? Sight::Ahead
                                                                                    : Sight::None;
}

/// A vertex on the line is passed on one side if that is open. Fails where the side may matter to the cost.
bool LeafWalk::GoPlainlyTo(std::uint8_t node, bool keepsRight) {
    if (node >= leaf_.graph->firstLinkNode || !FindNode()) return false;
    const Sight sight = here_.sides[here_.side].corner == node_ ? LookFromCorner(node) : LookFromSide(node);
    if (sight != Sight::Ahead) return sight == Sight::Arrived;
    const Point target = leaf_.graph->nodes[node].at;
    const Point way = target - at_;
    const std::int64_t level = Cross(way, at_);
    std::size_t tilesLeft = leaf_.graph->tiles.size();
    for (std::uint32_t side = here_.After(here_.side); side != here_.side;) {
        const std::uint32_t next = here_.After(side);
        std::int64_t pastLine = Cross(way, here_.edges[next].from) - level;
        if (pastLine == 0) {
            if (here_.sides[next].corner == node || here_.sides[side].HasPoint(node)) return true;
            if (!HasOneCostRound(here_.edges[next])) break;
            const bool isBeside = Cross(way, here_.edges[side].from) == level;
            const bool leavesHere = keepsRight || !here_.sides[next].mayLeave;
            pastLine = leavesHere && !isBeside && here_.sides[side].mayLeave ? 1 : -1;
        }
        if (pastLine < 0) {
            side = next;
        } else if (here_.sides[side].HasPoint(node)) {
            return true;
        } else if (--tilesLeft != 0 && CrossSide(side, target)) {
            side = here_.After(here_.side);
        } else {
            break;
        }
    }
    return false;
}

bool LeafWalk::GoTo(std::uint8_t node) {
    if (node == node_) return true;
    const Point target = leaf_.graph->nodes[node].at;
    const std::size_t count = crossings_.size();
    const std::uint32_t face = here_.face;
    const std::uint8_t tile = here_.tile;
    const auto goes = [&](bool keepsRight) {
        if (GoPlainlyTo(node, keepsRight)) return true;
        crossings_.resize(count);
        StandOn(face, tile);
        return false;
    };
    if (!goes(true) && !goes(false)) {
        sweep_.BeginAt(leaf_, node_, tile);
        if (Follow(sweep_.Aim(node), target) == kNone) return false;
    }
    node_ = node;
    cameFrom_ = std::exchange(at_, target);
    return true;
}

bool LeafWalk::GoTo(const Location& place, std::span<const std::uint32_t> faces) {
    sweep_.BeginAt(leaf_, node_, here_.tile);
    return Follow(sweep_.Aim(place.plan, place.y, faces), place.plan) != kNone;
}

std::uint32_t LeafWalk::SetOut(const LeafView& leaf, const RegionMap& map, const Location& from,
                               std::span<const std::uint32_t> faces, std::uint8_t node) {
    leaf_ = leaf;
    sweep_.Begin(leaf, from.plan, from.y);
    for (const std::uint32_t face : faces) {
        if (leaf.Has(map, face)) sweep_.StandOn(leaf.TileOf(map, face), face);
    }
    node_ = node;
    cameFrom_ = from.plan;
    at_ = leaf.graph->nodes[node].at;
    return Follow(sweep_.Aim(node), at_);
}

bool LeafWalk::GoThrough(const Portal& portal, const LeafView& beyond, const RegionMap& map,
                         std::uint8_t node) {
    std::uint32_t edge = kNone;
    const std::uint32_t face = leaf_.FaceAt(portal, edge);
    if (edge == kNone) return false;
    const auto isThere = [&] { return here_.face == face; };
    if (!isThere()) {
        if (!FindNode() || here_.sides[here_.side].corner != node_) return false;
        const bool isLeft = at_ == portal.to;
        if (!Turn(isLeft, isThere) && !Turn(!isLeft, isThere)) return false;
    }
    Note(face, edge, at_, at_);
    const std::uint32_t next = leaf_.layer->edges[edge].neighbour;
    if (!beyond.Has(map, next)) return false;
    leaf_ = beyond;
    StandOn(next, beyond.TileOf(map, next));
    node_ = node;
    at_ = beyond.graph->nodes[node].at;
    return true;
}

std::uint32_t LeafWalk::Follow(std::uint32_t view, Point target) {
    if (view == kNone) return kNone;
    StandOn(sweep_[view].face, sweep_[view].tile);
    const auto first = static_cast<std::ptrdiff_t>(crossings_.size());
    for (; sweep_[view].before != kNone; view = sweep_[view].before) {
        const Edge& entry = leaf_.layer->edges[sweep_[view].entry];
        Note(entry.neighbour, entry.twin, sweep_.Origin(), sweep_[view].isWhole ? sweep_.Origin() : target);
    }
    std::reverse(crossings_.begin() + first, crossings_.end());
    return sweep_[view].face;
}

}  // namespace wend::detail
