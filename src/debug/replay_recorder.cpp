#include "wend/debug/replay_recorder.h"

#include "bot/bot_access.h"
#include "core/files.h"
#include "core/maths/standard_floats.h"
#include "core/memory/containers.h"
#include "debug/replay_bot.h"
#include "debug/replay_ground.h"
#include "replay_page.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace {

/// Browsers refuse strings of about twice this.
constexpr std::size_t kMaxReplayBytes = std::size_t{256} << 20;
constexpr std::size_t kBytesPerShape = 100;
constexpr std::size_t kBytesPerBot = 200;

/// The ground as one set of rules sees it.
struct ReplayView {
    std::string name;
    std::shared_ptr<const NavigationProfileBase> profile;  ///< Held, so that no other takes its address.
    detail::JsonList prices;
    std::string lastPrices;
    std::uint64_t epoch = 0;
};

}  // namespace

struct ReplayRecorder::State {
    struct Presence {
        std::size_t bot = 0;
        std::size_t view = 0;
        std::uint64_t frame = 0;  ///< The last that it was in.
    };

    std::size_t ViewOf(const Bot& bot, std::string_view name) {
        const auto [entry, isNew] =
            viewIndex.try_emplace({bot.GetProfile().get(), std::string(name)}, views.size());
        if (isNew)
            views.push_back({name.empty() ? "profile " + std::to_string(views.size() + 1) : std::string(name),
                             bot.GetProfile()});
        return entry->second;
    }

    void Price(ReplayView& view, const Bot& bot) {
        if (view.epoch == epoch || bot.GetDatabase() == nullptr) return;
        view.epoch = epoch;
        const detail::Rules rules = detail::RulesOf(bot);
        std::string prices = ground.PricesToJson(*database, *rules.logic, rules.userData);
        if (prices == view.lastPrices) return;
        view.prices.Add(R"({"time":)" + detail::JsonNumber(now) + "," + prices + "}");
        byteCount += prices.size();
        view.lastPrices = std::move(prices);
    }

    void EndFrame() {
        std::erase_if(present, [&](const auto& entry) {
            if (entry.second.frame != frame) bots[entry.second.bot].Remove(now);
            return entry.second.frame != frame;
        });
    }

    [[nodiscard]] std::string BotsToJson() const {
        detail::Vector<bool> isGone(bots.size());
        for (const auto& [id, presence] : present) isGone[presence.bot] = presence.frame != frame;
        detail::JsonList list;
        for (std::size_t index = 0; index < bots.size(); ++index) {
            detail::ReplayBot bot = bots[index];
            if (isGone[index]) bot.Remove(now);
            list.Add(bot.ToJson());
        }
        return list.ToString();
    }

    std::string title;
    detail::ReplayTags tags;
    detail::ReplayGround ground{tags};
    detail::Vector<ReplayView> views;
    detail::OrderedMap<std::pair<const void*, std::string>, std::size_t> viewIndex;
    detail::Vector<detail::ReplayBot> bots;
    detail::HashMap<std::uint64_t, Presence> present;
    std::size_t byteCount = 0;

    const Database* database = nullptr;
    std::uint64_t revision = 0;
    std::uint64_t frame = 0;
    std::uint64_t epoch = 0;  ///< Grows whenever prices may have changed.
    double start = 0;
    double now = 0;
};

ReplayRecorder::ReplayRecorder() : state_(detail::MakeOwned<State>()) {}
ReplayRecorder::~ReplayRecorder() = default;

Status ReplayRecorder::BeginFrame(double seconds, const Database& database) {
    const detail::StandardFloats floats;
    State& state = *state_;
    if (!detail::IsFiniteNumber(seconds) || (state.frame > 0 && seconds < state.now)) {
        return Error{ErrorCode::InvalidArgument,
                     "the time of a frame is not finite, or is earlier than the last"};
    }
    if (state.byteCount + kBytesPerShape * state.ground.ShapeCount() > kMaxReplayBytes) {
        return Error{ErrorCode::LimitExceeded,
                     "the replay is larger than the limit of 256 MB; record fewer bots or less time"};
    }
    state.EndFrame();
    if (state.frame++ == 0) state.start = seconds;
    state.now = seconds;
    if (state.database != &database || state.revision != database.GetRevision()) {
        state.database = &database;
        state.revision = database.GetRevision();
        state.ground.Record(seconds, database);
        RefreshRules();
    }
    return {};
}

Status ReplayRecorder::RecordBot(const Bot& bot, const ReplayCaption& caption) {
    const detail::StandardFloats floats;
    State& state = *state_;
    if (!bot) return Error{ErrorCode::StaleId, "the bot to record has been removed"};
    const Database* const database = bot.GetDatabase();
    if (state.frame == 0 ||
        (database != nullptr && (database != state.database || database->GetRevision() != state.revision))) {
        return Error{ErrorCode::WrongState,
                     "call BeginFrame() with the bot's database first, and again after it is updated"};
    }
    const auto [entry, isNew] =
        state.present.try_emplace((std::uint64_t{bot.GetId().generation} << 32) | bot.GetId().index);
    State::Presence& presence = entry->second;
    if (isNew) {
        presence = {state.bots.size(), state.ViewOf(bot, caption.profile)};
        const std::string name =
            caption.name.empty() ? "bot " + std::to_string(presence.bot) : std::string(caption.name);
        state.bots.emplace_back(state.now, bot, name, presence.view);
        state.byteCount += kBytesPerBot;
    }
    presence.frame = state.frame;
    state.Price(state.views[presence.view], bot);
    state.byteCount += state.bots[presence.bot].Record(
        state.now, bot, caption.state.empty() ? ToString(bot.GetState()) : caption.state, state.tags);
    return {};
}

void ReplayRecorder::RefreshRules() {
    ++state_->epoch;
}

void ReplayRecorder::SetTitle(std::string title) {
    state_->title = std::move(title);
}

const std::string& ReplayRecorder::GetTitle() const {
    return state_->title;
}

std::string ReplayRecorder::ToHtml() const {
    const detail::StandardFloats floats;
    const State& state = *state_;
    detail::JsonList views;
    for (const ReplayView& view : state.views) {
        views.Add(R"({"name":)" + detail::JsonString(view.name) + R"(,"prices":)" + view.prices.ToString() +
                  "}");
    }
    const std::string data = R"({"title":)" + detail::JsonString(state.title) + R"(,"start":)" +
                             detail::JsonNumber(state.start) + R"(,"end":)" + detail::JsonNumber(state.now) +
                             R"(,"tags":)" + state.tags.ToJson() + R"(,"shapes":)" +
                             state.ground.ShapesToJson() + R"(,"volumes":)" + state.ground.VolumesToJson() +
                             R"(,"views":)" + views.ToString() + R"(,"bots":)" + state.BotsToJson() + "}";

    constexpr std::string_view kSlot = "REPLAY_DATA";
    std::string page(std::begin(detail::kReplayPage), std::end(detail::kReplayPage));
    return page.replace(page.find(kSlot), kSlot.size(), data);
}

Status ReplayRecorder::Save(const std::string& path) const {
    const detail::StandardFloats floats;
    return detail::WriteFileWhole(path, ToHtml());
}

}  // namespace wend
