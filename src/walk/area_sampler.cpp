#include "walk/area_sampler.h"
#include "core/maths/ordering.h"

#include <tuple>

namespace wend::detail {

void AreaSampler::Add(const FaceLayer& layer, std::uint32_t face, const PlanBox& box) {
    const Face& shape = layer.faces[face];
    PlanBox bounds;
    outline_.clear();
    for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge) {
        outline_.push_back(layer.edges[edge].from);
        bounds.Include(outline_.back());
    }
    if (!bounds.Overlaps(box)) return;
    for (const auto axis : {&Point::x, &Point::z}) {
        if (bounds.min.*axis < box.min.*axis) Cut(axis, box.min.*axis, 1);
        if (bounds.max.*axis > box.max.*axis) Cut(axis, box.max.*axis, -1);
    }
    for (std::size_t corner = 2; corner < outline_.size(); ++corner) {
        Append({{outline_[0], outline_[corner - 1], outline_[corner]}, face, false},
               Orient(outline_[0], outline_[corner - 1], outline_[corner]));
    }
}

void AreaSampler::AddLoosely(const FaceLayer& layer, std::uint32_t face, const PlanBox& box) {
    const Face& shape = layer.faces[face];
    PlanBox bounds;
    for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge)
        bounds.Include(layer.edges[edge].from);
    const Point low{std::max(bounds.min.x, box.min.x), std::max(bounds.min.z, box.min.z)};
    const Point high{std::min(bounds.max.x, box.max.x), std::min(bounds.max.z, box.max.z)};
    if (low.x >= high.x) return;
    Append({{low, {high.x, low.z}, {low.x, high.z}}, face, true},
           2 * Orient(low, {high.x, low.z}, {low.x, high.z}));
}

/// Keeps the part of the outline on the side of the limit that `sign` points to.
void AreaSampler::Cut(std::int32_t Point::* axis, std::int32_t limit, int sign) {
    uncut_.assign(outline_.begin(), outline_.end());
    outline_.clear();
    for (std::size_t index = 0; index < uncut_.size(); ++index) {
        const Point a = uncut_[index];
        const Point b = uncut_[index + 1 < uncut_.size() ? index + 1 : 0];
        const double depthA = sign * (static_cast<double>(a.*axis) - limit);
        const double depthB = sign * (static_cast<double>(b.*axis) - limit);
        if (depthA >= 0) outline_.push_back(a);
        if (depthA * depthB < 0) outline_.push_back(PointAlong(a, b, depthA / (depthA - depthB)));
    }
}

void AreaSampler::AddAll(const LiveMesh& mesh, const FaceLayer& layer,
                         FunctionRef<bool(std::uint32_t)> accepts) {
    cells_.clear();
    for (std::uint32_t cell = 0; cell < mesh.cells.size(); ++cell) {
        if (mesh.cells[cell].triangleCount != 0) cells_.push_back(cell);
    }
    Sort(cells_, {}, [&](std::uint32_t cell) {
        const std::uint32_t edge = 3 * mesh.cells[cell].firstTriangle;
        const Point a = mesh.triangles.edges[edge].from;
        const Point b = mesh.triangles.edges[edge + 1].from;
        return std::tuple(a.x, a.z, b.x, b.z, mesh.corners[edge].y);
    });
    const PlanBox everywhere = PlanBox::Around({}, HUGE_VAL);
    for (const std::uint32_t index : cells_) {
        const Cell& cell = mesh.cells[index];
        const std::uint32_t first = mesh.IsTriangles(layer) ? cell.firstTriangle : cell.firstPolygon;
        const std::uint32_t count = mesh.IsTriangles(layer) ? cell.triangleCount : cell.polygonCount;
        for (std::uint32_t face = first; face < first + count; ++face) {
            if (accepts(face)) Add(layer, face, everywhere);
        }
    }
}

AreaSampler::Draw AreaSampler::Next(Random& random) const {
    const auto chosen =
        std::upper_bound(areaUpTo_.begin(), areaUpTo_.end() - 1, random.Unit() * areaUpTo_.back());
    const Piece& piece = pieces_[static_cast<std::size_t>(chosen - areaUpTo_.begin())];
    double u = random.Unit();
    double v = random.Unit();
    if (u + v > 1 && !piece.isBox) std::tie(u, v) = std::pair(1 - u, 1 - v);
    const Point b = piece.corners[1] - piece.corners[0];
    const Point c = piece.corners[2] - piece.corners[0];
    return {piece.face,
            piece.corners[0] + Point{RoundUnits(u * b.x + v * c.x), RoundUnits(u * b.z + v * c.z)}};
}

}  // namespace wend::detail
