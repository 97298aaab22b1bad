#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/memory/heap_bytes.h"
#include "database/cost_maps/fineness.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"
#include "wend/database/detail/cost_table.h"

namespace wend::detail {

/// A cost map's area and multipliers by place, so that they outlast the triangles that they were set on.
class KeptCosts {
public:
    /// `table` must be up to date with the mesh.
    KeptCosts(const LiveMesh& mesh, const CostTable& table, std::span<const AreaBox> area);

    [[nodiscard]] const Vector<AreaBox>& GetArea() const { return area_; }
    /// False if every multiplier was 1.
    [[nodiscard]] bool HasCosts() const { return !patches_.empty(); }
    /// Visits each live triangle whose centre had a multiplier other than 1.
    void ForEachTriangle(const LiveMesh& mesh,
                         FunctionRef<void(std::uint32_t triangle, float multiplier)> visit) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(area_, patches_); }

private:
    struct Patch {
        std::array<Point, 3> plan;
        std::array<float, 3> heights{};
        float multiplier = 1;

        static Patch Of(const LiveMesh& mesh, std::uint32_t triangle, float multiplier);
        [[nodiscard]] bool HoldsCentreOf(const Patch& other) const;
    };

    Vector<AreaBox> area_;
    Vector<Patch> patches_;
};

}  // namespace wend::detail
