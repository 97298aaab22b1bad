#include "io/detour_patch.h"

#include <numeric>

#include "navdata/mesh_editor.h"
#include "navdata/triangulate.h"

namespace wend::detail {
namespace {

using PatchFaces = std::vector<DetourPatch::Face>;

Vec3f PatchPoint(const DetourPatch& patch, std::size_t place) {
    const DetourPolygon& polygon = *patch.polygon;
    if (place < polygon.cornerCount) return patch.tile->vertices[polygon.corners[place]];
    return patch.tile->detailVertices[polygon.firstDetailVertex + place - polygon.cornerCount];
}

float PatchDoubleArea(const DetourPatch& patch, std::size_t a, std::size_t b, std::size_t c) {
    const Vec3f origin = PatchPoint(patch, a);
    return Cross((PatchPoint(patch, b) - origin).Plan(), (PatchPoint(patch, c) - origin).Plan());
}

/// Recast sometimes leaves a detail mesh with a gap or an overlap.
bool CoverPatchOnce(const PatchFaces& triangles, const DetourPatch& patch) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> inner;
    float sum = 0;
    for (const DetourPatch::Face& t : triangles) {
        sum += std::fabs(PatchDoubleArea(patch, t[0], t[1], t[2]));
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t next = t[(k + 1) % 3];
            if ((patch.rimMasks[t[k]] & patch.rimMasks[next]) == 0)
                inner.emplace_back(std::minmax(t[k], next));
        }
    }
    std::ranges::sort(inner);
    for (std::size_t k = 0; k < inner.size(); k += 2) {
        if (k + 1 == inner.size() || inner[k] != inner[k + 1]) return false;
    }
    return std::fabs(sum - patch.doubleArea) <= patch.slackArea;
}

/// The corners and the detail vertices between them, each with its place in the patch as its height.
std::vector<Vec3f> NumberedOutline(const DetourPatch& patch) {
    std::vector<Vec3f> outline;
    for (std::size_t side = 0; side < patch.rims.size(); ++side) {
        const std::ptrdiff_t first = std::ssize(outline);
        for (std::size_t k = 0; k < patch.nodes.size(); ++k) {
            if (k < patch.rims.size() ? k != side : patch.rimMasks[k] != 1U << side) continue;
            outline.push_back({PatchPoint(patch, k).x, static_cast<float>(k), PatchPoint(patch, k).z});
        }
        std::ranges::sort(outline.begin() + first, outline.end(), {},
                          [&](Vec3f p) { return std::pair(patch.rims[side].Along(p), p.y); });
    }
    return outline;
}

void InsertNumberedPoint(WorkMesh& mesh, Point point, std::size_t number) {
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        const auto isInside = [&](std::uint32_t edge) {
            return Orient(mesh.FromPoint(edge), mesh.ToPoint(edge), point) > 0;
        };
        if (!isInside(3 * triangle) || !isInside(3 * triangle + 1) || !isInside(3 * triangle + 2)) continue;
        MeshEditor editor(mesh);
        editor.SplitTriangle(triangle, point);
        mesh.vertices.back().y = static_cast<float>(number);
        editor.RestoreDelaunay(editor.Changed());
        return;
    }
}

/// New triangles through the same points, so that the heights that Recast sampled are not lost.
PatchFaces RetriangulatePatch(const DetourPatch& patch) {
    const std::vector<Vec3f> outline = NumberedOutline(patch);
    WorkMesh mesh;
    if (!std::ranges::all_of(outline, IsInRange) || !AddPolygon(mesh, outline, 0)) return {};
    for (WorkTriangle& triangle : mesh.triangles) triangle.source = 0;
    for (std::size_t k = 0; k < patch.nodes.size(); ++k) {
        const Vec3f point = PatchPoint(patch, k);
        if (patch.rimMasks[k] == 0 && IsInRange(point)) InsertNumberedPoint(mesh, ToLattice(point), k);
    }
    PatchFaces triangles;
    for (const WorkTriangle& triangle : mesh.triangles) {
        DetourPatch::Face& face = triangles.emplace_back();
        for (const std::uint32_t vertex : triangle.vertex)
            face.push_back(static_cast<std::uint32_t>(mesh.vertices[vertex].y));
    }
    return triangles;
}

}  // namespace

float DetourRim::Offset(Vec3f p) const {
    const float length = Length(to - from);
    if (length == 0) return Length(p.Plan() - from);
    if (Along(p) < -Slack() || Along(p) > length + Slack()) return HUGE_VALF;
    return std::fabs(Cross(p.Plan() - from, to - from)) / length;
}

DetourPatch::DetourPatch(const DetourTile& owner, const DetourPolygon& source, std::uint32_t firstNode)
    : tile(&owner), polygon(&source) {
    const std::size_t count = source.cornerCount;
    for (std::size_t side = 0; side < count; ++side) {
        const std::size_t next = (side + 1) % count;
        nodes.push_back(firstNode + source.corners[side]);
        rimMasks.push_back(static_cast<std::uint8_t>(1U << side | 1U << (side + count - 1) % count));
        const DetourRim& rim = rims.emplace_back(DetourRim{PatchPoint(*this, side).Plan(),
                                                           PatchPoint(*this, next).Plan(),
                                                           {nodes.back(), firstNode + source.corners[next]}});
        doubleArea += PatchDoubleArea(*this, 0, side, next);
        slackArea += rim.Slack() * Length(rim.to - rim.from);
    }
    doubleArea = std::fabs(doubleArea);

    const auto firstDetail =
        static_cast<std::uint32_t>(firstNode + owner.vertices.size() + source.firstDetailVertex);
    for (std::uint32_t k = 0; k < source.detailVertexCount && !IsSliver(); ++k) {
        const Vec3f point = PatchPoint(*this, count + k);
        const auto nearest =
            std::ranges::min_element(rims, {}, [&](const DetourRim& rim) { return rim.Offset(point); });
        const bool isOnRim = nearest->Offset(point) <= nearest->Slack();
        nodes.push_back(firstDetail + k);
        rimMasks.push_back(static_cast<std::uint8_t>(isOnRim ? 1U << (nearest - rims.begin()) : 0));
        if (isOnRim) nearest->own.push_back(nodes.back());
    }
    for (DetourRim& rim : rims) rim.all = rim.own;
}

PatchFaces DetourPatch::MakeFaces() const {
    if (IsFlat()) return {};
    if (!IsSliver()) {
        PatchFaces triangles;
        for (std::uint32_t k = 0; k < polygon->detailTriangleCount; ++k) {
            const auto& triangle = tile->detailTriangles[polygon->firstDetailTriangle + k];
            triangles.emplace_back(triangle.begin(), triangle.end());
        }
        if (!CoverPatchOnce(triangles, *this)) triangles = RetriangulatePatch(*this);
        if (CoverPatchOnce(triangles, *this)) return triangles;
    }
    Face whole(rims.size());
    std::iota(whole.begin(), whole.end(), 0U);
    return {whole};
}

}  // namespace wend::detail
