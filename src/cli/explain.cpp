#include "cli/explain.h"

#include <algorithm>
#include <array>
#include <optional>

#include "cli/console.h"
#include "io/text/text.h"
#include "wend/query/obstructions.h"
#include "wend/query/path_tools.h"

namespace wend::cli {
namespace {

struct CostShare {
    std::string tag;
    bool isLink = false;
    Vec3f from;  ///< Of a link.
    double length = 0;
    double cost = 0;
};

/// One share for each tag of ground and one for each link, in the order in which the path meets them.
std::vector<CostShare> ListCostShares(const AStarQueryBase& search) {
    const Database& database = *search.GetDatabase();
    const detail::Rules rules = detail::Access::GetRules(search);
    std::vector<CostShare> shares;
    for (const PathPiece& piece : detail::SplitIntoPieces(database, rules, search.GetPath())) {
        const std::string tag = piece.tag != nullptr ? piece.tag->GetName() : "";
        auto share = std::ranges::find_if(
            shares, [&](const CostShare& one) { return !piece.link && !one.isLink && one.tag == tag; });
        if (share == shares.end())
            share = shares.insert(share, {tag, static_cast<bool>(piece.link), piece.from});
        share->length += Distance(piece.from, piece.to);
        share->cost += piece.cost;
    }
    return shares;
}

std::optional<Obstructions> ObstructionsOf(const AStarQueryBase& search) {
    switch (search.GetResult()) {
        case PathResult::Partial:
        case PathResult::Unreachable:
        case PathResult::StartTooTight:
        case PathResult::GoalTooTight:
        case PathResult::WayTooTight:
        case PathResult::StartForbidden:
        case PathResult::GoalForbidden: return FindObstructions(search);
        default: return std::nullopt;
    }
}

bool HasWayBack(const AStarQueryBase& search) {
    return static_cast<bool>(FindPath(*search.GetDatabase(), search.GetDestPos(), search.GetStartPos()));
}

std::string ObstructionAsText(const Obstruction& obstruction) {
    const std::string tag = detail::Quoted(obstruction.tag.GetName());
    switch (obstruction.kind) {
        case ObstructionKind::Ground: return "the forbidden tag " + tag;
        case ObstructionKind::Link: return "the forbidden link " + tag;
        case ObstructionKind::Narrow:
            return "a gap too narrow for the body, about " + Rounded(obstruction.width) + " m wide,";
        case ObstructionKind::Low: return "a ceiling too low for the body";
        case ObstructionKind::SmallLink: return "the link " + tag + ", which the body does not fit,";
        default:
            return "the forbidden transition from " + detail::Quoted(obstruction.from.GetName()) + " to " +
                   tag;
    }
}

Json ObstructionAsJson(const Obstruction& obstruction) {
    constexpr std::array kKinds{"ground", "link", "transition", "narrow", "low", "small_link"};
    Json object;
    object["kind"] = kKinds[static_cast<std::size_t>(obstruction.kind)];
    if (obstruction.kind == ObstructionKind::Transition) object["from"] = ToJson(obstruction.from.GetName());
    if (obstruction.kind == ObstructionKind::Narrow) object["width"] = ToJson(obstruction.width);
    object["tag"] = ToJson(obstruction.tag.GetName());
    object["at"] = ToJson(obstruction.place);
    return object;
}

}  // namespace

std::string ExplanationAsText(const AStarQueryBase& search) {
    std::string text = search.GetPath().IsEmpty() ? "" : "cost by tag and link:\n";
    for (const CostShare& share : ListCostShares(search)) {
        text += "  " + PadRight(detail::OnOneLine(share.tag), 16) +
                PadRight("cost " + Rounded(share.cost), 16) + "over " + Rounded(share.length) + " m" +
                (share.isLink ? ", by the link at " + Rounded(share.from) : "") + "\n";
    }
    const std::optional<Obstructions> obstructions = ObstructionsOf(search);
    if (!obstructions) return text;
    if (!obstructions->isConnected) {
        text += "the ground is not connected, whatever the rules";
        text += HasWayBack(search) ? "; only one-way links lead back from the goal\n" : "\n";
    }
    for (const Obstruction& obstruction : obstructions->inTheWay) {
        text += "in the way: " + ObstructionAsText(obstruction) + " at " + Rounded(obstruction.place) + "\n";
    }
    return text;
}

void AddExplanation(Json& answer, const AStarQueryBase& search) {
    if (!search.GetPath().IsEmpty()) {
        Json& costs = answer["costs"] = Json::array();
        for (const CostShare& share : ListCostShares(search)) {
            costs.push_back({{"tag", ToJson(share.tag)},
                             {"link", share.isLink},
                             {"length", ToJson(static_cast<float>(share.length))},
                             {"cost", ToJson(static_cast<float>(share.cost))}});
        }
    }
    if (const std::optional<Obstructions> obstructions = ObstructionsOf(search)) {
        answer["connected"] = obstructions->isConnected;
        Json& inTheWay = answer["in_the_way"] = Json::array();
        for (const Obstruction& obstruction : obstructions->inTheWay)
            inTheWay.push_back(ObstructionAsJson(obstruction));
    }
}

}  // namespace wend::cli
