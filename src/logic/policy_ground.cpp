#include "logic/policy_ground.h"

#include <array>

namespace wend::detail {

bool ReadLog::HasChanged(const LiveMesh& mesh, bool readsCostMaps) {
    const std::uint64_t since = std::exchange(revision_, mesh.revision);
    if (mesh.revision == since) return false;
    if (mesh.sectorRevision > since || (readsCostMaps && mesh.costBoundRevision > since)) return true;
    cells_.resize(mesh.cells.size());
    for (std::size_t index = 0; index < cells_.size(); ++index) {
        const Cell& cell = mesh.cells[index];
        if (cells_[index] == stamp_ &&
            (cell.revision > since || (readsCostMaps && cell.costRevision > since)))
            return true;
    }
    return std::ranges::any_of(nodes_,
                               [&](std::uint32_t node) { return mesh.links.nodes[node].revision > since; });
}

CostRange SurveySlopeCosts(const Rules& rules, float steepest) {
    if (!rules.PricesSlopes()) return {1, 1};
    constexpr int kSteps = 28;
    std::array<float, 2 * kSteps + 1> rises{};
    for (int step = 1; step <= kSteps; ++step) {
        // In twentieths up to 45 degrees, and then in strides.
        const auto beyond = static_cast<float>(std::max(0, step - 20));
        const float rise = std::min(steepest, static_cast<float>(step) / 20 + beyond * beyond / 7);
        rises[2 * step - 1] = rise;
        rises[2 * step] = -rise;
    }
    // An invalid answer matters only once ground with that slope is met.
    rules.logic->slopeCosts(rules.userData, rises);
    const auto [least, greatest] = std::ranges::minmax(rises);
    return {least, greatest};
}

float SlopeCostOfRounding(const Rules& rules) {
    constexpr float kGentle = 0.01F;
    if (!rules.PricesSlopes() || Live(*rules.mesh).IsLevel()) return 0;
    const float dearer = std::max(rules.SlopeCost(1, kGentle), rules.SlopeCost(1, -kGentle));
    return std::max(0.0F, dearer - std::fabs(rules.SlopeCost(1, 0))) / kGentle * kMetresPerUnit / 4;
}

CostSurvey SurveyCosts(const Rules& rules, const CostRange* ground) {
    const LogicTable& logic = *rules.logic;
    CostRange range;
    CostSurvey survey;
    survey.leastSlopeCost = SurveySlopeCosts(rules, Live(*rules.mesh).IsLevel() ? 0 : kSteepestRise).least;
    if (logic.kind == LogicKind::Simple) {
        range.Include(1);
        survey.uniform = 1;
    } else if (logic.hasOwnHeuristic) {
        return survey;
    } else {
        range = ground != nullptr ? *ground : logic.scanGround(rules.userData, *rules.mesh);
        if (logic.kind == LogicKind::PerTag && range.least == range.greatest) survey.uniform = range.least;
    }
    if (logic.pricesSlopes) {
        survey.uniform = 0;
        range.least *= survey.leastSlopeCost;
    }
    if (logic.kind != LogicKind::Simple || logic.pricesEachLink || logic.pricesSlopes) {
        ForEachLinkCost(rules, [&](const NavTag&, float multiplier) { range.Include(multiplier); });
    }
    survey.least = IsUsable(range.least) ? range.least : 1;
    survey.hasInvalid = range.hasInvalid;
    return survey;
}

}  // namespace wend::detail
