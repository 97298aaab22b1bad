#include "wend/bake/rebake.h"

#include "bake/generate_links.h"
#include "bake/headroom.h"
#include "bake/joined_mesh.h"
#include "bake/keep_reachable.h"
#include "bake/ledge_probe.h"
#include "bake/level/guarded.h"
#include "bake/level/level_part.h"
#include "bake/link_ends.h"
#include "bake/link_limits.h"
#include "bake/patching.h"
#include "core/hooks/zone.h"
#include "core/maths/standard_floats.h"
#include "navdata/make_nav_data.h"
#include "navdata/meshing/compact.h"
#include "navdata/meshing/tag_numbering.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// What a change bears on, in cells, from the inside out.
struct Reach {
    SquareRange ground;  ///< Walls and heights may differ here.
    SquareRange starts;  ///< So may the generated links that start here.
    SquareRange view;    ///< The ground that decides those links.
};

Reach ReachOf(const Box3f& changed, const BakePlan& plan, const LinkGeneration& limits) {
    const double ground = (plan.BorderCells() + 1) * plan.cellSize;
    const double links = GeneratesLinks(limits) ? LinkReach(plan, limits) : 0;
    const auto within = [&](double margin) { return SquareRange::Under(changed, plan.cellSize, margin); };
    return {within(ground), within(ground + links), within(ground + 2 * links)};
}

/// Bakes the ground near a change again. The settings have been checked, and their links placed.
class Rebaker {
public:
    Rebaker(const NavData& baked, const LevelFacets& facets, const BakeSettings& settings, const Reach& reach)
        : baked_(&baked), facets_(facets), plan_(facets.plan), settings_(&settings), reach_(reach) {}

    /// Gives nothing if the change brings ground to light that only a whole bake can find.
    Result<std::optional<NavData>> Run() {
        // Seed points have taken away ground that a new link could lead to.
        const SquareRange cells = InSector(settings_->keep.empty() ? reach_.ground : reach_.view);
        WorkMesh mesh = OldMesh();
        if (cells.Count() > 0) {
            const Status status = ReplaceWithPatch(mesh, facets_, cells, *settings_);
            if (!status) return status.GetError();
        }
        DropSmallIslands(mesh, settings_->minIslandArea, plan_->sector);
        if (mesh.triangles.empty()) return std::optional<NavData>();

        Result<Vector<LinkDesc>> links = CollectLinks(mesh);
        if (!links) return links.GetError();
        Result<NavData> fresh = FinishMesh(std::move(mesh), tags_.Tags(), *std::move(links), *settings_);
        if (fresh) fresh = KeepReachable(*fresh, settings_->keep);
        // The ground of a seed point may be what the old mesh lacks.
        if (!fresh && fresh.GetError().code != ErrorCode::NoWalkableGround) return fresh.GetError();
        const bool isWhole = fresh && !OpensGivenLink(*fresh) &&
                             !HasNewGround(*fresh, *baked_, plan_->RectangleOf(reach_.ground),
                                           plan_->RectangleOf(cells), *plan_);
        if (!isWhole) return std::optional<NavData>();
        const SquareRange changed = settings_->keep.empty() ? reach_.ground : reach_.view;
        fresh = WithRenewedHeadroom(*fresh, Access::GetStorage(*baked_).headroom, {facets_.level, plan_},
                                    plan_->RectangleOf(changed).Column());
        if (!fresh) return fresh.GetError();
        return std::optional(*fresh);
    }

private:
    [[nodiscard]] SquareRange SectorCells() const {
        const LatticeRectangle& sector = *plan_->sector;
        const auto cell = [&](std::int32_t units) { return SquareOf(units, plan_->cellUnits); };
        return {cell(sector.min.x), cell(sector.min.z), cell(sector.max.x), cell(sector.max.z)};
    }

    /// A border is kept, so that sectors that share a side bake much the same ground there.
    [[nodiscard]] SquareRange InSector(const SquareRange& cells) const {
        if (!plan_->sector) return cells;
        return cells.Within(SectorCells().Grown(kTileCells));
    }

    /// With the numbers of the plan's tags, which its own follow.
    WorkMesh OldMesh() {
        for (const NavTag& tag : plan_->tags) tags_.NumberOf(tag);
        const NavDataStorage& stored = Access::GetStorage(*baked_);
        Vector<std::uint32_t> numbers(stored.tags.size());
        std::ranges::transform(stored.tags, numbers.begin(),
                               [&](const NavTag& tag) { return tags_.NumberOf(tag); });
        WorkMesh mesh = AsWorkMesh(stored);
        for (WorkTriangle& triangle : mesh.triangles) triangle.tag = numbers[triangle.tag];
        return mesh;
    }

    /// The sector's ground in view, and that of its neighbours, which has to be baked for the purpose.
    [[nodiscard]] Result<WorkMesh> GroundInView(WorkMesh mesh, const SquareRange& view) const {
        const LatticeRectangle frame = plan_->RectangleOf(view);
        ClipToSector(mesh, frame);
        if (!plan_->sector) return mesh;
        const LatticeRectangle own = *plan_->sector;
        for (const LatticeRectangle& beyond :
             {LatticeRectangle{frame.min, {own.min.x, frame.max.z}},
              LatticeRectangle{{own.max.x, frame.min.z}, frame.max},
              LatticeRectangle{{own.min.x, frame.min.z}, {own.max.x, own.min.z}},
              LatticeRectangle{{own.min.x, own.max.z}, {own.max.x, frame.max.z}}}) {
            if (beyond.min.x >= beyond.max.x || beyond.min.z >= beyond.max.z) continue;
            Result<WorkMesh> strip = BakePatch(
                facets_, SquareRange::Under(beyond.Column(), plan_->cellSize).Within(view), *settings_);
            if (!strip) return strip;
            ClipToSector(*strip, beyond);
            JoinPatch(mesh, *strip, beyond, *plan_);
        }
        return mesh;
    }

