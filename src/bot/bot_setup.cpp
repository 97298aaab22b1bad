// The calls of Bot that set it up.
#include <algorithm>

#include "bot/bot_access.h"
#include "bot/bot_body.h"
#include "bot/follow/aiming.h"
#include "bot/follow/grid_ground.h"
#include "core/maths/standard_floats.h"
#include "wend/core/detail/memory.h"

namespace wend {

using detail::BotRecord;

namespace {

template <class Kind>
Status SetClosedList(const Bot& bot, detail::Vector<Id<Kind>> detail::ClosedSet::* list,
                     std::span<const Id<Kind>> ids) {
    const BotRecord* record = detail::RecordOf(bot);
    if (record == nullptr) return detail::StaleBotError();
    if (std::ranges::equal(ClosedSetOf(*record).*list, ids, detail::kIsSameId)) return {};
    detail::ChangeClosures(bot,
                           [&](detail::Closures& closures) { closures.SetList(record->rules.mesh, ids); });
    return {};
}

template <class Kind>
std::span<const Id<Kind>> GetClosedList(const Bot& bot, detail::Vector<Id<Kind>> detail::ClosedSet::* list) {
    const BotRecord* record = detail::RecordOf(bot);
    return record != nullptr ? std::span(ClosedSetOf(*record).*list) : std::span<const Id<Kind>>();
}

}  // namespace

Status Bot::SetAutoTraverseLinks(bool automatic) const {
    return ChangeBot(system_, id_, [&](BotRecord& bot) { bot.control.traversesLinks = automatic; });
}

bool Bot::GetAutoTraverseLinks() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) -> bool { return bot.control.traversesLinks; });
}

Status Bot::SetUpdatePosition(bool updates) const {
    return ChangeBot(system_, id_, [&](BotRecord& bot) { bot.control.updatesPosition = updates; });
}

bool Bot::GetUpdatePosition() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) -> bool { return bot.control.updatesPosition; });
}

Status Bot::SetSettings(const BotSettings& settings) const {
    const detail::StandardFloats floats;
    if (Status checked = detail::CheckSettings(settings); !checked) return checked;
    bool hasNewBody = false;
    Status status = ChangeBot(system_, id_, [&](BotRecord& bot) {
        if (std::exchange(bot.detail->givenSettings, settings) == settings) return;
        hasNewBody = FitBody(bot);
        if (hasNewBody) system_->TakeNewBody(bot);
        system_->RenewDrive(bot);
        if (bot.stance.standing == detail::Standing::Nowhere) bot.stance.Doubt();
        if (bot.IsFollowing() && !bot.course.aim.isWayBack && !bot.isVehicle) {
            AimAtNext(bot);
            bot.course.DoubtSight();
        }
    });
    if (IBotController* controller = hasNewBody ? GetController() : nullptr) controller->OnRulesChanged();
    return status;
}

BotSettings Bot::GetSettings() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) { return bot.detail->givenSettings; });
}

Body Bot::GetBody() const {
    return ReadBot(system_, id_,
                   [](const BotRecord& bot) { return Body{bot.settings.radius, bot.settings.height}; });
}

Status Bot::SetProfile(std::shared_ptr<const NavigationProfileBase> profile,
                       std::optional<BotUserData> userData) const {
    const detail::StandardFloats floats;
    Status status = ChangeBot(system_, id_, [&](BotRecord& bot) {
        return system_->SetProfile(bot, std::move(profile), userData.value_or(bot.detail->userData));
    });
    if (IBotController* controller = status ? GetController() : nullptr) controller->OnRulesChanged();
    return status;
}

std::shared_ptr<const NavigationProfileBase> Bot::GetProfile() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) { return bot.detail->profile; });
}

Status Bot::SetBotTraverseLogicUserData(BotUserData userData) const {
    const detail::StandardFloats floats;
    return SetProfile(GetProfile(), userData);
}

BotUserData Bot::GetBotTraverseLogicUserData() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) { return bot.detail->userData; });
}

Status Bot::SetClosedVolumes(std::span<const VolumeId> volumes) const {
    const detail::StandardFloats floats;
    return SetClosedList(*this, &detail::ClosedSet::volumes, volumes);
}

std::span<const VolumeId> Bot::GetClosedVolumes() const {
    return GetClosedList(*this, &detail::ClosedSet::volumes);
}

Status Bot::SetClosedPatches(std::span<const PatchId> patches) const {
    const detail::StandardFloats floats;
    return SetClosedList(*this, &detail::ClosedSet::patches, patches);
}

std::span<const PatchId> Bot::GetClosedPatches() const {
    return GetClosedList(*this, &detail::ClosedSet::patches);
}

Status Bot::SetClosedLinks(std::span<const LinkId> links) const {
    const detail::StandardFloats floats;
    return SetClosedList(*this, &detail::ClosedSet::links, links);
}

std::span<const LinkId> Bot::GetClosedLinks() const {
    return GetClosedList(*this, &detail::ClosedSet::links);
}

Status Bot::SetController(IBotController* controller) const {
    return ChangeBot(system_, id_, [&](BotRecord& bot) {
        IBotController* former = std::exchange(system_->ControllerOf(id_), controller);
        if (former != controller) bot.isNavigated = false;
        if (former == nullptr || former == controller) return;
        // A planner's grid need not outlive its navigator.
        SetGrid(bot, nullptr);
        former->OnReplaced();
    });
}

IBotController* Bot::GetController() const {
    return *this ? system_->ControllerOf(id_) : nullptr;
}

const Database* Bot::GetDatabase() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) { return bot.detail->database; });
}

QueryQueue* Bot::GetQueryQueue() const {
    return *this ? system_->GetQueue() : nullptr;
}

detail::EventListener* Bot::GetListener(std::shared_ptr<detail::EventListener> (*make)()) const {
    BotRecord* bot = FindBot(system_, id_);
    if (bot == nullptr) return nullptr;
    if (!bot->hasListener) bot->detail->listener = make();
    bot->hasListener = true;
    return bot->detail->listener.get();
}

}  // namespace wend
