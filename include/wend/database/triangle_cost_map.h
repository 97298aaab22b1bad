#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "wend/core/export.h"
#include "wend/core/function_ref.h"
#include "wend/core/result.h"
#include "wend/database/detail/cost_table.h"
#include "wend/database/nav_triangle.h"
#include "wend/navdata/prism.h"

namespace wend {

class Database;

namespace detail {
class CostMapState;
/// Lets the destructor of ITriangleCostMap be inline.
struct CostMapStateDeleter {
    WEND_API void operator()(CostMapState* state) const;
};
}  // namespace detail

/// A cost multiplier for each triangle of an area, for per-triangle policies to read.
///
/// Derive from it and write Recompute(). Any number of maps may be bound to one Database, and either
/// may be destroyed first. Changing a map is an edit: no query may run on another thread meanwhile.
/// Database::Update() splits the triangles of the area until they are small enough to show its costs, and
/// joins them again when the area has gone.
class ITriangleCostMap {
public:
    /// Called for each triangle that is browsed. It may set and get multipliers.
    using Visitor = FunctionRef<void(NavTriangle)>;

    /// An unbound map that gives 1 everywhere.
    WEND_API ITriangleCostMap();
    virtual ~ITriangleCostMap() = default;
    ITriangleCostMap(const ITriangleCostMap&) = delete;
    ITriangleCostMap& operator=(const ITriangleCostMap&) = delete;

    /// Sets the multipliers. Database::Update() calls it after binding, after RequestRecompute(), and
    /// when triangles in the area have changed; each time with the area kept and every multiplier back
    /// at 1. So an update that splits triangles for the map calls it again. It may run queries. The game
    /// may call it too, for a change that takes effect at once.
    virtual void Recompute() = 0;
    /// Has the next Database::Update() call Recompute().
    WEND_API void RequestRecompute();

    /// Empties the map and ties it to a database; null unties it.
    WEND_API void BindToDatabase(Database* database);
    /// What BindToDatabase() set; null once that database is destroyed.
    [[nodiscard]] WEND_API Database* GetDatabase() const;

    /// Sets the longest edge in plan that the triangles of the area may have, from the next
    /// Database::Update(). It is at least 0.05 m, or 0 to split none. With no value, which is the default,
    /// it follows the size of each box of the area.
    WEND_API Status SetMaxEdgeLength(std::optional<float> metres);
    /// What SetMaxEdgeLength() set.
    [[nodiscard]] WEND_API std::optional<float> GetMaxEdgeLength() const;

    /// Makes the area the triangles that reach into the box, with every multiplier at 1.
    WEND_API Status InitCostMapForBox3f(const Box3f& box);
    /// InitCostMapForBox3f(), then visits each triangle of the area once.
    WEND_API Status InitAndBrowseAllTrianglesInBox3f(const Box3f& box, Visitor visit);
    /// ClearCostMap(), then PropagateInTrianglesFromPosInVolume().
    WEND_API Status InitAndPropagateInTrianglesFromPosInVolume(Vec3f position, const Prism& volume,
                                                               Visitor visit);
    /// Adds the box around the volume to the area. Then visits the triangle under `position`, and once
    /// each those that can be walked to from it inside the volume, so nothing leaks to another floor or
    /// through a wall. Without a floor under `position` it gives ErrorCode::OutsideArea, but the area
    /// still grows, so that Recompute() is called when a floor arrives.
    WEND_API Status PropagateInTrianglesFromPosInVolume(Vec3f position, const Prism& volume, Visitor visit);
    /// Leaves no area, and so 1 everywhere.
    WEND_API void ClearCostMap();

    /// Sets the multiplier of a triangle of the area. It must be above 0, and infinity forbids.
    WEND_API Status SetCostMultiplier(NavTriangle triangle, float multiplier);
    /// What SetCostMultiplier() set; else 1.
    [[nodiscard]] float GetCostMultiplier(NavTriangle triangle) const {
        if (!triangle) return 1;
        const detail::Mesh& mesh = *detail::Access::GetMesh(triangle);
        std::uint32_t index = detail::Access::GetIndex(triangle);
        if (&mesh != mesh_) {
            index = mesh_ != nullptr && mesh.base == mesh_ ? mesh.BaseTriangleOf(index) : detail::kNone;
            if (index == detail::kNone) return 1;
        }
        const std::uint32_t slot = table_.SlotOf(*mesh_, index);
        return slot == detail::kNone ? 1 : table_.multipliers[slot];
    }
    /// No multiplier is below this, which is at most 1. A policy's GetHeuristicFromDistanceToDest can
    /// return the distance times it.
    [[nodiscard]] float GetLeastCostMultiplier() const { return least_; }

private:
    friend class detail::CostMapState;
    friend class ThreatCostMap;

    const detail::Mesh* mesh_ = nullptr;
    detail::CostTable table_;
    float least_ = 1;
    /// Last, because it reads the other members when it is destroyed.
    std::unique_ptr<detail::CostMapState, detail::CostMapStateDeleter> state_;
};

}  // namespace wend
