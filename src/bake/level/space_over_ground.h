#pragma once

#include "bake/level/facet_piece.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// A part of a triangle that may have been cut many times.
using OverheadPiece = BasicFacetPiece<28>;

/// The points at which a linear function is at least zero.
struct HalfSpace {
    double x;
    double y;
    double z;
    double offset;

    double operator()(const FacetCorner& at) const { return x * at.x + y * at.y + z * at.z + offset; }
    [[nodiscard]] HalfSpace Opposite() const { return {-x, -y, -z, -offset}; }
    /// All within `margin` metres of the inner side of edge k of a triangle that faces up.
    static HalfSpace InsideEdge(const Facet& facet, std::size_t k, double margin);
};

/// How far round the ground, in plan, what hangs over it counts. It falls short of the radius by as much as
/// the mesh may, which leaves out the walls that bound the mesh.
float OverheadReach(const AgentShape& agent);

/// What bodies that stand on one triangle of a mesh take up, from about the head of the mesh's own body to
/// that of the tallest.
class SpaceOverGround {
public:
    /// `ground` faces up.
    SpaceOverGround(const Facet& ground, const AgentShape& agent, float limit);

    [[nodiscard]] const Box3f& Bounds() const { return bounds_; }
    /// A quick test, which is true of every triangle that reaches into the space.
    [[nodiscard]] bool MayMeet(const Facet& facet) const;
    /// Whether a point is in the space, and straight over the ground.
    [[nodiscard]] bool Holds(const FacetCorner& point) const;
    /// The part of a triangle in the space, with a little more at the corners of the ground.
    [[nodiscard]] OverheadPiece Clip(const Facet& facet) const;
    /// Whether a piece comes within reach of the ground in plan.
    [[nodiscard]] bool Reaches(const OverheadPiece& piece) const;
    /// Whether this height is overhead from all of the ground.
    [[nodiscard]] bool IsOverhead(double y) const { return y >= highestGround_ + overhead_; }
    /// Where in plan a plane is overhead from all ground within reach.
    [[nodiscard]] HalfSpace WhereOverhead(const HeightPlane& plane) const;

private:
    Facet ground_;
    HeightPlane plane_;
    std::array<HalfSpace, 3> sides_;
    double reach_;
    double rise_;  ///< Of the ground's plane within the reach.
    double overhead_;
    double highestGround_;
    HalfSpace bottom_{};
    HalfSpace top_{};
    Box3f bounds_;
};

}  // namespace wend::detail
