#include "io/detour/detour_shape.h"

#include <numeric>

#include "core/maths/ordering.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/triangulate.h"

namespace wend::detail {
namespace {

using ShapeFaces = std::vector<DetourShape::Face>;

Vec3f ShapePoint(const DetourShape& shape, std::size_t place) {
    const DetourPolygon& polygon = *shape.polygon;
    if (place < polygon.cornerCount) return shape.tile->vertices[polygon.corners[place]];
    return shape.tile->detailVertices[polygon.firstDetailVertex + place - polygon.cornerCount];
}

float ShapeDoubleArea(const DetourShape& shape, std::size_t a, std::size_t b, std::size_t c) {
    const Vec3f origin = ShapePoint(shape, a);
    return Cross((ShapePoint(shape, b) - origin).Plan(), (ShapePoint(shape, c) - origin).Plan());
}

/// Recast sometimes leaves a detail mesh with a gap or an overlap.
bool CoverShapeOnce(const ShapeFaces& triangles, const DetourShape& shape) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> inner;
    float sum = 0;
    for (const DetourShape::Face& t : triangles) {
        sum += std::fabs(ShapeDoubleArea(shape, t[0], t[1], t[2]));
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t next = t[(k + 1) % 3];
            if ((shape.rimMasks[t[k]] & shape.rimMasks[next]) == 0)
                inner.emplace_back(std::minmax(t[k], next));
        }
    }
    Sort(inner);
    for (std::size_t k = 0; k < inner.size(); k += 2) {
        if (k + 1 == inner.size() || inner[k] != inner[k + 1]) return false;
    }
    return std::fabs(sum - shape.doubleArea) <= shape.slackArea;
}

/// The corners and the detail vertices between them, each with its place in the shape as its height.
std::vector<Vec3f> NumberedOutline(const DetourShape& shape) {
    std::vector<Vec3f> outline;
    for (std::size_t side = 0; side < shape.rims.size(); ++side) {
        const std::ptrdiff_t first = std::ssize(outline);
        for (std::size_t k = 0; k < shape.nodes.size(); ++k) {
            if (k < shape.rims.size() ? k != side : shape.rimMasks[k] != 1U << side) continue;
            outline.push_back({ShapePoint(shape, k).x, static_cast<float>(k), ShapePoint(shape, k).z});
        }
        Sort(outline.begin() + first, outline.end(), {},
             [&](Vec3f p) { return std::pair(shape.rims[side].Along(p), p.y); });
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
ShapeFaces RetriangulateShape(const DetourShape& shape) {
    const std::vector<Vec3f> outline = NumberedOutline(shape);
    WorkMesh mesh;
    if (!std::ranges::all_of(outline, IsInRange) || !AddPolygon(mesh, outline, 0)) return {};
    for (WorkTriangle& triangle : mesh.triangles) triangle.source = 0;
    for (std::size_t k = 0; k < shape.nodes.size(); ++k) {
        const Vec3f point = ShapePoint(shape, k);
        if (shape.rimMasks[k] == 0 && IsInRange(point)) InsertNumberedPoint(mesh, ToLattice(point), k);
    }
    ShapeFaces triangles;
    for (const WorkTriangle& triangle : mesh.triangles) {
        DetourShape::Face& face = triangles.emplace_back();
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

DetourShape::DetourShape(const DetourTile& owner, const DetourPolygon& source, std::uint32_t firstNode)
    : tile(&owner), polygon(&source) {
    const std::size_t count = source.cornerCount;
    for (std::size_t side = 0; side < count; ++side) {
        const std::size_t next = (side + 1) % count;
        nodes.push_back(firstNode + source.corners[side]);
        rimMasks.push_back(static_cast<std::uint8_t>(1U << side | 1U << (side + count - 1) % count));
        const DetourRim& rim = rims.emplace_back(DetourRim{ShapePoint(*this, side).Plan(),
                                                           ShapePoint(*this, next).Plan(),
                                                           {nodes.back(), firstNode + source.corners[next]}});
        doubleArea += ShapeDoubleArea(*this, 0, side, next);
        slackArea += rim.Slack() * Length(rim.to - rim.from);
    }
    doubleArea = std::fabs(doubleArea);

    const auto firstDetail =
        static_cast<std::uint32_t>(firstNode + owner.vertices.size() + source.firstDetailVertex);
    for (std::uint32_t k = 0; k < source.detailVertexCount && !IsSliver(); ++k) {
        const Vec3f point = ShapePoint(*this, count + k);
        const auto nearest =
            std::ranges::min_element(rims, {}, [&](const DetourRim& rim) { return rim.Offset(point); });
        const bool isOnRim = nearest->Offset(point) <= nearest->Slack();
        nodes.push_back(firstDetail + k);
        rimMasks.push_back(static_cast<std::uint8_t>(isOnRim ? 1U << (nearest - rims.begin()) : 0));
        if (isOnRim) nearest->own.push_back(nodes.back());
    }
    for (DetourRim& rim : rims) rim.all = rim.own;
}

ShapeFaces DetourShape::MakeFaces() const {
    if (IsFlat()) return {};
    if (!IsSliver()) {
        ShapeFaces triangles;
        for (std::uint32_t k = 0; k < polygon->detailTriangleCount; ++k) {
            const auto& triangle = tile->detailTriangles[polygon->firstDetailTriangle + k];
            triangles.emplace_back(triangle.begin(), triangle.end());
        }
        if (!CoverShapeOnce(triangles, *this)) triangles = RetriangulateShape(*this);
        if (CoverShapeOnce(triangles, *this)) return triangles;
    }
    Face whole(rims.size());
    std::iota(whole.begin(), whole.end(), 0U);
    return {whole};
}

}  // namespace wend::detail
