#include "debug/replay_bot.h"

#include "bot/bot_access.h"
#include "wend/core/detail/memory.h"
#include "wend/query/path_tools.h"

namespace wend::detail {
namespace {

std::string SampleToJson(double time, Vec3f position) {
    return JsonNumber(time) + "," + JsonCoordinates(position);
}

Vector<PathPiece> PiecesOfBot(const Bot& bot, const Path& path) {
    if (bot.GetDatabase() != nullptr) return SplitIntoPieces(*bot.GetDatabase(), RulesOf(bot), path);
    Vector<PathPiece> pieces;
    pieces.reserve(path.EdgeCount());
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        pieces.push_back({.to = path.Points()[edge + 1].position, .cost = path.Points()[edge].cost});
    }
    return pieces;
}

}  // namespace

ReplayBot::ReplayBot(double time, const Bot& bot, std::string_view name, std::size_t view)
    : members_(R"("name":)" + JsonString(name) + R"(,"view":)" + std::to_string(view) + R"(,"radius":)" +
               JsonNumber(bot.GetSettings().radius)),
      lifetime_{time},
      kept_{time, bot.GetPosition()},
      latest_(kept_) {
    track_.Add(SampleToJson(time, kept_.position));
}

std::size_t ReplayBot::Record(double time, const Bot& bot, std::string_view state, ReplayTags& tags) {
    const std::size_t before = ByteCount();
    RecordPosition({time, bot.GetPosition()});
    if (state != state_) {
        state_ = state;
        states_.Add(R"({"time":)" + JsonNumber(time) + R"(,"text":)" + JsonString(state) + "}");
    }
    bot.GetCurve().ToPath(outline_);
    if (const Path& path = outline_.IsEmpty() ? bot.GetPath() : outline_; path != path_) {
        path_ = path;
        RecordPath(time, bot, tags);
    }
    return ByteCount() - before;
}

// A sample is dropped while the bot keeps near the line on which it left the last kept one. The line between
// kept samples is then within twice that of every dropped one.
void ReplayBot::RecordPosition(const Sample& sample) {
    constexpr float kNear = 0.014F;
    if (sample.time == latest_.time) return;
    const auto since = [&] { return static_cast<float>(sample.time - kept_.time); };
    if (latest_.time > kept_.time &&
        Distance(kept_.position + velocity_ * since(), sample.position) > kNear) {
        kept_ = latest_;
        track_.Add(SampleToJson(kept_.time, kept_.position));
    }
    if (latest_.time == kept_.time) velocity_ = (sample.position - kept_.position) * (1 / since());
    latest_ = sample;
}

void ReplayBot::RecordPath(double time, const Bot& bot, ReplayTags& tags) {
    JsonList pieces;
    for (const PathPiece& piece : PiecesOfBot(bot, path_)) {
        pieces.Add(R"({"tag":)" + std::to_string(tags.IndexOf(piece.tag)) + R"(,"isLink":)" +
                   (piece.link ? "true" : "false") + R"(,"multiplier":)" + JsonRatio(piece.costMultiplier) +
                   R"(,"cost":)" + JsonRatio(piece.cost) + R"(,"to":[)" + JsonCoordinates(piece.to) + "]}");
    }
    const Vec3f from = path_.IsEmpty() ? latest_.position : path_.Points().front().position;
    routes_.Add(R"({"time":)" + JsonNumber(time) + R"(,"from":[)" + JsonCoordinates(from) + R"(],"pieces":)" +
                pieces.ToString() + "}");
}

std::string ReplayBot::ToJson() const {
    JsonList track = track_;
    if (latest_.time > kept_.time) track.Add(SampleToJson(latest_.time, latest_.position));
    return "{" + members_ + "," + lifetime_.ToJson() + R"(,"track":)" + track.ToString() + R"(,"states":)" +
           states_.ToString() + R"(,"routes":)" + routes_.ToString() + "}";
}

}  // namespace wend::detail
