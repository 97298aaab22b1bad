#include "navdata/meshing/piece_index.h"

#include <algorithm>

#include "core/sort_unique.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/rounding.h"

namespace wend::detail {

PieceIndex::PieceIndex(const WorkMesh& mesh, const Box3f& area)
    : mesh_(mesh), listedIn_(mesh.triangles.size(), kNone) {
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        if (!mesh.triangles[triangle].IsRemoved() && TriangleBounds(mesh, triangle).Overlaps(area)) {
            sources_.push_back(mesh.triangles[triangle].source);
        }
    }
    SortUnique(sources_);
    faces_.resize(sources_.size());
    std::vector<PlanBox> boxes(sources_.size());
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        const std::uint32_t face = listedIn_[triangle] = FaceOf(triangle);
        if (face == kNone) continue;
        faces_[face].pieces.push_back(triangle);
        faces_[face].bounds.Include(TriangleBounds(mesh, triangle));
        for (const std::uint32_t vertex : mesh.triangles[triangle].vertex)
            boxes[face].Include(mesh.vertices[vertex].plan);
    }
    // Rounded points bend the sides of a face a little.
    for (PlanBox& box : boxes) box = box.Grown(8 * RoundingReach(box.min));
    tree_.Build(boxes);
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
    listedIn_.resize(mesh_.triangles.size(), kNone);
    for (const std::uint32_t triangle : changed) {
        const std::uint32_t face = FaceOf(triangle);
        if (face != kNone && face != listedIn_[triangle]) faces_[face].pieces.push_back(triangle);
        listedIn_[triangle] = face;
    }
}

bool PieceIndex::FaceReaches(std::uint32_t triangle, const Box3f& box) const {
    const std::uint32_t face = FaceOf(triangle);
    return face != kNone && faces_[face].bounds.Overlaps(box);
}

template <class Search, class Test>
std::vector<std::uint32_t> PieceIndex::Collect(const Box3f& box, const Search& search,
                                               const Test& test) const {
    std::vector<std::uint32_t> found;
    search([&](std::uint32_t face) {
        if (!faces_[face].bounds.Overlaps(box)) return;
        for (const std::uint32_t triangle : faces_[face].pieces) {
            if (listedIn_[triangle] != face || mesh_.triangles[triangle].IsRemoved()) continue;
            if (test(BoxOf(triangle))) found.push_back(triangle);
        }
    });
    SortUnique(found);
    return found;
}

std::vector<std::uint32_t> PieceIndex::Find(const PlanBox& plan, const Box3f& box) const {
    return Collect(
        box, [&](const auto& visit) { tree_.ForEachOverlap(plan, visit); },
        [&](const PlanBox& piece) { return piece.Overlaps(plan); });
}

std::vector<std::uint32_t> PieceIndex::FindNear(Point from, Point to, double distance,
                                                const Box3f& box) const {
    return Collect(
        box, [&](const auto& visit) { tree_.ForEachNearSegment(from, to, distance, visit); },
        [&](const PlanBox& piece) { return piece.Grown(distance).Meets(from, to); });
}

}  // namespace wend::detail
