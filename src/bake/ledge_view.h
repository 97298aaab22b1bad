#pragma once

#include <optional>

#include "bake/level/bake_plan.h"
#include "bake/level/facet.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Coordinates that belong to a wall of the mesh: x leads out over it, z along it, and y up.
struct WallFrame {
    Vec3f origin;
    Vec2f along;  ///< Of length 1.

    [[nodiscard]] Vec2f Outward() const { return {along.z, -along.x}; }
    [[nodiscard]] Vec3f ToLocal(Vec3f point) const {
        const Vec3f offset = point - origin;
        return {Dot(offset.Plan(), Outward()), offset.y, Dot(offset.Plan(), along)};
    }
    [[nodiscard]] Vec3f DirectionToWorld(Vec3f local) const {
        const Vec2f plan = Outward() * local.x + along * local.z;
        return {plan.x, local.y, plan.z};
    }
    [[nodiscard]] Vec3f ToWorld(Vec3f local) const { return origin + DirectionToWorld(local); }
};

/// A triangle in a WallFrame.
struct LocalFacet {
    std::array<Vec3f, 3> corners;
    Box3f bounds;
    /// In the mesh, the triangle's number. In the level, 1 if it can be stood on and else 0.
    std::uint32_t number = 0;

    LocalFacet(const WallFrame& frame, const Facet& facet, std::uint32_t ownNumber) : number(ownNumber) {
        for (std::size_t k = 0; k < 3; ++k) bounds.Include(corners[k] = frame.ToLocal(facet.Corner(k)));
    }
};

/// All that matters to the links from a wall.
struct LedgeView {
    Vector<LocalFacet> ground;     ///< The mesh.
    Vector<LocalFacet> obstacles;  ///< The level.
};

/// Triangles as they are cut by an upright plane that leads straight out from a wall.
class Section {
public:
    struct Floor {
        float y = 0;
        std::uint32_t number = 0;  ///< That of its triangle.
    };

    void Clear() { cuts_.clear(); }
    /// Adds the cut through a triangle at `z`, if there is one.
    void Add(const LocalFacet& facet, float z);
    /// The highest floor between two heights.
    [[nodiscard]] std::optional<Floor> FloorAt(float x, float lowest, float highest) const;

private:
    struct Cut {
        Vec3f near;
        Vec3f far;
        std::uint32_t number = 0;
    };

    Vector<Cut> cuts_;
};

}  // namespace wend::detail
