#include "bot_settings.h"
#include "wend/bot/saving.h"
#include "world_object.h"

using namespace wend;
using namespace wend::c;

namespace {

/// Returns `call(bot, world)`. Nearly all that a bot does reads its database.
template <class Call>
WendResult WithBotAndWorld(WendBot handle, const Call& call) {
    const auto inside = [&](WorldObject& world) {
        GameBot* bot = world.FindBot({handle.index, handle.generation});
        if (bot == nullptr) return FailOnStale(Kind::Bot);
        return Inside(bot->GetHome(), Need::Read, [&] { return call(*bot, world); });
    };
    return With<WorldObject>(handle.owner, Need::Write, inside, Kind::Bot);
}

template <class Call>
WendResult WithBot(WendBot handle, const Call& call) {
    return WithBotAndWorld(handle, [&](GameBot& bot, WorldObject& /*world*/) { return call(bot); });
}

/// Another bot, as a navigator's target. It is small enough for a std::function to hold in itself.
struct OtherBot {
    const WorldObject* world;
    std::uint32_t index;
    std::uint32_t generation;

    [[nodiscard]] const GameBot* Find() const { return world->FindBot({index, generation}); }
    std::optional<Vec3f> operator()() const {
        const GameBot* other = Find();
        return other != nullptr ? std::optional(other->GetBot().GetPosition()) : std::nullopt;
    }
};

/// Reports `order(navigator, other)`.
template <class Order>
WendResult OrderAfter(WendBot handle, WendBot other, const Order& order) {
    return WithBotAndWorld(handle, [&](GameBot& bot, const WorldObject& world) {
        WEND_TRY(CheckKind(other.owner, Kind::Bot));
        if (other.owner != handle.owner)
            return Fail(WEND_ERROR_INVALID_HANDLE, {"the other bot is of another world"});
        const OtherBot target{&world, other.index, other.generation};
        if (target.Find() == nullptr) return FailOnStale(Kind::Bot);
        if (target.Find() == &bot) return Fail(WEND_ERROR_INVALID_ARGUMENT, {"a bot cannot go after itself"});
        return Report(order(bot.GetNavigator(), target));
    });
}

std::shared_ptr<const Profile> ProfileOf(const GameBot& bot) {
    return std::static_pointer_cast<const Profile>(bot.GetBot().GetProfile());
}

WendResult AddBot(WorldObject& world, DatabaseObject& home, const WendBotDesc& desc,
                  const WendBotSettings& settings, WendBot& handle) {
    Ref<PolicyObject> policy;
    WEND_TRY(policy.Find(desc.policy.bits));
    BotDesc taken{.position = FromC(desc.position),
                  .profile = policy->profile,
                  .database = home.database.get(),
                  .updatesPosition = settings.isMovedByGame == 0,
                  .facing = FromC(desc.facing)};
    WEND_TRY(FromC(settings, taken.settings));
    const Result<Bot> bot = world.world.AddBot(taken);
    if (!bot) return Fail(bot.GetError());

    const BotId id = bot->GetId();
    handle = ToHandle<WendBot>(world.bits, Kind::Bot, id);
    if (id.index >= world.bots.size()) world.bots.resize(id.index + 1);
    world.bots[id.index] = detail::MakeOwned<GameBot>(*bot, handle, desc.userValue, home, world.events);
    WEND_TRY(Report(bot->SetAutoTraverseLinks(settings.areLinksCrossedByGame == 0)));
    return desc.isPaused != 0 ? Report(bot->Pause()) : WEND_OK;
}

}  // namespace

WendResult wend_bot_add(WendWorld world, const WendBotDesc* desc, const WendBotSettings* settings,
                        WendBot* bot) {
    if (bot == nullptr) return FailOnNull("bot");
    *bot = {};
    return With<WorldObject>(world.bits, Need::Write, [&](WorldObject& own) {
        WendBotDesc givenDesc;
        WendBotSettings givenSettings;
        WEND_TRY(Take(desc, "desc", givenDesc));
        WEND_TRY(TakeOrDefault(settings, "settings", givenSettings));
        Ref<DatabaseObject> named;
        if (givenDesc.database.bits != 0) {
            WEND_TRY(own.FindDatabase(givenDesc.database, named));
        } else if (own.databases.size() != 1) {
            return Fail(WEND_ERROR_INVALID_HANDLE, {"'database' is null, and the world has none or several"});
        }
        DatabaseObject& home = givenDesc.database.bits != 0 ? *named : *own.databases.front();
        return Inside(home, Need::Read, [&] { return AddBot(own, home, givenDesc, givenSettings, *bot); });
    });
}

