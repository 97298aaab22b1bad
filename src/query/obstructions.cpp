#include "wend/query/obstructions.h"

#include <algorithm>

#include "logic/logic_wrapper.h"
#include "mesh/locate.h"
#include "wend/query/path_cost_query.h"
#include "wend/query/path_tools.h"

namespace wend {
namespace {

struct Relaxation {
    float forbiddenCost = detail::kForbidden;
    bool allowsEveryTransition = false;

    [[nodiscard]] float Price(float multiplier) const {
        return multiplier == detail::kForbidden ? forbiddenCost : multiplier;
    }
    [[nodiscard]] bool MayEnter(bool isAllowed, const NavTag& /*to*/, const Vec3f& /*at*/) const {
        return isAllowed || allowsEveryTransition;
    }
};

std::vector<Obstruction> ListObstructions(const detail::Rules& strict, const Relaxation& relaxation,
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
    walk.SetLogic(*strict.logic, strict.userData);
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

}  // namespace

Obstructions FindObstructions(const AStarQueryBase& search) {
    const Database* database = search.GetDatabase();
    if (database == nullptr) return {};
    const detail::Rules strict{&database->GetMesh(), &search.GetLogic(), search.GetUntypedUserData()};
    // Dear enough that a metre of forbidden ground outweighs most detours.
    const float greatest = strict.logic->scanGround(strict.userData, *strict.mesh).greatest;
    const float dear = detail::Judge(true, 1000 * std::max(greatest, 1.0F));

    // Transitions cannot be priced, so they are given up only when nothing else helps.
    for (const Relaxation relaxation : {Relaxation{dear, false}, Relaxation{dear, true}}) {
        detail::LogicWrapper<Relaxation> wrapper{strict.logic, strict.userData, relaxation};
        detail::LogicTable table = wrapper.Table();
        if (table.kind == detail::LogicKind::Simple) table.kind = detail::LogicKind::PerTag;

        AStarQuery<> relaxed;
        relaxed.BindToDatabase(database);
        relaxed.SetHookingTolerance(search.GetHookingTolerance());
        relaxed.SetLogic(table, &wrapper);
        relaxed.Initialize(search.GetStartPos(), search.GetDestPos());
        relaxed.PerformQueryBlocking();
        if (relaxed.GetResult() != PathResult::Found) continue;
        const std::vector<PathPiece> pieces =
            detail::SplitIntoPieces(*database, {strict.mesh, &table, &wrapper}, relaxed.GetPath());
        const std::vector<Obstruction> listed = ListObstructions(strict, relaxation, pieces);
        return {true, listed.empty() ? ObstructionAtAPoint(search, strict, relaxed.GetPath()) : listed};
    }
    return {};
}

}  // namespace wend
