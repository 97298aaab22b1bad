#include "database/links/lane_planner.h"

#include <algorithm>
#include <cmath>

#include "mesh/link_lanes.h"
#include "mesh/locate.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// How often the ground is looked at from one even lane to the next.
constexpr int kLooksPerLane = 8;
/// One lane serves a stretch that is narrower than this.
constexpr float kNarrow = 0.5F;

/// An even number, so that the middle is a lane.
int SpacesAcross(float width) {
    return 2 * std::max(1, static_cast<int>(std::ceil(width / (2 * kLaneSpacing))));
}

template <class Visit>
void ForEachEvenPoint(const LinkDesc& link, const Visit& visit) {
    const int spaces = SpacesAcross(WidthOf(link));
    for (const LinkEdge& edge : {LinkEdge::From(link), LinkEdge::To(link)}) {
        for (int lane = 0; lane <= spaces; ++lane)
            visit(ToLattice(edge.At(static_cast<double>(lane) / spaces)));
    }
}

/// Follows the ground under one edge of a link.
class EdgeFollower {
public:
    EdgeFollower(const LiveMesh& mesh, const LinkEdge& edge, const HookingTolerance& hooking)
        : mesh_(mesh), edge_(edge), hooking_(hooking) {}

    /// Returns whether there is ground, and notes whether it goes on from that at the last share.
    bool MoveTo(double share) {
        const FaceLayer& layer = mesh_.polygons;
        const Vec3f place = edge_.At(share);
        goesOn_ = polygon_ != kNone && Holds(layer, polygon_, ToLattice(place));
        if (goesOn_) {
            if (!Holds(mesh_.triangles, triangle_, ToLattice(place))) FindTriangle(place);
            return true;
        }
        const Location ground = HookLinkEnd(mesh_, place, hooking_);
        triangle_ = ground.triangle;
        const std::uint32_t last =
            std::exchange(polygon_, ground ? mesh_.polygonOfTriangle[ground.triangle] : kNone);
        if (!ground || last == kNone) return static_cast<bool>(ground);
        const Face& face = layer.faces[last];
        const auto sides = std::span(layer.edges).subspan(face.firstEdge, face.edgeCount);
        goesOn_ = face.surface == layer.faces[polygon_].surface &&
                  (last == polygon_ || std::ranges::count(sides, polygon_, &Edge::neighbour) != 0);
        return true;
    }
    [[nodiscard]] bool GoesOn() const { return goesOn_; }
    [[nodiscard]] std::uint32_t Triangle() const { return triangle_; }

private:
    void FindTriangle(Vec3f place) {
        if (const Location ground = HookLinkEnd(mesh_, place, hooking_)) triangle_ = ground.triangle;
    }

    const LiveMesh& mesh_;
    const LinkEdge& edge_;
    const HookingTolerance& hooking_;
    std::uint32_t polygon_ = kNone;
    std::uint32_t triangle_ = kNone;
    bool goesOn_ = false;
};

using TrianglePair = std::array<std::uint32_t, 2>;
constexpr TrianglePair kNoGround{kNone, kNone};

/// A per-triangle policy may allow the ground of any one pair, and of none beside it.
void ServeEachPairOfTriangles(std::span<const TrianglePair> under, Vector<bool>& isLane) {
    for (std::size_t first = 0, end = 0; first < under.size(); first = end) {
        bool isServed = under[first] == kNoGround;
        for (; end < under.size() && under[end] == under[first]; ++end) isServed = isServed || isLane[end];
        if (!isServed) isLane[(first + end) / 2] = true;
    }
}

}  // namespace

void LanePlanner::Add(std::uint32_t index, const LinkDesc& link) {
    ForEachEvenPoint(link, [&](Point point) { points_.Insert(point, index); });
}

void LanePlanner::Remove(std::uint32_t index, const LinkDesc& link) {
    ForEachEvenPoint(link, [&](Point point) { points_.Erase(point, index); });
}

void LanePlanner::FindLinksOver(const CellDetail& cell, float sideways,
                                Vector<std::uint32_t>& indices) const {
    const double reach = (std::min(sideways, 4 * kMaxCoordinate) + kLaneSpacing / 2) * kUnitsPerMetre;
    points_.ForEachNear(cell.reach, static_cast<std::int64_t>(reach + SlackAt(cell.reach.min)) + 1,
                        [&](std::uint32_t index) { indices.push_back(index); });
}

Vector<float> LanePlanner::Plan(const LiveMesh& mesh, const WideLink& link) {
    const int looks = kLooksPerLane * SpacesAcross(link.Width());
    const auto shareOf = [&](int look) { return static_cast<float>(look) / static_cast<float>(looks); };
    Vector<float> shares;
    Vector<bool> isLane(static_cast<std::size_t>(looks) + 1);
    const auto addStretch = [&](int first, int last) {
        const bool isNarrow = shareOf(last - first) * link.Width() < kNarrow;
        for (int look = first; look <= last; ++look) {
            isLane[look] = isNarrow ? look == (first + last) / 2
                                    : look == first || look == last || look % kLooksPerLane == 0;
        }
    };
    Vector<TrianglePair> under(isLane.size(), kNoGround);
    EdgeFollower from(mesh, link.from, link.hooking);
    EdgeFollower to(mesh, link.to, link.hooking);
    int first = 0;
    for (int look = 0; look <= looks; ++look) {
        const bool hasGround = from.MoveTo(shareOf(look)) && to.MoveTo(shareOf(look));
        if (hasGround) under[look] = {from.Triangle(), to.Triangle()};
        if (hasGround && from.GoesOn() && to.GoesOn()) continue;
        if (first < look) addStretch(first, look - 1);
        first = hasGround ? look : look + 1;
    }
    if (first <= looks) addStretch(first, looks);
    isLane[looks / 2] = true;
    ServeEachPairOfTriangles(under, isLane);
    for (int look = 0; look <= looks; ++look) {
        if (isLane[look] && 2 * look != looks) shares.push_back(shareOf(look));
    }
    return shares;
}

}  // namespace wend::detail
