#include "wend/query/obstructions.h"

#include <algorithm>
#include <vector>

#include "core/maths/standard_floats.h"
#include "mesh/locate.h"
#include "query/relaxed_logic.h"
#include "query/tight_places.h"
#include "wend/core/detail/memory.h"
#include "wend/query/path_cost_query.h"
#include "wend/query/path_tools.h"

namespace wend {
namespace {

std::vector<Obstruction> ListObstructions(const detail::Rules& strict, const detail::RelaxedLogic& relaxation,
                                          std::span<const PathPiece> pieces) {
    std::vector<Obstruction> found;
    const PathPiece* last = nullptr;
    bool wasForbidden = false;
    for (const PathPiece& piece : pieces) {
        if (piece.tag == nullptr) continue;
        const bool isNewTag = last != nullptr && *last->tag != *piece.tag;
        if (relaxation.allowsEveryTransition && isNewTag &&
            !strict.MayEnter(*last->tag, *piece.tag, piece.from)) {
            found.push_back({ObstructionKind::Transition, *piece.tag, *last->tag, piece.from});
        }
        const bool isForbidden =
            piece.link ? !detail::IsUsable(
                             strict.LinkCost({piece.link, *piece.tag, piece.from, piece.to, piece.traversal}))
                       : piece.costMultiplier == relaxation.forbiddenCost;
        if (isForbidden && (!wasForbidden || isNewTag || piece.link)) {
            found.push_back(
                {piece.link ? ObstructionKind::Link : ObstructionKind::Ground, *piece.tag, {}, piece.from});
        }
        wasForbidden = isForbidden;
        last = &piece;
    }
    return found;
}

/// What stops a path that crosses nothing forbidden for any length, as between two corners that touch.
std::vector<Obstruction> ObstructionAtAPoint(const AStarQueryBase& search, const detail::Rules& strict,
                                             const Path& path) {
    PathCostQuery<> walk;
    walk.BindToDatabase(search.GetDatabase());
    detail::Access::SetLogic(walk, detail::Access::GetLogic(search));
    detail::CopyBody(search, walk);
    walk.Initialize(path);
    walk.PerformQueryBlocking();
    if (walk.GetResult() != RayResult::Blocked) return {};
    const detail::LiveMesh& mesh = Live(*strict.mesh);
    const detail::Location stop = detail::Hook(mesh, walk.GetArrivalPos(), {});
    if (!stop) return {};
    for (const std::uint32_t face : detail::FacesAt(mesh, strict.Layer(), stop)) {
        if (strict.FaceCost(face) == detail::kForbidden)
            return {{ObstructionKind::Ground, mesh.TagOf(strict.Layer().faces[face]), {}, stop.Position()}};
    }
    if (walk.GetHitNavTag() == nullptr || walk.GetPieces().empty()) return {};
    return {
        {ObstructionKind::Transition, *walk.GetHitNavTag(), *walk.GetPieces().back().tag, stop.Position()}};
}

Obstructions FindForbidden(const AStarQueryBase& search, const detail::BodyFit& fit) {
    const Database* database = search.GetDatabase();
    const detail::Rules strict{&detail::Access::GetMesh(*fit.GroundOr(database)),
                               detail::Access::GetLogic(search).table,
                               detail::Access::GetLogic(search).userData,
                               nullptr,
                               false,
                               fit.real};
    // Dear enough that a metre of forbidden ground outweighs most detours.
    const float greatest = strict.logic->scanGround(strict.userData, *strict.mesh).greatest;
    const float dear = detail::Judge(true, 1000 * std::max(greatest, 1.0F));

    // Transitions cannot be priced, so they are given up only when nothing else helps.
    for (const bool allowsEveryTransition : {false, true}) {
        detail::RelaxedLogic relaxation{strict.logic, strict.userData, dear, allowsEveryTransition};
        const detail::LogicTable table = relaxation.Table();

        AStarQuery<> relaxed;
        relaxed.BindToDatabase(database);
        detail::CopyBody(search, relaxed);
        relaxed.SetHookingTolerance(search.GetHookingTolerance());
        detail::Access::SetLogic(relaxed, detail::BoundLogic{&table, &relaxation});
        relaxed.Initialize(search.GetStartPos(), search.GetDestPos());
        relaxed.SetStartTriangle(search.GetStartTriangle());
        relaxed.SetDestTriangle(search.GetDestTriangle());
        relaxed.PerformQueryBlocking();
        if (relaxed.GetResult() != PathResult::Found) continue;
        const detail::Vector<PathPiece> pieces =
            detail::SplitIntoPieces(*database, {strict.mesh, &table, &relaxation}, relaxed.GetPath());
        const std::vector<Obstruction> listed = ListObstructions(strict, relaxation, pieces);
        return {true, listed.empty() ? ObstructionAtAPoint(search, strict, relaxed.GetPath()) : listed};
    }
    return {};
}

}  // namespace

Obstructions FindObstructions(const AStarQueryBase& search) {
    const detail::StandardFloats floats;
    const detail::BoundLogic& logic = detail::Access::GetLogic(search);
    if (search.GetDatabase() == nullptr || logic.fault != detail::UserDataFault::None) return {};
    detail::BodyFit fit = detail::Access::GetFit(search);
    fit.Renew(*search.GetDatabase(), logic.table->kind == detail::LogicKind::PerTriangle);
    if (fit.fault != detail::BodyFit::Fault::None) return {};
    std::vector<Obstruction> tight = detail::FindTightPlaces(search, fit, logic);
    if (!tight.empty()) return {true, std::move(tight)};
    Obstructions forbidden = FindForbidden(search, fit);
    if (forbidden.isConnected) return forbidden;
    // The rules stop even the smallest body, and this one would not get through without them either.
    tight = detail::FindTightPlaces(search, fit, {});
    return {!tight.empty(), std::move(tight)};
}

}  // namespace wend
