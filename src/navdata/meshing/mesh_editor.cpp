#include "navdata/meshing/mesh_editor.h"

#include <algorithm>
#include <cmath>

#include "navdata/meshing/rounding.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// True if the diagonal cd is better than ab, where abc and bad are triangles. Of four points on one circle,
// the lowest keeps the diagonal. That makes the triangulation unique, whatever the order of the flips.
bool PrefersOtherDiagonal(Point a, Point b, Point c, Point d) {
    double estimate = 0;
    double magnitude = 0;
    std::uint64_t lowBits = 0;
    for (const auto& [lifted, p, q] : {std::array{a, b, c}, std::array{b, c, a}, std::array{c, a, b}}) {
        const std::int64_t height = Dot(lifted - d, lifted - d);
        const std::int64_t area = Cross(p - d, q - d);
        const double term = static_cast<double>(height) * static_cast<double>(area);
        estimate += term;
        magnitude += std::fabs(term);
        lowBits += static_cast<std::uint64_t>(height) * static_cast<std::uint64_t>(area);
    }
    const double error = 1e-14 * magnitude;
    if (std::fabs(estimate) > error) return estimate > 0;
    // A sum this near to zero is given exactly by its low bits, unless the points are 50 km apart.
    if (error > 0x1p61) return false;
    return lowBits != 0 ? static_cast<std::int64_t>(lowBits) > 0 : std::min(c, d) < std::min(a, b);
}

bool FlipImprovesShape(const WorkMesh& mesh, std::uint32_t edge) {
    if (!IsFreeEdge(mesh, edge) || !CanFlip(mesh, edge)) return false;
    const std::uint32_t twin = mesh.Twin(edge);
    return mesh.DoubleArea(edge / 3) <= 0 || mesh.DoubleArea(twin / 3) <= 0 ||
           PrefersOtherDiagonal(mesh.FromPoint(edge), mesh.ToPoint(edge), mesh.ApexPoint(edge),
                                mesh.ApexPoint(twin));
}

}  // namespace

bool IsFreeEdge(const WorkMesh& mesh, std::uint32_t edge) {
    const std::uint32_t twin = mesh.Twin(edge);
    if (twin == kNone || mesh.Line(edge) != kNone || mesh.Line(twin) != kNone) return false;
    const WorkTriangle& here = mesh.triangles[edge / 3];
    const WorkTriangle& there = mesh.triangles[twin / 3];
    return here.source == there.source && here.tag == there.tag;
}

bool CanFlip(const WorkMesh& mesh, std::uint32_t edge) {
    if (mesh.Twin(edge) == kNone) return false;
    const Point apex = mesh.ApexPoint(edge);
    const Point beyond = mesh.ApexPoint(mesh.Twin(edge));
    return Orient(apex, mesh.FromPoint(edge), beyond) > 0 && Orient(beyond, mesh.ToPoint(edge), apex) > 0;
}

std::uint32_t LongestEdge(const WorkMesh& mesh, std::uint32_t triangle) {
    return std::ranges::max({3 * triangle, 3 * triangle + 1, 3 * triangle + 2}, {},
                            [&](std::uint32_t edge) { return mesh.SquaredLength(edge); });
}

float HeightOnEdge(const WorkMesh& mesh, std::uint32_t edge, Point point) {
    const WorkVertex* a = &mesh.vertices[mesh.From(edge)];
    const WorkVertex* b = &mesh.vertices[mesh.To(edge)];
    if (b->plan < a->plan) std::swap(a, b);  // The twin must give the same bits.
    return static_cast<float>(a->y + (double{b->y} - a->y) * NearestAlong(a->plan, b->plan, point));
}

Box3f TriangleBounds(const WorkMesh& mesh, std::uint32_t triangle) {
    Box3f bounds;
    for (const std::uint32_t vertex : mesh.triangles[triangle].vertex) {
        bounds.Include(ToMetres(mesh.vertices[vertex].plan, mesh.vertices[vertex].y));
    }
    return bounds;
}

std::uint32_t FirstEdgeOfFan(const WorkMesh& mesh, std::uint32_t edge) {
    std::uint32_t first = edge;
    while (mesh.Twin(first) != kNone) {
        first = NextEdge(mesh.Twin(first));
        if (first == edge) break;
    }
    return first;
}

void MeshEditor::SetLine(std::uint32_t edge, std::uint32_t line) {
    if (edge == kNone) return;
    for (const std::uint32_t side : {edge, mesh_.Twin(edge)}) {
        if (side != kNone) mesh_.triangles[side / 3].line[side % 3] = line;
    }
}

std::uint32_t MeshEditor::AddLine(Point from, Point to) {
    mesh_.lines.push_back({std::min(from, to), std::max(from, to)});
    return static_cast<std::uint32_t>(mesh_.lines.size() - 1);
}

// Turns abc into a, vertex, c and a new triangle vertex, b, c. The caller joins the halves of ab.
std::uint32_t MeshEditor::SplitOneSide(std::uint32_t edge, std::uint32_t vertex) {
    const std::uint32_t next = NextEdge(edge);
    const std::uint32_t added = mesh_.TriangleCount();
    WorkTriangle piece = mesh_.triangles[edge / 3];
    piece.vertex = {vertex, mesh_.To(edge), mesh_.Apex(edge)};
    piece.twin = {kNone, kNone, kNone};
    piece.line = {mesh_.Line(edge), mesh_.Line(next), kNone};
    mesh_.triangles.push_back(piece);

    mesh_.Join(3 * added + 1, mesh_.Twin(next));
    mesh_.Join(3 * added + 2, next);
    mesh_.triangles[next / 3].vertex[next % 3] = vertex;
    mesh_.triangles[next / 3].line[next % 3] = kNone;
    changed_.insert(changed_.end(), {edge / 3, added});
    return 3 * added;
}

