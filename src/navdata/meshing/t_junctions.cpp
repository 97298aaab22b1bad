#include "navdata/meshing/t_junctions.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/box_tree.h"
#include "core/disjoint_sets.h"
#include "core/maths/ordering.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/rounding.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

class WallMatcher {
public:
    WallMatcher(WorkMesh& mesh, StepLimit stepLimit)
        : mesh_(mesh), stepLimit_(stepLimit), merged_(mesh.vertices.size()) {}

    bool Run(WallFilter mayMatch) {
        FindJunctions(mayMatch);
        if (junctions_.empty() && !anyMerged_) return false;
        MergeVertices();
        SplitWalls();
        return true;
    }

private:
    struct Junction {
        std::uint32_t wall = 0;
        std::int64_t along = 0;
        std::uint32_t vertex = 0;
    };

    [[nodiscard]] Point PlanOf(std::uint32_t vertex) const { return mesh_.vertices[vertex].plan; }
    [[nodiscard]] double ReachOf(std::uint32_t wall) const {
        return std::max(RoundingReach(mesh_.FromPoint(wall)), RoundingReach(mesh_.ToPoint(wall)));
    }

    void FindJunctions(WallFilter mayMatch) {
        Vector<std::uint32_t> walls;
        Vector<PlanBox> ends;
        for (std::uint32_t edge = 0; edge < mesh_.EdgeCount(); ++edge) {
            if (!mesh_.IsWall(edge) || !mayMatch(edge)) continue;
            walls.push_back(edge);
            for (const Point end : {mesh_.FromPoint(edge), mesh_.ToPoint(edge)}) ends.push_back({end, end});
        }
        BoxTree tree;
        tree.Build(ends);
        for (const std::uint32_t wall : walls) {
            const auto consider = [&](std::uint32_t end) {
                const std::uint32_t other = walls[end / 2];
                const std::uint32_t vertex = end % 2 == 0 ? mesh_.From(other) : mesh_.To(other);
                if (vertex == mesh_.From(wall) || vertex == mesh_.To(wall)) return;
                if (LiesOn(wall, other, vertex) && FaceEachOther(wall, other)) Attach(wall, vertex);
            };
            tree.ForEachNearSegment(mesh_.FromPoint(wall), mesh_.ToPoint(wall), ReachOf(wall), consider);
        }
    }

    // Whether `vertex`, an end of `other`, lies on `wall`.
    [[nodiscard]] bool LiesOn(std::uint32_t wall, std::uint32_t other, std::uint32_t vertex) const {
        const WorkVertex& point = mesh_.vertices[vertex];
        return IsWithin(ReachOf(wall), mesh_.FromPoint(wall), mesh_.ToPoint(wall), point.plan) &&
               std::fabs(HeightOnEdge(mesh_, wall, point.plan) - point.y) <= stepLimit_(wall, other);
    }

    // One end of the stretch that two walls share: the start of the first or the end of the second.
    [[nodiscard]] std::uint32_t SharedEnd(std::uint32_t first, std::uint32_t second) const {
        if (LiesOn(second, first, mesh_.From(first))) return mesh_.From(first);
        return LiesOn(first, second, mesh_.To(second)) ? mesh_.To(second) : kNone;
    }

    // True if they run opposite ways along a shared stretch, which a touch at a corner is not.
    [[nodiscard]] bool FaceEachOther(std::uint32_t wall, std::uint32_t other) const {
        const Point along = mesh_.ToPoint(wall) - mesh_.FromPoint(wall);
        if (Dot(along, mesh_.ToPoint(other) - mesh_.FromPoint(other)) >= 0) return false;
        const std::uint32_t low = SharedEnd(wall, other);
        const std::uint32_t high = SharedEnd(other, wall);  // NOLINT(readability-suspicious-call-argument)
        if (low == kNone || high == kNone) return false;
        const auto shared = static_cast<double>(Dot(along, PlanOf(high) - PlanOf(low)));
        return shared > 2 * ReachOf(wall) * Norm(along) &&
               !BoundOneStrip(wall, other, PointAlong(PlanOf(low), PlanOf(high), 0.5));
    }

    // True if there is ground between the two walls at this point, rather than a crack.
    [[nodiscard]] bool BoundOneStrip(std::uint32_t wall, std::uint32_t other, Point at) const {
        constexpr std::size_t kMostTriangles = 32;
        Vector<std::uint32_t> reached{wall / 3};
        for (std::size_t k = 0; k < reached.size() && k < kMostTriangles; ++k) {
            if (reached[k] == other / 3) return true;
            for (const std::uint32_t twin : mesh_.triangles[reached[k]].twin) {
                if (twin == kNone || std::ranges::find(reached, twin / 3) != reached.end()) continue;
                if (IsWithin(ReachOf(wall), mesh_.FromPoint(twin), mesh_.ToPoint(twin), at)) {
                    reached.push_back(twin / 3);
                }
            }
        }
        return false;
    }

    void Attach(std::uint32_t wall, std::uint32_t vertex) {
        for (const std::uint32_t end : {mesh_.From(wall), mesh_.To(wall)}) {
            if (!IsWithin(ReachOf(wall), PlanOf(end), PlanOf(vertex))) continue;
            merged_.Join(end, vertex);
            anyMerged_ = true;
            return;
        }
        junctions_.push_back({.wall = wall, .vertex = vertex});
    }

    void MergeVertices() {
        merged_.NameByLeastMember();
        for (WorkTriangle& triangle : mesh_.triangles) {
            if (triangle.IsRemoved()) continue;
            for (std::uint32_t& vertex : triangle.vertex) vertex = merged_.Find(vertex);
        }
        for (Junction& junction : junctions_) {
            junction.vertex = merged_.Find(junction.vertex);
            const Point from = mesh_.FromPoint(junction.wall);
            junction.along = Dot(mesh_.ToPoint(junction.wall) - from, PlanOf(junction.vertex) - from);
        }
    }

    void SplitWalls() {
        // A split keeps the numbers of its own edge and the one before, but moves the one after. So each
        // wall is split from its far end, and the walls of a triangle are followed when they move.
        Sort(junctions_, {}, [](const Junction& j) { return std::tuple(j.wall, -j.along, j.vertex); });
        MeshEditor editor(mesh_);
        std::uint32_t triangle = kNone;
        std::array<std::uint32_t, 3> walls{};
        for (const Junction& junction : junctions_) {
            if (junction.wall / 3 != triangle) {
                triangle = junction.wall / 3;
                walls = {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
            }
            const std::uint32_t wall = walls[junction.wall % 3];
            if (junction.vertex == mesh_.From(wall) || junction.vertex == mesh_.To(wall)) continue;
            const std::uint32_t secondHalf = editor.SplitEdge(wall, junction.vertex);
            std::ranges::replace(walls, NextEdge(wall), NextEdge(secondHalf));
        }
    }

    WorkMesh& mesh_;
    StepLimit stepLimit_;
    DisjointSets merged_;
    Vector<Junction> junctions_;
    bool anyMerged_ = false;
};

}  // namespace

bool MatchFacingWalls(WorkMesh& mesh, StepLimit stepLimit, WallFilter mayMatch) {
    return WallMatcher(mesh, stepLimit).Run(mayMatch);
}

}  // namespace wend::detail
