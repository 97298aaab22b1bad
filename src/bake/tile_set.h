#pragma once

#include "bake/level/level_survey.h"
#include "bake/level/plan_bins.h"
#include "bake/tile/bake_tile.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The tiles that a bake works on, and the level's triangles sorted into them.
class TileSet {
public:
    /// Takes the tiles under `area`. Fails at once, with LimitExceeded, if they would be too many.
    static Result<TileSet> Plan(const LevelFacets& facets, const Box3f& area);
    /// The same for a block of cells, to which the tiles are cut.
    static Result<TileSet> PlanCells(const LevelFacets& facets, const SquareRange& cells);

    /// Bakes them, with progress up to `lastFraction`, and joins them into one mesh.
    Result<WorkMesh> Bake(const BakeSettings& settings, float lastFraction);
    /// The level's triangles that reach into a box.
    [[nodiscard]] Vector<Facet> FacetsIn(const Box3f& box) const { return bins_.FacetsIn(box, facets_); }
    /// Whether a triangle stays near the ground of the baked tiles.
    [[nodiscard]] bool Fits(const Facet& facet) const;
    [[nodiscard]] std::size_t Count() const { return slots_.size(); }
    [[nodiscard]] const SquareRange& Squares() const { return bins_.Squares(); }

private:
    struct Slot {
        int x = 0;
        int z = 0;
        SquareRange cells;
        BakedTile tile;
        Status status;
    };

    TileSet(const LevelFacets& facets, PlanBins bins) : facets_(facets), bins_(std::move(bins)) {}
    void BakeSlot(Slot& slot) const;

    LevelFacets facets_;
    PlanBins bins_;
    KeptHeights kept_ = KeptHeights::Coarse;
    Vector<Slot> slots_;            ///< The tiles that may have ground, row by row.
    Vector<std::uint32_t> slotOf_;  ///< For each square.
};

}  // namespace wend::detail
