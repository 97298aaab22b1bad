#include "navdata/meshing/convex_merge.h"

#include <algorithm>

#include "core/disjoint_sets.h"

namespace wend::detail {
namespace {

/// Removes edges between triangles, longest first, wherever the union stays convex.
class ConvexMerger {
public:
    explicit ConvexMerger(std::span<const MergeTriangle> triangles)
        : triangles_(triangles),
          next_(3 * triangles_.size()),
          previous_(next_.size()),
          groups_(triangles_.size()),
          edgeCount_(triangles_.size(), 3) {
        for (std::uint32_t edge = 0; edge < next_.size(); ++edge)
            Chain(edge, edge % 3 == 2 ? edge - 2 : edge + 1);
    }

    ConvexMerge Run() {
        std::vector<std::pair<std::int64_t, std::uint32_t>> inner;
        for (std::uint32_t edge = 0; edge < next_.size(); ++edge) {
            const std::uint32_t twin = Twin(edge);
            if (twin >= edge || triangles_[edge / 3].surface != triangles_[twin / 3].surface) continue;
            const Point along = From(twin) - From(edge);
            inner.emplace_back(-Dot(along, along), edge);
        }
        std::ranges::sort(inner);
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
        const std::uint32_t group = groups_.find_set(edge / 3);
        const std::uint32_t other = groups_.find_set(twin / 3);
        const std::uint32_t edgeCount = edgeCount_[group] + edgeCount_[other] - 2;
        if (group == other || edgeCount > kMostPolygonEdges) return;
        if (!StaysConvexAtStartOf(edge) || !StaysConvexAtStartOf(twin)) return;
        Chain(previous_[edge], next_[twin]);
        Chain(previous_[twin], next_[edge]);
        next_[edge] = next_[twin] = kNone;
        groups_.link(group, other);
        edgeCount_[group] = edgeCount_[other] = edgeCount;  // Either may now name the group.
    }

    ConvexMerge Collect() {
        ConvexMerge merge;
        merge.triangles.resize(triangles_.size());
        std::vector<std::uint32_t> cursor(triangles_.size(), kNone);
        std::uint32_t placed = 0;
        for (std::uint32_t first = 0; first < next_.size(); ++first) {
            const std::uint32_t group = groups_.find_set(first / 3);
            if (next_[first] == kNone || cursor[group] != kNone) continue;
            cursor[group] = placed;
            placed += edgeCount_[group] - 2;
            merge.edgeCounts.push_back(static_cast<std::uint8_t>(edgeCount_[group]));
            for (std::uint32_t k = 0, edge = first; k < edgeCount_[group]; ++k, edge = next_[edge]) {
                merge.edges.push_back(edge);
            }
        }
        for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
            merge.triangles[cursor[groups_.find_set(triangle)]++] = triangle;
        }
        return merge;
    }

    std::span<const MergeTriangle> triangles_;
    std::vector<std::uint32_t> next_;
    std::vector<std::uint32_t> previous_;
    DisjointSets groups_;
    std::vector<std::uint32_t> edgeCount_;
};

}  // namespace

ConvexMerge MergeIntoConvexPolygons(std::span<const MergeTriangle> triangles) {
    return ConvexMerger(triangles).Run();
}

}  // namespace wend::detail
