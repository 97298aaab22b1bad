#include "navdata/fitting/height_gauge.h"

#include <algorithm>
#include <optional>

#include "core/maths/elementary.h"
#include "core/spread.h"
#include "navdata/fitting/ground_plane.h"

namespace wend::detail {
namespace {

/// From where to where a segment is in a triangle, as shares of it.
std::optional<std::array<double, 2>> PartInside(const WorkCorners& corners, Point from, Point to) {
    double begin = 0;
    double end = 1;
    for (std::size_t side = 0; side < 3; ++side) {
        const auto depthOf = [&](Point point) {
            return static_cast<double>(Orient(corners[side].plan, corners[(side + 1) % 3].plan, point));
        };
        const double first = depthOf(from);
        const double second = depthOf(to);
        if (first < 0 && second < 0) return {};
        if (first < 0) begin = std::max(begin, first / (first - second));
        if (second < 0) end = std::min(end, first / (first - second));
    }
    if (begin > end) return {};
    return std::array{begin, end};
}

}  // namespace

HeightGauge::HeightGauge(WorkMesh& mesh, float tolerance)
    : surface_(mesh), tolerance_(tolerance), isSeen_(mesh.TriangleCount()) {
    for (std::uint32_t edge = 0; edge < mesh.EdgeCount(); ++edge)
        mesh.vertices[mesh.From(edge)].source = edge / 3;
}

// Two surfaces of triangles are furthest apart on an edge. Going from face to face keeps to one floor.
bool HeightGauge::Fits(const WorkCorners& corners) {
    const GroundPlane plane(corners);
    bool fits = true;
    Spread(corners[0].source, under_, ClaimIn(isSeen_), [&](std::uint32_t triangle, const auto& offer) {
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3 && fits; ++edge) {
            const WorkVertex& from = surface_.vertices[surface_.From(edge)];
            const WorkVertex& to = surface_.vertices[surface_.To(edge)];
            const auto part = PartInside(corners, from.plan, to.plan);
            if (!part) continue;
            for (const double share : *part) {
                const double gap = Blend(from.y - plane.At(from.plan), to.y - plane.At(to.plan), share);
                fits = fits && std::abs(gap) <= tolerance_;
            }
            if (surface_.Twin(edge) != kNone) offer(surface_.Twin(edge) / 3);
        }
    });
    for (const std::uint32_t triangle : under_) isSeen_[triangle] = false;
    return fits;
}

}  // namespace wend::detail
