#include "bake/level/level_part.h"

#include "bake/level/facet_piece.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

bool LiesOver(const Facet& lid, const Facet& ground, double gap) {
    const HeightPlane plane = ground.Plane();
    FacetPiece piece(lid);
    piece.KeepWhere([&](const FacetPiece::Corner& at) { return at.y - plane.At(at.x, at.z) - gap; });
    for (std::size_t k = 0; k < 3; ++k)
        piece.KeepWhere([&](const FacetPiece::Corner& at) { return ground.Inside(k, at.x, at.z); });
    return !piece.IsEmpty();
}

/// Whether a surface that may be closed beyond the triangles in view lies over ground in the area.
bool IsInDoubt(const LevelFacets& facets, const Box3f& area) {
    const BakePlan& plan = *facets.plan;
    Vector<Facet> lids;
    Vector<Facet> ground;
    for (std::uint32_t index = 0; index < facets.Count(); ++index) {
        const Facet facet = facets(index);
        if (!facet.Bounds().Overlaps(area)) continue;
        if (facet.shell == Shells::kUnknown && facet.AreaNormal()[1] != 0) lids.push_back(facet);
        if (plan.MayBeGround(facet)) ground.push_back(facet);
    }
    if (lids.empty()) return false;
    const PlanBins bins = PlanBins::Over(SquareRange::Under(area, plan.cellSize), plan.cellSize, ground);
    const double gap = plan.Waist();
    return std::ranges::any_of(lids, [&](const Facet& lid) {
        const double top = std::ranges::max(lid.y);
        return bins.AnyNear(lid.Bounds(), [&](std::uint32_t index) {
            return top - std::ranges::min(ground[index].y) > gap && LiesOver(lid, ground[index], gap);
        });
    });
}

}  // namespace

Vector<std::uint32_t> TrianglesOver(const LevelGeometry& level, const Box3f& area) {
    Vector<std::uint32_t> chosen;
    for (std::size_t first = 0; first < level.indices.size(); first += 3) {
        const Vec3f& a = level.vertices[level.indices[first]];
        const Vec3f& b = level.vertices[level.indices[first + 1]];
        const Vec3f& c = level.vertices[level.indices[first + 2]];
        if (std::max({a.x, b.x, c.x}) < area.min.x || std::min({a.x, b.x, c.x}) > area.max.x) continue;
        if (std::max({a.z, b.z, c.z}) < area.min.z || std::min({a.z, b.z, c.z}) > area.max.z) continue;
        chosen.push_back(static_cast<std::uint32_t>(first / 3));
    }
    return chosen;
}

LevelPart::LevelPart(const LevelFacets& level)
    : level_(level), shells_(FindShells(level.Count(), level, level.plan->LeastShellHeight())) {}

LevelPart::LevelPart(const LevelFacets& level, const Box3f& area) : level_(level) {
    const Box3f column = Grown(area, 0, HUGE_VALF);
    for (float margin = 2;; margin *= 3) {
        const Box3f view = Grown(column, margin, 0);
        chosen_ = TrianglesOver(*level.level, view);
        const LevelFacets bare{level.level, level.plan, nullptr, &*chosen_};
        const bool seesAll = bare.Count() == level.Count();
        shells_ =
            FindShells(bare.Count(), bare, level.plan->LeastShellHeight(), seesAll ? kEverywhere : view);
        if (!IsInDoubt(Facets(), column)) break;
    }
    std::size_t kept = 0;
    for (std::uint32_t index = 0; index < chosen_->size(); ++index) {
        const std::uint32_t triangle = (*chosen_)[index];
        const std::uint32_t shell = shells_.ofFacet[index];
        if (!level(triangle).Bounds().Overlaps(column)) continue;
        (*chosen_)[kept] = triangle;
        shells_.ofFacet[kept++] = shell == Shells::kUnknown ? kNone : shell;
    }
    chosen_->resize(kept);
    shells_.ofFacet.resize(kept);
}

}  // namespace wend::detail
