#include "bot/bot_system.h"

#include <algorithm>
#include <string>

#include "bot/bot_body.h"
#include "bot/follow/placement.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Sizes and speeds beyond this would overflow when squared and summed.
constexpr float kGreatestSetting = 1e6F;

struct Setting {
    const char* name;
    float value;
    bool mayBeZero = false;
    bool mayBeInfinite = false;
};

Status CheckEach(std::initializer_list<Setting> settings) {
    for (const Setting& setting : settings) {
        const bool isHighEnough = setting.mayBeZero ? setting.value >= 0 : setting.value > 0;
        if (isHighEnough && (setting.value <= kGreatestSetting || setting.mayBeInfinite)) continue;
        return Error{ErrorCode::InvalidArgument,
                     std::string(setting.name) + " must be " +
                         (setting.mayBeZero ? "zero or more" : "above zero") +
                         (setting.mayBeInfinite ? "" : ", and at most a million")};
    }
    return {};
}

Status CheckFollower(const FollowerSettings& follower) {
    return CheckEach({{"the profile's cornerDistance", follower.cornerDistance, true},
                      {"the profile's maxSwing", follower.maxSwing},
                      {"the profile's arrivalTolerance", follower.arrivalTolerance, true},
                      {"the profile's stuckSeconds", follower.stuckSeconds, false, true},
                      {"the profile's jumpHeight", follower.jumpHeight, true},
                      {"the profile's minJumpSeconds", follower.minJumpSeconds, true},
                      {"the profile's climbSpeed", follower.climbSpeed},
                      {"the profile's turnRadius", follower.turnRadius, true},
                      {"the profile's maxSideAcceleration", follower.maxSideAcceleration, false, true},
                      {"the profile's reverseSpeedShare", follower.reverseSpeedShare}});
}

}  // namespace

Error StaleBotError() {
    return {ErrorCode::StaleId, "the bot handle is null, or its bot has been removed"};
}

Status CheckPosition(Vec3f position, const char* what) {
    if (IsInRange(position)) return {};
    return Error{ErrorCode::InvalidArgument, std::string(what) + " is NaN, infinite or beyond 500 km"};
}

Status CheckSettings(const BotSettings& settings) {
    if (!settings.hooking.IsValid())
        return Error{ErrorCode::InvalidArgument, "a bot's hooking tolerance is negative or NaN"};
    return CheckEach({{"a bot's radius", settings.radius, true},
                      {"a bot's height", settings.height},
                      {"a bot's maxSpeed", settings.maxSpeed, true},
                      {"a bot's maxAcceleration", settings.maxAcceleration, false, true},
                      {"a bot's maxTurnRate", settings.maxTurnRate, false, true},
                      {"a bot's margin", settings.margin.value_or(0), true},
                      {"a bot's turnRadius", settings.turnRadius, true},
                      {"a bot's timeHorizon", settings.avoidance.timeHorizon}});
}

BotSystem::BotSystem(QueryQueue& queue, IJobRunner* jobs)
    : queue_(&queue), jobs_(jobs), defaultProfile_(MakeShared<NavigationProfile<>>()) {}

Result<Bot> BotSystem::Add(const BotDesc& desc, Database* database) {
    Status status = CheckPosition(desc.position, "a bot's position");
    if (status) status = CheckPosition(desc.facing, "a bot's facing");
    if (status) status = CheckSettings(desc.settings);
    BotRecord bot;
    bot.detail = MakeOwned<BotDetail>();
    bot.detail->database = database;
    bot.detail->givenSettings = desc.settings;
    if (status) status = SetProfile(bot, desc.profile, desc.userData);
    if (!status) return status.GetError();
    bot.control.updatesPosition = desc.updatesPosition;
    if (const float length = Length(desc.facing.Plan()); length > 0)
        bot.motion.facing = desc.facing.Plan() * (1 / length);
    PutAt(bot, desc.position);

    if (freeSlots_.empty()) {
        freeSlots_.push_back(static_cast<std::uint32_t>(bots_.size()));
        bots_.emplace_back();
        controllers_.push_back(nullptr);
        isBusy_.push_back(0);
    }
    BotRecord& slot = bots_[freeSlots_.back()];
    freeSlots_.pop_back();
    bot.generation = std::max(slot.generation + 1, 1U);
    slot = std::move(bot);
    slot.detail->log = EventLog(SlotOf(slot));
    RenewDrive(slot);
    return HandleOf(slot);
}

Status BotSystem::SetProfile(BotRecord& bot, std::shared_ptr<const NavigationProfileBase> profile,
                             BotUserData userData) {
    if (!profile) profile = defaultProfile_;
    if (!Access::Suits(*profile, userData)) {
        return Error{
            ErrorCode::WrongUserData,
            "the bot's user data is not of the type that its profile's TraverseLogic declares as UserData"};
    }
    if (profile != bot.detail->profile) {
        FollowerSettings follower;
        profile->ConfigureFollower(follower);
        if (Status status = CheckFollower(follower); !status) return status;
        bot.follower = follower;
    }
    bot.detail->profile = std::move(profile);
    bot.detail->userData = userData;
    bot.needsCosts = hasUnpreparedBots_ = true;
    RenewRules(bot);
    if (bot.generation == 0) return {};
    RenewDrive(bot);
    RenewSearch(bot);
    return {};
}

