#include "navdata/meshing/convex_merge.h"

#include <algorithm>

#include "core/disjoint_sets.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// How some triangles lie: the range of their gradients, and their extent in plan.
struct Relief {
    Box3f gradients;
    Box3f extent;

    explicit Relief(const MergeTriangle& triangle) {
        const Point u = triangle.corners[1] - triangle.corners[0];
        const Point v = triangle.corners[2] - triangle.corners[0];
        const double riseU = triangle.heights[1] - triangle.heights[0];
        const double riseV = triangle.heights[2] - triangle.heights[0];
        const double scale = kUnitsPerMetre / static_cast<double>(Cross(u, v));
        gradients.Include(Vec3f{static_cast<float>((riseU * v.z - riseV * u.z) * scale), 0,
                                static_cast<float>((riseV * u.x - riseU * v.x) * scale)});
        for (const Point corner : triangle.corners) extent.Include(ToMetres(corner, 0));
    }
    void Include(const Relief& other) {
        gradients.Include(other.gradients);
        extent.Include(other.extent);
    }
    /// A line of length l over a fold of f is off it by up to f * l / 4, and shorter by f * f / 8.
    [[nodiscard]] bool IsNearlyPlane(float heightError) const {
        constexpr float kGreatestFold = 0.09F;
        const float fold = Distance(gradients.min, gradients.max);
        return fold <= kGreatestFold && fold * Distance(extent.min, extent.max) <= 4 * heightError;
    }
};

/// Removes edges between triangles, longest first, wherever the union stays convex and nearly a plane.
class ConvexMerger {
public:
    ConvexMerger(std::span<const MergeTriangle> triangles, float heightError)
        : triangles_(triangles),
          heightError_(heightError),
          next_(3 * triangles_.size()),
          previous_(next_.size()),
          groups_(triangles_.size()),
          edgeCount_(triangles_.size(), 3) {
        for (std::uint32_t edge = 0; edge < next_.size(); ++edge)
            Chain(edge, edge % 3 == 2 ? edge - 2 : edge + 1);
        const auto isSloped = [](const MergeTriangle& one) {
            return one.heights[0] != one.heights[1] || one.heights[0] != one.heights[2];
        };
        if (std::ranges::any_of(triangles_, isSloped))
            reliefs_ = Vector<Relief>(triangles_.begin(), triangles_.end());
    }

    ConvexMerge Run() {
        Vector<std::pair<std::int64_t, std::uint32_t>> inner;
        for (std::uint32_t edge = 0; edge < next_.size(); ++edge) {
            const std::uint32_t twin = Twin(edge);
            if (twin >= edge || triangles_[edge / 3].surface != triangles_[twin / 3].surface) continue;
            const Point along = From(twin) - From(edge);
            inner.emplace_back(-Dot(along, along), edge);
        }
        Sort(inner);
        for (const auto& [length, edge] : inner) TryToRemove(edge);
        return Collect();
    }

private:
    [[nodiscard]] Point From(std::uint32_t edge) const { return triangles_[edge / 3].corners[edge % 3]; }
    [[nodiscard]] std::uint32_t Twin(std::uint32_t edge) const { return triangles_[edge / 3].twin[edge % 3]; }

    void Chain(std::uint32_t edge, std::uint32_t following) {
        next_[edge] = following;
        previous_[following] = edge;
    }

    [[nodiscard]] bool StaysConvexAtStartOf(std::uint32_t edge) const {
        const Point in = From(edge) - From(previous_[edge]);
        const Point out = From(next_[next_[Twin(edge)]]) - From(edge);
        return Cross(in, out) > 0 || (Cross(in, out) == 0 && Dot(in, out) > 0);
    }

    void TryToRemove(std::uint32_t edge) {
        const std::uint32_t twin = Twin(edge);
        const std::uint32_t group = groups_.Find(edge / 3);
        const std::uint32_t other = groups_.Find(twin / 3);
        const std::uint32_t edgeCount = edgeCount_[group] + edgeCount_[other] - 2;
        if (group == other || edgeCount > kMostPolygonEdges) return;
        if (!StaysConvexAtStartOf(edge) || !StaysConvexAtStartOf(twin)) return;
        if (!reliefs_.empty()) {
            Relief both = reliefs_[group];
            both.Include(reliefs_[other]);
            if (!both.IsNearlyPlane(heightError_)) return;
            reliefs_[group] = reliefs_[other] = both;
        }
        Chain(previous_[edge], next_[twin]);
        Chain(previous_[twin], next_[edge]);
        next_[edge] = next_[twin] = kNone;
        groups_.Join(group, other);
        edgeCount_[group] = edgeCount_[other] = edgeCount;  // Either may now name the group.
    }

    ConvexMerge Collect() {
        ConvexMerge merge;
        merge.triangles.resize(triangles_.size());
        Vector<std::uint32_t> cursor(triangles_.size(), kNone);
        std::uint32_t placed = 0;
        for (std::uint32_t first = 0; first < next_.size(); ++first) {
            const std::uint32_t group = groups_.Find(first / 3);
            if (next_[first] == kNone || cursor[group] != kNone) continue;
            cursor[group] = placed;
            placed += edgeCount_[group] - 2;
            merge.edgeCounts.push_back(static_cast<std::uint8_t>(edgeCount_[group]));
            for (std::uint32_t k = 0, edge = first; k < edgeCount_[group]; ++k, edge = next_[edge]) {
                merge.edges.push_back(edge);
            }
        }
        for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
            merge.triangles[cursor[groups_.Find(triangle)]++] = triangle;
        }
        return merge;
    }

    std::span<const MergeTriangle> triangles_;
    float heightError_;
    Vector<std::uint32_t> next_;
    Vector<std::uint32_t> previous_;
    DisjointSets groups_;
    Vector<std::uint32_t> edgeCount_;
    Vector<Relief> reliefs_;  ///< By group. There are none if all triangles are level.
};

}  // namespace

ConvexMerge MergeIntoConvexPolygons(std::span<const MergeTriangle> triangles, float heightError) {
    return ConvexMerger(triangles, heightError).Run();
}

}  // namespace wend::detail
