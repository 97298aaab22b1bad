#include "logic/policy_ground.h"

namespace wend::detail {

bool ReadLog::HasChanged(const LiveMesh& mesh, bool readsCostMaps) {
    const std::uint64_t since = std::exchange(revision_, mesh.revision);
    if (mesh.revision == since) return false;
    if (mesh.sectorRevision > since || (readsCostMaps && mesh.costBoundRevision > since)) return true;
    for (std::size_t index = 0; index < cells_.size(); ++index) {
        const Cell& cell = mesh.cells[index];
        if (cells_[index] == stamp_ &&
            (cell.revision > since || (readsCostMaps && cell.costRevision > since)))
            return true;
    }
    return std::ranges::any_of(nodes_,
                               [&](std::uint32_t node) { return mesh.links.nodes[node].revision > since; });
}

CostSurvey SurveyCosts(const Rules& rules) {
    const LogicTable& logic = *rules.logic;
    CostRange range;
    CostSurvey survey;
    if (logic.kind == LogicKind::Simple) {
        range.Include(1);
        survey.uniform = 1;
    } else if (logic.hasOwnHeuristic) {
        return survey;
    } else {
        range = logic.scanGround(rules.userData, *rules.mesh);
        if (logic.kind == LogicKind::PerTag && range.least == range.greatest) survey.uniform = range.least;
    }
    if (logic.kind != LogicKind::Simple || logic.pricesEachLink) {
        ForEachLinkCost(rules, [&](const NavTag&, float multiplier) { range.Include(multiplier); });
    }
    survey.least = IsUsable(range.least) ? range.least : 1;
    survey.hasInvalid = range.hasInvalid;
    return survey;
}

}  // namespace wend::detail
