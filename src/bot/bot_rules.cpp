#include "bot/bot_rules.h"

#include "bot/bot_body.h"
#include "bot/follow/bot_margins.h"
#include "bot/follow/placement.h"

namespace wend::detail {

const ClosedSet& ClosedSetOf(const BotRecord& bot) {
    static const ClosedSet kNothing;
    return bot.detail->closures ? bot.detail->closures->All() : kNothing;
}

void RenewRules(BotRecord& bot) {
    BotDetail& detail = *bot.detail;
    detail.logic = Access::Bind(*detail.profile, detail.userData);
    const LogicTable& logic = detail.logic.InForce();
    if (bot.rules.logic != &logic) ForgetGround(bot);
    FitBody(bot);
    bot.rules = {detail.database != nullptr ? &Access::GetMesh(*detail.Ground()) : nullptr,
                 &logic,
                 detail.logic.userData,
                 ClosedSetOf(bot).OrNull(),
                 false,
                 detail.fit.real};
    bot.survey.Request();
}

void FollowBody(BotRecord& bot) {
    if (FitBody(bot)) RenewRules(bot);
}

void FollowClosedPatches(BotRecord& bot) {
    if (bot.detail->closures && bot.detail->closures->FindLostPatches(*bot.rules.mesh)) RenewRules(bot);
}

void BindRules(BotRecord& bot, IQuery& query) {
    FollowBody(bot);
    if (bot.rules.mesh != nullptr) FollowClosedPatches(bot);
    const ClosedSet& closed = ClosedSetOf(bot);
    query.BindToDatabase(bot.detail->database);
    Access::SetLogic(query, bot.detail->logic);
    Access::AskFor(query, bot.detail->fit.asked, true);
    query.SetClosedVolumes(closed.volumes);
    query.SetClosedPatches(closed.patches);
    query.SetClosedLinks(closed.links);
    query.SetHookingTolerance(bot.settings.hooking);
}

void InitializeFrom(const BotRecord& bot, AStarQueryBase& search, Vec3f goal) {
    const SidedPosition start = SearchStart(bot);
    search.Initialize(start.position, goal);
    search.SetStartTriangle(start.triangle);
}

void PrepareSearch(BotRecord& bot, AStarQueryBase& search) {
    const PathRequest defaults;
    BindRules(bot, search);
    search.SetTolerance(defaults.tolerance);
    search.SetClosestDistance(defaults.closestDistance);
    search.SetHeadForUnloadedGoal(bot.settings.headsForUnloadedGoals);
    search.SetMaxSteps(defaults.maxSteps);
    search.SetLeaveForbiddenGround(true);
    SetMargins(search, MarginsOf(bot));
    search.SetKeepBodyOffForbiddenGround(defaults.keepsBodyOffForbiddenGround);
    bot.detail->profile->ConfigureSearch(search);
}

}  // namespace wend::detail