    [[nodiscard]] bool IsGenerated(const LinkDesc& link) const {
        return HasGeneratedTag(link) && std::ranges::find(given_, link) == given_.end();
    }

    [[nodiscard]] Result<Vector<LinkDesc>> CollectLinks(const WorkMesh& mesh) const {
        Vector<LinkDesc> links = given_;
        if (!GeneratesLinks(settings_->generatedLinks)) return links;
        const LatticeRectangle starts = plan_->RectangleOf(reach_.starts);
        const Result<Vector<LinkDesc>> found = GenerateIn(starts, mesh);
        if (!found) return found.GetError();
        Vector<LinkDesc> old;
        std::ranges::copy_if(baked_->GetLinks(), std::back_inserter(old),
                             [&](const LinkDesc& link) { return IsGenerated(link); });
        Vector<LinkDesc> generated = ReplaceLinks(old, LinksThatStartIn(*found, plan_->sector), starts);
        LimitLinks(generated, facets_, starts.Column());
        std::ranges::move(generated, std::back_inserter(links));
        return links;
    }

    [[nodiscard]] Result<Vector<LinkDesc>> GenerateIn(const LatticeRectangle& starts,
                                                      const WorkMesh& mesh) const {
        const SquareRange view = InSector(reach_.view);
        if (view.Count() == 0) return Vector<LinkDesc>();
        Result<WorkMesh> ground = GroundInView(mesh, view);
        if (!ground) return ground.GetError();
        DropSmallIslands(*ground, settings_->minIslandArea, plan_->RectangleOf(view));
        const Result<TileSet> tiles = TileSet::PlanCells(facets_, view);
        if (!tiles) return tiles.GetError();
        return GenerateLinks(*ground, *plan_, *tiles, *settings_, starts);
    }

    /// Whether a link that seed points had taken away is within reach now. Its far end may have gone with it.
    [[nodiscard]] bool OpensGivenLink(const NavData& fresh) const {
        const auto has = [](const NavData& navData, const LinkDesc& link) {
            return std::ranges::find(navData.GetLinks(), link) != navData.GetLinks().end();
        };
        return !settings_->keep.empty() && std::ranges::any_of(given_, [&](const LinkDesc& link) {
            return has(fresh, link) && !has(*baked_, link);
        });
    }

    const NavData* baked_;
    LevelFacets facets_;
    const BakePlan* plan_;
    const BakeSettings* settings_;
    Reach reach_;
    Vector<LinkDesc> given_ = LinksThatStartIn(settings_->links, plan_->sector);
    TagNumbering tags_;
};

Result<NavData> CheckAndRebake(const NavData& baked, const LevelGeometry& level, const Box3f& changed,
                               const BakeSettings& settings) {
    const Result<BakePlan> plan = MakeBakePlan(level, settings);
    if (!plan) return plan.GetError();
    if (changed.IsEmpty() || !IsInRange(changed.min) || !IsInRange(changed.max))
        return Error{ErrorCode::InvalidArgument, "the changed box is empty, not finite or beyond 500 km"};
    if (baked.GetTriangleCount() == 0) return Bake(level, settings);
    if (baked.GetAgentShape() != settings.agent)
        return Error{ErrorCode::InvalidArgument,
                     "the settings have another agent than the sector was baked for"};
    if (Status status = CheckSeeds(settings.keep); !status) return status.GetError();
    if (Status status = CheckLevel(level); !status) return status.GetError();
    // Patching gains nothing for a box that is larger than the mesh, and it may lie far beyond the level.
    const Vec3f size = changed.max - changed.min;
    const Vec3f whole = baked.GetBounds().max - baked.GetBounds().min;
    if (std::max(size.x, size.z) > 2 * std::max(whole.x, whole.z)) return Bake(level, settings);

    const Reach reach = ReachOf(changed, *plan, settings.generatedLinks);
    const LevelPart part({&level, &*plan}, Grown(plan->RectangleOf(reach.view).Column(),
                                                 static_cast<float>(plan->BorderSize()), 0));
    const Result<std::optional<NavData>> patched = Rebaker(baked, part.Facets(), settings, reach).Run();
    if (!patched) return patched.GetError();
    if (!*patched) return Bake(level, settings);
    if (Status status = ReportProgress(settings, 1); !status) return status.GetError();
    return **patched;
}

}  // namespace
}  // namespace wend::detail

namespace wend {

Result<NavData> Rebake(const NavData& baked, const LevelGeometry& level, const Box3f& changed,
                       const BakeSettings& settings) {
    const detail::StandardFloats floats;
    const detail::Zone zone("Wend rebake");
    return detail::Guarded([&]() -> Result<NavData> {
        const Result<BakeSettings> placed = detail::PlaceLinkEnds(level, settings);
        return placed ? detail::CheckAndRebake(baked, level, changed, *placed) : placed.GetError();
    });
}

}  // namespace wend
