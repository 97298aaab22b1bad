#include "bake/level/space_over_ground.h"
#include "wend/core/detail/arithmetic.h"

#include <span>

namespace wend::detail {
namespace {

// In heights of the mesh's body. The mesh lies only near the floor, so the head is not at exactly 1.
constexpr float kLowestCeiling = 0.75F;
constexpr float kSurelyOverhead = 0.8F;
/// A wide body stands partly in a steep slope, which is no ceiling.
constexpr float kLowestOverSlope = 0.5F;

HalfSpace AbovePlane(const HeightPlane& plane, double gap) {
    return {-plane.slopeX, 1, -plane.slopeZ, -plane.At(0, 0) - gap};
}

bool IsWithinOfSide(const FacetCorner& point, const FacetCorner& from, const FacetCorner& to, double reach) {
    const double alongX = to.x - from.x;
    const double alongZ = to.z - from.z;
    const double x = point.x - from.x;
    const double z = point.z - from.z;
    const double t =
        std::clamp((x * alongX + z * alongZ) / (alongX * alongX + alongZ * alongZ + 1e-30), 0.0, 1.0);
    return (x - t * alongX) * (x - t * alongX) + (z - t * alongZ) * (z - t * alongZ) <= reach * reach;
}

bool HasCornerNearSide(std::span<const FacetCorner> corners, std::span<const FacetCorner> outline,
                       double reach) {
    const FacetCorner* from = &outline.back();
    for (const FacetCorner& to : outline) {
        for (const FacetCorner& corner : corners) {
            if (IsWithinOfSide(corner, *from, to, reach)) return true;
        }
        from = &to;
    }
    return false;
}

std::array<FacetCorner, 3> CornersOf(const Facet& facet) {
    return {{{facet.x[0], facet.y[0], facet.z[0]},
             {facet.x[1], facet.y[1], facet.z[1]},
             {facet.x[2], facet.y[2], facet.z[2]}}};
}

}  // namespace

HalfSpace HalfSpace::InsideEdge(const Facet& facet, std::size_t k, double margin) {
    const std::size_t next = (k + 1) % 3;
    const double x = facet.z[next] - facet.z[k];
    const double z = facet.x[k] - facet.x[next];
    const double scale = 1 / Sqrt(x * x + z * z);
    return {x * scale, 0, z * scale, margin - (x * facet.x[k] + z * facet.z[k]) * scale};
}

float OverheadReach(const AgentShape& agent) {
    return std::max(agent.radius - std::min(0.075F * agent.radius, 0.03F) - 0.005F, 0.0F);
}

SpaceOverGround::SpaceOverGround(const Facet& ground, const AgentShape& agent, float limit)
    : ground_(ground),
      plane_(ground.Plane()),
      sides_{HalfSpace::InsideEdge(ground, 0, OverheadReach(agent)),
             HalfSpace::InsideEdge(ground, 1, OverheadReach(agent)),
             HalfSpace::InsideEdge(ground, 2, OverheadReach(agent))},
      reach_(OverheadReach(agent)),
      rise_(reach_ * Sqrt(plane_.slopeX * plane_.slopeX + plane_.slopeZ * plane_.slopeZ)),
      overhead_(kSurelyOverhead * agent.height),
      highestGround_(std::ranges::max(ground.y)),
      bounds_(Grown(ground.Bounds(), OverheadReach(agent), 0)) {
    const double lowest = kLowestCeiling * agent.height;
    bottom_ = AbovePlane(plane_, std::max<double>(lowest - rise_, kLowestOverSlope * agent.height));
    top_ = AbovePlane(plane_, limit + rise_).Opposite();
    bounds_.min.y += static_cast<float>(lowest);
    bounds_.max.y += limit;
}

bool SpaceOverGround::MayMeet(const Facet& facet) const {
    const std::array<FacetCorner, 3> corners = CornersOf(facet);
    const auto excludes = [&](const HalfSpace& side) {
        return side(corners[0]) < 0 && side(corners[1]) < 0 && side(corners[2]) < 0;
    };
    return !excludes(sides_[0]) && !excludes(sides_[1]) && !excludes(sides_[2]) && !excludes(bottom_) &&
           !excludes(top_);
}

bool SpaceOverGround::Holds(const FacetCorner& point) const {
    return sides_[0](point) >= reach_ && sides_[1](point) >= reach_ && sides_[2](point) >= reach_ &&
           bottom_(point) >= 0 && top_(point) >= 0 && point.y >= bounds_.min.y && point.y <= bounds_.max.y;
}

OverheadPiece SpaceOverGround::Clip(const Facet& facet) const {
    OverheadPiece piece(facet);
    for (const HalfSpace& side : sides_) piece.KeepWhere(side);
    piece.KeepWhere(bottom_).KeepWhere(top_).KeepIn(bounds_);
    return piece;
}

bool SpaceOverGround::Reaches(const OverheadPiece& piece) const {
    if (piece.IsEmpty()) return false;
    const std::array<FacetCorner, 3> ground = CornersOf(ground_);
    const std::span corners(piece.begin(), piece.end());
    if (HasCornerNearSide(corners, ground, reach_)) return true;
    OverheadPiece inside = piece;
    for (const HalfSpace& side : sides_)
        inside.KeepWhere([&](const FacetCorner& corner) { return side(corner) - reach_; });
    return !inside.IsEmpty() || HasCornerNearSide(ground, corners, reach_);
}

HalfSpace SpaceOverGround::WhereOverhead(const HeightPlane& plane) const {
    return {plane.slopeX - plane_.slopeX, 0, plane.slopeZ - plane_.slopeZ,
            plane.At(0, 0) - plane_.At(0, 0) - overhead_ - rise_};
}

}  // namespace wend::detail
