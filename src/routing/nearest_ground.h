#pragma once

#include "core/memory/heap_bytes.h"
#include "core/search_support.h"
#include "logic/policy_ground.h"
#include "mesh/locate.h"

namespace wend::detail {

/// Finds the accepted ground that is nearest to a position, however far that is. It goes through the cells in
/// order of distance, and a step is a triangle.
class NearestGround {
public:
    using Accepts = FunctionRef<bool(std::uint32_t triangle)>;

    /// Looks no further than `reach` metres in plan.
    void Begin(const LiveMesh& mesh, Vec3f position, float reach);
    /// False if the steps ran out.
    bool Run(const LiveMesh& mesh, ReadLog& log, Accepts accepts, std::uint64_t& steps);
    /// Once Run() has returned true. None if there is no such ground.
    [[nodiscard]] Location Get(const LiveMesh& mesh, Accepts accepts) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(cells_); }

private:
    void Consider(const Location& candidate);

    Point plan_;
    float y_ = 0;
    double reach_ = 0;  ///< In lattice units.
    OpenList cells_;
    std::uint32_t next_ = 0;  ///< From here to `end_` are the triangles that are left of the last cell.
    std::uint32_t end_ = 0;
    Location best_;
    double bestScore_ = 0;
};

}  // namespace wend::detail
