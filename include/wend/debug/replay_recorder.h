#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "wend/bot/bot.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/result.h"

namespace wend {
namespace detail {
class Recording;
}

/// What a replay says of a bot. The texts are copied, and always shown as plain text.
struct ReplayCaption {
    std::string_view name{};  ///< The bot's name, as given in its first frame.
    /// The name of its rules, as given in its first frame with each profile. Bots that share it and their
    /// NavigationProfile are taken to have the same rules, and the map shows those of the first.
    std::string_view profile{};
    std::string_view state{};  ///< What it is doing. By default, its state or its Navigator's.
};

/// Records one database and its bots over time, and writes a web page that plays them back offline.
///
/// After each World::Update(), call BeginFrame() and then RecordBot() for each bot. Only changes are kept,
/// and positions to within 3 cm. One frame with no bots gives a page that shows the navmesh. Recording
/// changes nothing that bots do.
class ReplayRecorder {
public:
    /// An empty recording.
    WEND_API ReplayRecorder();
    WEND_API ~ReplayRecorder();
    ReplayRecorder(const ReplayRecorder&) = delete;
    ReplayRecorder& operator=(const ReplayRecorder&) = delete;

    /// Starts the frame at `seconds`, which is no earlier than the last, and notes what has changed in the
    /// database. The same time again goes on with the frame. Fails with ErrorCode::LimitExceeded once the
    /// recording is too large for a browser.
    WEND_API Status BeginFrame(double seconds, const Database& database);
    /// Notes a bot's position, goal, path and state, and what has happened to it since the last frame. One
    /// that a frame leaves out is gone from then on. The bot walks on the frame's database, or on none.
    WEND_API Status RecordBot(const Bot& bot, const ReplayCaption& caption = {});
    /// Has the next frame ask every policy again. Call it after changing user data; edits need no such call.
    WEND_API void RefreshRules();

    /// Has the page show the level's own triangles, faintly: three indices for each, wound as for Bake().
    /// They are copied. Fails with ErrorCode::InvalidArgument for a bad index or vertex.
    WEND_API Status SetLevel(std::span<const Vec3f> vertices, std::span<const std::uint32_t> indices);
    /// Sets the page's heading.
    WEND_API void SetTitle(std::string title);
    /// What SetTitle() set.
    [[nodiscard]] WEND_API const std::string& GetTitle() const;

    /// The page.
    [[nodiscard]] WEND_API std::string ToHtml() const;
    /// Writes the page to a file, whole or not at all.
    WEND_API Status Save(const std::string& path) const;

private:
    detail::Owned<detail::Recording> recording_;
};

}  // namespace wend
