#include "bake/tile/nearby_heights.h"

#include <numbers>

#include "bake/level/facet_piece.h"
#include "bake/level/level_part.h"
#include "bake/tile/bake_tile.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Further from the frame than this, ground is not worth measuring for the sake of a few vertices.
constexpr int kMostCells = kTileCells;

/// With every other node, as the seams between tiles are judged.
BakePlan WithCoarseCells(BakePlan plan) {
    plan.reach += plan.cellSize * std::numbers::sqrt2 / 2;
    plan.cellUnits *= 2;
    plan.cellSize *= 2;
    return plan;
}

/// The box round the part of a triangle that is well inside another box in plan. It may be empty.
Box3f BoundsWithin(const Facet& facet, const Box3f& area) {
    constexpr double kOnTheSide = kMetresPerUnit / 4;
    Box3f bounds;
    if (!facet.Bounds().Overlaps(area)) return bounds;
    FacetPiece piece(facet);
    piece.KeepWhere([&](const FacetPiece::Corner& at) { return at.x - area.min.x - kOnTheSide; });
    piece.KeepWhere([&](const FacetPiece::Corner& at) { return area.max.x - at.x - kOnTheSide; });
    piece.KeepWhere([&](const FacetPiece::Corner& at) { return at.z - area.min.z - kOnTheSide; });
    piece.KeepWhere([&](const FacetPiece::Corner& at) { return area.max.z - at.z - kOnTheSide; });
    for (const FacetPiece::Corner& at : piece)
        bounds.Include(Vec3f{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)});
    return bounds;
}

}  // namespace

NearbyHeights::NearbyHeights(const LevelGeometry& level, const BakePlan& plan, const LatticeRectangle& frame)
    : level_(&level),
      plan_(WithCoarseCells(plan)),
      near_(Grown(frame.Column(), static_cast<float>(kMostCells * plan.cellSize), 0)) {
    const Box3f inner = frame.Column();
    const Box3f outer = Grown(inner, 4 * kMaxCoordinate, 0);
    for (Side& side : sides_) side.beyond = outer;
    sides_[0].beyond.max.x = sides_[2].beyond.min.x = sides_[3].beyond.min.x = inner.min.x;
    sides_[1].beyond.min.x = sides_[2].beyond.max.x = sides_[3].beyond.max.x = inner.max.x;
    sides_[2].beyond.max.z = inner.min.z;
    sides_[3].beyond.min.z = inner.max.z;
}

void NearbyHeights::Cover(const Facet& facet) {
    for (Side& side : sides_) {
        const Box3f part = BoundsWithin(facet, side.beyond);
        if (!part.IsEmpty() && near_.Contains(part.min) && near_.Contains(part.max))
            side.known.Include(Grown(part, kMetresPerUnit, plan_.floorReach));
    }
}

bool NearbyHeights::Fits(const Facet& facet) {
    return std::ranges::all_of(sides_, [&](Side& side) {
        const Box3f part = BoundsWithin(facet, side.beyond);
        if (part.IsEmpty()) return true;
        if (!side.known.Contains(part.min) || !side.known.Contains(part.max)) return false;
        if (!std::exchange(side.isMeasured, true)) Measure(side);
        return side.heights && side.heights->Fits(facet);
    });
}

void NearbyHeights::Measure(Side& side) {
    const auto border = static_cast<float>(plan_.BorderSize());
    if (!triangles_) {
        Box3f all;
        for (const Side& other : sides_) all.Include(other.known);
        triangles_ = TrianglesOver(*level_, Grown(all, border, 0));
    }
    Box3f view = Grown(side.known, border, 0);
    view.max.y += plan_.agent.height;
    const LevelFacets all{level_, &plan_};
    Vector<Facet> facets;
    for (const std::uint32_t triangle : *triangles_) {
        if (const Facet facet = all(triangle); facet.Bounds().Overlaps(view)) facets.push_back(facet);
    }
    side.heights = MeasureHeights(plan_, SquareRange::Under(side.known, plan_.cellSize), facets);
}

}  // namespace wend::detail