void BotSystem::ChangeClosures(BotRecord& bot, FunctionRef<void(Closures&)> change) {
    Owned<Closures>& closures = bot.detail->closures;
    if (!closures) closures = MakeOwned<Closures>();
    const ClosedSet before = closures->All();
    change(*closures);
    bot.awaitsDoor = closures->WithAwaited() != nullptr;
    if (closures->All().IsSameAs(before)) return;
    RenewRules(bot);
    RenewSearch(bot);
}

void BotSystem::TakeNewBody(BotRecord& bot) {
    bot.needsCosts = hasUnpreparedBots_ = true;
    RenewRules(bot);
    RenewSearch(bot);
}

void BotSystem::RefitBodies(const Database& database) {
    const std::uint64_t revision = Access::GetMesh(database).sectorRevision;
    if (std::exchange(databases_[&database].fittedRevision, revision) == revision) return;
    for (BotRecord& bot : bots_) {
        if (bot.detail && bot.detail->database == &database && FitBody(bot)) TakeNewBody(bot);
    }
}

void BotSystem::Adopt(Database& database) {
    ForEach([&](const Bot& handle) {
        BotRecord& bot = *Find(handle.GetId());
        if (bot.detail->database != nullptr) return;
        bot.detail->database = &database;
        // A path that it has was given without regard to any mesh, and stays so.
        bot.task.ignoresMesh = bot.IsFollowing() || bot.task.activity == Activity::Crossing;
        bot.needsCosts = hasUnpreparedBots_ = true;
        RenewRules(bot);
        ForgetGround(bot);
        RenewSearch(bot);
        if (IBotController* controller = ControllerOf(handle.GetId())) controller->OnRulesChanged();
    });
}

Status BotSystem::Remove(BotId id) {
    BotRecord* bot = Find(id);
    if (bot == nullptr) return StaleBotError();
    if (bot->task.activity == Activity::Crossing) RaiseLinkEvent(*bot, BotEventKind::LinkExit, true);
    waysBack_.Cancel(id.index, *queue_);
    otherWays_.Cancel(id.index, *queue_);
    // Handlers and profiles may own anything, other bots too, so they go once all is in order again.
    const Owned<BotDetail> detail = std::move(bot->detail);
    *bot = {.generation = bot->generation};

    isBusy_[id.index] = 0;
    freeSlots_.push_back(id.index);
    if (IBotController* controller = std::exchange(controllers_[id.index], nullptr))
        controller->OnBotRemoved();
    return {};
}

void BotSystem::Close() {
    ForEach([this](const Bot& bot) { static_cast<void>(Remove(bot.GetId())); });
    const auto databases = std::exchange(databases_, {});
    const auto deliveries = std::exchange(deliveries_, {});
    const auto unfired = std::exchange(firing_, {});
    bots_ = Vector<BotRecord>();
    crowd_ = {};
    turns_ = {};
    seekers_.clear();
    vehicles_.clear();
    queue_ = nullptr;
}

BotRecord* BotSystem::Find(BotId id) {
    if (id.index >= bots_.size()) return nullptr;
    BotRecord& bot = bots_[id.index];
    return bot.generation == id.generation && bot.detail ? &bot : nullptr;
}

void BotSystem::ForEach(FunctionRef<void(const Bot&)> visit) {
    for (std::size_t slot = 0; slot < bots_.size(); ++slot) {  // NOLINT(modernize-loop-convert): it may grow.
        if (bots_[slot].detail) visit(HandleOf(bots_[slot]));
    }
}

bool BotSystem::HasBotsOn(const Database& database) const {
    return std::ranges::any_of(
        bots_, [&](const BotRecord& bot) { return bot.detail && bot.detail->database == &database; });
}

std::size_t BotSystem::CountFixedBytes() const {
    std::size_t bytes = crowd_.GetMemoryUsage() + bots_.capacity() * (sizeof(BotRecord) + sizeof(void*) + 1);
    for (const BotRecord& bot : bots_) {
        if (bot.detail) bytes += sizeof(BotDetail) + (bot.detail->queuedSearch ? sizeof(AStarQueryBase) : 0);
    }
    return bytes + spareSearches_.Count() * sizeof(AStarQueryBase);
}

std::size_t BotSystem::GetMemoryUsage() const {
    std::size_t bytes =
        sizeof(BotSystem) + HeapBytes(bots_, freeSlots_, controllers_, isBusy_, databases_, crowd_, turns_,
                                      claimants_, surveyors_, workspaces_, hookedPath_, seekers_, vehicles_,
                                      linkUsers_, deliveries_, firing_);
    for (const IBotController* controller : controllers_)
        bytes += controller != nullptr ? controller->GetMemoryUsage() : 0;
    return bytes;
}

}  // namespace wend::detail
