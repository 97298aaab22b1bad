#include "database/links/lane_planner.h"

#include <algorithm>
#include <cmath>

#include "mesh/link_lanes.h"
#include "mesh/locate.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// The even lanes are at most this far apart, in metres.
constexpr float kLaneSpacing = 1;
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
        if (goesOn_) return true;
        const Location ground = HookLinkEnd(mesh_, place, hooking_);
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

private:
    const LiveMesh& mesh_;
    const LinkEdge& edge_;
    const HookingTolerance& hooking_;
    std::uint32_t polygon_ = kNone;
    bool goesOn_ = false;
};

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
    const auto addStretch = [&](int first, int last) {
        const bool isNarrow = shareOf(last - first) * link.Width() < kNarrow;
        for (int look = first; look <= last; ++look) {
            const bool isLane = isNarrow ? look == (first + last) / 2
                                         : look == first || look == last || look % kLooksPerLane == 0;
            if (isLane && 2 * look != looks) shares.push_back(shareOf(look));
        }
    };
    EdgeFollower from(mesh, link.from, link.hooking);
    EdgeFollower to(mesh, link.to, link.hooking);
    int first = 0;
    for (int look = 0; look <= looks; ++look) {
        const bool hasGround = from.MoveTo(shareOf(look)) && to.MoveTo(shareOf(look));
        if (hasGround && from.GoesOn() && to.GoesOn()) continue;
        if (first < look) addStretch(first, look - 1);
        first = hasGround ? look : look + 1;
    }
    if (first <= looks) addStretch(first, looks);
    return shares;
}

}  // namespace wend::detail
