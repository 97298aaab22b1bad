#pragma once

#include <span>

#include "core/point_index.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Chooses the lanes of wide links that searches get to see: evenly spaced ones, the two sides of each
/// stretch over which neither end's ground changes, and one between each two triangles that have none yet.
/// They depend only on the ground as it is.
class LanePlanner {
public:
    /// From now on, FindLinksOver() knows of it.
    void Add(std::uint32_t index, const LinkDesc& link);
    void Remove(std::uint32_t index, const LinkDesc& link);
    /// Appends the indices of the links that may hook onto a cell.
    void FindLinksOver(const CellDetail& cell, float sideways, Vector<std::uint32_t>& indices) const;

    /// The shares of the lanes, in rising order. That of the middle, which every link has, is left out.
    static Vector<float> Plan(const LiveMesh& mesh, const WideLink& link);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(points_); }

private:
    PointIndex points_;
};

}  // namespace wend::detail
