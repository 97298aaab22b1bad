#include "bake/tile_set.h"

#include <atomic>
#include <mutex>

#include "bake/level/guarded.h"
#include "core/format_number.h"
#include "core/run_jobs.h"
#include "navdata/meshing/compact.h"
#include "navdata/meshing/connect.h"
#include "navdata/thinning/thinning.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

constexpr std::size_t kMaxTilesInBounds = std::size_t{1} << 22U;
constexpr std::size_t kMaxTilesWithGround = std::size_t{1} << 15U;
constexpr std::size_t kMaxBinEntries = std::size_t{1} << 27U;

Error GridTooLarge(const BakePlan& plan, const Box3f& area, const std::string& excess) {
    const Vec3f size = area.max - area.min;
    return {ErrorCode::LimitExceeded, "the grid is too large: " + FormatNumber(std::round(size.x)) + " by " +
                                          FormatNumber(std::round(size.z)) + " m at a cell size of " +
                                          FormatNumber(plan.cellSize, 3) + " m " + excess +
                                          "; raise the cell size or bake in sectors"};
}

}  // namespace

Result<TileSet> TileSet::Plan(const LevelFacets& facets, const Box3f& area) {
    const BakePlan& plan = *facets.plan;
    const SquareRange squares = SquareRange::Under(area, plan.TileSize());
    if (squares.Count() > kMaxTilesInBounds) {
        return GridTooLarge(plan, area, "spans more than " + std::to_string(kMaxTilesInBounds) + " tiles");
    }
    const double border = plan.BorderSize();
    std::size_t entries = 0;
    for (std::uint32_t facet = 0; facet < facets.Count(); ++facet) {
        entries +=
            SquareRange::Under(facets(facet).Bounds(), plan.TileSize(), border).Within(squares).Count();
    }
    if (entries > kMaxBinEntries)
        return GridTooLarge(plan, area, "has too many triangles that span many tiles");

    TileSet tiles(facets, PlanBins(squares, plan.TileSize(), border, facets.Count(), facets));
    tiles.slotOf_.assign(squares.Count(), kNone);
    const auto isWalkable = [&](std::uint32_t facet) { return plan.MayBeGround(facets(facet)); };
    for (int z = squares.firstZ; z <= squares.lastZ; ++z) {
        for (int x = squares.firstX; x <= squares.lastX; ++x) {
            if (std::ranges::none_of(tiles.bins_.At(x, z), isWalkable)) continue;
            if (tiles.slots_.size() == kMaxTilesWithGround) {
                return GridTooLarge(
                    plan, area, "has ground in more than " + std::to_string(kMaxTilesWithGround) + " tiles");
            }
            tiles.slotOf_[squares.IndexOf(x, z)] = static_cast<std::uint32_t>(tiles.slots_.size());
            tiles.slots_.push_back(
                {x, z, {x * kTileCells, z * kTileCells, (x + 1) * kTileCells - 1, (z + 1) * kTileCells - 1}});
        }
    }
    return tiles;
}

Result<TileSet> TileSet::PlanCells(const LevelFacets& facets, const SquareRange& cells) {
    Result<TileSet> tiles = Plan(facets, facets.plan->RectangleOf(cells).Column());
    if (!tiles) return tiles;
    for (Slot& slot : tiles->slots_) slot.cells = slot.cells.Within(cells);
    tiles->kept_ = KeptHeights::All;
    return tiles;
}

void TileSet::BakeSlot(Slot& slot) const {
    slot.status = Guarded([&]() -> Status {
        if (slot.cells.Count() == 0) return {};
        Vector<Facet> facets;
        facets.reserve(bins_.At(slot.x, slot.z).size());
        const BakePlan& plan = *facets_.plan;
        const Box3f near =
            Grown(plan.RectangleOf(slot.cells).Column(), static_cast<float>(plan.BorderSize()), 0);
        for (const std::uint32_t index : bins_.At(slot.x, slot.z)) {
            if (const Facet facet = facets_(index); facet.Bounds().Overlaps(near)) facets.push_back(facet);
        }
        slot.tile = BakeTile(plan, slot.cells, facets, facets_.shells->bounds, kept_);
        return {};
    });
}

Result<WorkMesh> TileSet::Bake(const BakeSettings& settings, float lastFraction) {
    // Tiles before a failed one still run, so the same fault is named for any number of threads.
    std::atomic<std::size_t> firstSkipped = slots_.size();
    std::mutex progressLock;
    std::size_t done = 0;
    Status progress;
    RunJobs(settings.jobs, slots_.size(), [&](std::size_t index, unsigned /*worker*/) {
        if (index >= firstSkipped) return;
        BakeSlot(slots_[index]);
        const std::scoped_lock lock(progressLock);
        const float fraction = lastFraction * static_cast<float>(++done) / static_cast<float>(slots_.size());
        if (progress) progress = ReportProgress(settings, fraction);
        if (!slots_[index].status) firstSkipped = std::min(firstSkipped.load(), index);
        if (!progress) firstSkipped = 0;
    });
    if (!progress) return progress.GetError();

    WorkMesh mesh;
    for (Slot& slot : slots_) {
        if (!slot.status) return slot.status.GetError();
        AppendMesh(std::exchange(slot.tile.mesh, {}), mesh);
    }
    Connect(mesh, facets_.plan->floorReach);
    return mesh;
}

bool TileSet::Fits(const Facet& facet) const {
    // Checking triangles of any size would take more than linear time. Level ground needs no check.
    constexpr std::size_t kMostTilesToCheck = 36;
    const SquareRange range = SquareRange::Under(facet.Bounds(), facets_.plan->TileSize()).Within(Squares());
    if (range.Count() > kMostTilesToCheck) return false;
    for (int z = range.firstZ; z <= range.lastZ; ++z) {
        for (int x = range.firstX; x <= range.lastX; ++x) {
            const std::uint32_t slot = slotOf_[Squares().IndexOf(x, z)];
            if (slot != kNone && !slots_[slot].tile.heights.Fits(facet)) return false;
        }
    }
    return true;
}

}  // namespace wend::detail
