#include "navdata/thinning/outline_corners.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <span>

namespace wend::detail {
namespace {

constexpr double kFrameHeightTolerance = 0.004;
constexpr double kSameRoomHeight = 0.05;

/// Where the outlines go from a vertex. Along a wall, the ground is on the left on the way to `next`.
struct OutlineNode {
    std::uint32_t next = kNone;
    std::uint32_t previous = kNone;
    std::uint32_t degree = 0;
};

Vector<OutlineNode> LinkOutlines(const WorkMesh& mesh) {
    Vector<OutlineNode> nodes(mesh.vertices.size());
    for (std::uint32_t edge = 0; edge < mesh.EdgeCount(); ++edge) {
        if (mesh.IsRemovedEdge(edge) || !IsOutline(mesh, edge)) continue;
        // A border runs one way only: with the lower tag on its left.
        const std::uint32_t twin = mesh.Twin(edge);
        if (twin != kNone && mesh.triangles[twin / 3].tag < mesh.triangles[edge / 3].tag) continue;
        nodes[mesh.From(edge)].next = mesh.To(edge);
        nodes[mesh.To(edge)].previous = mesh.From(edge);
        ++nodes[mesh.From(edge)].degree;
        ++nodes[mesh.To(edge)].degree;
    }
    return nodes;
}

/// Douglas and Peucker's method, on each stretch of outline between two kept vertices.
class CornerFinder {
public:
    CornerFinder(const WorkMesh& mesh, OutlineTolerance tolerance,
                 const std::optional<LatticeRectangle>& frame, Vector<bool>& isKept)
        : mesh_(&mesh),
          tolerance_(tolerance),
          frame_(frame),
          isKept_(&isKept),
          nodes_(LinkOutlines(mesh)),
          isTraced_(nodes_.size()) {}

    void Run() {
        const auto count = static_cast<std::uint32_t>(nodes_.size());
        for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
            const std::uint32_t degree = nodes_[vertex].degree;
            if (degree > 2 || (degree == 2 && TurnsOnFrame(vertex))) (*isKept_)[vertex] = true;
        }
        for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
            if (nodes_[vertex].degree == 2 && !(*isKept_)[vertex] && !isTraced_[vertex])
                SimplifyStretchAt(vertex);
        }
    }

private:
    [[nodiscard]] Point At(std::uint32_t vertex) const { return mesh_->vertices[vertex].plan; }
    [[nodiscard]] bool IsOnFrame(std::uint32_t vertex) const {
        return frame_ && frame_->IsOnSide(At(vertex));
    }

    [[nodiscard]] bool TurnsOnFrame(std::uint32_t vertex) const {
        const OutlineNode& node = nodes_[vertex];
        return IsOnFrame(vertex) && Orient(At(node.previous), At(vertex), At(node.next)) != 0;
    }

    /// Goes back to a kept vertex. A loop that has none starts at its lowest, which is a true corner.
    [[nodiscard]] std::uint32_t FirstOfStretch(std::uint32_t vertex) {
        std::uint32_t first = vertex;
        std::uint32_t lowest = vertex;
        while (!(*isKept_)[nodes_[first].previous]) {
            first = nodes_[first].previous;
            if (At(first) < At(lowest)) lowest = first;
            if (first != vertex) continue;
            (*isKept_)[lowest] = true;
            return nodes_[lowest].next;
        }
        return first;
    }

    void SimplifyStretchAt(std::uint32_t vertex) {
        std::uint32_t at = FirstOfStretch(vertex);
        Vector<std::uint32_t> stretch{nodes_[at].previous};
        for (; !(*isKept_)[at]; at = nodes_[at].next) {
            stretch.push_back(at);
            isTraced_[at] = true;
        }
        stretch.push_back(at);
        KeepWorstVertices(stretch);
        ReleaseNeedlessVertices(stretch);
    }

    void KeepWorstVertices(std::span<const std::uint32_t> stretch) {
        Vector<std::span<const std::uint32_t>> parts{stretch};
        while (!parts.empty()) {
            const std::span<const std::uint32_t> part = parts.back();
            parts.pop_back();
            const std::size_t worst = WorstOf(part);
            if (worst == 0) continue;
            (*isKept_)[part[worst]] = true;
            parts.push_back(part.first(worst + 1));
            parts.push_back(part.subspan(worst));
        }
    }

    /// An early split is often made needless by the later ones on both sides of it.
    void ReleaseNeedlessVertices(std::span<const std::uint32_t> stretch) {
        std::size_t anchor = 0;
        std::size_t middle = 0;
        for (std::size_t place = 1; place < stretch.size(); ++place) {
            if (!(*isKept_)[stretch[place]]) continue;
            if (middle != 0 && WorstOf(stretch.subspan(anchor, place - anchor + 1)) == 0) {
                (*isKept_)[stretch[middle]] = false;
            } else {
                anchor = middle;
            }
            middle = place;
        }
    }

    /// The place of the vertex that is furthest beyond the tolerance of the chord, or 0 if none is.
    [[nodiscard]] std::size_t WorstOf(std::span<const std::uint32_t> part) const {
        std::size_t worst = 0;
        double worstExcess = 0;
        for (std::size_t place = 1; place + 1 < part.size(); ++place) {
            const double excess =
                Excess(mesh_->vertices[part.front()], mesh_->vertices[part.back()], part[place]);
            if (excess <= worstExcess) continue;
            worst = place;
            worstExcess = excess;
        }
        return worst;
    }

    [[nodiscard]] double Excess(const WorkVertex& from, const WorkVertex& to, std::uint32_t vertex) const {
        const double chordY = from.y + (to.y - from.y) * NearestAlong(from.plan, to.plan, At(vertex));
        const double gap = std::abs(mesh_->vertices[vertex].y - chordY);
        if (IsOnFrame(vertex)) return gap - kFrameHeightTolerance;
        // The room for a corner to be cut was measured at the corner's own height.
        const bool cutsCorner = gap < kSameRoomHeight && Orient(from.plan, to.plan, At(vertex)) > 0;
        return Sqrt(SquaredDistanceToSegment(from.plan, to.plan, At(vertex))) -
               (cutsCorner ? tolerance_.outward : tolerance_.inward);
    }

    const WorkMesh* mesh_;
    OutlineTolerance tolerance_;
    std::optional<LatticeRectangle> frame_;
    Vector<bool>* isKept_;
    Vector<OutlineNode> nodes_;
    Vector<bool> isTraced_;
};

}  // namespace

void KeepOutlineCorners(const WorkMesh& mesh, OutlineTolerance tolerance,
                        const std::optional<LatticeRectangle>& frame, Vector<bool>& isKept) {
    CornerFinder(mesh, tolerance, frame, isKept).Run();
}

}  // namespace wend::detail
