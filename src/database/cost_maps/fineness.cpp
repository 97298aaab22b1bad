#include "database/cost_maps/fineness.h"

#include <algorithm>
#include <cmath>

#include "core/maths/ordering.h"
#include "navdata/meshing/refine.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Shorter edges are kept for boxes that are small themselves, so ground of 1 m squares is seldom split.
constexpr float kShortEdge = 1.5F;
constexpr float kFewestEdgesAcross = 8;
/// Bounds the triangles in a long, thin box.
constexpr float kMostEdgesAlong = 512;
constexpr float kEdgesPerGridStep = 4;
constexpr float kLeastHeightStep = 1;
/// Games like round numbers. These keep them off the steps between lengths and off the lines of the grid,
/// where rounding errors would change the choice in every frame.
constexpr float kLengthSlack = 1.013F;
constexpr double kGridShift = 0.31;

float LongerSide(const Box3f& box) {
    return std::max(box.max.x - box.min.x, box.max.z - box.min.z);
}

Box3f CommonPart(const Box3f& a, const Box3f& b) {
    return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)},
            {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)}};
}

/// A box far larger than its ground stands for all of that ground. Empty if there is none.
Box3f PartThatCounts(const LiveMesh& mesh, const Box3f& box) {
    Box3f ground;
    mesh.ForEachStoredCell(PlanBox::Of(box), [&](std::uint32_t cell) {
        if (mesh.cellDetails[cell].bounds.Overlaps(box)) ground.Include(mesh.cellDetails[cell].bounds);
    });
    if (ground.IsEmpty()) return ground;
    return LongerSide(box) > 2 * LongerSide(ground) ? CommonPart(box, ground) : box;
}

/// Rounds down to one of ... 0.5, 0.75, 1, 1.5, 2, 3 ...
float RoundLength(float length) {
    float power = 1.0F / 32;
    while (2 * power <= length) power *= 2;
    return std::max(1.5F * power <= length ? 1.5F * power : power, kMinEdgeLimit);
}

float EdgeLengthFor(const Box3f& box, const Box3f& part, const Fineness& fineness) {
    if (fineness.maxEdgeLength) return *fineness.maxEdgeLength;
    const Vec3f size = part.max - part.min;
    return RoundLength(kLengthSlack * std::max({Sqrt(size.x * size.z) / fineness.edgesAcross,
                                                LongerSide(part) / kMostEdgesAlong,
                                                std::min(kShortEdge, LongerSide(box) / kFewestEdgesAcross)}));
}

Box3f GrowToGrid(const Box3f& box, float edgeLength) {
    Box3f grown;
    for (const auto axis : {&Vec3f::x, &Vec3f::y, &Vec3f::z}) {
        const double step =
            axis == &Vec3f::y ? std::max(edgeLength, kLeastHeightStep) : kEdgesPerGridStep * edgeLength;
        grown.min.*axis =
            static_cast<float>((std::floor(box.min.*axis / step - kGridShift) + kGridShift) * step);
        grown.max.*axis =
            static_cast<float>((std::ceil(box.max.*axis / step - kGridShift) + kGridShift) * step);
    }
    return grown;
}

}  // namespace

void ChooseFineBoxes(const LiveMesh& mesh, std::span<const AreaBox> area, const Fineness& fineness,
                     Vector<FineBox>& chosen) {
    chosen.clear();
    if (fineness.maxEdgeLength == 0.0F) return;
    for (float coarsening = 1;; coarsening *= 2) {
        for (const auto& [box, isInUse] : area) {
            const Box3f part = isInUse ? PartThatCounts(mesh, box) : Box3f();
            if (part.IsEmpty()) continue;
            const float length = coarsening * EdgeLengthFor(box, part, fineness);
            if (length < kMaxCoordinate) chosen.push_back({GrowToGrid(part, length), length});
        }
        Sort(chosen.begin(), chosen.end());
        chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
        double squares = 0;
        for (const FineBox& fine : chosen) squares += fine.CountSquares();
        if (squares <= kMostFineSquares) return;
        chosen.clear();
    }
}

}  // namespace wend::detail
