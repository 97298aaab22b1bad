#pragma once

#include <array>

#include "core/memory/containers.h"
#include "debug/replay/replay_tags.h"
#include "wend/database/database.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// When each sector, volume, link and obstacle of a database came, changed and went. They are numbered as
/// they come.
class ThingStory {
public:
    explicit ThingStory(ReplayTags& tags) : tags_(tags) {}

    /// For the things that change only with the database's revision.
    void RecordEdits(double time, const Database& database);
    void RecordObstacles(double time, const Database& database);
    /// Adds what a policy charges for each way along the links, as `byLink`.
    void Price(const Database& database, const Rules& rules, JsonObject& prices) const;
    /// -1 for a link that is not there, and was not in the frame before.
    [[nodiscard]] int NumberOf(LinkId link) const;
    /// -1 for a volume that is not there.
    [[nodiscard]] int NumberOf(VolumeId volume) const;

    [[nodiscard]] std::size_t ByteCount() const { return looks_.ByteCount(); }
    void Tell(JsonObject& instalment) const { instalment.List("things", looks_); }
    void Forget() { looks_.Clear(); }

private:
    struct Known {
        int number = 0;
        std::string look{};
        bool isSeen = false;
        NavData sector{};  ///< Held, so that no other takes its address.
    };
    /// The things of one kind, by their ids.
    using Roll = OrderedMap<std::uint64_t, Known>;

    Known& See(Roll& roll, std::uint64_t id);
    void See(double time, Roll& roll, std::uint64_t id, const JsonObject& look);
    void Note(double time, const Known& thing, std::string_view look);
    /// Ends those that were not seen, and returns them.
    Roll EndRound(double time, Roll& roll);
    void RecordSectors(double time, const Database& database);

    ReplayTags& tags_;
    Roll sectors_;
    Roll volumes_;
    Roll links_;
    Roll lastLinksGone_;
    Roll obstacles_;
    int count_ = 0;
    JsonList looks_;
};

}  // namespace wend::detail