WendResult wend_bot_remove(WendBot bot) {
    return WithBotAndWorld(bot, [&](const GameBot& own, WorldObject& world) {
        const Status status = world.world.RemoveBot(own.GetBot());
        world.bots[bot.index].reset();
        return Report(status);
    });
}

WendResult wend_bot_go_to(WendBot bot, WendVec3 goal) {
    return WithBot(bot, [&](GameBot& own) { return Report(own.GetNavigator().MoveTo(FromC(goal))); });
}

WendResult wend_bot_chase(WendBot bot, WendBot target, float reach) {
    return OrderAfter(bot, target,
                      [&](Navigator& navigator, OtherBot other) { return navigator.MoveTo(other, reach); });
}

WendResult wend_bot_follow(WendBot bot, WendBot leader, WendVec2 offset) {
    return OrderAfter(bot, leader, [&](Navigator& navigator, OtherBot other) {
        const auto pose = [other]() -> std::optional<Navigator::Pose> {
            const GameBot* found = other.Find();
            if (found == nullptr) return std::nullopt;
            // A bot that the game moves about without orders does not turn, so its motion has to tell.
            const BotOutput output = found->GetBot().GetOutput();
            const bool isSteered = found->GetBot().GetUpdatePosition() || output.state != BotState::Idle;
            return Navigator::Pose{found->GetBot().GetPosition(), isSteered ? output.facing : Vec3f()};
        };
        return navigator.Follow(pose, FromC(offset));
    });
}

WendResult wend_bot_surround(WendBot bot, WendBot target, float radius, uint32_t index, uint32_t count) {
    return OrderAfter(bot, target, [&](Navigator& navigator, OtherBot other) {
        return navigator.Surround(other, radius, index, count);
    });
}

WendResult wend_bot_stop(WendBot bot) {
    return WithBot(bot, [](GameBot& own) {
        own.Stop();
        return WEND_OK;
    });
}

WendResult wend_bot_replan(WendBot bot) {
    return WithBot(bot, [](GameBot& own) {
        own.GetNavigator().Replan();
        return WEND_OK;
    });
}

WendResult wend_bot_set_paused(WendBot bot, WendBool isPaused) {
    return WithBot(bot, [&](const GameBot& own) {
        return Report(isPaused != 0 ? own.GetBot().Pause() : own.GetBot().Resume());
    });
}

WendResult wend_bot_teleport(WendBot bot, WendVec3 position) {
    return WithBot(bot, [&](GameBot& own) -> WendResult {
        WEND_TRY(Report(own.GetBot().Teleport(FromC(position))));
        own.Stop();
        return WEND_OK;
    });
}

WendResult wend_bot_set_position(WendBot bot, WendVec3 position) {
    return WithBot(bot,
                   [&](const GameBot& own) { return Report(own.GetBot().SetPosition(FromC(position))); });
}

WendResult wend_bot_complete_link(WendBot bot) {
    return WithBot(bot, [](const GameBot& own) { return Report(own.GetBot().CompleteLinkTraversal()); });
}

WendResult wend_bot_abort_link(WendBot bot) {
    return WithBot(bot, [](const GameBot& own) { return Report(own.GetBot().AbortLinkTraversal()); });
}

WendResult wend_bot_set_stops_at(WendBot bot, const char* label, WendBool stops) {
    return WithBot(bot, [&](GameBot& own) -> WendResult {
        if (label == nullptr || *label == '\0')
            return Fail(WEND_ERROR_INVALID_ARGUMENT, {"'label' is null or empty"});
        own.SetStopsAt(label, stops != 0);
        return WEND_OK;
    });
}

