#pragma once

#include <cstdint>
#include <span>

#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A change of height that is only rounding, in metres.
inline constexpr double kNoHeightChange = 1e-3;

/// The gap in height between the diagonals ac and bd of a convex quadrilateral that turns left.
double DiagonalGap(const WorkVertex& a, const WorkVertex& b, const WorkVertex& c, const WorkVertex& d);

/// Finds triangles for the ground of a fan that do not use its hub, by clipping ears off its rim. An ear
/// may go if the hub stays inside what is left, so the triangles can neither overlap nor turn over.
class Retriangulation {
public:
    enum class Aim : std::uint8_t {
        KeepHeights,  ///< The surface changes as little as it can.
        GoodShapes,   ///< As Delaunay would have it.
    };

    /// Places on the rim. Each ear's first two edges are sides of what was left of the rim.
    struct Ear {
        std::array<std::uint32_t, 3> place;
        bool changesHeight;
    };

    /// The rim turns left around the hub. If it is not closed, the ground now ends at the chord from its
    /// last vertex to its first. False if something is in the way of that chord.
    bool Find(const WorkMesh& mesh, std::uint32_t hub, std::span<const std::uint32_t> rim, bool isClosed,
              Aim aim);

    [[nodiscard]] std::span<const Ear> Ears() const { return ears_; }

private:
    struct RimNode {
        WorkVertex vertex;
        std::uint32_t previous;
        std::uint32_t next;
        bool wedgeChanged = false;  ///< The triangle of the hub, this node and the next is a new surface.
        double gap = 0;             ///< How much clipping this ear would change the height.
        double rank = 0;            ///< The lowest goes first. Infinite if the ear cannot go.
    };

    void Rank(std::uint32_t place, Aim aim);
    void Clip(std::uint32_t place);
    void AddLastEar(std::uint32_t place);

    WorkVertex hub_;
    Vector<RimNode> nodes_;
    Vector<Ear> ears_;
};

}  // namespace wend::detail
