#pragma once

#include "bot/state/bot_record.h"

// The rules in force for a bot, and handing them to queries.
namespace wend::detail {

/// Points the bot's rules at its present database, policy, user data and closed set, and has its path
/// checked.
void RenewRules(BotRecord& bot);

/// Renews its rules if its settings or the sectors have changed its size, or the ground that it fits.
void FollowBody(BotRecord& bot);

/// Keeps closed doors closed when their sector has been replaced. The bot has a mesh.
void FollowClosedPatches(BotRecord& bot);

/// Gives a query the bot's database, policy, user data, closed set and hooking tolerance.
void BindRules(BotRecord& bot, IQuery& query);

/// BindRules(), then the options with which a bot plans, and then its profile's hook.
void PrepareSearch(BotRecord& bot, AStarQueryBase& search);

/// What is closed for the bot, which may be nothing.
const ClosedSet& ClosedSetOf(const BotRecord& bot);

/// Initializes a search from where the bot is, on its own side of any border.
void InitializeFrom(const BotRecord& bot, AStarQueryBase& search, Vec3f goal);

}  // namespace wend::detail