WendResult wend_bot_answer_step(WendBot bot, WendBool mayPass) {
    return WithBot(bot, [&](GameBot& own) { return own.AnswerStep(mayPass != 0); });
}

WendResult wend_bot_set_policy(WendBot bot, WendPolicy policy) {
    return WithBot(bot, [&](const GameBot& own) {
        Ref<PolicyObject> rules;
        WEND_TRY(rules.Find(policy.bits));
        const std::shared_ptr<const Profile> former = ProfileOf(own);
        const std::optional<FollowerSettings>& follower = former->GetFollower();
        return Report(own.GetBot().SetProfile(
            follower ? detail::MakeShared<Profile>(*rules->profile, *follower) : rules->profile));
    });
}

WendResult wend_bot_set_settings(WendBot bot, const WendBotSettings* settings) {
    return WithBot(bot, [&](const GameBot& own) {
        WendBotSettings given;
        BotSettings taken;
        WEND_TRY(TakeOrDefault(settings, "settings", given));
        WEND_TRY(FromC(given, taken));
        WEND_TRY(Report(own.GetBot().SetSettings(taken)));
        WEND_TRY(Report(own.GetBot().SetUpdatePosition(given.isMovedByGame == 0)));
        return Report(own.GetBot().SetAutoTraverseLinks(given.areLinksCrossedByGame == 0));
    });
}

WendResult wend_bot_get_settings(WendBot bot, WendBotSettings* settings, size_t size) {
    return WithBot(bot, [&](const GameBot& own) {
        WendBotSettings present = ToC(own.GetBot().GetSettings());
        present.isMovedByGame = ToC(!own.GetBot().GetUpdatePosition());
        present.areLinksCrossedByGame = ToC(!own.GetBot().GetAutoTraverseLinks());
        return Give(present, settings, size, "settings");
    });
}

WendResult wend_bot_set_follower_settings(WendBot bot, const WendFollowerSettings* settings) {
    return WithBot(bot, [&](const GameBot& own) {
        WendFollowerSettings given;
        WEND_TRY(TakeOrDefault(settings, "settings", given));
        return Report(own.GetBot().SetProfile(detail::MakeShared<Profile>(*ProfileOf(own), FromC(given))));
    });
}

WendResult wend_bot_set_navigator_settings(WendBot bot, const WendNavigatorSettings* settings) {
    return WithBot(bot, [&](GameBot& own) {
        WendNavigatorSettings given;
        WEND_TRY(TakeOrDefault(settings, "settings", given));
        return Report(own.GetNavigator().SetSettings(FromC(given)));
    });
}

WendResult wend_bot_get_status(WendBot bot, WendBotStatus* status, size_t size) {
    return WithBot(bot, [&](const GameBot& own) { return Give(own.GetStatus(), status, size, "status"); });
}

WendResult wend_bot_get_reason(WendBot bot, const char** reason) {
    return WithBot(bot, [&](GameBot& own) -> WendResult {
        if (reason == nullptr) return FailOnNull("reason");
        *reason = own.GetNavigator().GetReason().c_str();
        return WEND_OK;
    });
}

WendResult wend_bot_get_path(WendBot bot, WendPathPoint* points, size_t capacity, size_t* count) {
    return WithBot(bot, [&](const GameBot& own) {
        return GivePath(own.GetBot().GetPath(), own.GetHome().bits, points, capacity, count);
    });
}

WendResult wend_bot_save(WendBot bot, void* bytes, size_t capacity, size_t* count) {
    return WithBot(bot, [&](GameBot& own) {
        const auto saved = SaveBot(own.GetNavigator());
        return saved ? GiveBytes(*saved, bytes, capacity, count) : Fail(saved.GetError());
    });
}

WendResult wend_bot_restore(WendBot bot, const void* bytes, size_t count) {
    return WithBot(bot, [&](GameBot& own) {
        std::span<const std::byte> taken;
        WEND_TRY(TakeArray(static_cast<const std::byte*>(bytes), count, "bytes", taken));
        return own.Restore(taken);
    });
}
