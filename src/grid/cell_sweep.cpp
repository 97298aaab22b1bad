#include "grid/cell_sweep.h"

#include <numeric>
#include <utility>

#include "navdata/meshing/connect.h"
#include "navdata/meshing/mesh_editor.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Triangulates all regions in one sweep over the corners of the cells, row by row.
class CellSweep {
public:
    explicit CellSweep(const CellLines& lines)
        : lines_(lines),
          lowerRow_(lines.x.size() + 1, kNone),
          upperRow_(lowerRow_),
          fronts_(lowerRow_.size()) {}

    WorkMesh Run(CellTags tagAt, std::size_t mostTriangles) {
        for (std::size_t z = 0; z < lines_.z.size() && mesh_.triangles.size() <= mostTriangles; ++z) {
            std::swap(lowerRow_, upperRow_);
            const bool isRim = z + 1 == lines_.z.size();
            for (std::size_t x = 0; x + 1 < lines_.x.size(); ++x)
                lowerRow_[x + 1] = isRim ? kNone : tagAt(x, z);
            below_ = 0;
            for (std::size_t x = 0; x < lines_.x.size(); ++x) VisitCorner(x, z);
        }
        return std::move(mesh_);
    }

private:
    using Chain = Vector<std::uint32_t>;

    /// Where the triangles of a run of equal cells end so far: two hollow chains of vertices, which lead
    /// from the run's two borders to its newest vertex.
    struct Front {
        Chain left;
        Chain right;
    };

    // The front of a run is kept at the run's first column plus one, and `below_` is that of the run to
    // the lower left of the corner. While a border runs between the two rows, the front of the run above
    // it is `open_`.
    void VisitCorner(std::size_t x, std::size_t z) {
        const std::uint32_t upperLeft = upperRow_[x];
        const std::uint32_t upperRight = upperRow_[x + 1];
        const std::uint32_t lowerLeft = lowerRow_[x];
        const std::uint32_t lowerRight = lowerRow_[x + 1];
        const bool up = upperLeft != upperRight;
        const bool down = lowerLeft != lowerRight;
        const bool left = upperLeft != lowerLeft;
        const bool right = upperRight != lowerRight;
        if (!up && !down) return;
        const std::size_t here = x + 1;
        if (!left && !right) {
            below_ = here;
            return;
        }

        const std::uint32_t vertex = mesh_.AddVertex({lines_.x[x], lines_.z[z]}, lines_.height);
        if (left && up) Advance(open_, vertex, upperLeft);
        Advance(fronts_[below_], vertex, lowerLeft);
        Chain farSide;  // What leads from the right border of the upper right run to this vertex.
        if (up || left) {
            Front& front = up ? fronts_[here] : open_;
            Advance(front, vertex, upperRight);
            farSide = std::move(front.right);
        } else {
            farSide = std::move(fronts_[below_].right);
        }

        fronts_[below_].right = {vertex};
        if (down) {
            below_ = here;
            fronts_[below_] = {{vertex}, {vertex}};
        }
        if (right) {
            open_ = {{vertex}, std::move(farSide)};
        } else {
            fronts_[below_].right = std::move(farSide);
        }
    }

    void Advance(Front& front, std::uint32_t vertex, std::uint32_t tag) {
        if (tag == kNone) return;
        Fan(front.left, vertex, tag, false);
        Fan(front.right, vertex, tag, true);
    }

    /// Makes a triangle of each side of the chain that the vertex sees.
    void Fan(Chain& chain, std::uint32_t vertex, std::uint32_t tag, bool mirrored) {
        for (; chain.size() >= 2; chain.pop_back()) {
            std::uint32_t a = chain[chain.size() - 2];
            std::uint32_t b = chain.back();
            if (mirrored) std::swap(a, b);
            if (Orient(mesh_.vertices[a].plan, mesh_.vertices[b].plan, mesh_.vertices[vertex].plan) <= 0)
                break;
            mesh_.AddTriangle({a, b, vertex}, tag);
        }
        chain.push_back(vertex);
    }

    CellLines lines_;
    // The tags on either side of the line of corners, with a cell of no ground at each end.
    Vector<std::uint32_t> lowerRow_;
    Vector<std::uint32_t> upperRow_;
    WorkMesh mesh_;
    Vector<Front> fronts_;
    Front open_;
    std::size_t below_ = 0;
};

}  // namespace

WorkMesh SweepCells(const CellLines& lines, CellTags tagAt, std::size_t mostTriangles) {
    return CellSweep(lines).Run(tagAt, mostTriangles);
}

void JoinSweptCells(WorkMesh& mesh) {
    // It is all one flat face, so any edge within a tag may be flipped.
    for (WorkTriangle& triangle : mesh.triangles) triangle.source = 0;
    Connect(mesh, 0);
    Vector<std::uint32_t> all(mesh.triangles.size());
    std::iota(all.begin(), all.end(), 0U);
    MeshEditor(mesh).RestoreDelaunay(std::move(all));
}

}  // namespace wend::detail
