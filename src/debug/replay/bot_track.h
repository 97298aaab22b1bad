#pragma once

#include "debug/replay/json_text.h"

namespace wend::detail {

/// Where a bot has been, with as few samples as keep it to within 3 cm.
class BotTrack {
public:
    BotTrack(double time, Vec3f position);

    void Record(double time, Vec3f position);
    [[nodiscard]] Vec3f GetPosition() const { return latest_.position; }

    [[nodiscard]] std::size_t ByteCount() const { return samples_.ByteCount(); }
    void Tell(JsonObject& news) const;
    void Forget() { samples_.Clear(); }

private:
    struct Sample {
        double time = 0;
        Vec3f position;

        [[nodiscard]] std::string ToJson() const { return JsonTime(time) + "," + JsonCoordinates(position); }
    };

    JsonList samples_;
    Sample kept_;     ///< The last one in the track.
    Sample latest_;   ///< Not in the track yet, unless it is `kept_`.
    Vec3f velocity_;  ///< From `kept_` to the sample after it.
};

}  // namespace wend::detail
