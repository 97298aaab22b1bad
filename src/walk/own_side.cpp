#include "walk/own_side.h"

#include <bit>

#include "walk/sides.h"

namespace wend::detail {
namespace {

/// The allowed faces around a location, parted into those that it can enter and come back from, and the rest.
struct Sides {
    Sides(const Rules& rules, const Location& location, double reach) {
        const FaceLayer& layer = rules.Layer();
        const std::uint32_t start = rules.FaceOf(location.triangle);
        own = FacesOnSameSide(rules, start, location.plan, reach);
        for (const FaceList& faces :
             {FacesAround(layer, start, location.plan, reach), FacesAt(Live(*rules.mesh), layer, location)}) {
            for (const std::uint32_t face : faces) {
                if (std::ranges::find(own, face) == own.end() && IsUsable(rules.FaceCost(face)))
                    others.push_back(face);
            }
        }
    }

    /// A face of its own that holds `p`, if no other side is within `depth` of that.
    [[nodiscard]] std::uint32_t HolderOf(const FaceLayer& layer, Point p, int depth) const {
        const auto holder =
            std::ranges::find_if(own, [&](std::uint32_t face) { return Holds(layer, face, p); });
        const auto isNear = [&](std::uint32_t face) { return IsNearFace(layer, face, p, depth); };
        return holder == own.end() || std::ranges::any_of(others, isNear) ? kNone : *holder;
    }

    FaceList own;
    FaceList others;
};

}  // namespace

Location RoundToOwnSide(const Rules& rules, const Location& location, int depth) {
    if (!rules.ChecksTransitions() && !IsByCorner(*rules.mesh, location)) return location;
    const FaceLayer& layer = rules.Layer();
    const double reach = SlackAt(location.plan) + 3 * depth;
    const Sides sides(rules, location, reach + depth);
    // Beyond 16 km a Vec3f holds only some points of the lattice.
    const auto asFloats = [](Point p) { return ToLattice(ToMetres(p)); };
    if (sides.others.empty() || sides.HolderOf(layer, asFloats(location.plan), depth) != kNone)
        return location;

    const auto stride = static_cast<int>(std::bit_floor(static_cast<unsigned>(SlackAt(location.plan) / 2)));
    const int most = static_cast<int>(reach) / stride * stride;
    const std::uint32_t surface = rules.mesh->triangles.faces[location.triangle].surface;
    Location best = location;
    double least = HUGE_VAL;
    for (int x = -most; x <= most; x += stride) {
        for (int z = -most; z <= most; z += stride) {
            const Point p = asFloats(location.plan + Point{x, z});
            const double distance = Norm(p - location.plan);
            if (distance > reach || distance >= least) continue;
            const std::uint32_t face = sides.HolderOf(layer, p, depth);
            if (face == kNone) continue;
            // Its own surface comes first, so that the ground has the same price too.
            const double rank = distance + (layer.faces[face].surface == surface ? 0 : reach);
            if (rank >= least) continue;
            least = rank;
            best = LocateInFace(*rules.mesh, layer, face, p);
        }
    }
    best.hasSide = location.hasSide;
    return best;
}

}  // namespace wend::detail
