#include "debug/replay/recording.h"

#include <algorithm>

#include "bot/bot_access.h"
#include "core/maths/elementary.h"
#include "database/database_state.h"

namespace wend::detail {
namespace {

/// Browsers refuse strings of about twice this.
constexpr std::size_t kMaxReplayBytes = std::size_t{256} << 20;

}  // namespace

Status Recording::CheckSize(std::size_t moreBytes) const {
    std::size_t bytes =
        moreBytes + level_.size() + ground_.ByteCount() + things_.ByteCount() + bytesOfMembers_;
    for (const JsonList* list : {&ticks_, &prices_, &newBots_, &newsOfGone_}) bytes += list->ByteCount();
    if (bytes <= kMaxReplayBytes) return {};
    return Error{ErrorCode::LimitExceeded,
                 "the page is larger than the limit of 256 MB; record fewer bots, less time or less ground"};
}

Status Recording::BeginFrame(double seconds, const Database& database) {
    if (!IsFiniteNumber(seconds) || (frame_ > 0 && seconds < now_))
        return Error{ErrorCode::InvalidArgument,
                     "the time of a frame is not finite, or is earlier than the last"};
    // No triangle takes less, so a mesh that is far too large is refused before any work.
    constexpr std::size_t kLeastBytesPerTriangle = 30;
    const bool isAnother = database_ != &database;
    if (Status fits = CheckSize(isAnother ? kLeastBytesPerTriangle * database.GetTriangleCount() : 0); !fits)
        return fits;

    if (!isFrameOpen_ || seconds > now_) {
        EndFrame();
        if (frame_++ == 0 || seconds > now_) ticks_.Add(JsonTime(seconds));
        now_ = seconds;
        isFrameOpen_ = true;
    }
    if (isAnother || revision_ != database.GetRevision()) {
        database_ = &database;
        revision_ = database.GetRevision();
        ground_.Record(now_, database);
        things_.RecordEdits(now_, database);
        RefreshRules();
    }
    things_.RecordObstacles(now_, database);
    return CheckSize();
}

void Recording::EndFrame() {
    std::erase_if(members_, [&](const auto& entry) {
        const Member& member = entry.second;
        if (member.frame == frame_) return false;
        newsOfGone_.Add(NewsOf(member));
        bytesOfMembers_ -= member.story.ByteCount();
        return true;
    });
}

Status Recording::RecordBot(const Bot& bot, const ReplayCaption& caption) {
    if (!bot) return Error{ErrorCode::StaleId, "the bot to record has been removed"};
    const Database* const database = bot.GetDatabase();
    // The frame may show the ground of a larger body.
    const bool isOfFrame =
        frame_ != 0 && (database == nullptr ||
                        (database_->GetRevision() == revision_ &&
                         (database == database_ || database == Access::GetState(*database_).Home().self)));
    if (!isOfFrame) {
        return Error{ErrorCode::WrongState,
                     "call BeginFrame() with the bot's database first, and again after it is updated"};
    }
    Member& member = MemberFor(bot, caption);
    member.frame = frame_;
    if (const auto& profile = views_[member.view].profile; profile && profile != bot.GetProfile())
        member.view = ViewOf(bot.GetProfile(), caption.profile);
    if (database != nullptr) Price(member.view, RulesOf(bot));
    bytesOfMembers_ -= member.story.ByteCount();
    member.story.Record({now_, epoch_, editedAt_, tags_, things_}, bot, member.view, caption.state);
    bytesOfMembers_ += member.story.ByteCount();
    return {};
}

Recording::Member& Recording::MemberFor(const Bot& bot, const ReplayCaption& caption) {
    const BotId id = bot.GetId();
    if (const auto entry = members_.find(id); entry != members_.end()) return entry->second;

    const std::size_t number = botCount_++;
    const std::size_t view = ViewOf(bot.GetProfile(), caption.profile);
    const std::string name =
        caption.name.empty() ? "bot " + std::to_string(number) : std::string(caption.name);
    newBots_.Add(JsonObject().Text("name", name).Time("born", now_).ToString());
    Member& member = members_.try_emplace(id, Member{number, view, BotStory(now_, bot)}).first->second;
    bytesOfMembers_ += member.story.ByteCount();
    return member;
}

std::size_t Recording::ViewOf(const std::shared_ptr<const NavigationProfileBase>& profile,
                              std::string_view name) {
    if (const auto shared = viewNumbers_.find({nullptr, std::string(name)}); shared != viewNumbers_.end())
        return shared->second;
    const auto [entry, isNew] = viewNumbers_.try_emplace({profile.get(), std::string(name)}, views_.size());
    if (isNew) {
        views_.push_back({profile});
        newViews_.Add(
            JsonString(name.empty() ? "profile " + std::to_string(views_.size()) : std::string(name)));
    }
    return entry->second;
}

void Recording::Price(std::size_t view, const Rules& rules) {
    if (std::exchange(views_[view].epoch, epoch_) == epoch_) return;
    JsonObject prices;
    ground_.Price(*database_, rules, prices);
    things_.Price(*database_, rules, prices);
    if (std::exchange(views_[view].prices, prices.ToString()) == views_[view].prices) return;
    prices_.Add(prices.Number("view", static_cast<double>(view)).Time("time", now_).ToString());
}

void Recording::RecordRules(std::string_view name, const LogicTable& logic, void* userData) {
    Price(ViewOf(nullptr, name), {&Access::GetMesh(*database_), &logic, userData});
}

std::string Recording::DescribeRoute(const Rules& rules, const Path& path) {
    return DescribePieces(database_, rules, path, tags_).ToString();
}

Status Recording::SetLevel(std::span<const Vec3f> vertices, std::span<const std::uint32_t> indices) {
    if (indices.size() % 3 != 0 ||
        std::ranges::any_of(indices, [&](std::uint32_t index) { return index >= vertices.size(); }))
        return Error{ErrorCode::InvalidArgument,
                     "the level needs three indices for each triangle, each of one of its vertices"};
    if (!std::ranges::all_of(vertices, IsInRange))
        return Error{ErrorCode::InvalidArgument, "a vertex of the level is not finite, or is out of range"};
    constexpr std::size_t kLeastBytesPerNumber = 4;
    if (Status fits = CheckSize(kLeastBytesPerNumber * (3 * vertices.size() + indices.size())); !fits)
        return fits;

    JsonList coordinates;
    for (const Vec3f vertex : vertices) coordinates.Add(JsonCoordinates(vertex));
    JsonList corners;
    for (const std::uint32_t index : indices) corners.Add(std::to_string(index));
    std::string level =
        JsonObject().Raw("vertices", coordinates.ToString()).Raw("indices", corners.ToString()).ToString();
    if (Status fits = CheckSize(level.size()); !fits) return fits;
    level_ = std::move(level);
    return {};
}

std::string Recording::NewsOf(const Member& member) const {
    JsonObject news = JsonObject().Number("bot", static_cast<double>(member.number));
    member.story.Tell(news);
    return (member.frame != frame_ ? news.Time("died", now_) : news).ToString();
}

std::string Recording::GetInstalment() const {
    JsonObject instalment = JsonObject().Text("title", title_).List("ticks", ticks_);
    if (!level_.empty()) instalment.Raw("level", level_);
    tags_.Tell(instalment);
    ground_.Tell(instalment);
    things_.Tell(instalment);
    JsonList news = newsOfGone_;
    for (const auto& [id, member] : members_) news.Add(NewsOf(member));
    return instalment.List("views", newViews_)
        .List("prices", prices_)
        .List("bots", newBots_)
        .List("news", news)
        .ToString();
}

std::string Recording::TakeInstalment() {
    std::string instalment = GetInstalment();
    isFrameOpen_ = false;
    level_.clear();
    tags_.Forget();
    ground_.Forget();
    things_.Forget();
    for (auto& [id, member] : members_) member.story.Forget();
    bytesOfMembers_ = 0;
    for (JsonList* list : {&ticks_, &newViews_, &prices_, &newBots_, &newsOfGone_}) list->Clear();
    return instalment;
}

}  // namespace wend::detail
