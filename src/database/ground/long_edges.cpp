#include "database/ground/long_edges.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/box_tree.h"
#include "core/maths/ordering.h"
#include "core/sort_unique.h"
#include "navdata/meshing/mesh_editor.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// No point of a triangle is farther from the middle of its longest edge than this share of that edge.
constexpr double kTriangleReach = 0.87;

Point MiddleOf(Point a, Point b) {
    return {(a.x + b.x) / 2, (a.z + b.z) / 2};
}

class EdgeSplitter {
public:
    EdgeSplitter(WorkCopy& copy, std::span<const Overlay* const> boxes)
        : copy_(copy), mesh_(copy.Work()), editor_(mesh_), boxes_(boxes) {
        Vector<PlanBox> plans;
        for (const Overlay* box : boxes) plans.push_back(box->reach);
        tree_.Build(plans);
    }

    /// Each is judged by its ends alone, so the ground on both sides agrees on it.
    void SplitFixedEdges() {
        Vector<std::uint32_t> pending(mesh_.TriangleCount());
        for (std::uint32_t triangle = 0; triangle < pending.size(); ++triangle) pending[triangle] = triangle;
        while (!pending.empty()) {
            const std::uint32_t triangle = pending.back();
            pending.pop_back();
            for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
                if (!IsOwn(edge) || IsFreeEdge(mesh_, edge) || !IsTooLong(edge)) continue;
                Halve(Forwards(edge));
                pending.insert(pending.end(), editor_.Changed().begin(), editor_.Changed().end());
                editor_.ForgetChanges();
                break;
            }
        }
    }

    /// Flips stay within a stored triangle, and the order is by length and place. So each goes its own way.
    void SplitFreeEdges() {
        EvenOutChangedSources();
        for (std::uint32_t triangle = 0; triangle < mesh_.TriangleCount(); ++triangle) OfferEdgesOf(triangle);
        while (!queue_.empty()) {
            PopHeap(queue_);
            const auto [length, from, to, edge] = queue_.back();
            queue_.pop_back();
            if (mesh_.IsRemovedEdge(edge) || mesh_.FromPoint(edge) != from || mesh_.ToPoint(edge) != to ||
                !HasRoomForMiddle(edge)) {
                continue;
            }
            Halve(edge);
            Vector<std::uint32_t> changed = editor_.Changed();
            editor_.ForgetChanges();
            SortUnique(changed);
            for (const std::uint32_t triangle : changed) OfferEdgesOf(triangle);
        }
    }

private:
    [[nodiscard]] bool IsOwn(std::uint32_t edge) const {
        return !mesh_.IsRemovedEdge(edge) && copy_.CellOf(edge / 3) != kNone;
    }

    /// Rounding depends on the direction.
    [[nodiscard]] std::uint32_t Forwards(std::uint32_t edge) const {
        return mesh_.Twin(edge) != kNone && mesh_.ToPoint(edge) < mesh_.FromPoint(edge) ? mesh_.Twin(edge)
                                                                                        : edge;
    }

    [[nodiscard]] bool IsTooLong(std::uint32_t edge) const {
        const Point from = mesh_.FromPoint(edge);
        const Point to = mesh_.ToPoint(edge);
        const std::uint32_t twin = mesh_.Twin(edge);
        const auto objects = [&](const Overlay& box) {
            return IsTooLongFor(box, from, to) && (copy_.SourceReachesInto(edge / 3, box) ||
                                                   (twin != kNone && copy_.SourceReachesInto(twin / 3, box)));
        };
        bool isTooLong = false;
        tree_.ForEachOverlap(PlanBox::Around(MiddleOf(from, to), kTriangleReach * Norm(to - from)),
                             [&](std::uint32_t box) { isTooLong = isTooLong || objects(*boxes_[box]); });
        return isTooLong;
    }

    /// Where there is none, a split would be mended away again, and so be tried for ever.
    [[nodiscard]] bool HasRoomForMiddle(std::uint32_t edge) const {
        const Point middle = editor_.PointOnEdge(edge, 0.5);
        return std::ranges::all_of(std::array{edge, mesh_.Twin(edge)}, [&](std::uint32_t side) {
            return Orient(mesh_.FromPoint(side), middle, mesh_.ApexPoint(side)) > 0 &&
                   Orient(middle, mesh_.ToPoint(side), mesh_.ApexPoint(side)) > 0;
        });
    }

    void Halve(std::uint32_t edge) {
        const Point middle = editor_.PointOnEdge(edge, 0.5);
        editor_.SplitEdgeAndMend(edge, middle, HeightOnEdge(mesh_, edge, middle));
        editor_.RestoreDelaunay(editor_.Changed());
    }

    /// Only a triangulation that is Delaunay throughout forgets the order of the splits.
    void EvenOutChangedSources() {
        Vector<std::uint32_t> sources;
        for (std::uint32_t piece = firstPiece_; piece < mesh_.TriangleCount(); ++piece)
            sources.push_back(mesh_.triangles[piece].source);
        SortUnique(sources);
        Vector<std::uint32_t> triangles;
        for (std::uint32_t triangle = 0; triangle < mesh_.TriangleCount(); ++triangle) {
            if (IsOwn(3 * triangle) && std::ranges::binary_search(sources, mesh_.triangles[triangle].source))
                triangles.push_back(triangle);
        }
        editor_.RestoreDelaunay(std::move(triangles));
        editor_.ForgetChanges();
    }

    void OfferEdgesOf(std::uint32_t triangle) {
        for (std::uint32_t side = 3 * triangle; side < 3 * triangle + 3; ++side) {
            if (!IsOwn(side) || !IsFreeEdge(mesh_, side) || !IsTooLong(side)) continue;
            const std::uint32_t edge = Forwards(side);
            queue_.emplace_back(mesh_.SquaredLength(edge), mesh_.FromPoint(edge), mesh_.ToPoint(edge), edge);
            PushHeap(queue_);
        }
    }

    const WorkCopy& copy_;
    WorkMesh& mesh_;
    MeshEditor editor_;
    std::span<const Overlay* const> boxes_;
    BoxTree tree_;
    std::uint32_t firstPiece_ = mesh_.TriangleCount();
    Vector<std::tuple<std::int64_t, Point, Point, std::uint32_t>> queue_;  ///< A heap.
};

}  // namespace

bool IsTooLongFor(const Overlay& box, Point from, Point to) {
    const auto squaredLength = static_cast<double>(Dot(to - from, to - from));
    const double limit = box.maxEdgeLength * kUnitsPerMetre;
    if (squaredLength <= limit * limit) return false;
    const PlanBox& plan = box.reach;
    const Point middle = MiddleOf(from, to);
    const Point gap = middle - Point{std::clamp(middle.x, plan.min.x, plan.max.x),
                                     std::clamp(middle.z, plan.min.z, plan.max.z)};
    return static_cast<double>(Dot(gap, gap)) <= kTriangleReach * kTriangleReach * squaredLength;
}

Vector<std::uint32_t> SplitLongEdges(WorkCopy& copy, std::span<const Overlay* const> boxes) {
    if (boxes.empty()) return {};
    const std::uint32_t firstPiece = copy.Work().TriangleCount();
    EdgeSplitter splitter(copy, boxes);
    splitter.SplitFixedEdges();
    splitter.SplitFreeEdges();
    Vector<std::uint32_t> cells;
    for (std::uint32_t piece = firstPiece; piece < copy.Work().TriangleCount(); ++piece) {
        if (copy.CellOf(piece) != kNone) cells.push_back(copy.CellOf(piece));
    }
    SortUnique(cells);
    return cells;
}

}  // namespace wend::detail
