#pragma once

#include <cstdint>

#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// True if flipping the edge would change neither a wall, a border nor a height.
bool IsFreeEdge(const WorkMesh& mesh, std::uint32_t edge);
/// True if the edge has a twin and flipping it would leave two sound triangles.
bool CanFlip(const WorkMesh& mesh, std::uint32_t edge);
std::uint32_t LongestEdge(const WorkMesh& mesh, std::uint32_t triangle);
/// The height of the edge where it is nearest to a point.
float HeightOnEdge(const WorkMesh& mesh, std::uint32_t edge, Point point);
Box3f TriangleBounds(const WorkMesh& mesh, std::uint32_t triangle);
/// The first of the edges that leave this edge's start within its fan: a wall, if the fan has one.
std::uint32_t FirstEdgeOfFan(const WorkMesh& mesh, std::uint32_t edge);

/// Calls `visit` with `first` and each later edge that leaves the same vertex, turning left.
template <class Visit>
void ForEachEdgeOfFan(const WorkMesh& mesh, std::uint32_t first, const Visit& visit) {
    std::uint32_t spoke = first;
    do {
        visit(spoke);
        spoke = mesh.Twin(PreviousEdge(spoke));
    } while (spoke != kNone && spoke != first);
}

/// The local changes from which all operations are made. Each keeps twins right and notes the triangles
/// that it changes. Only those that say so keep triangles from turning over.
class MeshEditor {
public:
    explicit MeshEditor(WorkMesh& mesh) : mesh_(mesh) {}

    /// Every triangle changed so far, in order and with repeats.
    [[nodiscard]] const Vector<std::uint32_t>& Changed() const { return changed_; }
    /// Empties that list.
    void ForgetChanges() { changed_.clear(); }

    /// Leads an edge through a vertex. `edge` is then the first half; returns the second.
    std::uint32_t SplitEdge(std::uint32_t edge, std::uint32_t vertex);
    /// Leads an edge through a new vertex at a point close to it, and mends what that turns over. True if
    /// there was something to mend.
    bool SplitEdgeAndMend(std::uint32_t edge, Point point, float y);
    /// The lattice point for a split at `t` of the way along an edge.
    [[nodiscard]] Point PointOnEdge(std::uint32_t edge, double t) const;
    /// Adds a vertex at a point strictly inside a triangle.
    void SplitTriangle(std::uint32_t triangle, Point point);
    /// Replaces an edge by the other diagonal of its two triangles, which both become pieces of the
    /// twin's face.
    void Flip(std::uint32_t edge);
    /// Flips free edges of these triangles, and onward, until all of them are Delaunay.
    void RestoreDelaunay(Vector<std::uint32_t> triangles);
    /// Mends those of these triangles that are flat or turned over, and whatever that spoils.
    void Mend(Vector<std::uint32_t> suspects);
    /// Records that the edge and its twin follow this entry of WorkMesh::lines.
    void SetLine(std::uint32_t edge, std::uint32_t line);
    /// Adds an entry to WorkMesh::lines.
    std::uint32_t AddLine(Point from, Point to);

private:
    std::uint32_t SplitOneSide(std::uint32_t edge, std::uint32_t vertex);
    void CollapseEdge(std::uint32_t edge);
    void RerouteThroughApex(std::uint32_t edge);

    WorkMesh& mesh_;
    Vector<std::uint32_t> changed_;
};

}  // namespace wend::detail
