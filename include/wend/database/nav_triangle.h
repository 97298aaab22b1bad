#pragma once

#include <array>
#include <cstdint>

#include "wend/core/detail/access.h"
#include "wend/core/export.h"
#include "wend/database/detail/mesh.h"

namespace wend {

/// A view of one live triangle, good until its Database next updates. To keep it, keep GetId().
class NavTriangle {
public:
    /// No triangle.
    NavTriangle() = default;

    /// False if there is no triangle. The other methods need one.
    explicit operator bool() const { return mesh_ != nullptr; }
    /// Its tag, with volumes applied.
    [[nodiscard]] const NavTag& GetNavTag() const { return Viewed().TagOf(Viewed().triangles.faces[index_]); }
    /// Its corners, wound to face upward.
    [[nodiscard]] std::array<Vec3f, 3> GetCorners() const {
        return {Viewed().CornerPosition(3 * index_), Viewed().CornerPosition(3 * index_ + 2),
                Viewed().CornerPosition(3 * index_ + 1)};
    }
    /// The mean of its corners.
    [[nodiscard]] WEND_API Vec3f GetCentre() const;
    /// The triangle across the edge from corner `side` (0 to 2) to the next; none at a wall.
    [[nodiscard]] NavTriangle GetNeighbour(unsigned side) const {
        const detail::Edge& edge = Viewed().triangles.edges[3 * index_ + 2 - side % 3];
        return edge.IsWall() ? NavTriangle() : NavTriangle(*mesh_, edge.neighbour);
    }
    /// The patch that it belongs to, whatever volumes lie over it. Null if its own tag has no label.
    [[nodiscard]] PatchId GetPatch() const { return Viewed().PatchOf(index_); }
    /// An id that is safe to keep across updates.
    [[nodiscard]] TriangleId GetId() const { return Viewed().IdOf(index_); }
    /// True if both view the same triangle.
    friend bool operator==(NavTriangle, NavTriangle) = default;

private:
    friend struct detail::Access;

    NavTriangle(const detail::Mesh& mesh, std::uint32_t index) : mesh_(&mesh), index_(index) {}
    [[nodiscard]] const detail::Mesh* GetMesh() const { return mesh_; }
    [[nodiscard]] std::uint32_t GetIndex() const { return index_; }

    [[nodiscard]] const detail::Mesh& Viewed() const {
        WEND_ASSERT(mesh_ != nullptr, "the NavTriangle views no triangle; test it first");
        return *mesh_;
    }

    const detail::Mesh* mesh_ = nullptr;
    std::uint32_t index_ = 0;
};

}  // namespace wend
