#pragma once

#include <cstddef>
#include <span>

#include "wend/core/assertions.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/vec.h"
#include "wend/database/ids.h"

namespace wend {

/// A point of a Path, and the edge that leaves it.
struct PathPoint {
    Vec3f position{};       ///< Where it is.
    TriangleId triangle{};  ///< Under it, on its side of any border. Null off the mesh or if not known.
    LinkId link{};          ///< The link that leads on from here. Null if the next edge is walked.
    float cost = 0;         ///< The cost of the edge to the next point; 0 at the last.

    /// True if all parts are equal.
    friend bool operator==(const PathPoint&, const PathPoint&) = default;
};

/// A route: points joined by straight walks or by links. Edge i leads from point i to point i + 1.
class Path {
public:
    /// No route.
    Path() = default;
    /// A route through these points.
    explicit Path(std::span<const PathPoint> points) : points_(points.begin(), points.end()) {}
    /// A walk through these positions, with each edge costing its length.
    WEND_API static Path FromPositions(std::span<const Vec3f> positions);

    /// Its points, from start to goal. A path that was found has at least two.
    [[nodiscard]] std::span<const PathPoint> Points() const { return points_; }
    /// True if it has no points.
    [[nodiscard]] bool IsEmpty() const { return points_.empty(); }
    /// How many edges it has.
    [[nodiscard]] std::size_t EdgeCount() const { return points_.empty() ? 0 : points_.size() - 1; }
    /// True if this edge is a link. `edge` is below EdgeCount().
    [[nodiscard]] bool IsLink(std::size_t edge) const {
        WEND_ASSERT(edge < points_.size(), "the path has no such edge");
        return static_cast<bool>(points_[edge].link);
    }
    /// The sum of the costs of its edges.
    [[nodiscard]] WEND_API float Cost() const;
    /// The sum of the lengths of its edges in space, links included.
    [[nodiscard]] WEND_API float Length() const;

    /// Removes every point and keeps the memory.
    void Clear() { points_.clear(); }
    /// Adds a point at the end.
    void Append(const PathPoint& point) { points_.push_back(point); }

    /// True if all points are equal.
    friend bool operator==(const Path&, const Path&) = default;

    /// The bytes that it holds for its points.
    [[nodiscard]] std::size_t GetMemoryUsage() const { return points_.capacity() * sizeof(PathPoint); }

private:
    detail::Vector<PathPoint> points_;
};

}  // namespace wend
