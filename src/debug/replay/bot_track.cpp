#include "debug/replay/bot_track.h"

namespace wend::detail {

BotTrack::BotTrack(double time, Vec3f position) : kept_{time, position}, latest_(kept_) {
    samples_.Add(kept_.ToJson());
}

// A sample is dropped while the bot keeps near the line on which it left the last kept one. The line between
// kept samples is then within twice that of every dropped one.
void BotTrack::Record(double time, Vec3f position) {
    constexpr float kNear = 0.014F;
    if (time == latest_.time) return;
    const auto since = [&] { return static_cast<float>(time - kept_.time); };
    if (latest_.time > kept_.time && Distance(kept_.position + velocity_ * since(), position) > kNear) {
        kept_ = latest_;
        samples_.Add(kept_.ToJson());
    }
    if (latest_.time == kept_.time) velocity_ = (position - kept_.position) * (1 / since());
    latest_ = {time, position};
}

void BotTrack::Tell(JsonObject& news) const {
    news.List("track", samples_);
    if (latest_.time > kept_.time) news.Raw("latest", "[" + latest_.ToJson() + "]");
}

}  // namespace wend::detail
