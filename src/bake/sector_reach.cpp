#include "bake/sector_reach.h"

#include "bake/generate_links.h"
#include "bake/ledge_probe.h"
#include "bake/link_limits.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {

Box3f AreaBakedFor(const BakeRectangle& sector, const BakePlan& plan, const BakeSettings& settings) {
    float margin = 4 * Sqrt(settings.minIslandArea) + 1;
    if (GeneratesLinks(settings.generatedLinks)) {
        // A climb that starts in the sector is found from its top, and yields to others beside that.
        margin += 2 * LinkReach(plan, settings.generatedLinks) + settings.generatedLinks.spacing;
    }
    return Grown({ToMetres(ToLattice(sector.min), 0), ToMetres(ToLattice(sector.max), 0)}, margin, 0);
}

Box3f AreaReadFor(const BakeRectangle& sector, const BakePlan& plan, const BakeSettings& settings) {
    const SquareRange tiles = SquareRange::Under(AreaBakedFor(sector, plan, settings), plan.TileSize());
    const auto side = [&](int tile) { return static_cast<float>(tile * plan.TileSize()); };
    // One more cell covers the rounding of these floats.
    Box3f area = Grown(
        {{side(tiles.firstX), 0, side(tiles.firstZ)}, {side(tiles.lastX + 1), 0, side(tiles.lastZ + 1)}},
        static_cast<float>(plan.BorderSize() + plan.cellSize), 0);
    if (GeneratesLinks(settings.generatedLinks)) {
        const Box3f own{{sector.min.x, 0, sector.min.z}, {sector.max.x, 0, sector.max.z}};
        area.Include(Grown(own, LinkReach(plan, settings.generatedLinks) + 2 * LinkSideView(plan.agent), 0));
    }
    return area;
}

}  // namespace wend::detail
