#include "navdata/meshing/piece_index.h"

#include <algorithm>

#include "core/sort_unique.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/rounding.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

PieceIndex::PieceIndex(const WorkMesh& mesh, const Box3f& area) : mesh_(mesh) {
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        if (!mesh.triangles[triangle].IsRemoved() && TriangleBounds(mesh, triangle).Overlaps(area)) {
            sources_.push_back(mesh.triangles[triangle].source);
        }
    }
    SortUnique(sources_);
    faces_.resize(sources_.size());
    Vector<PlanBox> boxes(sources_.size());
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        const std::uint32_t face = FaceOf(triangle);
        if (face == kNone) continue;
        faces_[face].Include(TriangleBounds(mesh, triangle));
        for (const std::uint32_t vertex : mesh.triangles[triangle].vertex)
            boxes[face].Include(mesh.vertices[vertex].plan);
    }
    // Rounded points bend the sides of a face a little.
    for (PlanBox& box : boxes) box = box.Grown(8 * RoundingReach(box.min));
    tree_.Build(boxes);
    pieces_.Plant(boxes);
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) Update({&triangle, 1});
}

std::uint32_t PieceIndex::FaceOf(std::uint32_t triangle) const {
    const WorkTriangle& piece = mesh_.triangles[triangle];
    if (piece.IsRemoved()) return kNone;
    const auto found = std::ranges::lower_bound(sources_, piece.source);
    if (found == sources_.end() || *found != piece.source) return kNone;
    return static_cast<std::uint32_t>(found - sources_.begin());
}

PlanBox PieceIndex::BoxOf(std::uint32_t triangle) const {
    PlanBox box = PlanBox::Between(mesh_.FromPoint(3 * triangle), mesh_.ToPoint(3 * triangle));
    box.Include(mesh_.ApexPoint(3 * triangle));
    return box;
}

void PieceIndex::Update(std::span<const std::uint32_t> changed) {
    for (const std::uint32_t triangle : changed) {
        if (const std::uint32_t face = FaceOf(triangle); face != kNone) {
            pieces_.Put(triangle, face, BoxOf(triangle));
        } else {
            pieces_.Remove(triangle);
        }
    }
}

bool PieceIndex::FaceReaches(std::uint32_t triangle, const Box3f& box) const {
    const std::uint32_t face = FaceOf(triangle);
    return face != kNone && faces_[face].Overlaps(box);
}

template <class Search, class Test, class Keeps>
Vector<std::uint32_t> PieceIndex::Collect(const Box3f& box, const Search& search, const Test& test,
                                          const Keeps& keeps) const {
    Vector<std::uint32_t> found;
    found.reserve(32);
    search([&](std::uint32_t face) {
        if (!faces_[face].Overlaps(box)) return;
        pieces_.ForEach(face, test, [&](std::uint32_t triangle) {
            if (!mesh_.triangles[triangle].IsRemoved() && keeps(triangle)) found.push_back(triangle);
        });
    });
    SortUnique(found);
    return found;
}

Vector<std::uint32_t> PieceIndex::Find(const PlanBox& plan, const Box3f& box) const {
    return Collect(
        box, [&](const auto& visit) { tree_.ForEachOverlap(plan, visit); },
        [&](const PlanBox& piece) { return piece.Overlaps(plan); },
        [](std::uint32_t /*triangle*/) { return true; });
}

Vector<std::uint32_t> PieceIndex::FindNear(Point from, Point to, double distance, const Box3f& box) const {
    const PlanBox around = PlanBox::Between(from, to).Grown(distance);
    const Point size = around.max - around.min;
    // The segment seldom misses a box that is as large as its own.
    const auto mayMiss = [&](const PlanBox& piece) {
        return from.x != to.x && from.z != to.z && piece.max.x - piece.min.x < size.x &&
               piece.max.z - piece.min.z < size.z;
    };
    // The boxes of a fan of long triangles all cover much that none of the triangles comes near.
    const auto isNear = [&](std::uint32_t triangle) {
        return around.Meets(mesh_.FromPoint(3 * triangle), mesh_.ToPoint(3 * triangle),
                            mesh_.ApexPoint(3 * triangle));
    };
    return Collect(
        box, [&](const auto& visit) { tree_.ForEachNearSegment(from, to, distance, visit); },
        [&](const PlanBox& piece) {
            return piece.Overlaps(around) && (!mayMiss(piece) || piece.Grown(distance).Meets(from, to));
        },
        isNear);
}

}  // namespace wend::detail
