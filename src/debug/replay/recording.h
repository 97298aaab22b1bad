#pragma once

#include <memory>
#include <span>
#include <string>

#include "debug/replay/bot_story.h"
#include "debug/replay/ground_story.h"
#include "wend/debug/replay_recorder.h"

namespace wend::detail {

/// What a ReplayRecorder is behind its interface. It tells its story in instalments of JSON, so that a page
/// can also show a world that is still running.
class Recording {
public:
    Recording() = default;
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    // As those of ReplayRecorder.
    Status BeginFrame(double seconds, const Database& database);
    Status RecordBot(const Bot& bot, const ReplayCaption& caption);
    void RefreshRules() {
        ++epoch_;
        editedAt_ = now_;
    }
    Status SetLevel(std::span<const Vec3f> vertices, std::span<const std::uint32_t> indices);
    void SetTitle(std::string title) { title_ = std::move(title); }
    [[nodiscard]] const std::string& GetTitle() const { return title_; }

    /// Prices the frame's ground for rules that need no bot. Bots whose caption names them share them.
    void RecordRules(std::string_view name, const LogicTable& logic, void* userData);
    /// A path on the frame's database that no bot walks. Tags that are new come with the next instalment.
    [[nodiscard]] std::string DescribeRoute(const Rules& rules, const Path& path);

    /// All that has been recorded since the last TakeInstalment().
    [[nodiscard]] std::string GetInstalment() const;
    [[nodiscard]] std::string TakeInstalment();

private:
    /// The ground as one set of rules sees it.
    struct View {
        std::shared_ptr<const NavigationProfileBase> profile;  ///< Held, so that no other takes its address.
        std::string prices{};
        std::uint64_t epoch = 0;
    };
    struct Member {
        std::size_t number = 0;
        std::size_t view = 0;
        BotStory story;
        std::uint64_t frame = 0;  ///< The last that it was in.
    };

    [[nodiscard]] Status CheckSize(std::size_t moreBytes = 0) const;
    std::size_t ViewOf(const std::shared_ptr<const NavigationProfileBase>& profile, std::string_view name);
    void Price(std::size_t view, const Rules& rules);
    Member& MemberFor(const Bot& bot, const ReplayCaption& caption);
    [[nodiscard]] std::string NewsOf(const Member& member) const;
    void EndFrame();

    std::string title_;
    std::string level_;
    ReplayTags tags_;
    GroundStory ground_{tags_};
    ThingStory things_{tags_};
    Vector<View> views_;
    OrderedMap<std::pair<const void*, std::string>, std::size_t> viewNumbers_;
    OrderedMap<BotId, Member> members_;
    std::size_t botCount_ = 0;

    JsonList ticks_;
    JsonList newViews_;
    JsonList prices_;
    JsonList newBots_;
    JsonList newsOfGone_;
    std::size_t bytesOfMembers_ = 0;

    const Database* database_ = nullptr;
    std::uint64_t revision_ = 0;
    std::uint64_t frame_ = 0;
    std::uint64_t epoch_ = 0;  ///< Grows whenever prices may have changed.
    double editedAt_ = 0;
    double now_ = 0;
    bool isFrameOpen_ = false;  ///< A BeginFrame() at the same time goes on with it.
};

}  // namespace wend::detail
