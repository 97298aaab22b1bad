#pragma once

#include <algorithm>

#include "game_bot.h"
#include "wend/world/world.h"

namespace wend::c {

/// Members go from the last to the first. So the world removes its bots before their navigators go, and
/// nothing reads a database on the way: another thread may be editing it.
struct WorldObject final : Object {
    static constexpr Kind kKind = Kind::World;
    explicit WorldObject(const WorldSettings& settings) : world(settings) {}

    /// Null if there is no such bot now.
    [[nodiscard]] GameBot* FindBot(BotId id) const {
        GameBot* bot = id.index < bots.size() ? bots[id.index].get() : nullptr;
        return bot != nullptr && bot->GetBot().GetId() == id ? bot : nullptr;
    }
    /// Where in `databases` the one is that has or had this handle.
    [[nodiscard]] detail::Vector<Ref<DatabaseObject>>::const_iterator PlaceOf(WendDatabase handle) const {
        return std::ranges::find(databases, handle.bits, [](const auto& own) { return own->bits; });
    }
    /// Pins one of the world's own databases.
    [[nodiscard]] WendResult FindDatabase(WendDatabase handle, Ref<DatabaseObject>& database) const {
        WEND_TRY(database.Find(handle.bits));
        if (PlaceOf(handle) != databases.end()) return WEND_OK;
        return Fail(WEND_ERROR_INVALID_HANDLE,
                    {"the database is not one of this world's; see wend_world_add_database()"});
    }

    detail::Vector<Ref<DatabaseObject>> databases;
    EventLog events;
    detail::Vector<detail::Owned<GameBot>> bots;  ///< By the index of their ids.
    World world;
};

}  // namespace wend::c
