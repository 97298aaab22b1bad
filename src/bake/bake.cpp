#include "wend/bake/bake.h"

#include <algorithm>

#include "bake/bake_excerpt.h"
#include "bake/generate_links.h"
#include "bake/headroom.h"
#include "bake/joined_mesh.h"
#include "bake/keep_reachable.h"
#include "bake/level/guarded.h"
#include "bake/level/level_part.h"
#include "bake/link_ends.h"
#include "bake/link_limits.h"
#include "bake/sector_reach.h"
#include "core/format_number.h"
#include "core/hooks/zone.h"
#include "core/maths/standard_floats.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

constexpr float kProgressAfterTiles = 0.9F;
constexpr std::size_t kTilesOfLongBake = 1000;

/// The walkable part of the level, or for a sector as much of it as decides the sector's islands and links.
Box3f AreaToBake(const BakePlan& plan, const BakeSettings& settings, const Box3f& walkable) {
    if (!settings.sector) return walkable;
    const Box3f view = AreaBakedFor(*settings.sector, plan, settings);
    return {{std::max(view.min.x, walkable.min.x), 0, std::max(view.min.z, walkable.min.z)},
            {std::min(view.max.x, walkable.max.x), 0, std::min(view.max.z, walkable.max.z)}};
}

std::optional<LatticeRectangle> SectorView(const BakePlan& plan, const SquareRange& tiles) {
    if (!plan.sector) return {};
    const std::int32_t side = plan.TileUnits();
    return LatticeRectangle{{tiles.firstX * side, tiles.firstZ * side},
                            {(tiles.lastX + 1) * side, (tiles.lastZ + 1) * side}};
}

Result<Vector<LinkDesc>> CollectLinks(const WorkMesh& mesh, const LevelFacets& facets, const TileSet& tiles,
                                      const BakeSettings& settings) {
    const BakePlan& plan = *facets.plan;
    Vector<LinkDesc> links = LinksThatStartIn(settings.links, plan.sector);
    if (GeneratesLinks(settings.generatedLinks)) {
        Result<Vector<LinkDesc>> generated = GenerateLinks(mesh, plan, tiles, settings, plan.sector);
        if (!generated) return generated.GetError();
        LimitLinks(*generated, facets);
        links.insert(links.end(), generated->begin(), generated->end());
    }
    return links;
}

Result<NavData> BakeArea(const LevelFacets& facets, const BakeSettings& settings, LevelSurvey& survey) {
    const BakePlan& plan = *facets.plan;
    const Box3f area = AreaToBake(plan, settings, survey.walkableBounds);
    if (area.IsEmpty()) return NavData();
    std::optional<LevelPart> part;
    if (facets.shells == nullptr)
        part = settings.sector ? LevelPart(facets, AreaReadFor(*settings.sector, plan, settings))
                               : LevelPart(facets);
    Result<TileSet> tiles = TileSet::Plan(part ? part->Facets() : facets, area);
    if (!tiles) return tiles.GetError();
    // Nobody should sit through a long bake to learn that the level is in centimetres.
    if (tiles->Count() > kTilesOfLongBake && !survey.hint.empty())
        Warn(settings, std::exchange(survey.hint, {}));
    Result<WorkMesh> mesh = tiles->Bake(settings, kProgressAfterTiles);
    if (!mesh) return mesh.GetError();

    DropSmallIslands(*mesh, settings.minIslandArea, SectorView(plan, tiles->Squares()));
    Result<Vector<LinkDesc>> links = CollectLinks(*mesh, facets, *tiles, settings);
    if (!links) return links.GetError();
    if (plan.sector) ClipToSector(*mesh, *plan.sector);
    DissolveSeams(*mesh, plan, *tiles, plan.sector);
    if (mesh->triangles.empty()) return NavData();
    return FinishMesh(*std::move(mesh), plan.tags, *std::move(links), settings);
}

Result<NavData> BakeSurveyed(const LevelFacets& facets, const BakeSettings& settings, LevelSurvey& survey) {
    const AgentShape& agent = settings.agent;
    if (survey.walkableBounds.IsEmpty()) {
        return Error{ErrorCode::NoWalkableGround,
                     "the level has no walkable ground: no triangle faces up within " +
                         FormatNumber(agent.slopeDegrees) + " degrees"};
    }
    if (Status status = ReportProgress(settings, 0); !status) return status.GetError();
    Result<NavData> navData = BakeArea(facets, settings, survey);
    if (!navData) return navData;
    const bool removesGround =
        !settings.unwalkableTags.empty() || std::ranges::any_of(settings.volumes, &BakeVolume::isHole);
    if (survey.hint.empty() && !settings.sector && !removesGround)
        survey.hint = HintForOutcome(survey, navData->ComputeArea(), agent);
    if (navData->GetTriangleCount() == 0 && !settings.sector) {
        Error error = NoGroundFor(agent);
        if (removesGround) error.message += ", outside its holes and unwalkable tags";
        return error;
    }
    navData = KeepReachable(*navData, settings.keep);
    if (navData) navData = WithHeadroom(*navData, facets);
    if (!navData) return navData;
    if (Status status = ReportProgress(settings, 1); !status) return status.GetError();
    return navData;
}

Result<NavData> CheckAndBake(const LevelGeometry& level, const BakeSettings& settings) {
    const Result<BakePlan> plan = MakeBakePlan(level, settings);
    if (!plan) return plan.GetError();
    if (Status status = CheckSeeds(settings.keep); !status) return status.GetError();
    if (Status status = CheckLevel(level); !status) return status.GetError();
    const LevelFacets facets{&level, &*plan};
    LevelSurvey survey = SurveyLevel(facets);

    Result<NavData> navData = BakeSurveyed(facets, settings, survey);
    if (!navData) {
        // A failure is one line, so the hint goes into it and warnings are left out.
        Error error = navData.GetError();
        if (error.code != ErrorCode::Cancelled && !survey.hint.empty()) error.message += "; " + survey.hint;
        return error;
    }
    for (const std::string& warning : plan->warnings) Warn(settings, warning);
    if (!survey.hint.empty()) Warn(settings, survey.hint);
    return navData;
}

}  // namespace

Result<NavData> BakeExcerpt(const LevelGeometry& excerpt, const Shells& shells,
                            const BakeSettings& settings) {
    const Result<BakePlan> plan = MakeBakePlan(excerpt, settings);
    if (!plan) return plan.GetError();
    const LevelFacets facets{&excerpt, &*plan, &shells};
    LevelSurvey survey = SurveyLevel(facets);
    survey.hint.clear();
    return BakeSurveyed(facets, settings, survey);
}

}  // namespace wend::detail

namespace wend {

Result<NavData> Bake(const LevelGeometry& level, const BakeSettings& settings) {
    const detail::StandardFloats floats;
    const detail::Zone zone("Wend bake");
    return detail::Guarded([&]() -> Result<NavData> {
        const Result<BakeSettings> placed = detail::PlaceLinkEnds(level, settings);
        return placed ? detail::CheckAndBake(level, *placed) : placed.GetError();
    });
}

}  // namespace wend
