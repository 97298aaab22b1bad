#pragma once

#include <cstdint>
#include <span>

#include "core/box_tree.h"
#include "core/piece_trees.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Finds the triangles in a place while a mesh is being cut. Cutting keeps every piece within its source
/// face, so the faces are indexed once and each keeps a tree of its pieces.
class PieceIndex {
public:
    /// Covers the faces that reach into `area`.
    PieceIndex(const WorkMesh& mesh, const Box3f& area);

    /// Takes note of triangles that are new or have changed.
    void Update(std::span<const std::uint32_t> changed);

    /// True if the triangle exists, and is a piece of a face that reaches into the box.
    [[nodiscard]] bool FaceReaches(std::uint32_t triangle, const Box3f& box) const;
    /// The triangles that overlap `plan` and whose faces reach into `box`, in ascending order.
    [[nodiscard]] Vector<std::uint32_t> Find(const PlanBox& plan, const Box3f& box) const;
    /// The same for those that may come within `distance` units of a segment.
    [[nodiscard]] Vector<std::uint32_t> FindNear(Point from, Point to, double distance,
                                                 const Box3f& box) const;

private:
    [[nodiscard]] std::uint32_t FaceOf(std::uint32_t triangle) const;
    [[nodiscard]] PlanBox BoxOf(std::uint32_t triangle) const;
    template <class Search, class Test, class Keeps>
    Vector<std::uint32_t> Collect(const Box3f& box, const Search& search, const Test& test,
                                  const Keeps& keeps) const;

    const WorkMesh& mesh_;
    Vector<std::uint32_t> sources_;  // Ascending, one for each face.
    Vector<Box3f> faces_;
    BoxTree tree_;
    PieceTrees pieces_;  // One for each face. They may also hold triangles that have been removed.
};

}  // namespace wend::detail