std::uint32_t MeshEditor::SplitEdge(std::uint32_t edge, std::uint32_t vertex) {
    if (mesh_.Line(edge) == kNone && !IsFreeEdge(mesh_, edge)) {
        SetLine(edge, AddLine(mesh_.FromPoint(edge), mesh_.ToPoint(edge)));
    }
    const std::uint32_t twin = mesh_.Twin(edge);
    const std::uint32_t secondHalf = SplitOneSide(edge, vertex);
    if (twin != kNone) {
        mesh_.Join(edge, SplitOneSide(twin, vertex));
        mesh_.Join(secondHalf, twin);
    }
    return secondHalf;
}

bool MeshEditor::SplitEdgeAndMend(std::uint32_t edge, Point point, float y) {
    const auto first = static_cast<std::ptrdiff_t>(changed_.size());
    SplitEdge(edge, mesh_.AddVertex(point, y));
    const auto isSpoilt = [&](std::uint32_t triangle) { return mesh_.DoubleArea(triangle) <= 0; };
    if (std::none_of(changed_.begin() + first, changed_.end(), isSpoilt)) return false;
    Mend({changed_.begin() + first, changed_.end()});
    return true;
}

Point MeshEditor::PointOnEdge(std::uint32_t edge, double t) const {
    const Point from = mesh_.FromPoint(edge);
    const Point to = mesh_.ToPoint(edge);
    const Point point = PointAlong(from, to, t);
    if (mesh_.Line(edge) == kNone) return point;
    const WorkLine& line = mesh_.lines[mesh_.Line(edge)];
    if (!IsWithin(2 * kRoundingError, line.from, line.to, point)) return point;
    return PointAlong(line.from, line.to, NearestAlong(line.from, line.to, point));
}

void MeshEditor::SplitTriangle(std::uint32_t triangle, Point point) {
    const std::uint32_t edge = 3 * triangle;
    const double base = mesh_.vertices[mesh_.Apex(edge)].y;
    double rise = 0;
    for (const std::uint32_t side : {edge + 1, edge + 2}) {
        const auto weight = static_cast<double>(Orient(mesh_.FromPoint(side), mesh_.ToPoint(side), point));
        rise += weight * (mesh_.vertices[mesh_.Apex(side)].y - base);
    }
    const double y = base + rise / static_cast<double>(mesh_.DoubleArea(triangle));
    const std::uint32_t vertex = mesh_.AddVertex(point, static_cast<float>(y));

    // Two pieces come from leading the first edge through the point; the third fills the gap.
    WorkTriangle filler = mesh_.triangles[triangle];
    const std::uint32_t outside = filler.twin[0];
    filler.vertex[2] = vertex;
    filler.line = {filler.line[0], kNone, kNone};
    mesh_.triangles[triangle].line[0] = kNone;
    const std::uint32_t secondHalf = SplitOneSide(edge, vertex);
    const std::uint32_t added = mesh_.TriangleCount();
    mesh_.triangles.push_back(filler);
    mesh_.Join(3 * added, outside);
    mesh_.Join(3 * added + 1, secondHalf);
    mesh_.Join(3 * added + 2, edge);
    changed_.push_back(added);
}

void MeshEditor::Flip(std::uint32_t edge) {
    const std::uint32_t twin = mesh_.Twin(edge);
    const std::uint32_t first = edge / 3;
    const std::uint32_t second = twin / 3;
    const std::array before{PreviousEdge(edge), NextEdge(twin), PreviousEdge(twin), NextEdge(edge)};
    const std::array after{3 * first, 3 * first + 1, 3 * second, 3 * second + 1};
    std::array<std::uint32_t, 4> corner{};
    std::array<std::uint32_t, 4> outside{};
    std::array<std::uint32_t, 4> line{};
    for (std::size_t k = 0; k < 4; ++k) {
        corner[k] = mesh_.From(before[k]);
        line[k] = mesh_.Line(before[k]);
        outside[k] = mesh_.Twin(before[k]);
        // While a fold is being mended, the two triangles may share more than one edge.
        const auto inner = static_cast<std::size_t>(std::ranges::find(before, outside[k]) - before.begin());
        if (inner < before.size()) outside[k] = after[inner];
    }
    WorkTriangle piece = mesh_.triangles[second];
    piece.vertex = {corner[0], corner[1], corner[2]};
    piece.line = {line[0], line[1], kNone};
    mesh_.triangles[first] = piece;
    piece.vertex = {corner[2], corner[3], corner[0]};
    piece.line = {line[2], line[3], kNone};
    mesh_.triangles[second] = piece;
    for (std::size_t k = 0; k < 4; ++k) mesh_.Join(after[k], outside[k]);
    mesh_.Join(3 * first + 2, 3 * second + 2);
    changed_.insert(changed_.end(), {first, second});
}

void MeshEditor::RestoreDelaunay(Vector<std::uint32_t> triangles) {
    while (!triangles.empty()) {
        const std::uint32_t triangle = triangles.back();
        triangles.pop_back();
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            if (!FlipImprovesShape(mesh_, edge)) continue;
            triangles.insert(triangles.end(), {triangle, mesh_.Twin(edge) / 3});
            Flip(edge);
            break;
        }
    }
}

}  // namespace wend::detail
