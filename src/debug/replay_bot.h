#pragma once

#include <string>
#include <string_view>

#include "debug/replay_json.h"
#include "wend/bot/bot.h"

namespace wend::detail {

/// Where one bot has been, in which states and with which paths.
class ReplayBot {
public:
    ReplayBot(double time, const Bot& bot, std::string_view name, std::size_t view);

    /// Returns how many bytes the recording grew by.
    std::size_t Record(double time, const Bot& bot, std::string_view state, ReplayTags& tags);
    /// Ends its life at `time`.
    void Remove(double time) { lifetime_.died = time; }
    [[nodiscard]] std::string ToJson() const;

private:
    struct Sample {
        double time = 0;
        Vec3f position;
    };

    void RecordPosition(const Sample& sample);
    void RecordPath(double time, const Bot& bot, ReplayTags& tags);
    [[nodiscard]] std::size_t ByteCount() const {
        return track_.ByteCount() + states_.ByteCount() + routes_.ByteCount();
    }

    std::string members_;
    ReplayLifetime lifetime_;
    JsonList track_;
    JsonList states_;
    JsonList routes_;

    Sample kept_;     ///< The last one in the track.
    Sample latest_;   ///< Not in the track yet, unless it is `kept_`.
    Vec3f velocity_;  ///< From `kept_` to the sample after it.
    std::string state_;
    Path path_;
    Path outline_;  ///< Of a vehicle's curve, which is shown in place of its path.
};

}  // namespace wend::detail
