#pragma once

#include <boost/container/static_vector.hpp>

#include "bake/level/space_over_ground.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The space straight above a triangle, which it hides from some ground below. It is a little wider than the
/// triangle, so that the bottom of a slab hides the slab's sides and an upright triangle hides a sheet.
class Umbrella {
public:
    /// How much wider and lower it is, in metres.
    static constexpr float kOverlap = 0.002F;
    static constexpr std::size_t kMostSides = 10;

    explicit Umbrella(const Facet& facet);
    /// Says from which ground it is seen, until the next call.
    void SeeFrom(const SpaceOverGround& space);

    /// A quick test in plan, which is true of every point that a triangle's umbrella hides.
    static bool MayHide(const Facet& facet, const FacetCorner& point);

    /// True well inside it, and so never for what Subtract() leaves.
    [[nodiscard]] bool Hides(const FacetCorner& point) const;
    /// Moves the parts of a piece that are outside it to `rest`.
    void Subtract(OverheadPiece& piece, Vector<OverheadPiece>& rest) const;

private:
    /// The sides that it has when seen across its longest extent in plan. False if it is as good as upright.
    bool AddProfile(const Facet& facet);

    boost::container::static_vector<HalfSpace, kMostSides> sides_;
    std::size_t ownSides_ = 0;  ///< How many do not depend on the ground.
    double lowest_;
    HeightPlane underside_;
};

}  // namespace wend::detail
