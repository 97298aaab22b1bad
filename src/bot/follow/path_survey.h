#pragma once

#include "bot/state/bot_record.h"

// Checking and pricing the rest of a bot's path.
namespace wend::detail {

/// Whether a cell has gone, or its ground or costs have changed, since this revision of the mesh.
inline bool IsCellTouched(const Mesh& mesh, std::uint32_t index, std::uint64_t since) {
    if (index >= mesh.cells.size()) return true;
    const Cell& cell = mesh.cells[index];
    return cell.triangleCount == 0 || cell.revision > since || cell.costRevision > since;
}

/// Whether anything that the rest of the path crosses has changed since this revision of the mesh.
bool IsPathTouched(const BotRecord& bot, std::uint64_t since);

/// Walks the rest of the path under the bot's rules. Raises Blocked or CostChanged if that is news.
void SurveyPath(BotRecord& bot, BotWorkspace& workspace);

/// Drops what is known of a path that the bot no longer has.
void ForgetSurvey(BotRecord& bot);

/// Marks the bot as blocked, and raises the event unless it was blocked already.
void Block(BotRecord& bot, Blockage blockage, const BotEvent& event);

/// Where the bot is along the edge that it is on, from 0 to 1.
float ShareOfEdge(const BotRecord& bot);

/// The greatest multiplier on a walked edge, as last surveyed; 0 if it was not.
float GreatestMultiplier(const BotDetail& detail, std::uint32_t edge);

/// The mean multiplier of a walked edge from `share` of it on, as last surveyed; 0 if it was not.
float MeanMultiplier(const BotDetail& detail, std::uint32_t edge, float share);

}  // namespace wend::detail
