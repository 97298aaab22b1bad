#pragma once

#include "debug/replay/replay_frame.h"
#include "wend/bot/bot.h"

namespace wend::detail {

/// A path cut into pieces of one tag and price, as the rules price them now. Without a database its edges
/// keep the costs that it states.
JsonObject DescribePieces(const Database* database, const Rules& rules, const Path& path, ReplayTags& tags);

/// The routes that a bot has had, each again whenever its prices changed.
class RouteStory {
public:
    /// True if it has a new route. One that a search has just given is new even if it is like the last.
    bool Record(const ReplayFrame& frame, const Bot& bot, bool hasSearched);

    [[nodiscard]] std::size_t ByteCount() const { return routes_.ByteCount(); }
    void Tell(JsonObject& news) const { news.List("routes", routes_); }
    void Forget() { routes_.Clear(); }

private:
    JsonList routes_;
    Path path_;
    Path outline_;  ///< Of a vehicle's curve, which is shown in place of its path.
    std::string pieces_;
    double plannedAt_ = 0;
    /// The frame's epoch and the bot's Survey::count, which also follows its user data.
    std::pair<std::uint64_t, std::uint16_t> pricedFor_;
};

}  // namespace wend::detail
