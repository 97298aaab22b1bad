// The settings of bots in C's terms, and back.
#pragma once

#include "values.h"
#include "wend/bot/bot_settings.h"
#include "wend/bot/navigator.h"

namespace wend::c {

/// Who moves the bot and who crosses its links are not among BotSettings, and are left false.
WendBotSettings ToC(const BotSettings& settings);
WendFollowerSettings ToC(const FollowerSettings& settings);
WendNavigatorSettings ToC(const NavigatorSettings& settings);

WendResult FromC(const WendBotSettings& given, BotSettings& settings);
FollowerSettings FromC(const WendFollowerSettings& given);
NavigatorSettings FromC(const WendNavigatorSettings& given);

}  // namespace wend::c
